//! `list`, bad usage, and starting with no display.

use super::*;

#[test]
fn list_gives_the_same_ids_as_text_and_as_json() {
    let desk = Desk::new();
    for (shelf, id) in [
        ("scenarios", "first-battle"),
        ("armies", "marchlands-patrol"),
        ("magic", "winds"),
        ("spells", "BATTLE-BLAST"),
    ] {
        let json = desk.run(0, &format!("list {shelf} --json")).json_lines().remove(0);
        let ids: Vec<_> = json.as_array().unwrap().iter().map(|it| it["id"].as_str()).collect();
        let text = desk.run(0, &format!("list {shelf}")).out;
        assert_eq!(text.lines().map(|line| line.split(' ').next()).collect::<Vec<_>>(), ids);
        assert!(ids.contains(&Some(id)), "{ids:?}");
    }
}

#[test]
fn bad_usage_has_status_2_and_says_what_would_do() {
    let desk = Desk::new();
    for (arguments, advice) in [
        ("simm", "'sim'"),
        ("verify", "<BATTLE>"),
        (
            "list spels",
            "scenarios, armies, books, items, abilities, factions, lores, magic, spells, lessons",
        ),
        ("sim first-battle --games 0", "--games"),
        ("sim first-battle --games 2 --seed 18446744073709551615", "--seed is too large"),
        ("sim first-battle --red human", "random, quick"),
        ("sim first-battle --magic winds,other", "possible values: winds"),
        ("sim first-battle --out page.pdf", "name a .html file"),
        ("play first-battle --blue cunning", "human, random, quick"),
        ("play first-battle --era wild", "limited, flowing, great"),
        ("sim first-battle --neutral human", "random, quick"),
        ("play saved.battle --seed 1", "keeps its own --seed"),
        ("report saved.battle --out page.pdf", ".html .md .svg"),
        ("report saved.battle --out map.svg --turns 4-2", "a range such as"),
    ] {
        assert_eq!(desk.run(2, arguments).complains(advice).out, "");
    }
}

#[cfg(any(target_os = "linux", not(feature = "app")))]
#[test]
fn with_no_display_it_names_the_commands_that_need_none() {
    let desk = Desk::new();
    for arguments in ["", "play first-battle --era great --blue quick"] {
        desk.run(1, arguments).complains("no display").complains("sim, verify, report, list");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_a_failure() {
    Desk::new().shell(1, "\"$0\" list spells > /dev/full").complains("cannot write the results");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = Desk::new().run(0, "completions bash").out;
    assert!(script.contains("verify") && script.contains("--swiftstride"), "{script}");
}

#[test]
fn all_that_an_army_file_names_can_be_listed() {
    for (shelf, name) in
        [("books", "halberdiers"), ("items", "saints-knuckle"), ("lores", "ELEM-SPIRIT")]
    {
        assert!(Desk::new().run(0, &format!("list {shelf}")).out.contains(name), "{shelf}");
    }
}
