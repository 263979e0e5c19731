//! Who may cast what, and the casting roll.

use super::*;
use crate::rules::CastOutcome;

/// A wizard of level 2 casts Blast at tier 2, which needs 9.
fn blast(arena: Arena, dice: [u8; 2], points: u8, target: Troop) -> Game {
    let troops = [wizard(2, &[BLAST]).points(3), target.blue(0.0, 9.0)];
    let (mut game, [mage, target]) = arena.pin(Casting, dice).pin(Miscast, HARMLESS).field(troops);
    game.answer(cast_with(points, mage, BLAST, 2, target));
    game
}

fn takes_effect(dice: [u8; 2], points: u8, target: Troop) -> bool {
    blast(Arena::at(Shooting), dice, points, target).saw(|it| matches!(it, What::SpellReleased(_)))
}

/// WIND-ROLL, WIND-DECLARE, SR-MAGIC-RESIST.
#[test]
fn the_roll_adds_level_and_points_less_the_best_magic_resistance() {
    assert!(takes_effect([3, 4], 0, infantry(20)) && !takes_effect([3, 3], 0, infantry(20)));
    assert!(takes_effect([2, 3], 2, infantry(20)) && !takes_effect([2, 3], 1, infantry(20)));
    let resistant = [Special::MagicResistance(1), Special::MagicResistance(2)];
    let warded = || infantry(20).profile(|it| it.rules.extend(resistant));
    assert!(takes_effect([4, 5], 0, warded()) && !takes_effect([4, 4], 0, warded()));
}

/// WIND-DECLARE, WIND-WHO.
#[test]
fn a_failed_spell_uses_up_its_points_and_its_attempt_but_stops_no_other() {
    let troops = [wizard(2, &[ARROWS, FLIGHT]).points(3), infantry(5).blue(0.0, 9.0)];
    let (mut game, [mage, foe]) = Arena::at(Conjuration).pin(Casting, [1, 2]).field(troops);
    game.answer(cast_with(2, mage, ARROWS, 2, foe));
    assert_eq!(game.refusal(cast(mage, ARROWS, 3, foe)), rule::WIND_WHO);
    assert_eq!(game.refusal(cast_with(2, mage, FLIGHT, 2, foe)), rule::WIND_DECLARE);
    assert!(game.allows(cast_with(1, mage, FLIGHT, 2, foe)));
    game.reach(Red, Conjuration);
    assert!(game.allows(cast(mage, ARROWS, 2, foe)));
}

/// WIND-MISHAP.
#[test]
fn a_double_one_fails_and_miscasts() {
    let game = blast(Arena::at(Shooting), [1, 1], 3, infantry(20));
    assert_saw!(game, What::CastDecided { outcome: CastOutcome::Mishap, .. });
    assert_saw!(game, What::Miscast { .. });
    assert_never!(game, What::SpellReleased(_));
}

/// WIND-FORCE.
#[test]
fn a_double_six_always_succeeds_after_its_miscast() {
    let warded = || infantry(20).special(Special::MagicResistance(9));
    let game = blast(Arena::at(Shooting), [6, 6], 0, warded());
    let when = |wanted: fn(&What) -> bool| game.events.iter().position(|it| wanted(&it.what));
    let miscast = when(|it| matches!(it, What::Miscast { .. })).unwrap();
    assert!(when(|it| matches!(it, What::SpellReleased(_))) > Some(miscast));

    let game = blast(Arena::at(Shooting).house_rule(HouseRule::SafeForce), [6, 6], 0, warded());
    assert_saw!(game, What::SpellReleased(_));
    assert_never!(game, What::Miscast { .. });
}

/// WIND-RESOLVE.
#[test]
fn a_spell_dies_with_its_caster() {
    let arena = Arena::at(Shooting).pin(Miscast, [5, 4]).always(ToWound, 1).pin(Outcome, [1]);
    let game = blast(arena, [6, 6], 0, infantry(20));
    assert!(game.unit(Id(0)).is_gone() && game.was_told(rule::WIND_RESOLVE));
    assert_never!(game, What::SpellReleased(_));
}

/// WIND-TIERS, WIND-HEX, WIND-MISSILE, WIND-CONVEYANCE, WIND-COUNTER.
#[test]
fn a_spell_must_be_known_and_cast_in_its_own_sub_phase_at_a_tier_of_the_era() {
    let troops = || [wizard(4, &[ARROWS, BLAST, URGENCY, DISPEL]), infantry(5).blue(0.0, 9.0)];
    let (game, [mage, foe]) = Arena::at(Conjuration).field(troops());
    let refusal = |spell, tier| game.refusal(cast(mage, spell, tier, foe));
    assert_eq!([0, 1, 4].map(|tier| refusal(ARROWS, tier)), [rule::WIND_TIERS; 3]);
    assert_eq!(
        [FLIGHT, BLAST, URGENCY, DISPEL].map(|spell| refusal(spell, 2)),
        [rule::WIND_GENERATE, rule::WIND_MISSILE, rule::WIND_CONVEYANCE, rule::WIND_COUNTER]
    );
    let (game, _) = Arena::at(Shooting).limited().field(troops());
    assert_eq!([1, 2, 3].map(|it| game.allows(cast(mage, BLAST, it, foe))), [true, true, false]);
    assert_eq!(game.refusal(cast(mage, ARROWS, 1, foe)), rule::WIND_HEX);
}

