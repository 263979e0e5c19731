//! Times the rules as the window uses them: from an answer to the next prompt, record and all.

use std::{sync::Arc, time::Instant};

use bevy::prelude::Result;

use crate::{computer::Player, content::Scenario, record::Match};

const GAMES: u64 = 5;

/// The 99th percentile over a few whole games, in milliseconds.
pub(super) fn slowest(scenario: &Scenario) -> Result<f32> {
    let mut times = Vec::new();
    for seed in 0..GAMES {
        let mut played = Match::start(Arc::new(scenario.clone()), seed);
        while let Some(answer) = Player::Quick.choose(played.battle(), seed) {
            let began = Instant::now();
            played.answer(answer).map_err(|refusal| refusal.to_string())?;
            times.push(began.elapsed().as_secs_f32() * 1000.0);
        }
    }
    Ok(super::meter::percentile(&times, 99))
}
