//! The limits on profiles and army lists.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::{each, name, repeated, within};
use crate::content::{
    At, Book, Flaw, Force, Lore, Muster, Profile, Sound, Special, Stat, Stats, require, unknown,
};

pub const MOST_MODELS: u16 = 200;

pub fn book(book: &Book) -> Sound {
    name(&book.name)?;
    within("the number of profiles", book.profiles.len(), 1..=500)?;
    book.profiles.iter().try_for_each(|(key, it)| {
        name(key).at("profiles")?;
        profile(it).at(format_args!("profile `{key}`"))
    })
}

pub fn army_size(units: usize) -> Sound {
    within("the number of units", units, 1..=100)
}

pub fn force(force: &Force, lores: &BTreeMap<String, Lore>) -> Sound {
    name(&force.name)?;
    army_size(force.units.len())?;
    for (unit, nth) in force.units.iter().zip(1..) {
        name(unit.name()).at(format_args!("unit {nth}"))?;
        let checked = profile(&unit.profile).and_then(|()| entry(unit));
        let checked = checked.and_then(|()| wizardry(unit, lores));
        checked.at(format_args!("unit {nth} ({})", unit.name()))?;
    }
    let generals = force.units.iter().filter(|unit| unit.entry.general).count();
    require(
        generals == usize::from(force.units.iter().any(|unit| unit.profile.character)),
        format_args!("exactly one character must have `general: true`, not {generals}"),
    )
}

/// The place in the list of the only unit with this name.
pub fn named(force: &Force, name: &str) -> Sound<usize> {
    let names = || force.units.iter().map(Muster::name);
    require(
        names().filter(|other| *other == name).count() < 2,
        format_args!("several units are called `{name}`; give each a `name` in the army list"),
    )?;
    names().position(|other| other == name).ok_or_else(|| Flaw::new(unknown("unit", name, names())))
}

fn entry(unit: &Muster) -> Sound {
    let entry = &unit.entry;
    within("`models`", entry.models, 1..=MOST_MODELS)?;
    within("`files`", entry.files, 1..=MOST_MODELS)?;
    if unit.profile.character {
        require(entry.models == 1, "a character is one model")?;
        require(entry.command.is_empty(), "a character has no command group")?;
    } else {
        require(!entry.general, "only a character can be the general")?;
    }
    require(repeated(&entry.command).is_none(), "`command` lists an officer twice")?;
    require(entry.command.len() <= entry.models.into(), "it has more officers than models")?;
    within("its points", unit.points(), 0..=30_000)
}

fn wizardry(unit: &Muster, lores: &BTreeMap<String, Lore>) -> Sound {
    let entry = &unit.entry;
    if unit.profile.wizard.is_none() {
        let mundane = entry.lore.is_none() && entry.spells.is_empty();
        return require(mundane, "only a wizard has a `lore` or `spells`");
    }
    let needed = || Flaw::new("a wizard needs a `lore`, such as \"battle-magic\"");
    let key = entry.lore.as_ref().ok_or_else(needed)?;
    let lore = lores.get(key).ok_or_else(|| Flaw::new(unknown("lore", key, lores.keys())))?;
    let ids = || lore.all().map(|spell| spell.id.as_str());
    if let Some(spell) = entry.spells.iter().find(|spell| !ids().any(|id| id == spell.as_str())) {
        return Err(Flaw::new(unknown("spell", spell.as_str(), ids())));
    }
    require(repeated(&entry.spells).is_none(), "`spells` lists a spell twice")
}

fn profile(profile: &Profile) -> Sound {
    name(&profile.name)?;
    within("the base's width in millimetres", profile.base.0, 10..=200)?;
    within("the base's depth in millimetres", profile.base.1, 10..=200)?;
    within("`points`", profile.points, 0..=5000)?;
    let essential: &[_] = match profile.mount {
        Some(_) => &[Stat::T, Stat::W, Stat::Ld],
        None => &[Stat::M, Stat::T, Stat::W, Stat::Ld],
    };
    stats(profile.stats, essential)?;
    if let Some(champion) = &profile.champion {
        name(&champion.name).and(stats(champion.stats, essential)).at("champion")?;
    }
    if let Some(mount) = &profile.mount {
        name(&mount.name).and(stats(mount.stats, &[Stat::M])).at("mount")?;
    }
    if let Some(level) = profile.wizard {
        within("a wizard's level", level, 1..=4)?;
        require(profile.character, "a wizard must have `character: true`")?;
    }
    require(repeated(&profile.weapons).is_none(), "`weapons` lists a weapon twice")?;
    specials(&profile.rules)
}

/// The rules cannot play a model that has 0 in an `essential` characteristic.
fn stats(stats: Stats, essential: &[Stat]) -> Sound {
    Stat::iter().try_for_each(|stat| {
        let most = if stat == Stat::M { 20 } else { 10 };
        within(stat.name(), stats[stat], essential.contains(&stat).into()..=most)
    })
}

pub(super) fn specials(rules: &[Special]) -> Sound {
    within("the number of special rules", rules.len(), 0..=30)?;
    each("special rule", rules, |&rule| special(rule))
}

pub(super) fn special(rule: Special) -> Sound {
    let name: &str = rule.into();
    match rule {
        Special::ArmourBane(by) | Special::ArmouredHide(by) | Special::MagicResistance(by) => {
            within(name, by, 1..=6)
        }
        Special::Fly(inches) => within(name, inches, 1..=20),
        Special::MultipleShots(shots) => within(name, shots, 1..=10),
        Special::Regeneration(save) | Special::Ward(save) => within(name, save, 2..=6),
        _ => Ok(()),
    }
}
