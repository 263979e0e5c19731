//! The spells of Battle Magic, but for Dispel Magic and Destructive Barrier.

use super::*;
use crate::content::Haste;

/// BATTLE-BLAST.
#[test]
fn blast_rolls_a_die_of_strength_four_hits_a_tier_and_pierces_at_the_third() {
    for (tier, save) in [(1, 5), (2, 5), (3, 6)] {
        let arena = sure(Shooting, tier).always(NumberOfHits, 2).deadly().always(PanicTest, 1);
        let target = infantry(20).wearing(Armour::HeavyArmour).blue(0.0, 9.0);
        let (mut game, [mage, target]) = arena.field([archmage(BLAST), target]);
        game.answer(cast(mage, BLAST, tier, target));
        let hits = usize::from(tier) * 2;
        assert_eq!([game.needs(ToWound), game.needs(ArmourSave)], [[(hits, 3)], [(hits, save)]]);
    }
}

/// WIND-MISSILE, BATTLE-BLAST.
#[test]
fn blast_needs_line_of_sight_and_reaches_further_at_the_third_tier() {
    let (game, [mage, _, hidden, far]) = sure(Shooting, 2).field([
        archmage(BLAST),
        infantry(5).blue(0.0, 3.0),
        infantry(5).blue(0.0, 9.0),
        infantry(5).blue(30.0, 0.0),
    ]);
    assert_eq!(game.refusal(cast(mage, BLAST, 2, hidden)), rule::LOS_SIGHT);
    assert_eq!([2, 3].map(|tier| game.allows(cast(mage, BLAST, tier, far))), [false, true]);
}

/// Red archers, and blue ones that have been cursed.
fn cursed(tier: u8, to_hit: &[u8]) -> (Game, Id, Id) {
    let arena = sure(Conjuration, tier).pin(ToHit, to_hit.to_vec()).always(ToHit, 2);
    let (mut game, [mage, ours, theirs]) = arena.deadly().always(PanicTest, 1).field([
        archmage(ARROWS).red(9.0, 0.0),
        shooters(5, Crossbow).red(0.0, 0.0),
        shooters(5, Crossbow).blue(0.0, 12.0),
    ]);
    game.answer(cast(mage, ARROWS, tier, theirs));
    (game, ours, theirs)
}

/// BATTLE-ARROWS.
#[test]
fn arrow_attraction_re_rolls_ones_and_from_the_second_tier_all_misses() {
    for (tier, again) in [(1, 2), (2, 4), (3, 4)] {
        let (mut game, ours, theirs) = cursed(tier, &[1, 1, 2, 3, 4]);
        game.reach(Red, Shooting);
        game.answer(shot(ours, theirs));
        assert_eq!(game.needs(ToHit), [(5, 4), (again, 4)]);
    }
}

/// BATTLE-ARROWS.
#[test]
fn from_the_second_tier_the_targets_own_ones_strike_it_for_a_round() {
    for (tier, left) in [(1, 5), (2, 3), (3, 3)] {
        let (mut game, ours, theirs) = cursed(tier, &[1, 1]);
        game.reach(Blue, Shooting);
        game.answer(shot(theirs, ours));
        assert_eq!(game.unit(theirs).formation.models, left);
        game.reach(Red, StartOfTurn);
        assert!(game.table().lastings.is_empty());
    }
}

/// BATTLE-SHIELD.
#[test]
fn arcane_shield_wards_its_target_until_the_casters_next_turn() {
    for (tier, x) in [(2, 8.5), (3, 14.5)] {
        let (mut game, [mage, ward, bows]) =
            sure(Conjuration, tier).always(ToHit, 6).deadly().field([
                archmage(SHIELD).red(x, 0.0),
                infantry(20).red(0.0, 0.0),
                shooters(5, Crossbow).blue(0.0, 12.0),
            ]);
        game.answer(cast(mage, SHIELD, tier, ward));
        game.reach(Blue, Shooting);
        game.answer(shot(bows, ward));
        assert_eq!(game.needs(WardSave), [(5, 5)]);
        game.reach(Red, StartOfTurn);
        assert!(!game.has(ward, Special::Ward(5)));
    }
}

