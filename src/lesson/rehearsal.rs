//! Playing a lesson's steps through a battle, and cutting its events into scenes.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use super::{
    Lesson, Listing, Scene,
    claim::check_known,
    script::{Cue, Pinned, Step},
    take::Take,
    understudy,
};
use crate::{
    content::{At, Checked, Flaw, Scenario, all, check, require},
    geometry::Vector,
    report::film::Mark,
    rules::{Answer, Ask, Battle, Event, Id, Table, Tableau, Topic, What},
};

/// Decides the dice that a lesson does not set.
const SEED: u64 = 1;
/// A step that gives more answers than this has missed its cue.
const MOST_ANSWERS: usize = 100;
const NOWHERE: [Vector; 2] = [Vector::INFINITY, Vector::NEG_INFINITY];

/// What a step has yet to say.
#[derive(Debug)]
enum Owed {
    Answer(Answer),
    Take(Take),
}

impl Owed {
    fn now(&self, battle: &Battle) -> Option<Answer> {
        match self {
            Self::Answer(answer) => battle.check(answer).is_ok().then(|| answer.clone()),
            Self::Take(take) => take.option(battle),
        }
    }
}

pub struct Rehearsal {
    battle: Battle,
    /// The rules run ahead. This is the table as the steps so far leave it.
    shown: Tableau,
    ahead: VecDeque<Event>,
    /// Shown since the last scene.
    fresh: Vec<Event>,
    owed: VecDeque<Owed>,
    given: usize,
    /// Each with whether it has a frame of its own.
    scenes: Vec<(Scene, bool)>,
}

impl Rehearsal {
    pub fn begin(scenario: &Scenario, pinned: Pinned) -> Checked<Self> {
        let mut scenario = scenario.clone();
        scenario.terms.pinned = pinned;
        check::scenario(&scenario)?;
        let (shown, opening) = (Tableau::muster(&scenario), scenario.terms.opening);
        let (battle, events) = Battle::start(Arc::new(scenario), SEED);
        let (ahead, fresh, owed) = (events.into(), Vec::new(), VecDeque::new());
        let mut rehearsal =
            Self { battle, shown, ahead, fresh, owed, given: 0, scenes: Vec::new() };
        if let Some(opening) = opening {
            rehearsal.run(&Cue::Start(opening.side, opening.sub_phase))?;
        }
        Ok(rehearsal)
    }

