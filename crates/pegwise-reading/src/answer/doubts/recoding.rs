//! Whether the answer's names and numbers may mean something else.

use pegwise_model::Peg;

use super::Doubter;
use crate::claim::{Claim, Place};
use crate::findings::Doubt;
use crate::scan::Label;

/// Other ways to take a move, given the number of disks and that of the first peg.
type Recoding = fn(Claim, u32, u32) -> Option<Claim>;

const RECODINGS: &[(Doubt, Recoding)] = &[
    (Doubt::DiskNumbers, |it, disks, _| {
        Some(Claim { disk: (disks + 1).checked_sub(it.disk?), ..it })
    }),
    (Doubt::DiskNumbers, |it, disks, _| Some(Claim { disk: disks.checked_sub(it.disk?), ..it })),
    (Doubt::DiskNumbers, |it, _, _| Some(Claim { disk: it.disk?.checked_add(1), ..it })),
    // The disk and its target, with or without a step's number after them.
    (Doubt::PartOrder, |it, _, first| match it.disk {
        None => Some(Claim { disk: number(it.from, first), from: Place::Unstated, ..it }),
        Some(_) => {
            Some(Claim { from: Place::Unstated, to: peg(number(it.from, first)?, first)?, ..it })
        }
    }),
    // The disk last.
    (Doubt::PartOrder, |it, _, first| {
        Some(Claim { disk: number(it.to, first), from: peg(it.disk?, first)?, to: it.from })
    }),
    // A plan that names pegs, and not what is underneath.
    (Doubt::PartOrder, |it, _, _| match (it.from, it.to) {
        (Place::OnPeg(from), Place::OnPeg(to)) => {
            Some(Claim { from: Place::Peg(from), to: Place::Peg(to), ..it })
        }
        _ => None,
    }),
    // Pegs from 1, where they should count from 0.
    (Doubt::PegNames, |it, _, first| {
        let [from, to] = [it.from, it.to].map(|place| peg(number(place, first)?, first + 1));
        Some(Claim { from: from?, to: to?, ..it })
    }),
];

fn number(place: Place, first: u32) -> Option<u32> {
    match place {
        Place::Peg(index) => Some(u32::from(index) + first),
        Place::Number(number) => Some(number),
        _ => None,
    }
}

fn peg(number: u32, first: u32) -> Option<Place> {
    number.checked_sub(first)?.try_into().ok().map(Place::Peg)
}

impl Doubter<'_> {
    /// Whether the answer does far better if its names or numbers mean something else.
    pub(super) fn other_names(&mut self) -> Option<Doubt> {
        if !self.outcome.has_illegal {
            return None;
        }
        let (puzzle, claims) = (self.puzzle, self.claims(self.answer));
        let (disks, first) = (puzzle.disks() as u32, puzzle.notation().number(Peg(0)) as u32);
        let recoded = RECODINGS.iter().find(|(_, recode)| {
            let unreadable = Claim { disk: None, from: Place::Unknown, to: Place::Unknown };
            let outcome = self.play(
                claims.clone().map(|claim| recode(claim, disks, first).unwrap_or(unreadable)),
            );
            outcome.beats(self.outcome) && outcome.legal > 1
        });
        // Peg 0 has a warning of its own.
        let is_odd = |place: Place| !place.exists(puzzle) && place != Place::Number(0);
        let odd = claims.filter(|claim| is_odd(claim.from) || is_odd(claim.to)).count();
        let is_foreign = odd > 1 && 3 * odd > self.answer.len();
        recoded.map(|(doubt, _)| doubt.clone()).or(is_foreign.then_some(Doubt::PegNames))
    }

    /// Whether the verdict would differ if the labels that are unsure were taken the other way.
    pub(super) fn other_labels(&mut self) -> Option<Doubt> {
        let steps = self.steps(self.answer);
        let first = steps.clone().find(|step| step.label.is_some())?;
        let other = steps
            .map(|it| Claim { disk: it.claim.disk.xor(it.label.map(Label::value)), ..it.claim });
        (self.play(other) != self.outcome).then_some(Doubt::Guessed(first.line.into()))
    }
}
