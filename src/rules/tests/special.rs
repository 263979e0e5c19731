//! The special rules of the mind.

use super::prelude::*;

fn face_to_face(red: Troop, blue: Troop, gap: f64) -> [Troop; 2] {
    [red.red(0.0, 0.0), blue.blue(0.0, gap)]
}

/// SR-FEAR.
#[test]
fn a_smaller_unit_that_fails_its_fear_test_hits_at_minus_one() {
    let needs = |troop| {
        let horrors = infantry(10).special(Special::Fear);
        bloodless().always(FearTest, 6).field(face_to_face(troop, horrors, 0.0)).0.needs(ToHit)[0].1
    };
    assert_eq!([needs(infantry(9)), needs(infantry(10))], [5, 4]);
    for special in [Special::Fear, Special::ImmuneToPsychology] {
        assert_eq!(needs(infantry(9).special(special)), 4);
    }
}

/// SR-FEAR.
#[test]
fn fear_stops_a_charge_where_it_stands() {
    let troops = face_to_face(infantry(5), infantry(10).special(Special::Fear), 5.0);
    let (mut game, [unit, target]) = Arena::at(DeclareCharges).always(FearTest, 6).field(troops);
    game.answer(Answer::Charge { unit, target });
    game.finish(Combat);
    assert_eq!(game.rollers(FearTest), [unit]);
    assert_never!(game, What::Moved { .. });
}

/// SR-HATRED.
#[test]
fn hatred_re_rolls_misses_in_the_first_round_only() {
    let troops = face_to_face(infantry(5).special(Special::Hatred), infantry(5), 0.0);
    let (mut game, [unit, foe]) = bloodless().field(troops);
    game.reach(Blue, Combat);
    assert_eq!(game.rollers(ToHit), [unit, unit, foe, unit, foe]);
}

/// SR-HATRED.
#[test]
fn hatred_is_fresh_against_a_new_enemy() {
    let veterans = infantry(5).special(Special::Hatred).did(Deed::FoughtLastTurn);
    let (game, [unit, foe]) = bloodless().field(face_to_face(veterans, infantry(5), 0.0));
    assert_eq!(game.rollers(ToHit), [unit, unit, foe]);
}

/// SR-FRENZY.
#[test]
fn frenzy_adds_an_attack_on_the_charge_and_is_lost_with_a_round_of_combat() {
    let berserkers = infantry(5).special(Special::Frenzy);
    let (game, [unit, _]) = bloodless().field(face_to_face(berserkers.clone(), infantry(5), 0.0));
    assert_eq!(game.attacks_of(unit), [(5, 3)]);
    assert!(game.has(unit, Special::Frenzy));

    let charging = berserkers.rushed(Id(1), Face::Front, 1);
    let (game, [unit, _]) = bloodless().field(face_to_face(charging, infantry(20), 0.0));
    assert_eq!(game.attacks_of(unit), [(10, 4)]);
    assert!(!game.has(unit, Special::Frenzy));
}

/// SR-FRENZY, SR-IMPETUOUS.
#[test]
fn the_frenzied_must_charge_and_so_must_the_impetuous_who_fail_a_test() {
    let must_charge = |special, die| {
        let troops = face_to_face(infantry(5).special(special), infantry(5), 8.0);
        !Arena::at(DeclareCharges).always(LeadershipTest, die).field(troops).0.allows(Answer::Done)
    };
    assert!(must_charge(Special::Frenzy, 1) && must_charge(Special::Impetuous, 6));
    assert!(!must_charge(Special::Impetuous, 1));
}

/// SR-STUPIDITY.
#[test]
fn a_stupid_character_leaves_its_unit_idle_until_its_next_turn() {
    let (mut game, _) = Arena::at(StartOfTurn).pin(LeadershipTest, [6, 6, 1, 1]).field([
        shooters(5, Longbow).red(0.0, 0.0),
        hero().special(Special::Stupidity).joining(0),
        infantry(5).blue(0.0, 8.0),
    ]);
    for idle in [true, false] {
        for sub_phase in [DeclareCharges, RemainingMoves, Shooting] {
            game.reach(Red, sub_phase);
            assert_eq!(game.prompt().is_none(), idle, "{sub_phase}");
        }
    }
}

