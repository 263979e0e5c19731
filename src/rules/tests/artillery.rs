//! War machines: their crews, their misfires and the bolt thrower.

mod cannon;
mod fire_thrower;
mod organ_gun;
mod stone;

use super::prelude::*;
use crate::content::MissileWeapon;

const MISFIRE: u8 = 6;

fn battery(weapon: MissileWeapon) -> Troop {
    war_machine(weapon).red(0.0, -10.0)
}

/// Every shot that rolls to hit does so, and none wounds.
fn harmless() -> Arena {
    Arena::at(Shooting).always(ToHit, 6).always(ToWound, 1)
}

/// What each hit of a bolt needs to wound.
fn skewered(arena: Arena, target: Troop) -> Vec<u8> {
    let (mut game, [unit, target]) = arena.field([battery(BoltThrower), target]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit)[0].0, 1);
    game.needs(ToWound).into_iter().map(|(_, needs)| needs).collect()
}

/// WM-PROFILES.
#[test]
fn each_machine_has_its_range_and_its_hit_and_is_slow_to_serve() {
    use Special::{ArmourBane, Cumbersome, MoveOrShoot, MultipleWounds};
    for (weapon, range, hit, wounds, bane, lesser) in [
        (BoltThrower, (0.0, 48.0), (6, -3), "2", 0, None),
        (RepeaterBoltThrower, (0.0, 48.0), (6, -3), "2", 0, Some((4, -1))),
        (Cannon, (0.0, 48.0), (8, -2), "D3", 2, Some((4, -1))),
        (GreatCannon, (0.0, 60.0), (10, -3), "D3+1", 2, Some((4, -1))),
        (StoneThrower, (12.0, 60.0), (8, -3), "D3+1", 0, Some((4, -1))),
        (Mortar, (12.0, 48.0), (6, -3), "D3", 1, Some((2, -2))),
    ] {
        let (profile, harm) = (weapon.profile(), weapon.profile().harm(3));
        assert_eq!(((profile.least_range, profile.range), (harm.strength, harm.ap)), (range, hit));
        assert_eq!(profile.lesser.as_ref().map(|it| (it.strength, it.ap)), lesser, "{weapon}");
        let always = [MoveOrShoot, Cumbersome, MultipleWounds(wounds.parse().unwrap())];
        assert!(always.iter().all(|rule| harm.rules.contains(rule)), "{weapon}");
        assert_eq!(harm.rules.contains(&ArmourBane(bane)), bane > 0, "{weapon}");
    }
}

/// WM-BOLT.
#[test]
fn a_bolt_hits_once_a_rank_or_from_a_flank_once_a_file_and_weakens_as_it_goes() {
    let block = || infantry(15).stat(Stat::T, 4).blue(0.0, 9.0);
    assert_eq!(skewered(harmless(), block()), [2, 3, 4]);
    assert_eq!(skewered(harmless(), block().facing(90.0)), [2, 3, 4, 5, 6]);
    assert_eq!(skewered(harmless(), block().formed(FormationKind::Skirmish)), [2]);
    assert!(skewered(Arena::at(Shooting).pin(ToHit, [3]), block()).is_empty());
}

/// WM-PROFILES, SR-MULTI-SHOT.
#[test]
fn a_repeater_may_loose_a_volley_of_lighter_bolts_that_skewer_nothing() {
    let troops = [battery(RepeaterBoltThrower), infantry(20).blue(0.0, 9.0)];
    let (mut game, [unit, target]) = harmless().pin(NumberOfShots, [3]).field(troops);
    game.answer(Answer::Shoot { unit, target, fire: Fire::Rapid });
    assert_eq!([game.needs(ToHit), game.needs(ToWound)], [[(5, 5)], [(5, 3)]]);
}

/// WM-MISFIRE, TPL-DICE.
#[test]
fn a_misfire_wastes_the_shot_and_may_jam_or_destroy_the_machine() {
    let misfired = |die| {
        let arena = harmless().pin(Artillery, [MISFIRE]).pin(Misfire, [die]);
        let (mut game, [unit, _, target]) = arena.field([
            battery(StoneThrower),
            infantry(5).red(20.0, -20.0),
            infantry(20).blue(0.0, 9.0),
        ]);
        game.answer(shot(unit, target));
        assert_never!(game, What::Blast { .. });
        let fires = [2, 3].map(|_round| {
            game.reach(Red, Shooting);
            game.allows(shot(unit, target))
        });
        (game.unit(unit).is_gone(), game.unit(unit).wounds.hurt, fires)
    };
    assert_eq!(misfired(1), (true, 0, [false, false]));
    assert_eq!([2, 4].map(misfired), [(false, 1, [false, true]); 2]);
    assert_eq!([5, 6].map(misfired), [(false, 0, [true, true]); 2]);
}

