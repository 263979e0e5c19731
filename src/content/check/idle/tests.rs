//! Lists of effects with one thing out of place.

use std::{fs, path::Path};

use crate::content::{Library, idle_effects};

/// The warnings for a pack of one file, which must load all the same.
fn warnings(fields: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("it.ron"), format!("(version: 1, {fields})")).unwrap();
    Library::default().add(folder.path()).unwrap();
    let prefix = format!("{}, ", folder.path().join("it.ron").display());
    idle_effects(folder.path()).iter().map(|line| line.replace(&prefix, "")).collect()
}

fn in_spell(kind: &str, range: &str, effects: &str) -> Vec<String> {
    let plain = r#"(value: 5, range: Caster, text: "", effects: [Heal])"#;
    warnings(&format!(
        r#"amends: "battle-magic", spells: {{"BATTLE-ARROWS": (id: "IT", name: "It", kind: {kind},
        tiers: ((value: 5, range: {range}, text: "", effects: [{effects}]), {plain}, {plain}))}}"#
    ))
}

#[track_caller]
fn assert_one(warnings: &[String], expected: &str) {
    assert!(matches!(warnings, [only] if only.contains(expected)), "{expected}: {warnings:#?}");
}

#[test]
fn each_idle_effect_is_named_with_its_line_and_place() {
    let effects = r#"Place(form: AroundCaster(48), until: Next(StartOfOwnTurn)),
        Hits(on: UnderTemplate, count: Dice("2D6"), harm: (strength: 5)),
        Scorch((strength: 5)),
        Hits(on: Everyone, count: FailedBy, harm: (strength: 5)),
        Dispel"#;
    let found = in_spell("Enchantment", "Caster", effects);
    assert_eq!(found.len(), 4, "{found:#?}");
    for (nth, name) in ["UnderTemplate", "Scorch", "FailedBy", "Dispel"].into_iter().enumerate() {
        let start = format!("line {}, spell `IT`, tier 1, effect {}: `{name}`", nth + 3, nth + 2);
        assert!(found[nth].starts_with(&start), "{found:#?}");
    }
}

#[test]
fn a_spell_is_told_what_it_lacks() {
    let on = |whom, moment, effect| {
        format!("Modify(on: {whom}, until: EndOfGame, changes: [On({moment}, [{effect}])])")
    };
    let placed = |changes| format!("Place(form: Round(3), until: EndOfGame, changes: [{changes}])");
    let lasting =
        |until, change| format!("Modify(on: Target, until: {until}, changes: [{change}])");
    let drift = r#"Drift(distance: "D6", strike: [])"#;
    for (effects, expected) in [
        (placed("") + ", Remove(Target)", "effect 2: there is no `Target`"),
        (placed("") + ", Place(form: Line(4), until: EndOfGame)", "the form of its Round(3.0)"),
        (placed("Add(S, 1)"), "change 1: `Add` acts only on units"),
        (placed("On(StartOfTargetsTurn, [Heal])"), "never comes"),
        (placed(&format!("On(Ending, [{drift}])")), "a template that has ended"),
        (format!("Test(on: Target, against: T, fail: [{}])", placed("")), "nobody aims"),
        (
            "Test(on: Target, against: T, pass: [Wounds(on: Target, count: FailedBy)])".into(),
            "pass",
        ),
        (on("Target", "AnyCommand", drift), "`Drift` acts only in an `On`"),
        (on("Everyone", "AnyCommand", "Remove(Target)"), "there is no `Target`"),
        (on("FriendsInRange", "AnyCommand", "Remove(Target)"), "only the first"),
        (on("Target", "Ending", "End"), "has ended already"),
        (lasting("Next(AnyCommand)", "On(AnyCommand, [Heal])"), "before it can act"),
        (lasting("Next(Ending)", "Frog"), "`until` never comes"),
        (lasting("OutFromUnder", "Frog"), "it ends at once"),
        (lasting("EndOfGame", "Gusts"), "`Gusts` acts only in a `Modify` of `InRange`"),
        (lasting("EndOfGame", "Mist"), "`Mist` acts only in a `Place`"),
        (lasting("EndOfGame", "Grant(Scouts)"), "at deployment"),
        (lasting("Next(EndOfAnyTurn)", "Doomed"), "acts as the battle ends"),
        (lasting("EndOfGame", ""), "no `changes`"),
        (String::new(), "no `effects`"),
        ("ByAspect([[Heal], [Heal]])".into(), "a list for each aspect"),
        ("If(when: Possessed, then: [Heal])".into(), "`Possessed` holds only"),
        ("Wounds(on: Target, count: Rolled)".into(), "`Rolled` counts only"),
    ] {
        assert_one(&in_spell("Hex", "Inches(12)", &effects), expected);
    }
    assert_one(&in_spell("MagicMissile", "Around(6)", "Remove(Target)"), "its own wizard");
    assert_one(&in_spell("Hex", "Caster", "Remove(Target)"), "its own wizard");
    assert_one(&in_spell("Hex", "Combat", "Remove(Target)"), "it is never cast");
}

#[test]
fn miscast_rows_and_items_are_examined_too() {
    let row = |effect| {
        warnings(&format!(
            r#"amends: "winds-miscasts", rows: [(on: [11], name: "It", effects: [{effect}])]"#
        ))
    };
    assert_one(&row("Remove(Target)"), "row 1, effect 1: there is no `Target`");
    assert_one(&row("ByAspect([[Heal]])"), "only in a spell");
    let item = r#"items: {"it": (name: "It", kind: Talisman, points: 5, text: "",
        changes: [Armour(1), Doomed])}"#;
    assert_one(&warnings(item), "line 2, item `it`, change 2: `Doomed` acts only in a `Modify`");
}

#[test]
fn the_built_in_content_and_the_example_pack_have_none() {
    for folder in ["lores", "tables", "items", "books", "packs/tides", "packs/old-world"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(folder);
        assert!(folder.is_dir());
        assert_eq!(idle_effects(&folder), [""; 0]);
    }
}
