//! The referee's acts, and rules that are given or taken away in mid-game.

use super::prelude::*;
use crate::{
    content::Terrain,
    rules::{Aim, Form},
};

const UNIT: Id = Id(0);

/// Ten red infantry are about to move, and ten blue stand 9" ahead.
fn table() -> Game {
    Arena::at(RemainingMoves).field([infantry(10), infantry(10).blue(0.0, 9.0)]).0
}

fn place(unit: Id, x: f64, y: f64, degrees: f64) -> Act {
    Act::Place { unit, pose: Pose::new((x, y), Facing::degrees(degrees)), files: 5 }
}

fn crag(y: f64) -> Terrain {
    Terrain {
        name: "Crag".to_owned(),
        kind: TerrainKind::Crag,
        at: (0.0, y).into(),
        size: (2.0, 2.0),
        ..Terrain::default()
    }
}

fn recruit(side: Side, troop: Troop, x: f64) -> Act {
    let muster = Box::new(troop.profile(|it| it.name = "Recruit".to_owned()).muster(9));
    Act::Add { side, muster, pose: Pose::new((x, 0.0), Facing::NORTH) }
}

/// GAME-REFEREE.
#[test]
fn an_act_is_logged_and_leaves_the_question_open() {
    let mut game = table();
    let question = game.prompt().cloned();
    game.referee(Act::Note("Fog lies on the field".to_owned()));
    assert_saw!(game, What::Refereed { ref text } if text.ends_with("Fog lies on the field"));
    assert_eq!(game.prompt().cloned(), question);
}

/// GAME-REFEREE.
#[test]
fn a_unit_is_set_down_anywhere_clear_and_keeps_its_move() {
    let mut game = table();
    assert_eq!(game.refusal(Answer::Referee(place(UNIT, 0.0, 10.0, 0.0))), rule::MOVE_BASIC);
    assert_eq!(game.refusal(Answer::Referee(place(UNIT, 36.0, 0.0, 0.0))), rule::MOVE_BASIC);
    game.referee(Act::Place {
        unit: UNIT,
        pose: Pose::new((20.0, 5.0), Facing::degrees(90.0)),
        files: 10,
    });
    assert_at(&game, UNIT, (20.0, 5.0), 90.0);
    assert!(
        game.unit(UNIT).formation.files == 10 && game.allows(order(UNIT, &[Leg::Advance(4.0)]))
    );
}

/// GAME-REFEREE.
#[test]
fn placing_a_unit_begins_and_ends_its_melees_and_takes_a_character_out_of_the_ranks() {
    let troops =
        [infantry(9), hero().joining(0), infantry(5).red(20.0, 0.0), infantry(10).blue(0.0, 9.0)];
    let (mut game, [unit, lord, _, foe]) = Arena::at(RemainingMoves).field(troops);
    game.referee(place(unit, 0.0, 9.0 + 2.0 * BASE, 180.0));
    assert_eq!(game.unit(foe).engagement.contacts, [Contact { enemy: unit, face: Face::Rear }]);
    game.referee(Act::Place { unit: lord, pose: Pose::default(), files: 1 });
    assert!(game.unit(lord).is_lone() && game.unit(unit).company.guests.is_empty());
    game.referee(place(unit, -20.0, 0.0, 0.0));
    assert!(!game.unit(foe).is_engaged());
}

/// GAME-REFEREE.
#[test]
fn a_unit_or_a_wizard_is_added_and_plays_at_once() {
    let mut game = table();
    assert_eq!(game.refusal(Answer::Referee(recruit(Red, infantry(5), 1.0))), rule::MOVE_BASIC);
    game.referee(recruit(Red, infantry(5), 10.0));
    game.referee(recruit(Red, wizard(2, &[]), -5.0));
    assert!(game.allows(order(Id(2), &[Leg::Advance(4.0)])));
    game.reach(Red, Shooting);
    assert!(game.allows(cast(Id(3), BLAST, 2, FOE)));
}

