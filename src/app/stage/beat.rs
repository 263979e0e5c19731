//! One event while it is played, and how long each kind takes.

use std::f32::consts::PI;

use super::spectacle;
use crate::{
    app::base::CosmeticRng,
    content::{Scenario, SubPhase},
    rules::{
        Burst, Event, Gait, Table, Tableau, What,
        template::{self, Covered},
    },
};

pub struct Beat {
    pub event: Event,
    pub rng: CosmeticRng,
    /// Most events change the pieces when they end. One that brings something new to be seen
    /// changes them as it begins, and this is how they were.
    pub before: Option<Tableau>,
    /// The models under its template.
    pub covered: Vec<Covered>,
    pub elapsed: f32,
    pub seconds: f32,
}

impl Beat {
    pub(super) fn new(
        shown: &Tableau,
        scenario: &Scenario,
        event: Event,
        rng: CosmeticRng,
    ) -> Self {
        let table = shown.table(scenario);
        let seconds = seconds(&table, &event);
        let covered = match &event.what {
            What::Blast { form, .. } => template::covered(&table, form),
            _ => Vec::new(),
        };
        let before = shows_at_once(&table, &event.what).then(|| shown.clone());
        Self { event, rng, before, covered, elapsed: 0.0, seconds }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds.max(f32::EPSILON)).min(1.0)
    }

    /// From 0 up to 1 and down again.
    pub fn swell(&self) -> f32 {
        (self.progress() * PI).sin().max(0.0)
    }

    pub(super) fn is_over(&self) -> bool {
        self.elapsed >= self.seconds
    }
}

/// How long an event takes, given the table before it. A roll takes as long as its dice do.
pub fn seconds(table: &Table, event: &Event) -> f32 {
    spectacle::seconds(table, event).unwrap_or_else(|| plain_seconds(table, &event.what))
}

fn shows_at_once(table: &Table, what: &What) -> bool {
    match what {
        What::Moved { unit, files, .. } => {
            table.unit(*unit).is_some_and(|it| it.formation.files != *files)
        }
        What::Deployed { .. }
        | What::Joined { .. }
        | What::Parted { .. }
        | What::Stationed { .. }
        | What::Formed { .. }
        | What::Lodged { .. }
        | What::Restored { .. }
        | What::Invoked { .. }
        | What::TerrainPlaced(_)
        | What::EffectBegan { .. } => true,
        _ => false,
    }
}

fn plain_seconds(table: &Table, what: &What) -> f32 {
    let is_deploying = table.status.clock.round == 0;
    match what {
        What::Began(clock) if clock.sub_phase == SubPhase::StartOfTurn => 1.1,
        What::Joined { .. } | What::Formed { .. } | What::Stationed { .. } if is_deploying => 0.0,
        What::Deployed { .. } if is_deploying => 0.2,
        What::Moved { gait: Gait::CloseUp, .. } => 0.2,
        What::Moved { distance, .. } => 0.4 + (*distance as f32 * 0.06).min(0.8),
        What::EffectBegan { template: Some(_), .. } | What::TemplateMoved { .. } => 1.0,
        What::EffectBegan { .. } | What::EffectEnded { .. } | What::EffectMoved { .. } => 0.3,
        What::Struck { .. }
        | What::ChargeDeclared(_)
        | What::Deployed { .. }
        | What::LeftTheTable { .. }
        | What::Joined { .. }
        | What::Parted { .. }
        | What::Stationed { .. }
        | What::Formed { .. }
        | What::Lodged { .. } => 0.5,
        What::Withdrew { unit, .. } if table.unit(*unit).is_some() => 0.5,
        What::Wounded { .. }
        | What::ChampionWounded { .. }
        | What::Dented { .. }
        | What::Destroyed { .. }
        | What::Bombarded { .. } => 0.8,
        What::Shot { .. } | What::TerrainPlaced(_) | What::TerrainRemoved { .. } => 1.1,
        What::Invoked { .. } => 1.3,
        What::Blast { burst: Burst::Ball, .. } => 1.6,
        What::MeleeDecided { .. } => 2.0,
        _ => 0.0,
    }
}
