//! The transit ports: the only ones that a path needs for any crossing but its first and last.
//!
//! Take three crossings in a row, at ports u, m and v. The small disks pay d(u, m) + d(m, v), and
//! the large disks do not care which port of that gate m is. So if a set holds a best m for every u
//! and v, every middle crossing can be moved into the set, one after another, at no cost. For ten
//! disks fewer than half the ports are needed, which shortens every row and leaves fewer to apply.
//!
//! Choosing the set means checking every pair u, v, which takes longer than most searches that use it. So
//! the sets are listed here, and `tests/transit.rs` derives each of them again. Checkpoints name ports by
//! their places in these sets, so a change needs a migration.

/// How many transit ports a gate has, for 0, 1, 2, … small disks.
pub const TRANSIT_PORTS: [usize; 16] =
    [1, 2, 4, 8, 16, 28, 50, 86, 152, 244, 408, 656, 1008, 1552, 2366, 3722];

/// With fewer small disks, every port is a transit port.
const FEWEST_THINNED: usize = 5;

/// With more small disks than this, they are chosen among the transit ports for one disk fewer.
const MOST_CHOSEN_AFRESH: usize = 10;

/// From [`FEWEST_THINNED`] up, a hexadecimal bit for each of the [`candidates`]. It is set if that is a
/// transit port with the new disk on the lower peg. The rest are the mirror images of those.
const SURVIVORS: [&str; TRANSIT_PORTS.len() - FEWEST_THINNED] = [
    "fbbf",
    "fbbbb9df",
    "fbbbb99bb99b999f",
    "fbbbb98bb99b999bb99999999999999f",
    "fbbbb98bb999998bb99999819981819bb999998199818199998181998199999f",
    "fbbbb98bb999998bb99999819981818bb999998199818183998181818181819bb99999819981818199818181\
     818181999981818181818199818181998199999f",
    "ffffffffffffffffffffffbff7fbffffffffffc7fbbc6f1e67bbfffffffbbc7fbbc6f1c67b7eef19e3ccf63e\
     799ecccf67b6df",
    "ffffffffffffffffffffffbffbfffffffffddffffbecf7ffffffffffffffedc7ffeeb28e9946f1c67bbfffbf\
     ffbbffdffadc7ffeeb51f6a328e33dbf7aeb51d328de38cf62bf8de38cf63c719ecccf67b6df",
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffdf79ffeff7f69bdfffffffffffff7fdf\
     ff7fbfd9b8fffff7f69b8f69a6a3ad4671c67bbffffffffffffdd6ffff7f7f66e3ffffcfec6e3fd86a32d467\
     38cf6ffd7f7f6351fe69a8db519c719ec5f6b5196a338e33d8ad46e38cf63c719eccce67b6df",
    "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffb7bffffffffffffffffffff\
     ffbe7ffff7ed4fdab7b9bdffffffffff7fffffffffefdf3ffffbf7cfefb77351ffffdfbefedd9d8d47e6cfd8\
     d46f635186a339c67bbffffffffdffffffffffbf677ffff9fbf3fddbbb51ffffefff3feed99a8ffb3e6351bd\
     8dc61b8ca38cf6ffffefdbbfbf6ccd47fd8fd9a8dcc6a30dc6538cf62ff9f3351f31a8c37194719ec1c63518\
     6a328e33d82d46e38cf61c719ecccf67b6df",
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffbffffffffffffffffffffd\
     ff9ffffffeffb0deffffffffff7ffffffffffff9fffffff7ff6b77ffffffdffdafbffcbeebcfb9bdffffffff\
     fffffff7ffffffcfffffff6ffdeddffffffedffdff7ffdfdf78f9da8fffff7feffb7fdfff6fbfe7ced47ffef\
     eff9e3351ffbecd46ec6a35b8ca38cf77ffffffffffffffffffffe7ffffffeffdaddfffffffffdbfe7ffb7cf\
     f9bb9a8fffffffbffeff9ffe7e7de7dcd47ffefefbcf31a8ff9e6351bd8d4637194e33dbfffffffff6ffbfde\
     fe7fcfbb51fffbf9ff3ccd47fcf31a8dcc6a31a8ca38cf62ffbfeff3ccd47fc6ccd46f635186a329c67b0fe6\
     ccd46ec6a30d4651c67b0118d461a8ca38cf60b51a8e33d871c67b333d9edb7c",
];

/// The ports for one disk fewer that the transit ports are chosen among.
pub fn candidates(small: usize) -> Vec<u16> {
    if small > MOST_CHOSEN_AFRESH {
        transit_ports(small - 1)
    } else {
        (0..1 << (small - 1)).collect()
    }
}

/// The transit ports for so many small disks, in rising order.
pub fn transit_ports(small: usize) -> Vec<u16> {
    let Some(digits) = small.checked_sub(FEWEST_THINNED).map(|place| SURVIVORS[place]) else {
        return (0..1 << small).collect();
    };
    let digits = digits.chars().filter_map(|digit| digit.to_digit(16));
    let bits = digits.flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0));
    let lower = candidates(small).into_iter().zip(bits).filter(|&(_, survives)| survives);
    let lower: Vec<u16> = lower.map(|(port, _)| port).collect();
    let higher = lower.iter().rev().map(|port| (1 << small) - 1 - port);
    lower.iter().copied().chain(higher).collect()
}
