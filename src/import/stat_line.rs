//! One row of characteristics as a list prints it, with its dashes, bonuses and dice.

use std::fmt;

use strum::IntoEnumIterator;

use super::words;
use crate::content::{DiceExpr, Stat, TroopType};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Dash,
    Value(u8),
    /// What a mount adds to its rider's.
    Bonus(u8),
    Roll(DiceExpr),
    /// A star, or anything else that only a special rule explains.
    Special,
}

impl Cell {
    pub fn read(text: &str) -> Self {
        let text = words::shown(&text.replace('*', "?"));
        let text = text.trim_matches(['(', ')', '"', ' ']);
        match (text.strip_prefix('+'), text.parse(), text.parse()) {
            _ if matches!(text, "" | "-") => Self::Dash,
            (Some(_), Ok(bonus), _) => Self::Bonus(bonus),
            (None, Ok(value), _) => Self::Value(value),
            (None, _, Ok(roll)) => Self::Roll(roll),
            _ => Self::Special,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatLine {
    pub name: String,
    /// How many of these one model has.
    pub count: u8,
    pub cells: [Cell; 9],
}

impl StatLine {
    /// A name may end in a count, as `Crew (x3)` does.
    pub fn new(name: &str, cells: [Cell; 9]) -> Self {
        let name = words::shown(name);
        let (outer, inner) = words::bracketed(&name);
        match inner.and_then(|it| it.trim_matches(['x', 'X', '×']).parse().ok()) {
            Some(count) => Self { name: outer.to_owned(), count, cells },
            None => Self { name, count: 1, cells },
        }
    }

    /// What either name has in brackets is left out.
    pub fn is_called(&self, name: &str) -> bool {
        words::same(words::bracketed(&self.name).0, words::bracketed(name).0)
    }

    /// Takes each cell from wherever a format keeps it, by its short name.
    pub fn named(name: &str, cell: impl Fn(&str) -> Option<String>) -> Self {
        let mut cells = [Cell::Dash; 9];
        for stat in Stat::iter() {
            cells[stat as usize] = cell(&stat.to_string()).map_or(Cell::Dash, |it| Cell::read(&it));
        }
        Self::new(name, cells)
    }

    pub fn cell(&self, stat: Stat) -> Cell {
        self.cells[stat as usize]
    }

    pub fn has(&self, stat: Stat) -> bool {
        !matches!(self.cell(stat), Cell::Dash | Cell::Bonus(_) | Cell::Value(0))
    }

    pub fn value(&self, stat: Stat) -> u8 {
        if let Cell::Value(value) = self.cell(stat) { value } else { 0 }
    }

    /// It carries or pulls another line, and has no Wounds of its own.
    pub fn is_beast(&self) -> bool {
        self.has(Stat::M) && !self.has(Stat::W)
    }

    /// A soldier's, as opposed to that of a crew, a beast or a hull.
    pub fn stands_alone(&self) -> bool {
        self.has(Stat::W) && self.has(Stat::Ld)
    }

    /// It could be a champion's, beside the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.has(Stat::Ld)
            && [Stat::M, Stat::S, Stat::T].iter().all(|&it| self.cell(it) == other.cell(it))
    }

    /// The body of a chariot or war machine that does not fight.
    pub fn is_hull(&self) -> bool {
        self.has(Stat::W) && !self.has(Stat::WS) && !self.has(Stat::Ld)
    }
}

impl fmt::Display for StatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = Stat::iter().filter_map(|stat| match self.cell(stat) {
            Cell::Dash => None,
            Cell::Value(value) => Some(format!("{stat} {value}")),
            Cell::Bonus(bonus) => Some(format!("{stat} +{bonus}")),
            Cell::Roll(roll) => Some(format!("{stat} {roll}")),
            Cell::Special => Some(format!("{stat} *")),
        });
        f.write_str(&cells.collect::<Vec<_>>().join(", "))
    }
}

/// The line of this name, or else the one whose name is most of it or holds it.
pub fn line_named<'a>(lines: &'a [StatLine], name: &str) -> Option<&'a StatLine> {
    let within =
        || lines.iter().filter(|it| words::has(name, &it.name)).max_by_key(|it| it.name.len());
    let around = || lines.iter().find(|it| words::has(&it.name, name));
    lines.iter().find(|it| it.is_called(name)).or_else(within).or_else(around)
}

/// A troop type by its name, or by Old World Builder's letters for it.
pub fn troop_type(text: &str) -> Option<TroopType> {
    use TroopType::*;
    let letters = [
        ("RI", RegularInfantry),
        ("HI", HeavyInfantry),
        ("MI", MonstrousInfantry),
        ("Sw", Swarm),
        ("LCa", LightCavalry),
        ("HCa", HeavyCavalry),
        ("MCa", MonstrousCavalry),
        ("WB", WarBeast),
        ("LCh", LightChariot),
        ("HCh", HeavyChariot),
        ("MCr", MonstrousCreature),
        ("Be", Behemoth),
        ("WM", WarMachine),
    ];
    let fits =
        |(short, troop): &(&str, TroopType)| *short == text || words::has(text, &troop.to_string());
    letters.into_iter().find(fits).map(|(_, troop)| troop)
}
