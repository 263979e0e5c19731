//! What is shown before an order is given, against what the rules then do.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;
use crate::{
    content::{
        FormationKind, MissileWeapon, Officer, Purpose, Side, Special, SubPhase::*, TerrainKind,
    },
    geometry::{Pose, Vector},
    rules::{
        Answer, Goal, Id, Leg, Reaction, Spacing, What,
        charge::Plan,
        movement::{Dressing, Line, Mover, Pace},
        referee::Act,
        rule,
        shooting::Fire,
        tests::{Arena, Game, Troop, cavalry, infantry, shooters},
    },
};

fn assert_same_place(shown: Pose, reached: Pose, case: impl std::fmt::Debug) {
    let (gap, turn) =
        (shown.at.vector().distance(reached.at.vector()), shown.facing.turn_to(reached.facing));
    assert!(
        gap < 0.02 && turn.abs() < 0.1,
        "{case:?}: {shown:?} was shown, and {reached:?} reached"
    );
}

fn plan_of(game: &Game, unit: Id, target: Id) -> Plan {
    Plan::of(&game.table(), game.unit(unit), game.unit(target), None).unwrap()
}

/// Red, blue and a third unit, among a building and a wood, all as the seed has them.
fn scattered(arena: Arena, seed: u64) -> (Game, [Id; 3]) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut any = |low: f64, high: f64| rng.random_range(low..high);
    let ours = match seed % 4 {
        0 => infantry(8).files(4).formed(FormationKind::Skirmish),
        1 => infantry(15),
        _ => cavalry(5),
    };
    let side = 1_f64.copysign(any(-1.0, 1.0));
    let arena = arena
        .terrain(TerrainKind::Building, (side * any(5.0, 7.0), any(-4.0, -2.0)), (2.0, 2.0))
        .terrain(TerrainKind::Wood, (any(-14.0, 14.0), any(-2.0, 2.0)), (3.0, 3.0));
    arena.field([
        ours.red(any(-1.0, 1.0), any(-5.0, -1.0)).facing(any(-20.0, 20.0)),
        infantry(12).files(4).blue(any(-5.0, 5.0), any(4.0, 6.0)).facing(any(130.0, 230.0)),
        infantry(5).blue(side * 14.0, 12.0),
    ])
}

/// CHARGE-MOVE, CHARGE-ROLL.
#[test]
fn a_charge_ends_where_it_was_shown_and_needs_what_it_was_said_to() {
    let (mut played, mut placed) = (0, 0);
    for seed in 0..80 {
        let die = if seed % 3 == 0 { 4 } else { 6 };
        let (mut game, [unit, target, _]) =
            scattered(Arena::at(DeclareCharges).always(Purpose::ChargeRange, die), seed);
        let (table, mut order) = (game.table(), Answer::Charge { unit, target });
        let (ours, theirs) = (game.unit(unit), game.unit(target));
        let Ok(mut plan) = Plan::of(&table, ours, theirs, None) else { continue };
        if seed % 2 == 1 {
            let ways = plan.ways(&table, theirs);
            let way = ways[seed as usize % ways.len()].way;
            order = Answer::PlacedCharge { unit, target, way };
            plan = Plan::of(&table, ours, theirs, Some(way)).unwrap();
        }
        let barely = plan.barely(&table, theirs);
        game.answer(order);
        game.finish(ChargeMoves);
        let roll = game.rolls(Purpose::ChargeRange)[0];
        assert_eq!(roll.goal, Some(Goal::AtLeast(plan.needed())), "seed {seed}");
        assert_eq!(game.unit(unit).is_engaged(), roll.score >= plan.needed(), "seed {seed}");
        if roll.score >= plan.needed_in_full() {
            assert_same_place(plan.approach.end(), game.unit(unit).placement.pose, seed);
            (played, placed) = (played + 1, placed + seed % 2);
        } else if roll.score == plan.needed() {
            assert_same_place(barely.unwrap().end(), game.unit(unit).placement.pose, seed);
        }
    }
    assert!(played > 30 && placed > 10, "{played} {placed}");
}

