//! The manual explains every rule that the game can name.

use crate::content::{Effect, Row, RuleId, explain, load_scenario};

/// Named by unit cards and the table's tools, rather than by events.
const SHOWN: &str = "CORE-STATS CORE-MEASURE TYPE-TABLE FORM-DISRUPT WPN-MELEE WPN-MISSILE \
    TERR-HILL TERR-WOOD TERR-BUILDING CMD-CHAMPION CHAR-GENERAL MOVE-WHEEL MOVE-BACK MOVE-SIDE";

fn unexplained(ids: impl Iterator<Item = RuleId>) -> Vec<RuleId> {
    ids.filter(|id| explain(id).is_none()).collect()
}

/// The string literals of a source file that look like `CHARGE-ROLL`.
fn ids_in(source: &'static str) -> impl Iterator<Item = RuleId> {
    let is_id = |text: &&str| text.contains('-') && *text == text.to_uppercase();
    source.split('"').skip(1).step_by(2).filter(is_id).map(RuleId::new)
}

/// A table's rows, and those of the tables within it.
fn ids_of(rows: &[Row]) -> Vec<RuleId> {
    fn within(effect: &Effect) -> Vec<RuleId> {
        match effect {
            Effect::Roll { rows, .. } => ids_of(rows),
            Effect::Test { pass: one, fail: other, .. }
            | Effect::IfKin { then: one, otherwise: other, .. } => {
                one.iter().chain(other).flat_map(within).collect()
            }
            _ => Vec::new(),
        }
    }
    let nested = rows.iter().flat_map(|row| &row.effects).flat_map(within);
    rows.iter().filter_map(|row| row.id.clone()).chain(nested).collect()
}

#[test]
fn every_rule_that_the_code_names_has_an_entry() {
    let constants = include_str!("../rule.rs");
    assert_eq!(ids_in(constants).count(), constants.matches("pub const").count());
    let specials = ids_in(include_str!("../../content/special.rs"));
    let shown = SHOWN.split_whitespace().map(RuleId::new);
    assert_eq!(unexplained(ids_in(constants).chain(specials).chain(shown)), []);
}

#[test]
fn every_built_in_spell_and_miscast_has_an_entry() {
    let scenario = load_scenario("first-battle").unwrap();
    let spells = scenario.lores.values().flat_map(|lore| lore.all()).map(|spell| spell.id.clone());
    let miscasts = ids_of(&scenario.miscasts.rows);
    assert!(miscasts.contains(&RuleId::new("MISCAST-MUTATION")));
    assert_eq!(unexplained(spells.chain(miscasts)), []);
}
