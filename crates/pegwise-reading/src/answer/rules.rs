//! The table of rules that relate each block to the moves before it. `docs/reading.md` has it too.

use super::case::Case;
use crate::grammar::Sense;
use crate::scan::{Marker, Voice};

/// What a block is to the candidate before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It holds no moves after all.
    Ignore,
    /// Its moves are only spoken of.
    Skip,
    Continue,
    /// It goes on in place of the last move.
    Retract,
    /// It goes on in place of the steps from its own number.
    Correct,
    /// It begins a candidate that is the answer so far.
    Replace,
    /// It begins a candidate that is not.
    SetAside,
}

use Relation::{Continue, Correct, Ignore, Replace, Retract, SetAside, Skip};

type Condition = fn(&Case<'_>) -> bool;

pub struct Rule {
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests and the manual go by it"))]
    pub name: &'static str,
    pub applies: Condition,
    pub relation: Relation,
    /// Other readings, each with when it is fair. One that changes the verdict makes it doubtful.
    pub others: &'static [(Relation, Condition)],
}

const ALWAYS: Condition = |_| true;

/// The first that applies is followed. Down to "opening", none lets the legality of a block decide.
pub const RULES: &[Rule] = &[
    Rule { name: "plan", applies: |it| it.block.is_planned, relation: Skip, others: &[] },
    Rule {
        name: "drawing",
        applies: |it| {
            it.is_figures()
                && (it.recurs_between_moves() || it.is_stray_figure() && !it.adjoins_a_list())
        },
        relation: Ignore,
        others: &[],
    },
    Rule {
        name: "stack",
        applies: |it| it.is_figures() && it.is_stray_figure() && it.may_be_stack(),
        relation: Skip,
        others: &[(Continue, ALWAYS)],
    },
    Rule {
        name: "heading",
        applies: |it| it.heads_next() && (it.is_made_in_next() || it.has_sibling_headings()),
        relation: Skip,
        others: &[(Continue, |it| {
            !(it.is_announcement() || it.is_made_in_next() && it.has_sibling_headings())
        })],
    },
    Rule {
        name: "recipe",
        applies: |it| {
            it.is_general() && !it.adjoins_a_list() && (it.is_first() || it.is_after_goal())
        },
        relation: Skip,
        others: &[(Continue, |it| !it.is_lone())],
    },
    Rule {
        name: "aim",
        applies: |it| {
            it.first.voice == Voice::Intended
                && (it.is_first()
                    || it.next.is_none()
                    || it.is_after_goal()
                    || it.is_made_in_next())
        },
        relation: Skip,
        others: &[],
    },
    Rule {
        name: "echo",
        applies: |it| it.echoed().is_some(),
        relation: Skip,
        others: &[(Continue, |it| !it.is_announcement())],
    },
    Rule {
        name: "remark",
        applies: |it| {
            it.is_lone()
                && it.first.voice >= Voice::Told
                && (it.interrupts_numbering()
                    || it.adjoins_a_list() && (it.is_first() || it.is_after_goal()))
        },
        relation: Skip,
        others: &[(Continue, ALWAYS)],
    },
    Rule { name: "opening", applies: |it| it.is_first(), relation: Replace, others: &[] },
    Rule {
        name: "lone marker",
        applies: |it| it.outranks_answer() && it.is_only_marked_move() && !it.adjoins(),
        relation: SetAside,
        others: &[
            (Replace, |it| it.repeated_at().is_none()),
            (Continue, |it| it.repeated_at().is_none()),
        ],
    },
    Rule {
        name: "higher marker",
        applies: |it| it.outranks_answer() && !it.is_only_marked_move(),
        relation: Replace,
        others: &[(Continue, |it| it.adjoins() && it.zone.tag == it.earlier.zone.tag)],
    },
    Rule {
        name: "lower marker",
        applies: |it| it.is_outranked() && it.earlier.zone.rank() > (false, Marker::FinalAnswer),
        relation: SetAside,
        others: &[
            (Continue, |it| {
                (it.adjoins() || it.is_added() && (it.is_lone() || it.earlier.steps.len() == 1))
                    && it.zone.tag == it.earlier.zone.tag
            }),
            (Replace, |it| {
                it.says(Sense::RETRACT) && it.earlier.zone.tag == 0 && it.starts_afresh()
            }),
        ],
    },
    Rule {
        name: "next turn",
        applies: |it| it.repeats_marker() && it.is_next_turn(),
        relation: Continue,
        others: &[(Replace, ALWAYS)],
    },
    Rule {
        name: "same marker",
        applies: |it| it.repeats_marker(),
        relation: Replace,
        others: &[(Continue, |it| {
            !it.says(Sense::RETRY)
                && !it.is_after_goal()
                && !it.gap.has_ellipsis
                && !it.opens_alike()
                && !it.reaches_goal()
        })],
    },
    Rule {
        name: "numbering",
        applies: |it| it.counts_on(),
        relation: Continue,
        others: &[(Retract, |it| it.says(Sense::RETRACT))],
    },
    Rule {
        name: "correction",
        applies: |it| {
            it.redone().is_some_and(|step| {
                let is_same = step.form == it.first.form && step.claim.agrees_with(it.first.claim);
                let is_resumed = !it.adjoins() && it.is_apart() && it.says(Sense::all());
                it.says(Sense::RETRY) || is_same && is_resumed
            })
        },
        relation: Correct,
        others: &[],
    },
    Rule {
        name: "second try",
        applies: |it| {
            let is_announced =
                it.says(Sense::RETRACT) && (it.says(Sense::AGAIN) || it.first.number == Some(1));
            is_announced && !it.follows_on() && !it.is_lone()
                || it.says(Sense::RETRY)
                    && it.starts_afresh()
                    && it.repeated_at().is_none()
                    && !it.is_example()
        },
        relation: Replace,
        others: &[
            (Continue, |it| it.adjoins() && !it.says(Sense::RETRACT)),
            (Retract, |it| !it.starts_afresh() && it.first.number != Some(1)),
            (SetAside, |it| !it.says(Sense::RETRACT) && !it.reaches_goal() && it.is_after_goal()),
        ],
    },
    Rule {
        name: "excerpt",
        applies: |it| {
            (it.gap.has_ellipsis || it.leaps_ahead()) && !it.starts_afresh() && !it.is_only_paused()
        },
        relation: SetAside,
        others: &[(Continue, |it| !it.gap.has_ellipsis)],
    },
    Rule {
        name: "restatement",
        applies: |it| {
            let is_summary = it.says(Sense::CHECK)
                && (it.repeated_at().is_some() || it.starts_afresh() && !it.outweighs_earlier());
            !it.is_lone()
                && (it.is_after_goal() && it.repeated_at().is_some()
                    || !it.follows_on() && (it.repeats_all() || is_summary))
        },
        relation: SetAside,
        others: &[(Replace, |it| it.opens_alike() || it.starts_afresh())],
    },
    Rule {
        name: "example",
        applies: |it| {
            it.is_example()
                && !it.is_lone()
                && !it.outweighs_earlier()
                && (it.is_after_goal() || it.starts_afresh())
        },
        relation: SetAside,
        others: &[(Replace, |it| it.reaches_goal() && !it.is_after_goal())],
    },
    Rule {
        name: "neighbour",
        applies: |it| {
            it.adjoins() && !(it.reaches_goal() && it.starts_afresh() && !it.follows_bare_move())
        },
        relation: Continue,
        others: &[
            (Skip, |it| !it.looks_like_earlier() || it.first.voice >= Voice::Told),
            (Replace, |it| it.could_open()),
            (Retract, |it| it.says(Sense::RETRACT)),
        ],
    },
    Rule {
        name: "fresh start",
        applies: |it| it.starts_afresh() || it.is_list_after_talk(),
        relation: Replace,
        others: &[
            (SetAside, |it| !it.outweighs_earlier()),
            (Continue, |it| {
                it.adjoins()
                    || it.is_right_below_bare_move()
                    || it.looks_like_earlier() && !it.reaches_goal()
            }),
        ],
    },
    Rule {
        name: "afterword",
        applies: |it| it.is_after_goal(),
        relation: SetAside,
        others: &[
            (Continue, |it| {
                !it.says(Sense::CHECK)
                    && (it.first.is_bare || it.looks_like_earlier() || it.is_added())
            }),
            (Replace, |it| !it.outweighs_earlier() && 2 * it.steps.len() > it.earlier.steps.len()),
        ],
    },
    Rule {
        name: "continuation",
        applies: ALWAYS,
        relation: Continue,
        others: &[
            (Skip, ALWAYS),
            (Replace, |it| it.could_open()),
            (Retract, |it| it.says(Sense::RETRACT)),
            (Correct, |it| it.redone().is_some()),
        ],
    },
];
