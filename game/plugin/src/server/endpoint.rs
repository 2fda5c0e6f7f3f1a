//! The HTTP server for `/metrics` and `/healthz`, on a thread that a stalled tick cannot hold up.

use std::{convert::Infallible, future, io, net::SocketAddr, sync::Arc, thread, time::Duration};

use hyper::{
    Method, Request, Response, StatusCode,
    body::Incoming,
    header::{ALLOW, CONTENT_TYPE, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use prometheus_client::{encoding::text, registry::Registry};
use tokio::{net::TcpListener, runtime::Builder, task::JoinHandle, time};

use super::heartbeat::Heartbeat;

const MAX_CONNECTIONS: usize = 32;
const MAX_REQUEST_BYTES: usize = 8192;
/// For the request and its answer together.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(5);
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

struct Pages {
    registry: Registry,
    heartbeat: Heartbeat,
}

/// Serves until the program ends, and gives the address.
pub(super) fn open(
    address: SocketAddr,
    registry: Registry,
    heartbeat: Heartbeat,
) -> io::Result<SocketAddr> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(TcpListener::bind(address))?;
    let address = listener.local_addr()?;
    let pages = Arc::new(Pages {
        registry,
        heartbeat,
    });
    let thread = thread::Builder::new().name("muster-metrics".into());
    thread.spawn(move || runtime.block_on(accept(listener, pages)))?;
    Ok(address)
}

async fn accept(listener: TcpListener, pages: Arc<Pages>) {
    let mut connections: Vec<JoinHandle<()>> = Vec::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // As when the process has run out of files.
            time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        // The oldest makes way, so that silent connections cannot keep a health check out.
        connections.retain(|connection| !connection.is_finished());
        if connections.len() >= MAX_CONNECTIONS {
            connections.remove(0).abort();
        }
        let pages = pages.clone();
        let answer = move |request| future::ready(Ok::<_, Infallible>(pages.answer(&request)));
        let connection = http1::Builder::new()
            .keep_alive(false)
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), service_fn(answer));
        connections.push(tokio::spawn(async {
            _ = time::timeout(MAX_CONNECTION_TIME, connection).await;
        }));
        tokio::task::yield_now().await;
    }
}

impl Pages {
    fn answer(&self, request: &Request<Incoming>) -> Response<String> {
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            let mut refusal = page(StatusCode::METHOD_NOT_ALLOWED, PLAIN, "use GET\n");
            let allowed = HeaderValue::from_static("GET, HEAD");
            refusal.headers_mut().insert(ALLOW, allowed);
            return refusal;
        }
        match (request.uri().path(), self.heartbeat.stall()) {
            ("/healthz", None) => page(StatusCode::OK, PLAIN, "ok\n"),
            ("/healthz", Some(stall)) => {
                let text = format!("no tick for {:.1} s\n", stall.as_secs_f32());
                page(StatusCode::SERVICE_UNAVAILABLE, PLAIN, text)
            }
            ("/metrics", _) => {
                let mut figures = String::new();
                // Writing to a string cannot fail.
                _ = text::encode(&mut figures, &self.registry);
                page(StatusCode::OK, OPEN_METRICS, figures)
            }
            _ => page(StatusCode::NOT_FOUND, PLAIN, "try /metrics or /healthz\n"),
        }
    }
}

fn page(status: StatusCode, kind: &'static str, body: impl Into<String>) -> Response<String> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let kind = HeaderValue::from_static(kind);
    response.headers_mut().insert(CONTENT_TYPE, kind);
    response
}
