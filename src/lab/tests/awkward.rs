//! Games on cramped, cluttered tables with odd troops, where the geometry is most likely to fail.

use std::{ops::Range, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use strum::IntoEnumIterator;

use super::{reopened, soak_seeds};
use crate::{
    computer::Player,
    content::{Era, Muster, Purpose, Special, Terrain, TerrainKind, load_scenario},
    geometry::Facing,
    lab::Game,
    rules::{Answer, Battle, ChargeOutcome, Event, Gait, What, rule},
};

const QUIRKS: [Special; 8] = [
    Special::Drilled,
    Special::Fear,
    Special::Fly(8),
    Special::Frenzy,
    Special::ImmuneToPsychology,
    Special::Impetuous,
    Special::Stupidity,
    Special::Swiftstride,
];

fn distort(muster: &mut Muster, rng: &mut ChaCha8Rng) {
    let profile = Arc::make_mut(&mut muster.profile);
    profile.rules.extend(QUIRKS.choose(rng).filter(|_| rng.random_bool(0.4)));
    if rng.random_bool(0.3) {
        profile.base = *[(30, 30), (30, 60), (50, 50)].choose(rng).unwrap();
    }
    // Wide enough to fit into its zone.
    let narrowest = (muster.entry.models * profile.base.1).div_ceil(180).clamp(3, 10);
    (muster.entry.files, muster.post) = (rng.random_range(narrowest..=10), None);
}

fn awkward(seed: u64) -> Game {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut scenario = load_scenario("first-battle").unwrap();
    let kinds: Vec<_> = TerrainKind::iter().collect();
    let feature = |_| Terrain {
        name: "a feature".to_owned(),
        kind: *kinds.choose(rng).unwrap(),
        at: (rng.random_range(-20.0..20.0), rng.random_range(-8.0..8.0)).into(),
        facing: Facing::degrees(rng.random_range(0.0..180.0)),
        size: (rng.random_range(1.0..7.0), rng.random_range(1.0..5.0)),
        ..Terrain::default()
    };
    let terms = &mut scenario.terms;
    terms.terrain = (0..6).map(feature).collect();
    (terms.table, terms.zone_gap) = ((44.0, 30.0), 5.0);
    terms.era = [Era::Limited, Era::Great][seed as usize % 2];
    for muster in scenario.red.units.iter_mut().chain(&mut scenario.blue.units) {
        distort(muster, rng);
    }
    let [red, blue] = [(); 2].map(|()| *[Player::Random, Player::Quick].choose(rng).unwrap());
    Game::new(Arc::new(scenario), seed, red, blue)
}

/// CHARGE-ROLL: a charge that rolls what it was told it needs arrives.
fn assert_charges_arrive(_: &Battle, _: Option<&Answer>, events: &[Event]) {
    let mut rolled_enough = false;
    for event in events {
        match &event.what {
            What::Roll(roll) if roll.purpose == Purpose::ChargeRange => {
                rolled_enough = roll.succeeded();
            }
            // A Drilled column may roll enough and yet choose to stay a column.
            What::Told { .. } if event.rule == rule::FORM_SHAPE => rolled_enough = false,
            What::Moved { gait: Gait::Reform, .. } => rolled_enough = false,
            What::ChargeEnded { outcome, .. } => {
                assert!(!rolled_enough || *outcome != ChargeOutcome::Failed, "a charge fell short");
                rolled_enough = false;
            }
            _ => {}
        }
    }
}

fn assert_all_finish(seeds: Range<u64>) {
    let play = |game: Game| {
        let played = game.watch(assert_charges_arrive);
        let played = played.map_err(|fault| format!("{fault}; last {:?}", fault.answers.last()))?;
        let saved = reopened(&game.recorded(&played.answers).unwrap());
        saved.map_err(|cause| format!("seed {}: {cause}", game.seed))
    };
    let faults: Vec<_> = seeds.filter_map(|seed| play(awkward(seed)).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn awkward_games_finish() {
    assert_all_finish(0..20);
}

#[test]
#[ignore = "plays 200 games"]
fn many_awkward_games_finish() {
    assert_all_finish(soak_seeds());
}