/// SR-FEAR. Each throw of the four dice is played in a battle of its own.
#[test]
fn a_charges_chance_counts_its_fear_test() {
    let field = |arena: Arena| {
        arena.field([infantry(5).red(0.0, 0.0), infantry(10).special(Special::Fear).blue(0.0, 7.5)])
    };
    let (game, [unit, target]) = field(Arena::at(DeclareCharges));
    let shown = Charging::of(&game.table(), &plan_of(&game, unit, target), game.unit(target));
    let strikes = |fear: &[u8], range: &[u8]| {
        let arena = Arena::at(DeclareCharges).pin(Purpose::FearTest, fear.to_vec());
        let (mut game, _) = field(arena.pin(Purpose::ChargeRange, range.to_vec()));
        game.answer(Answer::Charge { unit, target });
        game.finish(ChargeMoves);
        game.saw(|what| matches!(what, What::Engaged { .. }))
    };
    let played =
        chance(2, |dice| strikes(dice, &[6, 6])) * chance(2, |dice| strikes(&[1, 1], dice));
    assert!(shown.dares.is_some() && (shown.arrives - played).abs() < 1e-9, "{shown:?}, {played}");
}

/// Plays a charge with dice of its own, until `done`.
fn sample(game: &Game, seed: u64, orders: &[Answer], done: fn(&What) -> bool) -> Vec<What> {
    let mut battle = game.battle.imagined();
    battle.reseed(seed);
    let mut seen: Vec<What> = Vec::new();
    while !seen.iter().any(done) {
        let usual = battle.candidates().into_iter();
        let answer = orders.iter().cloned().chain(usual).find(|it| battle.check(it).is_ok());
        seen.extend(battle.answer(answer.unwrap()).unwrap().into_iter().map(|event| event.what));
    }
    seen
}

fn lost(seen: &[What], unit: Id) -> f64 {
    seen.iter()
        .filter_map(What::loss)
        .filter(|it| it.unit == unit)
        .map(|it| f64::from(it.wounds))
        .sum()
}

/// TERR-DANGEROUS, REACT-SHOOT.
#[test]
fn the_losses_on_the_way_in_are_those_to_be_expected() {
    let arena = Arena::at(DeclareCharges).terrain(TerrainKind::Marsh, (0.0, 2.0), (12.0, 1.0));
    let (game, [unit, target]) = arena.field([
        infantry(30).files(6).red(0.0, 0.0),
        shooters(10, MissileWeapon::Crossbow).files(10).blue(0.0, 4.2),
    ]);
    let shown = Charging::of(&game.table(), &plan_of(&game, unit, target), game.unit(target));
    let orders = [Answer::Charge { unit, target }, Answer::React(Reaction::StandAndShoot(unit))];
    let mean = |orders: &[Answer], rule: fn(&[What]) -> &[What]| {
        let games = (0..200)
            .map(|seed| sample(&game, seed, orders, |it| matches!(it, What::ChargeEnded { .. })));
        let arrived = games.filter(|seen| seen.iter().any(|it| matches!(it, What::Engaged { .. })));
        let losses: Vec<_> = arrived.map(|seen| lost(rule(&seen), unit)).collect();
        losses.iter().sum::<f64>() / losses.len() as f64
    };
    fn before_the_move(seen: &[What]) -> &[What] {
        seen.split(|it| matches!(it, What::Moved { .. })).next().unwrap()
    }
    fn in_the_move(seen: &[What]) -> &[What] {
        seen.split(|it| matches!(it, What::ChargeEnded { .. })).next().unwrap()
    }
    let holding = [orders[0].clone(), Answer::React(Reaction::Hold)];
    let (shots, stumbles) = (mean(&orders, before_the_move), mean(&holding, in_the_move));
    assert!(shots > 0.5 && (shown.shots.unwrap() - shots).abs() < 0.3, "{shown:?}, {shots}");
    assert!(stumbles > 1.0 && (shown.stumbles - stumbles).abs() < 0.35, "{shown:?}, {stumbles}");
}

