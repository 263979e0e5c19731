//! `sim`.

use super::*;

#[test]
fn it_prints_a_line_for_each_game_in_seed_order_whatever_the_jobs() {
    let (desk, sim) = (Desk::new(), "sim first-battle --red random --blue random --json");
    let printed = desk.run(0, &format!("{sim} --games 3 --seed 10 --jobs 3 --magic winds,winds"));
    let games = printed.json_lines();
    assert_eq!(games.iter().map(|game| &game["seed"]).collect::<Vec<_>>(), [10, 11, 12]);
    assert_eq!(
        keys(&games[0]),
        "casts counters hash lead_changes magic margin melees miscast_points miscasts rivals rounds scenario seed spells swapped unattempted undeployed variant winds winner wizards_lost"
    );
    assert_eq!((games[0]["magic"].as_str(), printed.err.as_str()), (Some("winds"), ""));
    assert_eq!(desk.run(0, &format!("{sim} --seed 12 --jobs 1")).json_lines(), games[2..]);
}

#[test]
fn it_saves_games_that_verify_and_sums_them_up() {
    let desk = Desk::new();
    let printed = desk.run(0, "sim first-battle --games 2 --era great --save new/games");
    assert!(desk.read("new/games/winds-1.battle").contains("era: Great"));
    assert!(printed.out.starts_with("seed 0 (winds, great): "), "{}", printed.out);
    assert!(
        printed.out.lines().last().unwrap().starts_with("The players were computers"),
        "{}",
        printed.out
    );
    let verified = desk.run(0, "verify new/games/winds-0.battle new/games/winds-1.battle");
    assert_eq!(verified.out.matches(": ok, ").count(), 2);
}

#[test]
fn either_army_can_be_replaced() {
    let sim = "sim wizards-duel --json --army silverbough-circle --against gnashmire-moot";
    let game = &Desk::new().run(0, sim).json_lines()[0];
    assert_eq!(game["rivals"][0], "The Moonlit Circle (quick)");
    assert_eq!(game["rivals"][1], "The Toadstool Moot (quick)");
}

#[test]
fn a_pack_is_compared_with_its_absence_and_a_caution_is_a_variant_of_its_own() {
    let desk = Desk::new();
    let army = fs::read_to_string("assets/armies/gnashmire-moot.ron").unwrap();
    fs::create_dir(desk.path("feud")).unwrap();
    desk.write("feud/gnashmire-moot.ron", &army.replace("The Toadstool Moot", "Feuders"));
    let sim = "sim wizards-duel --json --pack feud --compare-packs --caution bold";
    let games = desk.run(0, sim).json_lines();
    let told = games.iter().map(|it| format!("{} {}", it["variant"], it["rivals"][0]));
    let told: Vec<_> = told.collect();
    assert!(told[0].ends_with(", bold\" \"Feuders (quick)\""), "{told:?}");
    assert!(told[1].ends_with("without feud, bold\" \"The Toadstool Moot (quick)\""), "{told:?}");
    desk.run(2, "sim wizards-duel --compare-packs").complains("needs a pack");
    desk.run(2, "sim wizards-duel --swap players").complains("twice over");
}

#[test]
fn an_unknown_scenario_is_bad_input() {
    let printed = Desk::new().run(1, "sim first-batle");
    assert_eq!(printed.complains("did you mean `first-battle`?").out, "");
}

#[test]
fn runs_over_separate_seeds_merge_into_the_page_of_one_run() {
    let (desk, sim) =
        (Desk::new(), "sim wizards-duel --red random --era limited,great --swap players --json");
    desk.run(0, &format!("{sim} --games 3 --jobs 1 --out whole.html"));
    desk.write("late.jsonl", &desk.run(0, &format!("{sim} --seed 1 --games 2")).out);
    desk.write(
        "early.jsonl",
        &format!("\u{feff}\r\n{}", desk.run(0, sim).out.replace('\n', "\r\n")),
    );
    let printed = desk.run(0, "merge late.jsonl early.jsonl --out merged.html").out;
    assert!(printed.contains("winds, great against winds, limited: "), "{printed}");
    assert_eq!(desk.read("merged.html"), desk.read("whole.html"));
    assert!(desk.read("whole.html").contains("random against quick, 6 games"));
    desk.run(1, "merge early.jsonl early.jsonl")
        .complains("early.jsonl, line 2: seed 0 has been counted");
    desk.run(1, "merge whole.html").complains("whole.html, line 1: ");
}

#[test]
fn a_swapped_win_is_the_other_rivals_and_names_stay_text() {
    let desk = Desk::new();
    let mut game = desk.run(0, "sim wizards-duel --json").json_lines().remove(0);
    game["rivals"] = ["<script>", "Others"].into();
    let line = |winner: &str, swapped: bool| {
        let mut game = game.clone();
        (game["winner"], game["swapped"]) = (winner.into(), swapped.into());
        format!("{game}\n")
    };
    desk.write("games.jsonl", &(line("red", false) + &line("blue", true)));
    assert!(
        desk.run(0, "merge games.jsonl --out page.html")
            .out
            .contains("<script> won 2 of 2 decided")
    );
    assert!(!desk.read("page.html").contains("<script>"));
}

#[test]
fn the_findings_name_what_took_no_part() {
    let desk = Desk::new();
    let army = r#"(version: 2, name: "Watch", book: "marchlands", units: [
        (profile: "spearmen", models: 10),
        (profile: "archmagister", general: true, lore: "battle-magic", spells: ["BATTLE-DISPEL"])])"#;
    desk.write("watch.ron", army);
    // A crag fills each zone, but for a gap that one model fits into.
    let crags =
        [-13, 13].map(|y| format!("(name: \"Crag\", kind: Crag, at: (1.5, {y}), size: (45, 14))"));
    let terms =
        format!("(table: (48, 30), zone_gap: 10, rounds: 1, terrain: [{}])", crags.join(", "));
    let camp = "(army: \"watch.ron\")";
    desk.write(
        "it.ron",
        &format!("(version: 2, name: \"It\", terms: {terms}, red: {camp}, blue: {camp})"),
    );
    let printed = desk.run(0, "sim it.ron --games 2 --out page.html").out;
    for findings in [printed, desk.read("page.html")] {
        assert!(findings.contains("known and never attempted: "), "{findings}");
        assert!(
            findings.contains("want of room at deployment: Levy Spears of Watch (2 games)"),
            "{findings}"
        );
    }
}

#[test]
fn variants_are_compared_on_the_seeds_that_they_share() {
    let desk = Desk::new();
    let game = desk.run(0, "sim wizards-duel --json").json_lines().remove(0);
    let lines = |variant: &str, first: u64, more: u64| -> String {
        let line = |seed: u64| {
            let mut game = game.clone();
            (game["variant"], game["seed"]) = (variant.into(), seed.into());
            game["casts"] = (seed * 20 + more + seed % 2 * more).into();
            format!("{game}\n")
        };
        (first..first + 8).map(line).collect()
    };
    desk.write("games.jsonl", &(lines("old", 0, 0) + &lines("new", 0, 2) + &lines("far", 50, 2)));
    let printed = desk.run(0, "merge games.jsonl").out;
    assert!(printed.contains("new against old: more casts (by 2.1 to 3.9 a game);"), "{printed}");
    assert!(printed.contains("far against old: they share no seed"), "{printed}");
}
