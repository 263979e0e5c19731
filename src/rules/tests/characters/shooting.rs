//! Characters as targets, and as shooters.

use crate::rules::tests::prelude::*;

fn rider() -> Troop {
    cavalry(1).stat(Stat::W, 3).profile(|it| it.character = true)
}

/// CHAR-LONE.
#[test]
fn only_a_unit_within_three_inches_of_a_character_shields_it_by_being_nearer() {
    let objection = |nearer: Troop| {
        let (game, [bows, lord, ..]) = murderous(Shooting).field([
            shooters(5, Crossbow).red(0.0, -10.0),
            hero().blue(0.0, 4.0),
            infantry(10).blue(0.0, 6.5),
            nearer,
        ]);
        game.objection(shot(bows, lord))
    };
    assert_eq!(objection(infantry(5).blue(-8.0, -2.0)), None);
    assert_eq!(objection(infantry(5).blue(-4.0, 2.0)), Some(rule::CHAR_LONE));
    assert_eq!(objection(infantry(5).kind(TroopType::Swarm).blue(-4.0, 2.0)), None);
}

/// CHAR-LOOKOUT, TYPE-SWARM.
#[test]
fn a_character_among_troops_of_another_kind_can_be_picked_out() {
    for (troops, character) in
        [(infantry(20), rider()), (infantry(20).kind(TroopType::Swarm), hero())]
    {
        let (mut game, [bows, host, lord]) = murderous(Shooting).field([
            shooters(2, Crossbow),
            troops.blue(0.0, 9.0),
            character.joining(1),
        ]);
        assert!(game.battle.candidates().contains(&shot(bows, lord)));
        game.answer(shot(bows, lord));
        assert_eq!(game.needs(ToHit), [(2, 4)]);
        assert_eq!((game.unit(lord).wounds.hurt, game.unit(host).formation.models), (2, 20));
    }
}

/// CHAR-LOOKOUT, LOS-SIGHT.
#[test]
fn a_characters_own_unit_can_hide_it_from_a_shooter() {
    let from = |x: f64| {
        let (game, [bows, _, lord]) = murderous(Shooting).field([
            shooters(1, Crossbow).red(x, 11.0).facing(if x < 0.0 { 90.0 } else { 270.0 }),
            infantry(20).blue(0.0, 9.0),
            rider().joining(1),
        ]);
        game.objection(shot(bows, lord))
    };
    assert_eq!([from(-10.0), from(10.0)], [None, Some(rule::LOS_SIGHT)]);
}

/// CHAR-JOIN.
#[test]
fn a_character_and_its_unit_shoot_at_one_target_whichever_shoots_first() {
    for (first, second) in [(Id(0), Id(1)), (Id(1), Id(0))] {
        let (mut game, [.., left, right]) = Arena::at(Shooting).always(ToHit, 1).field([
            shooters(4, Crossbow),
            hero().profile(|it| it.missile = Some(Longbow)).joining(0),
            infantry(5).blue(-4.0, 9.0),
            infantry(5).blue(4.0, 9.0),
        ]);
        assert!(game.allows(shot(second, right)));
        game.answer(shot(first, left));
        assert_eq!(game.refusal(shot(second, right)), rule::CHAR_JOIN);
        assert!(game.allows(shot(second, left)));
    }
}

/// WM-CREW, CHAR-JOIN, WM-MISFIRE.
#[test]
fn a_character_with_a_war_machine_lends_it_no_skill_and_outlives_it() {
    let manned = |arena: Arena, weapon| {
        let engineer = hero().stat(Stat::BS, 5).joining(0);
        let (mut game, [machine, engineer, foe]) =
            arena.field([war_machine(weapon), engineer, infantry(5).blue(0.0, 15.0)]);
        game.answer(shot(machine, foe));
        (game, machine, engineer)
    };
    assert_eq!(manned(Arena::at(Shooting), BoltThrower).0.needs(ToHit), [(1, 4)]);
    let bursting = Arena::at(Shooting).pin(Artillery, [6]).pin(Misfire, [1]).always(PanicTest, 1);
    let (game, machine, engineer) = manned(bursting, Mortar);
    assert!(game.unit(machine).is_gone());
    assert!(game.unit(engineer).is_on_table() && game.unit(engineer).is_lone());
}

/// SR-BREATH, TYPE-SPLIT, SR-ARMOUR-BANE.
#[test]
fn a_mount_breathes_with_the_models_own_rules_and_its_rider_still_shoots() {
    let drake = rider().special(Special::BreathWeapon(3, 0)).special(Special::ArmourBane(1));
    let (mut game, [unit, foe]) = murderous(Shooting).always(UnderTemplate, 6).field([
        drake.profile(|it| it.missile = Some(Longbow)),
        infantry(40).files(10).wearing(Armour::FullPlate).blue(0.0, 6.0),
    ]);
    let breath = Answer::FireAt { unit, spot: (0.0, 7.0).into() };
    game.answer(breath.clone());
    assert_eq!(game.needs(ArmourSave)[0].1, 5);
    assert!(game.allows(shot(unit, foe)) && !game.allows(breath));
}
