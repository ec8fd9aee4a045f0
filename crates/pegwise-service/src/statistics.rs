//! Intervals for rates, and quantiles.

/// The normal quantile for a two-sided interval of 95%.
const Z: f64 = 1.959_963_984_540_054;

/// A share of attempts, with its Wilson score interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// The share that was observed.
    pub share: f64,
    /// The lower end of the 95% interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Rate {
    /// `None` with no attempts.
    pub(crate) fn of(successes: u64, attempts: u64) -> Option<Self> {
        if attempts == 0 {
            return None;
        }
        let (share, attempts) = (successes as f64 / attempts as f64, attempts as f64);
        let weight = Z * Z / attempts;
        let centre = (share + weight / 2.0) / (1.0 + weight);
        let variance = (share * (1.0 - share) + weight / 4.0) / attempts;
        let half_width = Z * variance.sqrt() / (1.0 + weight);
        let (low, high) = ((centre - half_width).max(0.0), (centre + half_width).min(1.0));
        Some(Self { share, low, high })
    }
}

/// How often each value was met, in order. Most hold one or two, for which a tree would be large.
#[derive(Debug)]
pub(crate) struct Histogram<T>(pub Vec<(T, u64)>);

impl<T> Default for Histogram<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord> Histogram<T> {
    pub fn add(&mut self, value: T) {
        match self.0.binary_search_by(|(met, _)| met.cmp(&value)) {
            Ok(place) => self.0[place].1 += 1,
            Err(place) => {
                self.0.reserve_exact(1);
                self.0.insert(place, (value, 1));
            }
        }
    }
}

impl Histogram<u64> {
    /// Interpolates between neighbours in order, as R, NumPy and spreadsheets do by default.
    pub fn quantile(&self, fraction: f64) -> Option<f64> {
        let rank =
            fraction * self.0.iter().map(|(_, count)| count).sum::<u64>().checked_sub(1)? as f64;
        let at = |rank: f64| {
            let mut met = 0;
            self.0.iter().find_map(|&(value, count)| {
                met += count;
                (met > rank as u64).then_some(value as f64)
            })
        };
        let (below, above) = (at(rank.floor())?, at(rank.ceil())?);
        Some(below + rank.fract() * (above - below))
    }
}

#[test]
fn an_interval_is_wilsons_even_at_zero() {
    for (successes, attempts, ends) in
        [(81, 263, "0.2553 0.3662"), (0, 20, "0.0000 0.1611"), (1, 29, "0.0061 0.1718")]
    {
        let Rate { low, high, .. } = Rate::of(successes, attempts).unwrap();
        assert_eq!(format!("{low:.4} {high:.4}"), ends);
    }
}
