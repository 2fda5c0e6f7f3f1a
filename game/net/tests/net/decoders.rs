//! No bytes make a decoder panic.

use muster_net::*;
use proptest::prelude::{any, proptest};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::convergence::{cases, stir};
use crate::rig::*;

/// Either a true datagram with a few faults, or noise behind a valid epoch.
pub fn damage(datagram: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    let mut bytes = datagram.to_vec();
    let place = rng.random_range(2..bytes.len());
    match rng.random_range(0..6) {
        0 => bytes.truncate(place - 2),
        1 => rng.fill(&mut bytes[place..]),
        2 => rng.fill(&mut bytes[2..]),
        3 => drop(bytes.splice(place..place, [0, 0, 0, 255, 255, 255, 255])),
        _ => bytes[place] ^= 1 << rng.random_range(0..8),
    }
    bytes
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn damaged_datagrams_panic_neither_end(seed in any::<u64>()) {
        let (mut rig, mut rng) = (Rig::new(seed), Pcg32::seed_from_u64(seed));
        rig.join(Conditions::PERFECT);
        let mut replica = Replica::new(&schema(), EPOCH, rig.rate).unwrap();
        let sender = ConnectionId(99);
        rig.broadcaster.add_client(sender);
        for tick in 0..60 {
            stir(&mut rig, &mut rng);
            rig.run(1);
            for datagram in &rig.peers[0].sent {
                for _ in 0..tick / 20 {
                    _ = replica.receive(&damage(datagram, &mut rng));
                }
                _ = replica.receive(datagram);
            }
            for tick in replica.advance(rig.rate.period()) {
                replica.submit(3, tick, &rng.random::<[u32; 2]>()).unwrap();
            }
            assert!(replica.entities().all(|view| (-3.0..=1.0).contains(&view.blend)));
            if let Some(datagram) = replica.datagram() {
                for _ in 0..5 {
                    _ = rig.broadcaster.receive(sender, &damage(&datagram, &mut rng));
                }
            }
            if let Some(input) = rig.broadcaster.input(sender, 3, NetTick(rig.tick + 1)) {
                assert!(input.words[1] < 16 && input.view <= NetTick(rig.tick + 1).into());
            }
            rig.broadcaster.snapshot(sender, SendOptions::default());
        }
    }
}
