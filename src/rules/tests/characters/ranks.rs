//! Where characters and the command group stand.

use crate::rules::{Unit, Who, tests::prelude::*};

const COMMAND: [Officer; 3] = [Officer::Champion, Officer::Standard, Officer::Musician];

fn based(base: (u16, u16)) -> Troop {
    hero().profile(|it| it.base = base)
}

/// Each rank from its left: a letter for an officer or a trooper, and a character's id.
fn plan(unit: &Unit) -> Vec<String> {
    let places = unit.places();
    let sign = |rank, file| {
        let there =
            places.iter().find(|it| it.ranks().contains(&rank) && it.files().contains(&file));
        there.map_or(" ".to_owned(), |place| match place.who {
            Who::Trooper => ".".to_owned(),
            Who::Officer(officer) => format!("{officer:?}")[..1].to_owned(),
            Who::Character(id) => id.0.to_string(),
        })
    };
    let rank = |rank| (0..unit.frontage()).map(|file| sign(rank, file)).collect();
    (0..unit.ranks()).map(rank).collect()
}

/// A character has just walked into ten troopers, five wide.
fn joined(character: Troop, troops: Troop) -> Game {
    let troops = [troops, character.red(0.0, 2.5), onlookers()];
    let (mut game, [host, lord, _]) = Arena::at(RemainingMoves).field(troops);
    game.answer(order(lord, &[Leg::Join(host)]));
    game
}

/// CMD-STANDARD.
#[test]
fn the_standard_is_in_the_middle_of_the_command_group() {
    let (game, [unit, _]) = Arena::at(Rally).field([infantry(5).command(&COMMAND), onlookers()]);
    assert_eq!(plan(game.unit(unit)), [".MSC."]);
}

/// CHAR-JOIN, CHAR-RETIRED.
#[test]
fn a_surplus_character_goes_to_the_rear_where_it_neither_leads_nor_fights_nor_shoots() {
    let surplus = hero().stat(Stat::Ld, 10).profile(|it| it.missile = Some(Longbow));
    let field = |arena: Arena, y| {
        arena.field([
            infantry(12).command(&COMMAND),
            hero().joining(0),
            hero().joining(0),
            surplus.clone().joining(0),
            infantry(5).blue(0.0, y),
        ])
    };
    let (mut game, [host, first, _, last, _]) = field(bloodless(), 0.0);
    assert_eq!(plan(game.unit(host)), ["MS12C", ".....", "..3.."]);
    assert_eq!(game.table().nerve(game.unit(host)).leadership, 7);
    assert!(!game.options().contains(&Answer::Nominate(last)));
    game.finish(Combat);
    assert_eq!([first, last].map(|it| game.attacks_of(it).len()), [1, 0]);

    let (mut game, [.., foe]) = field(Arena::at(RemainingMoves), 20.0);
    game.finish(Shooting);
    assert_never!(game, What::Shot { .. });
    game.reach(Red, RemainingMoves);
    game.referee(Act::Remove(first));
    game.reach(Red, Shooting);
    assert!(game.allows(shot(last, foe)), "it steps up when there is room");
}

/// CHAR-JOIN, FORM-RANKS.
#[test]
fn a_base_that_fills_whole_places_stands_in_the_ranks_and_costs_no_rank_bonus() {
    for (troopers, base, ranks) in
        [(13, (25, 50), ["..1..", "..1..", "....."]), (11, (50, 50), ["..11.", "..11.", "....."])]
    {
        let (game, [host, lord, _]) =
            Arena::at(Rally).field([infantry(troopers), based(base).joining(0), onlookers()]);
        let unit = game.unit(host);
        assert_eq!(plan(unit), ranks);
        assert!(unit.size().abs_diff_eq((5.0 * BASE, 3.0 * BASE).into(), 1e-9));
        assert!(unit.footprint().contains(&game.unit(lord).footprint()));
        assert_eq!(game.table().rank_bonus(unit), 2);
    }
}

/// CHAR-JOIN, TYPE-PRESS.
#[test]
fn those_behind_a_base_two_ranks_deep_are_too_far_back_to_fight() {
    let (mut game, [host, ..]) =
        bloodless().field([infantry(18), based((25, 50)).joining(0), infantry(5).blue(0.0, 0.0)]);
    game.finish(Combat);
    assert_eq!(game.attacks_of(host), [(8, 3)]);
}

/// CHAR-JOIN, CORE-CASUALTY.
#[test]
fn no_models_overlap_or_leave_the_tray_and_no_loss_makes_the_tray_larger() {
    let (game, [host, ..]) = Arena::at(Rally).field([
        infantry(12).command(&COMMAND),
        based((50, 50)).joining(0),
        hero().joining(0),
        based((25, 75)).joining(0),
        based((30, 60)).joining(0),
        onlookers(),
    ]);
    let faces = Face::ALL.into_iter().flat_map(|one| Face::ALL.map(|other| [one, other]));
    for (files, stations) in faces.flat_map(|faces| (1..=8).map(move |files| (files, faces))) {
        let mut unit = game.unit(host).with_files(files);
        for (guest, nth) in unit.company.guests.iter_mut().zip(0_i16..) {
            (guest.station, guest.file) = (stations[nth as usize % 2], Some(nth - 2));
        }
        for unit in (1..=12).map(|models| unit.with_models(models)) {
            let bases: Vec<_> =
                unit.places().iter().map(|place| place.base(unit.placement.pose)).collect();
            assert_eq!(bases.len(), usize::from(unit.formation.models) + 4);
            for (nth, base) in bases.iter().enumerate() {
                let is_clear = !bases[..nth].iter().any(|other| other.overlaps(base));
                assert!(is_clear && unit.footprint().contains(base), "{:#?}", plan(&unit));
            }
            let bereft = (0..4).map(|nth| {
                let mut bereft = unit.clone();
                bereft.company.guests.remove(nth);
                bereft
            });
            for less in bereft.chain([unit.with_models(unit.formation.models - 1)]) {
                assert!(less.size().cmple(unit.size() + 1e-9).all(), "{:#?}", plan(&unit));
            }
        }
    }
}

