//! Panels clicked by their labels, and the orders that they give.

mod abilities;
mod systems;

use bevy_egui::egui::{self, Key, Ui, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use super::{card, decision, log, referee, rulebook, spells, unspent};
use crate::{
    app::{
        base::{Settings, links, theme},
        game::Order,
        input::InputState,
        stage::Stage,
    },
    computer::Player,
    content::{
        Change, FormationKind, Item, ItemKind, MissileWeapon, Purpose, RuleId, Seat, Side, Special,
        Stat, SubPhase::*, TerrainKind,
    },
    report::tests::FINISHED,
    rules::{Answer, Ask, Battle, Id, Whereabouts, referee::Act, shooting::Fire, tests::*},
};

const BLAST: RuleId = RuleId::new("BATTLE-BLAST");
const SHIELD: RuleId = RuleId::new("BATTLE-SHIELD");

/// A battle, with a panel that plays it.
struct Seated {
    game: Game,
    input: InputState,
    desk: referee::RefereePanel,
    given: Vec<Answer>,
}

type Panel = fn(&mut Ui, &Battle, &mut InputState, &mut referee::RefereePanel) -> Option<Answer>;

fn bar(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    _: &mut referee::RefereePanel,
) -> Option<Answer> {
    match decision::ask(
        ui,
        battle,
        input,
        &mut Settings::default(),
        Seat::Taken(Player::Human),
        decision::Past::default(),
    )? {
        Order::Answer(answer) => Some(answer),
        Order::Several(_) | Order::Undo | Order::Recall(_) => None,
    }
}

fn desk(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    desk: &mut referee::RefereePanel,
) -> Option<Answer> {
    if !input.is_refereeing() {
        let selected = input.selected;
        input.toggle_refereeing();
        input.selected = selected;
    }
    let confirmed =
        ui.allocate_ui([1200.0, decision::HEIGHT].into(), |ui| bar(ui, battle, input, desk)).inner;
    referee::show(ui, battle, input, desk).map(Answer::Referee).or(confirmed)
}

fn seated(game: Game, selected: Option<Id>, panel: Panel) -> Harness<'static, Seated> {
    let mut input = InputState::default();
    input.prepare(&game.battle);
    selected.into_iter().for_each(|id| input.select(&game.battle, id));
    let show = move |ui: &mut Ui, Seated { game, input, desk, given }: &mut Seated| {
        input.prepare(&game.battle);
        if let Some(answer) = panel(ui, &game.battle, input, desk) {
            game.answer(answer.clone());
            given.push(answer);
            input.clear();
        }
    };
    let state = Seated { game, input, desk: referee::RefereePanel::default(), given: Vec::new() };
    Harness::builder().with_size([1280.0, 1400.0]).build_ui_state(show, state)
}

fn press(panel: &mut Harness<Seated>, labels: &[&str]) {
    for label in labels {
        let is_a_control = |it: &egui_kittest::Node| {
            egui_kittest::kittest::NodeT::accesskit_node(it).role() != Role::Label
        };
        panel
            .get_all_by_label_contains(label)
            .find(is_a_control)
            .unwrap_or_else(|| panic!("no {label}"))
            .click_accesskit();
        panel.run();
    }
}

fn write(panel: &mut Harness<Seated>, field: &str, text: &str) {
    panel.get_by_label(field).focus();
    panel.run();
    panel.get_by_label(field).type_text(text);
    panel.run();
}

fn foe() -> Troop {
    infantry(10).blue(0.0, 10.0)
}

#[test]
fn choosing_an_amount_and_confirming_channels_that_amount() {
    let (mut game, [wizard, _]) =
        Arena::at(Winds).pin(Purpose::Drift, [3]).field([wizard(2, &[BLAST]).red(0.0, 0.0), foe()]);
    game.answer(Answer::Done);
    let mut bar = seated(game, None, bar);
    press(&mut bar, &["1 · ", "Channel 1"]);
    assert_eq!(bar.state().given, [Answer::Channel { wizard, amount: 1 }]);
}

