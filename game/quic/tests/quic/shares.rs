//! One address cannot take all of a server. Only Linux has a second loopback address to play it.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;

use muster_net::*;
use muster_quic::*;
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{Connecting, Endpoint};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, Error, SignatureScheme};
use tokio::runtime::Runtime;

use crate::connections::{listen, wait_for};

const GREEDY: ([u8; 4], u16) = ([127, 0, 0, 2], 0);

#[expect(deprecated, reason = "it is what the server uses")]
fn provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

#[derive(Debug)]
struct Credulous;

impl ServerCertVerifier for Credulous {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        provider()
            .signature_verification_algorithms
            .supported_schemes()
    }
}

/// Makes many connections from one socket. It needs a runtime.
fn dialler(to: SocketAddr) -> impl Fn() -> Connecting {
    let mut tls = rustls::ClientConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .unwrap()
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Credulous))
        .with_no_client_auth();
    tls.alpn_protocols = vec![b"muster".into()];
    let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));
    let endpoint = Endpoint::client(GREEDY.into()).unwrap();
    move || endpoint.connect_with(config.clone(), to, "muster").unwrap()
}

#[track_caller]
fn assert_another_address_gets_in(server: &QuicServer) {
    let mut client = QuicClient::connect(&server.invite());
    assert_eq!(wait_for(|| client.poll()), ClientEvent::Connected);
}

#[test]
fn one_address_has_room_for_a_party_and_leaves_room_for_others() {
    let (runtime, server) = (Runtime::new().unwrap(), listen());
    let _held = runtime.block_on(async {
        let (dial, mut held) = (dialler(server.local_addr()), Vec::new());
        for _ in 0..256 {
            held.push(dial().await.unwrap());
        }
        assert!(dial().await.unwrap_err().to_string().contains("refused"));
        held
    });
    assert_another_address_gets_in(&server);
}

#[test]
fn handshakes_that_one_address_never_finishes_keep_nobody_else_out() {
    let (runtime, server) = (Runtime::new().unwrap(), listen());
    let _context = runtime.enter();
    // Of the server's packets this passes only retries, which prove the address and no more.
    let relay = UdpSocket::bind(SocketAddr::from(GREEDY)).unwrap();
    relay.set_nonblocking(true).unwrap();
    let (dial, mut packet) = (dialler(relay.local_addr().unwrap()), [0; 2048]);
    let (mut greedy, mut held) = (None, Vec::new());
    for _ in 0..320 {
        held.push(dial());
        // One at a time, so that no socket overflows: on to the next once a packet has been passed.
        wait_for(|| {
            let mut has_passed = false;
            while let Ok((length, from)) = relay.recv_from(&mut packet) {
                let to = match from == server.local_addr() {
                    true => greedy.filter(|_| packet[0] & 0xb0 == 0xb0),
                    false => {
                        (greedy, has_passed) = (Some(from), true);
                        Some(server.local_addr())
                    }
                };
                to.into_iter()
                    .for_each(|to| _ = relay.send_to(&packet[..length], to));
            }
            has_passed.then_some(())
        });
    }
    assert_another_address_gets_in(&server);
}
