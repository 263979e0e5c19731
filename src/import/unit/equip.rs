//! Giving a unit each thing that its list names, or else a reminder of it.

use super::{
    Draft, Holder, Vocabulary, gear,
    given::Given,
    identify::Origin,
    meaning::{Meaning, Reading},
    qualified::Limit,
    runes,
};
use crate::import::{
    list::{Choice, Role},
    people, words,
};

/// Weapons come first, since a rule may be limited to one of them, and what the whole unit has
/// comes before what a few of its models do.
pub fn equip(held: Vec<(&Choice, Holder)>, origin: &Origin, draft: &mut Draft) {
    let mut all = Vec::new();
    for (choice, holder) in held {
        unfold(choice, holder, (&origin.vocabulary, draft), &mut all);
    }
    // A roster repeats the unit's rules for each kind of model in it.
    let shared: Vec<_> =
        all.iter().filter(|it| !it.1.is_a_few()).map(|it| it.0.name.clone()).collect();
    all.retain(|(choice, holder)| {
        !holder.is_a_few()
            || choice.role != Role::Rule
            || !shared.iter().any(|it| words::same(it, &choice.name))
    });
    all.sort_by_key(|&(choice, holder)| (choice.role == Role::Rule, holder.is_a_few()));
    for (choice, holder) in all {
        if choice.role == Role::Note || !take(choice, holder, origin, draft) {
            draft.remind_of(choice, holder);
        }
    }
    // The builder counts a regiment's bound spells as spells that it knows. A rule has those.
    if (draft.binds || draft.is_known) && draft.profile.wizard.is_none() {
        draft.profile.reminders.retain(|note| note.name != "Spells");
    }
    gear::share_out(draft);
}

/// Lists a choice and its parts, without those that only say whose the parts are or group them.
fn unfold<'a>(
    choice: &'a Choice,
    holder: Holder,
    (vocabulary, draft): (&Vocabulary, &Draft),
    all: &mut Vec<(&'a Choice, Holder)>,
) {
    if choice.role == Role::Lore {
        return;
    }
    let is_a_thing = matches!(choice.role, Role::Rule | Role::Item | Role::Note);
    let named = draft.holder_called(&choice.name).filter(|_| !is_a_thing);
    let is_packed = named.is_none() && vocabulary.is_packed(&choice.name);
    let is_wanted = match named {
        _ if is_packed && choice.role != Role::Models => true,
        // A cannon's weapon has its name.
        Some(Holder::Unit) if choice.role == Role::Option && draft.profile.machine.is_some() => {
            vocabulary.read(&choice.name, choice.role).is_some()
        }
        // A model that is bought for the unit may bring it a rule of that name.
        Some(_) => {
            holder == Holder::Unit
                && vocabulary.read(&choice.name, Role::Rule).is_some_and(|it| it.is_an_ability())
        }
        None => {
            let heads = |part: &Choice| {
                words::has(&part.name, &choice.name) || words::key(&part.name) == "none"
            };
            !choice.parts.iter().any(heads)
                && !matches!(choice.role, Role::Models | Role::Aboard | Role::Detached)
        }
    };
    if is_wanted {
        all.push((choice, holder));
    }
    let holder = named.filter(|it| *it != Holder::Unit).unwrap_or(holder);
    // A roster spells out the rules that an upgrade gives, which a pack's entry has already.
    let parts = choice
        .parts
        .iter()
        .filter(|it| !(is_packed && choice.role == Role::Option && it.role == Role::Rule));
    parts.for_each(|part| unfold(part, holder, (vocabulary, draft), all));
}

/// Returns whether nothing of it is left to remind the players of.
fn take(choice: &Choice, holder: Holder, origin: &Origin, draft: &mut Draft) -> bool {
    // A roster counts a rune once for each model that has it.
    let is_inscribed = runes::is_a_rune(choice) && choice.count != Some(draft.entry.models.into());
    let is_personal = choice.role == Role::Item
        || holder == Holder::Champion
        || draft.profile.character
        || is_inscribed;
    let several = choice
        .count
        .filter(|&count| if is_personal { count > 1 } else { count < draft.soldiers() });
    let for_several = several.and_then(|count| origin.vocabulary.for_several(&choice.name, count));
    let is_a_line = draft.holder_called(&choice.name).is_some();
    let count = choice.count.filter(|_| for_several.is_none() && !is_a_line);
    let Some(reading) = for_several.or_else(|| read(choice, &origin.vocabulary, draft)) else {
        return false;
    };
    let meant = |aside: &String| match reading.meanings[..] {
        [Meaning::Rule(_)] => draft.limit(aside),
        _ => draft.holder_meant(aside).map(|it| Limit::Holders(vec![it])),
    };
    let limit = match (&reading.limit, &reading.aside) {
        (Some(limit), _) => match draft.limit(limit) {
            None => return false,
            limit => limit,
        },
        (None, aside) => aside.as_ref().and_then(meant),
    };
    let is_unexplained = reading.aside.is_some() && limit.is_none();
    let given = Given { choice, count, holder, limit, is_personal, origin };
    let mut is_whole = true;
    for meaning in &reading.meanings {
        let is_a_rule = matches!(meaning, Meaning::Rule(_));
        is_whole &= !(is_a_rule && is_unexplained) && given.apply(meaning, draft);
    }
    if is_whole {
        draft.profile.kin = people::patron(&choice.name).unwrap_or(draft.profile.kin);
        own_up(&given, &reading, draft);
    }
    is_whole
}

fn read<'a>(
    choice: &Choice,
    vocabulary: &Vocabulary<'a>,
    draft: &mut Draft,
) -> Option<Reading<'a>> {
    let reading = vocabulary.read(&choice.name, choice.role);
    if reading.as_ref().is_some_and(|it| it.shortfall.is_none()) {
        return reading;
    }
    if let Some(name) = vocabulary.respelt(&choice.name) {
        draft.stand_in(&choice.name, &format!("Nothing has this name, so it is read as {name}."));
        return vocabulary.read(name, choice.role);
    }
    // A roster may keep the figure in the text of `Armour Value`.
    let value = gear::armour_value(&format!("{} {}", choice.name, choice.text));
    reading
        .or(value
            .map(|it| Reading { meanings: vec![Meaning::ArmourValue(it)], ..Reading::default() }))
}

/// Notes how what was taken differs from what the list asks for.
fn own_up(given: &Given, reading: &Reading, draft: &mut Draft) {
    let Choice { name, text, .. } = given.choice;
    if given.origin.vocabulary.lacks_the_variant(name) {
        draft.stand_in(name, "The standard rule is played, and not the renegade one.");
    }
    if let Some(Limit::Holders(holders)) = &given.limit
        && reading.limit.is_some()
        && holders.contains(&Holder::Unit)
        && draft.cast.iter().any(|it| matches!(it.1, Holder::Mixed(_)) && !holders.contains(&it.1))
    {
        draft.stand_in(name, "The unit's `mixed` models have it too.");
    }
    if let Some(shortfall) = &reading.shortfall {
        draft.remind(name, &format!("{shortfall} {text}"));
    }
}
