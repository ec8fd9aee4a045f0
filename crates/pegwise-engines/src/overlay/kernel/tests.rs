//! Every kernel that this processor can run, against a byte-at-a-time definition.

use fastrand::Rng;

use super::*;

/// Narrow ranges make ties common; the widest makes sums saturate.
fn random_blocks(rng: &mut Rng, len: usize) -> Vec<Block> {
    let (low, high) = rng.choice([(0, 3), (20, 60), (200, 255), (0, 255)]).unwrap();
    (0..len).map(|_| Block(std::array::from_fn(|_| rng.u8(low..=high)))).collect()
}

fn for_each_trial(mut trial: impl FnMut(&Kernel, &mut Rng, usize)) {
    for kernel in Kernel::available() {
        let mut rng = Rng::with_seed(1);
        (0..400).for_each(|round| trial(kernel, &mut rng, 1 + round % 11));
    }
}

#[test]
fn gains_and_their_priorities_are_as_defined() {
    for_each_trial(|kernel, rng, len| {
        let (offered, held) = (random_blocks(rng, len), random_blocks(rng, len));
        let shift = if rng.bool() { rng.i32(-4..5) } else { rng.i32(-300..300) };
        let offers = Offers { blocks: &offered, shift };
        let gains: Vec<(u8, u16)> = (0..len * LANES)
            .map(|lane| {
                ((i32::from(bytes(&offered)[lane]) + shift).clamp(0, 255) as u8, lane as u16)
            })
            .filter(|&(offer, lane)| offer < bytes(&held)[usize::from(lane)])
            .collect();
        let least = gains.iter().map(|gain| gain.0).min().unwrap_or(FAR);
        let mut lanes = vec![7];
        assert_eq!((kernel.least_gains)(offers, &held, &mut lanes), least);
        let expected: Vec<u16> =
            gains.iter().filter(|gain| gain.0 == least).map(|gain| gain.1).collect();
        assert_eq!(lanes, expected);

        let (potentials, limit) = (random_blocks(rng, len), rng.u8(..));
        let at_gate =
            GatePotentials { blocks: &potentials, ceiling: rng.bool().then(|| rng.u8(..)) };
        let priority = |lane: usize| {
            let byte = bytes(&potentials)[lane];
            let potential = at_gate.ceiling.map_or(byte, |ceiling| ceiling.saturating_sub(byte));
            bytes(&offered)[lane].saturating_add(potential)
        };
        let least_priority = gains.iter().map(|gain| priority(gain.1.into())).fold(FAR, u8::min);
        assert_eq!((kernel.least_priority)(offers, &held, at_gate), least_priority);

        let mut due_offers = held;
        (kernel.select_due)(offers, at_gate, limit, &mut due_offers);
        for (lane, (&due_offers, &offered)) in
            bytes(&due_offers).iter().zip(bytes(&offered)).enumerate()
        {
            let offer = (i32::from(offered) + shift).clamp(0, 255) as u8;
            assert_eq!(due_offers, if priority(lane) < limit { offer } else { FAR });
        }
    });
}

#[test]
fn lowering_takes_the_least_of_all_rows() {
    for_each_trial(|kernel, rng, len| {
        let (matrix, mut held) = (random_blocks(rng, 5 * len), random_blocks(rng, len));
        let rows: Vec<Row> = (0..rng.usize(0..6))
            .map(|_| Row { offset: rng.u32(0..5) * len as u32, add: rng.u8(0..80) })
            .collect();
        let mut expected = bytes(&held).to_vec();
        for row in &rows {
            for (least, entry) in expected.iter_mut().zip(bytes(&matrix[row.offset as usize..])) {
                *least = entry.saturating_add(row.add).min(*least);
            }
        }
        (kernel.lower)(&mut held, &matrix, &rows);
        assert_eq!(bytes(&held), expected);
    });
}
