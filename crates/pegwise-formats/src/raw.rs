//! JSON as Python's `json.dumps` writes it, read without building a tree.
//!
//! That is standard JSON with `NaN`, `Infinity` and `-Infinity`, and strings that may hold half of
//! a surrogate pair. A value takes no more memory than its text.

use hifijson::escape::Lex as _;
use hifijson::num::Lex as _;
use hifijson::str::{Lex as _, LexWrite as _};
use hifijson::token::Lex as _;
use hifijson::{Error, Expect, Read as _, SliceLexer};
use serde_json::Value;

const MOST_DEPTH: usize = 128;
/// Each field takes several times the memory of its text.
const MOST_FIELDS: usize = 10_000;
const NOT_FINITE: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// A value that has been checked, but not taken apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Raw {
    /// What a string holds.
    Text(String),
    /// Any value, as JSON without spaces.
    Json(String),
}

impl Raw {
    /// Whether it stands for a missing value. Data frames mark one with `NaN`.
    pub fn is_gap(&self) -> bool {
        matches!(self, Self::Json(json) if json == "null" || json == "NaN")
    }

    /// A string's contents, or any other value's JSON.
    pub fn into_text(self) -> String {
        let (Self::Text(text) | Self::Json(text)) = self;
        text
    }

    /// The value as a spreadsheet's cell: a list or an object is its JSON, as a string.
    pub fn to_cell(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Json(json) if json.starts_with(['[', '{']) => json.as_str().into(),
            Self::Json(json) => serde_json::from_str(json).unwrap_or_else(|_| json.as_str().into()),
        }
    }

    /// Hands each item of a list to `take`, until that returns false. Tells whether it took all.
    pub fn all_items(&self, mut take: impl FnMut(Self) -> bool) -> bool {
        let Self::Json(json) = self else { return false };
        let Some(items) = json.strip_prefix('[') else { return false };
        let item = |next, lexer: &mut SliceLexer<'_>| match take(value(next, lexer)?) {
            true => Ok(()),
            false => Err(Error::from(Expect::Value)),
        };
        SliceLexer::new(items.as_bytes()).seq(b']', SliceLexer::ws_peek, item).is_ok()
    }

    /// The fields of an object.
    pub fn fields(&self) -> Option<Vec<(String, Self)>> {
        let Self::Json(json) = self else { return None };
        fields(json, |_| false).ok()
    }
}

impl From<Value> for Raw {
    fn from(value: Value) -> Self {
        match value {
            Value::String(text) => Self::Text(text),
            other => Self::Json(other.to_string()),
        }
    }
}

/// The fields of the object that `text` is, or what is wrong with it. A string stays JSON, so that
/// nothing in it is lost, if its field `is_passed_on`.
pub fn fields(text: &str, is_passed_on: fn(&str) -> bool) -> Result<Vec<(String, Raw)>, String> {
    let (mut lexer, mut fields) = (SliceLexer::new(text.as_bytes()), Vec::new());
    if lexer.ws_peek() != Some(b'{') {
        return Err("it does not begin with {".into());
    }
    let field = |next, lexer: &mut SliceLexer<'_>| {
        lexer.expect(|_| Some(next), b'"').ok_or(Expect::String)?;
        let name = string(lexer)?;
        let next = after_colon(lexer)?;
        let value = if is_passed_on(&name) { json(next, lexer) } else { value(next, lexer) }?;
        fields.extend((fields.len() <= MOST_FIELDS).then_some((name, value)));
        Ok::<_, Error>(())
    };
    let read = lexer.exactly_one(SliceLexer::ws_peek, |_, lexer| {
        lexer.discarded().seq(b'}', SliceLexer::ws_peek, field)
    });
    if fields.len() > MOST_FIELDS {
        return Err("it has over 10,000 fields".into());
    }
    let column = text.len() - lexer.as_slice().len() + 1;
    read.map(|()| fields).map_err(|error| format!("{error} at column {column}"))
}

fn after_colon(lexer: &mut SliceLexer<'_>) -> Result<u8, Expect> {
    lexer.expect(SliceLexer::ws_peek, b':').ok_or(Expect::Colon)?;
    lexer.ws_peek().ok_or(Expect::Value)
}

fn value(next: u8, lexer: &mut SliceLexer<'_>) -> Result<Raw, Error> {
    if next == b'"' { Ok(Raw::Text(string(lexer.discarded())?)) } else { json(next, lexer) }
}

fn json(next: u8, lexer: &mut SliceLexer<'_>) -> Result<Raw, Error> {
    let mut out = Vec::new();
    copy(next, lexer, MOST_DEPTH, &mut out)?;
    Ok(Raw::Json(utf8(out)))
}

fn utf8(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("UTF-8 is cut only at ASCII characters")
}

/// The rest of a string. Half of a surrogate pair, left where a text was cut, becomes U+FFFD.
fn string(lexer: &mut SliceLexer<'_>) -> Result<String, hifijson::str::Error> {
    let plain = |piece: &mut &[u8], out: &mut Vec<u8>| {
        out.extend_from_slice(piece);
        Ok(())
    };
    let escaped = |lexer: &mut SliceLexer<'_>, out: &mut Vec<u8>| {
        let kind = lexer.take_next().ok_or(hifijson::str::Error::Eof)?;
        let before = lexer.as_slice();
        let character = match lexer.escape(kind) {
            Err(_) if kind == b'u' => {
                *lexer = SliceLexer::new(before);
                lexer.hex::<u16>().map(|_| char::REPLACEMENT_CHARACTER)?
            }
            character => character?,
        };
        out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        Ok(())
    };
    lexer.str_fold(Vec::new(), plain, escaped).map(utf8)
}

/// Checks one value, and copies it without the spaces between its tokens.
fn copy(
    next: u8,
    lexer: &mut SliceLexer<'_>,
    depth: usize,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let before = lexer.as_slice();
    match next {
        b'[' | b'{' => return copy_items(next, lexer, depth, out),
        b'"' => lexer.discarded().str_ignore()?,
        _ if NOT_FINITE.iter().any(|word| lexer.strip_prefix(word.as_bytes())) => {}
        b'0'..=b'9' | b'-' => _ = lexer.num_ignore().validate()?,
        _ => _ = lexer.null_or_bool().ok_or(Expect::Value)?,
    }
    out.extend_from_slice(&before[..before.len() - lexer.as_slice().len()]);
    Ok(())
}

fn copy_items(
    opener: u8,
    lexer: &mut SliceLexer<'_>,
    depth: usize,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    let depth = depth.checked_sub(1).ok_or(Error::Depth)?;
    let closer = if opener == b'[' { b']' } else { b'}' };
    out.push(opener);
    let first = out.len();
    lexer.discarded().seq(closer, SliceLexer::ws_peek, |mut next, lexer| {
        out.extend((out.len() > first).then_some(b','));
        if opener == b'{' {
            if next != b'"' {
                return Err(Expect::String.into());
            }
            copy(next, lexer, depth, out)?;
            out.push(b':');
            next = after_colon(lexer)?;
        }
        copy(next, lexer, depth, out)
    })?;
    out.push(closer);
    Ok(())
}
