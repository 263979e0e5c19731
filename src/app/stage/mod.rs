//! What is shown. The rules run ahead, so their events are played here one beat at a time.

mod beat;
mod cause;
pub mod dice;
mod review;
mod seek;
pub mod spectacle;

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
use dice::RollAnimation;

use crate::{
    app::base::{CosmeticRng, Settings},
    content::{Opening, Scenario, Side, SubPhase},
    report::{account::Ledger, story::Chronicle},
    rules::{Battle, Event, Roll, Table, Tableau, What},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, play.in_set(StageSystems).run_if(resource_exists::<Settings>));
}

/// Plays the stage on. The game comes before it, and the scene after.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct StageSystems;

/// How long sorted dice are left to be read.
const READING_SECONDS: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Stage {
    pub serial: Serial,
    pub scenario: Arc<Scenario>,
    pub shown: Tableau,
    pub chronicle: Chronicle,
    pub ledger: Ledger,
    /// The event being played.
    pub beat: Option<Beat>,
    /// An earlier event whose consequences are still being played.
    pub cause: Option<Cause>,
    pub tray: Option<InTray>,
    waiting: VecDeque<Event>,
    played: u64,
    /// It moves only by [`Self::seek`], and not with time.
    is_held: bool,
    /// While a past turn is shown again: how many events come after it.
    reviewing: Option<usize>,
}

/// A number that differs for every stage, so that a panel can tell when it has been replaced.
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
    pub animation: RollAnimation,
    pub seconds: f32,
}

impl InTray {
    pub fn has_settled(&self) -> bool {
        self.seconds >= self.animation.seconds()
    }

    /// From 0 as the dice settle to 1 when they have been read.
    pub fn read(&self) -> f32 {
        ((self.seconds - self.animation.seconds()) / READING_SECONDS).clamp(0.0, 1.0)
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

    /// A scenario's table, with both armies drawn up as it suggests.
    pub fn drawn_up(mut scenario: Scenario) -> Self {
        scenario.terms.opening = Some(Opening {
            side: Side::Red,
            sub_phase: SubPhase::StartOfTurn,
            winds: 4,
            miscast: None,
        });
        let units = scenario.red.units.iter_mut().chain(&mut scenario.blue.units);
        units.for_each(|muster| muster.entry.lore = None);
        let scenario = Arc::new(scenario);
        let events = Battle::start(scenario.clone(), 0).1;
        Self::after(
            scenario,
            events.iter().take_while(|event| !matches!(event.what, What::FirstTurn { .. })),
        )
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
        self.reviewing = None;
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
            self.pass(Cause { event, rng: CosmeticRng::new(self.played), covered: Vec::new() });
        }
        if let Some(roll) = latest {
            let animation = RollAnimation::laid_out(&roll);
            self.tray = Some(InTray { roll, seconds: animation.seconds(), animation });
        }
    }

    pub fn end_beat(&mut self) {
        if let Some(Beat { event, rng, before, covered, .. }) = self.beat.take() {
            if before.is_none() {
                self.apply(&event);
            }
            self.pass(Cause { event, rng, covered });
        }
        if let Some(tray) = &mut self.tray {
            tray.seconds = tray.animation.seconds();
        }
    }

    /// Ends the beat being played, and begins the next, if any is waiting.
    pub fn next_beat(&mut self) {
        self.end_beat();
        if self.reviewing.is_some_and(|after| self.waiting.len() <= after) {
            return self.skip();
        }
        let Some(event) = self.waiting.pop_front() else { return };
        self.cause.take_if(|cause| !cause.explains(&event));
        let mut beat = Beat::new(&self.shown, &self.scenario, event, CosmeticRng::new(self.played));
        if let What::Roll(roll) = &beat.event.what {
            let animation = RollAnimation::thrown(roll, beat.rng);
            beat.seconds = animation.seconds() + READING_SECONDS;
            self.tray = Some(InTray { roll: roll.clone(), animation, seconds: 0.0 });
        }
        if beat.before.is_some() {
            self.apply(&beat.event);
        }
        self.beat = Some(beat);
    }

    fn apply(&mut self, event: &Event) {
        self.chronicle.add(&self.shown.table(&self.scenario), event);
        self.ledger.add(&self.shown, event);
        self.shown.show(event);
        self.played += 1;
    }
}

fn play(mut stage: ResMut<Stage>, settings: Res<Settings>, time: Res<Time>) {
    match settings.speed.factor() {
        _ if stage.is_idle() || stage.is_held => {}
        Some(factor) => stage.advance(time.delta_secs() * factor),
        None if stage.is_reviewing() => stage.advance(time.delta_secs() * 2.0),
        None => stage.skip(),
    }
}
