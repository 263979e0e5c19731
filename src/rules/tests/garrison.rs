//! Buildings, and the troops that hold them.

use super::prelude::*;
use crate::content::SubPhase;

/// A house 4" square, whose south wall is 3" north of the middle.
fn housed(sub_phase: SubPhase) -> Arena {
    let arena = Arena::at(sub_phase).terrain(TerrainKind::Building, (0.0, 5.0), (4.0, 4.0));
    arena.house_rule(HouseRule::Garrisons)
}

fn enter(game: &Game, unit: Id) -> Answer {
    order(unit, &[Leg::Enter(game.table().features[0].id)])
}

/// Twenty red infantry fight a blue garrison.
fn assaulted(arena: Arena, garrison: Troop) -> (Game, [Id; 2]) {
    let troops = [infantry(20).files(10).red(0.0, 3.0), garrison.blue(0.0, 12.0).garrisoned()];
    let (mut game, ids) = arena.field(troops);
    game.finish(Combat);
    (game, ids)
}

/// TERR-BUILDING.
#[test]
fn one_infantry_unit_of_strength_twenty_may_walk_in_where_the_scenario_allows() {
    let objection = |arena: Arena, troop: Troop| {
        let (game, [unit, _]) = arena.field([troop, onlookers()]);
        game.objection(enter(&game, unit))
    };
    let house = || housed(RemainingMoves);
    assert_eq!(objection(house(), infantry(20)), None);
    assert_eq!(objection(house(), infantry(20).red(0.0, -1.1)), Some(rule::MOVE_MARCH));
    let plain = house().terms(|terms| terms.house_rules.clear());
    for (arena, troop) in [(house(), infantry(21)), (house(), cavalry(5)), (plain, infantry(5))] {
        assert_eq!(objection(arena, troop), Some(rule::TERR_BUILDING));
    }

    let (mut game, [first, second, _]) =
        house().field([infantry(5), infantry(5).red(0.0, 11.0), onlookers()]);
    game.answer(enter(&game, first));
    assert_eq!(game.unit(first).footprint().centre(), (0.0, 5.0).into());
    assert_eq!(game.refusal(enter(&game, second)), rule::TERR_BUILDING);
}

/// TERR-BUILDING.
#[test]
fn a_garrison_cannot_charge_and_its_only_move_is_to_come_out() {
    let troops = [infantry(10).garrisoned(), infantry(5).blue(0.0, 12.0)];
    let (mut game, [unit, _]) = housed(DeclareCharges).field(troops);
    assert_eq!(game.prompt(), None);
    game.reach(Red, RemainingMoves);
    assert_eq!(game.refusal(order(unit, &[Leg::Advance(1.0)])), rule::TERR_BUILDING);
    game.answer(order(unit, &[Leg::Leave(Face::Right)]));
    assert_at(&game, unit, (2.0 + 2.0 * BASE, 5.0), 90.0);
    assert_eq!(game.unit(unit).placement.lodging, None);
}

/// TERR-BUILDING.
#[test]
fn half_a_garrison_shoots_in_any_direction_and_it_has_full_cover() {
    let troops =
        [shooters(9, Crossbow).garrisoned(), shooters(5, Crossbow).blue(0.0, -5.0).facing(0.0)];
    let (mut game, [unit, foe]) = housed(Shooting).always(ToHit, 1).field(troops);
    game.answer(shot(unit, foe));
    game.reach(Blue, Shooting);
    game.answer(shot(foe, unit));
    assert_eq!(game.needs(ToHit), [(5, 4), (5, 6)]);
}

/// TERR-BUILDING.
#[test]
fn a_charge_on_any_wall_meets_a_garrison_that_has_no_flank() {
    let troops =
        [infantry(10).red(-8.0, 5.0).facing(90.0), infantry(10).blue(0.0, 12.0).garrisoned()];
    let (mut game, [unit, target]) = housed(DeclareCharges).always(ChargeRange, 6).field(troops);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_at(&game, unit, (-2.0, 5.0), 90.0);
    assert_eq!(game.unit(target).engagement.contacts, [Contact { enemy: unit, face: Face::Front }]);
}

/// TERR-BUILDING.
#[test]
fn five_a_side_fight_and_a_beaten_garrison_stays_unless_it_breaks_and_dies() {
    for (dice, survives) in [([1, 1], true), ([3, 4], true), ([6, 6], false)] {
        let (game, [unit, garrison]) =
            assaulted(housed(Combat).always(ToHit, 1).pin(BreakTest, dice), infantry(15));
        assert_eq!([game.attacks_of(unit), game.attacks_of(garrison)], [[(5, 3)]; 2]);
        assert_eq!(game.unit(unit).is_engaged(), survives);
        assert_eq!(game.unit(garrison).is_on_table(), survives);
        assert_never!(game, What::Moved { unit, .. } if unit == garrison);
    }
}

