//! Holding the states that an answer claims to where its moves have led.

use pegwise_model::{Move, Position};
use pegwise_reading::Shown;

/// Fewer claims than this cannot show that a text puts its states somewhere unusual.
const LEAST_FOR_A_HABIT: usize = 3;

/// A position that an answer shows, and that its moves do not lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FalseState {
    /// What was shown, and after which move.
    pub claimed: Shown,
    /// Where the disks were then.
    pub actual: Position,
}

/// How many of the legal `moves` have a claim, and the first claim that is false.
pub(super) fn check(
    start: &Position,
    moves: &[Move],
    shown: &[Shown],
) -> (u64, Option<FalseState>) {
    let read = |lead: i64| {
        let (mut position, mut played) = (start.clone(), 0);
        let (mut checked, mut right, mut first) = (0, 0, None);
        // A state may stand beside the one before it, or beside the goal.
        for together in shown.chunk_by(|one, next| one.after_moves == next.after_moves) {
            let after_moves = together[0].after_moves.saturating_add_signed(lead);
            let Some(more) = moves.get(played..after_moves as usize) else { break };
            more.iter().for_each(|&next| position.play_unchecked(next));
            (played, checked) = (after_moves as usize, checked + 1);
            if together.iter().any(|claim| claim.position == position) {
                right += 1;
            } else if first.is_none() {
                let mut claimed = together[0].clone();
                claimed.after_moves = after_moves;
                first = Some(FalseState { claimed, actual: position.clone() });
            }
        }
        (right, checked, first)
    };
    let usual = read(0);
    // Some texts write each state before its move, and some tables the state that a move leaves.
    let is_habit = |other: &(usize, u64, _)| other.0 >= LEAST_FOR_A_HABIT && other.0 > usual.0;
    let habit = usual.2.as_ref().and_then(|_| [1, -1].into_iter().map(read).find(is_habit));
    let (_, checked, first) = habit.unwrap_or(usual);
    (checked, first)
}
