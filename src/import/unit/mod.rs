//! One unit of a list as a profile and an entry of ours. Whatever is not carried over becomes a
//! reminder, and whatever is guessed a stand-in.

mod body;
mod command;
mod gear;
mod guess;
mod identify;
mod looks;
mod mount;
mod qualified;
mod rule;

use std::collections::BTreeMap;

pub use looks::livery;

use super::{
    Index,
    list::{Choice, Format, ListedUnit, Role},
    words,
};
use crate::content::{Category, Entry, FormationKind, Item, Note, Profile, TroopType, check};

/// What converting a unit needs besides the unit itself.
pub struct Context<'a> {
    pub index: &'a Index,
    pub format: Format,
    pub faction: &'a str,
    /// The names and ids of the lores that can be played.
    pub lores: Vec<(String, String)>,
    pub items: BTreeMap<String, Item>,
    /// Whether the list gives special rules at all.
    pub has_rules: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub profile: Profile,
    pub entry: Entry,
    pub detachments: Vec<Self>,
    /// No stat line was found for it or its mount.
    pub made_up: bool,
    /// It is a character only so that it can cast.
    pub promoted: bool,
    formations: Vec<FormationKind>,
}

pub fn convert(mut listed: ListedUnit, context: &Context) -> Draft {
    let faction = format!("{} {}", listed.faction.as_deref().unwrap_or(""), context.faction);
    let mut draft = Draft::default();
    identify::identify(&mut listed, &faction, context, &mut draft);
    let names = [listed.nickname.as_deref().unwrap_or(""), &listed.name].map(words::shown);
    let name = names.iter().find(|name| !name.is_empty()).map_or("", String::as_str);
    // With room for the number that tells it from a namesake.
    draft.profile.name = words::clipped(name, 75);
    draft.profile.section = listed.section;
    let people = listed.faction.as_deref().unwrap_or(context.faction);
    draft.profile.keywords.extend(qualified::keyword(people));
    draft.profile.character = listed.character == Some(true);
    draft.entry.models = listed.size() as u16;
    draft.entry.points = Some(listed.points);

    let unused = body::build(&listed, &mut draft);
    let choices = command::appoint(&listed, unused, context, &mut draft);
    let items = draft.equip(&choices, context);
    gear::arm_engine(&listed, &mut draft);
    if !context.has_rules {
        let kind = draft.profile.mount.as_ref().map_or(&listed.name, |mount| &mount.name);
        let usual = guess::usual_rules(kind, draft.profile.troop);
        draft.assume("Special rules", usual);
    }
    if let Some(mount) = &listed.mount {
        mount::ride(mount, context, &mut draft);
    }
    body::make_playable(&mut draft);
    draft.form_up();
    items.into_iter().for_each(|(choice, key)| draft.carry(choice, key, context));
    looks::choose_looks(&listed, &faction, &mut draft);
    for detachment in listed.detachments {
        draft.detach(
            ListedUnit { section: listed.section, character: Some(false), ..detachment },
            context,
        );
    }
    draft
}

impl Draft {
    pub fn remind(&mut self, name: &str, text: &str) {
        note(&mut self.profile.reminders, name, text);
    }

    pub fn stand_in(&mut self, name: &str, text: &str) {
        note(&mut self.profile.stand_ins, name, text);
    }

    fn remind_of(&mut self, choice: &Choice) {
        let count =
            choice.count.filter(|&count| count > 1 && count != u32::from(self.entry.models));
        let count = count.map_or(String::new(), |count| format!("{count} of them. "));
        self.remind(&choice.name, &(count + &choice.text));
    }