/// BATTLE-SHIELD, WIND-SELF.
#[test]
fn at_the_first_tier_it_wards_whatever_unit_the_caster_is_in() {
    let (mut game, [host, mage, other, _]) = sure(Conjuration, 1).field([
        infantry(10),
        archmage(SHIELD).joining(0),
        infantry(10).red(6.0, 0.0),
        onlookers(),
    ]);
    let warded = |game: &Game| [host, mage, other].map(|unit| game.has(unit, Special::Ward(5)));
    game.answer(cast(mage, SHIELD, 1, mage));
    assert_eq!(warded(&game), [true, true, false]);
    game.reach(Red, RemainingMoves);
    game.answer(order(mage, &[roam(0.0, 3.0)]));
    assert_eq!(warded(&game), [false, true, false]);

    let (mut game, [mage, unit, _]) =
        sure(Conjuration, 1).field([archmage(SHIELD).red(4.0, 0.0), infantry(10), onlookers()]);
    game.answer(cast(mage, SHIELD, 1, mage));
    game.reach(Red, RemainingMoves);
    game.answer(order(mage, &[Leg::Join(unit)]));
    assert!(game.has(unit, Special::Ward(5)));
}

/// WIND-SELF, CHALLENGE-ISSUE.
#[test]
fn a_wizard_who_hides_from_a_challenge_takes_the_ward_along() {
    let (mut game, [host, mage, _, lord]) = sure(Conjuration, 1).always(ToHit, 1).field([
        infantry(14),
        archmage(SHIELD).joining(0),
        infantry(14).blue(0.0, 0.0),
        hero().joining(2),
    ]);
    game.answer(cast(mage, SHIELD, 1, mage));
    while !game.allows(Answer::Nominate(lord)) {
        game.pass();
    }
    game.answer(Answer::Nominate(lord));
    game.answer(Answer::Done);
    if game.topic() == Some(Topic::Disgrace) {
        game.answer(Answer::Nominate(mage));
    }
    assert_eq!([host, mage].map(|unit| game.has(unit, Special::Ward(5))), [false, true]);
}

/// A unit that has advanced 1" and then been hastened, with an enemy 9.5" ahead.
fn hastened(tier: u8) -> (Game, Id, Id) {
    let arena = sure(RemainingMoves, tier).always(ChargeRange, 6);
    let (mut game, [mage, unit, foe]) =
        arena.field([archmage(URGENCY).red(9.0, 0.0), infantry(5), infantry(5).blue(0.0, 10.5)]);
    assert_eq!(game.refusal(cast(mage, URGENCY, tier, unit)), URGENCY);
    game.answer(advance(unit, 1.0));
    game.answer(cast(mage, URGENCY, tier, unit));
    (game, unit, foe)
}

/// BATTLE-URGENCY.
#[test]
fn arcane_urgency_gives_a_second_move_and_at_the_second_tier_a_march() {
    for (tier, farthest) in [(1, 4.0), (2, 8.0)] {
        let (mut game, unit, target) = hastened(tier);
        assert!(!game.allows(advance(unit, farthest + 0.1)));
        assert!(!game.allows(Answer::Charge { unit, target }) && game.allows(Answer::Done));
        game.answer(advance(unit, farthest));
        assert_eq!(game.unit(unit).placement.pose.at.vector().y, 1.0 + farthest);
    }
}

/// BATTLE-URGENCY.
#[test]
fn at_the_third_tier_the_unit_must_move_and_may_charge() {
    let (mut game, unit, target) = hastened(3);
    assert_eq!(game.prompt().unwrap().ask, Ask::MoveAgain { unit, haste: Haste::Step });
    assert_eq!(game.refusal(Answer::Done), rule::WIND_EDGE_PINNED);
    game.answer(Answer::Charge { unit, target });
    game.answer(Answer::React(Reaction::Hold));
    assert!(game.unit(unit).is_engaged());
}

