//! Mana weaving: the pool, weaving, unbinding and disjunction.

use super::*;
use crate::{
    content::{Harm as Blow, LJOSALFAR},
    rules::{
        damage::Defence,
        magic::systems::miracles::{Rank, will},
    },
};

/// Fey blood gives one die, and every disjunction fails, once the dice pinned here have run out.
pub(super) fn weaving(sub_phase: SubPhase, then: impl FnOnce(Arena) -> Arena) -> Arena {
    then(under(MagicSystem::Miracles, sub_phase)).always(PowerDice, 1).always(WillTest, 6)
}

pub(super) fn weaver(level: u8) -> Troop {
    wizard(level, &[BLAST])
}

fn mana(game: &Game) -> Option<i16> {
    game.table().held(CASTER).map(|held| held.casting.thrown.total)
}

/// An Adept has 2 of the 4 mana of Blast at tier 2. Later dice all pass.
fn half_woven(then: impl FnOnce(Arena) -> Arena, rival: Troop) -> Game {
    let arena = weaving(Shooting, then).pin(Casting, [4, 1, 5]).always(Casting, 1);
    let mut game = duel(arena, weaver(2), rival);
    game.attempt(blast(2), 3);
    game
}

fn unbind(game: &mut Game, dice: u8) {
    game.reach(Blue, Conjuration);
    game.choose(|gambit| matches!(gambit, Gambit::Unbind { wizard: RIVAL, .. }));
    game.throw(dice);
}

/// MIR-RANK, MIR-CHANNEL.
#[test]
fn each_caster_puts_will_and_skill_into_the_pool_and_an_army_has_one_archmage() {
    let pool = |level| unopposed(weaving(Shooting, |it| it), weaver(level)).pools();
    assert_eq!([1, 2, 3, 4].map(pool), [[5, 0], [6, 0], [9, 0], [11, 0]]);
    let (mut game, [_, second, ..]) = weaving(Shooting, |it| it).field([
        weaver(4).red(0.0, -10.0),
        weaver(4).red(5.0, -10.0),
        weaver(1).red(10.0, -10.0).fleeing(),
        infantry(10).blue(0.0, 2.0),
    ]);
    assert_eq!((game.pools(), Rank::of(&game.table(), second).unwrap().name), ([20, 0], "Mage"));
    game.finish(EndOfTurn);
    assert_eq!(game.pools(), [0, 0]);
}

/// MIR-WILL.
#[test]
fn will_follows_leadership_or_rank() {
    let of = |troop: Troop| {
        let game = duel(weaving(Shooting, |it| it), weaver(1), troop);
        will(&game.table(), game.unit(RIVAL))
    };
    assert_eq!([6, 7, 8, 9].map(|ld| of(infantry(5).stat(Stat::Ld, ld))), [2, 3, 3, 4]);
    assert_eq!([2, 3].map(|level| of(weaver(level))), [4, 5]);
}

/// MIR-CIRCLES, MIR-BORROW.
#[test]
fn a_caster_knows_every_spell_of_its_circles_and_no_counterspell() {
    let game = unopposed(weaving(Shooting, |it| it), weaver(2));
    assert_eq!(game.known(CASTER), [BLAST, ARROWS, URGENCY, SHIELD, FLIGHT]);
    assert_eq!(game.refused(blast(3)), "MIR-CIRCLES");
    let circles = [(LJOSALFAR.to_owned(), 1), ("battle-magic".to_owned(), 1)];
    let game =
        unopposed(weaving(Shooting, |it| it), weaver(2).caster(|it| it.circles = circles.into()));
    let known: Vec<_> = game.known(CASTER).iter().map(RuleId::to_string).collect();
    assert_eq!(
        known,
        ["MIR-GLAMOUR", "MIR-DRAUGHT", "BATTLE-BLAST", "BATTLE-ARROWS", "BATTLE-SHIELD"]
    );
}

/// MIR-FEY.
#[test]
fn fey_blood_gives_d3_dice_and_a_weakness_to_plain_iron() {
    let game = unopposed(
        weaving(Conjuration, |it| it.pin(PowerDice, [6])),
        weaver(1).caster(|it| it.fey = true),
    );
    let toughness = |rules| {
        let (harm, attack) = (Blow { strength: 3, ap: 0, rules }, Attack::new(AttackKind::Blow));
        Defence::of(&game.table(), None, game.unit(CASTER), &harm, attack).toughness
    };
    assert_eq!(
        (game.pools()[0], toughness(vec![]), toughness(vec![Special::MagicalAttacks])),
        (8, 2, 3)
    );
}