/// GAME-REFEREE.
#[test]
fn a_removed_unit_alarms_nobody_leaves_its_characters_where_they_stood_and_can_be_put_back() {
    let troops =
        [infantry(8), hero().joining(0), hero().joining(0), infantry(5).red(6.0, 0.0), onlookers()];
    let (mut game, [unit, lord, squire, ..]) = Arena::at(RemainingMoves).field(troops);
    game.referee(Act::Remove(unit));
    assert!(game.unit(unit).is_gone() && game.rolls(PanicTest).is_empty());
    assert_at(&game, lord, (0.0, 0.0), 0.0);
    assert_at(&game, squire, (BASE, 0.0), 0.0);
    game.referee(place(unit, -10.0, 0.0, 0.0));
    assert!(game.allows(order(unit, &[Leg::Advance(4.0)])));
}

/// GAME-REFEREE.
#[test]
fn terrain_is_added_moved_and_removed_but_never_dropped_on_a_unit() {
    let mut game = table();
    let (feature, advance) = (Id(2), || order(UNIT, &[Leg::Advance(4.0)]));
    assert_eq!(
        game.refusal(Answer::Referee(Act::Terrain { replaces: None, terrain: crag(0.0) })),
        rule::TERR_IMPASSABLE
    );
    game.referee(Act::Terrain { replaces: None, terrain: crag(6.0) });
    assert!(game.allows(advance()));
    game.referee(Act::Terrain { replaces: Some(feature), terrain: crag(3.0) });
    assert_eq!((game.refusal(advance()), game.table().features.len()), (rule::TERR_IMPASSABLE, 1));
    game.referee(Act::Remove(feature));
    assert!(game.allows(advance()));
}

/// GAME-REFEREE.
#[test]
fn a_spells_template_is_moved_and_its_spell_ended() {
    let troops = [wizard(4, &[BARRIER]), shooters(5, Longbow).red(20.0, 0.0), onlookers()];
    let (mut game, [wizard, ..]) = Arena::at(Shooting).pin(Casting, [5, 5]).field(troops);
    let aim = Aim::Template(Form::Line(vec![(-3.0, 5.0).into(), (3.0, 5.0).into()]));
    game.answer(Answer::Cast(Cast { wizard, spell: BARRIER, tier: 2, aspect: 0, aim, points: 0 }));
    let effect = game.table().templates[0].id;
    game.referee(Act::MoveTemplate { effect, to: (10.0, -8.0).into() });
    assert_eq!(
        game.table().templates[0].form,
        Form::Line(vec![(7.0, -8.0).into(), (13.0, -8.0).into()])
    );
    game.referee(Act::Remove(effect));
    assert!(game.table().templates.is_empty() && game.table().lastings.is_empty());
}

/// GAME-REFEREE.
#[test]
fn models_and_wounds_are_set_without_panic_where_the_unit_has_room() {
    let troops = [infantry(10).stat(Stat::W, 2).lost(5), infantry(5).red(0.0, -BASE), onlookers()];
    let (mut game, [unit, ..]) = Arena::at(RemainingMoves).field(troops);
    let set = |models, hurt| Act::Wounds { unit, models, hurt };
    assert_eq!(game.refusal(Answer::Referee(set(6, 0))), rule::MOVE_BASIC);
    game.referee(set(2, 1));
    assert_eq!((game.table().wounds_left(game.unit(unit)), game.rolls(PanicTest).len()), (3, 0));
    game.referee(set(5, 0));
    assert_eq!(game.table().wounds_left(game.unit(unit)), 10);
}

/// GAME-REFEREE.
#[test]
fn a_changed_characteristic_is_used_until_the_change_is_removed() {
    let mut game = table();
    let march = || order(UNIT, &[Leg::Back(3.0)]);
    game.referee(Act::Adjust { unit: UNIT, stat: Stat::M, by: 2 });
    game.reach(Blue, RemainingMoves);
    game.reach(Red, RemainingMoves);
    assert!(game.allows(march()));
    game.referee(Act::Remove(game.table().lastings[0].id));
    assert!(!game.allows(march()));
}

