//! Deceptive Mirroring.

use super::*;

fn images(game: &Game) -> Vec<Id> {
    game.table().ids(|unit| unit.image_of == Some(MAGE) && unit.is_on_table())
}

/// Three images stand for the wizard, and the next dice of the miscast are these.
fn tripled(arena: Arena, dice: &[u8], other: Troop) -> (Game, Id) {
    let arena = arena.pin(Outcome, [3]).pin(Outcome, dice.to_vec());
    let (game, [_, other]) = miscast(arena, [mage(), other]);
    (game, other)
}

/// MISCAST-45.
#[test]
fn infantry_and_cavalry_are_replaced_by_two_to_four_images_and_others_by_two() {
    let count = |die, mage| {
        let (game, _) = miscast(rolling(&[45]).pin(Outcome, [die]), [mage, foe()]);
        assert!(!game.unit(MAGE).is_on_table() && !game.unit(MAGE).is_gone());
        images(&game).len()
    };
    assert_eq!([1, 3, 6].map(|die| count(die, mage())), [2, 3, 4]);
    let riders = [TroopType::LightCavalry, TroopType::MonstrousCreature];
    assert_eq!(riders.map(|troop| count(6, mounted(mage(), troop))), [4, 2]);
}

/// MISCAST-45.
#[test]
fn they_move_apart_but_channel_and_cast_as_one_wizard_from_any_of_them() {
    let arena = rolling(&[45]).always(Casting, 5).always(Channelling, 1);
    let (mut game, foe) = tripled(arena, &[1; 6], foe());
    let [first, second, third] = images(&game)[..] else { panic!("{:#?}", game.story()) };
    game.reach(Red, RemainingMoves);
    assert_eq!(game.prompt().unwrap().ask.units(), [first, second, third]);
    game.channel(first, 2);
    assert_eq!(game.prompt(), None);
    game.reach(Red, Conjuration);
    game.answer(cast_with(2, second, ARROWS, 2, foe));
    assert_eq!(game.refusal(cast(third, ARROWS, 2, foe)), rule::WIND_WHO);
    assert_eq!(game.refusal(cast_with(1, third, ROBE, 2, third)), rule::WIND_DECLARE);
}

/// MISCAST-45.
#[test]
fn a_slain_image_was_the_real_one_if_a_d3_beats_the_number_left() {
    for (die, left) in [(4, 2), (5, 0)] {
        let arena = rolling(&[45]).always(ToHit, 6).deadly();
        let (mut game, bows) =
            tripled(arena, &[1, 1, 1, die], shooters(5, Crossbow).blue(0.0, 9.0));
        game.reach(Blue, Shooting);
        let mut shots = images(&game).into_iter().map(|image| shot(bows, image));
        game.answer(shots.find(|shot| game.allows(shot.clone())).unwrap());
        assert_eq!((images(&game).len(), game.unit(MAGE).is_gone()), (left, left == 0));
    }
}

/// MISCAST-45.
#[test]
fn each_vanishes_on_a_four_as_any_turn_ends_and_the_last_is_the_wizard() {
    let (mut game, _) = tripled(rolling(&[45]), &[4, 3, 3, 3, 4], foe());
    let all = images(&game);
    game.finish(EndOfTurn);
    assert_eq!(images(&game), all[1..]);
    game.reach(Blue, EndOfTurn);
    assert!(images(&game).is_empty() && game.unit(MAGE).is_on_table());
    assert_eq!(game.unit(MAGE).placement.pose, game.unit(all[1]).placement.pose);
    assert!(game.table().lastings.is_empty());
}

/// MISCAST-45.
#[test]
fn with_none_left_the_wizard_returns_from_reserve_on_a_leadership_test_or_is_lost() {
    let faded = |die| {
        let (mut game, _) = tripled(rolling(&[45]).always(LeadershipTest, die), &[4; 3], foe());
        game.finish(EndOfTurn);
        game
    };
    assert_eq!(faded(4).unit(MAGE).placement.whereabouts, Whereabouts::Gone(Fate::Taken));
    let mut game = faded(3);
    game.reach(Red, CompulsoryMoves);
    assert_eq!(game.prompt().unwrap().ask.units(), [MAGE]);
}

/// WIND-EDGE-AGAIN.
#[test]
fn an_image_that_would_be_mirrored_rolls_again() {
    let (game, _) = tripled(rolling(&[33, 45, 45, 23]), &[], foe());
    assert_eq!(results(&game), ["MISCAST-33", "MISCAST-45", "MISCAST-45", "MISCAST-23"]);
    assert_eq!(Vec::from_iter(images(&game).into_iter().map(|it| game.stat(it, Stat::M))), [2; 3]);
}

/// MISCAST-45, WIND-EDGE-ROOM.
#[test]
fn images_stand_outside_the_wizards_unit_and_combat() {
    let troops = [mage().joining(1), infantry(9), infantry(10).blue(0.0, 0.0)];
    let (game, [_, host, foe]) = miscast(rolling(&[45]), troops);
    assert!(game.unit(host).company.guests.is_empty() && images(&game).len() > 1);
    assert!(images(&game).into_iter().all(|image| gap(&game, image, foe) > 0.97));
}
