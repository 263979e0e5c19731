//! A wizard's level and lore.

use super::{Context, Draft};
use crate::{
    content::SecondLore,
    import::{
        list::{Format, ListedUnit, Role},
        words,
    },
};

/// The lore of a wizard whose own cannot be played.
const STAND_IN_LORE: &str = "battle-magic";

/// The id of the lore of this name, if it can be played.
fn playable<'a>(lore: &str, context: &'a Context) -> Option<&'a str> {
    let short = |name: &str| {
        let key = words::key(name);
        let key = key.trim_start_matches("the ").trim_start_matches("lore of ");
        // The builder's Illusion is our Illusionism.
        key.trim_start_matches("the ").trim_end_matches("ism").to_owned()
    };
    let is_it =
        |(name, id): &&(String, String)| [name, id].iter().any(|it| short(it) == short(lore));
    context.lores.iter().find(is_it).map(|(_, id)| id.as_str())
}

pub fn is_a_lore(name: &str, context: &Context) -> bool {
    let key = words::key(name);
    playable(name, context).is_some()
        || context.index.has_lore(name)
        || context.index.synonym(name).is_some_and(|it| context.index.has_lore(it))
        || (key.ends_with(" magic") && !words::has(&key, "of"))
}

/// The builder has the level that was bought. Others may have the one that results, which is above
/// any that the vampire can buy.
fn with_the_black_arts(level: u8, unit: &ListedUnit, format: Format) -> u8 {
    let most_bought = if words::has(&unit.name, "thrall") { 1 } else { 2 };
    (level + u8::from(format.is_the_builders() || level <= most_bought)).min(4)
}

pub fn add_wizardry(unit: &ListedUnit, context: &Context, draft: &mut Draft) {
    let choices = || unit.every_choice().chain(unit.mount.iter().flat_map(|it| it.every_choice()));
    let has = |name: &str| choices().any(|it| words::same(&it.name, name));
    let mut level =
        choices().filter_map(|it| words::wizard_level(&it.name)).fold(unit.level, u8::max);
    level = level.max(has("Loremaster").into());
    if level > 0 && has("Master of the Black Arts") {
        level = with_the_black_arts(level, unit, context.format);
    }
    let chosen = choices().filter(|it| it.role == Role::Lore).last().map(|it| it.name.as_str());
    // `Level 1 Wizard (Necromancy)`.
    let mut asides = choices().filter(|it| words::wizard_level(&it.name).is_some());
    let lore = chosen.or_else(|| {
        asides.find_map(|it| words::bracketed(&it.name).1.filter(|it| is_a_lore(it, context)))
    });
    let alone = draft.entry.models == 1 && draft.entry.command.is_empty();
    if level == 0 {
        // The builder's JSON has a lore for any model that could have been a wizard.
        // A regiment that a pack knows has its spells from a rule.
        let is_a_coven = draft.is_known && !draft.profile.character;
        if let Some(lore) = lore.filter(|_| context.format != Format::BuilderJson && !is_a_coven) {
            draft.remind(lore, "The list names this lore, but no level of wizardry.");
        }
        return;
    } else if !draft.profile.character && !alone {
        let lore = lore.unwrap_or("no lore");
        return draft
            .remind("Wizard", &format!("Level {level}, with {lore}. Only characters cast here."));
    } else if !draft.profile.character {
        draft.profile.section = Some(draft.profile.section());
        (draft.profile.character, draft.promoted) = (true, true);
        draft.stand_in("Wizard", "Only characters cast here, so it is a `character`.");
    }
    let known = |lore| playable(lore, context);
    let playable = lore.and_then(known);
    let named = choices().filter(|it| it.role == Role::Lore).filter_map(|it| known(&it.name));
    let second = named.filter(|&it| Some(it) != playable).last();
    let second = second.filter(|_| playable.is_some() && level > 1 && has("Arcane Familiar"));
    draft.entry.second_lore =
        second.map(|it| SecondLore { lore: it.to_owned(), spells: level / 2 });
    if second.is_none() && has("Arcane Familiar") {
        draft.stand_in(
            "Arcane Familiar",
            "The list names one lore. Choose its second in the army builder.",
        );
    }
    if playable.is_none() {
        let text = "No such lore is installed, so this wizard uses Battle Magic.";
        draft.stand_in(lore.unwrap_or("An unnamed lore"), text);
    }
    draft.profile.wizard = Some(level);
    draft.entry.lore = Some(playable.unwrap_or(STAND_IN_LORE).to_owned());
}
