//! `report`, for what needs no renderer.

use super::*;

#[test]
fn an_article_has_every_picture_that_it_names_beside_it() {
    let desk = Desk::with_battle();
    desk.run(0, "report winds-3.battle --out blog/story.md");
    let article = desk.read("blog/story.md");
    let names = article
        .lines()
        .filter(|line| line.starts_with("!["))
        .map(|line| line.rsplit_once('(').unwrap().1);
    let names: Vec<_> = names.map(|name| name.trim_end_matches(')')).collect();
    assert!(
        names.contains(&"story-turn-00.png") && names.contains(&"story-score.png"),
        "{names:?}"
    );
    for name in &names {
        assert!(fs::read(desk.path("blog").join(name)).unwrap().starts_with(b"\x89PNG"), "{name}");
    }
    assert_eq!(fs::read_dir(desk.path("blog")).unwrap().count(), names.len() + 1);
}

#[test]
fn a_map_shows_the_turns_asked_for() {
    let desk = Desk::with_battle();
    for (turns, title) in [("0", "First Battle: Deployment<"), ("3-4", "turn to Round 2, ")] {
        desk.run(0, &format!("report winds-3.battle --out map.SVG --turns {turns}"));
        assert!(desk.read("map.SVG").contains(title), "{turns}");
    }
    desk.run(1, "report winds-3.battle --out none.svg --turns 99")
        .complains("past the battle's last turn");
    assert!(!desk.path("none.svg").exists());
}

#[test]
fn a_page_is_the_same_every_time() {
    let desk = Desk::with_battle();
    desk.run(0, "report winds-3.battle --out one.html");
    desk.run(0, "report winds-3.battle --out two.html --turns 1")
        .complains("--turns has no effect");
    assert!(desk.read("one.html") == desk.read("two.html"));
}

#[test]
fn a_report_never_replaces_its_battle_and_says_why_it_cannot_be_written() {
    let desk = Desk::with_battle();
    desk.write("odd.json", &desk.read("winds-3.battle"));
    desk.run(2, "report odd.json --out ./odd.json").complains("the battle file itself");
    desk.run(1, "report winds-3.battle --out odd.json/page.html")
        .complains("page.html: cannot be written");
}
