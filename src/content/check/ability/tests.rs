//! What `check` says of abilities, and where.

use std::fs;

use crate::content::Library;

/// The fault in an army with one ability, which does this on line 4.
fn fault(does: &str, borne: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let army = format!(
        "(version: 2, name: \"Mine\", book: \"marchlands\",\n\
         units: [(profile: \"spearmen\", models: 10, abilities: [{borne:?}])],\n\
         abilities: {{\"knack\": (name: \"Knack\", does: [\n{does},\n])}})"
    );
    fs::write(folder.path().join("mine.ron"), army).unwrap();
    Library::default().add(folder.path()).err().map(|error| error.to_string())
}

#[test]
fn a_bad_ability_is_named_by_file_and_line() {
    let hits = r#"then: [Hits(on: Target, count: Dice("1"), harm: (strength: 3))]"#;
    for (does, cause) in [
        ("Reroll(ToHitt, Ones)", "ToHit"),
        ("BestOf(ToHit)", "cannot sway `ToHit`"),
        ("If([], [Add(S, 1)])", "needs a condition"),
        ("If([Charged], [Add(W, 1)])", "Wounds cannot come and go"),
        ("To(Unit, [To(Unit, [Add(S, 1)])])", "cannot hold another"),
        ("Gusts", "acts only in a `Modify`"),
        ("When((at: OwnCommand, then: [Miscast]))", "is for spells"),
        ("When((at: OwnCommand, given: [Foe(Hurt)], then: [Heal]))", "no `Foe`"),
        (&format!("When((at: Wounded, {hits}))"), "without end"),
        (&format!("When((at: Wounding, given: [Not(Attack(Shot))], {hits}))"), "without end"),
        (
            "When((at: OwnCommand, then: [Modify(on: Bearer, until: EndOfGame, changes: [\
             When((at: OwnCommand, then: [Heal]))])]))",
            "would multiply",
        ),
    ] {
        let fault = fault(does, "knack").unwrap_or_default();
        assert!(fault.contains("mine.ron, line 4") && fault.contains(cause), "{does}: {fault}");
    }
    assert_eq!(fault(&format!("When((at: Wounded, uses: 3, {hits}))"), "knack"), None);
}

#[test]
fn an_ability_is_the_armys_its_books_or_a_common_one() {
    for known in ["knack", "dry-powder", "duellist"] {
        assert_eq!(fault("Add(S, 1)", known), None);
    }
    let fault = fault("Add(S, 1)", "knak").unwrap();
    assert!(fault.contains("mine.ron, line 2") && fault.contains("`knack`"), "{fault}");
}
