//! Passwords, keys and tickets: where they come from, and that no message repeats one.

use super::Site;

const PASSWORD: &str = "hunter";

#[test]
fn no_mistake_in_a_configuration_repeats_a_password() {
    for line in [
        "password = hunter",
        "password = 'hunter",
        "password = \"hunter\\q\"",
        "password = “hunter”",
        "password: 'hunter'",
        "password 'hunter'",
        "password = 'hunter' extra",
        "password = ['hunter']",
        "password = { text = 'hunter' }",
        "password = 'hunter'\npassword = 'hunter'",
        "pasword = 'hunter'",
        "hunter",
        "hunter = true",
        "password_hunter = true",
        "password_file = 'hunter'",
        "password_env = 'hunter'",
        "ticket_key = 'hunter'",
        "password = 'x'\n[log]\nformat = 'hunter'",
        "password = 'x'\n[limits]\nmax_players = 'hunter'",
        "password = 'x'\n[metrics]\naddress = 'hunter'",
        "password = 'x'\n[rules]\nscore_goal = 'hunter'",
    ] {
        let site = Site::new(format!("[authorizer]\nkind = 'password'\n{line}"));
        let said = site.start("", &[]).exits_with(1);
        let place = format!("server.toml:{}: ", 2 + line.lines().count());
        assert!(
            said.contains(&place) && !said.contains(PASSWORD),
            "{line}: {said}"
        );
    }
    let digits = Site::new("[authorizer]\nkind = 'password'\npassword = 8675309");
    let said = digits.start("", &[]).exits_with(1);
    assert!(
        said.contains("text in quotes") && !said.contains("8675309"),
        "{said}"
    );
}
