//! The weights of the [forecast](super::forecast), as the example `forecast` prints them.

pub const CELLS: [[f64; 5]; 3] = [
    // 45 searches, with a standard error of 22%.
    [3.800, 5.793, -0.268, 1.068, -0.056],
    // 45 searches, with a standard error of 22%.
    [3.625, 6.760, -0.456, 1.036, -0.003],
    // 45 searches, with a standard error of 19%.
    [2.983, 6.704, -0.223, 0.955, -0.005],
];
pub const ARRIVALS: [[f64; 5]; 3] = [
    // 45 searches, with a standard error of 24%.
    [5.405, 6.524, -0.430, 1.163, 0.143],
    // 45 searches, with a standard error of 32%.
    [4.425, 7.183, -0.790, 1.272, 0.167],
    // 45 searches, with a standard error of 25%.
    [3.803, 8.498, -0.405, 1.144, 0.182],
];
pub const SECONDS_FOR_TABLES: [f64; 2] =
    // 5 searches, with a standard error of 34%.
    [-12.662, 0.900];
pub const SECONDS_PER_SWEPT_CELL: [f64; 2] =
    // 44 searches, with a standard error of 39%.
    [-19.993, 0.942];
pub const SECONDS_PER_ARRIVAL: [f64; 2] =
    // 95 searches, with a standard error of 30%.
    [-18.097, 0.285];