/// WM-CREW.
#[test]
fn shots_strike_the_machine_through_its_crews_armour() {
    let shot_by = |bows| {
        let gun = war_machine(Cannon).wearing(Armour::FullPlate).blue(0.0, 9.0);
        let (mut game, [unit, gun]) = murderous(Shooting).field([shooters(bows, Javelin), gun]);
        game.answer(shot(unit, gun));
        assert_eq!([game.needs(ToWound)[0].1, game.needs(ArmourSave)[0].1], [6, 4]);
        (game.unit(gun).wounds.dented, game.unit(gun).wounds.hurt, game.unit(gun).is_gone())
    };
    assert_eq!([1, 2].map(shot_by), [(1, 0, false), (2, 0, true)]);
}

/// WM-CREW.
#[test]
fn blows_strike_the_crew_and_each_wound_costs_it_an_attack() {
    let arena = Arena::at(Combat).pin(ToHit, [6, 6]).always(ToHit, 1).deadly().always(BreakTest, 1);
    let (game, [_, gun]) = clash(arena, infantry(3).stat(Stat::I, 4), war_machine(Cannon));
    assert_eq!((game.needs(ToWound), game.attacks_of(gun)), (vec![(2, 4)], vec![(1, 3)]));
    assert_eq!((game.unit(gun).wounds.hurt, game.unit(gun).wounds.dented), (2, 0));
}

/// WM-CREW.
#[test]
fn a_machine_that_breaks_is_destroyed_and_one_that_wins_stays() {
    let (game, [_, gun]) =
        clash(bloodless().always(BreakTest, 6), infantry(10), war_machine(Cannon));
    assert!(game.unit(gun).is_gone() && game.rolls(Flee).is_empty());

    let (game, [gun, foe]) = clash(murderous(Combat), war_machine(Cannon), infantry(1));
    assert!(game.unit(foe).is_gone());
    assert_at(&game, gun, (0.0, 0.0), 0.0);
}

/// WM-CREW, SR-MOVE-OR-SHOOT.
#[test]
fn a_machine_neither_charges_nor_marches_and_cannot_fire_once_it_has_moved() {
    let troops = [battery(BoltThrower), infantry(5).blue(0.0, -1.0)];
    let (mut game, [unit, target]) = Arena::at(DeclareCharges).field(troops);
    assert_eq!(game.prompt(), None);
    game.reach(Red, RemainingMoves);
    assert_eq!(game.refusal(order(unit, &[Leg::Advance(4.1)])), rule::MOVE_BASIC);
    game.answer(order(unit, &[Leg::Advance(0.5)]));
    let fires = [1, 2].map(|_round| {
        game.reach(Red, Shooting);
        game.allows(shot(unit, target))
    });
    assert_eq!(fires, [false, true]);
}

/// WM-CREW.
#[test]
fn a_machine_pivots_to_fire_and_has_not_moved() {
    let (mut game, [unit, target]) =
        harmless().field([battery(BoltThrower), infantry(5).blue(0.0, -20.0)]);
    game.answer(shot(unit, target));
    assert_eq!(
        (game.unit(unit).placement.pose.facing, game.needs(ToHit)),
        (Facing::SOUTH, vec![(1, 4)])
    );
}

/// WM-CREW, SR-CUMBERSOME.
#[test]
fn a_charged_machine_cannot_stand_and_shoot_and_flees_an_inch_less() {
    let troops = [infantry(5), war_machine(BoltThrower).blue(0.0, 8.0)];
    let (mut game, [unit, target]) = Arena::at(DeclareCharges).pin(Flee, [2, 3]).field(troops);
    game.answer(Answer::Charge { unit, target });
    assert_eq!(game.options(), [Reaction::Hold, Reaction::Flee].map(Answer::React));
    game.answer(Answer::React(Reaction::Flee));
    assert_saw!(game, What::Moved { gait: Gait::Flee, distance: 4.0, .. });
}