/// SR-TERROR, SR-FLAMING, SR-FEAR.
#[test]
fn terror_frightens_the_fearsome_and_fire_frightens_beasts() {
    let tests = |troop: Troop, special| {
        let foe = infantry(10).special(special);
        bloodless().always(FearTest, 1).field(face_to_face(troop, foe, 0.0)).0.rolls(FearTest).len()
    };
    let horrors = |special| infantry(5).special(special);
    let troops = [infantry(5), horrors(Special::Fear), horrors(Special::Terror)];
    assert_eq!(troops.map(|troop| tests(troop, Special::Terror)), [1, 1, 0]);
    let troops = [TroopType::WarBeast, TroopType::Swarm, TroopType::RegularInfantry];
    assert_eq!(
        troops.map(|troop| tests(infantry(3).kind(troop), Special::FlamingAttacks)),
        [1, 1, 0]
    );
}

/// SR-STUPIDITY.
#[test]
fn a_unit_in_a_stupor_must_hold_and_does_not_follow_up() {
    let arena =
        Arena::at(StartOfTurn).always(LeadershipTest, 6).always(ChargeRange, 6).always(ToHit, 1);
    let dolts = shooters(20, Longbow).special(Special::Stupidity);
    let (mut game, [target, unit]) =
        arena.always(BreakTest, 1).field(face_to_face(dolts, infantry(5), 8.0));
    game.reach(Blue, DeclareCharges);
    game.answer(Answer::Charge { unit, target });
    assert_saw!(game, What::Reacted { reaction: Reaction::Hold, .. });
    game.finish(Combat);
    assert_eq!(game.retreats(), [Retreat::GiveGround]);
    assert_at(&game, target, (0.0, 0.0), 0.0);
}

/// SR-VETERAN, SR-STACK.
#[test]
fn a_unit_re_rolls_leadership_tests_if_most_of_it_are_veterans() {
    let rolls = |troopers: Troop, lord: Troop| {
        let troops = [troopers.fleeing(), lord.joining(0), onlookers()];
        Arena::at(Rally).always(RallyTest, 6).field(troops).0.rolls(RallyTest).len()
    };
    let old = |troop: Troop| troop.special(Special::Veteran);
    assert_eq!(rolls(old(infantry(2)), hero()), 2);
    assert_eq!([rolls(old(infantry(2).lost(1)), hero()), rolls(infantry(2), old(hero()))], [1, 1]);
}

/// SR-WARBAND.
#[test]
fn a_warband_adds_its_ranks_up_to_ten_but_not_to_rally_or_to_hold_back() {
    let mob = |leadership| infantry(20).stat(Stat::Ld, leadership).special(Special::Warband);
    let marching = |leadership| {
        let (mut game, [unit, _]) =
            Arena::at(RemainingMoves).field(face_to_face(mob(leadership), infantry(5), 8.0));
        game.answer(order(unit, &[Leg::Advance(5.0)]));
        game.goals(MarchTest)[0]
    };
    assert_eq!([6, 9].map(marching), [8, 10]);
    assert_eq!(Arena::at(Rally).field([mob(6).fleeing(), onlookers()]).0.goals(RallyTest), [6]);
    let rash = face_to_face(mob(6).special(Special::Impetuous), infantry(5), 8.0);
    assert_eq!(Arena::at(DeclareCharges).field(rash).0.goals(LeadershipTest), [6]);
    let (mut game, _) = bloodless().field(face_to_face(mob(6), infantry(10), 0.0));
    game.answer(Answer::Aftermath(Aftermath::Restrain));
    assert_eq!(game.goals(RestraintTest), [6]);
}

/// SR-FLAMING, SR-IMMUNE.
#[test]
fn beasts_fear_fire_even_if_they_are_immune_to_psychology() {
    let tests = |kind| {
        let beasts = infantry(5).kind(kind).special(Special::ImmuneToPsychology);
        let torches = infantry(20).special(Special::FlamingAttacks);
        clash(bloodless().always(BreakTest, 1), beasts, torches).0.rolls(FearTest).len()
    };
    assert_eq!([TroopType::WarBeast, TroopType::RegularInfantry].map(tests), [1, 0]);
}
