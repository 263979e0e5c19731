//! Abilities and reminders in the bar, on the card and in the log.

use super::*;
use crate::{
    app::base::Habit,
    content::{Ability, Cue, Note, parse},
};

const RISE: &str = r#"When((at: OwnCommand, uses: 2, offer: true, on: One(Friends(Within(12))),
    who: [Not(Character)], then: [Restore(on: Target, count: Dice("D3"))]))"#;

fn bearing(troop: Troop, name: &str, does: &str) -> Troop {
    let ability: Ability = parse(&format!(r#"(name: "{name}", does: [{does}])"#)).unwrap();
    troop.profile(|it| it.abilities.push(ability.into()))
}

/// Red's Command sub-phase, with a bearer between a thinned regiment and a whole one.
fn offered(does: &str) -> (Game, [Id; 4]) {
    let bearer = bearing(hero(), "Gift", does).red(0.0, 0.0);
    let troops = [bearer, infantry(20).lost(10).red(-6.0, 0.0), infantry(10).red(6.0, 0.0), foe()];
    Arena::at(Command).field(troops)
}

fn card_of(game: Game, unit: Id) -> Harness<'static, Seated> {
    seated(game, Some(unit), |ui, battle, input, _| {
        card::show(ui, (&battle.table(), &Default::default()), Some(battle), input).and(None)
    })
}

#[test]
fn the_bar_says_what_an_ability_does_to_each_target_and_how_often() {
    let (game, [_, thinned, ..]) = offered(RISE);
    let mut bar = seated(game, None, bar);
    bar.get_by_label("2 uses left");
    bar.get_by_label("The target regains D3 wounds. Pick here or on the table.");
    bar.get_by_label("Use it on Unit 2\nrestores no wounds");
    press(&mut bar, &["Use it on Unit 1\nrestores about 2.0 wounds"]);
    assert!(matches!(&bar.state().given[..], [Answer::Invoke(how)] if how.targets == [thinned]));
}

#[test]
fn each_mode_has_its_button_with_the_chances_of_its_test_and_its_hits() {
    let (game, _) = offered(
        r#"When((at: OwnCommand, on: One(Enemies(Anywhere)), choose: [
            (name: "Smite", then: [Hits(on: Target, count: Dice("D6+1"), harm: (strength: 4))]),
            (name: "Glare", then: [Test(on: Target, against: Ld, fail: [Wounds(on: Target, count: Dice("2"))])]),
        ]))"#,
    );
    let bar = seated(game, None, bar);
    bar.get_by_label_contains("Smite on Unit 3\ndeals about 3.0 wounds");
    bar.get_by_label("Glare on Unit 3\n42% that they fail the test · deals about 0.8 wounds");
}