#[test]
fn enter_does_not_end_a_phase_but_f_does() {
    let (game, _) = Arena::at(RemainingMoves).field([infantry(10).red(0.0, 0.0), foe()]);
    let mut bar = seated(game, None, bar);
    for key in [Key::Enter, Key::F] {
        bar.key_press(key);
        bar.run();
    }
    assert_eq!(bar.state().given, [Answer::Done]);
}

#[test]
fn the_chance_of_each_tier_follows_the_points_spent() {
    let (game, _) = Arena::at(Shooting).field([wizard(2, &[BLAST]).points(2).red(0.0, 0.0), foe()]);
    let mut bar = seated(game, None, bar);
    bar.get_by_label("Tier 3 · 12+ · 42%");
    press(&mut bar, &["Spend fewer"]);
    bar.get_by_label("Tier 3 · 12+ · 28%");
    press(&mut bar, &["Tier 3", "Cast Blast"]);
    assert!(
        matches!(&bar.state().given[..], [Answer::Cast(cast)] if (cast.tier, cast.points) == (3, 1))
    );
}

#[test]
fn a_fire_mode_is_changed_without_losing_the_target() {
    let (game, [unit, target]) =
        Arena::at(Shooting).field([shooters(5, MissileWeapon::Sling).red(0.0, 0.0), foe()]);
    let mut bar = seated(game, None, bar);
    bar.state_mut().input.draft = Some(Answer::Shoot { unit, target, fire: Fire::Aimed });
    bar.run();
    press(&mut bar, &["Multiple Shots", "Shoot Unit 1"]);
    assert_eq!(bar.state().given, [Answer::Shoot { unit, target, fire: Fire::Rapid }]);
}

#[test]
fn a_regiment_reforms_into_another_formation_at_a_new_frontage() {
    let rangers = infantry(10).profile(|it| it.formations = vec![FormationKind::Skirmish]);
    let (game, [unit, _]) = Arena::at(RemainingMoves).field([rangers.red(0.0, 0.0), foe()]);
    let mut bar = seated(game, None, bar);
    press(&mut bar, &["Skirmish", "One file fewer", "Reform\n"]);
    let unit = bar.state().game.unit(unit);
    assert_eq!((unit.formation.kind, unit.formation.files), (FormationKind::Skirmish, 4));
}

#[test]
fn only_scouts_are_offered_scouting_and_a_frontage_is_set_as_they_deploy() {
    let troops = [
        infantry(10).special(Special::Scouts).red(0.0, -15.0),
        infantry(10).red(10.0, -15.0),
        foe(),
    ];
    let (mut game, [scouts, others, _]) = Arena::new().pin(Purpose::RollOff, [6, 1]).field(troops);
    while !game.prompt().is_some_and(|it| matches!(it.ask, Ask::Deploy { .. })) {
        game.pass();
    }
    let mut bar = seated(game, None, bar);
    press(&mut bar, &["Send them scouting"]);
    assert!(bar.query_by_label("Send them scouting").is_none());
    press(&mut bar, &["One file more", "Deploy here"]);
    let game = &bar.state().game;
    assert_eq!(
        (game.unit(scouts).placement.whereabouts, game.unit(others).formation.files),
        (Whereabouts::Scouting, 6)
    );
}

#[test]
fn the_book_shows_every_tier_says_why_a_spell_must_wait_and_readies_another() {
    let (game, [wizard, _]) =
        Arena::at(Shooting).field([wizard(2, &[SHIELD, BLAST]).red(0.0, 0.0), foe()]);
    let mut book = seated(game, Some(wizard), |ui, battle, input, _| {
        spells::book(ui.ctx(), &battle.table(), Some(battle), input).and(None)
    });
    book.state_mut().input.draft = None;
    assert_eq!(book.get_all_by_label_contains("Tier ").count(), 6);
    book.get_by_label("It is cast in Conjuration");
    press(&mut book, &["Ready Blast"]);
    assert_eq!(book.state().input.cast().map(|cast| &cast.spell), Some(&BLAST));
}

