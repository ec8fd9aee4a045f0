//! Texts with placeholders such as `{start}`.

use crate::failure::Failure;
use crate::text::quote;

/// A text in pieces. `P` says what a placeholder stands for.
#[derive(Clone, Debug)]
pub(crate) enum Piece<P> {
    Text(String),
    Placeholder(&'static str, P),
}

/// A word in braces is one of the `known` placeholders, and in double braces it is that word in
/// braces. Any other brace is text, so JSON needs no escapes.
pub(crate) fn parse<P: Copy>(
    text: &str,
    known: &[(&'static str, P)],
) -> Result<Vec<Piece<P>>, Failure> {
    let (mut pieces, mut rest, mut plain) = (Vec::new(), text, String::new());
    while let Some((before, after)) = rest.split_once('{') {
        plain += before;
        let escaped = after.strip_prefix('{').and_then(|inner| word_before(inner, "}}"));
        rest = if let Some((word, after)) = escaped {
            plain.extend(["{", word, "}"]);
            after
        } else if let Some((word, after)) = word_before(after, "}") {
            pieces.extend([Piece::Text(std::mem::take(&mut plain)), placeholder(word, known)?]);
            after
        } else {
            plain.push('{');
            after
        };
    }
    pieces.push(Piece::Text(plain + rest));
    Ok(pieces)
}

/// The text with every line ended by LF, except the last.
pub(crate) fn tidied(text: &str) -> String {
    text.trim_end().replace("\r\n", "\n").replace('\r', "\n")
}

/// The word that `text` begins with if `closer` follows it, and what comes after that.
fn word_before<'t>(text: &'t str, closer: &str) -> Option<(&'t str, &'t str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    let word = &text[..text.len() - rest.len()];
    Some((word, rest.strip_prefix(closer)?)).filter(|_| !word.is_empty())
}

fn placeholder<P: Copy>(word: &str, known: &[(&'static str, P)]) -> Result<Piece<P>, Failure> {
    let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(name, meaning)| Piece::Placeholder(name, meaning)).ok_or_else(|| {
        let known = Vec::from_iter(known.iter().map(|(name, _)| *name)).join(", ");
        Failure::Invalid(format!(
            "the template has no placeholder {}; use {known}, or double the braces to keep them",
            quote(word)
        ))
    })
}
