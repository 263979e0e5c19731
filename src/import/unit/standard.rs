//! The gear and rules that a unit or a mount has without the list saying so.

use super::{Context, Draft, command, gear, guess, identify::Origin};
use crate::{
    content::{Armour, Outfit},
    import::{
        list::{Choice, ListedUnit, Role},
        words,
    },
};

pub fn add(unit: &mut ListedUnit, origin: &Origin, context: &Context, draft: &mut Draft) {
    if let Some(outfit) = origin.outfit() {
        let lists_its_gear = !context.format.omits_standard_gear() && !context.is_foreign;
        outfit_with(unit, outfit, lists_its_gear, context);
        unit.level = unit.level.max(outfit.wizard);
        let has_a_lore = unit.every_choice().any(|it| it.role == Role::Lore);
        let lore = outfit.lore.iter().filter(|_| !has_a_lore && outfit.wizard > 0);
        unit.choices.extend(lore.map(|lore| Choice::new(Role::Lore, lore)));
    }
    if let Some((mount, known)) = unit.mount.as_mut().zip(origin.mount) {
        outfit_with(mount, known.outfit, context.format.is_a_roster(), context);
        // The few lists that name a mount's rules may leave some out.
        let named: Vec<_> = mount.every_choice().map(|it| it.name.clone()).collect();
        let unsaid = known.outfit.rules.iter().filter(|it| !words::among(it, &named));
        mount.choices.extend(unsaid.map(|name| Choice::new(Role::Rule, name)));
    }
    draft.is_known &= unit.mount.is_none() || origin.mount.is_some();
    give_up_the_replaced(unit, origin.outfit());
}

fn outfit_with(unit: &mut ListedUnit, outfit: &Outfit, lists_its_gear: bool, context: &Context) {
    unit.choices = spelt_out(std::mem::take(&mut unit.choices), outfit);
    for choice in unit.choices.iter_mut().filter(|it| !it.name.contains(['(', '{'])) {
        // The pack may know more of it: whose a weapon is, as in `Whips (Handlers)`, a rule's value
        // or limit, or that renegades have their own. A roster says whose its weapons are.
        let gear = outfit.gear.iter().filter(|_| !context.format.is_a_roster());
        let rules = outfit.rules.iter().filter(|_| choice.role == Role::Rule);
        let mut fuller = gear.chain(rules).filter(|it| it.contains(['(', '{']));
        if let Some(fuller) = fuller.find(|it| words::same(words::bracketed(it).0, &choice.name)) {
            choice.name.clone_from(fuller);
        }
    }
    let variant = outfit.variants.iter().find(|(name, _)| words::has(context.heading, name));
    let rules = variant.map_or(&outfit.rules, |(_, rules)| rules);
    // The builder prints the same rules in every language, and translators differ.
    if context.is_foreign && !rules.is_empty() {
        unit.choices.retain(|it| it.role != Role::Rule);
    }
    let mut standard = Vec::new();
    if !has_rules(unit) {
        standard.extend(rules.iter().map(|name| Choice::new(Role::Rule, name)));
    }
    let is_certain = |name: &str| match outfit.replaced.get(name) {
        Some(others) => !lists_its_gear && !others.iter().any(|other| has(unit, other)),
        None => true,
    };
    let unsaid = outfit.gear.iter().filter(|name| !has(unit, name) && is_certain(name));
    standard.extend(unsaid.map(|name| Choice::option(name)));
    unit.choices.splice(..0, spelt_out(standard, outfit));
}

/// With each option that is only a name for others replaced by those.
fn spelt_out(choices: Vec<Choice>, outfit: &Outfit) -> Vec<Choice> {
    let mut all = Vec::new();
    for mut choice in choices {
        let parts = spelt_out(std::mem::take(&mut choice.parts), outfit);
        match outfit.meaning_of(&choice.name) {
            Some(names) if choice.role != Role::Item => {
                all.extend(
                    names.iter().map(|name| Choice { name: name.clone(), ..choice.clone() }),
                );
                all.extend(parts);
            }
            _ => all.push(Choice { parts, ..choice }),
        }
    }
    all
}

fn has_rules(unit: &ListedUnit) -> bool {
    let groups = unit.choices.iter().filter(|it| matches!(it.role, Role::Models | Role::Aboard));
    unit.choices.iter().chain(groups.flat_map(|it| &it.parts)).any(|it| it.role == Role::Rule)
}

/// Whether the list gives it to the unit, and not only to an officer.
fn has(unit: &ListedUnit, name: &str) -> bool {
    let is_it = |choice: &Choice| {
        let (ours, theirs) = (words::bracketed(name).0, words::bracketed(&choice.name).0);
        words::same(ours, theirs)
            || gear::exactly(ours).is_some_and(|it| gear::exactly(theirs) == Some(it))
    };
    let heads =
        |choice: &&Choice| choice.role != Role::Command && command::position(choice).is_none();
    let parts = unit.choices.iter().filter(heads).flat_map(|it| &it.parts);
    unit.choices.iter().chain(parts).any(is_it)
}

/// For an option that the pack says replaces it, or that says so itself: `Veteran (replaces Drilled)`.
fn give_up_the_replaced(unit: &mut ListedUnit, outfit: Option<&Outfit>) {
    let said = unit.every_choice().filter_map(|choice| {
        let aside = words::bracketed(&choice.name).1?;
        let (verb, replaced) = aside.split_once(' ')?;
        (words::key(verb) == "replace").then(|| replaced.to_owned())
    });
    let known = outfit.into_iter().flat_map(|it| &it.replaced);
    let known = known.filter(|(_, others)| others.iter().any(|other| has(unit, other)));
    let known: Vec<_> = known.map(|(name, _)| name.clone()).collect();
    let said: Vec<_> = said.collect();
    unit.choices.retain(|it| {
        let is_replaced = words::among(&it.name, &said)
            || (it.role == Role::Rule && words::among(&it.name, &known));
        !is_replaced
    });
}

/// For a unit or a mount that no pack knows, guesses at its rules and owns up to what is missing.
pub fn assume_rules(
    unit: &ListedUnit,
    ridden: Option<&ListedUnit>,
    origin: &Origin,
    context: &Context,
    draft: &mut Draft,
) {
    let (troop, beast) =
        (draft.profile.troop, draft.profile.mount.as_ref().map(|it| it.name.clone()));
    match ridden {
        Some(mount) if origin.mount.is_none() && !has_rules(mount) => {
            draft.assume(&words::shown(&mount.name), guess::usual_rules(&mount.name, troop));
        }
        None if origin.unit.is_none() && !context.has_rules => {
            draft.assume(
                "Special rules",
                guess::usual_rules(beast.as_ref().unwrap_or(&unit.name), troop),
            );
        }
        _ => {}
    }
    let is_bare = draft.profile.armour == Armour::Unarmoured && draft.profile.wizard.is_none();
    if context.format.omits_standard_gear() && origin.unit.is_none() && is_bare {
        let text = "The list leaves out standard gear, so it has none of the `armour` that it may come with.";
        draft.stand_in("Armour", text);
    }
}
