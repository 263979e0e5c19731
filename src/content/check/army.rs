//! The limits on profiles and army lists.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::{
    MOST_INCHES, abilities, ability, changes, count_within, each, field_within, keyed, name,
    repeated, scenario::tray, text, weapon, within,
};
use crate::content::{
    At, Book, Category, Change, Checked, Crew, Entry, Flaw, Force, FormationKind, Item, ItemKind,
    ItemList, Lore, MagicSystem, MeleeWeapon, Muster, NamedStats, Note, Officer, Part, Profile,
    Special, Spell, Stat, Stats, TroopType, all, require, require_known,
};

pub const MOST_MODELS: u16 = 200;
pub const MOST_RULES: usize = 30;
/// Of a profile. A wizard may gain more in a battle.
pub const HIGHEST_LEVEL: u8 = 4;
const MOST_ITEMS: usize = 16;
const MOST_NOTES: usize = 200;

pub fn book(book: &Book) -> Checked {
    let rider = Profile { name: "Rider".into(), stats: Stats([1; 9]), ..Profile::default() };
    all([
        name(&book.name).at_field("name"),
        require(!book.profiles.is_empty(), "`profiles` is empty").via("profiles"),
        keyed("profile", &book.profiles, |it| profile(it)),
        keyed("mount", &book.mounts, |mount| profile(&rider.clone().riding(mount))),
        items(&book.items),
        abilities(&book.abilities),
    ])
}

pub fn item_list(list: &ItemList) -> Checked {
    all([items(&list.items), abilities(&list.abilities)])
}

pub fn items(items: &BTreeMap<String, Item>) -> Checked {
    keyed("item", items, item)
}

fn item(item: &Item) -> Checked {
    let wakes = item.changes.iter().any(|change| matches!(change, Change::On(..) | Change::Frog));
    all([
        name(&item.name).via("name"),
        text(&item.text).via("text"),
        changes(&item.changes),
        field_within("points", item.points, 0..=500),
        require(!wakes, "an item cannot have an `On` or a `Frog`").via("changes"),
        match &item.kind {
            ItemKind::Weapon(magic) => all([
                weapon::common(magic.like).via("like"),
                field_within("strength", magic.strength, 0..=6),
                field_within("ap", magic.ap, -6..=0),
                specials(&magic.rules),
            ]),
            ItemKind::Missile(missile) => all([
                require(missile.is_a_missile(), "a `Missile` needs a `range`"),
                require(missile.by == Part::Rider, "only its bearer uses an item").via("by"),
                weapon::weapon(missile),
            ])
            .via("kind"),
            ItemKind::Bound(bound) => field_within("power", bound.power.unwrap_or(0), 0..=10),
            _ => Ok(()),
        },
    ])
}

pub fn army_size(units: usize) -> Checked {
    count_within("units", units, 1..=100)
}

pub fn force(force: &Force, lores: &BTreeMap<String, Lore>) -> Checked {
    army_size(force.units.len())?;
    let units = force.units.iter().enumerate().map(|(index, unit)| unit_at(index, unit, lores));
    all([name(&force.name), all(units), leaders(force.units.iter().collect())])
}

/// The unit at this index of an army's `units`.
pub fn unit_at(index: usize, unit: &Muster, lores: &BTreeMap<String, Lore>) -> Checked {
    name(unit.name()).at_index("unit", index).via("units")?;
    let checked = muster(unit, lores).via(index).via("units");
    checked.at(format_args!("unit {} ({})", index + 1, unit.name()))
}

pub fn leaders(units: Vec<&Muster>) -> Checked {
    let count = |holds: fn(&Muster) -> bool| units.iter().filter(|unit| holds(unit)).count();
    let generals = count(|unit| unit.entry.general);
    all([
        require(
            count(|unit| unit.entry.battle_standard) < 2,
            "only one character can have `battle_standard: true`",
        ),
        require(
            generals == count(|unit| unit.profile.can_lead()).min(1),
            format_args!("exactly one character must have `general: true`, not {generals}"),
        ),
    ])
    .at_field("units")
}