#[test]
fn a_card_shows_a_spell_on_its_unit_with_its_source_and_its_end() {
    let arena = Arena::at(Conjuration).pin(Purpose::Casting, [6, 5]);
    let (mut game, [unit, _, _]) =
        arena.field([infantry(10).red(0.0, 0.0), wizard(2, &[SHIELD]).joining(0), foe()]);
    let cast = game
        .battle
        .candidates()
        .into_iter()
        .find(|it| matches!(it, Answer::Cast(cast) if cast.tier == 2));
    game.answer(cast.unwrap());
    let card = seated(game, Some(unit), |ui, battle, input, _| {
        card::show(ui, (&battle.table(), &Default::default()), Some(battle), input).and(None)
    });
    card.get_by_label("Cast by Unit 1 at tier 2; until Red's next turn.");
    card.get_by_label("Ward (5+)");
}

#[test]
fn a_card_reads_the_same_from_the_events_as_from_the_battle() {
    let said = |table: &crate::rules::Table, unit| {
        let mut input = InputState::default();
        input.selected = Some(unit);
        let card = Harness::new_ui(|ui| {
            _ = card::show(ui, (table, &Default::default()), None, &mut input)
        });
        let value =
            |it: egui_kittest::Node| egui_kittest::kittest::NodeT::accesskit_node(&it).value();
        card.query_all_by_label_contains("").filter_map(value).collect::<Vec<_>>()
    };
    let scenario = std::sync::Arc::new(crate::content::load_scenario("open-battle").unwrap());
    let (mut battle, events) = Battle::start(scenario.clone(), 1);
    let (mut stage, mut seen) = (Stage::after(scenario, &events), Vec::new());
    while let Some(answer) = Player::Quick.choose(&battle, 1) {
        let events = battle.answer(answer).unwrap();
        stage.cue(events.clone());
        stage.skip();
        for event in events {
            if let crate::rules::What::Became { unit, .. } = event.what {
                let card = said(&battle.table(), unit);
                assert_eq!(said(&stage.table(), unit), card);
                seen.extend(card);
            }
        }
        if ["Marched", "Must charge", "In a stupor"].iter().all(|it| seen.contains(&it.to_string()))
        {
            return;
        }
    }
    panic!("the battle did not show each of those conditions");
}

#[test]
fn a_card_adds_a_riders_item_to_the_rider_and_not_to_the_mount() {
    let charm = Item {
        name: "Relic".to_owned(),
        kind: ItemKind::Talisman,
        points: 20,
        text: String::new(),
        changes: vec![Change::Add(Stat::A, 8)],
    };
    let rider = cavalry(1).profile(|it| it.character = true).carrying(charm);
    let (game, [unit, _]) = Arena::at(RemainingMoves).field([rider.red(0.0, 0.0), foe()]);
    let card = seated(game, Some(unit), |ui, battle, input, _| {
        card::show(ui, (&battle.table(), &Default::default()), Some(battle), input).and(None)
    });
    assert_eq!(card.get_all_by_label("9").count(), 1);
}

#[test]
fn the_log_lays_out_only_the_lines_in_sight_and_shows_the_latest() {
    let stage = Stage::after(FINISHED.scenario().clone(), FINISHED.events());
    let lines = |height: f32| {
        let mut log = Harness::builder()
            .with_size([log::WIDTH, height])
            .build_ui(|ui| _ = log::show(ui, &stage, &[]));
        log.run_steps(4);
        let lines = log.get_all_by_label_contains(theme::icon::CARET_RIGHT);
        let said =
            |it: egui_kittest::Node| egui_kittest::kittest::NodeT::accesskit_node(&it).value();
        lines.filter_map(said).collect::<Vec<_>>()
    };
    let (few, all) = (lines(100.0), lines(20_000.0));
    assert!(few.len() < all.len() && all.ends_with(&few), "{few:?} of {all:?}");
    assert!(few.last().unwrap().contains(&stage.chronicle.entries.last().unwrap().headline));
}

