//! The four systems of dice pools.

use super::*;
use crate::content::Kin;

/// Where the winds are rolled, they are all 6s, nobody channels, and no limit is under 6.
pub(super) fn pooled(magic: MagicSystem, sub_phase: SubPhase) -> Arena {
    under(magic, sub_phase).always(PowerDice, 6).always(Channelling, 1).always(DiceLimit, 6)
}

/// Blast at tier 2, which needs 9, by a wizard of level 3 on these dice.
fn thrown(magic: MagicSystem, dice: &[u8], then: impl FnOnce(Arena) -> Arena) -> Game {
    let arena = then(pooled(magic, Shooting).pin(Casting, dice.to_vec()));
    let mut game = duel(arena.pin(Miscast, [3, 4]), missiles(3), wizard(3, &[DISPEL]));
    game.attempt(blast(2), dice.len() as u8);
    game
}

fn outcome(magic: MagicSystem, dice: &[u8]) -> (CastOutcome, usize) {
    let game = thrown(magic, dice, |arena| arena);
    (game.outcomes()[0], game.mishaps().len())
}

/// Whether these dice, rolled by a wizard of level 3 where that matters, stop a roll of 4, 5.
fn dispels(magic: MagicSystem, dice: &[u8]) -> bool {
    let mut game = thrown(magic, &[4, 5], |arena| arena.pin(Dispelling, dice.to_vec()));
    game.dispel_by((magic != MagicSystem::Sixth).then_some(RIVAL));
    game.throw(dice.len() as u8);
    !game.released(&BLAST)
}

/// POOL-6-DICE, POOL-6-DISPEL-DICE, POOL-H-DICE, POOL-TURN.
#[test]
fn levels_fill_the_pools_which_empty_when_the_turn_ends() {
    for magic in [MagicSystem::Sixth, MagicSystem::Hybrid] {
        let red = |level, x| missiles(level).red(x, -10.0);
        let blue = |level, x| missiles(level).blue(x, 10.0);
        let (mut game, _) = under(magic, Shooting).field([
            red(3, 0.0),
            red(1, 5.0),
            red(2, 10.0),
            red(4, 15.0).fleeing(),
            blue(3, 0.0),
            blue(1, 5.0),
            blue(2, 10.0),
        ]);
        assert_eq!(game.pools(), [8, 6]);
        game.finish(EndOfTurn);
        assert_eq!(game.pools(), [0, 0]);
        game.finish(StartOfTurn);
        assert_eq!(game.pools(), [6, 8]);
    }
}

/// POOL-6-DISPEL-DICE.
#[test]
fn dwarfs_begin_with_four_dispel_dice_and_a_runesmith_adds_one() {
    let thane = hero().general().profile(|it| it.kin = Kin::Dwarf).caster(|it| it.runesmith = true);
    assert_eq!(duel(under(MagicSystem::Sixth, Shooting), missiles(1), thane).pools(), [3, 5]);
}

/// POOL-8-DICE, POOL-8-CHANNEL, POOL-ET-DICE.
#[test]
fn the_winds_fill_the_pools_and_each_wizard_may_channel_a_die() {
    let pools = |magic, winds: &[u8], channelled: [u8; 2]| {
        let arena = under(magic, Shooting).pin(PowerDice, winds.to_vec());
        duel(arena.pin(Channelling, channelled), missiles(1), missiles(1)).pools()
    };
    assert_eq!(pools(MagicSystem::Eighth, &[2, 5], [5, 6]), [7, 6]);
    assert_eq!(pools(MagicSystem::Eighth, &[6, 6], [6, 1]), [12, 6]);
    assert_eq!(pools(MagicSystem::EndTimes, &[5, 1, 4, 2], [6, 1]), [13, 9]);
    assert_eq!(pools(MagicSystem::EndTimes, &[6; 4], [6, 1]), [24, 12]);
}

/// POOL-CAST, POOL-SPELLS, POOL-6-CAST, POOL-8-CAST, POOL-H-CAST.
#[test]
fn each_system_has_its_own_most_dice_and_bonus() {
    for (magic, most, bonus) in
        [(MagicSystem::Sixth, 3, 0), (MagicSystem::Hybrid, 3, 2), (MagicSystem::Eighth, 6, 2)]
    {
        let mut game = unopposed(pooled(magic, Shooting).pin(Casting, [2, 3]), missiles(2));
        assert!((1..=3).all(|tier| game.allows(blast(tier))));
        let before = game.pools()[0];
        game.answer(blast(3));
        assert_eq!(game.most_dice(), Some(most));
        game.throw(2);
        assert_eq!((game.roll(Casting).bonus, game.goals(Casting)), (bonus, vec![12]));
        assert_eq!(game.pools()[0], before - 2);
    }
}

