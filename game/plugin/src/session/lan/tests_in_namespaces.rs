//! Searching the LAN and choosing an invite's address. These broadcast, so each runs in network
//! namespaces of its own, which have no route out.

use std::{
    env, fs,
    io::{self, Write},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use muster_world::Registry;

use super::{Beacon, reachable_address, search::LanSearch};

/// Has a run of a test answer searches for a server at this address, until its input closes.
const SERVER: &str = "MUSTER_TEST_SERVER";
/// Names the namespace that the test was started from, to show that it has left it.
const OUTSIDE: &str = "MUSTER_TEST_OUTSIDE";

fn namespace_of(process: &str) -> String {
    let link = fs::read_link(format!("/proc/{process}/ns/net")).unwrap();
    link.display().to_string()
}

fn succeeds(words: &str) -> bool {
    let mut words = words.split_whitespace();
    let status = Command::new(words.next().unwrap()).args(words).status();
    status.is_ok_and(|status| status.success())
}

#[track_caller]
fn run(words: &str) {
    assert!(succeeds(words), "{words}");
}

/// Only a hang takes two minutes.
#[track_caller]
fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn game() -> Registry {
    Registry::new("game", "1")
}

/// The calling test, to run again in a new network namespace.
fn this_test(unshare_flags: &[&str]) -> Command {
    let mut command = Command::new("unshare");
    command
        .args(unshare_flags)
        .arg("--net")
        .arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]);
    command
        .env(OUTSIDE, namespace_of("self"))
        .env_remove("MUSTER_LAN");
    command
}

/// Runs `body` in a namespace that has no interface, and then `check` on its standard error.
fn in_isolation(body: fn(), check: fn(&str)) {
    if let Ok(outside) = env::var(OUTSIDE) {
        assert_ne!(outside, namespace_of("self"));
        return env::var(SERVER).map_or_else(|_| body(), |address| serve(&address));
    }
    if !succeeds(
        "unshare --map-root-user --net nsenter --net=/proc/self/ns/net ip link add type veth",
    ) {
        // Not `eprintln!`, whose output is hidden for a test that passes.
        _ = writeln!(
            io::stderr(),
            "skipped a test of the LAN: it may not make network namespaces here"
        );
        return;
    }
    let output = this_test(&["--map-root-user"]).output().unwrap();
    let [report, said] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(report.contains("ok. 1 passed"), "{report}{said}");
    check(&said);
}

fn serve(address: &str) {
    // The first line comes once the cables are in.
    let mut lines = io::stdin().lines();
    lines.next();
    let (address, fingerprint) = (
        address.parse().unwrap(),
        [std::process::id() as u8; 32].into(),
    );
    let _beacon = Beacon::start(&game(), address, fingerprint).unwrap();
    lines.next();
}

/// A server in a namespace of its own.
struct Machine(Child);

impl Machine {
    fn serving(address: &str) -> Self {
        let mut command = this_test(&[]);
        command
            .env(SERVER, address)
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        let machine = Self(command.spawn().unwrap());
        wait_for(|| {
            (namespace_of(&machine.0.id().to_string()) != namespace_of("self")).then_some(())
        });
        machine
    }

    fn switch_on(&self) {
        writeln!(self.0.stdin.as_ref().unwrap()).unwrap();
    }

    fn ip(&self, words: &str) {
        run(&format!(
            "nsenter --target {} --net ip {words}",
            self.0.id()
        ));
    }

    /// Runs a cable from the test, at `subnet`.1, to this machine, at `subnet`.2.
    fn plug(&self, cable: &str, subnet: &str) {
        let id = self.0.id();
        run(&format!(
            "ip link add {cable} type veth peer name {cable} netns {id}"
        ));
        run(&format!("ip address add {subnet}.1/24 dev {cable}"));
        run(&format!("ip link set {cable} up"));
        self.ip(&format!("address add {subnet}.2/24 dev {cable}"));
        self.ip(&format!("link set {cable} up"));
        let state = || {
            Command::new("ip")
                .args(["link", "show", cable])
                .output()
                .unwrap()
                .stdout
        };
        let is_up = || String::from_utf8_lossy(&state()).contains("state UP");
        wait_for(|| is_up().then_some(()));
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The addresses that one search finds, in order.
fn search() -> Vec<String> {
    let mut search = LanSearch::start(&game()).unwrap();
    wait_for(|| {
        search.update();
        search.is_over().then_some(())
    });
    let hosts = search
        .servers()
        .iter()
        .filter_map(|it| it.invite.split(':').next());
    let mut found: Vec<_> = hosts.map(String::from).collect();
    found.sort();
    found
}

#[test]
fn a_search_finds_each_server_once_on_every_local_network_with_no_default_route() {
    let body = || {
        let machines = ["0.0.0.0:7777", "100.100.0.3:7777", "0.0.0.0:7779"].map(Machine::serving);
        let [twice, vpn, public] = &machines;
        twice.plug("wired", "192.168.1");
        twice.plug("wireless", "192.168.2");
        vpn.plug("vpn", "100.100.0");
        vpn.ip("address add 100.100.0.3/24 dev vpn");
        public.plug("public", "203.0.113");
        machines.iter().for_each(Machine::switch_on);
        let found = wait_for(|| Some(search()).filter(|found| found.len() >= 2));
        assert_eq!(found.len(), 2, "{found:?}");
        assert_eq!(found[0], "100.100.0.3");
        assert!(found[1].starts_with("192.168."), "{found:?}");
    };
    in_isolation(body, |said| assert!(!said.contains("warning"), "{said}"));
}

#[test]
fn without_a_default_route_the_invite_names_an_interface_or_comes_with_a_warning() {
    let body = || {
        let invited = || reachable_address(([0; 4], 7777).into()).to_string();
        run("ip link set lo up");
        assert_eq!(invited(), "127.0.0.1:7777");
        let other = Machine::serving("0.0.0.0:7777");
        other.plug("stray", "169.254.0");
        assert_eq!(invited(), "169.254.0.1:7777");
        other.plug("wired", "10.1.0");
        assert_eq!(invited(), "10.1.0.1:7777");
    };
    in_isolation(body, |said| {
        assert_eq!(said.matches("on no network").count(), 1, "{said}")
    });
}
