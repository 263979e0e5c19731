//! The tables that the page and the Markdown share: the lists, each unit's deeds, and the luck.

use super::account::Account;
use crate::{
    content::Side,
    rules::{Fate, Unit, Whereabouts},
};

pub struct Host {
    pub side: Side,
    pub name: String,
    pub points: u32,
    pub units: Vec<Row>,
}

pub struct Row {
    pub name: String,
    pub models: u16,
    pub points: u32,
    /// Its offices, arms, items and abilities.
    pub kit: String,
    /// Each with its casting numbers.
    pub spells: Vec<String>,
    pub killed: u32,
    pub lost: u32,
    pub risen: u32,
    pub earned: u32,
    pub fate: &'static str,
}

/// A row of the table of luck, with a cell each for Red and Blue.
pub struct Throws {
    pub trial: String,
    pub cells: [String; 2],
}

/// Red, Blue, and any daemons that came.
pub fn hosts(account: &Account) -> Vec<Host> {
    let hosts = [Side::Red, Side::Blue, Side::Neutral].map(|side| {
        let units =
            account.last.units.values().filter(|it| it.army == side && it.image_of.is_none());
        let units: Vec<_> = units.map(|unit| row(account, unit)).collect();
        let name =
            account.scenario().force(side).map_or("The daemons", |force| &force.name).to_owned();
        Host { side, name, points: units.iter().map(|row| row.points).sum(), units }
    });
    hosts.into_iter().filter(|host| !host.units.is_empty()).collect()
}

fn row(account: &Account, unit: &Unit) -> Row {
    let (profile, wizard) = (&unit.profile, account.last.wizards.get(&unit.id));
    let offices = [(unit.general, "General"), (unit.battle_standard, "Battle standard")];
    let kit = offices
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1.to_owned())
        .chain(profile.wizard.map(|level| format!("Level {level} wizard")))
        .chain(profile.mount.iter().filter(|_| profile.character).map(|mount| mount.name.clone()))
        .chain(profile.weapons.iter().map(ToString::to_string))
        .chain(profile.missile.iter().filter(|_| !unit.is_war_machine()).map(ToString::to_string))
        .chain(profile.sidearms.iter().map(ToString::to_string))
        .chain(profile.arms.iter().map(|weapon| weapon.name.clone()))
        .chain(profile.items.iter().map(|item| item.name.clone()))
        .chain(profile.abilities().map(|ability| ability.name.clone()));
    let spells =
        wizard.iter().flat_map(|it| &it.spells).filter_map(|id| account.scenario().spell(id));
    let spells = spells.map(|spell| {
        let values: Vec<_> = spell
            .tiers
            .iter()
            .take(if spell.has_one_tier() { 1 } else { 3 })
            .map(|tier| account.scenario().terms.magic.price(tier.value))
            .collect();
        format!("{} ({})", spell.name, values.join("/"))
    });
    let exploits = account.ledger.of(unit.id);
    Row {
        name: unit.name.to_string(),
        models: unit.mustered,
        points: unit.points,
        kit: kit.collect::<Vec<_>>().join(", "),
        spells: spells.collect(),
        killed: exploits.killed,
        lost: exploits.lost,
        risen: exploits.risen,
        earned: exploits.earned.round() as u32,
        fate: match unit.placement.whereabouts {
            Whereabouts::Gone(Fate::RunDown) => "Run down",
            Whereabouts::Gone(Fate::FledTheField) => "Fled the field",
            Whereabouts::Gone(Fate::Taken) => "Taken by magic",
            Whereabouts::Gone(Fate::Removed) => "Removed",
            Whereabouts::Gone(Fate::NoRoom) => "No room to deploy",
            _ if unit.is_gone() => "Destroyed",
            _ if unit.conditions.fleeing => "Fleeing",
            Whereabouts::OnTable | Whereabouts::Mirrored => "",
            _ => "Off the table",
        },
    }
}

/// The unit that earned most, in a sentence.
pub fn honours(account: &Account) -> Option<String> {
    let earnings =
        account.last.units.values().map(|unit| (unit, account.ledger.of(unit.id).earned));
    let (unit, earned) =
        earnings.max_by(|one, other| one.1.total_cmp(&other.1)).filter(|it| it.1 >= 1.0)?;
    let (name, cost) = (account.names.the(unit.id), unit.points);
    Some(format!(
        "The honours go to {name}: {earned:.0} points’ worth of the enemy, for a cost of {cost}."
    ))
}

pub fn throws(account: &Account) -> Vec<Throws> {
    let [red, blue] = Side::PLAYERS.map(|side| account.luck(side));
    let tried =
        red.trials().zip(blue.trials()).filter(|(red, blue)| red.1.tries + blue.1.tries > 0);
    let rows = tried.map(|((trial, red), (_, blue))| Throws {
        trial: trial.to_string(),
        cells: [red, blue].map(|it| match it.tries {
            0 => "None".to_owned(),
            tries => format!("{} of {tries} ({:+.1})", it.made, f64::from(it.made) - it.expected),
        }),
    });
    rows.collect()
}

/// A sentence on each player's dice, once there are enough to judge.
pub fn fortunes(account: &Account) -> Vec<String> {
    Side::PLAYERS.into_iter().filter_map(|side| account.luck(side).verdict(side)).collect()
}

/// The terms of the battle, in a line.
pub fn terms(account: &Account) -> String {
    let terms = &account.scenario().terms;
    let (width, depth) = terms.table;
    let magic = terms.magic.heading(terms);
    format!("{width} × {depth} inches · {magic} · seed {}", account.record.seed())
}
