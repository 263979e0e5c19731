//! The one door to the rules, for people, computer players, replays and tests alike.

use std::{hash::Hasher, sync::Arc};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Action, ActionId, ActionKind, Answer, Ask, Event, IdMap, Legal, Play, Prompt, Status, Table,
    Tableau, Unit, What, Wizard,
    agenda::Agenda,
    board::Setting,
    candidates::candidates,
    dice::Dice,
    index::{self, Index},
    legality, magic,
    play::Log,
    referee, refusal, rule,
    settle::Settle,
    turn, victory,
};
use crate::content::Scenario;

pub struct Battle {
    world: World,
    checkpoints: Vec<(usize, Checkpoint)>,
    keeps_checkpoints: bool,
}

/// The battle between two sub-phases, when it has no unfinished work. Files store these.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    pub tableau: Tableau,
    pub dice: Dice,
    /// The last action begun, which is the coming sub-phase's.
    pub action: ActionId,
}

/// The battle at a prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    state: Checkpoint,
    agenda: Agenda,
}

impl Battle {
    /// Musters the armies and plays up to the first question.
    pub fn start(scenario: Arc<Scenario>, seed: u64) -> (Self, Vec<Event>) {
        let dice = Dice::new(seed, &scenario.terms.pinned);
        let tableau = Tableau::muster(&scenario);
        Self::resume(scenario, &Checkpoint { tableau, dice, action: ActionId::default() })
    }

    /// Begins the checkpoint's sub-phase and plays up to the first question.
    pub fn resume(scenario: Arc<Scenario>, checkpoint: &Checkpoint) -> (Self, Vec<Event>) {
        let snapshot =
            Snapshot { state: checkpoint.clone(), agenda: Agenda::at(checkpoint.action) };
        let mut battle = Self::at(scenario, &snapshot);
        battle.begin_sub_phase();
        let events = battle.play_on();
        (battle, events)
    }

    /// A copy that knows nothing of the coming dice, for a player who looks ahead.
    pub fn imagined(&self) -> Self {
        let mut snapshot = self.snapshot();
        snapshot.state.dice = Dice::new(0, &Default::default());
        Self::at(self.scenario().clone(), &snapshot).unsaved()
    }

    /// A battle that will not be saved needs no checkpoints.
    pub fn unsaved(self) -> Self {
        Self { keeps_checkpoints: false, ..self }
    }

    /// Changes the dice of an imagined battle. In a real one that takes [`Answer::TakeBack`].
    pub fn reseed(&mut self, seed: u64) {
        self.world.resource_mut::<Dice>().reseed(seed);
    }

    fn at(scenario: Arc<Scenario>, snapshot: &Snapshot) -> Self {
        let mut world = World::new();
        world.insert_resource(Setting(scenario));
        world.init_resource::<Log>();
        turn::add_schedules(&mut world);
        let mut battle = Self { world, checkpoints: Vec::new(), keeps_checkpoints: true };
        battle.restore(snapshot);
        battle
    }

