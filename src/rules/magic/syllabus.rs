//! The spells that are open to a wizard: those of their lores, and those that abilities teach.

use crate::{
    content::{Change, ChangeKind, Kinds, Spell},
    rules::{Id, Table},
};

/// A lore has six to roll.
const MOST_SPELLS: i16 = 6;

impl<'a> Table<'a> {
    /// The keys of a wizard's lores, each with how many spells are rolled on it (WIND-TWO-LORES).
    pub(super) fn lores_of(&self, id: Id) -> Vec<(String, u8)> {
        let Some(first) = self.wizard(id).map(|it| it.lore.clone()) else { return Vec::new() };
        let more =
            |it: &Change| if let Change::Spells(more) = it { Some(*more as i8) } else { None };
        let more = self.any_unit(id).map_or(0, |unit| self.total(unit, ChangeKind::Spells, more));
        let all = (i16::from(self.level(id)) + more).min(MOST_SPELLS) as u8;
        let second = self.entry(id).and_then(|entry| entry.second_lore.as_ref());
        match second.map(|it| (it.lore.clone(), it.spells.min(all))) {
            Some((second, spells)) => vec![(first, all - spells), (second, spells)],
            None => vec![(first, all)],
        }
    }

    /// The spells that a wizard's abilities and items name in changes of one kind.
    pub(super) fn spells_by(&self, id: Id, kind: ChangeKind) -> Vec<&'a Spell> {
        let Some(unit) = self.any_unit(id) else { return Vec::new() };
        let kinds = Kinds::of(&[kind]);
        let found = self.influences(unit, kinds, |it| it.kind().meets(kinds));
        let mut spells: Vec<&Spell> = Vec::new();
        for (lore, names) in found.iter().filter_map(|it| it.change.spells_named()) {
            for spell in names.iter().filter_map(|name| self.scenario.spell_named(lore, name)) {
                spells.extend(spells.iter().all(|it| it.id != spell.id).then_some(spell));
            }
        }
        spells
    }

    /// All that a wizard could learn, for the systems that roll for none.
    pub(super) fn syllabus(&self, id: Id) -> Vec<&'a Spell> {
        let own =
            self.lores_of(id).into_iter().filter_map(|(key, _)| self.scenario.lores.get(&key));
        let own = own.flat_map(|lore| lore.under(self.magic()));
        let lent = [ChangeKind::Teaches, ChangeKind::Knows].map(|kind| self.spells_by(id, kind));
        own.chain(lent.into_iter().flatten()).collect()
    }
}
