//! The systems of magic other than the Winds, from the command line.

use super::*;

const OTHERS: &str = "book,sixth,eighth,end-times,hybrid,miracles,rating,curse";

#[test]
fn all_nine_are_listed() {
    let listed = Desk::new().run(0, "list magic --json").json_lines().remove(0);
    let ids: Vec<_> =
        listed.as_array().unwrap().iter().filter_map(|it| it["id"].as_str()).collect();
    assert_eq!(ids[..9].join(","), format!("winds,{OTHERS}"));
}

#[test]
fn each_has_its_own_odds_of_casting() {
    let desk = Desk::new();
    for (question, cast, miscast) in [
        ("book --level 3 --value 9", 21.0 / 36.0, 1.0 / 36.0),
        ("sixth --level 1 --value 7", 7.0 / 12.0, 1.0 / 36.0),
        ("eighth --level 4 --value 6 --dice 1", 2.0 / 3.0, 0.0),
        ("end-times --level 4 --value 8 --dice 1", 0.5, 0.0),
        ("hybrid --level 2 --value 11 --dice 3", 20.0 / 27.0, 2.0 / 27.0),
        ("miracles --level 1 --value 3", 64.0 / 81.0, 131.0 / 243.0),
        ("rating --level 4 --value 5 --ld 8", 0.4, 0.07),
        ("rating --level 1 --value 9", 0.45, 0.06),
        ("curse --level 2 --value 11", 0.72, 0.1),
        ("curse --level 2 --value 11 --divine", 0.72, 0.19),
    ] {
        let odds =
            desk.run(0, &format!("odds cast --magic {question} --json")).json_lines().remove(0);
        let off = |key: &str, expected: f64| (odds[key].as_f64().unwrap() - expected).abs();
        assert!(off("cast", cast) + off("miscast", miscast) < 1e-9, "{question}: {odds}");
    }
    let assumed = desk.run(0, "odds cast --magic sixth --level 2 --value 7").out;
    assert!(assumed.contains("Dice thrown: 3"), "{assumed}");
    desk.run(2, "odds cast --magic sixth --level 1 --value 7 --dice 3").complains("1 to 2 --dice");
    desk.run(2, "odds cast --magic book --level 1 --value 7 --points 1").complains("--points");
}

#[test]
fn a_battle_under_each_is_saved_verified_and_reported() {
    let desk = Desk::new();
    let sim = format!("sim wizards-duel --seed 2 --red random --magic {OTHERS} --save . --json");
    let games = desk.run(0, &sim).json_lines();
    assert!(games.len() == 8 && games.iter().all(|game| game["casts"].as_u64() > Some(0)));
    for magic in OTHERS.split(',') {
        desk.run(0, &format!("verify {magic}-2.battle"));
        desk.run(0, &format!("report {magic}-2.battle --out story.md"));
        assert!(!desk.read("story.md").contains("Winds Strength"), "{magic}");
    }
}