    /// Nothing once the battle is over.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.world.resource::<Agenda>().prompt.as_ref()
    }

    pub fn check(&self, answer: &Answer) -> Legal {
        let prompt = self.prompt().ok_or(refusal(rule::GAME_LENGTH, "The battle is over"))?;
        legality::check(&self.table(), prompt, answer)
    }

    /// Plays an answer and all that follows from it, up to the next question.
    pub fn answer(&mut self, answer: Answer) -> Legal<Vec<Event>> {
        self.check(&answer)?;
        self.checkpoints.clear();
        self.world.resource_mut::<Agenda>().prompt = None;
        if legality::is_aside(&answer) {
            self.world.resource_mut::<Agenda>().leave_action();
            let _ = self.world.run_system_cached_with(aside, answer);
            self.settle(0);
        } else {
            self.step(Some(answer));
        }
        Ok(self.play_on())
    }

    /// Some legal answers, and at least one until the battle is over. Moves are continuous, so
    /// for them this is a sample.
    pub fn candidates(&self) -> Vec<Answer> {
        self.prompt().map(|prompt| candidates(&self.table(), prompt)).unwrap_or_default()
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.world.resource::<Setting>().0
    }

    pub fn status(&self) -> &Status {
        self.world.resource()
    }

    pub fn table(&self) -> Table<'_> {
        self.world.resource::<Index>().table(self.scenario(), self.status())
    }

    /// All that a viewer sees: the components that events change, without the rules' memory.
    pub fn tableau(&self) -> Tableau {
        Tableau {
            status: self.status().clone(),
            units: self.gather(Unit::shown),
            wizards: self.gather(Wizard::shown),
            features: self.gather(|entity| entity.get().cloned()),
            templates: self.gather(|entity| entity.get().cloned()),
            lastings: self.gather(|entity| entity.get().cloned()),
        }
    }

    /// The sub-phases that the last answer began, each with how many of its events came before.
    pub fn checkpoints(&self) -> &[(usize, Checkpoint)] {
        &self.checkpoints
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state(), agenda: self.world.resource::<Agenda>().clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let Snapshot { state: Checkpoint { tableau, dice, .. }, agenda } = snapshot;
        index::fill(&mut self.world, tableau);
        self.world.insert_resource(tableau.status.clone());
        self.world.insert_resource(dice.clone());
        self.world.insert_resource(agenda.clone());
    }

    /// A fingerprint of the pieces and the dice, the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(ron::to_string(&self.state()).unwrap_or_default().as_bytes());
        hasher.finish()
    }

    /// All but its unfinished work.
    pub fn state(&self) -> Checkpoint {
        Checkpoint {
            tableau: self.world.resource::<Index>().tableau(self.status().clone()),
            dice: self.world.resource::<Dice>().clone(),
            action: self.world.resource::<Agenda>().last_id(),
        }
    }

    fn gather<T>(&self, piece: impl Fn(EntityRef) -> Option<T>) -> IdMap<T> {
        let entities = self.world.resource::<Index>().entities.iter();
        entities
            .filter_map(|(&id, &entity)| Some((id, piece(self.world.entity(entity))?)))
            .collect()
    }

    fn play_on(&mut self) -> Vec<Event> {
        while self.prompt().is_none() && self.status().verdict.is_none() {
            if !self.step(None) {
                self.world.resource_mut::<Agenda>().leave_action();
                self.world.run_schedule(turn::Advance);
                self.begin_sub_phase();
            }
        }
        std::mem::take(&mut self.world.resource_mut::<Log>().0)
    }

    fn begin_sub_phase(&mut self) {
        if self.status().verdict.is_none() {
            if self.keeps_checkpoints {
                self.checkpoints.push((self.world.resource::<Log>().0.len(), self.state()));
            }
            self.world.run_schedule(turn::Begin(self.status().clock.sub_phase));
        }
    }

    /// Tidies up after the events since the `earlier` ones, as part of the last one's action.
    fn settle(&mut self, earlier: usize) {
        let last = self.world.resource::<Log>().0[earlier..].last();
        if let Some(action) = last.map(|event| event.action.clone()) {
            self.world.resource_mut::<Agenda>().action = action;
        }
        self.world.run_schedule(Settle);
    }

    /// Resolves the next step, if there is one.
    fn step(&mut self, answer: Option<Answer>) -> bool {
        let Some(step) = self.world.resource_mut::<Agenda>().pop() else { return false };
        let earlier = self.world.resource::<Log>().0.len();
        step.clone().resolve(&mut self.world, answer);
        let mut agenda = self.world.resource_mut::<Agenda>();
        let Some(prompt) = &agenda.prompt else {
            agenda.commit();
            self.settle(earlier);
            return true;
        };
        let forced = match &prompt.ask {
            Ask::Choose { options, .. } if options.len() == 1 => options.first().cloned(),
            _ => None,
        };
        agenda.put_first(step);
        if forced.is_some() {
            agenda.prompt = None;
            self.step(forced);
        }
        true
    }
}

/// Plays an answer that leaves the question open, to be asked again.
fn aside(In(answer): In<Answer>, mut play: Play) {
    match answer {
        Answer::Concede(side) => victory::concede(&mut play, side),
        Answer::Release(effect) => magic::lasting::end(&mut play, rule::WIND_REMAINS, effect),
        Answer::Referee(act) => referee::perform(&mut play, act),
        Answer::TakeBack { answers, seed } => {
            let play = &mut *play.begin(Action::new(ActionKind::TakeBack, rule::GAME_TAKE_BACK));
            play.reseed(seed);
            play.emit(rule::GAME_TAKE_BACK, What::TookBack { answers });
        }
        _ => {}
    }
}
