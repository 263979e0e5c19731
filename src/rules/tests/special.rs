//! The special rules of the mind.

use super::prelude::*;

fn bloodless() -> Arena {
    Arena::at(Combat).always(ToHit, 1)
}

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