/// COMBAT-RESULT, BREAK-TEST.
#[test]
fn a_fight_goes_as_it_was_forecast() {
    const SAMPLES: u64 = 300;
    let theirs = infantry(15).command(&[Officer::Standard, Officer::Musician]);
    let (game, [unit, target]) =
        Arena::at(DeclareCharges).field([cavalry(8).files(4).red(0.0, 0.0), theirs.blue(0.5, 4.0)]);
    let shown = Forecast::of(&game.table(), &plan_of(&game, unit, target), game.unit(target));
    let (orders, mut played) = ([Answer::Charge { unit, target }], Forecast::default());
    for seed in 0..SAMPLES {
        let seen = sample(&game, seed, &orders, |it| matches!(it, What::MeleeDecided { .. }));
        let end = seen.iter().position(|it| matches!(it, What::MeleeDecided { .. })).unwrap();
        let tested =
            seen[end..].iter().find(|it| matches!(it, What::BreakTested { .. } | What::Began(_)));
        for (nth, (id, side)) in [(unit, Side::Red), (target, Side::Blue)].into_iter().enumerate() {
            let wins =
                matches!(seen[end], What::MeleeDecided { winner, .. } if winner == Some(side));
            let breaks = tested == Some(&What::BreakTested { unit: id, outcome: Retreat::Flee });
            played.loses[nth] += lost(&seen[..end], id) / SAMPLES as f64;
            played.wins[nth] += f64::from(wins) / SAMPLES as f64;
            played.breaks[nth] += f64::from(breaks) / SAMPLES as f64;
        }
    }
    for nth in [0, 1] {
        let near = |figure: fn(&Forecast) -> [f64; 2], by: f64| {
            (figure(&shown)[nth] - figure(&played)[nth]).abs() < by
        };
        assert!(
            near(|it| it.loses, 0.25) && near(|it| it.wins, 0.08) && near(|it| it.breaks, 0.08),
            "{shown:?}, {played:?}"
        );
    }
    assert!(shown.wins.iter().all(|&it| it > 0.05), "{shown:?}");
}

