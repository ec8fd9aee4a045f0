//! The weights of the [forecast](super::forecast), as the example `forecast` prints them.

pub const CELLS: [[f64; 5]; 3] = [
    // 50 searches, with a standard error of 25%.
    [4.526, 6.270, -0.209, 0.979, -0.045],
    // 45 searches, with a standard error of 22%.
    [3.625, 6.760, -0.456, 1.036, -0.003],
    // 46 searches, with a standard error of 19%.
    [2.863, 6.705, -0.224, 0.959, 0.004],
];
pub const ARRIVALS: [[f64; 5]; 3] = [
    // 50 searches, with a standard error of 26%.
    [5.477, 6.866, -0.410, 1.134, 0.171],
    // 45 searches, with a standard error of 32%.
    [4.425, 7.183, -0.790, 1.272, 0.167],
    // 46 searches, with a standard error of 25%.
    [3.780, 8.498, -0.406, 1.144, 0.183],
];
pub const SECONDS_FOR_TABLES: [f64; 3] =
    // 11 searches, with a standard error of 27%.
    [-13.573, 0.983, 0.923];
pub const SECONDS_PER_SWEPT_CELL: [f64; 3] =
    // 50 searches, with a standard error of 37%.
    [-19.983, 0.941, 0.555];
pub const SECONDS_PER_ARRIVAL: [f64; 3] =
    // 101 searches, with a standard error of 29%.
    [-18.175, 0.292, 0.350];
