//! The wizard on whom an army of Tomb Kings depends, where the list does not say.

use super::{
    pack::{Pack, What},
    unit::Draft,
};
use crate::content::{Borne, check};

const TITLE: &str = "The Hierophant";

/// A king who casts must be chosen, and otherwise the priest of the highest level.
pub fn appoint(army: &mut [Draft], faction: Option<&str>, pack: &Pack) {
    let entries = faction.and_then(|it| pack.shelf(it)).map(|it| it.entries(TITLE, ""));
    let Some(title) = entries.into_iter().flatten().find(|it| matches!(it.what, What::Ability(_)))
    else {
        return;
    };
    let borne = Borne::Named(title.id.to_owned());
    if army.iter().any(|it| it.profile.abilities.contains(&borne)) {
        return;
    }
    let wizards = army.iter_mut().rev().filter(|Draft { profile, .. }| {
        profile.wizard.is_some()
            && profile.is_called(title.faction)
            && profile.abilities.len() < check::MOST_ABILITIES
    });
    let rank = |it: &&mut Draft| {
        (!it.profile.is_called("Liche Priest"), it.profile.wizard, it.entry.general)
    };
    if let Some(wizard) = wizards.max_by_key(rank) {
        wizard.profile.abilities.push(borne);
        wizard.factions.insert(title.faction.to_owned());
        wizard.stand_in(TITLE, "The list names none, so it is among this wizard's `abilities`.");
    }
}
