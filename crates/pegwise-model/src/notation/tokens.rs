//! Cutting typed lists into their items.

use crate::{InputError, InputKind};

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

/// White space, and the quotes and byte-order marks that saving a file wraps items in.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}')
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';') || is_blank(c)
}

/// Without blanks in front, or separators behind.
pub(super) fn trim(text: &str) -> &str {
    text.trim_start_matches(is_blank).trim_end_matches(is_separator)
}

/// Trimmed, and without one pair of enclosing brackets.
pub(super) fn unwrap(text: &str) -> &str {
    let text = trim(text);
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    OPENERS.into_iter().zip(CLOSERS).find_map(inside).map_or(text, trim)
}

/// The items of a list. A gap between two commas is refused, as an item was probably lost there.
pub(super) fn items(list: &str) -> Result<Items<'_>, InputError> {
    let (list, mut before) = (unwrap(list), 0);
    for field in list.split([',', ';']).filter(|_| !list.is_empty()) {
        match Items(field).count() {
            0 => {
                let message = format!("item {} is empty; fill it in or drop its comma", before + 1);
                return Err(InputError::new(InputKind::Syntax, message));
            }
            more => before += more,
        }
    }
    Ok(Items(list))
}

/// They are cut off one at a time, as a list of a million would take far more memory than its text.
#[derive(Clone)]
#[doc(hidden)]
pub struct Items<'a>(&'a str);

impl<'a> Iterator for Items<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start_matches(is_separator);
        let item;
        (item, self.0) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        (!item.is_empty()).then_some(item)
    }
}

/// The value of a run of digits. One too long to hold is as out of range as any other.
pub(super) fn number(token: &str) -> Option<usize> {
    let is_digits = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| token.parse().unwrap_or(usize::MAX))
}
