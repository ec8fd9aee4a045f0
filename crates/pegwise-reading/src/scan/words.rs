//! The words round a move, which tell whether the text makes it or only speaks of it.

use super::items::{Likeness, Voice};
use crate::grammar::{Kind, Phrase, Sense, Token};

/// The words since the start of the sentence, or since its last move.
#[derive(Default)]
pub struct Words {
    /// What bears on the next move.
    pub mood: Sense,
    /// What bears on the text.
    pub senses: Sense,
    pub count: u32,
    pub first: u32,
    pub names: u32,
    pub likeness: Likeness,
    /// One of them is more than "then" or "now": anywhere, and in the last clause.
    pub has_weight: bool,
    pub is_mid_clause: bool,
    pub has_comma: bool,
    pub ends_in_colon: bool,
    /// The last token is an opening bracket.
    pub is_opened: bool,
}

impl Words {
    pub fn take(&mut self, token: &Token, next: Option<&Token>, text: &str, follows_move: bool) {
        self.is_opened = token.is_mark(b"(");
        match token.kind {
            Kind::Mark(mark) => {
                if b",;:|".contains(&mark) || mark == b'-' && token.spaces > 0 {
                    (self.mood, self.is_mid_clause) = (self.mood - Sense::NEGATION, false);
                }
                self.is_mid_clause |= mark == b'(' && follows_move;
                self.has_comma |= b",;".contains(&mark);
                self.ends_in_colon = mark == b':' || self.ends_in_colon && b"([{".contains(&mark);
                if b"=^+".contains(&mark) && self.has_weight {
                    self.likeness = self.likeness.max(Likeness::Code);
                }
                return;
            }
            Kind::Arrow if follows_move => return,
            Kind::Arrow => self.likeness = self.likeness.max(Likeness::Arrow),
            Kind::Number | Kind::Letter { .. } => self.names += u32::from(token.senses.is_empty()),
            Kind::Word => self.names += u32::from(token.has(Sense::SIDE | Sense::SIZE)),
        }
        let is_call =
            token.kind == Kind::Word && next.is_some_and(|it| it.is_mark(b"(") && it.spaces == 0);
        let mut senses = token.senses;
        senses.set(Sense::CODE, token.has(Sense::CODE) || is_call && !token.has(Sense::MOVE));
        senses.set(
            Sense::FINAL_ANSWER,
            token.has(Sense::FINAL) && next.is_some_and(|it| it.has(Sense::ANSWER)),
        );
        // "To move disk 3 to C, …" and "…, so that disk 2 can go to B".
        if token.has(Sense::PURPOSE)
            && follows_move
            && !(self.has_comma
                && token.has(Sense::BUT)
                && !next.is_some_and(|it| it.has(Sense::LEAD)))
            || token.has(Sense::TO) && self.count == 0 && next.is_some_and(|it| it.has(Sense::VERB))
        {
            senses |= Sense::INTENT;
        } else if token.has(Sense::BUT) {
            self.mood = Sense::empty();
        }
        // "Not allowed" takes a move back, and "not illegal" or "would be wrong" does not.
        let is_denied = self.senses.intersects(Sense::NEGATION | Sense::COMMENT);
        let is_refused = self.mood.contains(Sense::NEGATION) && token.has(Sense::VALID);
        senses.set(Sense::RETRACT, token.has(Sense::RETRACT) && !is_denied || is_refused);
        if self.count == 0 {
            self.first = text[token.start..token.end]
                .bytes()
                .fold(0, |hash: u32, it| hash.wrapping_mul(31).wrapping_add(it.into()));
        }
        self.mood |= senses;
        self.senses |= senses;
        self.count += 1;
        self.ends_in_colon = false;
        let has_weight = !token.has(Sense::LEAD);
        self.has_weight |= has_weight;
        let is_article = self.count == 1 && token.senses == Sense::FILLER;
        self.is_mid_clause =
            has_weight && !is_article || self.is_mid_clause && !token.has(Sense::AND);
    }

    /// The voice of a move that comes next, given that of the one before it in the sentence.
    pub fn voice(&self, phrase: &Phrase, earlier: Option<Voice>) -> Voice {
        let mood = self.mood | phrase.hedges.unwrap_or_default();
        let is_plain = !self.is_mid_clause && phrase.hedges.is_none();
        let is_joined = self.has_comma || mood.contains(Sense::AND);
        match earlier {
            _ if mood
                .intersects(Sense::NEGATION | Sense::COMMENT | Sense::OPTION | Sense::CODE) =>
            {
                Voice::Mentioned
            }
            // A remark on the move before.
            Some(Voice::Made | Voice::Told)
                if mood.contains(Sense::INTENT) || phrase.hedges.is_some() && !is_joined =>
            {
                Voice::Mentioned
            }
            _ if mood.contains(Sense::INTENT) => Voice::Intended,
            Some(earlier @ (Voice::Intended | Voice::Mentioned)) if !mood.contains(Sense::BUT) => {
                earlier
            }
            Some(earlier) if is_plain && !self.has_weight && earlier != Voice::Figures => {
                earlier.min(Voice::Told)
            }
            _ if !is_plain => Voice::Told,
            _ if phrase.has_verb || phrase.wording.has_words() || mood.contains(Sense::MOVE) => {
                Voice::Made
            }
            _ => Voice::Figures,
        }
    }
}