    pub fn table(&self) -> Table<'_> {
        self.shown.table(self.battle.scenario())
    }

    /// The battle, if nothing has happened in it that is yet to be shown.
    pub fn waiting(&self) -> Option<&Battle> {
        self.ahead.is_empty().then_some(&self.battle)
    }

    /// Goes on, unseen, until a wizard is asked to cast.
    pub fn wait_for(&mut self, wizard: Id) -> Checked {
        let asks =
            |battle: &Battle| battle.prompt().is_none_or(|it| it.ask.wizards().contains(&wizard));
        while self.ahead.is_empty() && !asks(&self.battle) {
            self.answer()?;
            self.run(&Cue::Question)?;
        }
        Ok(())
    }

    pub fn play(&mut self, step: Step) -> Checked {
        let (earlier, before) = (self.fresh.len(), self.frame(&step.look));
        let answers = step.answers.into_iter().map(Owed::Answer);
        self.owed = answers.chain(step.takes.into_iter().map(Owed::Take)).collect();
        self.given = 0;
        let cue = step.until.or((!self.owed.is_empty()).then_some(Cue::Question));
        let ran = cue.map_or(Ok(()), |cue| self.run(&cue));
        if let Some(answer) = self.owed.front() {
            return Err(Flaw::new(format!("{answer:?} is never a legal answer in this step")));
        }
        ran?;
        let (table, events) = (self.table(), &self.fresh[earlier..]);
        all(step.claims.iter().map(|claim| claim.check(events, &table, &self.battle)))?;
        all(step.show.iter().map(|&mark| check_mark(&table, mark))).at("show")?;
        if !step.say.is_empty() {
            let (frame, events) =
                (span(before, self.frame(&step.look)), self.fresh.split_off(earlier));
            let skipped = std::mem::take(&mut self.fresh);
            let scene = Scene { caption: step.say, marks: step.show, frame, skipped, events };
            self.scenes.push((scene, !step.look.is_empty()));
        }
        Ok(())
    }

    pub fn finish(self, listing: Listing, practice: Scenario) -> Checked<Lesson> {
        require(!self.scenes.is_empty(), "a lesson needs a step with a caption")?;
        let whole = self.scenes.iter().map(|(scene, _)| scene.frame).fold(NOWHERE, span);
        let half = self.table().bounds().size() / 2.0;
        let framed = |(scene, close): (Scene, bool)| {
            let frames = [scene.frame, whole].into_iter().skip((!close).into());
            let frame = frames.into_iter().find(|[least, most]| least.x <= most.x);
            Scene { frame: frame.unwrap_or([-half, half]), ..scene }
        };
        Ok(Lesson {
            listing,
            scenario: self.battle.scenario().clone(),
            scenes: self.scenes.into_iter().map(framed).collect(),
            tips: BTreeMap::new(),
            practice: Arc::new(practice),
        })
    }

    /// The ground under these units, or else under every unit and template.
    fn frame(&self, units: &[Id]) -> [Vector; 2] {
        let table = self.table();
        let seen = table.units.iter().filter(|it| units.is_empty() || units.contains(&it.id));
        let trays = seen.filter(|unit| unit.is_on_table()).map(|unit| unit.footprint());
        let templates = table.templates.iter().filter(|_| units.is_empty());
        let shapes = trays.chain(templates.flat_map(|template| template.form.shapes()));
        shapes.flat_map(|shape| shape.outline(2)).map(|spot| [spot; 2]).fold(NOWHERE, span)
    }

    fn run(&mut self, cue: &Cue) -> Checked {
        let mut last: Option<Event> = None;
        while !self.has_reached(cue, last.as_ref()) {
            match self.ahead.pop_front() {
                Some(event) => {
                    self.shown.show(&event);
                    self.fresh.push(event.clone());
                    last = Some(event).filter(|event| !event.what.is_silent()).or(last);
                }
                None if self.battle.prompt().is_some() && self.given < MOST_ANSWERS => {
                    self.answer()?
                }
                None => return Err(Flaw::new(format!("the battle never comes to {cue:?}"))),
            }
        }
        while let Some(event) = self.ahead.pop_front_if(|event| event.what.is_silent()) {
            self.shown.show(&event);
            self.fresh.push(event);
        }
        Ok(())
    }

    /// `last` is the step's latest event. A cue passes over silent ones, which nobody could watch.
    fn has_reached(&self, cue: &Cue, last: Option<&Event>) -> bool {
        let next = self.ahead.iter().find(|event| !event.what.is_silent());
        let ask = self.battle.prompt().map(|prompt| &prompt.ask);
        let closes = next.map_or(ask.is_none(), |next| matches!(next.what, What::Began(_)));
        let what = last.map(|event| &event.what);
        self.owed.is_empty()
            && match cue {
                Cue::Question => closes || (next.is_none() && !ask.is_some_and(is_a_detail)),
                Cue::Lull => closes || (next.is_none() && ask.is_some_and(is_a_phases_own)),
                Cue::Roll(purpose) => {
                    matches!(what, Some(What::Roll(it)) if it.purpose == *purpose)
                }
                Cue::Rule(rule) => {
                    last.is_some_and(|it| it.rule == *rule)
                        && next.is_none_or(|it| it.rule != *rule)
                }
                Cue::Before(rule) => next.is_some_and(|it| it.rule == *rule),
                &Cue::Start(side, sub_phase) => {
                    matches!(what, Some(What::Began(it)) if (it.side, it.sub_phase) == (side, sub_phase))
                }
                Cue::End(sub_phase) => closes && self.shown.status.clock.sub_phase == *sub_phase,
            }
    }

    fn answer(&mut self) -> Checked {
        let scripted = self.owed.front().and_then(|owed| owed.now(&self.battle));
        self.owed.pop_front_if(|_| scripted.is_some());
        let answer = scripted.or_else(|| understudy::answer(&self.battle)).unwrap_or(Answer::Done);
        self.ahead.extend(self.battle.answer(answer).map_err(Flaw::new)?);
        self.given += 1;
        Ok(())
    }
}

/// A question that takes its usual answer, unless the step that raises it gives another.
fn is_a_detail(ask: &Ask) -> bool {
    matches!(ask, Ask::Choose { topic: Topic::File | Topic::Order, .. })
}

/// A question that a sub-phase keeps asking, and not one that arises from an answer.
fn is_a_phases_own(ask: &Ask) -> bool {
    matches!(
        ask,
        Ask::Channel { .. }
            | Ask::Conjure { .. }
            | Ask::Charge { .. }
            | Ask::Move { .. }
            | Ask::Shoot { .. }
    )
}

fn check_mark(table: &Table, mark: Mark) -> Checked {
    let known = |id| check_known(table, id);
    match mark {
        Mark::Arcs(unit) => known(unit),
        Mark::Range(unit, inches) => known(unit).and(check::within("a range", inches, 0.0..=240.0)),
        Mark::Gap(one, other) | Mark::Sight(one, other) => known(one).and(known(other)),
        Mark::Nexi => Ok(()),
    }
}

fn span([least, most]: [Vector; 2], other: [Vector; 2]) -> [Vector; 2] {
    [least.min(other[0]), most.max(other[1])]
}
