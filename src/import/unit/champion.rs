//! Which option is a unit's champion, and which others are the champion's where no brackets say so.

use super::{
    Draft,
    command::{self, Position},
    fellows,
    identify::Origin,
};
use crate::{
    content::{Officer, Stat},
    import::{
        list::{Choice, ListedUnit, Role},
        pack::KnownUnit,
        stat_line::StatLine,
        words,
    },
};

/// Without a pack to say, a champion has the name of a line that is much like the first.
pub fn is_a_title(name: &str, lines: &[StatLine], known: Option<KnownUnit>) -> bool {
    let soldier = lines.iter().find(|line| line.has(Stat::Ld));
    let leads = |line: &StatLine| {
        line.is_called(name)
            && line.count == 1
            && soldier.is_some_and(|it| it != line && line.is_like(it))
    };
    command::position(&Choice::option(name)) == Some(Position::Officer(Officer::Champion))
        || known
            .map_or_else(|| lines.iter().any(leads), |it| words::among(name, &it.outfit.champions))
}

pub fn find<'a>(unit: &'a ListedUnit, origin: &Origin) -> Option<&'a Choice> {
    let offered =
        || unit.choices.iter().filter(|it| matches!(it.role, Role::Command | Role::Option));
    let is_titled = |it: &&Choice| {
        (it.role == Role::Command || it.count.unwrap_or(1) == 1)
            && (is_a_title(&it.name, &unit.lines, origin.unit)
                || origin.vocabulary.index.synonym(&it.name) == Some("champions"))
    };
    let is_untold = |it: &&Choice| {
        it.role == Role::Command
            && command::position(it).is_none()
            && !fellows::names_a_handler(&it.name)
            && origin.unit.is_none()
    };
    // Of two, it is the one that a pack names first.
    let titles = origin.outfit().map_or(&[][..], |it| &it.champions);
    let seniority = |choice: &&Choice| {
        let name = words::bracketed(&choice.name).0;
        titles.iter().position(|it| words::same(it, name)).unwrap_or(titles.len())
    };
    offered().filter(is_titled).min_by_key(seniority).or_else(|| offered().find(is_untold))
}

/// In a group of one model, what no other group has is its champion's.
pub fn take_the_rest(
    parts: &mut Vec<Choice>,
    elsewhere: &[String],
    lines: &[StatLine],
    known: Option<KnownUnit>,
) {
    let is_titled = |it: &Choice| is_a_title(&it.name, lines, known);
    if parts.iter().any(is_titled) {
        let is_its_own = |it: &mut Choice| {
            !is_titled(it) && command::position(it).is_none() && !words::among(&it.name, elsewhere)
        };
        let own: Vec<_> = parts.extract_if(.., is_its_own).collect();
        parts.iter_mut().filter(|it| is_titled(it)).for_each(|it| it.parts.extend(own.clone()));
    }
}

/// Tournament text has the unit's options, and then each officer followed by its own.
pub fn take_what_follows(unit: &mut ListedUnit, origin: &Origin, draft: &mut Draft) {
    let is_titled =
        |it: &Choice| it.role == Role::Option && is_a_title(&it.name, &unit.lines, origin.unit);
    let Some(nth) = unit.choices.iter().position(is_titled) else { return };
    let is_an_option = |it: &&Choice| it.role == Role::Option && command::position(it).is_none();
    let following = unit.choices[nth + 1..].iter().take_while(is_an_option).count();
    let is_for_all = |name: &str| {
        origin.outfit().map(|it| words::among(name, &it.options) || words::among(name, &it.gear))
    };
    let is_personal = |choice: &mut Choice| {
        origin.vocabulary.read(&choice.name, Role::Option).is_some_and(|reading| {
            reading.is_a_melee_weapon()
                || (reading.is_a_missile() && is_for_all(&choice.name) == Some(false))
                || (reading.is_packed() && is_for_all(&choice.name) != Some(true))
        })
    };
    let own: Vec<_> = unit.choices.extract_if(nth + 1..nth + 1 + following, is_personal).collect();
    for choice in &own {
        let is_an_item =
            origin.vocabulary.read(&choice.name, Role::Option).is_some_and(|it| it.is_an_item());
        if !is_an_item && is_for_all(&choice.name) != Some(false) {
            let text = "The list names it after the champion, so it is the champion's alone.";
            draft.stand_in(&choice.name, text);
        }
    }
    unit.choices[nth].parts.extend(own);
}
