//! Who holds which position: general, battle standard, command group and wizard.

use super::{Context, Draft, body::UnusedLines};
use crate::{
    content::{Officer, Stat},
    import::{
        list::{Choice, Format, ListedUnit, Role},
        stat_line::StatLine,
        words,
    },
};

/// The lore of a wizard whose own cannot be played.
const STAND_IN_LORE: &str = "battle-magic";

#[derive(Clone, Copy, PartialEq)]
enum Position {
    General,
    BattleStandard,
    Officer(Officer),
    FullCommand,
}

fn position(choice: &Choice) -> Option<Position> {
    let (outer, inner) = words::bracketed(&choice.name);
    Some(match &*words::key(outer) {
        _ if !matches!(choice.role, Role::Command | Role::Option) => return None,
        "general" => Position::General,
        "battle standard bearer" | "battle standard" => Position::BattleStandard,
        "standard bearer" => Position::Officer(Officer::Standard),
        "musician" => Position::Officer(Officer::Musician),
        "full command" => Position::FullCommand,
        "champion" => Position::Officer(Officer::Champion),
        _ => return position(&Choice::new(Role::Command, inner?)),
    })
}

/// Whether only a character would have this choice.
pub fn is_for_characters(choice: &Choice) -> bool {
    matches!(position(choice), Some(Position::General | Position::BattleStandard))
        || words::wizard_level(&choice.name).is_some()
}

/// The id of the lore of this name, if it can be played.
pub fn playable<'a>(lore: &str, context: &'a Context) -> Option<&'a str> {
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

/// Returns the choices that are not positions.
pub fn appoint<'a>(
    unit: &'a ListedUnit,
    mut unused: UnusedLines,
    context: &Context,
    draft: &mut Draft,
) -> Vec<&'a Choice> {
    let champion = champion(unit, &unused).filter(|_| !draft.profile.character);
    let mut others = Vec::new();
    for choice in &unit.choices {
        let leads = champion.is_some_and(|champion| std::ptr::eq(champion, choice));
        let position = position(choice).or(leads.then_some(Position::Officer(Officer::Champion)));
        match (position, draft.profile.character) {
            (Some(Position::General), true) => draft.entry.general = true,
            (Some(Position::BattleStandard), true) => draft.entry.battle_standard = true,
            (Some(Position::Officer(officer)), false) => draft.add_officer(officer, choice),
            (Some(Position::FullCommand), false) => {
                let all = [Officer::Champion, Officer::Standard, Officer::Musician];
                all.into_iter().for_each(|officer| draft.add_officer(officer, choice));
            }
            _ => {
                // A line that the model is made of may be listed among its options too.
                let is_itself =
                    |line: &StatLine| !unused.0.contains(&line) && line.is_called(&choice.name);
                if choice.role == Role::Option
                    && unit.lines.iter().any(is_itself)
                    && !super::gear::is_gear(choice)
                {
                    others.extend(&choice.parts);
                } else if choice.role != Role::Lore {
                    others.push(choice);
                }
                continue;
            }
        }
        if position != Some(Position::Officer(Officer::Champion)) {
            others.extend(&choice.parts);
            continue;
        }
        for part in choice.parts.iter().flat_map(Choice::with_parts) {
            draft.remind(&part.name, &format!("The champion's. {}", part.text));
        }
    }

    let soldier = draft.profile.stats;
    let is_alike = |line: &StatLine| line.has(Stat::Ld) && line.value(Stat::T) == soldier[Stat::T];
    if draft.entry.command.contains(&Officer::Champion) {
        let named = unused.take(|line| champion.is_some_and(|it| line.is_called(&it.name)));
        let last =
            || unused.0.iter().rposition(|line| is_alike(line)).map(|nth| unused.0.remove(nth));
        draft.profile.champion = named.or_else(last).map(|line| draft.named(line));
        if draft.profile.champion.is_none() {
            draft.stand_in(
                "Champion",
                "No stat line was found, so the `champion` fights as a trooper.",
            );
        }
    } else if !draft.profile.character
        && context.format != Format::RosterJson
        && context.format != Format::RosterXml
    {
        // The index has the line of a champion that was not bought.
        unused.take(is_alike);
    }
    unused.remind(draft);
    add_wizardry(unit, context, draft);
    others
}

/// A champion has a title of its own, which may say what it is or be the name of its line.
fn champion<'a>(unit: &'a ListedUnit, unused: &UnusedLines) -> Option<&'a Choice> {
    let titled =
        || unit.choices.iter().filter(|it| matches!(it.role, Role::Command | Role::Option));
    let untold = || titled().filter(|it| position(it).is_none());
    let has_a_line = |choice: &&Choice| {
        choice.count.is_none()
            && unused.0.iter().any(|line| line.has(Stat::Ld) && line.is_called(&choice.name))
    };
    let commands = unit.choices.iter().any(|it| it.role == Role::Command);
    titled()
        .find(|it| position(it) == Some(Position::Officer(Officer::Champion)))
        .or_else(|| untold().find(|it| it.role == Role::Command))
        .or_else(|| untold().find(has_a_line).filter(|_| !commands && unit.size() > 1))
}

impl Draft {
    fn add_officer(&mut self, officer: Officer, choice: &Choice) {
        let command = &mut self.entry.command;
        if command.contains(&officer) || command.len() >= self.entry.models.into() {
            self.remind(&choice.name, "The unit has no place for this officer.");
        } else {
            command.push(officer);
        }
    }
}

/// Gives a wizard its level and lore.
fn add_wizardry(unit: &ListedUnit, context: &Context, draft: &mut Draft) {
    let has = |name: &str| unit.every_choice().any(|it| words::key(&it.name) == words::key(name));
    let levels = unit.every_choice().filter_map(|it| words::wizard_level(&it.name));
    let mut level = levels.fold(unit.level, u8::max);
    // The builder adds these itself, where a roster has the level that results.
    if matches!(context.format, Format::BuilderJson | Format::Text) {
        level = level.max(has("Loremaster").into());
        level = (level + u8::from(level > 0 && has("Master of the Black Arts"))).min(4);
    }
    let lore =
        unit.every_choice().filter(|it| it.role == Role::Lore).last().map(|it| it.name.as_str());
    let alone = draft.entry.models == 1 && draft.entry.command.is_empty();
    if level == 0 {
        // The builder's JSON has a lore for any model that could have been a wizard.
        if let Some(lore) = lore.filter(|_| context.format != Format::BuilderJson) {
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
    let playable = lore.and_then(|lore| playable(lore, context));
    if playable.is_none() {
        let text = format!("No such lore is installed, so the unit's `lore` is {STAND_IN_LORE}.");
        draft.stand_in(lore.unwrap_or("An unnamed lore"), &text);
    }
    draft.profile.wizard = Some(level);
    draft.entry.lore = Some(playable.unwrap_or(STAND_IN_LORE).to_owned());
}
