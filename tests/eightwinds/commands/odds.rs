//! `odds`, against figures worked out by hand.

use super::*;

#[test]
fn the_chances_are_exact() {
    let desk = Desk::new();
    let fight = "fight --attacks 6 --ws 4 --vs-ws 3 --strength 4 --toughness 3 --armour 4";
    for (question, key, expected) in [
        ("cast --level 2 --value 9", "cast", 21.0 / 36.0),
        ("cast --level 4 --value 13 --points 1", "cast", 15.0 / 36.0),
        ("cast --level 1 --value 15", "miscast", 2.0 / 36.0),
        ("channel --level 1 --ld 7 --strength 3 --amount 3", "gain", 21.0 / 36.0),
        ("channel --level 1 --ld 7 --strength 3 --amount 3", "miscast", 0.277_126),
        ("break --ld 7 --margin 2", "give_ground", 10.0 / 36.0),
        ("break --ld 7 --margin 2", "fall_back", 11.0 / 36.0),
        ("break --ld 7 --margin 2 --outnumbered", "flee", 26.0 / 36.0),
        ("charge --move 4 --distance 9.5", "success", 11.0 / 36.0),
        ("charge --move 4 --distance 9 --difficult", "success", 1.0 / 36.0),
        ("charge --move 7 --distance 19 --swiftstride", "success", 11.0 / 216.0),
        ("shoot --shots 12 --bs 3 --modifier -3 --strength 3 --toughness 3", "mean", 0.5),
        ("shoot --shots 36 --bs 6 --strength 3 --toughness 3 --ward 4", "mean", 31.0 / 4.0),
        ("shoot --shots 9 --bs 1 --modifier -4 --strength 3 --toughness 3", "mean", 0.0),
        (&format!("{fight} --ap 1"), "mean", 16.0 / 9.0),
        (&format!("{fight} --ap -1 --armour-bane 2"), "mean", 2.0),
    ] {
        let found =
            desk.run(0, &format!("odds {question} --json")).json_lines()[0][key].as_f64().unwrap();
        assert!((found - expected).abs() < 1e-6, "{question}: {key} is {found}");
    }
}

#[test]
fn wounds_come_as_a_table_or_a_distribution() {
    let (desk, fight) =
        (Desk::new(), "odds fight --attacks 2 --ws 3 --vs-ws 0 --strength 3 --toughness 3");
    assert_eq!(
        desk.run(0, &format!("{fight} --json")).json_lines()[0]["distribution"],
        Value::from([0.25, 0.5, 0.25])
    );
    let table = desk.run(0, fight).out;
    assert!(
        table.contains("     1    50.0%     75.0%  █")
            && table.ends_with("1.00 unsaved wounds on average\n"),
        "{table}"
    );
}

#[test]
fn nonsense_is_bad_usage() {
    let desk = Desk::new();
    for (question, complaint) in [
        ("cast --level 5 --value 9", "--level"),
        ("cast --level 2 --value 9 --dice 3", "two dice"),
        ("channel --level 1 --ld 7 --strength 2 --amount 3", "more than the Winds"),
        ("charge --move 4 --distance NaN", "0 to 240 inches"),
        ("fight --attacks 1 --ws 3 --vs-ws 3 --strength 3 --toughness 0", "--toughness"),
    ] {
        desk.run(2, &format!("odds {question}")).complains(complaint);
    }
}
