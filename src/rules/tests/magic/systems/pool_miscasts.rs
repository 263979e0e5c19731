//! The two miscast tables of the dice pools (POOL-MISCAST).

use super::*;

const HOST: Id = Id(1);
const FRIEND: Id = Id(2);
const ENEMY: Id = Id(3);
const ENEMY_WIZARD: Id = Id(4);

/// A wizard of level 3 in a regiment has miscast Blast at tier 2, leaving 4 dice in the pool.
fn miscast(magic: MagicSystem, total: u8, then: impl FnOnce(Arena) -> Arena) -> Game {
    let arena =
        under(magic, Shooting).pin(Casting, [1, 1]).pin(Miscast, [total / 2, total.div_ceil(2)]);
    let (mut game, _) = calm(then(arena).pin(PowerDice, [3]).always(LookOutSir, 1)).field([
        missiles(3).joining(1),
        infantry(14).red(0.0, -10.0),
        missiles(1).red(15.0, -10.0),
        infantry(10).blue(0.0, 2.0),
        missiles(2).blue(9.0, 2.0),
    ]);
    game.attempt(cast(CASTER, BLAST, 2, ENEMY), 2);
    game
}

fn plain(magic: MagicSystem, total: u8) -> Game {
    miscast(magic, total, |arena| arena)
}

fn hits(game: &Game) -> usize {
    game.needs(ToWound).iter().map(|&(hits, _)| hits).sum()
}

fn level(game: &Game) -> u8 {
    game.table().wizard(CASTER).unwrap().level
}

/// POOL-A-2, POOL-B-7.
#[test]
fn the_models_that_touch_the_wizard_are_hit() {
    let (eruption, detonation) = (plain(MagicSystem::Sixth, 2), plain(MagicSystem::Hybrid, 7));
    assert!((3..=5).contains(&hits(&detonation)), "{:#?}", detonation.story());
    assert_eq!(hits(&eruption), hits(&detonation) + 1);
    assert_eq!((eruption.pools()[0], detonation.pools()[0]), (4, 1));
}

/// POOL-A-3.
#[test]
fn a_thrown_wizard_casts_no_more_until_a_six() {
    let arena = |it: Arena| it.pin(Direction, [NORTH]).pin(Distance, [4]).pin(Outcome, [5, 6]);
    let mut game = miscast(MagicSystem::Sixth, 3, arena);
    assert_saw!(game, What::Parted { character: CASTER, host: HOST });
    assert!(game.unit(CASTER).centre().y > -7.0 && hits(&game) == 0);
    for stopped in [true, false] {
        game.reach(Blue, Command);
        game.reach(Red, Command);
        assert_eq!(game.is_stopped(CASTER), stopped);
    }
}

/// POOL-A-3.
#[test]
fn a_thrown_wizard_and_the_unit_that_they_meet_each_take_a_hit() {
    let arena = under(MagicSystem::Sixth, Shooting).pin(Casting, [1, 1]).pin(Miscast, [1, 2]);
    let (mut game, [caster, _, enemy]) = calm(arena.pin(Direction, [EAST]).pin(Distance, [6]))
        .field([
            missiles(1).red(0.0, -10.0),
            infantry(10).red(5.0, -10.0),
            infantry(10).blue(0.0, 2.0),
        ]);
    game.attempt(cast(caster, BLAST, 1, enemy), 2);
    assert_eq!(game.needs(ToWound), [(1, 2), (1, 2)]);
}

/// POOL-A-4.
#[test]
fn the_opponent_casts_a_spell_that_is_no_harder_which_power_dice_may_dispel() {
    let mut game = plain(MagicSystem::Sixth, 4);
    let tiers = game.gambits().into_iter().filter_map(|gambit| match gambit {
        Gambit::Loose(cast) if cast.aim == Aim::Unit(HOST) => Some((cast.spell.clone(), cast.tier)),
        _ => None,
    });
    assert_eq!(tiers.collect::<Vec<_>>(), [(BLAST, 2), (WIND_BLAST, 1), (MINDRAZOR, 2)]);
    game.choose(|it| matches!(it, Gambit::Loose(cast) if cast.spell == BLAST));
    assert_eq!(game.asked(), Some(Red));
    game.answer(Answer::Done);
    assert!(game.saw(|it| matches!(it, What::SpellReleased(cast) if cast.wizard == ENEMY_WIZARD)));
    assert_eq!(game.rolls(Casting).len(), 1);
}

/// POOL-A-5, POOL-A-6, POOL-A-8.
#[test]
fn the_middle_results_stop_the_wizard_or_the_side() {
    let stopped = |game: &Game| [CASTER, FRIEND].map(|id| game.is_stopped(id));
    let (entranced, jolted, ebbed) =
        (plain(MagicSystem::Sixth, 5), plain(MagicSystem::Sixth, 7), plain(MagicSystem::Sixth, 9));
    assert!(entranced.table().is_under(entranced.unit(CASTER), &Change::Defenceless));
    assert_eq!((stopped(&entranced), stopped(&jolted)), ([true, false], [true, false]));
    assert_eq!(jolted.needs(ToWound), [(1, 5)]);
    assert_eq!((stopped(&ebbed), ebbed.pools()[0]), ([true, true], 0));
}

/// POOL-A-10, POOL-A-12.
#[test]
fn the_high_results_cost_the_spell() {
    let (seared, last) = (plain(MagicSystem::Sixth, 10), plain(MagicSystem::Sixth, 12));
    assert_eq!((level(&seared), hits(&seared), seared.released(&BLAST)), (2, 1, false));
    assert_eq!((level(&last), last.released(&BLAST)), (3, true));
    assert_eq!(
        [seared, last].map(|it| it.known(CASTER)),
        [[WIND_BLAST, MINDRAZOR], [WIND_BLAST, MINDRAZOR]]
    );
}

/// POOL-B-2, POOL-B-5.
#[test]
fn a_cascade_is_wider_than_a_detonation_and_may_take_the_wizard() {
    let blast = |total, then| {
        miscast(MagicSystem::Hybrid, total, |it| it.always(UnderTemplate, 6).pin(Outcome, [then]))
    };
    let (taken, spared, detonation) = (blast(2, 3), blast(4, 4), blast(6, 1));
    assert!(hits(&spared) > hits(&detonation) && hits(&detonation) > 5);
    assert_eq!((taken.unit(CASTER).is_gone(), taken.pools()[0]), (true, 4));
    assert_eq!((spared.unit(CASTER).is_gone(), spared.pools()[0]), (false, 1));
    assert_eq!(detonation.pools()[0], 1);
}

/// POOL-B-8.
#[test]
fn feedback_hits_every_friendly_wizard() {
    let game = plain(MagicSystem::Hybrid, 8);
    assert_eq!((game.needs(ToWound), game.pools()[0]), (vec![(1, 2), (1, 2)], 1));
}

/// POOL-B-10.
#[test]
fn power_drain_takes_levels_and_spells_and_at_level_zero_all_magic() {
    let drained =
        |die| miscast(MagicSystem::Hybrid, 11, |it| it.pin(Outcome, [die]).pin(RandomChoice, [2]));
    let (two, three) = (drained(4), drained(6));
    assert_eq!(
        (level(&two), two.known(CASTER), two.is_stopped(CASTER)),
        (1, vec![WIND_BLAST], true)
    );
    assert_eq!((level(&three), three.known(CASTER)), (0, vec![]));
}
