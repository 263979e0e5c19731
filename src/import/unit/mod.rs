//! One unit of a list as a profile and an entry of ours. Whatever is not carried over becomes a
//! reminder, and whatever is guessed a stand-in.

mod beast_pack;
mod body;
mod champion;
mod command;
mod draft;
mod equip;
mod fellows;
mod formation;
mod gear;
mod given;
mod groups;
mod guess;
mod holder;
mod identify;
mod looks;
mod meaning;
mod mount;
mod options;
mod qualified;
mod rule;
mod runes;
mod standard;
mod tally;
mod wizard;

pub use draft::Draft;
use holder::Holder;
pub use looks::livery;
pub use meaning::{Meaning, Vocabulary};

use super::{
    Index,
    list::{Format, ListedUnit},
    pack::Pack,
    words,
};
use crate::content::check;

/// What converting a unit needs besides the unit itself.
pub struct Context<'a> {
    pub index: &'a Index,
    pub pack: &'a Pack,
    pub format: Format,
    /// What the list says of its faction and variant.
    pub heading: &'a str,
    /// The faction that it was found to be of.
    pub faction: Option<&'a str>,
    pub is_foreign: bool,
    /// The names and ids of the lores that can be played.
    pub lores: Vec<(String, String)>,
    /// Whether the list gives special rules at all.
    pub has_rules: bool,
}

pub fn convert(mut listed: ListedUnit, context: &Context) -> Draft {
    let mut draft = Draft::default();
    beast_pack::gather(&mut listed, context, &mut draft);
    let origin = identify::identify(&mut listed, context, &mut draft);
    runes::count_copies(&mut listed.choices);
    standard::add(&mut listed, &origin, context, &mut draft);
    let english = origin.unit.map_or_else(|| words::shown(&listed.name), |it| it.name.to_owned());
    // A roster has `Treemen` for one Treeman.
    let listed_name = if words::same(&english, &listed.name) { &english } else { &listed.name };
    let names = [listed.nickname.as_deref().unwrap_or(""), listed_name].map(words::shown);
    let name = names.iter().find(|name| !name.is_empty()).map_or("", String::as_str);
    // With room for the number that tells it from a namesake.
    draft.profile.name = words::clipped(name, 75);
    draft.english_name = words::clipped(&english, 80);
    draft.profile.section = listed.section;
    draft.profile.character = listed.character == Some(true);
    draft.entry.models = listed.size().min(u16::MAX.into()) as u16;
    draft.entry.points = Some(listed.points);

    let mut unused = body::build(&listed, &origin, &mut draft);
    let ridden = listed.mount.as_deref().filter(|mount| mount::ride(mount, &mut draft));
    let mut held = command::appoint(&listed, &mut unused, &origin, &mut draft);
    fellows::enlist(&listed, unused, &origin, context, &mut draft);
    wizard::add_wizardry(&listed, context, &mut draft);
    body::make_playable(&mut draft);
    draft.cast.extend([&listed.name, &english].map(|name| (name.clone(), Holder::Unit)));
    draft.roll_for_attacks();

    held.extend(ridden.iter().flat_map(|mount| &mount.choices).map(|it| (it, Holder::Mount)));
    equip::equip(held, &origin, &mut draft);
    gear::arm_engine(&listed, &origin, &mut draft);
    standard::assume_rules(&listed, ridden, &origin, context, &mut draft);
    formation::form_up(&mut draft);
    looks::choose_looks(&listed, origin.home().unwrap_or(&origin.hints), &mut draft);
    add_keywords(&listed, &origin, &mut draft);
    draft.put_in_order();
    for detachment in listed.detachments {
        let faction = detachment.faction.clone().or(listed.faction.clone());
        let (section, character) = (listed.section, Some(false));
        let mut detachment =
            convert(ListedUnit { section, character, faction, ..detachment }, context);
        let text =
            format!("It belongs to {}, and is fielded as a unit of its own.", draft.profile.name);
        detachment.stand_in("Detachment", &text);
        draft.detachments.push(detachment);
    }
    draft
}

/// What other units' rules know it by: its faction, its mount and the kinds that it is of.
fn add_keywords(listed: &ListedUnit, origin: &identify::Origin, draft: &mut Draft) {
    let mounts = origin.mount.map(|it| it.name.to_owned()).into_iter();
    let mounts: Vec<_> =
        mounts.chain(draft.profile.mount.iter().map(|it| it.name.clone())).collect();
    let names = [&[draft.english_name.clone(), listed.name.clone()], &mounts[..]].concat();
    let Vocabulary { pack, homes, .. } = &origin.vocabulary;
    let given = origin.home().map(str::to_owned).into_iter().chain(mounts);
    for keyword in given.chain(pack.keywords(&names, homes)) {
        let keywords = &mut draft.profile.keywords;
        // One place is kept for its English name.
        if !keywords.contains(&keyword) && keywords.len() + 1 < check::MOST_RULES {
            keywords.push(keyword);
        }
    }
}
