//! The page that lists every word is made from the words themselves.

use std::{env, fs, path::Path};

use super::*;

const HEAD: &str = "# The words of logic

Every word that [wires and rules](logic.md) can use. What is in square brackets may be left out. `cargo xtask rules` makes this
page from the source, so edit the words there.

";

#[test]
fn the_reference_of_words_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/words.md");
    let page = HEAD.to_owned() + &Vocabulary::default().reference();
    if env::var_os("MUSTER_REWRITE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == page,
        "docs/words.md is stale: run `cargo xtask rules`"
    );
}

#[test]
fn every_rule_in_the_guide_is_read_and_has_no_flaw() {
    let guide = include_str!("../../../../../docs/logic.md").replace('\r', "");
    let blocks: Vec<_> = guide.split("```toml\n").skip(1).collect();
    assert!(blocks.len() >= 4);
    for block in blocks {
        let rules = rules_of(&format!(
            "teams = 2\n{}",
            block.split("```").next().unwrap()
        ));
        assert_eq!(schema().flaws(&rules), [], "{block}");
    }
}
