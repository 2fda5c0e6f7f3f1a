//! Muster's transport over QUIC. Each end has its endpoint on a thread of its own.
//!
//! An [`Invite`] pins the server's [`Certificate`].
//!
//! | What | Limit |
//! |---|---|
//! | From one QUIC client | 512 KiB a second, bursts of 1 MiB, 1 MiB unread; a packet counts as at least 256 bytes |
//! | A QUIC server | 1,024 connections and 256 handshakes; from 8 on, a newcomer must prove its address |
//! | One address, or one IPv6 /64 | A quarter of the connections, and of the handshakes, that the others leave |

mod accept;
mod certificate;
mod client;
mod config;
mod dial;
mod invite;
mod link;
mod pool;
mod pump;
mod server;

use std::io;
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use certificate::{Certificate, CertificateError};
pub use client::QuicClient;
pub use invite::Invite;
use muster_net::Fingerprint;
pub use server::{ListenError, QuicServer};

/// Runs a task on a new thread, so that a game busy loading a map still answers its peers.
fn spawn(
    name: &str,
    task: impl Future<Output = ()> + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name(name.into()).spawn(move || {
        match tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
        {
            Ok(runtime) => {
                runtime.block_on(task);
                // Dropping the runtime would wait for a name look-up that nobody needs.
                runtime.shutdown_background();
            }
            Err(error) => tracing::error!("cannot start the network's runtime: {error}"),
        }
    })
}

/// Gives an endpoint a moment to send its last packets.
async fn drain(endpoint: &quinn::Endpoint) {
    _ = tokio::time::timeout(Duration::from_millis(200), endpoint.wait_idle()).await;
}
