//! Games in which a referee keeps interfering, at any prompt.

use std::{ops::Range, sync::Arc};

use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use strum::IntoEnumIterator;

use super::{assert_shown, reopened, soak_seeds};
use crate::{
    computer::Player,
    content::{Side, Special, Stat, Terrain, TerrainKind, load_scenario},
    geometry::{Facing, Pose},
    lab::invariants,
    record::Match,
    record::Verdict,
    rules::{Answer, Table, Tableau, referee::Act},
};

fn act(table: &Table, rng: &mut ChaCha8Rng) -> Option<Act> {
    let unit = table.units.choose(rng)?;
    let (id, near) = (unit.id, table.units.choose(rng)?.placement.pose);
    let at = near.at.vector()
        + Facing::degrees(rng.random_range(0.0..360.0)).forward() * rng.random_range(0.0..7.0);
    let pose = Pose::new(at, Facing::degrees(f64::from(rng.random_range(0..8)) * 45.0));
    let rule = Special::iter().choose(rng)?;
    Some(match rng.random_range(0..14) {
        0..=2 => {
            Act::Place { unit: id, pose, files: rng.random_range(1..=unit.formation.files + 2) }
        }
        3 => {
            let side = *[Side::Red, Side::Blue, Side::Neutral].choose(rng)?;
            Act::Add {
                side,
                muster: Box::new(table.scenario.blue.units.choose(rng)?.clone()),
                pose,
            }
        }
        4 => {
            let kind = TerrainKind::iter().choose(rng)?;
            let terrain = Terrain {
                name: kind.to_string(),
                kind,
                at: pose.at,
                size: (4.0, 3.0),
                ..Terrain::default()
            };
            Act::Terrain {
                replaces: table.features.choose(rng).map(|it| it.id).filter(|_| rng.random()),
                terrain,
            }
        }
        5 => Act::MoveTemplate { effect: table.templates.choose(rng)?.id, to: pose.at },
        6 => Act::Remove(
            *[id, table.features.choose(rng)?.id, table.lastings.choose(rng)?.id].choose(rng)?,
        ),
        7 => Act::Wounds {
            unit: id,
            models: rng.random_range(1..=unit.mustered),
            hurt: rng.random_range(0..2),
        },
        8 => {
            Act::Adjust { unit: id, stat: Stat::iter().choose(rng)?, by: rng.random_range(-4..=4) }
        }
        9 => Act::Grant { unit: id, rule },
        10 => Act::Strip { unit: id, rule: table.specials(unit).choose(rng)? },
        11 => Act::Fleeing { unit: id, fleeing: !unit.conditions.fleeing },
        12 => {
            Act::Points { wizard: table.wizards.choose(rng)?.id, points: rng.random_range(0..=30) }
        }
        _ => Act::SetNext(vec![rng.random_range(1..=6); 2]),
    })
}

/// Returns how many acts were allowed.
fn play(seed: u64) -> usize {
    let scenario = Arc::new(
        load_scenario(["first-battle", "river-crossing", "the-veil"][seed as usize % 3]).unwrap(),
    );
    let (mut game, rng, mut acts) =
        (Match::start(scenario.clone(), seed), &mut ChaCha8Rng::seed_from_u64(seed), 0);
    while game.battle().prompt().is_some() {
        let battle = game.battle();
        let meddling = act(&battle.table(), rng)
            .map(Answer::Referee)
            .filter(|it| rng.random_bool(0.2) && battle.check(it).is_ok());
        acts += usize::from(meddling.is_some());
        let answer = meddling.or_else(|| Player::Random.choose(battle, rng.random()));
        let answer =
            answer.unwrap_or_else(|| panic!("seed {seed}: no answer to {:?}", battle.prompt()));
        game.answer(answer.clone()).unwrap();
        assert_eq!(invariants::check(&game.battle().table()), Ok(()), "seed {seed}: {answer:?}");
        assert!(game.record().answers() < 20_000, "seed {seed} does not end");
    }
    let mut shown = Tableau::muster(&scenario);
    game.record().events().for_each(|event| shown.show(event));
    assert_shown(&shown, game.battle());
    assert_eq!(reopened(&game).unwrap().verify(), Ok(Verdict::Confirmed), "seed {seed}");
    acts
}

fn assert_all_finish(seeds: Range<u64>) {
    let outcomes: Vec<_> =
        seeds.map(|seed| (seed, std::panic::catch_unwind(|| play(seed)).ok())).collect();
    assert!(outcomes.iter().any(|(_, acts)| *acts > Some(20)));
    assert_eq!(
        outcomes.iter().filter(|(_, acts)| acts.is_none()).collect::<Vec<_>>(),
        [&(0, None); 0]
    );
}

/// GAME-REFEREE.
#[test]
fn games_survive_a_meddling_referee_and_replay() {
    assert_all_finish(0..3);
}

#[test]
#[ignore = "plays 200 games"]
fn many_games_survive_a_meddling_referee() {
    assert_all_finish(soak_seeds());
}
