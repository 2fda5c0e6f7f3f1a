//! Reading Fluent files, and falling back from one language to the next.

use fyrox::gui::font::BUILT_IN_BOLD;
use fyrox_muster::language::Translations;

use super::{project_with, pseudo};

#[test]
fn a_language_falls_back_key_by_key_on_its_neighbours_and_then_on_english() {
    let project = project_with(&[
        ("pt-BR/a.ftl", "value-on = Ligado\nvalue-off = { $lost }"),
        ("pt/a.ftl", "value-on = Sim\nvalue-off = Não"),
        ("en/own.ftl", "team-red = Crimson\nown = { value-on }!"),
        ("en-GB/a.ftl", "weapon-armor = Armour"),
    ]);
    let brazil = project.content.translations("pt-BR");
    let keys = [
        "value-on",
        "value-off",
        "value-none",
        "team-red",
        "own",
        "x",
    ];
    assert_eq!(
        keys.map(|key| brazil.text(key)),
        ["Ligado", "Não", "None", "Crimson", "On!", "x"]
    );
    for (asked, found, armor) in [
        ("PT_br", "pt-BR", "Armor"),
        ("pt-AO", "pt", "Armor"),
        ("en-GB", "en-GB", "Armour"),
        ("en-US", "en", "Armor"),
        ("ja", "en", "Armor"),
        ("../pt", "en", "Armor"),
    ] {
        let words = project.content.translations(asked);
        assert_eq!(
            (words.tag(), &*words.name("weapon", "Armor")),
            (found, armor)
        );
    }
}

#[test]
fn languages_are_listed_by_their_own_names() {
    let project = project_with(&[
        ("pl/a.ftl", "language-name = Polski"),
        ("de/a.ftl", "value-on = An"),
        ("en/a.ftl", "own = Own"),
        ("drafts/a.ftl", ""),
    ]);
    let languages = project.content.languages().into_iter();
    let listed: Vec<_> = languages.map(|it| it.tag + " " + &it.name).collect();
    assert_eq!(listed, ["de de", "en English", "pl Polski"]);
}

#[test]
fn numbers_choose_plurals_and_names_stay_text() {
    let lives = "lives = { $name }: { $n ->\n [one] życie\n [few] życia\n *[many] żyć\n} { $n }";
    let project = project_with(&[(
        "pl/a.ftl",
        &format!("\u{feff}{}", lives.replace('\n', "\r\n")),
    )]);
    let polish = project.content.translations("pl");
    let say = |n: f64| polish.format("lives", &[("name", "{ $n }".into()), ("n", n.into())]);
    assert_eq!(
        [1.0, 3.0, 5.0, 1e-30, f64::NAN].map(say),
        ["życie 1", "życia 3", "żyć 5", "żyć 0", "żyć NaN"].map(|it| format!("{{ $n }}: {it}"))
    );
    let arguments = [("name", "{time}".into()), ("time", 20.1_f32.into())];
    let filled = polish.format_or("x", "{{name} in {time} {s}", &arguments);
    assert_eq!(filled, "{{time} in 20.1 {s}");
}

#[test]
fn a_designers_words_are_found_by_a_key_made_from_their_name() {
    let text = "map-old-mill = Alte Mühle\nteam-gru00fcn = Die Grünen";
    let german = project_with(&[("de/a.ftl", text)])
        .content
        .translations("de");
    assert_eq!(german.text_or("map-Old_Mill", "Old Mill"), "Alte Mühle");
    assert_eq!(german.text_or("map-Old_Mill", ""), "");
    assert_eq!(german.name("team", "Grün"), "Die Grünen");
    assert_eq!(german.name("team", "Zombies"), "Zombies");
}

#[test]
fn a_broken_file_costs_no_more_than_its_own_words() {
    let many = "{ team-red }".repeat(60);
    let broken = [
        "value-off = { $".to_owned(),
        format!("value-off = {}", "{".repeat(200_000)),
        format!("value-off = {{ {}", "F(\n".repeat(100_000)),
        format!("team-red = x\na = {many}\nvalue-off = {{ {{ a }} }} {{ {{ a }} }}"),
        format!("team-red = x\na = {many}\nvalue-off = {{ 1 ->\n *[x] {{ a }} {{ a }}\n}}"),
        "-t = { $n ->\n [one] a\n *[x] b\n}\nvalue-off = { -t(n: 0.1234567890123456789012345) }"
            .into(),
        "value-off = { NUMBER(1, minimumFractionDigits: 99999999999) }".into(),
        "value-off = { value-off }".into(),
        format!("value-off = {}", "x".repeat(2 << 20)),
    ];
    let project = project_with(&[("de/good.ftl", "value-on = An")]);
    let broken = broken.map(String::into_bytes).into_iter();
    for text in broken.chain([b"value-off = \xff".to_vec()]) {
        project.write("languages/de/bad.ftl", text);
        let german = project.content.translations("de");
        assert_eq!(german.text("value-on") + &german.text("value-off"), "AnOff");
    }
}

#[test]
fn the_pseudo_language_is_longer_bracketed_and_in_letters_that_the_font_has() {
    let pseudo = pseudo();
    assert_eq!(pseudo.tag(), Translations::PSEUDO);
    assert_eq!(pseudo.text("value-none"), "[Ñöñé]");
    let watching = pseudo.format_or("x", "Watching {name}", &[("name", "Ada".into())]);
    assert_eq!(watching, "[Wátçhíñg Ada~]");

    let letters: String = ('a'..='z').chain('A'..='Z').collect();
    let text = pseudo.text_or("x", &letters);
    assert_eq!(text.chars().count(), 52 * 135 / 100);
    let font = BUILT_IN_BOLD.resource();
    let font = font.data_ref();
    let font = font.inner.as_ref().unwrap();
    assert!(text.chars().all(|letter| font.has_glyph(letter)), "{text}");
}