    /// Takes each choice as equipment or a rule, or else as a reminder. Returns those that are
    /// magic items of ours, with their keys, since who may carry them is not yet known.
    fn equip<'a>(
        &mut self,
        choices: &[&'a Choice],
        context: &'a Context,
    ) -> Vec<(&'a Choice, &'a str)> {
        let mut items = Vec::new();
        for &choice in choices {
            let key = words::key(&choice.name);
            let item = context.items.iter().find(|(_, item)| words::key(&item.name) == key);
            match (choice.role, item) {
                (Role::Item | Role::Option, Some((key, _))) => items.push((choice, key.as_str())),
                (Role::Item | Role::Note, _) => self.remind_of(choice),
                _ if is_heading(choice) || rule::take(choice, self) || gear::take(choice, self) => {
                }
                _ => self.remind_of(choice),
            }
            items.extend(self.equip(&choice.parts.iter().collect::<Vec<_>>(), context));
        }
        items
    }

    fn carry(&mut self, choice: &Choice, key: &str, context: &Context) {
        let keys = self.entry.items.iter().map(String::as_str).chain([key]);
        let items: Vec<_> = keys.filter_map(|key| context.items.get(key)).cloned().collect();
        let with_it = Profile { items, ..self.profile.clone() };
        if check::carries(&self.entry, &with_it).is_ok() {
            self.entry.items.push(key.to_owned());
        } else {
            self.remind_of(choice);
        }
    }

    /// It begins in the loosest formation that was paid for, or else in close order, and wide
    /// enough to fight and to fit a deployment zone.
    fn form_up(&mut self) {
        let troop = self.profile.troop;
        if self.formations.contains(&FormationKind::Skirmish) && !troop.is_infantry_or_cavalry() {
            self.remind("Skirmishers", "Only infantry and cavalry skirmish.");
        }
        let preferred =
            [FormationKind::Skirmish, FormationKind::CloseOrder, FormationKind::OpenOrder];
        let mut formations = preferred.into_iter().filter(|formation| {
            self.formations.contains(formation)
                && (*formation != FormationKind::Skirmish || troop.is_infantry_or_cavalry())
        });
        self.profile.formation = formations.next().unwrap_or_default();
        self.profile.formations = formations.collect();

        let models = self.entry.models;
        let deepest = match troop.category() {
            Category::Infantry if !troop.is_line_infantry() || self.profile.missile.is_some() => 2,
            Category::Infantry => 4,
            Category::Cavalry => 2,
            _ => 1,
        };
        let rank = troop
            .ranks()
            .map_or(1, |(rank, _)| rank.max(if troop.is_line_infantry() { 5 } else { 1 }));
        let one_rank = if troop.is_line_infantry() { 0 } else { rank + 2 };
        let files = if models <= one_rank { models } else { models.div_ceil(deepest).max(rank) };
        self.entry.files = files.min(models).min(20);
    }

    fn detach(&mut self, listed: ListedUnit, context: &Context) {
        let mut detachment = convert(listed, context);
        let text =
            format!("It belongs to {}, and is fielded as a unit of its own.", self.profile.name);
        detachment.stand_in("Detachment", &text);
        self.detachments.push(detachment);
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
        let single = |nth| {
            let mut single = self.clone();
            single.entry.points = Some(points / models + u32::from(nth < points % models));
            single
        };
        (0..models).map(single).collect()
    }
}

/// It only groups its parts, as in `Formation [Skirmishers]`, or says that nothing was taken.
fn is_heading(choice: &Choice) -> bool {
    let is_nothing = |choice: &Choice| {
        matches!(&*words::key(&choice.name), "" | "none" | "on foot" | "formation")
    };
    let heads = |part: &Choice| is_nothing(part) || words::has(&part.name, &choice.name);
    is_nothing(choice) || choice.parts.iter().any(heads)
}

/// Adds a note unless one of that name is there, to which it may add a text.
fn note(notes: &mut Vec<Note>, name: &str, text: &str) {
    let (name, text) =
        (words::clipped(&words::shown(name), 80), words::clipped(&words::shown(text), 2000));
    if let Some(old) = notes.iter_mut().find(|old| words::key(&old.name) == words::key(&name)) {
        if !old.text.contains(&text) {
            old.text = words::clipped(format!("{} {text}", old.text).trim(), 2000);
        }
    } else if !name.is_empty() {
        notes.push(Note { name, text, at: None });
    }
}
