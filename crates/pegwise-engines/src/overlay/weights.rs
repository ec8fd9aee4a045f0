//! The weights of the [forecast](super::forecast), as the example `forecast` prints them.

pub const CELLS: [[f64; 5]; 2] = [
    // 58 searches, with a standard error of 26%.
    [4.882, 6.715, -0.209, 0.960, -0.045],
    // 57 searches, with a standard error of 45%.
    [2.814, 4.892, -0.462, 1.203, -0.073],
];
pub const ARRIVALS: [[f64; 5]; 2] = [
    // 58 searches, with a standard error of 33%.
    [5.670, 7.041, -0.383, 1.108, 0.170],
    // 57 searches, with a standard error of 68%.
    [4.401, 4.969, -1.067, 1.575, 0.059],
];
pub const SECONDS_FOR_TABLES: [f64; 3] =
    // 16 searches, with a standard error of 25%.
    [-14.699, 1.061, 0.728];
pub const SECONDS_PER_SWEPT_CELL: [f64; 3] =
    // 57 searches, with a standard error of 36%.
    [-19.596, 0.892, 0.705];
pub const SECONDS_PER_ARRIVAL: [f64; 3] =
    // 99 searches, with a standard error of 26%.
    [-20.264, 0.402, 0.451];
