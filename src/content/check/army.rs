//! The limits on profiles and army lists.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::{changes, each, name, repeated, text, within};
use crate::content::{
    At, Book, Change, Entry, Flaw, Force, Formation, Item, ItemKind, Lore, Muster, Officer,
    Profile, Sound, Special, Stat, Stats, TroopType, require, unknown,
};

pub const MOST_MODELS: u16 = 200;

pub fn book(book: &Book) -> Sound {
    name(&book.name)?;
    within("the number of profiles", book.profiles.len(), 1..=500)?;
    for (key, it) in &book.profiles {
        name(key).at("profiles")?;
        profile(it).at(format_args!("profile `{key}`"))?;
    }
    within("the number of mounts", book.mounts.len(), 0..=500)?;
    for (key, mount) in &book.mounts {
        let rider =
            Profile { name: mount.name.clone(), stats: Stats([1; 9]), ..Profile::default() };
        name(key).at("mounts")?;
        profile(&rider.riding(mount)).at(format_args!("mount `{key}`"))?;
    }
    items(&book.items)
}

pub fn items(items: &BTreeMap<String, Item>) -> Sound {
    within("the number of items", items.len(), 0..=500)?;
    items.iter().try_for_each(|(key, it)| {
        name(key).at("items").and(item(it).at(format_args!("item `{key}`")))
    })
}

fn item(item: &Item) -> Sound {
    name(&item.name).and(text(&item.text)).and(changes(&item.changes))?;
    within("`points`", item.points, 0..=500)?;
    let wakes = item.changes.iter().any(|change| matches!(change, Change::On(..) | Change::Frog));
    require(!wakes, "an item cannot have an `On` or a `Frog`")?;
    match &item.kind {
        ItemKind::Weapon(weapon) => {
            within("`strength`", weapon.strength, 0..=6).and(within("`ap`", weapon.ap, -6..=0))?;
            specials(&weapon.rules)
        }
        ItemKind::Bound(bound) => within("`power`", bound.power.unwrap_or(0), 0..=10),
        _ => Ok(()),
    }
}

/// One unit, apart from its army.
pub fn muster(unit: &Muster, lores: &BTreeMap<String, Lore>) -> Sound {
    name(unit.name())?;
    profile(&unit.profile)?;
    entry(unit).and(equipment(unit, lores)).and(wizardry(unit, lores))
}

fn equipment(unit: &Muster, lores: &BTreeMap<String, Lore>) -> Sound {
    let (entry, items) = (&unit.entry, &unit.profile.items);
    let flies_a_banner = entry.battle_standard || entry.command.contains(&Officer::Standard);
    for item in items {
        let (allowed, who) = match item.kind {
            ItemKind::Banner => (flies_a_banner, "a standard bearer"),
            ItemKind::Scroll => (unit.profile.wizard.is_some(), "a wizard"),
            _ => (unit.profile.character, "a character"),
        };
        require(allowed, format_args!("only {who} can carry {}", item.name))?;
        if let Some(bound) = item.bound_spell() {
            let ids = || lores.values().flat_map(Lore::all).map(|spell| spell.id.as_str());
            let spell = bound.spell.as_str();
            require(ids().any(|id| id == spell), unknown("spell", spell, ids())).at(&item.name)?;
        }
    }
    require(repeated(items).is_none(), "`items` lists an item twice")?;
    require(items.iter().filter_map(Item::weapon).count() < 2, "it has two magic weapons")
}

pub fn army_size(units: usize) -> Sound {
    within("the number of units", units, 1..=100)
}

pub fn force(force: &Force, lores: &BTreeMap<String, Lore>) -> Sound {
    name(&force.name)?;
    army_size(force.units.len())?;
    for (unit, nth) in force.units.iter().zip(1..) {
        name(unit.name()).at(format_args!("unit {nth}"))?;
        muster(unit, lores).at(format_args!("unit {nth} ({})", unit.name()))?;
    }
    let bearers = force.units.iter().filter(|unit| unit.entry.battle_standard).count();
    require(bearers < 2, "only one character can have `battle_standard: true`")?;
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
        require(!entry.battle_standard, "only a character can bear the battle standard")?;
    }
    require(
        !(entry.general && entry.battle_standard),
        "the general cannot bear the battle standard",
    )?;
    let loner = unit.profile.rules.contains(&Special::Loner);
    require(!(entry.general && loner), "a Loner cannot be the general")?;
    let machine = unit.profile.troop == TroopType::WarMachine;
    require(!machine || entry.models == 1, "a war machine and its crew are one model")?;
    require(repeated(&entry.command).is_none(), "`command` lists an officer twice")?;
    require(entry.command.len() <= entry.models.into(), "it has more officers than models")?;
    within("its points", unit.points(), 0..=Entry::MOST_POINTS)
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

pub fn profile(profile: &Profile) -> Sound {
    name(&profile.name)?;
    within("the base's width in millimetres", profile.base.0, 10..=200)?;
    within("the base's depth in millimetres", profile.base.1, 10..=200)?;
    within("`points`", profile.points, 0..=5000)?;
    let (troop, needs_a_body) =
        (profile.troop, profile.troop.is_chariot() || profile.troop == TroopType::WarMachine);
    require(
        needs_a_body == profile.machine.is_some(),
        "chariots and war machines, and only they, have a `machine`",
    )?;
    let essential: &[_] = match profile.mount {
        Some(_) if troop.is_chariot() => &[Stat::Ld],
        Some(_) => &[Stat::T, Stat::W, Stat::Ld],
        None => &[Stat::M, Stat::T, Stat::W, Stat::Ld],
    };
    if let Some(machine) = &profile.machine {
        name(&machine.name).and(stats(machine.stats, &[Stat::T, Stat::W])).at("machine")?;
    }
    let (riders, beasts) = profile.team.unwrap_or((1, 1));
    within("the riders of a `team`", riders, 1..=10).and(within("its beasts", beasts, 1..=10))?;
    let loose =
        profile.formations.iter().chain([&profile.formation]).any(|it| *it == Formation::Skirmish);
    require(!loose || troop.is_infantry_or_cavalry(), "only infantry and cavalry can skirmish")?;
    within("the number of items", profile.items.len(), 0..=6)?;
    each("item", &profile.items, item)?;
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
        let most = if matches!(stat, Stat::M | Stat::W) { 20 } else { 10 };
        within(stat.name(), stats[stat], essential.contains(&stat).into()..=most)
    })
}

pub(super) fn specials(rules: &[Special]) -> Sound {
    within("the number of special rules", rules.len(), 0..=30)?;
    each("special rule", rules, |&rule| special(rule))
}

pub fn special(rule: Special) -> Sound {
    let name: &str = rule.into();
    match rule {
        Special::ArmourBane(by) | Special::ArmouredHide(by) | Special::MagicResistance(by) => {
            within(name, by, 1..=6)
        }
        Special::Fly(inches) => within(name, inches, 1..=20),
        Special::MultipleShots(roll) => {
            within(name, roll.span().0, 1..=10).and(within(name, roll.span().1, 1..=10))
        }
        Special::ImpactHits(roll) | Special::StompAttacks(roll) | Special::RandomMovement(roll) => {
            within(name, roll.span().1, 1..=24)
        }
        Special::BreathWeapon(strength, ap) => {
            within(name, strength, 1..=10).and(within(name, ap, -6..=0))
        }
        Special::Regeneration(save) | Special::Ward(save) => within(name, save, 2..=6),
        _ => Ok(()),
    }
}