/// The place in the list of the only unit with this name.
pub fn named(force: &Force, name: &str) -> Checked<usize> {
    let names = || force.units.iter().map(Muster::name);
    require(
        names().filter(|other| *other == name).count() < 2,
        format_args!("several units are called `{name}`; give each a `name` in the army list"),
    )
    .via(name)?;
    names().position(|other| other == name).ok_or_else(|| Flaw::unknown("unit", name, names()))
}

/// One unit, apart from its army.
pub fn muster(unit: &Muster, lores: &BTreeMap<String, Lore>) -> Checked {
    name(unit.name())?;
    profile(&unit.profile)?;
    let unwritten = unit.profile.abilities.len() - unit.profile.abilities().count();
    require(unwritten == 0, "an ability is named, and not written out").via("abilities")?;
    let bound = unit.profile.items.iter().filter_map(|item| {
        let spell = item.bound_spell()?.spell.as_str();
        Some(spell_in(spell, lores.values().flat_map(Lore::all)).at(&item.name).via("items"))
    });
    let named = unit.profile.changes().into_iter().filter_map(Change::spells_named);
    let bound = bound.chain(named.map(|(key, names)| spells_named(key, names, lores)));
    all([entry(unit), carries(&unit.entry, &unit.profile), all(bound), wizardry(unit, lores)])?;
    super::caster::caster(unit, lores).at_field("caster")
}

/// Whether a unit may have the items of its profile.
pub fn carries(entry: &Entry, profile: &Profile) -> Checked {
    let items = &profile.items;
    count_within("items", items.len(), 0..=MOST_ITEMS)?;
    let flies_a_banner = entry.battle_standard || entry.command.contains(&Officer::Standard);
    let bearers = items.iter().map(|item| {
        let (allowed, who) = match item.kind {
            ItemKind::Banner => (flies_a_banner, "a standard bearer"),
            ItemKind::Scroll => (profile.wizard.is_some(), "a wizard"),
            ItemKind::Bound(_) => (profile.character, "a character"),
            ItemKind::Weapon(_)
            | ItemKind::Missile(_)
            | ItemKind::Armour
            | ItemKind::Talisman
            | ItemKind::Enchanted
            | ItemKind::Arcane => (
                profile.character || entry.command.contains(&Officer::Champion),
                "a character or a champion",
            ),
        };
        require(allowed, format_args!("only {who} can carry {}", item.name))
    });
    all([
        all(bearers),
        require(repeated(items).is_none(), "`items` lists an item twice"),
        require(items.iter().filter_map(Item::weapon).count() < 2, "it has two magic weapons"),
        weapon::engine_alone(profile),
    ])
    .via("items")
}

pub fn spell_in<'a>(id: &str, spells: impl Iterator<Item = &'a Spell>) -> Checked {
    require_known("spell", id, spells.map(|spell| spell.id.as_str()))
}

fn entry(unit: &Muster) -> Checked {
    let (entry, character) = (&unit.entry, unit.profile.character);
    let size = all([
        field_within("models", entry.models, 1..=MOST_MODELS),
        field_within("files", entry.files, 1..=MOST_MODELS),
    ]);
    let machine = unit.profile.troop == TroopType::WarMachine;
    let officers = entry.command.len();
    let riders = unit.profile.team.map_or(1, |team| u16::from(team.0));
    let is_a_loner = unit.profile.rules.contains(&Special::Loner);
    all([
        size.and_then(|()| {
            let tray = tray(unit);
            let (width, depth) = (tray.x, tray.y);
            all([
                within("the number of its riders", entry.models * riders, 1..=MOST_MODELS),
                require(officers <= entry.models.into(), "it has more officers than models"),
                require(
                    width <= MOST_INCHES && depth <= MOST_INCHES / 2.0,
                    format_args!("no table has room for a unit {width:.1}\" wide and {depth:.1}\" deep; change its `files`"),
                ).via("files"),
            ])
        }),
        require(!character || entry.models == 1, "a character is one model"),
        require(!character || officers == 0, "a character has no command group"),
        require(character || !entry.general, "only a character can be the general"),
        require(!(entry.general && is_a_loner), "a Loner cannot be the general"),
        require(character || !entry.battle_standard, "only a character can bear the battle standard"),
        require(
            unit.profile.mixed.iter().map(|it| u16::from(it.models)).sum::<u16>() < entry.models.max(1),
            "its `mixed` models are among its `models`, and must be fewer",
        ),
        require(!machine || entry.models == 1, "a war machine and its crew are one model"),
        require(repeated(&entry.command).is_none(), "`command` lists an officer twice").via("command"),
        within("its points", unit.points(), 0..=Entry::MOST_POINTS),
    ])
}

