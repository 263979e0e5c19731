//! Conjure Elemental Spirit.

use super::*;
use crate::{content::Going, rules::Burst};

const CASTER: Id = Id(0);
const FIRE: u8 = 0;
const WATER: u8 = 1;
const EARTH: u8 = 2;
const AIR: u8 = 3;

/// A spirit that moves at random goes north, by 3 on each die that is not pinned first.
fn arena(tier: u8) -> Arena {
    sure(Shooting, tier).always(Direction, NORTH).always(PanicTest, 1)
}

fn conjure(tier: u8, aspect: u8) -> Answer {
    let aim = Aim::Template(disc(0.0, 0.0, if tier == 1 { 3.0 } else { 5.0 }));
    Answer::Cast(Cast { wizard: CASTER, spell: SPIRIT, tier, aspect, aim, points: 0 })
}

fn caster() -> Troop {
    archmage(SPIRIT).red(0.0, -15.0)
}

/// A spirit has been conjured at the origin, and has moved at random as blue's turn starts.
fn loosed<const N: usize>(
    arena: Arena,
    tier: u8,
    aspect: u8,
    troops: [Troop; N],
) -> (Game, [Id; N]) {
    let (mut game, ids) = arena.always(Distance, 3).always(NumberOfHits, 3).field(troops);
    game.answer(conjure(tier, aspect));
    game.reach(Blue, StartOfTurn);
    game.answer(Answer::Done);
    (game, ids)
}

/// A block of 20 in the spirit's way, whose middle is 6" north of the origin.
fn block() -> Troop {
    ironclad(infantry(20)).stat(Stat::T, 5).blue(0.0, 4.0)
}

fn unharmed(arena: Arena) -> Arena {
    arena.always(ToWound, 6).always(ArmourSave, 6).always(CharacteristicTest, 1)
}

fn bursts(game: &Game, wanted: Burst) -> usize {
    let is_one = |what: &What| matches!(what, What::Blast { burst, .. } if *burst == wanted);
    game.events.iter().filter(|event| is_one(&event.what)).count()
}

/// Releases the spirit as red's next turn starts, before it moves again.
fn release(game: &mut Game) {
    game.reach(Red, StartOfTurn);
    game.answer(Answer::Release(game.table().templates[0].id));
}

/// ELEM-SPIRIT, ELEM-SPIRIT-FIRE, ELEM-SPIRIT-WATER, ELEM-SPIRIT-EARTH, ELEM-SPIRIT-AIR.
#[test]
fn each_element_hits_what_it_touches_by_its_tier() {
    for (aspect, by_tier) in [
        (FIRE, [(5, 5, Some(4)), (6, 4, Some(4)), (9, 3, Some(5))]),
        (WATER, [(5, 2, None), (6, 2, None), (9, 2, None)]),
        (EARTH, [(5, 4, Some(4)), (6, 3, Some(4)), (9, 2, Some(5))]),
        (AIR, [(5, 5, Some(3)), (6, 4, Some(3)), (9, 3, Some(4))]),
    ] {
        let hits = |tier| loosed(unharmed(arena(tier)), tier, aspect, [caster(), block()]).0;
        assert_eq!(TIERS.map(|tier| hits(tier).first_hits().unwrap()), by_tier, "{aspect}");
    }
}

/// ELEM-SPIRIT, ELEM-SPIRIT-AIR.
#[test]
fn it_moves_one_die_or_two_in_every_turn_and_air_twice_as_far() {
    for (tier, aspect, y) in
        [(1, FIRE, 3.0), (2, WATER, 6.0), (3, EARTH, 6.0), (1, AIR, 6.0), (2, AIR, 12.0)]
    {
        let (mut game, _) = loosed(arena(tier), tier, aspect, [caster(), onlookers()]);
        assert_near(game.forms()[0].centre(), (0.0, y));
        game.reach(Red, StartOfTurn);
        game.answer(Answer::Done);
        assert_near(game.forms()[0].centre(), (0.0, 2.0 * y));
    }
}

