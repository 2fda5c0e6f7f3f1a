//! This machine's network interfaces, and the address by which others reach it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use if_addrs::Interface;

use crate::process::journal::say;

/// Each address of each interface that is connected to something, and so not loopback.
pub(super) fn connected() -> Vec<Interface> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_else(|error| {
        say(format_args!(
            "warning: cannot list the network interfaces: {error}"
        ));
        Vec::new()
    });
    interfaces.retain(|interface| interface.is_oper_up() && !interface.is_loopback());
    interfaces
}

/// Whether the internet does not route `address`.
pub(super) fn is_local(address: IpAddr) -> bool {
    let IpAddr::V4(address) = address.to_canonical() else {
        return false;
    };
    // 100.64/10, from which VPNs give out addresses.
    let is_shared = matches!(address.octets(), [100, 64..128, ..]);
    is_shared || address.is_private() || address.is_link_local() || address.is_loopback()
}

/// The address at which others on the network reach a server that listens on `bound`. It warns if
/// there is none, and gives loopback.
pub(crate) fn reachable_address(mut bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        let own = on_default_route().or_else(|| likeliest(bound.is_ipv6()));
        bound.set_ip(own.unwrap_or_else(|| {
            say(
                "warning: this machine is on no network, so the invite works only on this machine. \
                 Connect to one, and host again",
            );
            Ipv4Addr::LOCALHOST.into()
        }));
    }
    bound
}

fn on_default_route() -> Option<IpAddr> {
    // Connecting a UDP socket sends nothing. It only makes the system choose a route, here to an
    // address that is reserved for documentation.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    let own = socket.local_addr().ok()?.ip();
    (!own.is_loopback() && !own.is_unspecified()).then_some(own)
}

/// IPv4 before IPv6, and last of each an address that the machine gave itself for want of a router.
fn likeliest(takes_ipv6: bool) -> Option<IpAddr> {
    // A link-local IPv6 address means nothing without a zone, which differs between machines.
    let is_usable = |it: &Interface| it.ip().is_ipv4() || takes_ipv6 && !it.is_link_local();
    let usable = connected().into_iter().filter(is_usable);
    let best = usable.min_by_key(|it| (it.ip().is_ipv6(), it.is_link_local()));
    best.map(|interface| interface.ip())
}