/// CHAR-JOIN.
#[test]
fn the_player_puts_a_character_in_any_file_and_the_middle_is_the_usual_one() {
    let mut game = joined(hero(), infantry(9));
    assert_eq!(game.options(), [0, 2, 1, -1, -2].map(Answer::File));
    game.answer(Answer::File(-2));
    assert_eq!(plan(game.unit(Id(0))), ["1....", "....."]);
    assert_at(&game, Id(1), (-2.0 * BASE, 0.0), 0.0);
}

/// CHAR-JOIN.
#[test]
fn a_character_that_stands_beside_the_ranks_takes_either_flank() {
    let mut game = joined(based((30, 30)), infantry(10));
    assert_eq!(game.options(), [0, -1].map(Answer::File));
    game.answer(Answer::File(-1));
    assert_at(&game, Id(1), (-2.5 * BASE, 0.0), 0.0);
}

/// CHAR-JOIN.
#[test]
fn nobody_is_asked_where_a_character_stands_among_skirmishers_or_in_a_single_file() {
    for troops in [infantry(5).formed(FormationKind::Skirmish), infantry(3).files(1)] {
        let game = joined(hero(), troops);
        assert_eq!((game.unit(Id(1)).company.host, game.topic()), (Some(Id(0)), None));
    }
}

/// CHAR-JOIN, MOVE-REFORM.
#[test]
fn a_character_is_placed_again_when_its_unit_reforms_but_not_when_it_advances() {
    let topic = |leg| {
        let (mut game, [host, ..]) =
            Arena::at(RemainingMoves).field([infantry(9), hero().joining(0), onlookers()]);
        game.answer(order(host, &[leg]));
        game.topic()
    };
    let reform = Leg::Reform { facing: Facing::SOUTH, files: 5 };
    assert_eq!([reform, Leg::Advance(1.0)].map(topic), [Some(Topic::File), None]);
}

/// CHAR-JOIN, GAME-DEPLOY.
#[test]
fn a_character_that_is_deployed_in_a_unit_is_placed_there_and_then() {
    let (mut game, [host, lord, _]) =
        Arena::new().field([infantry(9).red(0.0, -15.0), hero(), infantry(5).blue(0.0, 15.0)]);
    let joining = Answer::DeployIn { character: lord, host };
    while !game.allows(joining.clone()) {
        let candidates = game.battle.candidates();
        match candidates.into_iter().find(|it| matches!(it, Answer::Deploy { .. })) {
            Some(placing) if game.prompt().is_some() => game.answer(placing),
            _ => game.pass(),
        }
    }
    game.answer(joining);
    game.answer(Answer::File(2));
    assert_eq!(plan(game.unit(host))[0], "....1");
}

/// CHAR-MELEE.
#[test]
fn a_character_who_is_in_a_fighting_rank_cannot_move_to_another() {
    let (game, _) = bloodless().field([
        infantry(19),
        hero().joining(0),
        infantry(5).blue(0.0, 0.0),
        infantry(3).blue(-2.5 * BASE, -2.0 * BASE).facing(90.0),
    ]);
    assert_eq!(game.topic(), Some(Topic::Foe));
}

/// CHAR-MELEE.
#[test]
fn a_character_beside_the_ranks_may_cross_to_a_fight_on_the_other_flank() {
    let left = -(2.5 * BASE + 15.0 / 25.4);
    let (mut game, [_, lord, _]) = bloodless().field([
        infantry(20),
        based((30, 30)).stat(Stat::A, 3).joining(0),
        infantry(4).blue(left, -2.0 * BASE).facing(90.0),
    ]);
    game.answer(Answer::Side(Face::Left));
    game.finish(Combat);
    assert_eq!(game.attacks_of(lord), [(3, 3)]);
}

/// CHAR-MELEE, CHAR-RETIRED.
#[test]
fn characters_retire_until_they_do_not_outnumber_the_rank_and_file_of_a_fighting_rank() {
    let (mut game, [host, first, second, third, _]) = bloodless().always(BreakTest, 1).field([
        infantry(7).rushed(Id(4), Face::Front, 0),
        hero().joining(0),
        hero().joining(0),
        hero().joining(0),
        infantry(5).blue(0.0, 0.0),
    ]);
    assert_eq!(game.topic(), Some(Topic::Retire));
    game.answer(Answer::Pick(second));
    game.finish(Combat);
    assert_eq!([first, second, third].map(|it| game.attacks_of(it).len()), [1, 0, 1]);
    assert_eq!(game.attacks_of(host), [(3, 3)]);
    assert_eq!(plan(game.unit(host))[0], ".312.");
}