/// ELEM-SPIRIT, WIND-FORMULATION.
#[test]
fn only_at_the_third_tier_does_it_stay_on_a_unit() {
    let ends_at = |tier| {
        let (game, _) = loosed(unharmed(arena(tier)), tier, EARTH, [caster(), block()]);
        game.forms()[0].centre().y
    };
    let [first, second, third] = TIERS.map(ends_at);
    // The first is too slow to clear the unit, and stops at its edge.
    assert!((2.4..2.5).contains(&first) && (10.4..10.6).contains(&second) && third == 6.0);
}

/// ELEM-SPIRIT.
#[test]
fn it_blocks_sight_and_is_dangerous_ground() {
    for tier in TIERS {
        let (mut game, [_, bow, foe]) = arena(tier).field([
            caster(),
            shooters(1, Crossbow).red(0.0, -3.0),
            infantry(1).blue(0.0, 4.0),
        ]);
        assert!(game.allows(shot(bow, foe)));
        game.answer(conjure(tier, FIRE));
        assert!(!game.allows(shot(bow, foe)));
        assert!(game.table().patches().all(|patch| patch.going == Going::Dangerous));
    }
}

/// ELEM-SPIRIT.
#[test]
fn its_caster_may_send_it_towards_the_closest_nexus_of_its_element() {
    for (aspect, spot) in [(FIRE, (3.0, 0.0)), (WATER, (-3.0, 0.0)), (EARTH, (0.0, -3.0))] {
        let arena = arena(1).terrain(TerrainKind::Vent, (8.0, 0.0), (2.0, 2.0));
        let arena = arena.terrain(TerrainKind::Marsh, (-12.0, 0.0), (2.0, 2.0));
        let (mut game, _) = arena.pin(Distance, [3]).field([caster(), onlookers()]);
        game.answer(conjure(1, aspect));
        game.reach(Blue, StartOfTurn);
        assert_eq!(game.asked(), Some(Red));
        game.answer(Answer::Agree);
        assert_near(game.forms()[0].centre(), spot);
    }
}

/// WIND-EDGE-SPIRIT.
#[test]
fn with_no_nexus_to_seek_or_on_one_it_moves_at_random() {
    let on_a_vent = arena(1).terrain(TerrainKind::Vent, (0.0, 0.0), (2.0, 2.0));
    for arena in [arena(1), on_a_vent] {
        let troops = [wizard(3, &[SPIRIT]).red(0.0, -15.0), onlookers()];
        let (mut game, _) = arena.pin(Distance, [3]).field(troops);
        game.answer(conjure(1, FIRE));
        game.reach(Blue, StartOfTurn);
        assert_near(game.forms()[0].centre(), (0.0, 3.0));
    }
}

/// ELEM-SPIRIT-FIRE, SR-FLAMMABLE.
#[test]
fn fire_alone_stops_the_flammable_from_regenerating() {
    for (tier, aspect, rolls) in [(1, FIRE, 0), (2, FIRE, 0), (3, FIRE, 0), (1, EARTH, 1)] {
        let trolls = block().special(Special::Regeneration(2)).special(Special::Flammable);
        let (game, _) = loosed(arena(tier).deadly(), tier, aspect, [caster(), trolls]);
        assert_eq!(game.rolls(Regeneration).len(), rolls);
    }
}

/// ELEM-SPIRIT-FIRE.
#[test]
fn fire_pulses_on_each_model_wholly_under_it_after_its_move_and_as_it_leaves() {
    let arena = unharmed(arena(3).pin(ArmourSave, [6; 9]).pin(ArmourSave, [1]));
    let (mut game, [_, unit]) = loosed(arena, 3, FIRE, [caster(), block().stat(Stat::W, 3)]);
    assert_eq!([game.needs(ToWound)[1], game.needs(ArmourSave)[1]], [(12, 2), (12, 6)]);
    assert_eq!((game.unit(unit).wounds.hurt, bursts(&game, Burst::Scorch)), (2, 1));
    release(&mut game);
    assert_eq!((game.needs(ToWound)[2], game.forms()), ((12, 2), vec![]));
}

/// ELEM-SPIRIT-WATER.
#[test]
fn water_wounds_on_the_armour_value_and_on_a_six_with_none() {
    for (armour, needs) in [(Armour::Unarmoured, 6), (Armour::HeavyArmour, 5)] {
        let foe = infantry(20).wearing(armour).blue(0.0, 4.0);
        let (game, _) = loosed(arena(1).deadly(), 1, WATER, [caster(), foe]);
        assert_eq!(game.first_hits(), Some((5, needs, None)));
    }
}