/// BATTLE-URGENCY, WIND-EDGE-PINNED.
#[test]
fn a_unit_that_must_move_and_cannot_stays_where_it_is() {
    let fettered = hero().carrying(charm(Change::CannotMove)).did(Deed::Moved);
    let (mut game, [mage, unit, _]) =
        sure(RemainingMoves, 3).field([archmage(URGENCY).red(9.0, 0.0), fettered, onlookers()]);
    game.answer(cast(mage, URGENCY, 3, unit));
    assert!(game.was_told(rule::WIND_EDGE_PINNED));
    assert_eq!(game.prompt().unwrap().ask.units(), [mage]);
}

/// BATTLE-URGENCY, WIND-CONVEYANCE.
#[test]
fn only_the_third_tier_hastens_a_fleeing_unit_and_only_once_a_turn() {
    let (mut game, [first, second, routed, _]) = sure(DeclareCharges, 3).always(Flee, 1).field([
        archmage(URGENCY).red(9.0, 0.0),
        archmage(URGENCY).red(-9.0, 0.0),
        infantry(5).fleeing(),
        onlookers(),
    ]);
    game.reach(Red, RemainingMoves);
    assert_eq!(game.refusal(cast(first, URGENCY, 2, routed)), URGENCY);
    game.answer(cast(first, URGENCY, 3, routed));
    assert_eq!(game.rollers(Flee), [routed, routed]);
    assert_eq!(game.refusal(cast(second, URGENCY, 3, routed)), rule::WIND_CONVEYANCE);
}

/// BATTLE-URGENCY.
#[test]
fn rallying_is_not_a_move_that_can_be_repeated() {
    let (mut game, [mage, rallied, _]) = sure(Rally, 2).always(RallyTest, 1).field([
        archmage(URGENCY).red(9.0, 0.0),
        infantry(5).fleeing(),
        onlookers(),
    ]);
    game.reach(Red, RemainingMoves);
    assert_eq!(game.refusal(cast(mage, URGENCY, 2, rallied)), URGENCY);
}

fn frightened(tier: u8, target: Troop) -> Game {
    let arena = sure(Conjuration, tier).always(PanicTest, 6);
    let (mut game, [mage, target]) = arena.field([archmage(FLIGHT), target.blue(0.0, 9.0)]);
    game.answer(cast(mage, FLIGHT, tier, target));
    game
}

/// BATTLE-FLIGHT.
#[test]
fn cowardly_flight_forces_a_panic_test_that_is_harder_by_the_tier() {
    assert_eq!([1, 2, 3].map(|tier| frightened(tier, infantry(5)).goals(PanicTest)[0]), [7, 6, 4]);
    assert_saw!(frightened(1, infantry(5)), What::Moved { gait: Gait::FallBack, .. });
}

/// BATTLE-FLIGHT.
#[test]
fn the_fearless_test_too_and_give_ground() {
    let game = frightened(2, infantry(5).special(Special::ImmuneToPsychology));
    assert_eq!(game.unit(Id(1)).placement.pose, Pose::new((0.0, 11.0), Facing::SOUTH));
}

/// BATTLE-FLIGHT, PANIC-EXEMPT.
#[test]
fn each_spell_tests_a_unit_afresh() {
    let (mut game, [first, second, target]) = sure(Conjuration, 2).always(PanicTest, 1).field([
        archmage(FLIGHT),
        archmage(FLIGHT).red(3.0, 0.0),
        infantry(5).blue(0.0, 9.0),
    ]);
    game.answer(cast(first, FLIGHT, 2, target));
    game.answer(cast(second, FLIGHT, 2, target));
    assert_eq!(game.rollers(PanicTest), [target, target]);
}

/// BATTLE-FLIGHT, PANIC-EXEMPT.
#[test]
fn a_unit_that_is_fleeing_already_takes_no_test() {
    let game = frightened(2, infantry(5).fleeing());
    assert!(game.rolls(PanicTest).is_empty() && game.was_told(rule::PANIC_CAUSE));
}