fn wizardry(unit: &Muster, lores: &BTreeMap<String, Lore>) -> Checked {
    let entry = &unit.entry;
    if unit.profile.wizard.is_none() {
        let mundane =
            entry.lore.is_none() && entry.second_lore.is_none() && entry.spells.is_empty();
        let field = if entry.lore.is_some() { "lore" } else { "spells" };
        return require(mundane, "only a wizard has a `lore` or `spells`").via(field);
    }
    let needed = || Flaw::new("a wizard needs a `lore`, such as \"battle-magic\"");
    let key = entry.lore.as_ref().ok_or_else(needed)?;
    let mut open: Vec<_> = full_lore(key, lores).via("lore")?.all().collect();
    if let Some(second) = &entry.second_lore {
        let unable = "it needs a rule or an item that has `Can(KnowTwoLores)`";
        require(unit.profile.may_know_two_lores(), unable).via("second_lore")?;
        require(second.lore != *key, "it is the wizard's first lore too").via("second_lore")?;
        field_within("spells", second.spells, 1..=6).at_field("second_lore")?;
        open.extend(full_lore(&second.lore, lores).via("second_lore")?.all());
    }
    for (key, names) in unit.profile.changes().into_iter().filter_map(Change::spells_named) {
        let named = |name: &String| lores.get(key)?.named(name, MagicSystem::default());
        open.extend(names.iter().filter_map(named));
    }
    let open = || open.iter().flat_map(|spell| spell.forms());
    all(entry.spells.iter().map(|spell| spell_in(spell.as_str(), open())))?;
    require(repeated(&entry.spells).is_none(), "`spells` lists a spell twice").via("spells")
}

fn full_lore<'a>(key: &str, lores: &'a BTreeMap<String, Lore>) -> Checked<&'a Lore> {
    let lore = lores.get(key).ok_or_else(|| Flaw::unknown("lore", key, lores.keys()))?;
    let short =
        format!("{} has no signature spell, and so is taught only by an ability", lore.name);
    require(lore.is_full(), short).map(|()| lore)
}

fn spells_named(key: &str, names: &[String], lores: &BTreeMap<String, Lore>) -> Checked {
    let lore = lores.get(key).ok_or_else(|| Flaw::unknown("lore", key, lores.keys()))?;
    let missing = names.iter().filter(|name| lore.named(name, MagicSystem::default()).is_none());
    let known = || lore.all().flat_map(Spell::forms).map(|it| &it.name);
    all(missing.map(|name| Err(Flaw::unknown("spell", name, known())))).at(&lore.name)
}