/// TERR-BUILDING, PANIC-FAIL.
#[test]
fn a_garrison_that_panics_stays_and_one_that_is_slain_leaves_the_house_to_its_character() {
    let shelled = |models| {
        let (mut game, [bows, garrison, lord]) =
            housed(Shooting).always(ToHit, 6).deadly().always(PanicTest, 6).field([
                shooters(5, Crossbow).red(0.0, -3.0),
                infantry(models).blue(0.0, 12.0).garrisoned(),
                hero().joining(1),
            ]);
        game.answer(shot(bows, garrison));
        assert_saw!(game, What::Panicked { .. });
        (game.table().garrison(Id(3)).map(|it| it.id), [garrison, lord])
    };
    let (holder, [garrison, _]) = shelled(8);
    assert_eq!(holder, Some(garrison));
    let (holder, [_, lord]) = shelled(5);
    assert_eq!(holder, Some(lord));
}

/// TERR-BUILDING, CHALLENGE-ISSUE.
#[test]
fn a_character_at_the_rear_or_the_side_of_a_crowded_garrison_stays_within_the_walls() {
    let broad = hero().profile(|it| it.base = (30, 30));
    for (files, character) in [(3, hero()), (9, broad)] {
        let (mut game, [_, challenger, garrison, coward]) = housed(Combat).field([
            infantry(20).files(10).red(0.0, 3.0),
            hero().joining(0),
            infantry(17).files(files).blue(0.0, 12.0).garrisoned(),
            character.joining(2),
        ]);
        if files == 3 {
            game.answer(Answer::Nominate(challenger));
            game.answer(Answer::Done);
            game.answer(Answer::Nominate(coward));
            assert_saw!(game, What::Stationed { station: Face::Rear, .. });
        }
        assert!(game.unit(garrison).footprint().contains(&game.unit(coward).footprint()));
    }
}

/// TERR-BUILDING, LOS-SIGHT.
#[test]
fn a_garrison_sees_over_other_units() {
    let (game, [unit, _, far]) = housed(Shooting).field([
        shooters(9, Crossbow).garrisoned(),
        infantry(12).files(12).blue(0.0, 10.0),
        infantry(5).blue(0.0, 14.0),
    ]);
    assert!(game.allows(shot(unit, far)));
}

/// TERR-BUILDING, TPL-HIT.
#[test]
fn a_blast_on_a_building_hits_each_of_its_garrison_on_a_five() {
    let arena = housed(Shooting).pin(Scatter, [1]).pin(Artillery, [1]).always(ToWound, 1);
    let arena = arena.pin(UnderTemplate, [5, 6]).always(UnderTemplate, 4);
    let (mut game, [unit, target]) = arena.field([
        war_machine(StoneThrower).red(0.0, -15.0),
        infantry(20).blue(0.0, 12.0).garrisoned(),
    ]);
    game.answer(shot(unit, target));
    assert_eq!((game.needs(UnderTemplate), game.needs(ToWound)), (vec![(20, 5)], vec![(2, 3)]));
}

/// TERR-BUILDING, WM-CANNON.
#[test]
fn a_cannonball_stops_at_a_building_and_brings_masonry_down_on_its_garrison() {
    let arena = housed(Shooting).pin(Artillery, [1, 5]).pin(NumberOfHits, [6]).always(ToWound, 1);
    let (mut game, [unit, ..]) = arena.field([
        war_machine(Cannon).red(0.0, -15.0),
        infantry(20).blue(0.0, 16.0).garrisoned(),
        infantry(5).blue(0.0, 9.0),
    ]);
    game.answer(Answer::FireAt { unit, spot: (0.0, 0.0).into() });
    assert_eq!(game.needs(ToWound), [(3, 3)]);
}

/// TERR-BUILDING, COMBAT-RESULT.
#[test]
fn those_who_assault_a_building_have_neither_ranks_nor_close_order() {
    let (game, _) = assaulted(housed(Combat).always(ToHit, 1).always(BreakTest, 1), infantry(10));
    assert_eq!(game.combat_result(Red), ["Massed infantry 1"]);
}

/// TERR-BUILDING.
#[test]
fn a_building_under_four_inches_across_cannot_be_held() {
    let hut = housed(RemainingMoves).terms(|terms| terms.terrain[0].size = (3.9, 3.9));
    let (game, [unit, _]) = hut.field([infantry(10), onlookers()]);
    assert_eq!(game.refusal(enter(&game, unit)), rule::TERR_BUILDING);
}
