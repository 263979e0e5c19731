//! Stones, and the models under a blast.

use super::{battery, harmless};
use crate::rules::{Form, tests::prelude::*};

const HIT: u8 = 2;
const ARROW: u8 = 3;
const EAST: u8 = 46;

/// Five ranks of five, with their centre 10" north of the middle.
fn square(troop: Troop) -> Troop {
    troop.blue(0.0, 10.0 - 2.5 * BASE)
}

fn scattering(arena: Arena, scatter: u8, artillery: u8) -> Arena {
    arena.pin(Scatter, [scatter]).pin(Artillery, [artillery]).pin(Direction, [EAST])
}

/// How far east of its target's centre a stone falls, if it falls on the table.
fn drift(arena: Arena, fire: Fire) -> Option<f64> {
    let (mut game, [unit, target]) = arena.field([battery(StoneThrower), square(infantry(25))]);
    game.answer(Answer::Shoot { unit, target, fire });
    game.events.iter().find_map(|event| match &event.what {
        What::Blast { form: Form::Disc { centre, .. }, .. } => Some(centre.vector().x.round()),
        _ => None,
    })
}

/// WM-STONE, TPL-DICE.
#[test]
fn a_hit_stays_and_an_arrow_carries_the_stone_as_far_as_the_artillery_die() {
    let aimed = |scatter, artillery| {
        drift(scattering(harmless(), scatter, artillery), Fire::Aimed).unwrap()
    };
    assert_eq!([1, 2, 3, 4, 5].map(|face| aimed(ARROW, face)), [2.0, 4.0, 6.0, 8.0, 10.0]);
    assert_eq!([1, 2, 3, 4, 5, 6].map(|face| aimed(face, 2)), [0.0, 0.0, 4.0, 4.0, 4.0, 4.0]);
}

/// TPL-DICE.
#[test]
fn a_stone_that_scatters_even_partly_off_the_table_is_lost() {
    let across = |width: f64| {
        drift(scattering(harmless(), ARROW, 5).terms(|terms| terms.table.0 = width), Fire::Aimed)
    };
    assert_eq!([22.0, 24.0].map(across), [None, Some(10.0)]);
}

/// WM-STONE.
#[test]
fn an_indirect_shot_needs_no_sight_and_even_a_hit_drifts_by_the_roll_less_skill() {
    let wooded = || harmless().terrain(TerrainKind::Wood, (0.0, 0.0), (20.0, 3.0));
    let indirect = |scatter, artillery| {
        drift(scattering(wooded(), scatter, artillery), Fire::Indirect).unwrap()
    };
    assert_eq!([indirect(HIT, 1), indirect(HIT, 4), indirect(ARROW, 4)], [0.0, 5.0, 8.0]);
    let (game, [unit, target]) = wooded().field([battery(StoneThrower), square(infantry(25))]);
    assert_eq!(game.refusal(shot(unit, target)), rule::LOS_SIGHT);
}

/// WM-STONE, WM-PROFILES.
#[test]
fn a_stone_cannot_be_dropped_within_twelve_inches() {
    let troops = [battery(Mortar), infantry(20).blue(0.0, 1.4), infantry(5).blue(16.0, -4.0)];
    let (game, [unit, near, far]) = harmless().field(troops);
    assert_eq!(
        [near, far].map(|target| game.objection(shot(unit, target))),
        [Some(rule::WM_STONE), None]
    );
}

/// TPL-HIT, WM-PROFILES.
#[test]
fn the_wholly_covered_are_hit_the_partly_covered_on_a_four_and_the_centre_hardest() {
    let shelled = |weapon| {
        let arena =
            scattering(harmless(), HIT, 1).pin(UnderTemplate, [4, 6, 3]).always(UnderTemplate, 1);
        let (mut game, [unit, target]) = arena.field([battery(weapon), square(infantry(25))]);
        game.answer(shot(unit, target));
        (game.needs(UnderTemplate), game.needs(ToWound))
    };
    assert_eq!(shelled(StoneThrower), (vec![(12, 4)], vec![(1, 2), (2, 3)]));
    assert_eq!(shelled(Mortar), (vec![(12, 4)], vec![(1, 2), (12 + 2, 5)]));
}

/// WM-PROFILES, SR-MULTI-WOUND.
#[test]
fn only_the_model_under_the_centre_takes_multiple_wounds() {
    let arena =
        scattering(murderous(Shooting), HIT, 1).pin(UnderTemplate, [6, 6]).always(UnderTemplate, 1);
    let troops = [battery(StoneThrower), square(infantry(25).stat(Stat::W, 9))];
    let (mut game, [unit, target]) = arena.always(MultipleWounds, 3).field(troops);
    game.answer(shot(unit, target));
    assert_eq!(game.unit(target).wounds.hurt, 3 + 2);
}

/// CHAR-LOOKOUT, CMD-CHAMPION.
#[test]
fn a_trooper_takes_the_hit_for_a_character_or_champion_on_a_two_if_five_stand_by() {
    let hurt = |troopers: u16, dice: [u8; 2]| {
        let arena = scattering(murderous(Shooting), HIT, 1)
            .always(UnderTemplate, 6)
            .always(MultipleWounds, 1);
        let (mut game, [unit, host, lord]) = arena.pin(LookOutSir, dice).field([
            battery(Mortar),
            infantry(troopers).stat(Stat::W, 9).command(&[Officer::Champion]).blue(0.0, 9.0),
            hero().joining(1),
        ]);
        game.answer(shot(unit, host));
        (game.unit(lord).wounds.hurt, game.unit(host).wounds.champion_hurt)
    };
    assert_eq!([hurt(9, [2, 2]), hurt(9, [1, 2]), hurt(9, [2, 1])], [(0, 0), (1, 0), (0, 1)]);
    assert_eq!(hurt(4, [6, 6]), (1, 1));
}

/// WM-STONE.
#[test]
fn a_blast_on_skirmishers_is_centred_on_a_model() {
    let band = infantry(4).files(2).formed(FormationKind::Skirmish).blue(0.0, 9.0);
    let arena = scattering(harmless(), HIT, 1).always(UnderTemplate, 1);
    let (mut game, [unit, target]) = arena.field([battery(StoneThrower), band]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToWound)[0], (1, 2));
}