/// GAME-REFEREE, SR-FLY.
#[test]
fn a_rule_is_granted_taken_away_whatever_its_value_and_granted_again() {
    let mut game = table();
    let flies = |game: &Game| game.allows(order(UNIT, &[Leg::Advance(16.0)]));
    let states = [
        Act::Grant { unit: UNIT, rule: Special::Fly(8) },
        Act::Strip { unit: UNIT, rule: Special::Fly(1) },
        Act::Grant { unit: UNIT, rule: Special::Fly(9) },
    ];
    let flights = states.map(|act| {
        game.referee(act);
        flies(&game)
    });
    assert_eq!(flights, [true, false, true]);
}

/// GAME-REFEREE.
#[test]
fn a_rule_is_taken_away_whether_a_profile_or_an_item_gave_it() {
    use crate::content::{Change, Item, ItemKind};
    let changes = vec![Change::Grant(Special::Ward(4))];
    let charm = Item {
        name: "Charm".to_owned(),
        kind: ItemKind::Talisman,
        points: 0,
        text: String::new(),
        changes,
    };
    let target = hero().special(Special::Regeneration(2)).carrying(charm).blue(0.0, 9.0);
    let (mut game, [bows, unit]) = murderous(Shooting)
        .always(WardSave, 6)
        .always(Regeneration, 6)
        .field([shooters(2, Crossbow), target]);
    for rule in [Special::Ward(4), Special::Regeneration(2)] {
        game.referee(Act::Strip { unit, rule });
    }
    game.answer(shot(bows, unit));
    assert_eq!(game.unit(unit).wounds.hurt, 2);
}

/// GAME-REFEREE, SR-FRENZY.
#[test]
fn a_frenzy_that_was_lost_can_be_granted_afresh() {
    let troops = [infantry(20), infantry(10).special(Special::Frenzy).blue(0.0, 0.0)];
    let (mut game, [_, unit]) = bloodless().always(BreakTest, 1).field(troops);
    assert!(!game.has(unit, Special::Frenzy));
    game.referee(Act::Grant { unit, rule: Special::Frenzy });
    assert!(game.has(unit, Special::Frenzy));
}

/// GAME-REFEREE.
#[test]
fn a_unit_is_made_to_flee_and_rallied() {
    let (mut game, [unit, ..]) =
        Arena::at(RemainingMoves).field([infantry(5), infantry(5).red(9.0, 0.0), onlookers()]);
    for (fleeing, objection) in [(true, Some(rule::FLEE_MOVE)), (false, None)] {
        game.referee(Act::Fleeing { unit, fleeing });
        assert_eq!(game.objection(order(unit, &[Leg::Advance(1.0)])), objection);
    }
}

/// GAME-REFEREE.
#[test]
fn the_winds_and_a_wizards_points_are_set() {
    let (mut game, [wizard, target]) =
        Arena::at(Shooting).field([wizard(2, &[BLAST]), infantry(5).blue(0.0, 9.0)]);
    game.referee(Act::Winds(6));
    game.referee(Act::Points { wizard, points: 4 });
    assert_eq!(game.winds(), 6);
    assert_eq!(
        [4, 5].map(|points| game.allows(cast_with(points, wizard, BLAST, 2, target))),
        [true, false]
    );
}

/// GAME-REFEREE, TPL-DICE.
#[test]
fn any_dice_are_rolled_and_the_next_can_be_set_whatever_they_are_for() {
    let (mut game, [bows, target]) =
        Arena::at(Shooting).field([shooters(3, Crossbow), infantry(20).blue(0.0, 9.0)]);
    game.referee(Act::SetNext(vec![2, 5, 4, 1]));
    for act in [Act::Roll("2D6+1".parse().unwrap()), Act::RollArtillery, Act::RollScatter] {
        game.referee(act);
    }
    assert_eq!(game.rolls(Referee).iter().map(|roll| roll.score).collect::<Vec<_>>(), [8, 8, 0]);
    game.referee(Act::Roll("30d100".parse().unwrap()));
    let percentile = game.rolls(Referee)[3];
    assert!(percentile.sides == 100 && percentile.dice.iter().any(|&face| face > 50));
    game.referee(Act::SetNext(vec![6, 1, 5, 2, 3]));
    game.answer(shot(bows, target));
    assert_eq!(
        (&game.roll(ToHit).dice[..], &game.roll(ToWound).dice[..]),
        (&[6, 1, 5][..], &[2, 3][..])
    );
}

