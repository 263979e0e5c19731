//! The usual words for a cast or a gambit that a player may choose, with its chances.

use super::odds::{self, Gamble};
use crate::{
    content::Effect,
    probability::{fine_percent, percent},
    rules::{
        Cast, Gambit, Id, Table, Threat,
        magic::{course, scroll::Victim},
    },
};

pub struct Choice {
    /// For its button.
    pub label: String,
    /// What it needs, costs and risks.
    pub terms: String,
    /// The same in a few characters.
    pub brief: String,
}

impl Choice {
    pub fn new(label: impl Into<String>, terms: impl Into<String>) -> Self {
        Self { label: label.into(), terms: terms.into(), brief: String::new() }
    }

    pub fn briefly(self, brief: impl Into<String>) -> Self {
        Self { brief: brief.into(), ..self }
    }

    /// With more at the end of its terms.
    pub fn and(self, more: Option<String>) -> Self {
        Self { terms: self.terms + &more.unwrap_or_default(), ..self }
    }

    /// A gambit with the chance that it achieves its `aim`, and that it harms its wizard.
    pub fn roll(table: &Table, gambit: &Gambit, label: String, aim: &str, by: Option<Id>) -> Self {
        let gamble = odds::gambit(table, gambit).unwrap_or_default();
        let chance = percent(gamble.success);
        Self::new(label, format!("{chance} {aim}{}", risk(table, by, gamble))).briefly(chance)
    }
}

/// "1 die", "2 dice".
pub fn dice(number: u8) -> String {
    if number == 1 { "1 die".to_owned() } else { format!("{number} dice") }
}

/// The chance of a mishap, under the system's own name for one.
fn risk(table: &Table, wizard: Option<Id>, gamble: Gamble) -> String {
    if gamble.miscast < 1e-12 {
        return String::new();
    }
    format!(" · {} {}", fine_percent(gamble.miscast), table.magic().mishap_name(table, wizard))
}

/// What a cast needs, such as "9+" or "4 mana".
pub fn price(table: &Table, cast: &Cast) -> Option<String> {
    match course::casting(table, cast)? {
        (casting, _) if casting.bound => Some(format!("{}+", casting.value)),
        (casting, _) => table.magic().cast_price(table, cast, casting),
    }
}

/// A cast that has yet to be declared.
pub fn cast(table: &Table, cast: &Cast) -> Option<Choice> {
    let (spell, gamble) = (table.scenario.spell(&cast.spell)?, odds::cast(table, cast));
    let target = cast.aim.unit().filter(|&target| target != cast.wizard);
    let aim = target.map(|target| format!("On {} · ", table.name(target))).unwrap_or_default();
    let (price, chance) = (price(table, cast)?, percent(gamble.success));
    let odds = match table.magic().efforts(table, cast).len() {
        0 | 1 => format!("{chance} cast{}", risk(table, Some(cast.wizard), gamble)),
        _ => format!("{chance} cast at best"),
    };
    let choice = Choice::new(format!("Cast {}", spell.name), format!("{aim}{price} · {odds}"));
    Some(choice.briefly(format!("{price} · {chance}")))
}

/// Nothing for a gambit that only one system offers.
pub fn gambit(table: &Table, gambit: &Gambit) -> Option<Choice> {
    let roll = |label, aim, by| Choice::roll(table, gambit, label, aim, by);
    Some(match *gambit {
        Gambit::Throw { ref cast, dice: number, .. } => {
            roll(format!("Roll {}", dice(number)), "cast", Some(cast.wizard))
        }
        Gambit::Dispel { by, dice: Some(number), .. } => {
            roll(format!("Roll {}", dice(number)), "to stop it", by)
        }
        Gambit::Dispel { by, dice: None, .. } => {
            let who = by.map_or("The army", |wizard| table.name(wizard));
            roll(format!("{who} dispels"), "to stop it, at best", by)
        }
        Gambit::Counter { ref threat, ref cast } => counterspell(table, threat, cast)?,
        Gambit::Scroll { ref threat, reader } => {
            let victim = Victim::of(table, threat.wizard, &threat.spell, threat.casting)?;
            let label = format!("{} reads the scroll", table.name(reader));
            Choice::new(label, format!("To make a frog of {}", victim.name))
        }
        Gambit::Loose(ref cast) => {
            let title = course::title(table, &cast.spell, cast.wizard, &cast.aim);
            Choice::new(title, format!("{}, at tier {}", table.name(cast.wizard), cast.tier))
        }
        Gambit::Inflict { table, total } => {
            let row = table.table().row(total.into());
            Choice::new(&row.name, &row.text)
        }
        Gambit::Boost { .. }
        | Gambit::Unbind { .. }
        | Gambit::Unravel { .. }
        | Gambit::Circle { .. }
        | Gambit::Reroll { .. } => return None,
    })
}

fn counterspell(table: &Table, threat: &Threat, cast: &Cast) -> Option<Choice> {
    let (spell, success) = (table.scenario.spell(&cast.spell)?, odds::cast(table, cast).success);
    let (chance, aim) = match spell.tier(cast.tier)?.effects.contains(&Effect::Dispel) {
        true => (success * odds::second_roll_fails(table, threat), "to stop it"),
        false => (success, "cast"),
    };
    let (label, chance) = (format!("{}, tier {}", spell.name, cast.tier), percent(chance));
    let terms = format!("{} · {} · {chance} {aim}", table.name(cast.wizard), price(table, cast)?);
    Some(Choice::new(label, terms).briefly(chance))
}
