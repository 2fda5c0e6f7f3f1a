//! The REST API of Agones' SDK server, as `sdk.proto` and `beta.proto` define it.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use http_body_util::{BodyExt, Limited};
use hyper::{
    Method, Request,
    body::Bytes,
    client::conn::http1,
    header::{CONTENT_TYPE, HOST},
};
use hyper_util::rt::TokioIo;
use muster_rules::player::plain_text;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    runtime::{Builder, Runtime},
    time,
};

use crate::process::failure::Failure;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const USUAL_PORT: u16 = 9358;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(2);
/// Kubernetes allows an object 256 KiB of annotations.
const MAX_ANSWER_BYTES: usize = 1024 * 1024;

/// The parts of a `GameServer` that matter here.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GameServer {
    #[serde(alias = "objectMeta")]
    pub object_meta: ObjectMeta,
    pub status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ObjectMeta {
    pub name: String,
    pub labels: BTreeMap<String, String>,
    pub annotations: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Status {
    pub state: String,
}

/// Each call blocks, for 2 s at most.
pub(super) struct Sidecar {
    address: SocketAddr,
    runtime: Runtime,
}

impl Sidecar {
    /// It shares the server's pod, and so its loopback.
    pub fn from_environment() -> Result<Self, Failure> {
        let port = match env::var_os(PORT_VARIABLE) {
            None => USUAL_PORT,
            Some(text) => text.to_string_lossy().trim().parse().map_err(|_| {
                Failure::usage(format!("{PORT_VARIABLE} must be a port, but is {text:?}"))
            })?,
        };
        Ok(Self {
            address: (Ipv4Addr::LOCALHOST, port).into(),
            runtime: Builder::new_current_thread().enable_all().build()?,
        })
    }

    pub fn ready(&self) -> Result<(), String> {
        self.send(Method::POST, "/ready", json!({}))
    }

    pub fn health(&self) -> Result<(), String> {
        self.send(Method::POST, "/health", json!({}))
    }

    pub fn shutdown(&self) -> Result<(), String> {
        self.send(Method::POST, "/shutdown", json!({}))
    }

    /// Agones puts `agones.dev/sdk-` before the key.
    pub fn annotate(&self, key: &str, value: &str) -> Result<(), String> {
        let body = json!({ "key": key, "value": value });
        self.send(Method::PUT, "/metadata/annotation", body)
    }

    /// Protobuf's JSON spells a 64-bit number as text.
    pub fn set_counter(&self, name: &str, count: u16, capacity: u16) -> Result<(), String> {
        let body = json!({ "count": count.to_string(), "capacity": capacity.to_string() });
        self.send(Method::PATCH, &format!("/v1beta1/counters/{name}"), body)
    }

    pub fn game_server(&self) -> Result<GameServer, String> {
        let answer = self.call(Method::GET, "/gameserver", String::new())?;
        serde_json::from_slice(&answer)
            .map_err(|error| format!("Agones' GameServer cannot be read: {error}"))
    }

    fn send(&self, method: Method, path: &str, body: Value) -> Result<(), String> {
        self.call(method, path, body.to_string()).map(drop)
    }

    fn call(&self, method: Method, path: &str, body: String) -> Result<Bytes, String> {
        let what = format!("{method} {path} to Agones at {} failed", self.address);
        let exchange =
            async { time::timeout(REQUEST_TIMEOUT, self.exchange(method, path, body)).await };
        match self.runtime.block_on(exchange) {
            Ok(answer) => answer.map_err(|error| format!("{what}: {error}")),
            Err(_) => Err(format!("{what}: no answer")),
        }
    }

    async fn exchange(
        &self,
        method: Method,
        path: &str,
        body: String,
    ) -> Result<Bytes, Box<dyn Error + Send + Sync>> {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(HOST, self.address.to_string())
            .header(CONTENT_TYPE, "application/json")
            .body(body)?;
        let stream = TcpStream::connect(self.address).await?;
        let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        // The connection ends when the sender is dropped, and its errors reach the sender too.
        let talk = async move {
            let (head, body) = sender.send_request(request).await?.into_parts();
            let body = Limited::new(body, MAX_ANSWER_BYTES).collect().await?;
            Ok::<_, Box<dyn Error + Send + Sync>>((head.status, body.to_bytes()))
        };
        let (status, body) = tokio::join!(talk, connection).0?;
        if status.is_success() {
            return Ok(body);
        }
        let words = plain_text(&String::from_utf8_lossy(&body), 200);
        Err(format!("{status} {words}").into())
    }
}