/// MIR-WEAVE.
#[test]
fn each_die_at_or_under_will_is_a_mana_and_a_spell_is_rolled_for_once_in_its_window() {
    let mut game = unopposed(weaving(Shooting, |it| it.pin(Casting, [4, 5, 1])), weaver(3));
    assert_eq!(game.refused(cast(CASTER, SHIELD, 1, CASTER)), "WIND-ENCHANTMENT");
    game.answer(blast(1));
    assert_eq!(game.most_dice(), Some(9));
    game.throw(2);
    assert!(game.released(&BLAST) && game.pools()[0] == 7 && !game.allows(blast(2)));
}

/// MIR-WEAVE.
#[test]
fn magic_resistance_adds_to_the_cost() {
    let resistant = infantry(10).special(Special::MagicResistance(1)).blue(0.0, 2.0);
    let arena = weaving(Shooting, |it| it.always(Casting, 1));
    let (mut game, _) = arena.field([weaver(1).red(0.0, -10.0), resistant]);
    game.attempt(blast(1), 2);
    assert_eq!((mana(&game), game.table().held(CASTER).unwrap().casting.value), (Some(2), 3));
}

/// MIR-PARTIAL, MIR-ONE.
#[test]
fn a_half_woven_spell_is_finished_in_the_next_turn_and_bars_any_other() {
    let mut game = half_woven(|it| it, infantry(5));
    assert_eq!(mana(&game), Some(2));
    game.reach(Red, Conjuration);
    assert!(!game.allows(cast(CASTER, SHIELD, 1, CASTER)));
    game.reach(Red, Shooting);
    game.throw(2);
    assert_eq!((mana(&game), game.released(&BLAST)), (None, true));
}

/// MIR-PARTIAL.
#[test]
fn it_lapses_with_no_die_and_is_wasted_on_a_target_that_has_gone() {
    let mut idle = half_woven(|it| it, infantry(5));
    idle.reach(Red, Shooting);
    idle.answer(Answer::Done);
    idle.finish(EndOfTurn);
    assert_eq!(mana(&idle), None);
    let mut game = half_woven(|it| it, infantry(5));
    game.reach(Red, RemainingMoves);
    game.referee(Act::Remove(TARGET));
    game.reach(Red, Shooting);
    game.throw(2);
    assert_eq!((mana(&game), game.outcomes()), (None, vec![CastOutcome::Failed]));
}

/// MIR-UNBIND.
#[test]
fn each_success_within_reach_removes_a_mana_in_one_roll_a_turn() {
    let mut short = half_woven(|it| it, weaver(2));
    short.reach(Blue, Conjuration);
    assert_ne!(short.topic(), Some(Topic::Unbind));
    for (dice, left) in [([5, 6], Some(1)), ([5, 5], None)] {
        let mut game = half_woven(|it| it.pin(Unbinding, dice), weaver(3));
        unbind(&mut game, 2);
        assert_eq!((mana(&game), game.pools()[1]), (left, 7));
        assert_ne!(game.topic(), Some(Topic::Unbind));
    }
}

/// MIR-ACTIVE.
#[test]
fn a_lasting_spell_ends_once_the_successes_that_cast_it_have_been_gathered() {
    let arena = weaving(Shooting, |it| it.always(Casting, 1).always(Unbinding, 1));
    let illusionist = weaver(2).caster(|it| it.circles = [("illusionism".to_owned(), 2)].into());
    let mut game = duel(arena, illusionist, weaver(3));
    game.attempt(formulate(CASTER, COLUMN, 1, disc(0.0, -4.0, 3.0)), 6);
    unbind(&mut game, 5);
    assert_eq!(game.counted(game.effect(), Count::Unbinding), 5);
    game.reach(Red, Command);
    unbind(&mut game, 1);
    assert_eq!(game.forms(), []);
}