pub fn profile(profile: &Profile) -> Checked {
    let troop = profile.troop;
    let needs_a_body = troop.has_a_machine();
    let (riders, beasts) = profile.team.unwrap_or((1, 1));
    let loose = profile.can_form(FormationKind::Skirmish);
    let line = |line: &Option<NamedStats>, essential: &[Stat]| {
        line.as_ref().map_or(Ok(()), |line| all([name(&line.name), stats(line.stats, essential)]))
    };
    all([
        name(&profile.name).via("name"),
        within("the width of its `base` in millimetres", profile.base.0, 10..=200).via("base"),
        within("the depth of its `base` in millimetres", profile.base.1, 10..=200).via("base"),
        field_within("points", profile.points, 0..=Profile::MOST_POINTS),
        require(
            needs_a_body == profile.machine.is_some(),
            "chariots and war machines, and only they, have a `machine`",
        )
        .via("machine"),
        within("the riders of a `team`", riders, 1..=10).via("team"),
        within("the beasts of a `team`", beasts, 1..=10).via("team"),
        require(
            troop.category() == Category::Cavalry || !profile.can_form(FormationKind::Lance),
            "only cavalry can form a lance",
        ),
        require(!loose || troop.is_infantry_or_cavalry(), "only infantry and cavalry can skirmish"),
        count_within("items", profile.items.len(), 0..=MOST_ITEMS)
            .and_then(|()| each("item", &profile.items, item).via("items")),
        stats(profile.stats, profile.essential()),
        line(&profile.machine, &[Stat::T, Stat::W]).at_field("machine"),
        line(&profile.champion, profile.essential()).at_field("champion"),
        line(
            &profile.mount,
            if profile.has_a_howdah() { &[Stat::M, Stat::T, Stat::W] } else { &[Stat::M] },
        )
        .at_field("mount"),
        profile.crew.as_ref().map_or(Ok(()), crew).at_field("crew"),
        profile.handlers.as_ref().map_or(Ok(()), |it| fellows(it, 20)).at_field("handlers"),
        count_within("mixed", profile.mixed.len(), 0..=4)
            .and_then(|()| each("kind", &profile.mixed, |it| fellows(it, 100)).via("mixed")),
        profile
            .wizard
            .map_or(Ok(()), |level| within("a wizard's level", level, 1..=HIGHEST_LEVEL))
            .via("wizard"),
        require(
            profile.wizard.is_none() || profile.character,
            "a wizard must have `character: true`",
        )
        .via("wizard"),
        weapon::carried(profile),
        specials(&profile.rules),
        ability::borne(&profile.abilities),
        count_within("keywords", profile.keywords.len(), 0..=MOST_RULES)
            .and_then(|()| each("keyword", &profile.keywords, |it| name(it)).via("keywords")),
        notes("reminder", "reminders", &profile.reminders),
        notes("stand_in", "stand_ins", &profile.stand_ins),
    ])
}

fn crew(crew: &Crew) -> Checked {
    all([
        name(&crew.name),
        field_within("models", crew.models, 1..=10),
        stats(crew.stats, &[]),
        weapon::common(crew.weapon).via("weapon"),
        require(
            crew.missile.is_none_or(|it| it.profile().engine.is_none()),
            "it cannot work a war machine",
        ),
    ])
}

/// Handlers, or a minority of a unit.
fn fellows(fellows: &Crew, most: u8) -> Checked {
    all([
        name(&fellows.name),
        field_within("models", fellows.models, 1..=most),
        stats(fellows.stats, &[]),
        require(fellows.missile.is_none(), "they have no `missile` of their own").via("missile"),
        require(!matches!(fellows.weapon, MeleeWeapon::Own(_)), "they have a common `weapon`"),
    ])
}

fn notes(what: &str, field: &str, notes: &[Note]) -> Checked {
    count_within(field, notes.len(), 0..=MOST_NOTES)?;
    each(what, notes, |note| all([name(&note.name), text(&note.text)])).via(field)
}

/// The rules cannot play a model that has 0 in an `essential` characteristic.
fn stats(stats: Stats, essential: &[Stat]) -> Checked {
    let each = Stat::iter().map(|stat| {
        within(stat.name(), stats[stat], essential.contains(&stat).into()..=stat.most())
    });
    all(each).at_field("stats")
}

pub(super) fn specials(rules: &[Special]) -> Checked {
    within("the number of special `rules`", rules.len(), 0..=MOST_RULES).via("rules")?;
    each("rule", rules, |&rule| special(rule)).via("rules")
}

pub fn special(rule: Special) -> Checked {
    let name: &str = rule.into();
    match rule {
        Special::ArmourBane(by) | Special::ArmouredHide(by) | Special::MagicResistance(by) => {
            within(name, by, 1..=6)
        }
        Special::Fly(inches) => within(name, inches, 1..=20),
        Special::MultipleHits(roll) | Special::MultipleShots(roll) => {
            within(name, roll.span().0, 1..=10).and(within(name, roll.span().1, 1..=18))
        }
        Special::ImpactHits(roll) | Special::StompAttacks(roll) | Special::RandomMovement(roll) => {
            within(name, roll.span().1, 1..=24)
        }
        Special::ExtraAttacks(roll) | Special::RandomAttacks(roll) => {
            within(name, roll.span().0, 0..=12).and(within(name, roll.span().1, 1..=18))
        }
        Special::BreathWeapon(strength, ap) => {
            within(name, strength, 1..=10).and(within(name, ap, -6..=0))
        }
        Special::Regeneration(save) | Special::Ward(save) => within(name, save, 2..=6),
        _ => Ok(()),
    }
}