#[test]
fn among_many_ways_the_mode_and_the_target_are_picked_apart() {
    let mode = |nth| format!(r#"(name: "The long-winded way {nth}", then: [Heal])"#);
    let modes = [1, 2, 3, 4].map(mode).join(", ");
    let (game, [_, _, whole, _]) =
        offered(&format!("When((at: OwnCommand, on: One(Friends(Anywhere)), choose: [{modes}]))"));
    let mut bar = seated(game, None, bar);
    press(&mut bar, &["way 3", "Unit 2", "way 3 on Unit 2"]);
    let given = &bar.state().given[..];
    assert!(matches!(given, [Answer::Invoke(how)] if how.targets == [whole] && how.mode == 2));
}

#[test]
fn a_target_is_marked_and_is_picked_by_two_clicks() {
    let (game, [_, thinned, whole, _]) = offered(RISE);
    let (battle, mut input) = (&game.battle, InputState::default());
    input.prepare(battle);
    input.price_targets(battle);
    input.price_invocations(battle);
    assert_eq!(input.targets().iter().map(|it| it.0).collect::<Vec<_>>(), [thinned, whole]);
    input.hovered = Some(whole);
    let clicks = [(); 2].map(|()| input.click(battle, game.unit(whole).centre()));
    assert!(matches!(clicks, [None, Some(Answer::Invoke(how))] if how.targets == [whole]));
}

#[test]
fn a_habit_is_set_in_the_bar_and_struck_out_in_the_settings() {
    let (game, _) = offered(RISE);
    let ask = |ui: &mut Ui, settings: &mut Settings| {
        let (seat, mut input) = (Seat::Taken(Player::Human), InputState::default());
        decision::ask(ui, &game.battle, &mut input, settings, seat, Default::default());
    };
    let mut bar = Harness::new_ui_state(ask, Settings::default());
    bar.get_by_label("Never use it").click_accesskit();
    bar.run();
    assert_eq!(bar.state().habit_for("Gift"), Habit::Never);

    let show = |ui: &mut Ui, settings: &mut Settings| {
        super::super::settings::show(ui.ctx(), settings, crate::app::base::Quality::Low);
    };
    let mut sheet = Harness::new_ui_state(show, bar.state().clone());
    sheet.get_by_label("Remove Gift").click_accesskit();
    sheet.run();
    assert_eq!(*sheet.state(), Settings::default());
}

#[test]
fn a_reminder_leads_to_the_referees_desk_and_can_be_dismissed() {
    let note = Note { name: "Eel Traps".to_owned(), at: Some(Cue::OwnCommand), ..Note::default() };
    let trappers = infantry(10).profile(|it| it.reminders.push(note)).red(0.0, 0.0);
    let (game, [unit, _]) = Arena::at(Command).field([trappers, foe()]);
    let mut bar = seated(game, None, bar);
    press(&mut bar, &["Apply it as referee"]);
    assert!(bar.state().input.is_refereeing() && bar.state().input.selected == Some(unit));
    press(&mut bar, &["Back to the battle", "Dismiss it"]);
    assert_eq!(bar.state().game.table().status.uses(unit, "Eel Traps (reminder)"), 1);
}

#[test]
fn a_card_says_what_is_active_what_waits_and_what_is_lent() {
    let troops = bearing(infantry(10), "Hides", "Add(T, 1)");
    let troops = bearing(troops, "Fury", "If([Charged], [Add(S, 1)])").red(0.0, 0.0);
    let drummer = bearing(hero(), "Drums", "To(Friends(Within(12)), [Add(M, 1)])").red(6.0, 0.0);
    let (game, [unit, ..]) = Arena::at(RemainingMoves).field([troops, drummer, foe()]);
    let card = card_of(game, unit);
    for label in ["active", "waiting", "Drums, from Unit 1", "+1 Movement."] {
        card.get_by_label(label);
    }
    card.get_by_label_contains("If it charged this turn: +1 Strength.");
}

#[test]
fn a_card_shows_a_spent_ability_and_its_effect_as_no_spell() {
    let (game, [bearer, ..]) = offered(
        "When((at: OwnCommand, uses: 1,
            then: [Modify(on: Bearer, changes: [Add(S, 1)], until: Next(EndOfAnyTurn))]))",
    );
    let card = card_of(game, bearer);
    for label in ["spent", "+1 Strength.", "Used by Unit 0; until this turn ends."] {
        card.get_by_label(label);
    }
}

#[test]
fn an_opened_roll_names_the_abilities_that_changed_it_or_nearly_did() {
    let troops = bearing(infantry(10), "Drill", "Reroll(ToHit, Ones)");
    let troops = bearing(troops, "Fury", "If([Charged], [Add(WS, 1)])");
    let (game, _) =
        prelude::clash(Arena::at(Combat).always(Purpose::ToHit, 2), troops, infantry(10));
    let stage = Stage::after(game.battle.scenario().clone(), &game.events);
    let mut log = Harness::builder()
        .with_size([log::WIDTH, 2000.0])
        .build_ui(|ui| _ = log::show(ui, &stage, &[]));
    log.get_by_label_contains("attacks on Unit 1").click();
    log.run_steps(4);
    log.get_by_label_contains("Drill: re-rolls 1s on rolls To Hit");
    log.get_by_label("no Fury: it did not charge this turn");
}

#[test]
fn the_card_tells_what_is_not_automated_once_and_an_item_without_text_from_its_data() {
    let axe = r#"(name: "Bog Axe", kind: Weapon((like: GreatWeapon, strength: 1)))"#;
    let bearer = bearing(hero(), "Gift", r#"Add(T, 1), Remind("It eats a prisoner.")"#);
    let bearer =
        bearing(bearer, "Rare", "ForLists").profile(|it| it.items.push(parse(axe).unwrap()));
    let (game, [bearer, _]) = Arena::at(Command).field([bearer.red(0.0, 0.0), foe()]);
    let card = card_of(game, bearer);
    card.get_by_label("NOT AUTOMATED: APPLY AS REFEREE");
    card.get_by_label_contains("eats a prisoner");
    card.get_by_label_contains("+1 Toughness");
    card.get_by_label_contains("S+3, AP -2");
    assert!(card.query_by_label("Rare").is_none());
}

#[test]
fn a_card_says_what_the_system_of_magic_has_no_use_for() {
    let troops = [bearing(hero(), "Sigil", "Dispels(18)").red(0.0, 0.0), foe()];
    let (game, [unit, _]) = Arena::at(RemainingMoves).field(troops);
    let card = card_of(game, unit);
    card.get_by_label("no effect");
    card.get_by_label_contains("This system of magic has no use for it.");
}