/// ELEM-SPIRIT-WATER.
#[test]
fn water_holds_a_unit_that_fails_on_its_lowest_strength_until_it_has_passed() {
    for (die, held) in [(2, false), (3, true)] {
        let arena = arena(3).always(ToWound, 1).pin(CharacteristicTest, [die]);
        let weakling = hero().stat(Stat::S, 2).joining(1);
        let (mut game, [_, unit, _]) = loosed(arena, 3, WATER, [caster(), block(), weakling]);
        game.reach(Blue, RemainingMoves);
        assert_eq!(game.allows(advance(unit, 1.0)), !held);
        game.reach(Red, StartOfTurn);
        game.answer(Answer::Done);
        assert!(!game.table().is_pinned(game.unit(unit)));
    }
}

/// ELEM-SPIRIT-EARTH.
#[test]
fn earth_makes_terrain_within_twelve_inches_dangerous_for_a_round_and_again_as_it_leaves() {
    let arena = arena(3).terrain(TerrainKind::Hill, (15.4, 6.0), (2.0, 2.0));
    let arena = arena.terrain(TerrainKind::Field, (-15.6, 6.0), (2.0, 2.0));
    let goings =
        |game: &Game| game.table().patches().take(2).map(|it| it.going).collect::<Vec<_>>();
    let (mut game, _) = loosed(arena, 3, EARTH, [caster(), onlookers()]);
    assert_eq!(goings(&game), [Going::Dangerous, Going::Difficult]);
    game.reach(Red, StartOfTurn);
    assert_eq!(goings(&game), [Going::Open, Going::Difficult]);
    game.answer(Answer::Release(game.effect()));
    assert_eq!(goings(&game), [Going::Dangerous, Going::Difficult]);
}

/// ELEM-SPIRIT-AIR.
#[test]
fn air_pushes_a_unit_that_fails_a_strength_test_along_its_path_and_into_others() {
    for tier in TIERS {
        let pushed = |die, behind| {
            let arena = unharmed(arena(tier).pin(CharacteristicTest, [die]));
            let far_side = ironclad(infantry(5)).blue(4.5, behind);
            let (game, [_, unit, _]) = loosed(arena, tier, AIR, [caster(), block(), far_side]);
            (game.unit(unit).placement.pose.at.vector().y.round(), game.needs(ToWound))
        };
        assert_eq!([pushed(3, 20.0).0, pushed(4, 20.0).0], [4.0, 6.0]);
        let (y, hits) = pushed(4, 9.0);
        assert_eq!((y, &hits[1..3]), (5.0, &[(5, 5), (5, 3)][..]));
    }
}

/// ELEM-SPIRIT-AIR.
#[test]
fn lightning_strikes_the_biggest_base_within_twelve_inches_and_again_as_the_spirit_leaves() {
    let arena = arena(3).pin(MultipleWounds, [1, 3]).deadly();
    let (mut game, [_, beast, ..]) = loosed(
        arena,
        3,
        AIR,
        [
            caster(),
            ironclad(monster()).stat(Stat::W, 10).blue(15.0, 11.0),
            infantry(5).blue(-6.0, 12.0),
            chariot().blue(-16.0, 10.0),
        ],
    );
    assert_eq!((game.needs(ToWound), game.needs(ArmourSave)), (vec![(1, 3); 2], vec![(1, 6); 2]));
    assert_eq!(game.unit(beast).wounds.hurt, 3);
    release(&mut game);
    assert_eq!(bursts(&game, Burst::Lightning), 2);
}

/// ELEM-SPIRIT-AIR.
#[test]
fn the_caster_breaks_a_tie_for_the_lightning() {
    let troops = [caster(), monster().red(8.0, 12.0), monster().blue(-8.0, 12.0)];
    let (game, [_, ours, theirs]) = loosed(arena(3), 3, AIR, troops);
    assert_eq!(game.asked(), Some(Red));
    assert_eq!(game.options(), [Answer::Pick(theirs), Answer::Pick(ours)]);
}