/// POOL-CAST.
#[test]
fn magic_resistance_lowers_the_total_and_an_empty_pool_casts_nothing() {
    let arena = calm(under(MagicSystem::Sixth, Shooting).pin(Casting, [2, 3, 2]));
    let resistant = infantry(10).special(Special::MagicResistance(2)).blue(0.0, 2.0);
    let (mut game, _) = arena.field([missiles(1).red(0.0, -10.0), resistant]);
    game.attempt(blast(1), 2);
    game.attempt(cast(CASTER, MINDRAZOR, 1, TARGET), 1);
    assert_eq!(game.rolls(Casting)[0].score, 3);
    assert!(!game.allows(cast(CASTER, WIND_BLAST, 1, TARGET)));
}

/// POOL-6-FORCE, POOL-6-MISCAST, POOL-H-FORCE, POOL-H-MISCAST, POOL-8-FORCE, POOL-BOTH.
#[test]
fn doubles() {
    use CastOutcome::*;
    for magic in [MagicSystem::Sixth, MagicSystem::Hybrid] {
        assert_eq!(outcome(magic, &[6, 6]), (IrresistibleForce, 0));
        assert_eq!(outcome(magic, &[1, 1, 6, 5]), (Failed, 1));
        assert_eq!(outcome(magic, &[1, 1, 6, 6]), (Failed, 1));
    }
    for magic in [MagicSystem::Eighth, MagicSystem::EndTimes] {
        assert_eq!(outcome(magic, &[1, 1, 6, 6]), (IrresistibleForce, 1));
        assert_eq!(outcome(magic, &[1, 1, 6, 5]), (Cast, 0));
    }
    assert_eq!(thrown(MagicSystem::Sixth, &[1, 1], |it| it).mishaps(), ["POOL-A-6"]);
    assert_eq!(thrown(MagicSystem::Hybrid, &[1, 1], |it| it).mishaps(), ["POOL-B-7"]);
}

/// POOL-8-FORCE.
#[test]
fn irresistible_force_miscasts_once_the_spell_is_resolved() {
    let game = thrown(MagicSystem::Eighth, &[6, 6], |arena| arena);
    let at =
        |wanted: fn(&What) -> bool| game.events.iter().position(|it| wanted(&it.what)).unwrap();
    let hits = at(|it| matches!(it, What::Roll(roll) if roll.purpose == ToWound));
    assert!(hits < at(|it| matches!(it, What::Miscast { .. })));
}

/// POOL-6-CAST, POOL-8-CAST, POOL-H-CAST.
#[test]
fn dice_under_three_fail_whatever_is_added_except_in_the_hybrid() {
    let casts = |magic, die| {
        let arena = pooled(magic, Shooting).pin(Casting, [die]);
        let mut game = unopposed(arena, missiles(1).carrying(charm(Change::Casting(5))));
        game.attempt(blast(1), 1);
        game.outcomes() == [CastOutcome::Cast]
    };
    for (magic, lenient) in [
        (MagicSystem::Sixth, false),
        (MagicSystem::Eighth, false),
        (MagicSystem::EndTimes, false),
        (MagicSystem::Hybrid, true),
    ] {
        assert_eq!([2, 3].map(|die| casts(magic, die)), [lenient, true], "{magic}");
    }
}

/// POOL-8-DISPEL, POOL-H-DISPEL.
#[test]
fn so_do_dispel_dice_in_the_eighth() {
    for (magic, stops) in [(MagicSystem::Eighth, false), (MagicSystem::Hybrid, true)] {
        let arena = pooled(magic, Shooting).pin(Casting, [5]).pin(Dispelling, [2]).scenario(|it| {
            it.lores.get_mut("battle-magic").unwrap().signature.as_mut().unwrap().tiers[0].value =
                6;
        });
        let mut game = duel(arena, missiles(1), missiles(4));
        game.attempt(blast(1), 1);
        game.dispel_by(Some(RIVAL));
        game.throw(1);
        assert_eq!((game.roll(Dispelling).score, game.released(&BLAST)), (6, !stops));
    }
}

