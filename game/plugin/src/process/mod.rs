//! What belongs to the program as a whole: its standard error, its signals and its exit status.

pub(crate) mod diagnostics;
pub(crate) mod failure;
pub(crate) mod interrupt;
pub(crate) mod journal;
pub(crate) mod output_queue;
pub(crate) mod secret;
