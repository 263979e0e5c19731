//! What the rules' systems work through: the pieces, the dice, the agenda and the log.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Action, Answer, Ask, Clock, Condition, Deed, Deeds, Efforts, Event, Id, Pieces, Status, Table,
    Topic, Unit, What, Wizard,
    agenda::{Agenda, Step},
    board::Board,
    dice::Dice,
    rule,
};
use crate::content::{MagicSystem, Purpose, RuleId, Scenario, Side};

/// The events since the last answer.
#[derive(Resource, Default)]
pub struct Log(pub Vec<Event>);

/// For a system that rolls dice and emits events, and so may change anything.
#[derive(SystemParam)]
pub struct Play<'w, 's> {
    board: Board<'w, 's>,
    dice: ResMut<'w, Dice>,
    agenda: ResMut<'w, Agenda>,
    log: ResMut<'w, Log>,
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
        self.board.table()
    }

    pub fn scenario(&self) -> Arc<Scenario> {
        self.board.scenario().clone()
    }

    pub fn magic(&self) -> MagicSystem {
        self.board.scenario().terms.magic
    }

    pub fn status(&self) -> &Status {
        self.table().status
    }

    pub fn active(&self) -> Side {
        self.status().clock.side
    }

    pub fn agenda(&mut self) -> &mut Agenda {
        &mut self.agenda
    }

    /// A copy of a unit, if it is still on the table.
    pub fn unit(&self, id: Id) -> Option<Unit> {
        self.table().unit(id).cloned()
    }

    /// A copy of a unit, wherever it is.
    pub fn any_unit(&self, id: Id) -> Option<Unit> {
        self.board.unit(id).cloned()
    }

    pub fn wizard(&self, id: Id) -> Option<Wizard> {
        self.table().wizard(id).cloned()
    }

    /// The only way to change what a player can see.
    pub fn emit(&mut self, rule: RuleId, what: What) {
        self.board.apply(&what);
        self.log.0.push(Event { rule, what, action: self.agenda.action.clone() });
    }

    pub fn tell(&mut self, rule: RuleId, unit: Id, text: impl Into<String>) {
        self.emit(rule, What::Told { unit: Some(unit), text: text.into() });
    }

    pub fn note(&mut self, id: Id, change: impl FnOnce(&mut Deeds)) {
        self.board.edit(id, change);
    }

    /// Marks a unit and the characters in it.
    pub fn mark(&mut self, unit: &Unit, deed: Deed) {
        for id in unit.party() {
            self.note(id, |deeds| deeds.mark(deed));
        }
    }

    /// Emits an event, unless the unit is in that condition already.
    pub fn set_condition(&mut self, rule: RuleId, unit: Id, condition: Condition) {
        if self.board.unit(unit).is_some_and(|now| !now.conditions.has(condition)) {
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
            self.board.edit_wizard(id, |wizard| change(&mut wizard.efforts));
        }
    }

    /// Adds a unit. Its event leaves out what the rules only remember of it.
    pub fn summon(&mut self, rule: RuleId, unit: Unit, wizard: Option<Wizard>) {
        let shown = Box::new(Unit { deeds: Deeds::default(), ..unit.clone() });
        let powers =
            wizard.clone().map(|it| Box::new(Wizard { efforts: Efforts::default(), ..it }));
        self.emit(rule, What::Summoned { unit: shown, wizard: powers });
        self.board.add_unit(unit, wizard);
    }

    /// The id that the next new piece must take.
    pub fn fresh_id(&self) -> Id {
        Id(self.status().next_id)
    }

    /// Whether a unit's next roll is the average, which is then used up (MISCAST-42).
    pub fn takes_the_average(&mut self, id: Id) -> bool {
        let is_due = self.board.unit(id).is_some_and(|unit| unit.conditions.rolls_average);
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
        self.agenda.then(step);
    }

    /// Stops for a player. The running step is resolved again with the answer, and may also be
    /// resolved again without one, so a step that asks must do nothing else.
    pub fn ask(&mut self, side: Side, rule: RuleId, question: impl Into<String>, ask: Ask) {
        self.agenda.ask(side, rule, question, ask);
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