/// WIND-TARGET, WIND-HEX, WIND-ENCHANTMENT.
#[test]
fn a_target_is_in_arc_in_range_out_of_combat_and_of_the_right_side() {
    let (game, [host, mage, _, near, far, behind, engaged]) = Arena::at(Conjuration).field([
        infantry(5).red(0.0, 0.0),
        wizard(2, &[FLIGHT, SHIELD]).joining(0),
        infantry(5).red(-8.0, 10.0),
        infantry(5).blue(3.0, 5.0),
        infantry(5).blue(0.0, 15.1),
        infantry(5).blue(0.0, -8.0),
        infantry(5).blue(-8.0, 10.0),
    ]);
    assert!(game.allows(cast(mage, FLIGHT, 2, near)) && game.allows(cast(mage, SHIELD, 2, host)));
    for target in [far, behind, engaged, host] {
        assert_eq!(game.refusal(cast(mage, FLIGHT, 2, target)), rule::WIND_TARGET);
    }
    assert_eq!(game.refusal(cast(mage, SHIELD, 2, near)), rule::WIND_TARGET);
}

/// WIND-WHO, MOVE-MARCH.
#[test]
fn fleeing_stops_all_spells_marching_stops_missiles_and_combat_all_but_self() {
    let mage = || wizard(2, &[BLAST, SHIELD]);
    let asked = |sub_phase, mage| {
        Arena::at(sub_phase).field([mage, infantry(5).blue(0.0, 9.0)]).0.prompt().is_some()
    };
    assert!(
        !asked(Conjuration, mage().fleeing())
            && !asked(Shooting, mage().condition(Condition::Marched(true)))
    );
    assert!(asked(Shooting, mage().did(Deed::Moved)));

    let (game, [mage, _]) =
        Arena::at(Conjuration).limited().field([mage(), infantry(5).blue(0.0, 0.0)]);
    assert!(game.allows(cast(mage, SHIELD, 1, mage)));
    assert_eq!(game.refusal(cast(mage, SHIELD, 2, mage)), rule::WIND_WHO);
}

/// WIND-ASSAILMENT, COMBAT-LOSSES.
#[test]
fn an_assailment_is_cast_at_the_wizards_initiative_and_counts_in_the_melee() {
    let arena = sure(Combat, 2).pin(NumberOfHits, [2]).always(ToHit, 1).deadly();
    let (mut game, [mage, foe, other]) =
        arena.field([archmage(SWORD).stat(Stat::I, 4), infantry(5).blue(0.0, 0.0), onlookers()]);
    game.pass_to(|ask| *ask == Ask::Assail { wizard: mage });
    assert_eq!(game.refusal(cast(mage, SWORD, 2, other)), rule::WIND_ASSAILMENT);
    game.answer(cast(mage, SWORD, 2, foe));
    game.finish(Combat);
    assert_eq!(game.attacks_of(foe), [(2, 3)]);
    assert_eq!(game.combat_result(Red), ["Wounds 3"]);
}

/// DMG-ORDER.
#[test]
fn a_wizard_removed_in_a_melee_scores_its_remaining_wounds() {
    let arena = Arena::at(Combat).pin(Casting, [1, 1]).pin(Miscast, [5, 4]).pin(Outcome, [1]);
    let (mut game, [mage, foe]) =
        arena.always(ToWound, 1).field([archmage(SWORD), infantry(5).blue(0.0, 0.0)]);
    game.assail(cast(mage, SWORD, 2, foe));
    assert_eq!(game.combat_result(Blue)[0], "Wounds 3");
}

/// WIND-STACK.
#[test]
fn the_same_enchantment_does_not_stack_within_a_turn() {
    let (mut game, [first, second, _]) =
        sure(Conjuration, 2).field([archmage(SHIELD), archmage(SHIELD).red(3.0, 0.0), onlookers()]);
    game.answer(cast(first, SHIELD, 2, first));
    game.answer(cast(second, SHIELD, 2, first));
    assert!(game.table().lastings.len() == 1 && game.was_told(rule::WIND_STACK));
}

/// WIND-EDGE-EXPIRY.
#[test]
fn a_timed_spell_outlives_its_caster_until_their_sides_next_turn() {
    let (mut game, [mage, ward, _]) =
        sure(Conjuration, 2).field([archmage(SHIELD).red(6.0, 0.0), infantry(5), onlookers()]);
    game.answer(cast(mage, SHIELD, 2, ward));
    game.referee(Act::Remove(mage));
    game.reach(Blue, EndOfTurn);
    assert!(game.is_under(ward, SHIELD));
    game.reach(Red, StartOfTurn);
    assert!(!game.is_under(ward, SHIELD));
}

/// WIND-ASSAILMENT, COMBAT-ORDER.
#[test]
fn models_slain_by_an_assailment_at_their_own_initiative_still_strike() {
    let arena = sure(Combat, 2).pin(NumberOfHits, [2]).always(ToHit, 1).deadly();
    let (mut game, [mage, foe]) = arena.field([archmage(SWORD), infantry(5).blue(0.0, 0.0)]);
    game.assail(cast(mage, SWORD, 2, foe));
    assert_eq!((game.unit(foe).formation.models, game.attacks_of(foe)), (2, vec![(5, 3)]));
}

/// WIND-ASSAILMENT, CHALLENGE-FIGHT.
#[test]
fn a_duelling_wizards_assailment_falls_on_the_rival_alone() {
    let arena = sure(Combat, 2).pin(NumberOfHits, [2]).always(ToHit, 1).always(BreakTest, 1);
    let (mut game, [_, mage, foe, rival]) = arena.deadly().field([
        infantry(9),
        archmage(SWORD).joining(0),
        infantry(9).blue(0.0, 0.0),
        hero().stat(Stat::W, 5).joining(2),
    ]);
    game.answer(Answer::Nominate(mage));
    game.answer(Answer::Nominate(rival));
    game.assail(cast(mage, SWORD, 2, foe));
    assert_eq!((game.unit(foe).formation.models, game.unit(rival).wounds.hurt), (9, 3));
}
