//! PDDL's nested lists.

use winnow::Parser;
use winnow::combinator::{alt, repeat};
use winnow::error::EmptyError;
use winnow::token::{take_till, take_while};

use crate::{InputError, InputKind};

const DEEPEST: usize = 64;
/// Every two disks need a fact of their own, so a problem of 64 MiB has only a few thousand.
const MOST_NAMES_IN_A_ROW: usize = 100_000;

pub(super) enum Node<'t> {
    Name(&'t str),
    /// Its opening bracket, and its items.
    List(&'t str, Box<[Node<'t>]>),
}

impl<'t> Node<'t> {
    /// Where it begins.
    pub fn token(&self) -> &'t str {
        let (Self::Name(token) | Self::List(token, _)) = self;
        token
    }

    /// Its name, or the first in its list.
    pub fn head(&self) -> &'t str {
        match self {
            Self::List(_, items) => items.first().unwrap_or(self).token(),
            Self::Name(name) => name,
        }
    }

    /// The rest of a list that begins with `head`, in any letter case.
    pub fn after(&self, head: &str) -> Option<&[Self]> {
        let Self::List(_, items) = self else { return None };
        let (first, rest) = items.split_first()?;
        first.token().eq_ignore_ascii_case(head).then_some(rest)
    }
}

/// An error at `token`, which is a slice of `text`.
pub(super) fn error_at(text: &str, token: &str, kind: InputKind, message: String) -> InputError {
    let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
    InputError::new(kind, message).within(&format!("line {}", before.matches('\n').count() + 1))
}

pub(super) fn parse(text: &str) -> Result<Vec<Node<'_>>, InputError> {
    let error = |token, message: &str| error_at(text, token, InputKind::Syntax, message.into());
    let (mut rest, mut items) = (text, Vec::new());
    // Each open list's bracket, and how many items came before it.
    let mut open: Vec<(&str, usize)> = Vec::new();
    let mut names_in_a_row = 0;
    while let Ok(token) = token(&mut rest) {
        names_in_a_row = if matches!(token, "(" | ")") { 0 } else { names_in_a_row + 1 };
        match token {
            _ if names_in_a_row > MOST_NAMES_IN_A_ROW => {
                return Err(error(token, "a list has more than 100,000 names"));
            }
            "(" if open.len() == DEEPEST => {
                return Err(error(token, "brackets nest more than 64 deep"));
            }
            "(" => open.push((token, items.len())),
            ")" => {
                let (bracket, first) =
                    open.pop().ok_or_else(|| error(token, "this ) closes nothing; remove it"))?;
                let list = items.drain(first..).collect();
                items.push(Node::List(bracket, list));
            }
            name => items.push(Node::Name(name)),
        }
    }
    match open.last() {
        Some((bracket, _)) => Err(error(bracket, "this ( is never closed; add a )")),
        None => Ok(items),
    }
}

fn token<'t>(text: &mut &'t str) -> Result<&'t str, EmptyError> {
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let comment = (';', take_till(0.., ['\n', '\r'])).void();
    let () = repeat(0.., alt((take_while(1.., is_blank).void(), comment))).parse_next(text)?;
    alt(("(", ")", take_till(1.., |c| is_blank(c) || "();".contains(c)))).parse_next(text)
}
