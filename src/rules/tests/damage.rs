//! From hits to casualties.

use super::prelude::*;
use crate::{content::Harm, rules::damage::Defence};

/// Five shots, all of which hit.
fn shoot(arena: Arena, shooters: Troop, target: Troop) -> (Game, Id) {
    let (mut game, [unit, target]) =
        arena.always(ToHit, 6).field([shooters.red(0.0, 0.0), target.blue(0.0, 9.0)]);
    game.answer(shot(unit, target));
    (game, target)
}

fn deadly() -> Arena {
    Arena::at(Shooting).deadly()
}

/// DMG-WOUND.
#[test]
fn the_roll_to_wound_follows_the_chart() {
    let harm = Harm { strength: 4, ..Harm::default() };
    let against = |toughness| Defence::plain(&harm, toughness, 7).wound.unwrap_or(0);
    assert_eq!([1, 2, 3, 4, 5, 6, 9, 10].map(against), [2, 2, 3, 4, 5, 6, 6, 0]);
}

/// DMG-ARMOUR, TYPE-PARRY.
#[test]
fn armour_is_bettered_by_shields_barding_and_parrying() {
    let shielded = |armour| infantry(5).wearing(armour).shielded();
    let value = |troop: Troop, wielding| {
        let (game, [unit, _]) = Arena::at(Shooting).field([troop, onlookers()]);
        game.table().armour(game.unit(unit), wielding)
    };
    let (hand, halberd) = (Some(MeleeWeapon::HandWeapon), Some(MeleeWeapon::Halberd));
    assert_eq!([None, hand, halberd].map(|it| value(shielded(Armour::LightArmour), it)), [5, 4, 6]);
    assert_eq!(value(shielded(Armour::FullPlate), hand), 3, "a parry stops at 3+");
    let knights = shielded(Armour::HeavyArmour)
        .profile(|it| (it.troop, it.barding) = (TroopType::HeavyCavalry, true));
    assert_eq!(value(knights.clone(), hand), 3, "riders do not parry");
    assert_eq!(value(knights.special(Special::ArmouredHide(2)), None), 2);
}

/// DMG-ARMOUR, SR-ARMOUR-BANE.
#[test]
fn piercing_worsens_the_save_and_armour_bane_does_so_again_on_a_six() {
    let arena = Arena::at(Shooting).pin(ToWound, [6, 6, 3, 3, 3]).pin(ArmourSave, [5, 5, 4, 5, 6]);
    let (game, target) =
        shoot(arena, shooters(5, Handgun), infantry(20).wearing(Armour::FullPlate));
    assert_eq!(game.needs(ArmourSave), [(3, 5), (2, 6)]);
    assert_eq!(game.unit(target).formation.models, 18);
}

/// DMG-ORDER, SR-REGEN.
#[test]
fn the_best_ward_is_rolled_after_armour_and_regeneration_after_that() {
    let arena = Arena::at(Shooting)
        .always(ToWound, 5)
        .pin(ArmourSave, [6, 1, 1, 1, 1])
        .pin(WardSave, [4, 3, 3, 3])
        .pin(Regeneration, [5, 4, 4]);
    let blessed = [Special::Ward(6), Special::Ward(4), Special::Regeneration(5)];
    let troops = infantry(20).wearing(Armour::HeavyArmour).profile(|it| it.rules.extend(blessed));
    let (game, target) = shoot(arena, shooters(5, Handgun), troops);
    assert_eq!((game.needs(WardSave), game.needs(Regeneration)), (vec![(4, 4)], vec![(3, 5)]));
    assert_eq!(game.unit(target).formation.models, 18);
}

/// SR-REGEN.
#[test]
fn wounds_land_one_at_a_time_each_with_its_own_regeneration_until_the_model_falls() {
    let shot_ten_times = |wounds, dice: &[u8]| {
        let arena = deadly().pin(Regeneration, dice.to_vec()).always(Regeneration, 1);
        let troll = hero().stat(Stat::W, wounds).special(Special::Regeneration(5));
        let (game, troll) = shoot(arena, shooters(10, Longbow).files(10), troll);
        let rolled: usize = game.needs(Regeneration).iter().map(|(dice, _)| dice).sum();
        (rolled, game.unit(troll).is_gone())
    };
    assert_eq!(shot_ten_times(1, &[5]), (2, true));
    assert_eq!(shot_ten_times(3, &[5, 5, 5]), (6, true));
    assert_eq!(shot_ten_times(3, &[5; 8]), (10, false));
}