/// POOL-DISPEL, POOL-6-DISPEL, POOL-8-DISPEL, POOL-H-DISPEL.
#[test]
fn a_dispel_matches_the_total() {
    assert!(
        dispels(MagicSystem::Sixth, &[4, 5])
            && !dispels(MagicSystem::Sixth, &[4, 4])
            && !dispels(MagicSystem::Sixth, &[1, 1, 6, 6])
    );
    assert!(
        dispels(MagicSystem::Hybrid, &[4, 5])
            && !dispels(MagicSystem::Hybrid, &[4, 4])
            && !dispels(MagicSystem::Hybrid, &[1, 1, 6, 5])
    );
    assert!(dispels(MagicSystem::Eighth, &[1, 1, 6, 5]) && !dispels(MagicSystem::Eighth, &[4, 4]));
    let mut game =
        thrown(MagicSystem::Eighth, &[5, 5, 5, 5], |arena| arena.pin(Dispelling, [6, 6]));
    game.dispel_by(None);
    game.throw(2);
    assert_eq!((game.roll(Dispelling).bonus, game.released(&BLAST)), (0, false));
    assert_eq!(game.pools()[1], 4);
}

/// POOL-8-BROKEN, POOL-H-CAST.
#[test]
fn only_the_eighth_breaks_concentration() {
    for (magic, breaks) in [
        (MagicSystem::Eighth, true),
        (MagicSystem::EndTimes, false),
        (MagicSystem::Hybrid, false),
        (MagicSystem::Sixth, false),
    ] {
        assert_eq!(thrown(magic, &[1, 2], |it| it).is_stopped(CASTER), breaks);
    }
    for (magic, dice, stopped) in [
        (MagicSystem::Eighth, [1, 2], true),
        (MagicSystem::Eighth, [6, 6], false),
        (MagicSystem::EndTimes, [1, 2], false),
    ] {
        let mut game = thrown(magic, &[4, 5], |arena| arena.pin(Dispelling, dice));
        game.dispel_by(Some(RIVAL));
        game.throw(2);
        assert_eq!([CASTER, RIVAL].map(|id| game.is_stopped(id)), [false, stopped]);
    }
}

/// POOL-COUNTER.
#[test]
fn a_counterspell_is_cast_with_dispel_dice_and_its_reroll_ignores_doubles() {
    for (again, survives) in [([1, 1, 6, 5], true), ([1, 2, 2, 2], false)] {
        let arena = |arena: Arena| arena.pin(Casting, [5, 5]).pin(Dispel, again);
        let mut game = thrown(MagicSystem::Sixth, &[3, 3, 3, 3], arena);
        game.choose(|it| matches!(it, Gambit::Counter { cast, .. } if cast.tier == 2));
        game.throw(2);
        assert_eq!((game.released(&BLAST), game.pools()), (survives, [1, 2]));
        assert!(game.mishaps().is_empty() && game.rolls(Dispelling).is_empty());
    }
}

/// POOL-REMAINS.
#[test]
fn a_spell_in_play_is_dispelled_against_its_value_with_power_dice() {
    let arena = under(MagicSystem::Sixth, Shooting).pin(Casting, [6, 6]).pin(Dispelling, [5, 6]);
    let mut game = unopposed(arena, wizard(2, &[COLUMN]));
    game.attempt(formulate(CASTER, COLUMN, 2, disc(0.0, -4.0, 5.0)), 2);
    game.reach(Blue, Conjuration);
    game.dispel_by(None);
    game.throw(2);
    assert_eq!((game.goals(Dispelling), game.forms(), game.pools()[1]), (vec![11], vec![], 0));
}

/// POOL-BOUND, POOL-6-BOUND, POOL-H-BOUND.
#[test]
fn where_levels_fill_the_pools_a_bound_spell_stands_at_its_casting_number_with_no_roll() {
    for (magic, power) in
        [(MagicSystem::Sixth, Some(2)), (MagicSystem::Hybrid, Some(1)), (MagicSystem::Hybrid, None)]
    {
        let mut game = unopposed(under(magic, Shooting), hero().carrying(ring(power)));
        assert_eq!(game.refused(blast(2)), "POOL-BOUND");
        game.answer(blast(1));
        game.dispel_by(None);
        game.throw(1);
        assert_eq!((game.rolls(Casting).len(), game.goals(Dispelling)), (0, vec![7]));
        assert_eq!(game.pools()[0], 2);
        assert!(!game.allows(blast(1)));
    }
}