/// MIR-ITEM.
#[test]
fn an_item_unbinds_once_with_no_roll() {
    let (name, text, changes) = ("Shears".to_owned(), String::new(), vec![Change::Unbinds(1)]);
    let bearer = hero().carrying(Item { name, kind: ItemKind::Talisman, points: 0, text, changes });
    let arena = calm(weaving(Shooting, |it| it.pin(Casting, [1, 1])));
    let troops = [weaver(2).red(0.0, -10.0), infantry(10).blue(0.0, 2.0), bearer.blue(8.0, -6.0)];
    let (mut game, _) = arena.field(troops);
    game.attempt(blast(2), 2);
    game.reach(Blue, Conjuration);
    game.choose(|gambit| matches!(gambit, Gambit::Unravel { bearer: RIVAL, .. }));
    assert_eq!((mana(&game), game.gambits().len()), (Some(1), 0));
}

/// MIR-DISJUNCTION, MIR-WEAVE.
#[test]
fn a_unit_that_passes_its_will_test_is_untouched_and_the_spell_is_not_repeated() {
    for (die, hit) in [(3, false), (4, true)] {
        let mut game = unopposed(
            weaving(Shooting, |it| it.always(Casting, 1).pin(WillTest, [die])),
            weaver(1),
        );
        game.attempt(blast(1), 2);
        assert_eq!((game.goals(WillTest), !game.rolls(ToWound).is_empty()), (vec![3], hit));
        assert!(!game.allows(blast(1)));
    }
}

/// MIR-DISJUNCTION.
#[test]
fn a_caster_in_the_unit_lends_their_will_and_a_spell_aimed_at_will_allows_no_test() {
    let arena = || calm(weaving(Conjuration, |it| it.always(Casting, 1)));
    let troops = || [weaver(2).red(0.0, -10.0), infantry(10).blue(0.0, 2.0), weaver(3).joining(1)];
    for (spell, dice, tests) in [(ARROWS, 2, vec![5]), (FLIGHT, 5, vec![])] {
        let (mut game, _) = arena().field(troops());
        game.attempt(cast(CASTER, spell, 1, TARGET), dice);
        assert_eq!((game.outcomes(), game.goals(WillTest)), (vec![CastOutcome::Cast], tests));
    }
}

/// MIR-DISJUNCTION.
#[test]
fn each_unit_under_a_storm_tests_once_when_it_first_comes_under_it() {
    let dice = |it: Arena| it.always(Casting, 1).pin(WillTest, [1, 6, 1, 6, 1]);
    let (mut game, [_, friends, late, lucky, unlucky]) = weaving(Conjuration, dice).field([
        weaver(3).studying("elementalism").red(0.0, -10.0),
        infantry(10).red(6.0, -10.0),
        infantry(5).red(20.0, -6.0),
        infantry(10).blue(-4.0, 0.0),
        infantry(10).blue(4.0, 0.0),
    ]);
    game.attempt(cast(CASTER, STORM, 2, CASTER), 6);
    assert_eq!(game.rollers(WillTest), [CASTER, friends, lucky, unlucky]);
    game.reach(Red, RemainingMoves);
    game.answer(order(CASTER, &[roam(6.0, -6.0)]));
    let paces = [CASTER, friends, lucky, unlucky, late].map(|unit| game.stat(unit, Stat::M));
    assert_eq!((paces, game.rolls(WillTest).len()), ([4, 3, 4, 3, 4], 5));
}

/// MIR-BOUND.
#[test]
fn a_bound_spell_rolls_two_dice_against_its_printed_value() {
    let mut game =
        unopposed(weaving(Shooting, |it| it.pin(Casting, [3, 4])), hero().carrying(ring(Some(2))));
    game.answer(blast(2));
    assert_eq!((game.goals(Casting), game.released(&BLAST)), (vec![9], true));
}

/// MIR-STRESS.
#[test]
fn each_lost_round_adds_stress_and_each_two_cost_a_point_of_leadership() {
    let arena = weaving(Combat, |it| it.always(ToHit, 1).always(BreakTest, 1));
    let (mut game, [_, loser]) =
        arena.field([infantry(20).red(0.0, 0.0), infantry(5).blue(0.0, 0.0)]);
    for (stress, leadership) in [(1, 7), (2, 6)] {
        game.finish(Combat);
        assert_eq!(
            (game.counted(loser, Count::Stress), game.stat(loser, Stat::Ld)),
            (stress, leadership)
        );
        game.finish(EndOfTurn);
    }
}
