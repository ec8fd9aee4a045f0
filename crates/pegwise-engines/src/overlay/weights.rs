//! The weights of the [forecast](super::forecast), as the example `forecast` prints them.

pub const CELLS: [[f64; 5]; 2] = [
    // 57 searches, with a standard error of 27%.
    [4.868, 6.709, -0.210, 0.961, -0.044],
    // 55 searches, with a standard error of 45%.
    [3.213, 4.948, -0.433, 1.160, -0.084],
];
pub const ARRIVALS: [[f64; 5]; 2] = [
    // 57 searches, with a standard error of 33%.
    [5.639, 7.027, -0.385, 1.110, 0.171],
    // 55 searches, with a standard error of 68%.
    [5.022, 5.059, -1.021, 1.509, 0.042],
];
pub const SECONDS_FOR_TABLES: [f64; 3] =
    // 13 searches, with a standard error of 26%.
    [-14.699, 1.061, 0.839];
pub const SECONDS_PER_SWEPT_CELL: [f64; 3] =
    // 54 searches, with a standard error of 36%.
    [-19.596, 0.892, 0.856];
pub const SECONDS_PER_ARRIVAL: [f64; 3] =
    // 96 searches, with a standard error of 27%.
    [-20.264, 0.402, 0.507];