/// MOVE-BASIC.
#[test]
fn a_dragged_move_ends_where_its_ghost_stood() {
    for seed in 0..60 {
        let arena = Arena::at(RemainingMoves).always(Purpose::MarchTest, 1);
        let (mut game, [unit, ..]) = scattered(arena, seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut spot = || Vector::new(rng.random_range(-10.0..10.0), rng.random_range(-6.0..3.0));
        let table = game.table();
        let mover = Mover::new(&table, game.unit(unit), Pace::Free);
        let Some(first) = mover.onward(&[], spot()) else { continue };
        let (legs, route) =
            mover.onward(&first.0, spot()).filter(|_| seed % 2 == 0).unwrap_or(first);
        game.answer(Answer::Move { unit, legs });
        assert_same_place(route.end(), game.unit(unit).placement.pose, seed);
    }
}

/// MOVE-WHEEL.
#[test]
fn a_drag_goes_round_a_building() {
    let arena = || Arena::at(RemainingMoves).terrain(TerrainKind::Building, (3.5, 2.0), (3.0, 3.0));
    let loose = cavalry(2).files(2).formed(FormationKind::Skirmish);
    for (troop, to) in [(cavalry(3).files(3), (6.0, 6.0)), (loose, (7.0, 4.5))] {
        let (game, [unit, _]) = arena().field([troop.red(0.0, 0.0), infantry(5).blue(-20.0, 20.0)]);
        let (table, to) = (game.table(), Vector::from(to));
        let (legs, route) =
            Mover::new(&table, game.unit(unit), Pace::Free).onward(&[], to).unwrap();
        assert!(route.end().at.vector().distance(to) < 0.05, "{legs:?}");
        assert!(
            matches!(
                legs[..],
                [Leg::Advance(_), Leg::Wheel(_), Leg::Advance(_)]
                    | [Leg::Roam(_), Leg::Roam(_), ..]
            ),
            "{legs:?}"
        );
    }
}

/// MOVE-BASIC.
#[test]
fn a_line_keeps_its_dressing_at_the_pace_of_its_slowest() {
    let goals = [
        (0.0, (0.0, 30.0)),
        (0.0, (1.5, 5.0)),
        (0.0, (0.0, -1.0)),
        (10.0, (0.0, 0.0)),
        (-10.0, (0.0, 0.0)),
    ];
    for (degrees, by) in goals {
        let troops: [Troop; 5] = [
            infantry(10).red(-6.0, 0.0),
            cavalry(5).red(0.0, 0.0),
            infantry(10).red(6.0, 0.0),
            infantry(10).red(0.0, -3.0),
            infantry(5).blue(0.0, 22.0),
        ];
        let (mut game, ids) = Arena::at(RemainingMoves).field(troops);
        // A unit behind a wheeling line would have to go sideways.
        let ids = &ids[..if degrees == 0.0 { 4 } else { 3 }];
        let units: Vec<_> = ids.iter().map(|&id| game.unit(id)).collect();
        let goal = Dressing { degrees, by: by.into() };
        let line = Line::towards(&game.table(), &units, Pace::Free, goal);
        let expected = if by.1 > 8.0 { Dressing { by: Vector::Y * 8.0, ..goal } } else { goal };
        let poses = expected.poses(&units);
        assert_eq!(
            (line.moves.len(), line.held_by.is_some()),
            (ids.len(), by.1 > 8.0),
            "{goal:?}: {:?}",
            line.held_by
        );
        line.moves.into_iter().for_each(|(unit, legs, _)| game.answer(Answer::Move { unit, legs }));
        for (&id, pose) in ids.iter().zip(poses) {
            assert_same_place(pose, game.unit(id).placement.pose, goal);
        }
    }
}

/// FORM-SKIRMISH.
#[test]
fn staggered_skirmishers_stand_an_inch_apart_and_in_each_others_gaps() {
    let loose = infantry(6).files(3).formed(FormationKind::Skirmish);
    let (mut game, [unit, formed, _]) = Arena::at(RemainingMoves).field([
        loose.red(0.0, 0.0),
        infantry(5).red(12.0, 0.0),
        infantry(5).blue(0.0, 20.0),
    ]);
    let spread = |unit| Answer::Move { unit, legs: vec![Leg::Spread(Spacing::Staggered)] };
    assert_eq!(game.refusal(spread(formed)), rule::FORM_SKIRMISH);
    game.answer(spread(unit));
    let unit = game.unit(unit);
    let at = |rank, file| {
        unit.places().into_iter().find(|it| (it.rank, it.file) == (rank, file)).unwrap()
    };
    let bases = [at(0, 0), at(0, 1)].map(|it| it.base(unit.placement.pose));
    assert!((bases[0].gap(&bases[1]) - 1.0).abs() < 0.01);
    assert!((at(1, 0).offset.x - at(0, 0).offset.x.midpoint(at(0, 1).offset.x)).abs() < 0.01);
    assert!(
        unit.places().iter().all(|it| unit.footprint().contains(&it.base(unit.placement.pose)))
    );
}

/// CHARGE-MOVE, LOS-SIGHT.
#[test]
fn a_refusal_names_what_is_in_the_way_and_says_where_it_is() {
    let cases =
        [((0.0, 3.0), 9.0, "line of sight is blocked by"), ((1.5, 3.0), 2.0, "way is blocked by")];
    for (at, width, words) in cases {
        let arena = Arena::at(DeclareCharges).terrain(TerrainKind::Building, at, (width, 2.0));
        let troops = [
            infantry(10).red(0.0, 0.0),
            infantry(10).blue(0.0, 5.0),
            infantry(5).red(-9.0, 0.0),
            infantry(5).blue(-9.0, 5.0),
        ];
        let (game, [unit, target, ..]) = arena.field(troops);
        let refusal = game.battle.check(&Answer::Charge { unit, target }).unwrap_err();
        let building = &game.table().features[0].terrain;
        assert!(refusal.reason.ends_with(&format!("{words} {}", building.name)), "{refusal}");
        assert_eq!(refusal.obstacle.as_deref(), Some(&building.shape()));
    }
}

/// GAME-REFEREE.
#[test]
fn the_referee_forces_a_shot_out_of_arc_and_range_but_not_a_second_one() {
    let bows = || shooters(5, MissileWeapon::Crossbow);
    let (mut game, [unit, _, target]) = Arena::at(Shooting).field([
        bows().red(0.0, -18.0).facing(180.0),
        bows().red(0.0, 0.0),
        infantry(20).blue(9.0, 18.0),
    ]);
    let shot = Answer::Shoot { unit, target, fire: Fire::Aimed };
    assert!(!game.allows(shot.clone()));
    game.answer(Answer::Referee(Act::Waive(unit)));
    game.answer(shot.clone());
    assert_eq!(game.rolls(Purpose::ToHit)[0].dice.len(), 5);
    assert!(!game.allows(shot));
}
