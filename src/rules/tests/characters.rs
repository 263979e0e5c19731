//! Characters, alone and in units.

mod chariots;
mod ranks;
mod shooting;

use super::prelude::*;

/// CHAR-JOIN.
#[test]
fn a_character_takes_a_place_in_the_front_rank_or_beside_it_if_its_base_misfits() {
    let rider = hero().profile(|it| it.base = (30, 60));
    let (game, [host, lord, _, _]) = Arena::at(Shooting).field([
        infantry(9).red(0.0, 0.0),
        hero().joining(0),
        rider.joining(0),
        onlookers(),
    ]);
    let unit = game.unit(host);
    let place = unit.place_of(lord).unwrap();
    assert_eq!((place.rank, place.file), (0, 2));
    assert!((unit.size().x - (5.0 * 25.0 + 30.0) / 25.4).abs() < 1e-9);
    assert_eq!((game.table().strength(unit), game.table().rank_bonus(unit)), (11, 1));
}

/// CHAR-LOOKOUT.
#[test]
fn shots_spare_a_character_among_five_troopers_and_are_shared_among_fewer() {
    let hurt = |troopers| {
        let (mut game, [bows, host, lord]) = murderous(Shooting).field([
            shooters(7, Crossbow).files(7).red(0.0, 0.0),
            infantry(troopers).blue(0.0, 9.0),
            hero().joining(1),
        ]);
        assert_eq!(game.refusal(shot(bows, lord)), rule::CHAR_LOOKOUT);
        game.answer(shot(bows, host));
        assert!(game.unit(host).is_gone() && game.unit(lord).is_lone());
        game.unit(lord).wounds.hurt
    };
    assert_eq!([hurt(5), hurt(3)], [0, 2]);
}

/// CHAR-LONE, SHOOT-MODS.
#[test]
fn a_lone_character_close_to_troops_can_be_picked_only_as_the_nearest_target() {
    let (mut game, [bows, _, sheltered, forward, apart]) = murderous(Shooting).field([
        shooters(5, Crossbow).red(0.0, 0.0),
        infantry(5).blue(0.0, 9.0),
        hero().blue(5.0, 10.0),
        hero().blue(-4.0, 7.0),
        hero().blue(-8.0, 10.0),
    ]);
    assert_eq!(game.refusal(shot(bows, sheltered)), rule::CHAR_LONE);
    assert!(game.allows(shot(bows, apart)));
    game.answer(shot(bows, forward));
    assert_eq!(game.needs(ToHit), [(5, 5)]);
}

/// CHAR-MELEE, CORE-CASUALTY.
#[test]
fn only_touching_models_strike_a_character_and_nobody_fights_in_its_place() {
    let arena = Arena::at(Combat).pin(ToHit, [6, 6, 6]).always(ToHit, 1).deadly();
    let (mut game, [unit, host, lord]) = arena.field([
        infantry(5).stat(Stat::I, 5).red(0.0, 0.0),
        infantry(19).blue(0.0, 0.0),
        hero().stat(Stat::W, 2).joining(1),
    ]);
    game.answer(Answer::SingleOut(lord));
    assert_eq!(game.attacks_of(unit), [(3, 5), (2, 5)]);
    assert!(game.unit(lord).is_gone());
    assert_eq!(game.unit(host).formation.models, 19, "the spare wound does not spill");
    assert_eq!(game.combat_result(Red), ["Wounds 2"]);
    assert_eq!(game.attacks_of(host), [(9, 3)]);
}

/// CHAR-MELEE, CHAR-LONE.
#[test]
fn a_character_fights_on_when_its_unit_is_slain_and_then_has_no_flank() {
    let (mut game, [_, host, lord]) = murderous(Combat).field([
        infantry(5).stat(Stat::I, 5).red(-BASE, 0.5 * BASE).facing(90.0),
        infantry(2).blue(0.0, 0.0),
        hero().joining(1),
    ]);
    game.finish(Combat);
    assert!(game.unit(host).is_gone());
    assert_eq!(game.attacks_of(lord), [(1, 3)]);
    assert_eq!(game.combat_result(Red), ["Wounds 2", "Massed infantry 1"]);
}

/// CHAR-JOIN, FLEE-MOVE.
#[test]
fn a_character_flees_and_is_lost_with_its_unit() {
    let routed = infantry(5).red(0.0, -21.0).facing(180.0).fleeing();
    let (mut game, [_, lord, _]) =
        Arena::at(DeclareCharges).always(Flee, 6).field([routed, hero().joining(0), onlookers()]);
    assert!(game.unit(lord).conditions.fleeing);
    game.finish(RemainingMoves);
    assert_eq!(game.unit(lord).placement.whereabouts, Whereabouts::Gone(Fate::FledTheField));
}
