//! What recording a replay adds to a server's tick, and what it writes.

use cpu_time::ThreadTime;

use crate::{
    Outcome,
    fight::{Fight, WARM_UP},
    timing::{Quickest, REPEATS},
};

pub struct RecordingCost {
    /// A whole tick without recording, and with it.
    pub ticks: [Quickest; 2],
    /// Of the whole file, the warm-up included.
    pub bytes_a_minute: f64,
}

/// The two servers take turns tick by tick, so that both meet the machine in the same state.
pub fn measure(fight: &Fight) -> Outcome<RecordingCost> {
    let (mut ticks, mut bytes) = (<[Quickest; 2]>::default(), 0);
    for _ in 0..REPEATS {
        let mut hosts = [fight.host()?, fight.recording_host()?];
        let mut times = [Vec::new(), Vec::new()];
        for (tick, events) in fight.tape.iter().enumerate() {
            for side in [tick % 2, 1 - tick % 2] {
                let (events, began) = (events.clone(), ThreadTime::now());
                hosts[side].tick(events)?;
                times[side].push(began.elapsed());
            }
        }
        hosts.iter().try_for_each(|host| fight.verify(host))?;
        bytes = hosts[1].recorded_bytes;
        for (quickest, times) in ticks.iter_mut().zip(times) {
            quickest.add(times.into_iter().skip(WARM_UP));
        }
    }
    // Only whole seconds have been given out.
    let seconds = fight.tape.len() / 60;
    Ok(RecordingCost {
        ticks,
        bytes_a_minute: bytes as f64 * 60.0 / seconds as f64,
    })
}
