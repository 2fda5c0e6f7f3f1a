//! Tests of the QUIC transport, over real sockets on loopback.

mod connections;
mod identity;
mod relay;
#[cfg(target_os = "linux")]
mod shares;