/// GAME-REFEREE.
#[test]
fn nonsense_is_refused() {
    let (game, nobody) = (table(), Id(99));
    for act in [
        place(nobody, 20.0, 0.0, 0.0),
        recruit(Red, infantry(0), 20.0),
        Act::Terrain { replaces: None, terrain: Terrain { size: (f64::NAN, 1.0), ..crag(5.0) } },
        Act::Terrain { replaces: Some(UNIT), terrain: crag(5.0) },
        Act::MoveTemplate { effect: UNIT, to: (0.0, 0.0).into() },
        Act::Remove(nobody),
        Act::Wounds { unit: UNIT, models: 11, hurt: 0 },
        Act::Wounds { unit: UNIT, models: 5, hurt: 1 },
        Act::Adjust { unit: UNIT, stat: Stat::M, by: 11 },
        Act::Grant { unit: UNIT, rule: Special::Ward(1) },
        Act::Winds(10),
        Act::Points { wizard: UNIT, points: 1 },
        Act::Roll("3".parse().unwrap()),
        Act::SetNext(vec![7]),
        Act::Note(" ".to_owned()),
    ] {
        assert_eq!(
            game.objection(Answer::Referee(act.clone())),
            Some(rule::GAME_REFEREE),
            "{act:?}"
        );
    }
}

/// GAME-REFEREE.
#[test]
fn a_melee_goes_on_when_the_unit_being_asked_is_removed() {
    let troops =
        [infantry(20), infantry(10).special(Special::Stubborn).blue(0.0, 0.0), onlookers()];
    let (mut game, [_, unit, _]) = bloodless().field(troops);
    assert_eq!(game.topic(), Some(Topic::Stubborn));
    game.referee(Act::Remove(unit));
    assert!(game.allows(Answer::Aftermath(Aftermath::Overrun)));
}

/// GAME-REFEREE, CORE-STATS.
#[test]
fn a_model_keeps_its_last_wound_when_added_ones_are_taken_away() {
    let (mut game, _) = Arena::at(RemainingMoves).field([hero().stat(Stat::W, 2), onlookers()]);
    game.referee(Act::Adjust { unit: UNIT, stat: Stat::W, by: 2 });
    game.referee(Act::Wounds { unit: UNIT, models: 1, hurt: 3 });
    game.referee(Act::Remove(game.table().lastings[0].id));
    assert_eq!((game.unit(UNIT).formation.models, game.unit(UNIT).wounds.hurt), (1, 1));
}

/// GAME-REFEREE, RATE-MR.
#[test]
fn a_wizard_that_is_added_has_a_magic_rating() {
    let arena =
        Arena::at(RemainingMoves).terms(|terms| terms.magic = crate::content::MagicSystem::Rating);
    let (mut game, _) = arena.field([infantry(10), onlookers()]);
    game.referee(recruit(Red, wizard(2, &[]), -5.0));
    assert!(
        crate::rules::magic::systems::rating::study(&game.table(), Id(2))
            .is_some_and(|it| it.rating > 0)
    );
}

/// GAME-REFEREE, WIND-STEER.
#[test]
fn one_wizards_steering_stands_when_the_other_is_removed() {
    let troops =
        [wizard(2, &[BLAST]), wizard(2, &[BLAST]).blue(0.0, 20.0), infantry(5).blue(9.0, 20.0)];
    let (mut game, [red, blue, _]) = Arena::at(Winds).always(Steering, 6).field(troops);
    let before = game.winds();
    game.answer(Answer::Steer(red));
    game.answer(Answer::Steer(blue));
    game.answer(Answer::Shift(2));
    game.referee(Act::Remove(blue));
    assert_eq!(game.winds(), before + 2);
}
