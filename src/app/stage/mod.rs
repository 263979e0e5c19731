//! What is shown. The rules run ahead, so their events are played here one beat at a time.

mod beat;
mod cause;
mod seek;

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

pub use beat::{Beat, seconds};
use bevy::prelude::*;
pub use cause::Cause;

use super::{
    dice::Showing,
    game::Playing,
    panels::Settings,
    scene::{ArtState, SceneSystems, Whim},
};
use crate::{
    content::Scenario,
    report::story::Chronicle,
    rules::{Event, Roll, Table, Tableau, What},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>().add_systems(
        Update,
        play.after(Playing)
            .before(SceneSystems::Survey)
            .run_if(in_state(ArtState::Ready))
            .run_if(resource_exists::<Settings>),
    );
}

/// How long sorted dice are left to be read.
const READING_SECONDS: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Stage {
    pub serial: Serial,
    pub scenario: Arc<Scenario>,
    pub shown: Tableau,
    pub chronicle: Chronicle,
    /// The event being played.
    pub beat: Option<Beat>,
    /// An earlier event whose consequences are still being played.
    pub cause: Option<Cause>,
    pub tray: Option<InTray>,
    waiting: VecDeque<Event>,
    played: u64,
    /// A projector moves it, and time does not.
    is_held: bool,
}

/// Tells a stage from those that it has replaced.
#[derive(Clone, Copy, PartialEq)]
pub struct Serial(u64);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The latest roll.
pub struct InTray {
    pub roll: Roll,
    pub showing: Showing,
    pub seconds: f32,
}

impl InTray {
    pub fn has_settled(&self) -> bool {
        self.seconds >= self.showing.seconds()
    }

    /// From 0 as the dice settle to 1 when they have been read.
    pub fn read(&self) -> f32 {
        ((self.seconds - self.showing.seconds()) / READING_SECONDS).clamp(0.0, 1.0)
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

    /// The events after the one being played.
    pub fn upcoming(&self) -> impl Iterator<Item = &Event> {
        self.waiting.iter()
    }

    pub fn is_idle(&self) -> bool {
        self.beat.is_none() && self.waiting.is_empty()
    }

    /// Plays on for this long.
    pub fn advance(&mut self, seconds: f32) {
        if self.is_held {
            return;
        }
        if let Some(tray) = &mut self.tray {
            tray.seconds += seconds;
        }
        if let Some(beat) = &mut self.beat {
            beat.elapsed += seconds;
        }
        while self.beat.as_ref().is_none_or(Beat::is_over) {
            self.next_beat();
            if self.beat.is_none() {
                return;
            }
        }
    }

    /// Jumps to the end of all that is waiting.
    pub fn skip(&mut self) {
        self.skip_over(self.waiting.len());
    }

    /// Ends the beat being played, and passes over this many events after it.
    fn skip_over(&mut self, events: usize) {
        self.end_beat();
        let mut latest = None;
        for _ in 0..events {
            let Some(event) = self.waiting.pop_front() else { break };
            self.apply(&event);
            if let What::Roll(roll) = &event.what {
                latest = Some(roll.clone());
            }
            self.pass(Cause { event, whim: Whim::new(self.played), covered: Vec::new() });
        }
        if let Some(roll) = latest {
            let showing = Showing::laid_out(&roll);
            self.tray = Some(InTray { roll, seconds: showing.seconds(), showing });
        }
    }

    pub fn end_beat(&mut self) {
        if let Some(Beat { event, whim, before, covered, .. }) = self.beat.take() {
            if before.is_none() {
                self.apply(&event);
            }
            self.pass(Cause { event, whim, covered });
        }
        if let Some(tray) = &mut self.tray {
            tray.seconds = tray.showing.seconds();
        }
    }

    /// Ends the beat being played, and begins the next, if any is waiting.
    pub fn next_beat(&mut self) {
        self.end_beat();
        let Some(event) = self.waiting.pop_front() else { return };
        self.cause.take_if(|cause| !cause.explains(&event.what));
        let mut beat = Beat::new(&self.shown, &self.scenario, event, Whim::new(self.played));
        if let What::Roll(roll) = &beat.event.what {
            let showing = Showing::thrown(roll, beat.whim);
            beat.seconds = showing.seconds() + READING_SECONDS;
            self.tray = Some(InTray { roll: roll.clone(), showing, seconds: 0.0 });
        }
        if beat.before.is_some() {
            self.apply(&beat.event);
        }
        self.beat = Some(beat);
    }

    fn apply(&mut self, event: &Event) {
        self.chronicle.add(&self.shown.table(&self.scenario), event);
        self.shown.show(event);
        self.played += 1;
    }
}

/// A run condition: whether the pieces differ from when they were last drawn.
pub fn pieces_changed(
    stage: Res<Stage>,
    art: Res<State<ArtState>>,
    mut seen: Local<(Arc<Scenario>, Tableau)>,
) -> bool {
    let differ = || !Arc::ptr_eq(&seen.0, &stage.scenario) || seen.1 != stage.shown;
    // A condition is asked even while its system's set is held back.
    let changed =
        *art.get() == ArtState::Ready && (stage.is_changed() || art.is_changed()) && differ();
    if changed {
        *seen = (stage.scenario.clone(), stage.shown.clone());
    }
    changed
}

fn play(mut stage: ResMut<Stage>, settings: Res<Settings>, time: Res<Time>) {
    match settings.speed.factor() {
        _ if stage.is_idle() || stage.is_held => {}
        Some(factor) => stage.advance(time.delta_secs() * factor),
        None => stage.skip(),
    }
}
