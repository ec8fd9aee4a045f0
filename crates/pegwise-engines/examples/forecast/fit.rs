//! Least squares on the logarithms of what was measured.

use pegwise_engines::overlay::{Stage, effort, features, split_features};

/// Shorter times are mostly noise, and narrower splits mostly overhead.
const FEWEST_SECONDS: f64 = 0.02;
const NARROWEST_TIMED: usize = 9;
const ROUNDS: usize = 100_000;

struct Row {
    stage: Stage,
    has_tower: bool,
    features: [f64; 5],
    cells: f64,
    arrivals: f64,
    /// For the tables, the sweeps and the search.
    seconds: [f64; 3],
}

fn read(line: &str) -> Option<Row> {
    let fields: Vec<&str> = line.split(' ').collect();
    let ([start, goal], numbers) = fields.split_first_chunk()?;
    let numbers: Vec<f64> =
        numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [small, pattern, distance, cells, arrivals, seconds @ ..]: [f64; 8] =
        numbers.try_into().ok()?;
    let stage = Stage { small: small as usize, pattern: pattern as usize };
    let has_tower = goal.bytes().min() == goal.bytes().max();
    Some(Row {
        stage,
        has_tower,
        features: features(start.len(), has_tower, distance, stage),
        cells,
        arrivals,
        seconds,
    })
}

/// The weights as source code, found by improving one at a time.
fn fit<const N: usize>(points: impl Iterator<Item = ([f64; N], f64)>) -> String {
    let mut errors: Vec<_> = points.map(|(features, value)| (features, value.ln())).collect();
    let mut weights = [0.0; N];
    for place in (0..N).cycle().take(N * ROUNDS) {
        let pull: f64 = errors.iter().map(|(features, error)| features[place] * error).sum();
        let step = pull / errors.iter().map(|(features, _)| features[place].powi(2)).sum::<f64>();
        weights[place] += step;
        errors.iter_mut().for_each(|(features, error)| *error -= step * features[place]);
    }
    let variance =
        errors.iter().map(|(_, error)| error * error).sum::<f64>() / (errors.len() - N) as f64;
    format!(
        "    // {} searches, with a standard error of {:.0}%.\n    {weights:.3?}",
        errors.len(),
        100.0 * variance.sqrt()
    )
}

pub fn print_weights(lines: impl Iterator<Item = String>) {
    let rows: Vec<Row> =
        lines.skip(1).map(|line| read(&line).expect("a row of measurements")).collect();
    println!(
        "//! The weights of the [forecast](super::forecast), as the example `forecast` prints them.\n"
    );
    let size = |name: &str, value: fn(&Row) -> f64| {
        println!("pub const {name}: [[f64; 5]; 2] = [");
        for has_tower in [false, true] {
            let rows = rows.iter().filter(|row| row.has_tower == has_tower);
            println!("{},", fit(rows.map(|row| (row.features, value(row)))));
        }
        println!("];");
    };
    size("CELLS", |row| row.cells);
    size("ARRIVALS", |row| row.arrivals);
    let time = |name: &str, lap: usize, units: fn(&Row) -> f64| {
        let timed = rows
            .iter()
            .filter(|row| row.seconds[lap] >= FEWEST_SECONDS && row.stage.small >= NARROWEST_TIMED);
        let points =
            timed.map(|row| (split_features(row.stage.small), row.seconds[lap] / units(row)));
        println!("pub const {name}: [f64; 3] =\n{};", fit(points));
    };
    time("SECONDS_FOR_TABLES", 0, |_| 1.0);
    time("SECONDS_PER_SWEPT_CELL", 1, |row| row.stage.swept_cells(row.has_tower));
    time("SECONDS_PER_ARRIVAL", 2, |row| effort(row.cells, row.arrivals));
}
