//! The transit ports: the only ones that a path needs for any crossing but its first and last.
//!
//! Take three crossings in a row, at ports u, m and v. The small disks pay d(u, m) + d(m, v), and
//! the large disks do not care which port of that gate m is. So if a set holds a best m for every u
//! and v, every middle crossing can be moved into the set, one after another, at no cost. For ten
//! disks fewer than half the ports are needed, which shortens every row and leaves fewer to apply.
//!
//! Choosing the set means checking every pair u, v, which for twelve disks takes a fifth as long as a
//! whole search of 24. So the sets are listed here, and `tests/transit.rs` derives each of them again.
//! Checkpoints name ports by their places in these sets, so a change needs a migration.

/// With fewer small disks, every port is a transit port.
const FEWEST_THINNED: usize = 5;

/// From that many small disks up, a bit for each of the lower half of a gate's ports, lowest first. The
/// upper half is their mirror image.
const LOWER_HALVES: [&[u64]; 8] = [
    &[0x000000000000fddf],
    &[0x00000000fb9ddddf],
    &[0xf999d99dd99ddddf],
    &[0xd999d99dd19ddddf, 0xf99999999999999d],
    &[0xd199999dd19ddddf, 0xd98181998199999d, 0x998181998199999d, 0xf999998199818199],
    &[
        0xd199999dd19ddddf,
        0xd18181998199999d,
        0xc18181998199999d,
        0xd981818181818199,
        0x818181998199999d,
        0x9981818181818199,
        0x9981818181818199,
        0xf999998199818181,
    ],
    &[
        0xd199999dd19ddddf,
        0xd18181998199999d,
        0xc08181998199999d,
        0xd181818180818199,
        0x818181998199999d,
        0x8081818181818199,
        0x8081810181018199,
        0xd981818180818101,
        0x818181998199999d,
        0x8081810181018199,
        0x8081810181018199,
        0x9981808180818101,
        0x8081810181018199,
        0x9981818180818101,
        0x9981818181818101,
        0xf999998199818181,
    ],
    &[
        0xd199999dd19ddddf,
        0xd18181998199999d,
        0x808181998199999d,
        0xd181810180818199,
        0x818181998199999d,
        0x8081810181018199,
        0x8001810181018199,
        0xd181800180018101,
        0x818181998199999d,
        0x8081810181018199,
        0x8081810181018199,
        0x8081800180018101,
        0x8001810181018199,
        0x8080800180010101,
        0x8080800180010101,
        0xd981808180818101,
        0x818181918199999d,
        0x8081810181018199,
        0x8081810181018199,
        0x8081800180010101,
        0x8001810181018199,
        0x8080800180010101,
        0x8080800180018101,
        0x9981808180808001,
        0x8001010181018199,
        0x8080800180010101,
        0x8080800180010101,
        0x9981808180818101,
        0x8081810181010101,
        0x9981808180818101,
        0x9981808180818101,
        0xf999998199818181,
    ],
];

/// The transit ports for so many small disks, in rising order.
pub(crate) fn transit_ports(small: usize) -> Vec<u16> {
    let last = (1 << small) - 1;
    let is_transit = |&port: &u16| {
        let bit = usize::from(port.min(last - port));
        small < FEWEST_THINNED
            || LOWER_HALVES[small - FEWEST_THINNED][bit / 64] >> (bit % 64) & 1 == 1
    };
    (0..=last).filter(is_transit).collect()
}
