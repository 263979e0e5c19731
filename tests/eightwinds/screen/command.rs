//! How much work a turn of a large battle is.

use super::*;

const MOST_INPUTS: u32 = 35;

/// `open-battle` at Red's turn, with two of the horde come within charging distance.
fn begin_open_battle(home: &Path) -> Window {
    let terms = "terms: (
        opening: (side: Red, sub_phase: StartOfTurn, winds: 4),
        pinned: { SpellGeneration: [2, 5, 6], Drift: [3], Casting: [4, 5, 4, 5], ChargeRange: [6, 6, 6, 6, 6, 6], PanicTest: [1, 1, 1, 1, 1, 1] },";
    let scenario = fs::read_to_string("scenarios/open-battle.ron")
        .unwrap()
        .replacen("terms: (", terms, 1)
        .replacen("(at: (23, 12),", "(at: (26, -8),", 1)
        .replacen("(at: (29.5, 12),", "(at: (19.5, -8.5),", 1);
    fs::write(home.join("joined.ron"), scenario).unwrap();
    let mut window = Window::run(home, &["play", "joined.ron", "--seed", "2"], "Speed: Instant");
    window.press("Speed: Instant");
    while window.until("a question", |seen| seen["idle"] == true)["clock"]["turn"] == 0 {
        window.answer("Return");
    }
    window
}

fn end_the_step(window: &mut Window) {
    let before = window.look()["answers"].clone();
    window.key("f");
    if window.look()["answers"] == before {
        window.answer("f");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_whole_turn_of_the_open_battle_takes_few_inputs_and_the_table_has_two_thirds_of_the_window() {
    let home = tempfile::tempdir().unwrap();
    let mut window = begin_open_battle(home.path());
    let mut charges =
        vec![("Order of the Bear", "Tusk Cart"), ("Beacon Knights", "Goblin Prodders")];
    let (mut spells, mut volleys, mut has_moved) = (2, 3, false);
    window.inputs = 0;
    loop {
        let seen = window.until("a question", |seen| seen["idle"] == true);
        if seen["clock"]["turn"] != 1 {
            break;
        }
        let [width, height] = [0, 1].map(|axis| seen["table"][axis].as_f64().unwrap());
        assert!(
            width * height >= 1280.0 * 720.0 * 2.0 / 3.0,
            "{width} by {height}: {}",
            seen["prompt"]
        );
        let (kind, ask) = seen["prompt"]["ask"].as_object().unwrap().iter().next().unwrap();
        match kind.as_str() {
            "Choose" if ask["topic"] == "Steer" => window.press("Do not steer"),
            "Choose" | "Reform" => window.answer("Return"),
            "Conjure" | "Shoot" if spells > 0 && ask["wizards"] != json!([]) => {
                if seen["draft"]["Cast"].is_null() {
                    window.key("v");
                }
                window.answer("Return");
                spells -= 1;
            }
            "Charge" if !charges.is_empty() => {
                let (unit, target) = charges.remove(0);
                let [unit, target] = [unit, target].map(|name| window.unit(name));
                window.drag(&unit["at"], &target["at"]);
                window.answer("Return");
            }
            "Move" if !std::mem::replace(&mut has_moved, true) => {
                window.key("ctrl+a");
                let unit = window.unit("Toll Guard");
                window.drag(&unit["at"], &unit["ahead"]);
                window.answer("Return");
            }
            "Shoot" if volleys > 0 => {
                window.answer("Return");
                volleys -= 1;
            }
            _ => end_the_step(&mut window),
        }
    }
    let inputs = window.inputs;
    let answers = window.look()["answers"].clone();
    window.key("p");
    window.until("the turn being shown again", |seen| seen["clock"]["turn"] == 1);
    window.key("space");
    let back = window.until("the present", |seen| seen["idle"] == true);
    assert_eq!((&back["clock"]["turn"], &back["answers"]), (&json!(2), &answers));

    let events = events(home.path());
    let all = |kind: &'static str| events.iter().filter(move |event| event["kind"] == kind);
    let by_choice = |it: &&Value| {
        ["MOVE-BASIC", "MOVE-MARCH", "CHARGE-MOVE"].iter().any(|rule| it["rule"] == *rule)
    };
    let done = [
        all("moved").filter(by_choice).count(),
        all("charge_ended").filter(by_choice).count(),
        all("cast_declared").count(),
        all("shot").chain(all("bombarded")).count().min(3),
        all("melee_decided").count().min(2),
    ];
    assert_eq!(done, [10, 2, 2, 3, 2]);
    println!("{inputs} inputs");
    assert!(inputs <= MOST_INPUTS, "{inputs} inputs");
}