/// SR-REGEN, COMBAT-RESULT.
#[test]
fn every_wound_that_is_regenerated_in_a_melee_still_scores() {
    let arena = Arena::at(Combat).always(ToHit, 6).deadly().always(Regeneration, 6);
    let troll = hero().special(Special::Regeneration(4)).blue(0.0, 0.0);
    let (game, [_, troll]) = arena.field([infantry(5), troll]);
    assert_eq!((game.needs(Regeneration), game.unit(troll).wounds.hurt), (vec![(3, 4), (2, 4)], 0));
    assert_eq!(game.combat_result(Red)[0], "Wounds 5");
}

/// SR-REGEN, SR-MULTI-WOUND.
#[test]
fn a_model_that_regenerates_one_of_several_wounds_still_suffers_the_rest() {
    let left = |wounds, dice: &[u8]| {
        let bow = shooters(1, Longbow).special(Special::MultipleWounds(DiceExpr::fixed(wounds)));
        let trolls = infantry(5).stat(Stat::W, 3).special(Special::Regeneration(5)).hurt(2);
        let arena = deadly().pin(Regeneration, dice.to_vec()).always(Regeneration, 1);
        let (game, trolls) = shoot(arena, bow, trolls);
        (game.unit(trolls).formation.models, game.unit(trolls).wounds.hurt)
    };
    assert_eq!(left(3, &[5]), (4, 0), "the second slays it, and the third is wasted");
    assert_eq!(left(6, &[5, 5, 5]), (5, 2), "it suffers no more than its profile's Wounds");
}

/// SR-REGEN, TERR-DANGEROUS, WM-CREW.
#[test]
fn a_fall_in_dangerous_ground_can_be_regenerated_and_harms_a_machine_rather_than_its_crew() {
    let stumbled = |troop: Troop| {
        let arena = Arena::at(RemainingMoves).terrain(TerrainKind::Marsh, (0.0, 0.0), (12.0, 12.0));
        let arena = arena.always(DangerousTerrain, 1).pin(Regeneration, [5, 5, 5, 4, 4]);
        let (mut game, [unit, _]) = arena.always(PanicTest, 1).field([troop, onlookers()]);
        game.answer(order(unit, &[Leg::Advance(1.0)]));
        let unit = game.unit(unit);
        (unit.formation.models, unit.wounds.hurt, unit.wounds.dented)
    };
    assert_eq!(stumbled(infantry(5).special(Special::Regeneration(5))), (3, 0, 0));
    assert_eq!(stumbled(war_machine(Cannon)), (1, 0, 1));
}

/// CORE-CASUALTY, SR-MULTI-WOUND.
#[test]
fn of_blows_struck_together_those_that_multiply_land_first() {
    let cleaver = hero().special(Special::MultipleWounds(DiceExpr::fixed(3)));
    let ogres = infantry(5).stat(Stat::W, 3).stat(Stat::A, 0).blue(0.0, 0.0);
    let (mut game, [.., ogres]) = murderous(Combat).always(BreakTest, 1).field([
        infantry(2).files(4).stat(Stat::A, 0),
        hero().stat(Stat::A, 2).joining(0),
        cleaver.stat(Stat::A, 1).joining(0),
        ogres,
    ]);
    game.finish(Combat);
    assert_eq!((game.unit(ogres).formation.models, game.unit(ogres).wounds.hurt), (4, 2));
}

