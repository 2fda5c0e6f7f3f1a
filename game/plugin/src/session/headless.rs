//! Running a session in real time, without an engine loop.

use std::{thread, time::Instant};

use crate::process::interrupt::Interrupt;
use crate::{process::failure::Failure, session::Runner};

pub(crate) fn run(mut session: Runner, interrupt: &Interrupt) -> Result<(), Failure> {
    let mut last = Instant::now();
    while !session.is_over() && !interrupt.has_come() {
        let now = Instant::now();
        session.update(now - last);
        last = now;
        thread::sleep(session.until_next_update().saturating_sub(now.elapsed()));
    }
    session.finish()
}
