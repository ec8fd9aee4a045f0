//! Finding a good script for the parking recursion.
//!
//! Scripts grow a choice at a time. Each is judged by the whole solution that the rule of thumb
//! makes of it, and the best few go on. Then the search begins again with a wider beam.

use pegwise_search::Budget;

use super::parking::{Parking, Script, Trial};
use super::towers::TALLEST;

/// It keeps the beam's memory to a few megabytes.
const WIDEST: usize = 1 << 10;

struct Branch {
    script: Script,
    trial: Trial,
    /// What each option of the next choice leads to.
    children: Vec<Trial>,
}

/// A search that can be taken up again where it left off.
pub(super) struct Beam {
    root: Trial,
    branches: Vec<Branch>,
    width: usize,
    best_length: f64,
}

impl Beam {
    /// `None` if there are too many disks to judge a script by.
    pub fn new(parking: &Parking<'_>) -> Option<Self> {
        let root = (parking.disks() <= TALLEST).then(|| parking.try_out(&[]))?;
        Some(Self { root, branches: vec![Branch::root(root)], width: 1, best_length: root.length })
    }

    pub fn is_finished(&self) -> bool {
        self.width > WIDEST
    }

    /// Searches for about `work` steps, or until the budget stops it. It gives the steps that it
    /// took, and a script if it found one better than all before.
    pub fn advance(
        &mut self,
        parking: &Parking<'_>,
        work: u64,
        budget: &Budget,
    ) -> (u64, Option<Script>) {
        let (mut spent, mut best) = (0, None);
        while spent < work && !self.is_finished() && budget.check().is_ok() {
            budget.for_each(&mut self.branches, |branch| branch.expand(parking));
            let children = self.branches.iter().flat_map(|branch| &branch.children);
            spent += children.map(|child| child.work).sum::<u64>();
            self.branches = fittest(&self.branches, self.width);
            if let Some(first) = self.branches.first()
                && first.trial.length < self.best_length
            {
                (self.best_length, best) = (first.trial.length, Some(first.script.clone()));
            }
            self.branches.retain(|branch| branch.script.len() < branch.trial.choices);
            if self.branches.is_empty() {
                (self.branches, self.width) = (vec![Branch::root(self.root)], 4 * self.width);
            }
        }
        (spent, best)
    }
}

impl Branch {
    fn root(trial: Trial) -> Self {
        Self { script: Script::new(), trial, children: Vec::new() }
    }

    fn expand(&mut self, parking: &Parking<'_>) {
        for option in 0..self.trial.next_options {
            self.script.push(option as u8);
            self.children.push(parking.try_out(&self.script));
            self.script.pop();
        }
    }
}

fn fittest(beam: &[Branch], width: usize) -> Vec<Branch> {
    let mut children: Vec<_> = (beam.iter())
        .flat_map(|parent| (0..).zip(&parent.children).map(move |child| (parent, child)))
        .map(|(parent, (option, trial))| (*trial, &parent.script, option))
        .collect();
    children.sort_by(|(a, ..), (b, ..)| a.length.total_cmp(&b.length).then(a.work.cmp(&b.work)));
    // Different options often come to the same thing, which shows as the same length and work.
    children.dedup_by_key(|(trial, ..)| (trial.length, trial.work));
    let branch = |(trial, script, option): (Trial, &Script, u8)| Branch {
        script: [script, &[option][..]].concat(),
        trial,
        children: Vec::new(),
    };
    children.into_iter().take(width).map(branch).collect()
}
