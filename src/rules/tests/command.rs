//! Generals, battle standards and mounts.

use super::prelude::*;
use crate::{
    content::{Mount, Stats, check},
    rules::victory::tally,
};

/// What five fleeing infantry at the middle need to rally, for each roll that they make.
fn goals(commander: Troop) -> Vec<i16> {
    let troops = [infantry(5).facing(180.0).fleeing(), commander, onlookers()];
    let (mut game, _) = Arena::at(Rally).always(RallyTest, 6).field(troops);
    game.finish(Rally);
    game.goals(RallyTest)
}

fn steed(troop: TroopType, stats: [u8; 9]) -> Mount {
    Mount {
        name: "Steed".to_owned(),
        troop,
        base: (50, 50),
        stats: Stats(stats),
        ..Mount::default()
    }
}

/// CHAR-RANGE, CHAR-GENERAL.
#[test]
fn command_reaches_twelve_inches_or_eighteen_from_a_large_target() {
    let general = || hero().general().stat(Stat::Ld, 9).special(Special::LargeTarget);
    assert_eq!([18.0, 18.1].map(|y| goals(general().red(0.0, -y))), [[9], [7]]);
    let bearer = |y: f64| goals(hero().battle_standard().red(0.0, -y)).len();
    assert_eq!([12.0, 12.1].map(bearer), [2, 1]);

    let (game, [lord, _]) = Arena::at(Rally).field([hero().stat(Stat::Ld, 8), onlookers()]);
    assert_eq!(game.table().command_range(game.unit(lord)), 8.0);
}

/// CHAR-BSB.
#[test]
fn the_battle_standard_re_rolls_panic_but_no_other_test_and_not_as_it_flees() {
    let arena = Arena::at(RemainingMoves)
        .always(MarchTest, 6)
        .always(PanicTest, 6)
        .always(ToHit, 6)
        .deadly();
    let (mut game, [unit, _, bows]) = arena.always(Flee, 1).field([
        infantry(10),
        hero().battle_standard().red(9.0, -9.0),
        shooters(5, Crossbow).blue(0.0, 8.0),
    ]);
    game.answer(order(unit, &[Leg::Advance(5.0)]));
    game.reach(Blue, Shooting);
    game.answer(shot(bows, unit));
    assert_eq!([MarchTest, PanicTest].map(|it| game.rolls(it).len()), [1, 2]);
    assert_eq!(goals(hero().battle_standard().red(0.0, -6.0).fleeing()).len(), 2, "one each");
}

/// CHAR-BSB, COMBAT-RESULT, GAME-VP.
#[test]
fn the_battle_standard_scores_beside_a_units_own_and_dies_with_its_bearer() {
    let result = |hits| {
        let arena = Arena::at(Combat).pin(ToHit, vec![6; hits]).always(ToHit, 1).deadly();
        let (mut game, [.., bearer]) = arena.field([
            infantry(6).stat(Stat::I, 5),
            infantry(5).command(&[Officer::Standard]).blue(0.0, 0.0),
            hero().battle_standard().joining(1),
        ]);
        game.answer(Answer::SingleOut(bearer));
        (game.combat_result(Blue), tally(&game.table(), Red).total())
    };
    assert_eq!(result(0), (vec!["Standard 1".into(), "Battle standard 1".into()], 0));
    assert_eq!(result(3), (vec!["Standard 1".into()], 125 + 50));
}

/// CHAR-BSB, SR-LONER.
#[test]
fn a_loner_may_bear_the_battle_standard_and_is_never_the_general() {
    let is_sound = |troop: Troop| {
        let named = troop.profile(|it| it.name = "Lord".to_owned());
        check::muster(&named.muster(0), &Default::default()).is_ok()
    };
    assert!(
        is_sound(hero().general()) && is_sound(hero().battle_standard().special(Special::Loner))
    );
    assert!(!is_sound(hero().general().special(Special::Loner)));
}

/// CHAR-MOUNT.
#[test]
fn a_rider_takes_the_mounts_type_and_movement_and_its_bonuses_as_one_model() {
    let griffon = steed(TroopType::MonstrousCreature, [6, 4, 0, 5, 1, 3, 4, 3, 0]);
    let arena =
        Arena::at(Combat).pin(ToHit, [1, 1, 1, 1]).always(ToHit, 6).deadly().always(BreakTest, 1);
    let (game, [lord, _]) = clash(arena, hero().riding(&griffon), infantry(5).stat(Stat::I, 1));
    assert_eq!(game.attacks_of(lord), [(3, 4), (1, 3)]);
    assert_eq!((game.needs(ToWound), game.unit(lord).wounds.hurt), (vec![(5, 5)], 5));
    assert_eq!((game.stat(lord, Stat::M), game.table().strength(game.unit(lord))), (6, 6));
    assert!(game.unit(lord).is_on_table() && game.unit(lord).has_flanks());
}

/// CHAR-MOUNT.
#[test]
fn a_chariot_adds_its_wounds_and_offers_the_better_toughness_and_armour() {
    let machine = Some(stat_line("Chariot", [0, 0, 0, 5, 4, 4, 0, 0, 0]));
    let car = Mount {
        machine,
        armour: Armour::HeavyArmour,
        ..steed(TroopType::LightChariot, [8, 3, 0, 3, 0, 0, 3, 1, 0])
    };
    let borne = |lord: Troop| {
        let (game, [lord, _]) = Arena::at(Rally).field([lord.riding(&car), onlookers()]);
        (
            game.stat(lord, Stat::T),
            game.stat(lord, Stat::W),
            game.table().armour(game.unit(lord), None),
        )
    };
    assert_eq!(borne(hero().shielded()), (4, 7, 5));
    assert_eq!(borne(hero().stat(Stat::T, 5).wearing(Armour::FullPlate)), (5, 7, 4));
}

/// SR-FRENZY, CHAR-MOUNT.
#[test]
fn frenzy_drives_a_horseman_but_not_his_horse_and_a_monster_but_not_its_rider() {
    let attacks = |troop| {
        let mount = steed(troop, [6, 3, 0, 3, 0, 0, 1, 1, 0]);
        let rider = hero().special(Special::Frenzy).riding(&mount).rushed(FOE, Face::Front, 0);
        let (game, [lord, _]) = clash(bloodless(), rider, infantry(5));
        game.attacks_of(lord)
    };
    assert_eq!(attacks(TroopType::HeavyCavalry), [(2, 3), (1, 1)]);
    assert_eq!(attacks(TroopType::Behemoth), [(1, 3), (2, 1)]);
}
