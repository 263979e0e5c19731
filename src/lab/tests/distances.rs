//! No flight or barrier is carried far beyond its roll (FLEE-THROUGH, WIND-FORMULATION).

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::*;
use crate::{
    content::Purpose,
    geometry::Vector,
    rules::{Form, Gait, Id, What},
};

const MOST_INCHES: f64 = 12.0;

/// How far each flight went past its roll, and how far each barrier moved.
#[derive(Default)]
struct Distances {
    overruns: Vec<f64>,
    slides: Vec<f64>,
    rolled: f64,
    barriers: BTreeMap<Id, Vector>,
}

impl Distances {
    fn note(&mut self, what: &What) {
        match what {
            What::Roll(roll) if roll.purpose == Purpose::Flee => self.rolled = roll.score.into(),
            What::Moved { gait: Gait::Flee | Gait::FallBack, distance, .. } => {
                self.overruns.push(distance - self.rolled);
            }
            What::EffectBegan { template: Some(it), .. } if matches!(it.form, Form::Line(_)) => {
                self.barriers.insert(it.id, it.form.centre());
            }
            What::TemplateMoved { effect, form: form @ Form::Line(_) } => {
                let from = self.barriers.insert(*effect, form.centre());
                self.slides.extend(from.map(|from| from.distance(form.centre())));
            }
            _ => {}
        }
    }
}

fn nothing_goes_too_far(seeds: Vec<u64>) {
    let scenario = Arc::new(load_scenario("open-battle").unwrap());
    let measure = |&seed: &u64| {
        let mut seen = Distances::default();
        let game = Game::new(scenario.clone(), seed, Player::Quick, Player::Quick);
        finished(game.watch(|_, _, events| events.iter().for_each(|it| seen.note(&it.what))));
        let farthest = seen.overruns.iter().chain(&seen.slides).copied().fold(0.0, f64::max);
        assert!(farthest <= MOST_INCHES, "{farthest:.1}\" with seed {seed}");
        (seen.overruns, seen.slides)
    };
    let (overruns, slides): (Vec<_>, Vec<_>) = seeds.par_iter().map(measure).unzip();
    for (name, all) in
        [("flights, past their rolls", overruns.concat()), ("barriers", slides.concat())]
    {
        assert!(!all.is_empty(), "there were no {name}");
        let (most, sum) = (all.iter().copied().fold(0.0, f64::max), all.iter().sum::<f64>());
        println!(
            "{} {name}: {:.1}\" on average, {most:.1}\" at most",
            all.len(),
            sum / all.len() as f64
        );
    }
}

#[test]
fn in_a_few_games() {
    nothing_goes_too_far((0..10).chain([135]).collect());
}

#[test]
#[ignore = "plays 1,000 games"]
fn in_many_games() {
    nothing_goes_too_far((0..1000).collect());
}
