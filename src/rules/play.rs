//! What the rules' systems work through: the pieces, the dice, the agenda and the log.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Action, Answer, Ask, Clock, Condition, Deed, Deeds, Efforts, Event, Feature, Id, Lasting,
    Pieces, Prompt, Status, Table, Template, Topic, Unit, What, Wizard,
    agenda::{Agenda, Step},
    dice::Dice,
    roster::{Piece, Roster},
    rule,
};
use crate::content::{MagicSystem, Purpose, RuleId, Scenario, Side};

#[derive(Resource)]
pub struct Setting(pub Arc<Scenario>);

/// The events since the last answer.
#[derive(Resource, Default)]
pub struct Log(pub Vec<Event>);

#[derive(SystemParam)]
pub struct Play<'w, 's> {
    commands: Commands<'w, 's>,
    setting: Res<'w, Setting>,
    status: ResMut<'w, Status>,
    roster: ResMut<'w, Roster>,
    dice: ResMut<'w, Dice>,
    agenda: ResMut<'w, Agenda>,
    log: ResMut<'w, Log>,
    units: Query<'w, 's, &'static mut Unit>,
    wizards: Query<'w, 's, &'static mut Wizard>,
    templates: Query<'w, 's, &'static mut Template>,
    features: Query<'w, 's, &'static mut Feature>,
    lastings: Query<'w, 's, &'static mut Lasting>,
}

/// Play within an action, which lasts until this is dropped.
pub struct Within<'p, 'w, 's> {
    play: &'p mut Play<'w, 's>,
    outer: Arc<Action>,
}

impl<'w, 's> Deref for Within<'_, 'w, 's> {
    type Target = Play<'w, 's>;

    fn deref(&self) -> &Self::Target {
        self.play
    }
}

impl DerefMut for Within<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.play
    }
}

impl Drop for Within<'_, '_, '_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.play.agenda.action, &mut self.outer);
    }
}

