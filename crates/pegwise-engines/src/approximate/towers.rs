//! Frame–Stewart's counts and splits, in a table.

use crate::plan::frame_stewart;

/// Taller towers are rare enough to be worked out when wanted.
pub(super) const TALLEST: usize = 1024;

pub(super) struct Towers {
    /// By pegs, then by disks: the length and the number of disks to park.
    rows: Vec<Vec<(f64, usize)>>,
}

impl Towers {
    pub fn new(disks: usize, pegs: usize) -> Self {
        let heights = 0..=disks.min(TALLEST);
        let three_pegs = heights.clone().scan(1.0, |power: &mut f64, _| {
            Some((std::mem::replace(power, *power * 2.0) - 1.0, 0))
        });
        let mut rows = vec![Vec::new(), Vec::new(), Vec::new(), three_pegs.collect()];
        for pegs in 4..=pegs {
            let mut row = vec![(0.0, 0), (1.0, 0)];
            for disks in heights.clone().skip(2) {
                let parked = frame_stewart::parked(disks, pegs);
                row.push((2.0 * row[parked].0 + rows[pegs - 1][disks - parked].0, parked));
            }
            rows.push(row);
        }
        Self { rows }
    }

    /// Infinite above the table.
    pub fn length(&self, disks: usize, pegs: usize) -> f64 {
        self.rows[pegs].get(disks).map_or(f64::INFINITY, |tower| tower.0)
    }

    pub fn parked(&self, disks: usize, pegs: usize) -> usize {
        self.rows[pegs].get(disks).map_or_else(|| frame_stewart::parked(disks, pegs), |row| row.1)
    }
}