#[test]
fn a_turn_of_the_log_opens_in_place_and_only_in_its_own_battle() {
    let stage = || Stage::after(FINISHED.scenario().clone(), FINISHED.events());
    let mut log = Harness::builder()
        .with_size([log::WIDTH, 20_000.0])
        .build_ui_state(|ui, stage| _ = log::show(ui, stage, &[]), stage());
    log.get_by_label_contains("Set-up").click();
    log.run_steps(4);
    assert!(log.query_all_by_label_contains("takes the field").count() > 0);
    *log.state_mut() = stage();
    log.run_steps(4);
    assert_eq!(log.query_all_by_label_contains("takes the field").count(), 0);

    for _ in 0..log::OPEN_TURNS {
        log.get_all_by_label_contains(theme::icon::CARET_DOWN).next().unwrap().click();
        log.run_steps(4);
    }
    log.set_size([log::WIDTH, 500.0].into());
    log.run_steps(4);
    let place = log.get_by_label_contains("Set-up").rect();
    log.get_by_label_contains("Set-up").click();
    log.run_steps(4);
    assert_eq!(log.get_by_label_contains("Set-up").rect().top(), place.top());
    let last = log.get_all_by_label_contains("Round").last().unwrap().rect();
    assert!(place.top() >= 0.0 && last.top() > 500.0, "{place:?} to {last:?}");
}

#[test]
fn the_referee_changes_a_units_models_characteristics_and_rules() {
    let troops = [infantry(10).red(0.0, 0.0), foe().special(Special::Stubborn)];
    let (game, [_, unit]) = Arena::at(RemainingMoves).field(troops);
    let mut desk = seated(game, Some(unit), desk);
    press(&mut desk, &["Models: fewer", "Raise Strength", "Take away Stubborn", "Make it flee"]);
    press(&mut desk, &["Special rule", "Armour Bane"]);
    write(&mut desk, "Its value", "2");
    press(&mut desk, &["Give it Armour Bane (2)"]);
    let game = &desk.state().game;
    let (table, unit) = (game.table(), game.unit(unit));
    assert_eq!(
        (unit.formation.models, table.stat(unit, Stat::S), unit.conditions.fleeing),
        (9, 4, true)
    );
    assert_eq!(table.specials(unit).collect::<Vec<_>>(), [Special::ArmourBane(2)]);
}

#[test]
fn the_referee_adds_a_unit_and_a_feature() {
    let levy = infantry(10).profile(|it| it.name = "Levy".into());
    let (game, _) = Arena::at(RemainingMoves).field([levy.red(0.0, -10.0), foe()]);
    let mut desk = seated(game, None, desk);
    press(&mut desk, &["Add", "Daemons", "Unit to add", "Unit 0", "One model more"]);
    let Seated { game, input, .. } = desk.state();
    assert_eq!(game.battle.check(input.draft.as_ref().unwrap()), Ok(()));
    press(&mut desk, &["Make it so"]);
    press(&mut desk, &["Terrain to add", "Marsh", "Make it so"]);
    let table = desk.state().game.table();
    assert_eq!(
        table.bodies_of(Side::Neutral).map(|it| it.formation.models).collect::<Vec<_>>(),
        [11]
    );
    assert_eq!(table.features[0].terrain.kind, TerrainKind::Marsh);
}

#[test]
fn the_referee_sets_the_winds_and_the_next_dice_rolls_them_and_writes_a_note() {
    let (game, _) = Arena::at(RemainingMoves).field([infantry(10).red(0.0, 0.0), foe()]);
    let mut desk = seated(game, None, desk);
    press(&mut desk, &["Magic", "Winds Strength: more", "Dice"]);
    write(&mut desk, "Next dice", "6, 5");
    press(&mut desk, &["Set them", "2D6"]);
    write(&mut desk, "Note", "Tea");
    press(&mut desk, &["Write it down"]);
    let Seated { game, given, .. } = desk.state();
    assert_eq!((game.table().status.winds, game.roll(Purpose::Referee).score), (4, 11));
    assert_eq!(given.last(), Some(&Answer::Referee(Act::Note("Tea".to_owned()))));
}

