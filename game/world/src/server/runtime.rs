//! Where authorizers run.

use std::io;

use tokio::runtime::{Builder, Handle, Runtime};

/// The runtime that the caller has lent, or for a caller who lends none, one with a thread.
pub(super) struct AuthorizerRuntime {
    pub handle: Handle,
    own: Option<Runtime>,
}

impl AuthorizerRuntime {
    pub fn new(lent: Option<Handle>) -> io::Result<Self> {
        if let Some(handle) = lent {
            return Ok(Self { handle, own: None });
        }
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("muster-authorizer")
            .enable_all()
            .build()?;
        Ok(Self {
            handle: runtime.handle().clone(),
            own: Some(runtime),
        })
    }
}

impl Drop for AuthorizerRuntime {
    fn drop(&mut self) {
        // A plain drop would wait for an authorizer that blocks.
        if let Some(runtime) = self.own.take() {
            runtime.shutdown_background();
        }
    }
}
