//! Cutting a line into words, numbers and marks, without the markup of Markdown, TeX and HTML.

use super::lexicon::{Sense, look_up};
use crate::names::Names;

/// The mark that stands for `...` in all its forms.
pub const ELLIPSIS: u8 = b'~';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// The value is its place in the alphabet, from 0.
    Letter {
        is_capital: bool,
    },
    Number,
    Arrow,
    /// Punctuation, in ASCII. A line feed stands for any written break, such as `<br>`.
    Mark(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub senses: Sense,
    pub value: u32,
    /// The indexes of the peg and the disk that have been given this name.
    pub peg: Option<u8>,
    pub disk: Option<u32>,
    /// How many spaces come before it.
    pub spaces: u8,
    pub is_quoted: bool,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn has(&self, senses: Sense) -> bool {
        self.senses.intersects(senses)
    }

    pub fn is_mark(&self, marks: &[u8]) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(&mark))
    }

    pub fn is_letter(&self) -> bool {
        matches!(self.kind, Kind::Letter { .. })
    }

    pub fn is_named(&self) -> bool {
        self.peg.is_some() || self.disk.is_some()
    }
}

/// Replaces `tokens` with those of `text`, whose offsets count from `offset`.
pub fn split(text: &str, offset: usize, names: Option<&Names>, tokens: &mut Vec<Token>) {
    tokens.clear();
    let is_tex = text.contains(['\\', '$']);
    let mut lexer = Lexer { text, at: 0, offset, names, is_tex, spaces: 0, tokens };
    while let Some(first) = lexer.rest().chars().next() {
        lexer.at += lexer.read(first);
    }
}

struct Lexer<'l> {
    text: &'l str,
    at: usize,
    offset: usize,
    names: Option<&'l Names>,
    /// Braces only group.
    is_tex: bool,
    spaces: u8,
    tokens: &'l mut Vec<Token>,
}

