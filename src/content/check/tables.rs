//! Checks of whole tables: gaps, loops, and the names by which effects reach them.

use std::collections::BTreeMap;

use super::{each, keyed, magic::is_crowd, magic::is_d66};
use crate::content::{
    At, Book, Checked, Effect, Flaw, Lore, MiscastTable, Row, Tier, all, require, require_known,
};

/// The most further rolls that one roll on a table may bring on average. A table may lead back to
/// itself, as long as every run of rolls soon ends.
const MOST_FURTHER: f64 = 10.0;

/// Whether a lore's tables are whole, and the daemons and tables that it names are there.
pub fn lore_references(lore: &Lore, table: &MiscastTable, daemons: &Book) -> Checked {
    let conjured = |effect: &Effect| match effect {
        Effect::Conjure { profile, .. } => require_known("profile", profile, lore.conjures.keys()),
        _ => Ok(()),
    };
    let tier = |tier: &Tier| {
        let conjured = all(with_nested(&tier.effects).into_iter().map(conjured));
        all([references(&tier.effects, table, daemons), conjured])
    };
    all(lore.all().map(|spell| spell.each_tier(tier).at_id("spell", &spell.id)))
}

pub fn miscast_references(table: &MiscastTable, daemons: &Book) -> Checked {
    let rows = |rows: &Vec<Row>| each("row", rows, |row| references(&row.effects, table, daemons));
    all([rows(&table.rows).via("rows"), keyed("table", &table.tables, rows)])
}

fn references(effects: &[Effect], table: &MiscastTable, daemons: &Book) -> Checked {
    let (tables, profiles) = (&table.tables, &daemons.profiles);
    all(with_nested(effects).into_iter().map(|effect| match effect {
        Effect::Summon(key, _) if !profiles.contains_key(key) => {
            Err(Flaw::unknown("daemon", key, profiles.keys()))
        }
        _ => all(rolls_on(effect)
            .into_iter()
            .filter(|key| !tables.contains_key(*key))
            .map(|key| Err(Flaw::unknown("table", key, tables.keys())))),
    }))
}

/// Whether every table in a lore has a row for every total.
pub fn lore_gaps(lore: &Lore) -> Checked {
    all(lore
        .all()
        .map(|spell| spell.each_tier(|tier| inner_gaps(&tier.effects)).at_id("spell", &spell.id)))
}

pub fn miscast_gaps(table: &MiscastTable) -> Checked {
    let whole = |rows: &[Row], totals: Vec<i16>| {
        all([gaps(rows, totals), each("row", rows, |row| inner_gaps(&row.effects))])
    };
    let d66 = (11..=66).filter(|&total| is_d66(total)).map(i16::from).collect();
    all([
        whole(&table.rows, d66).at_field("rows"),
        keyed("table", &table.tables, |rows| whole(rows, (1..=6).collect())),
    ])
}

fn inner_gaps(effects: &[Effect]) -> Checked {
    all(with_nested(effects).into_iter().map(|effect| match effect {
        Effect::Roll { dice, rows } => gaps(rows, (dice.span().0..=dice.span().1).collect()),
        _ => Ok(()),
    }))
}

fn gaps(rows: &[Row], mut totals: Vec<i16>) -> Checked {
    totals.retain(|&total| !rows.iter().flat_map(|row| &row.on).any(|&on| i16::from(on) == total));
    let totals: Vec<_> = totals.iter().map(i16::to_string).collect();
    require(
        totals.is_empty(),
        format_args!("the table has no row for {}; add each to a row's `on`", totals.join(", ")),
    )
}

/// Refuses tables on which a roll leads to so many further rolls that they might never end.
pub(super) fn loops(table: &MiscastTable) -> Checked {
    let mut further_rolls = FurtherRolls { table, by_miscast: 0.0, by_table: BTreeMap::new() };
    // Each pass follows the runs one roll further.
    for _ in 0..MOST_FURTHER as u8 * 4 {
        let tables = table.tables.iter().map(|(key, rows)| (key, further_rolls.by_rows(rows, 6.0)));
        (further_rolls.by_miscast, further_rolls.by_table) =
            (further_rolls.by_rows(&table.rows, 36.0), tables.collect());
    }
    let ends = |further: f64| {
        let cause =
            "its rolls lead round in a loop that might never end; let fewer rows roll again";
        require(further <= MOST_FURTHER, cause)
    };
    all(further_rolls.by_table.iter().map(|(key, &further)| ends(further).at_key("table", key)))
        .via("tables")?;
    ends(further_rolls.by_miscast).at_field("rows")
}

/// Counts the further rolls that effects bring on average, erring on the high side.
struct FurtherRolls<'a> {
    table: &'a MiscastTable,
    by_miscast: f64,
    by_table: BTreeMap<&'a String, f64>,
}

impl FurtherRolls<'_> {
    fn by_rows(&self, rows: &[Row], results: f64) -> f64 {
        rows.iter().map(|row| row.on.len() as f64 * self.by(&row.effects)).sum::<f64>() / results
    }

    fn by(&self, effects: &[Effect]) -> f64 {
        const A_CROWD: f64 = 10.0;
        let by_one = |effect: &Effect| {
            let worst = effect.branches().into_iter().map(|it| self.by(it)).fold(0.0, f64::max);
            let by_table = |key| 1.0 + self.by_table.get(key).unwrap_or(&0.0);
            match effect {
                Effect::Miscast => 1.0 + self.by_miscast,
                Effect::MiscastResult(result) => {
                    let row = self.table.rows.iter().find(|row| row.on.contains(result));
                    row.map_or(0.0, |row| self.by(&row.effects))
                }
                Effect::Repeat(times, _) => f64::from(*times) * worst,
                Effect::Test { on, .. } if is_crowd(*on) => A_CROWD * worst,
                Effect::Test { .. } => worst,
                _ => worst + rolls_on(effect).into_iter().map(by_table).sum::<f64>(),
            }
        };
        effects.iter().map(by_one).sum()
    }
}

/// Some effects, and all that are nested in them.
fn with_nested(effects: &[Effect]) -> Vec<&Effect> {
    let family = |effect| {
        std::iter::once(effect).chain(Effect::branches(effect).into_iter().flat_map(with_nested))
    };
    effects.iter().flat_map(family).collect()
}

/// The named tables that an effect rolls on.
fn rolls_on(effect: &Effect) -> Vec<&String> {
    match effect {
        Effect::RollOn(key) | Effect::Possess(key) => vec![key],
        Effect::Host { kinds, doubles, triples } => vec![kinds, doubles, triples],
        _ => Vec::new(),
    }
}