#[test]
fn the_rulebook_opens_at_a_rule_whose_name_is_clicked_and_is_searched() {
    let show = |ui: &mut Ui, book: &mut rulebook::Rulebook| {
        ui.style_mut().interaction.selectable_labels = false;
        theme::explained(ui.label("Its name"), &RuleId::new("BATTLE-DISPEL"));
        if let Some(rule) = links::followed(ui.ctx()) {
            book.open(Some(rule));
        }
        book.show(ui.ctx(), &[]);
    };
    let mut book =
        Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, Default::default());
    book.get_by_label("Its name").click();
    book.run();
    book.get_by_label_contains("· BATTLE-DISPEL");
    book.get_by_label("Search the rules").type_text("swiftstride");
    book.run();
    book.get_by_label_contains("· SR-SWIFTSTRIDE");
}

#[test]
fn the_warning_and_the_next_key_know_who_has_yet_to_move() {
    let troops =
        [infantry(10).red(0.0, 0.0), hero().joining(0), infantry(10).red(10.0, 0.0), foe()];
    let (mut game, [first, _, second, _]) = Arena::at(RemainingMoves).field(troops);
    let mut input = InputState::default();
    let visited = [(); 3].map(|()| {
        input.select_next(&game.battle);
        input.selected.unwrap()
    });
    assert_eq!(visited, [first, second, first]);
    assert_eq!(unspent::orders(&game.battle, &input), ["Unit 0 and Unit 2 can still move."]);
    game.answer(Answer::Move { unit: first, legs: vec![crate::rules::Leg::Advance(1.0)] });
    assert_eq!(unspent::orders(&game.battle, &input), ["Unit 2 can still move."]);
}

/// The words of a frame that are cut short, run off the screen or lie on top of others.
fn spoilt_words<S>(panel: &Harness<S>) -> Vec<String> {
    let mut seen: Vec<egui::Rect> = Vec::new();
    let spoilt = panel.output().shapes.iter().filter_map(|clipped| {
        let egui::Shape::Text(text) = &clipped.shape else { return None };
        let rows = text.galley.rows.iter().filter(|row| !row.glyphs.is_empty());
        let rows: Vec<_> = rows
            .map(|row| row.rect_without_leading_space().translate(text.pos.to_vec2()).shrink(2.0))
            .collect();
        let spoilt = rows.iter().any(|row| {
            !clipped.clip_rect.contains_rect(*row) || seen.iter().any(|it| it.intersects(*row))
        });
        seen.extend(rows);
        (spoilt || text.galley.elided).then(|| text.galley.text().to_owned())
    });
    spoilt.collect()
}

#[test]
fn no_words_are_clipped_in_the_bar_of_the_narrowest_window() {
    let scenario = crate::content::load_scenario("the-veil").unwrap();
    let battle = Battle::start(scenario.into(), 1).0;
    let show = |ui: &mut Ui, (battle, input): &mut (Battle, InputState)| {
        input.prepare(battle);
        bar(ui, battle, input, &mut referee::RefereePanel::default());
    };
    let mut panel = Harness::builder()
        .with_size([960.0, 260.0])
        .build_ui_state(show, (battle, InputState::default()));
    theme::set_style(&panel.ctx);
    for nth in 0..150 {
        let (battle, input) = panel.state_mut();
        let Some(answer) = Player::Random.choose(battle, crate::computer::choice_seed(1, nth))
        else {
            break;
        };
        *input = InputState::default();
        input.prepare(battle);
        input.draft = Some(answer.clone()).filter(|it| *it != Answer::Done);
        panel.run();
        assert_eq!(spoilt_words(&panel), [""; 0], "{answer:?}");
        panel.state_mut().0.answer(answer).unwrap();
    }
}