/// CORE-STATS.
#[test]
fn a_weapon_or_the_referee_can_take_a_characteristic_past_ten() {
    let giant = hero().stat(Stat::S, 10).wielding(MeleeWeapon::GreatWeapon);
    let (game, _) = clash(murderous(Combat), giant, monster().stat(Stat::T, 10).stat(Stat::A, 0));
    assert_eq!(game.needs(ToWound), [(1, 2)]);

    let (mut game, [unit, _]) =
        Arena::at(RemainingMoves).field([hero().stat(Stat::A, 9), onlookers()]);
    game.referee(Act::Adjust { unit, stat: Stat::A, by: 3 });
    assert_eq!(game.stat(unit, Stat::A), 12);
}

/// SR-FLAMING, SR-FLAMMABLE.
#[test]
fn the_flammable_do_not_regenerate_from_flaming_shots() {
    let trolls = infantry(20).special(Special::Regeneration(2));
    let left = |target| {
        let fire = shooters(5, Longbow).special(Special::FlamingAttacks);
        let (game, target) = shoot(deadly().always(Regeneration, 6), fire, target);
        game.unit(target).formation.models
    };
    assert_eq!((left(trolls.clone()), left(trolls.special(Special::Flammable))), (20, 15));
}

/// SR-POISON.
#[test]
fn a_poisoned_six_to_hit_wounds_two_points_more_easily() {
    let arena = deadly().pin(ToHit, [5, 5, 5]);
    let bows = shooters(5, Longbow).special(Special::PoisonedAttacks);
    let (game, _) = shoot(arena, bows, infantry(20).stat(Stat::T, 4));
    assert_eq!(game.needs(ToWound), [(3, 5), (2, 3)]);
}

/// CORE-CASUALTY.
#[test]
fn one_model_is_finished_before_another_is_wounded() {
    let (game, target) = shoot(deadly(), shooters(5, Longbow), infantry(10).stat(Stat::W, 2));
    assert_eq!((game.unit(target).formation.models, game.unit(target).wounds.hurt), (8, 1));
}

/// SR-MULTI-WOUND.
#[test]
fn multiple_wounds_do_not_spill_on_to_the_next_model() {
    let bows = shooters(3, Longbow).special(Special::MultipleWounds(DiceExpr::fixed(2)));
    let (game, target) = shoot(deadly(), bows, infantry(10).stat(Stat::W, 3));
    assert_eq!((game.unit(target).formation.models, game.unit(target).wounds.hurt), (9, 2));
}

/// CORE-CASUALTY, CMD-CHAMPION, CMD-STANDARD, CMD-MUSICIAN.
#[test]
fn casualties_come_from_the_rear_and_the_command_group_falls_last() {
    let command = [Officer::Musician, Officer::Standard, Officer::Champion];
    let arena = deadly().always(PanicTest, 1);
    let (game, target) = shoot(arena, shooters(5, Longbow), infantry(7).command(&command));
    let unit = game.unit(target);
    assert_eq!(unit.officers().collect::<Vec<_>>(), [Officer::Champion, Officer::Standard]);
    assert_eq!((unit.ranks(), unit.placement.pose), (1, Pose::new((0.0, 9.0), Facing::SOUTH)));
}

/// SR-POISON.
#[test]
fn poison_does_nothing_for_a_blow_that_cannot_miss() {
    let needs = |skill| {
        let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1).always(BreakTest, 1);
        let victims = infantry(5).stat(Stat::WS, skill).stat(Stat::A, 0);
        clash(arena, infantry(5).special(Special::PoisonedAttacks), victims).0.needs(ToWound)
    };
    assert_eq!([3, 0].map(needs), [[(5, 2)], [(5, 4)]]);
}

/// SR-REGEN, FLEE-THROUGH.
#[test]
fn wounds_from_fleeing_through_an_enemy_can_be_regenerated() {
    let trolls = infantry(5).special(Special::Regeneration(4)).facing(180.0).fleeing();
    let arena = Arena::at(CompulsoryMoves).always(Flee, 5).always(Peril, 1).always(Regeneration, 4);
    let (game, [unit, _]) = arena.field([trolls, infantry(5).blue(0.0, -4.0)]);
    assert_eq!((game.unit(unit).formation.models, game.roll(Regeneration).dice.len()), (5, 5));
}