/// POOL-8-BOUND.
#[test]
fn in_the_eighth_a_bound_spell_costs_dice_and_is_safe() {
    for dice in [[6, 6], [1, 2]] {
        let bearer = wizard(4, &[MINDRAZOR]).carrying(ring(Some(4)));
        let mut game = unopposed(pooled(MagicSystem::Eighth, Shooting).pin(Casting, dice), bearer);
        game.attempt(blast(1), 2);
        assert_eq!((game.goals(Casting), game.roll(Casting).bonus), (vec![7], 0));
        assert!(game.mishaps().is_empty() && !game.is_stopped(CASTER) && game.pools()[0] == 10);
    }
}

/// POOL-GENERATE, POOL-6-SPELLS, POOL-H-SPELLS, POOL-8-SPELLS, POOL-ET-SPELLS.
#[test]
fn wizards_share_spells_or_not_or_know_them_all() {
    let second_knows = |magic| {
        let arena = Arena::new().terms(|terms| terms.magic = magic);
        let troops =
            [wizard(1, &[SHIELD]).red(0.0, -15.0), wizard(2, &[]).red(5.0, -15.0), onlookers()];
        let (game, [_, second, _]) = arena.pin(SpellGeneration, [5, 5, 2, 6]).field(troops);
        game.battle.table().wizard(second).unwrap().spells.clone()
    };
    assert_eq!(
        [MagicSystem::Sixth, MagicSystem::Hybrid].map(second_knows),
        [[SHIELD, ARROWS], [SHIELD, ARROWS]]
    );
    assert_eq!(second_knows(MagicSystem::Eighth), [ARROWS, FLIGHT]);
    assert_eq!(second_knows(MagicSystem::EndTimes).len(), 7);
    assert!(!thrown(MagicSystem::Sixth, &[1, 2], |it| it).allows(blast(1)));
}

/// POOL-8-SPELLS.
#[test]
fn once_the_lore_is_exhausted_a_wizard_has_the_signature_and_then_nothing() {
    let arena = Arena::new().terms(|terms| terms.magic = MagicSystem::Eighth);
    let greedy = wizard(4, &[DISPEL, ARROWS, BARRIER, URGENCY, SHIELD, FLIGHT]).red(0.0, -15.0);
    let (game, [_, late, _]) = arena.field([greedy, wizard(3, &[]).red(5.0, -15.0), onlookers()]);
    assert_eq!(game.battle.table().wizard(late).unwrap().spells, [BLAST]);
}

/// POOL-ET-LIMIT, POOL-ET-DISPEL.
#[test]
fn in_the_end_times_a_die_limits_each_roll_once_it_is_declared() {
    let arena = under(MagicSystem::EndTimes, Shooting).always(PowerDice, 6).pin(DiceLimit, [3, 2]);
    let mut game = unopposed(arena.pin(Casting, [4, 4, 4]), missiles(2));
    game.answer(blast(2));
    assert_eq!(game.most_dice(), Some(3));
    game.throw(3);
    game.dispel_by(None);
    assert_eq!(game.most_dice(), Some(2));
}

/// POOL-ET-RECAST.
#[test]
fn a_spell_is_recast_until_it_fails_and_then_by_nobody_in_the_army() {
    let arena =
        pooled(MagicSystem::EndTimes, Shooting).pin(Casting, [4, 4, 1, 2]).pin(Dispelling, [6, 6]);
    let (mut game, [first, second, target]) = calm(arena).field([
        missiles(2).red(0.0, -10.0),
        missiles(2).red(6.0, -10.0),
        infantry(10).blue(0.0, 2.0),
    ]);
    game.attempt(cast(first, BLAST, 2, target), 2);
    game.dispel_by(None);
    game.throw(2);
    game.attempt(cast(first, BLAST, 2, target), 2);
    assert!(!game.allows(cast(first, BLAST, 1, target)));
    assert_eq!(game.refused(cast(second, BLAST, 1, target)), "POOL-ET-RECAST");
}

/// POOL-ET-GREAT.
#[test]
fn an_end_times_spell_needs_level_three_and_nothing_stops_it() {
    let wall = |y: f64| {
        let line = crate::rules::Form::Line(vec![(-4.0, y).into(), (4.0, y).into()]);
        formulate(CASTER, BARRIER, 3, line)
    };
    let arena = || pooled(MagicSystem::EndTimes, Shooting).pin(Casting, [5, 5, 5]);
    assert_eq!(unopposed(arena(), missiles(2)).refused(wall(-5.0)), "POOL-ET-GREAT");
    let mut game = duel(arena(), missiles(3), missiles(4));
    game.attempt(wall(-5.0), 3);
    assert!(game.released(&BARRIER) && !game.allows(wall(-3.0)));
    game.reach(Blue, Conjuration);
    assert_ne!(game.topic(), Some(Topic::Dispel));
}
