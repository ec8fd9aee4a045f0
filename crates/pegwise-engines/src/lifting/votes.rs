//! Choosing ports: each sampled word votes for those on its best paths.
//!
//! For a given word the best ports are a shortest path through its gates. One pass forward finds
//! the cost of every port. Paths are then read back from several places in the word to every anchor.

use super::level::Level;
use super::routes::Routes;
use super::words::{Sampler, Word};
use crate::kernel::{Distance, Kernel, Matrix, Window};

/// A word is also ended early at about this many places.
const EARLY_ENDINGS: usize = 3;

/// The votes for each point of `level`, from this many `words`. The guide's own ports get the most
/// that there can be, so its solution is among those of this pass if the width allows.
pub(super) fn count(
    level: &Level<f32>,
    words: usize,
    sampler: &mut Sampler<'_>,
    routes: &Routes,
) -> Vec<u32> {
    let transposed = (!routes.is_reversible).then(|| level.distances.transposed());
    let directions = [&level.distances, transposed.as_ref().unwrap_or(&level.distances)];
    let (mut votes, width) = (vec![0; level.points.len()], level.width());
    let (mut word, mut costs, mut paths) = (Word::default(), Vec::new(), Vec::<usize>::new());
    for _ in 0..words {
        sampler.draw(&mut word);
        let [along, against] =
            [word.is_backward, !word.is_backward].map(|b| directions[b as usize]);
        find_costs(level, along, &word, &mut costs);
        // Paths that meet go on as one, so this holds the different points that they have reached.
        paths.clear();
        let (length, first_ending) = (word.letters.len(), word.guided.saturating_sub(1));
        for (place, letter) in word.letters.iter().enumerate().rev() {
            let may_end = place >= first_ending && letter.weight == 1.0;
            if place + 1 == length
                || may_end && sampler.below(length - first_ending) < EARLY_ENDINGS
            {
                paths.extend(&sampler.anchors);
            }
            let (ports, costs) = (&level.gates[letter.gate], &costs[place * width..][..width]);
            let mut different = 0;
            for path in 0..paths.len() {
                let onward = &against.row(paths[path])[ports.clone()];
                // Ties go to the ports that already have votes, so that few ports serve many words.
                let port =
                    ports.start + Kernel::best().best_middle(costs, onward, &votes[ports.clone()]);
                if !paths[..different].contains(&port) {
                    paths[different] = port;
                    different += 1;
                }
            }
            paths.truncate(different);
            paths.iter().for_each(|&port| votes[port] += 1);
        }
    }
    sampler.guide_points().for_each(|point| votes[point] = u32::MAX);
    votes
}

/// For each letter in turn, the least cost of reaching each port of its gate, divided by the
/// letter's weight. The next step can then be added as it stands.
fn find_costs(level: &Level<f32>, distances: &Matrix<f32>, word: &Word, costs: &mut Vec<f32>) {
    costs.clear();
    costs.extend(&distances.row(word.origin)[level.gates[word.letters[0].gate].clone()]);
    let width = costs.len();
    costs.resize(word.letters.len() * width, f32::FAR);
    for (place, [letter, next]) in word.letters.array_windows().enumerate() {
        let (known, wanted) = costs[place * width..][..2 * width].split_at_mut(width);
        let steps = distances.window(&level.gates[letter.gate], &level.gates[next.gate]);
        Kernel::best().multiply(wanted, width, Window::of_rows(known, width), steps);
        if letter.weight != next.weight {
            let scale = letter.weight / next.weight;
            wanted.iter_mut().for_each(|cost| *cost *= scale);
        }
    }
}
