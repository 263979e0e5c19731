//! The lance formation.

use super::prelude::*;
use crate::rules::Who;

fn lance(models: u16) -> Troop {
    cavalry(models).formed(FormationKind::Lance)
}

/// FORM-LANCE.
#[test]
fn each_rank_is_one_wider_and_centred_with_the_standard_at_the_point() {
    let knights = lance(7).command(&[Officer::Champion, Officer::Standard]).red(0.0, 0.0);
    let (game, [id, _]) = Arena::at(RemainingMoves).field([knights, onlookers()]);
    let (unit, places) = (game.unit(id), game.unit(id).places());
    assert_eq!(
        (unit.wedge().collect::<Vec<_>>(), unit.frontage(), unit.is_column()),
        (vec![1, 2, 3, 1], 3, false)
    );
    assert!(places.iter().map(|it| it.offset.x).sum::<f64>().abs() < 1e-9);
    assert!(places.iter().any(|it| it.who == Who::Officer(Officer::Standard) && it.rank == 0));
    assert_eq!(game.refusal(order(id, &[Leg::Turn(1)])), rule::FORM_LANCE);
    assert_eq!(game.refusal(order(id, &[Leg::Redress(4)])), rule::FORM_LANCE);
}

/// FORM-LANCE.
#[test]
fn the_whole_outside_of_a_lance_fights_and_it_scores_for_its_shape() {
    let (game, [knights, _]) =
        clash(bloodless(), lance(10).rushed(FOE, Face::Front, 6), infantry(20));
    // Seven riders and their horses.
    assert_eq!(game.attacks_of(knights).iter().map(|it| it.0).sum::<u16>(), 14);
    assert!(
        game.scored(Red, "Lance 1") && game.scored(Red, "Ranks 1"),
        "{:?}",
        game.combat_result(Red)
    );
}

/// FORM-LANCE.
#[test]
fn a_lance_that_is_charged_standing_is_blunted() {
    let (game, [knights, _]) =
        clash(bloodless(), lance(9), infantry(20).rushed(Id(0), Face::Front, 3));
    let unit = game.unit(knights);
    assert_eq!((unit.formation.kind, unit.frontage()), (FormationKind::CloseOrder, 3));
    assert!(!game.scored(Red, "Lance 1"));
}
