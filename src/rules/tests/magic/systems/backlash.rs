//! What loose mana does.

use super::{
    miracles::{weaver, weaving},
    *,
};

const HOST: Id = Id(1);

/// An Apprentice in a regiment fails one die more than these, which are rolled for the backlash.
fn backlash(dice: &[u8], then: impl FnOnce(Arena) -> Arena) -> Game {
    let arena = weaving(Shooting, then).always(Casting, 6).pin(Miscast, dice.to_vec());
    let (mut game, [_, _, _, enemy]) = calm(arena.always(LookOutSir, 1)).field([
        weaver(1).joining(1),
        infantry(14).red(0.0, -10.0),
        weaver(1).red(25.0, -20.0),
        infantry(10).blue(0.0, 10.0),
    ]);
    game.attempt(cast(CASTER, BLAST, 1, enemy), dice.len() as u8 + 1);
    game
}

/// MIR-LOOSE, MIR-BACKLASH-1.
#[test]
fn skill_contains_so_many_failed_dice_and_the_rest_are_rolled() {
    assert!(backlash(&[], |it| it).mishaps().is_empty());
    let game = backlash(&[2], |it| it);
    assert_eq!((game.mishaps(), game.pools()[0]), (vec!["MIR-BACKLASH-1"], 8));
    assert_eq!([CASTER, Id(2)].map(|id| game.is_stopped(id)), [true, false]);
}

/// MIR-LOOSE.
#[test]
fn a_completed_spell_is_resolved_before_its_backlash() {
    let arena = weaving(Shooting, |it| it.pin(Casting, [1, 1, 6, 6]).pin(Miscast, [1]));
    let mut game = unopposed(arena, weaver(1));
    game.attempt(blast(1), 4);
    let at =
        |wanted: fn(&What) -> bool| game.events.iter().position(|it| wanted(&it.what)).unwrap();
    assert!(
        at(|it| matches!(it, What::SpellReleased(_))) < at(|it| matches!(it, What::Miscast { .. }))
    );
}

/// MIR-LOOSE, MIR-BACKLASH-3.
#[test]
fn the_pool_loses_a_die_for_each_that_failed_and_the_lower_row_befalls_too() {
    let game = backlash(&[1, 2], |it| it);
    assert_eq!((game.pools()[0], game.is_stopped(CASTER)), (4, true));
}

/// MIR-BACKLASH-7.
#[test]
fn the_unit_takes_d6_hits_and_on_a_six_one_wounds_the_caster() {
    for (die, hurt) in [(5, 0), (6, 1)] {
        let game = backlash(&[3, 4], |it| it.pin(NumberOfHits, [die]));
        assert_eq!((game.needs(ToWound), game.unit(CASTER).wounds.hurt), (vec![(5, 2)], hurt));
    }
}

/// MIR-BACKLASH-7.
#[test]
fn a_lone_caster_takes_every_hit_and_each_wounds_with_no_roll() {
    let dice = |it: Arena| it.always(Casting, 6).pin(Miscast, [3, 4]).pin(NumberOfHits, [2]);
    let mut game = unopposed(weaving(Shooting, dice), weaver(1));
    game.attempt(blast(1), 3);
    assert_eq!((game.unit(CASTER).wounds.hurt, game.needs(ToWound)), (2, vec![]));
}

/// MIR-BACKLASH-12.
#[test]
fn a_horror_kills_the_caster_or_hands_them_to_the_enemy() {
    for (die, horrors) in [(4, 0), (5, 1)] {
        let game = backlash(&[6, 6], |it| it.pin(NumberOfHits, [1]).pin(WillTest, [die]));
        let table = game.table();
        let risen: Vec<_> =
            table.bodies_of(Blue).filter(|it| table.wizard(it.id).is_some()).collect();
        assert_eq!((game.unit(CASTER).is_gone(), risen.len()), (true, horrors));
        assert!(risen.iter().all(|it| it.player == Blue && gap(&game, it.id, HOST) >= 0.99));
    }
}

/// MIR-BACKLASH-18.
#[test]
fn a_rift_hits_what_it_touches_drifts_each_turn_and_collapses_on_a_double_one() {
    let arena = |it: Arena| {
        it.pin(NumberOfHits, [1])
            .pin(WillTest, [1])
            .pin(Distance, [3, 4, 1, 1])
            .pin(Direction, [EAST])
    };
    let mut game = backlash(&[6, 6, 6], arena);
    let start = game.forms()[0].centre();
    assert!(game.needs(ToWound)[1].0 > 5, "{:#?}", game.story());
    game.reach(Red, Command);
    assert_near(game.forms()[0].centre(), (start.x + 7.0, start.y));
    game.reach(Blue, Command);
    game.reach(Red, Command);
    assert_eq!(game.forms(), []);
}
