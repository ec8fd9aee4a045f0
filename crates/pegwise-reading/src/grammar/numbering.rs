//! The number of a step, as in `3.`, `(3)`, `Step 3:` and `Move #3 -`.

use super::cursor::Cursor;
use super::lexicon::Sense;
use super::tokens::{Kind, Token};

#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    /// `None` for one such as `1.2` or `a)`.
    pub number: Option<u32>,
    /// A word such as "Step" comes with it.
    pub is_titled: bool,
    /// It may as well be the number of a disk, as in `2: A -> B`.
    pub is_label: bool,
}

pub fn read(it: &mut Cursor<'_>) -> Option<Numbering> {
    it.attempt(titled).or_else(|| it.attempt(plain)).or_else(|| it.attempt(foreign))
}

fn titled(it: &mut Cursor<'_>) -> Option<Numbering> {
    let is_step = it.eat(Sense::STEP);
    (is_step || it.eat(Sense::MOVE)).then_some(())?;
    let is_counted = it.eat_mark(b"#") || is_step;
    let number = it.number()?;
    it.attempt(|it| (it.eat_mark(b"/") || it.eat(Sense::FILLER)).then(|| it.number())?);
    it.eat(Sense::STEP);
    let is_dash = it.at(|token| token.is_mark(b"-") && token.spaces > 0);
    let names_disk = it.rest.iter().take(2).any(|token| token.has(Sense::DISK));
    let is_ended = it.eat_if(|token| is_dash || token.is_mark(b":.)")) || it.rest.is_empty();
    let is_range = it.at(|token| token.is_mark(b"-"));
    (is_ended || !is_range && (is_counted || names_disk)).then_some(Numbering {
        number: Some(number),
        is_titled: true,
        is_label: !is_counted,
    })
}

fn plain(it: &mut Cursor<'_>) -> Option<Numbering> {
    let is_apart = |token: &Token| token.spaces > 0 || token.kind != Kind::Number;
    if let [letter, close, ..] = it.rest
        && letter.kind == (Kind::Letter { is_capital: false })
        && close.is_mark(b").")
    {
        it.rest = &it.rest[2..];
        return Some(Numbering::default());
    }
    let (is_bracketed, is_counted) = (it.eat_mark(b"(["), it.eat_mark(b"#"));
    let mut number = Some(it.number()?);
    let is_total = it.attempt(|it| it.eat_mark(b"/").then(|| it.number())?).is_some();
    while it.attempt(|it| (it.eat_mark(b".") && !it.at(is_apart)).then(|| it.number())?).is_some() {
        number = None;
    }
    let is_label =
        !is_total && !is_counted && number.is_some() && it.at(|token| token.is_mark(b":|"));
    let is_dash = matches!(it.rest, [dash, next, ..] if dash.is_mark(b"-") && next.spaces > 0 && next.kind != Kind::Number);
    let is_ended = match is_bracketed {
        true => it.eat_mark(b")]") && it.at(|next| !next.is_mark(b"[(,|") && next.spaces > 0),
        false => {
            it.eat_if(|token| is_dash || token.is_mark(b".):|")) || is_counted || number.is_none()
        }
    };
    is_ended.then_some(Numbering { number, is_titled: false, is_label })
}

/// `Levy 1:` and `Siirto 1:`, whose noun is in an unknown language.
pub fn foreign(it: &mut Cursor<'_>) -> Option<Numbering> {
    let is_unknown =
        |token: &Token| token.kind == Kind::Word && token.senses.is_empty() && !token.is_named();
    (0..4).take_while(|_| it.eat_if(is_unknown)).last()?;
    let number = it.number().filter(|_| it.eat_mark(b":"));
    number.map(|_| Numbering { number, is_titled: true, is_label: true })
}
