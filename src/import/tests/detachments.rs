//! Detachments and mercenaries.

use super::*;
use crate::content::Special;

fn core(units: Value) -> Import {
    import(json!({ "name": "Wardens", "army": "fenfolk", "core": units }).to_string())
}

fn pikes(rules: &str) -> Value {
    json!({
        "name_en": "Reed Pikes", "points": 5, "strength": 20, "specialRules": { "name_en": rules },
        "detachments": [{ "name_en": "Reed Pikes", "points": 5, "strength": 10 }],
    })
}

/// SR-REGIMENTAL-UNIT.
#[test]
fn a_unit_listed_within_a_regimental_unit_is_its_detachment() {
    let import = core(json!([pikes("Close Order"), pikes("Regimental Unit")]));
    let units = &import.force.units;
    let links: Vec<_> = units.iter().map(|unit| unit.entry.detachment_of.as_deref()).collect();
    assert_eq!(links, [None, None, None, Some(units[2].name())]);
    assert!(units[3].profile.rules.contains(&Special::Detachment));
    assert!(!names(&units[3].profile.stand_ins).contains(&"Detachment"));
}

/// SR-REGIMENTAL-UNIT.
#[test]
fn a_link_to_no_regiment_is_given_its_line() {
    let mut army = core(json!([pikes("Regimental Unit")])).army;
    army.units[1].detachment_of = Some("Nobody".to_owned());
    let text = ron::ser::to_string_pretty(&army, Default::default()).unwrap();
    let line = text.lines().position(|line| line.contains("detachment_of")).unwrap() + 1;
    let flaw = Library::default().muster(&army).map(drop).unwrap_err();
    let complaint = flaw.with_lines(&text).in_file("army.ron").to_string();
    assert!(complaint.contains(&format!("line {line}, unit 2")), "{complaint}");
}

/// SR-MERCENARIES.
#[test]
fn a_unit_from_the_mercenaries_section_has_their_rule() {
    let hired = json!([{ "name_en": "Reed Pikes", "points": 5, "strength": 10 }]);
    let import = import(json!({ "army": "fenfolk", "mercenaries": hired }).to_string());
    assert!(import.force.units[0].profile.is_mercenary());
}