/// Each method reads from the start of the rest, and returns how many bytes it has used.
impl<'l> Lexer<'l> {
    fn rest(&self) -> &'l str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: Kind, (senses, value): (Sense, u32), length: usize) -> usize {
        let (start, spaces) = (self.offset + self.at, std::mem::take(&mut self.spaces));
        let (end, is_quoted) = (start + length, self.text[..self.at].ends_with(['"', '\'']));
        self.tokens.push(Token {
            kind,
            senses,
            value,
            peg: None,
            disk: None,
            spaces,
            is_quoted,
            start,
            end,
        });
        length
    }

    fn sign(&mut self, kind: Kind, length: usize) -> usize {
        self.push(kind, (Sense::empty(), 0), length)
    }

    fn read(&mut self, first: char) -> usize {
        if first.is_whitespace() {
            self.spaces = self.spaces.saturating_add(if first == '\t' { 2 } else { 1 });
            return first.len_utf8();
        }
        let Some(named) = self.names.and_then(|names| names.at_start_of(self.rest().as_bytes()))
        else {
            return self.unnamed(first);
        };
        // A name that is one word, number or letter keeps its other meanings.
        let (before, spaces) = (self.tokens.len(), self.spaces);
        if self.unnamed(first) != named.length || self.tokens.len() != before + 1 {
            self.tokens.truncate(before);
            self.spaces = spaces;
            self.sign(Kind::Word, named.length);
        }
        (self.tokens[before].peg, self.tokens[before].disk) = (named.peg, named.disk);
        named.length
    }

    fn unnamed(&mut self, first: char) -> usize {
        let (rest, length) = (self.rest(), first.len_utf8());
        let shaft = rest.len() - rest.trim_start_matches(['-', '=', '–', '—']).len();
        let is_glued =
            self.spaces == 0 && self.tokens.last().is_some_and(|last| !last.is_mark(b"/"));
        let mark = match first {
            '0'..='9' => return self.number(),
            '\\' => return self.command(),
            '<' if let Some(length) = self.tag() => return length,
            '-' | '=' | '–' | '—' | '>'
                if rest[shaft..].starts_with('>') && (shaft > 0 || is_glued) =>
            {
                return self.sign(Kind::Arrow, shaft + 1);
            }
            '-' | '=' | '–' | '—' => {
                return self.sign(Kind::Mark(if first == '=' { b'=' } else { b'-' }), shaft);
            }
            '→' | '↦' | '⇒' | '⇨' | '⇾' | '⟶' | '⟹' | '⭢' | '⮕' | '➔' | '➙'..='➾' =>
            {
                return self.sign(Kind::Arrow, length);
            }
            '&' if let Some(name) = ["&rarr;", "&gt;"].iter().find(|it| rest.starts_with(*it)) => {
                self.tokens.pop_if(|last| last.is_mark(b"-="));
                return self.sign(Kind::Arrow, name.len());
            }
            '.' if rest.starts_with("..") => {
                let dots = rest.len() - rest.trim_start_matches('.').len();
                return self.sign(Kind::Mark(ELLIPSIS), dots);
            }
            '~' if rest.starts_with("~~") => return self.push(Kind::Word, (Sense::NEGATION, 0), 2),
            '❌' | '✗' | '✘' | '🚫' => {
                return self.push(Kind::Word, (Sense::RETRACT, 0), length);
            }
            '{' | '}' if self.is_tex => return 1,
            '…' | '⋮' | '⋯' => ELLIPSIS,
            '⁰'..='ⁿ' | '¹' | '²' | '³' => b'^',
            '←' | '⇐' | '⟵' => b'<',
            '−' => b'-',
            '&' | '│' => b'|',
            '。' | '\u{20e3}' => b'.',
            '、' => b',',
            '！'..='／' | '：'..='？' => (u32::from(first) - 0xfee0) as u8,
            '*' | '_' | '`' | '$' | '"' | '\'' | '~' | '>' => return 1,
            _ if first.is_ascii_punctuation() => first as u8,
            _ if first.is_alphabetic() => return self.word(first),
            _ => return length,
        };
        self.sign(Kind::Mark(mark), length)
    }

    fn number(&mut self) -> usize {
        let rest = self.rest().as_bytes();
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let value = self.rest()[..digits].parse().unwrap_or(u32::MAX);
        match rest[digits..] {
            // Data frames write whole numbers as `3.0`.
            [b'.', b'0', ref after @ ..] if !after.first().is_some_and(u8::is_ascii_digit) => {
                self.push(Kind::Number, (Sense::empty(), value), digits + 2)
            }
            [b's', b't', ..] | [b'n' | b'r', b'd', ..] | [b't', b'h', ..] => {
                self.push(Kind::Word, (Sense::ORDINAL, value), digits + 2)
            }
            _ => self.push(Kind::Number, (Sense::empty(), value), digits),
        }
    }

    /// A word ends where the script changes, or a capital follows a small letter.
    fn word(&mut self, first: char) -> usize {
        let script = |c: char| match c {
            '\u{3040}'..='\u{309f}' => 1,
            '\u{30a0}'..='\u{30ff}' => 2,
            '\u{3400}'..='\u{9fff}' => 3,
            _ => u8::from(!c.is_ascii() && c > '\u{2ff}') * 4,
        };
        let (rest, mut last) = (self.rest(), first);
        let mut ends = |&(_, c): &(usize, char)| {
            let is_hump = std::mem::replace(&mut last, c).is_lowercase() && c.is_uppercase();
            !c.is_alphabetic()
                || c == 'ⁿ'
                || is_hump
                || script(c) != script(first)
                || script(c) == 3
        };
        let length = rest.char_indices().skip(1).find(&mut ends).map_or(rest.len(), |it| it.0);
        let (word, after) = rest.split_at(length);
        let ending = after.strip_prefix(['\'', '’']).and_then(|tail| {
            let letters = tail.bytes().take_while(u8::is_ascii_lowercase).count();
            (letters > 0).then(|| &after[..after.len() - tail.len() + letters])
        });
        match (word.as_bytes(), ending) {
            (_, Some(ending)) if ending.ends_with('t') => {
                self.push(Kind::Word, (Sense::NEGATION, 0), length + ending.len())
            }
            (b"I", Some(ending)) => self.push(Kind::Word, (Sense::LEAD, 0), 1 + ending.len()),
            ([b'e' | b'E'], _) if after.starts_with(".g.") => {
                self.push(Kind::Word, look_up("example"), 4)
            }
            ([letter], _) => self.letter(*letter),
            _ => self.long_word(word) + ending.map_or(0, str::len),
        }
    }

    fn letter(&mut self, letter: u8) -> usize {
        let senses = match letter {
            b'I' => Sense::LEAD,
            b'o' => Sense::FILLER,
            _ => Sense::empty(),
        };
        let index = letter.to_ascii_uppercase() - b'A';
        let kind = Kind::Letter { is_capital: letter.is_ascii_uppercase() };
        self.push(kind, (senses, index.into()), 1)
    }

    /// Words may be run together, as in `AC`, `PEGA` and `frompeg`.
    fn long_word(&mut self, word: &str) -> usize {
        let mut buffer = [0; 32];
        let lower = match buffer.get_mut(..word.len()).filter(|_| word.is_ascii()) {
            Some(bytes) => {
                bytes.copy_from_slice(word.as_bytes());
                bytes.make_ascii_lowercase();
                str::from_utf8(bytes).unwrap_or_default()
            }
            None => &word.to_lowercase(),
        };
        let meaning = look_up(lower);
        let is_pair = matches!(word.as_bytes(), [b'A'..=b'H', b'A'..=b'H']);
        if !meaning.0.is_empty() && !is_pair || !word.is_ascii() {
            return self.push(Kind::Word, meaning, word.len());
        }
        let is_part = |part: &str| part.len() == 1 || !look_up(part).0.is_empty();
        let joint = |noun: &&str| {
            let head = lower.strip_suffix(*noun).filter(|head| head.len() > 1 && is_part(head));
            let tail = lower.strip_prefix(*noun).filter(|tail| is_part(tail));
            head.map(str::len).or(tail.map(|_| noun.len()))
        };
        match (
            word.as_bytes(),
            ["peg", "rod", "disk", "disc", "tower", "move"].iter().find_map(joint),
        ) {
            (_, Some(joint)) => self.push(Kind::Word, look_up(&lower[..joint]), joint),
            (
                &[one @ b'A'..=b'Z', other @ b'A'..=b'Z']
                | &[one @ b'a'..=b'c', other @ b'a'..=b'c'],
                _,
            ) => {
                let start = self.at;
                self.at += self.letter(one);
                let end = self.read(other.into()) + std::mem::replace(&mut self.at, start);
                end - start
            }
            _ => self.push(Kind::Word, meaning, word.len()),
        }
    }

    /// A command of TeX, or an escape of JSON.
    fn command(&mut self) -> usize {
        let rest = &self.rest()[1..];
        let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let after = &rest[name.len()..];
        let group = |text: &str| {
            let end = text.bytes().take(32).position(|byte| byte == b'}');
            end.filter(|_| text.starts_with('{')).map_or(0, |end| end + 1)
        };
        let is_arrow = name.to_ascii_lowercase().ends_with("rightarrow");
        match name {
            "" if after.starts_with('\\') => self.sign(Kind::Mark(b'\n'), 2),
            "" => 1 + usize::from(after.starts_with(['(', ')', '[', ']', ',', ';', '!'])),
            "begin" | "end" => 1 + name.len() + group(after) + group(&after[group(after)..]),
            // The label over the arrow is the disk, as in `A -> 1 -> C`.
            "xrightarrow" if group(after) > 0 => {
                let label = after[..group(after)].trim_matches(|c: char| !c.is_ascii_digit());
                if let Ok(disk) = label.parse() {
                    self.sign(Kind::Arrow, 0);
                    self.push(Kind::Number, (Sense::empty(), disk), 0);
                }
                self.sign(Kind::Arrow, 1 + name.len() + group(after))
            }
            _ if is_arrow || ["to", "mapsto"].contains(&name) => {
                self.sign(Kind::Arrow, 1 + name.len())
            }
            _ if name.ends_with("dots") => self.sign(Kind::Mark(ELLIPSIS), 1 + name.len()),
            _ if name.starts_with('n') && !name.starts_with("ne") => {
                self.sign(Kind::Mark(b'\n'), 2)
            }
            _ => 1 + name.len(),
        }
    }

    /// A tag of HTML is dropped or becomes a mark. One such as `<from>` is a key.
    fn tag(&mut self) -> Option<usize> {
        let rest = self.rest();
        let end = 1 + rest.bytes().skip(1).take(200).position(|byte| b"<>".contains(&byte))?;
        let inside = rest[..=end].strip_suffix('>').map(|tag| &tag[1..])?;
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, "="));
        let (is_closing, name) = (name.starts_with('/'), name.trim_matches('/'));
        let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let length = (is_name && attributes.contains(['=', '/'])).then_some(inside.len() + 2)?;
        let key = look_up(name.split('_').next()?);
        let is_key =
            key.0.intersects(Sense::MOVE | Sense::DISK | Sense::FROM | Sense::TO | Sense::ROLE);
        Some(match name {
            "br" | "li" | "tr" | "p" => self.sign(Kind::Mark(b'\n'), length),
            "move" if is_closing => self.sign(Kind::Mark(b'\n'), length),
            _ if is_closing => length,
            "td" | "th" => self.sign(Kind::Mark(b'|'), length),
            "sup" => self.sign(Kind::Mark(b'^'), length),
            _ if is_key && inside.contains('=') => 1,
            _ if is_key => {
                self.push(Kind::Word, key, length);
                self.sign(Kind::Mark(b'='), length)
            }
            _ => length,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_of_two_letters_is_one_token() {
        let (names, mut tokens) = (Names::new().pegs(["LT", "MD", "RT"]).unwrap(), Vec::new());
        split("LT,RT", 0, Some(&names), &mut tokens);
        let found = Vec::from_iter(tokens.iter().map(|token| (token.start..token.end, token.peg)));
        assert_eq!(found, [(0..2, Some(0)), (2..3, None), (3..5, Some(2))]);
    }
}
