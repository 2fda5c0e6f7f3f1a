//! The settings of QUIC and TLS, and the check of a pinned certificate.

use std::error::Error;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{
    ConnectionId, ConnectionIdGenerator, Endpoint, EndpointConfig, TokioRuntime, TransportConfig,
    VarInt,
};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::version::TLS13;
use rustls::{DigitallySignedStruct, SignatureScheme};

use super::{Certificate, Fingerprint};
use muster_net::{Disconnect, IDLE_TIMEOUT};

/// Servers are known by fingerprint, so they all have one name.
pub(super) const SERVER_NAME: &str = "muster";
/// The most bytes of datagrams that wait to be sent.
pub(super) const DATAGRAM_BUFFER: usize = 8 * 1024;
/// The same for every version: a mismatch here could not be explained to the player.
const PROTOCOL: &[u8] = b"muster";

#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but it is what quinn is built with here"
)]
pub(super) fn provider() -> CryptoProvider {
    crypto::ring::default_provider()
}

fn transport() -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        // The default of 333 ms would leave time for few tries on a link that loses handshakes.
        .initial_rtt(Duration::from_millis(100))
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(VarInt::from_u32(1))
        .stream_receive_window(VarInt::from_u32(256 * 1024))
        .receive_window(VarInt::from_u32(256 * 1024))
        .send_window(256 * 1024)
        // A snapshot that has to queue is better replaced by the next.
        .datagram_send_buffer_size(DATAGRAM_BUFFER)
        .datagram_receive_buffer_size(Some(128 * 1024));
    Arc::new(config)
}

pub(super) fn server(certificate: &Certificate) -> Result<quinn::ServerConfig, Box<dyn Error>> {
    let mut tls = rustls::ServerConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(certificate.chain(), certificate.key())?;
    tls.alpn_protocols = vec![PROTOCOL.into()];
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
    config
        .transport_config(transport())
        .max_incoming(1024)
        .incoming_buffer_size(16 * 1024);
    Ok(config)
}

pub(super) fn client(pin: Arc<Pin>) -> Result<quinn::ClientConfig, Box<dyn Error>> {
    let mut tls = rustls::ClientConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(pin)
        .with_no_client_auth();
    tls.alpn_protocols = vec![PROTOCOL.into()];
    let mut config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
    config.transport_config(transport());
    Ok(config)
}

pub(super) fn client_endpoint(address: SocketAddr) -> io::Result<Endpoint> {
    let mut config = EndpointConfig::default();
    config.cid_generator(|| Box::new(NoIds));
    Endpoint::new(
        config,
        None,
        UdpSocket::bind(address)?,
        Arc::new(TokioRuntime),
    )
}

/// A client's socket has one connection, so the packets to it need not spend 8 bytes on saying which.
struct NoIds;

impl ConnectionIdGenerator for NoIds {
    fn generate_cid(&mut self) -> ConnectionId {
        ConnectionId::new(&[])
    }

    fn cid_len(&self) -> usize {
        0
    }

    fn cid_lifetime(&self) -> Option<Duration> {
        None
    }
}

/// Accepts the certificate with the expected fingerprint, or any if none is expected. Either way
/// the server must prove that it has the key.
#[derive(Debug)]
pub(super) struct Pin {
    expected: Option<Fingerprint>,
    refused: OnceLock<Fingerprint>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Pin {
    pub fn new(expected: Option<Fingerprint>) -> Self {
        Self {
            expected,
            refused: OnceLock::new(),
            algorithms: provider().signature_verification_algorithms,
        }
    }

    pub fn mismatch(&self) -> Option<Disconnect> {
        Some(Disconnect::WrongFingerprint {
            expected: self.expected?,
            found: *self.refused.get()?,
        })
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let found = crate::certificate::fingerprint_of(certificate);
        if self.expected.is_none_or(|expected| expected == found) {
            return Ok(ServerCertVerified::assertion());
        }
        self.refused.get_or_init(|| found);
        Err(rustls::CertificateError::ApplicationVerificationFailure.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
