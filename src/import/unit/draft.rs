//! A unit while it is being converted, with its notes.

use std::collections::BTreeSet;

use super::Holder;
use crate::{
    content::{
        Borne, DiceExpr, Entry, FormationKind, Item, MeleeWeapon, Note, Profile, TroopType, check,
    },
    import::{list::Choice, words},
};

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub profile: Profile,
    pub entry: Entry,
    pub detachments: Vec<Self>,
    /// The catalogue's, whatever the player or the list's language calls it.
    pub english_name: String,
    /// Those whose abilities and items it names.
    pub factions: BTreeSet<String>,
    /// A pack says what it comes with.
    pub is_known: bool,
    /// No stat line was found for it or its mount.
    pub made_up: bool,
    /// It is a character only so that it can cast.
    pub promoted: bool,
    /// The names of its stat lines, each with the part that it plays.
    pub(super) cast: Vec<(String, Holder)>,
    pub(super) formations: Vec<FormationKind>,
    /// Weapons that only so many of its models have.
    pub(super) some_wield: Vec<(MeleeWeapon, u16)>,
    /// The lines whose Attacks are dice.
    pub(super) rolled_attacks: Vec<(String, DiceExpr)>,
    /// An ability gives it a bound spell.
    pub(super) binds: bool,
    /// Those of `entry.items`.
    pub(super) items: Vec<Item>,
}

impl Draft {
    pub fn remind(&mut self, name: &str, text: &str) {
        note(&mut self.profile.reminders, name, text);
    }

    pub fn stand_in(&mut self, name: &str, text: &str) {
        note(&mut self.profile.stand_ins, name, text);
    }

    pub(super) fn remind_of(&mut self, choice: &Choice, holder: Holder) {
        let count =
            choice.count.filter(|&count| count > 1 && count != u32::from(self.entry.models));
        let count = count.map_or(String::new(), |count| format!("{count} of them. "));
        // The rest of the unit may have something of the same name.
        let whose = if holder == Holder::Champion { " (champion)" } else { "" };
        self.remind(&format!("{}{whose}", choice.name), &(count + &choice.text));
    }

    /// Makes a change to the profile, unless the rules could not play the result.
    pub(super) fn try_to(&mut self, change: impl FnOnce(&mut Profile)) -> bool {
        let mut changed = self.profile.clone();
        change(&mut changed);
        let is_sound = self.is_sound(&changed, &self.items);
        if is_sound {
            self.profile = changed;
        }
        is_sound
    }

    fn is_sound(&self, profile: &Profile, items: &[Item]) -> bool {
        let (reminders, stand_ins) = (Vec::new(), Vec::new());
        let whole = Profile { items: items.to_vec(), reminders, stand_ins, ..profile.clone() };
        check::profile(&whole).and(check::carries(&self.entry, &whole)).is_ok()
    }

    /// Returns whether it has the item now.
    pub(super) fn carry(&mut self, id: &str, item: &Item) -> bool {
        if self.entry.items.iter().any(|it| it == id) {
            return true;
        }
        let items = [&self.items[..], std::slice::from_ref(item)].concat();
        let can = self.is_sound(&self.profile, &items);
        if can {
            self.entry.items.push(id.to_owned());
            self.items = items;
        }
        can
    }

    /// After a change of office, leaves what it may no longer carry as reminders.
    pub fn give_up_items(&mut self) {
        let ids = std::mem::take(&mut self.entry.items);
        for (id, item) in ids.iter().zip(std::mem::take(&mut self.items)) {
            if !self.carry(id, &item) {
                self.remind(&item.name, "Nobody here can carry it.");
            }
        }
    }

    /// Programs list the same things in different orders.
    pub(super) fn put_in_order(&mut self) {
        self.profile.rules.sort_by_cached_key(ToString::to_string);
        self.profile.abilities.sort_by_cached_key(|borne| match borne {
            Borne::Named(id) => id.clone(),
            Borne::Written(ability) => ability.name.to_lowercase(),
        });
        self.profile.arms.sort_by_key(|weapon| weapon.by as u8);
        let mut missiles: Vec<_> =
            self.profile.missile.into_iter().chain(self.profile.sidearms.drain(..)).collect();
        missiles.sort_by(|one, other| other.profile().range.total_cmp(&one.profile().range));
        self.profile.missile = missiles.first().copied();
        self.profile.sidearms.extend(missiles.into_iter().skip(1));
        self.entry.command.sort_by_key(|&officer| officer as u8);
        let mut items: Vec<_> = self.entry.items.drain(..).zip(self.items.drain(..)).collect();
        items.sort_by(|one, other| one.0.cmp(&other.0));
        (self.entry.items, self.items) = items.into_iter().unzip();
    }

    /// Itself, or one unit for each model where a unit can be only one model.
    pub fn split_by_model(mut self) -> Vec<Self> {
        let (models, points) = (u32::from(self.entry.models), self.entry.points.unwrap_or(0));
        if models == 1 || !(self.profile.character || self.profile.troop == TroopType::WarMachine) {
            return vec![self];
        }
        self.stand_in("Unit size", &format!("Its {models} models are each a unit."));
        (self.entry.models, self.entry.files) = (1, 1);
        self.entry.command.truncate(1);
        self.profile.mixed.clear();
        let single = |nth| {
            let mut single = self.clone();
            single.entry.points = Some(points / models + u32::from(nth < points % models));
            single
        };
        (0..models).map(single).collect()
    }
}

/// Adds a note unless one of that name is there, to which it may add a text.
fn note(notes: &mut Vec<Note>, name: &str, text: &str) {
    let (name, text) =
        (words::clipped(&words::shown(name), 80), words::clipped(&words::shown(text), 2000));
    if let Some(old) = notes.iter_mut().find(|old| words::same(&old.name, &name)) {
        if !old.text.contains(&text) {
            old.text = words::clipped(format!("{} {text}", old.text).trim(), 2000);
        }
    } else if !name.is_empty() {
        notes.push(Note { name, text, at: None });
    }
}
