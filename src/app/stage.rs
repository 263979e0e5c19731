//! What is shown. The rules run ahead, so their events are played here one beat at a time.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{
    dice::{Die, Showing},
    game::Playing,
    panels::Settings,
    scene::{ArtState, SceneSystems, Whim},
};
use crate::{
    content::{Scenario, SubPhase},
    report::story::Chronicle,
    rules::{Event, Gait, Reading, Roll, Table, Tableau, What},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>().add_systems(
        Update,
        play.after(Playing).before(SceneSystems::Build).run_if(in_state(ArtState::Ready)),
    );
}

/// How long sorted dice are left to be read.
const READING_SECONDS: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Stage {
    pub scenario: Arc<Scenario>,
    pub shown: Tableau,
    pub chronicle: Chronicle,
    /// The event being played. It changes the pieces when it ends.
    pub beat: Option<Beat>,
    pub tray: Option<InTray>,
    waiting: VecDeque<Event>,
    played: u64,
}

pub struct Beat {
    pub event: Event,
    pub whim: Whim,
    elapsed: f32,
    seconds: f32,
}

/// The latest roll.
pub struct InTray {
    pub roll: Roll,
    pub showing: Showing,
    pub seconds: f32,
}

impl Beat {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds.max(f32::EPSILON)).min(1.0)
    }
}

impl InTray {
    pub fn has_settled(&self) -> bool {
        self.seconds >= self.showing.seconds()
    }
}

impl Stage {
    /// The table as these events leave it.
    pub fn after<'a>(scenario: Arc<Scenario>, events: impl IntoIterator<Item = &'a Event>) -> Self {
        let mut stage = Self { shown: Tableau::muster(&scenario), scenario, ..default() };
        stage.cue(events.into_iter().cloned());
        stage.skip();
        stage
    }

    pub fn table(&self) -> Table<'_> {
        self.shown.table(&self.scenario)
    }

    pub fn cue(&mut self, events: impl IntoIterator<Item = Event>) {
        self.waiting.extend(events);
    }

    pub fn is_idle(&self) -> bool {
        self.beat.is_none() && self.waiting.is_empty()
    }

    /// Jumps to the end of all that is waiting.
    pub fn skip(&mut self) {
        self.end_beat();
        while let Some(event) = self.waiting.pop_front() {
            if let What::Roll(roll) = &event.what {
                let showing = Showing::laid_out(dice_of(roll));
                self.tray =
                    Some(InTray { roll: roll.clone(), seconds: showing.seconds(), showing });
            }
            self.apply(&event);
        }
    }

    pub fn end_beat(&mut self) {
        if let Some(beat) = self.beat.take() {
            self.apply(&beat.event);
        }
        if let Some(tray) = &mut self.tray {
            tray.seconds = tray.showing.seconds();
        }
    }

    fn apply(&mut self, event: &Event) {
        self.chronicle.add(&self.shown.table(&self.scenario), event);
        self.shown.show(event);
        self.played += 1;
    }

    fn advance(&mut self, seconds: f32) {
        if let Some(tray) = &mut self.tray {
            tray.seconds += seconds;
        }
        if let Some(beat) = &mut self.beat {
            beat.elapsed += seconds;
        }
        while self.beat.as_ref().is_none_or(|beat| beat.elapsed >= beat.seconds) {
            self.end_beat();
            let Some(event) = self.waiting.pop_front() else { return };
            let (whim, mut seconds) = (Whim::new(self.played), seconds_for(&event.what));
            if let What::Roll(roll) = &event.what {
                let showing = Showing::thrown(dice_of(roll), whim);
                seconds = showing.seconds() + READING_SECONDS;
                self.tray = Some(InTray { roll: roll.clone(), showing, seconds: 0.0 });
            }
            self.beat = Some(Beat { event, whim, elapsed: 0.0, seconds });
        }
    }
}

fn play(mut stage: ResMut<Stage>, settings: Res<Settings>, time: Res<Time>) {
    match settings.speed.factor() {
        _ if stage.is_idle() => {}
        Some(factor) => stage.advance(time.delta_secs() * factor),
        None => stage.skip(),
    }
}

fn dice_of(roll: &Roll) -> Vec<Die> {
    let dropped = match (roll.reading, &roll.dice[..]) {
        (Reading::Higher, [first, second, ..]) => Some(usize::from(first >= second)),
        (Reading::Lower, [first, second, ..]) => Some(usize::from(first <= second)),
        _ => None,
    };
    let die = |(nth, &face)| Die {
        face,
        failed: roll.reading.counts(face) == Some(false) || dropped == Some(nth),
    };
    roll.dice.iter().enumerate().map(die).collect()
}

fn seconds_for(what: &What) -> f32 {
    match what {
        What::Began(clock) if clock.sub_phase == SubPhase::StartOfTurn => 1.1,
        What::Moved { gait: Gait::CloseUp, .. } | What::Deployed { .. } => 0.2,
        What::Moved { distance, .. } => 0.4 + (*distance as f32 * 0.06).min(0.8),
        What::Struck { .. } | What::ChargeDeclared(_) => 0.5,
        What::Wounded { .. }
        | What::Destroyed { .. }
        | What::Blast { .. }
        | What::Countered { .. } => 0.8,
        What::Shot { .. }
        | What::CastDeclared(_)
        | What::Channelled { .. }
        | What::SpellReleased(_) => 1.1,
        What::MeleeDecided { .. } => 2.0,
        What::Miscast { .. } => 4.0,
        _ => 0.0,
    }
}
