//! The manual explains every rule that the game can name.

use std::{fs, path::Path};

use strum::IntoEnumIterator;

use crate::{
    content::{Effect, Kind, Row, RuleId, Special, explain, load_lore, load_scenario},
    rules::rule,
};

fn unexplained(ids: impl Iterator<Item = RuleId>) -> Vec<RuleId> {
    ids.filter(|id| explain(id).is_none()).collect()
}

/// The source files in a folder, tests aside.
fn sources(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| match path.is_dir() {
        true => sources(path),
        false => vec![fs::read_to_string(path).unwrap()],
    };
    paths.filter(|path| path.file_stem().unwrap() != "tests").flat_map(|path| read(&path)).collect()
}

/// The literals that a source file makes ids of.
fn ids_in(source: &str) -> Vec<RuleId> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let literals = code.split("RuleId::new(\"").skip(1).filter_map(|rest| rest.split('"').next());
    literals.map(|id| ron::from_str(&format!("{id:?}")).unwrap()).collect()
}

/// A table's rows, and those of the tables within it.
fn ids_of(rows: &[Row]) -> Vec<RuleId> {
    fn within(effect: &Effect) -> Vec<RuleId> {
        match effect {
            Effect::Roll { rows, .. } => ids_of(rows),
            _ => effect.branches().into_iter().flatten().flat_map(within).collect(),
        }
    }
    let nested = rows.iter().flat_map(|row| &row.effects).flat_map(within);
    rows.iter().filter_map(|row| row.id.clone()).chain(nested).collect()
}

#[test]
fn every_rule_that_the_code_names_has_an_entry() {
    let sources = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let named: Vec<_> = sources.iter().flat_map(|source| ids_in(source)).collect();
    assert!(named.contains(&rule::BREAK_TEST));
    assert_eq!(unexplained(named.into_iter().chain(Special::iter().map(Special::rule))), []);
}

/// A test that cites a rule the manual lacks cannot be held to it.
#[test]
fn every_rule_that_a_test_of_the_rules_cites_has_an_entry() {
    let sources = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules/tests"));
    let comments = sources.iter().flat_map(|it| it.lines()).filter(|line| line.starts_with("///"));
    let words = comments.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '-'));
    let is_an_id = |word: &&str| {
        let family = word.split_once('-').map_or("", |(family, _)| family);
        family.len() > 1
            && family.bytes().all(|it| it.is_ascii_uppercase())
            && *word == word.to_uppercase()
    };
    let cited: Vec<RuleId> =
        words.filter(is_an_id).map(|id| ron::from_str(&format!("{id:?}")).unwrap()).collect();
    assert!(cited.contains(&rule::WIND_SIGNATURE));
    assert_eq!(unexplained(cited.into_iter()), []);
}

#[test]
fn every_built_in_spell_and_miscast_has_an_entry() {
    let lores = Kind::Lore.ids().into_iter().map(|id| load_lore(id).unwrap());
    let spells =
        lores.flat_map(|lore| lore.all().map(|spell| spell.id.clone()).collect::<Vec<_>>());
    let table = load_scenario("first-battle").unwrap().miscasts;
    let miscasts: Vec<_> =
        table.tables.values().chain([&table.rows]).flat_map(|rows| ids_of(rows)).collect();
    assert!(miscasts.contains(&RuleId::new("MISCAST-11")));
    assert_eq!(unexplained(spells.chain(miscasts)), []);
}
