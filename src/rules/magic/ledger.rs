//! Reading and writing the ledger, and what an army list says of a caster.

use std::sync::LazyLock;

use crate::{
    content::{Caster, Entry, RuleId, Side},
    rules::{Count, Held, Id, Play, Reckoning, Source, Table, Unit, What, Wizard},
};

static PLAIN: LazyLock<Caster> = LazyLock::new(Caster::default);

impl<'a> Table<'a> {
    pub fn pool(&self, side: Side) -> u8 {
        self.status.ledger.pools.get(&side).copied().unwrap_or(0)
    }

    pub fn count(&self, of: Id, count: Count) -> u8 {
        self.status.ledger.counts.get(&(of, count)).copied().unwrap_or(0)
    }

    /// All that is counted for a unit or a lasting effect.
    pub fn counts(&self, of: Id) -> impl Iterator<Item = (Count, u8)> {
        let all = self.status.ledger.counts.iter();
        all.filter(move |((id, _), _)| *id == of).map(|(&(_, count), &value)| (count, value))
    }

    pub fn held(&self, wizard: Id) -> Option<&'a Held> {
        self.status.ledger.held.get(&wizard)
    }

    /// Whether a unit resisted one casting of a spell, if that has been settled.
    pub fn trial(&self, spell: &Source, unit: &Unit) -> Option<bool> {
        let key =
            (spell.wizard, spell.casting?.thrown.serial, unit.company.host.unwrap_or(unit.id));
        let mut trials = self.status.ledger.trials.iter();
        trials.find(|it| (it.wizard, it.serial, it.unit) == key).map(|it| it.resisted)
    }

    /// A unit's line of its army list. One that has changed sides is found by its name.
    pub(super) fn entry(&self, id: Id) -> Option<&'a Entry> {
        let musters = || self.scenario.red.units.iter().chain(&self.scenario.blue.units);
        let named = || musters().find(|muster| muster.name() == self.name(id));
        musters().nth(id.0.into()).or_else(named).map(|muster| &muster.entry)
    }

    pub fn caster(&self, id: Id) -> &'a Caster {
        self.entry(id).map_or(&*PLAIN, |entry| &entry.caster)
    }

    pub fn level(&self, id: Id) -> u8 {
        self.wizard(id).map_or(0, |wizard| wizard.level)
    }

    /// The wizards of a side who are on the table and not fleeing.
    pub(super) fn steady_wizards(
        &self,
        side: Side,
    ) -> impl Iterator<Item = (&'a Unit, &'a Wizard)> {
        let wizards = self.wizards.iter().filter(|wizard| wizard.level > 0);
        let present = wizards.filter_map(|wizard| Some((self.unit(wizard.id)?, wizard)));
        present.filter(move |(unit, _)| unit.side == side && !unit.conditions.fleeing)
    }
}

impl Play<'_, '_> {
    /// Copies of the steady wizards of a side.
    pub(super) fn steady_wizards(&self, side: Side) -> Vec<Unit> {
        self.table().steady_wizards(side).map(|(unit, _)| unit.clone()).collect()
    }

    pub(super) fn set_pool(&mut self, rule: RuleId, side: Side, dice: u8) {
        if self.table().pool(side) != dice {
            self.emit(rule, What::Reckoned(Reckoning::Pool { side, dice }));
        }
    }

    pub(super) fn spend_dice(&mut self, rule: RuleId, side: Side, dice: u8) {
        self.set_pool(rule, side, self.table().pool(side).saturating_sub(dice));
    }

    pub(super) fn set_count(&mut self, of: Id, count: Count, value: u8) {
        if self.table().count(of, count) != value {
            self.emit(count.rule(), What::Reckoned(Reckoning::Count { of, count, value }));
        }
    }

    /// Returns the new count, which is never under 0.
    pub(super) fn add_count(&mut self, of: Id, count: Count, by: impl Into<i16>) -> u8 {
        let value = (i16::from(self.table().count(of, count)) + by.into()).clamp(0, 255) as u8;
        self.set_count(of, count, value);
        value
    }

    pub(super) fn hold(&mut self, rule: RuleId, wizard: Id, spell: Option<Held>) {
        if self.table().held(wizard) != spell.as_ref() {
            self.emit(rule, What::Reckoned(Reckoning::Held { wizard, spell: spell.map(Box::new) }));
        }
    }
}
