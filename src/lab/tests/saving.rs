//! Whatever can be played can be saved and opened, even at the limits of content.

use std::fs;

use super::*;
use crate::{
    content::{Amount, Change, Effect, Moment, Purpose, Row, Until, Whom},
    rules::{Reading, What},
};

/// Both sides field this army.
fn scenario(terms: &str, army: &str) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    let (path, camp) = (folder.path().join("it.ron"), "(army: \"army.ron\")");
    let text = format!("(version: 1, name: \"It\", terms: {terms}, red: {camp}, blue: {camp})");
    fs::write(&path, text).unwrap();
    let text = format!("(version: 1, name: \"Host\", book: \"marchlands\", {army})");
    fs::write(folder.path().join("army.ron"), text).unwrap();
    load_scenario(path.to_str().unwrap()).map_err(|error| error.to_string())
}

#[track_caller]
fn played_and_reopened(scenario: Scenario, player: Player) -> Record {
    let game = Game::new(scenario.into(), 0, player, player);
    reopened(&game.recorded(&finished(game.play()).answers).unwrap()).unwrap()
}

/// Gives the first legal answer, which is to pass wherever that is allowed.
fn pass_while(game: &mut Match, going_on: impl Fn(&Battle) -> bool) {
    while game.battle().prompt().is_some() && going_on(game.battle()) {
        let passes = game.battle().check(&Answer::Done).is_ok();
        let answer = if passes { Answer::Done } else { game.battle().candidates().remove(0) };
        game.answer(answer).unwrap();
    }
}

const OPENING: &str = "opening: (side: Red, sub_phase: StartOfTurn, winds: 3, miscast: 11)";
const ARCHMAGE: &str = r#"units: [(profile: "archmagister", general: true, lore: "battle-magic")]"#;

/// The battle opens with these effects, as a miscast.
fn opening_with(effects: Vec<Effect>) -> Scenario {
    let mut scenario = scenario(&format!("(rounds: 1, {OPENING})"), ARCHMAGE).unwrap();
    scenario.miscasts.rows.iter_mut().find(|row| row.on.contains(&11)).unwrap().effects = effects;
    scenario
}

/// MISCAST-66.
#[test]
fn a_daemon_that_takes_the_place_of_a_level_5_wizard() {
    let mut scenario = opening_with(vec![Effect::Enlighten, Effect::Possess("greater".into())]);
    scenario.terms.pinned.insert(Purpose::Outcome, vec![4; 4]);
    let record = played_and_reopened(scenario, Player::Random);
    let is_mighty = |event: &Event| matches!(&event.what, What::Summoned { wizard: Some(wizard), .. } if wizard.level == 5);
    assert!(record.events().any(is_mighty));
}

#[test]
fn a_roll_of_thousands_of_dice() {
    let army = r#"units: [(profile: "p", models: 100, files: 100)], profiles: {"p": (
        name: "P", troop: HeavyCavalry, base: (10, 20), team: (1, 10),
        stats: (4, 3, 3, 3, 3, 20, 3, 10, 7), rules: [Unbreakable, Impetuous],
        mount: (name: "M", stats: (8, 3, 0, 1, 0, 0, 3, 10, 0)))}"#;
    let scenario = scenario("(table: (48, 30), zone_gap: 4, rounds: 2)", army).unwrap();
    let record = played_and_reopened(scenario, Player::Quick);
    assert!(record.events().any(|it| matches!(&it.what, What::Roll(it) if it.dice.len() > 5000)));
}

/// An army of so many units, each with 400 kB of reminders.
fn wordy(units: usize) -> String {
    let notes = format!("(name: \"Rule\", text: \"{}\"),", "word ".repeat(400)).repeat(200);
    format!(
        r#"units: [{}], profiles: {{"p": (name: "P", troop: RegularInfantry, base: (25, 25),
        stats: (4, 3, 3, 3, 3, 1, 3, 1, 7), reminders: [{notes}])}}"#,
        "(profile: \"p\"),".repeat(units)
    )
}

#[test]
fn a_battle_with_huge_checkpoints_keeps_fewer_and_can_still_be_undone() {
    let scenario = scenario(&format!("(rounds: 30, {OPENING})"), &wordy(1)).unwrap();
    let mut game = Match::start(scenario.into(), 0);
    pass_while(&mut game, |battle| battle.status().clock.round < 25);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it.battle");
    game.record().save(&path).unwrap();
    // Its 50 checkpoints alone would take 40 MB.
    assert!(path.metadata().unwrap().len() < 20 << 20);

    let (record, events) = (Record::load(&path).unwrap(), game.record().events().count() / 2);
    let [whole, abridged] = [game.record(), &record].map(|it| Match::branch(it, events, 1));
    assert_eq!(abridged.battle().hash(), whole.battle().hash());
}

#[test]
fn a_battle_too_large_for_its_file_is_refused_before_it_begins() {
    let cause = scenario("()", &wordy(50)).map(drop).unwrap_err();
    assert!(cause.contains("it.ron: the battle is too large for its file"), "{cause}");
}

#[test]
fn effects_that_are_nested_as_deeply_as_they_may_be() {
    let nest = |effects| {
        let row =
            Row { on: vec![1], id: None, name: "Deeper".into(), text: String::new(), effects };
        vec![Effect::Roll { dice: "1".parse().unwrap(), rows: vec![row] }]
    };
    let deepest = (0..8).fold(vec![Effect::Heal], |effects, _| nest(effects));
    let changes = vec![Change::On(Moment::EndOfAnyTurn, deepest)];
    let effects = vec![Effect::Modify { on: Whom::Caster, changes, until: Until::EndOfGame }];
    let record = played_and_reopened(opening_with(effects), Player::Random);
    assert!(record.events().any(|it| matches!(it.what, What::EffectBegan { .. })));
}

/// WIND-EDGE-CHAIN.
#[test]
fn lasting_effects_that_pile_up_without_end() {
    let lasts = |changes| Effect::Modify { on: Whom::Everyone, changes, until: Until::EndOfGame };
    let brood = vec![Effect::Repeat(6, vec![lasts(vec![Change::Casting(10); 20]); 20])];
    let effects = vec![lasts(vec![Change::On(Moment::Beginning, brood); 5])];
    let record = played_and_reopened(opening_with(effects), Player::Random);
    let begun = record.events().filter(|it| matches!(it.what, What::EffectBegan { .. }));
    assert!((100..150).contains(&begun.count()));
    let fizzles =
        |it: &Event| matches!(&it.what, What::Told { text, .. } if text.contains("fizzles"));
    assert!(record.events().any(fizzles));
}

/// MISCAST-VEIL-HOST.
#[test]
fn more_daemons_than_a_unit_may_have() {
    let count = Amount::Dice("30D6+127".parse().unwrap());
    let mut scenario = opening_with(vec![Effect::Summon("furies".into(), count)]);
    let furies = Arc::make_mut(scenario.daemons.profiles.get_mut("furies").unwrap());
    furies.points = 5000;
    let record = played_and_reopened(scenario, Player::Random);
    let is_six =
        |it: &Event| matches!(&it.what, What::Summoned { unit, .. } if unit.formation.models == 6);
    assert!(record.events().any(is_six));
}

#[test]
fn the_most_dice_that_a_unit_can_roll_are_counted() {
    assert_eq!(Reading::EachFrom(4).read(&[6; 24_000]), 24_000);
}