impl<'w, 's> Play<'w, 's> {
    /// Begins an action. What is emitted or queued through the result belongs to it.
    pub fn begin(&mut self, action: Action) -> Within<'_, 'w, 's> {
        let action = self.agenda.adopt(action);
        self.enter(action)
    }

    /// Goes back into the action that has just harmed a unit, if one has.
    pub fn following_harm_to(&mut self, id: Id) -> Within<'_, 'w, 's> {
        let events = self.log.0.iter().rev();
        let mut recent = events.take_while(|event| !matches!(event.what, What::Began(_)));
        let harm = recent.find(|event| event.what.loss().is_some_and(|loss| loss.unit == id));
        self.enter(harm.map_or(&self.agenda.action, |event| &event.action).clone())
    }

    fn enter(&mut self, action: Arc<Action>) -> Within<'_, 'w, 's> {
        let outer = std::mem::replace(&mut self.agenda.action, action);
        Within { play: self, outer }
    }

    pub fn begin_sub_phase(&mut self, clock: Clock) {
        self.agenda.begin_sub_phase();
        self.emit(rule::TURN_SEQ, What::Began(clock));
    }

    pub fn table(&self) -> Table<'_> {
        Table {
            scenario: &self.setting.0,
            status: &self.status,
            units: self.roster.gather(|entity| self.units.get(entity).ok()),
            wizards: self.roster.gather(|entity| self.wizards.get(entity).ok()),
            features: self.roster.gather(|entity| self.features.get(entity).ok()),
            templates: self.roster.gather(|entity| self.templates.get(entity).ok()),
            lastings: self.roster.gather(|entity| self.lastings.get(entity).ok()),
        }
    }

    pub fn scenario(&self) -> Arc<Scenario> {
        self.setting.0.clone()
    }

    pub fn magic(&self) -> MagicSystem {
        self.setting.0.terms.magic
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn active(&self) -> Side {
        self.status.clock.side
    }

    /// A copy of a unit, if it is still on the table.
    pub fn unit(&self, id: Id) -> Option<Unit> {
        self.any_unit(id).filter(Unit::is_on_table)
    }

    /// A copy of a unit, wherever it is.
    pub fn any_unit(&self, id: Id) -> Option<Unit> {
        self.units.get(self.roster.entity(id)?).ok().cloned()
    }

    pub fn wizard(&self, id: Id) -> Option<Wizard> {
        self.wizards.get(self.roster.entity(id)?).ok().cloned()
    }

    fn put<T: Piece>(&mut self, id: Id, piece: T) {
        let entity = self.roster.enrol::<T>(id, || self.commands.spawn(id).id());
        self.commands.entity(entity).insert(piece);
    }

    /// The only way to change what a player can see.
    pub fn emit(&mut self, rule: RuleId, what: What) {
        self.apply(&what);
        self.log.0.push(Event { rule, what, action: self.agenda.action.clone() });
    }

    pub fn tell(&mut self, rule: RuleId, unit: Id, text: impl Into<String>) {
        self.emit(rule, What::Told { unit: Some(unit), text: text.into() });
    }

    pub fn note(&mut self, id: Id, change: impl FnOnce(&mut Deeds)) {
        if let Some(unit) = self.unit_mut(id) {
            change(&mut unit.deeds);
        }
    }

    /// Marks a unit and the characters in it.
    pub fn mark(&mut self, unit: &Unit, deed: Deed) {
        for id in unit.party() {
            self.note(id, |deeds| deeds.mark(deed));
        }
    }

    /// Emits an event, unless the unit is in that condition already.
    pub fn set_condition(&mut self, rule: RuleId, unit: Id, condition: Condition) {
        let now = self.roster.entity(unit).and_then(|entity| self.units.get(entity).ok());
        if now.is_some_and(|now| !now.conditions.has(condition)) {
            self.emit(rule, What::Became { unit, condition });
        }
    }

    /// The same, for a unit and the characters in it.
    pub fn set_party(&mut self, rule: RuleId, unit: &Unit, condition: Condition) {
        for id in unit.party() {
            self.set_condition(rule.clone(), id, condition);
        }
    }

    /// A wizard's mirror images are one wizard with it.
    pub fn note_effort(&mut self, id: Id, mut change: impl FnMut(&mut Efforts)) {
        for id in self.table().selves(id) {
            if let Some(wizard) = self.wizard_mut(id) {
                change(&mut wizard.efforts);
            }
        }
    }

    /// Adds a unit. Its event leaves out what the rules only remember of it.
    pub fn summon(&mut self, rule: RuleId, unit: Unit, wizard: Option<Wizard>) {
        let shown = Box::new(Unit { deeds: Deeds::default(), ..unit.clone() });
        let powers =
            wizard.clone().map(|it| Box::new(Wizard { efforts: Efforts::default(), ..it }));
        self.emit(rule, What::Summoned { unit: shown, wizard: powers });
        self.add_unit(unit, wizard);
    }

    /// The id that the next new piece must take.
    pub fn fresh_id(&self) -> Id {
        Id(self.status.next_id)
    }

    /// Whether a unit's next roll is the average, which is then used up (MISCAST-42).
    pub fn takes_the_average(&mut self, id: Id) -> bool {
        let is_due = self.unit_mut(id).is_some_and(|unit| unit.conditions.rolls_average);
        self.set_condition(rule::MISCAST_42, id, Condition::RollsAverage(false));
        is_due
    }

    pub fn set_next_dice(&mut self, faces: &[u8]) {
        self.dice.set_next(faces);
    }

    pub fn draw(&mut self, purpose: Purpose, count: u16, sides: u8) -> Vec<u8> {
        self.dice.draw(purpose, count, sides)
    }

    pub fn reseed(&mut self, seed: u64) {
        self.dice.reseed(seed);
    }

    /// Queues a step after those this system has queued, and before all older work. A piece that
    /// this system adds is in the world only from that step on.
    pub fn then(&mut self, step: impl Into<Step>) {
        self.agenda.queue(step.into());
    }

    /// Stops for a player. The running step is resolved again with the answer, and may also be
    /// resolved again without one, so a step that asks must do nothing else.
    pub fn ask(&mut self, side: Side, rule: RuleId, question: impl Into<String>, ask: Ask) {
        if !ask.is_empty() {
            self.agenda.prompt = Some(Prompt { side, rule, question: question.into(), ask });
        }
    }

    /// Puts a choice to a unit's player.
    pub fn offer(
        &mut self,
        unit: &Unit,
        (topic, rule): (Topic, RuleId),
        question: impl Into<String>,
        options: Vec<Answer>,
    ) {
        self.offer_to(unit.player, unit, (topic, rule), question, options);
    }

    /// Asks a unit's player for `Agree` or `Done`, with the usual one of the two first.
    pub fn propose(
        &mut self,
        unit: &Unit,
        about: (Topic, RuleId),
        question: impl Into<String>,
        usually_agreed: bool,
    ) {
        let mut options = vec![Answer::Done, Answer::Agree];
        options.rotate_left(usually_agreed.into());
        self.offer(unit, about, question, options);
    }

    /// Puts a choice about a unit to any side.
    pub fn offer_to(
        &mut self,
        side: Side,
        unit: &Unit,
        (topic, rule): (Topic, RuleId),
        question: impl Into<String>,
        options: Vec<Answer>,
    ) {
        self.ask(side, rule, question, Ask::Choose { topic, about: Some(unit.id), options });
    }
}

impl Pieces for Play<'_, '_> {
    fn status_mut(&mut self) -> &mut Status {
        &mut self.status
    }

    fn unit_mut(&mut self, id: Id) -> Option<&mut Unit> {
        self.units.get_mut(self.roster.entity(id)?).ok().map(Mut::into_inner)
    }

    fn wizard_mut(&mut self, id: Id) -> Option<&mut Wizard> {
        self.wizards.get_mut(self.roster.entity(id)?).ok().map(Mut::into_inner)
    }

    fn template_mut(&mut self, id: Id) -> Option<&mut Template> {
        self.templates.get_mut(self.roster.entity(id)?).ok().map(Mut::into_inner)
    }

    fn lasting_mut(&mut self, id: Id) -> Option<&mut Lasting> {
        self.lastings.get_mut(self.roster.entity(id)?).ok().map(Mut::into_inner)
    }

    fn add_unit(&mut self, unit: Unit, wizard: Option<Wizard>) {
        let id = unit.id;
        self.put(id, unit);
        if let Some(wizard) = wizard {
            self.put(id, wizard);
        }
    }

    fn put_feature(&mut self, feature: Feature) {
        match self.roster.entity(feature.id).and_then(|it| self.features.get_mut(it).ok()) {
            Some(mut old) => *old = feature,
            None => self.put(feature.id, feature),
        }
    }

    fn add_effect(&mut self, lasting: Lasting, template: Option<Template>) {
        let id = lasting.id;
        self.put(id, lasting);
        if let Some(template) = template {
            self.put(id, template);
        }
    }

    fn remove(&mut self, id: Id) {
        if let Some(entity) = self.roster.strike_off(id) {
            self.commands.entity(entity).despawn();
        }
    }
}
