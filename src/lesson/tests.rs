use std::collections::BTreeSet;

use super::*;
use crate::{
    content::{Kind, explain},
    rules::What,
};

fn listed() -> Vec<Listing> {
    list(&Library::default()).unwrap()
}

fn variants(choices: &Choices) -> Vec<Variant> {
    let tiers = if choices.tiers == 0 { 2..=2 } else { 1..=choices.tiers };
    let forms =
        tiers.flat_map(|tier| (0..choices.aspects.len().max(1) as u8).map(move |it| (tier, it)));
    let lucks = [false, true].into_iter().take(1 + usize::from(choices.tested));
    let forms = forms.map(|(tier, aspect)| Variant { tier, aspect, ..Variant::default() });
    let forms =
        forms.chain(choices.printed.then(|| Variant { printed: true, ..Variant::default() }));
    forms.flat_map(|form| lucks.clone().map(move |passes| Variant { passes, ..form })).collect()
}

fn events(lesson: &Lesson) -> impl Iterator<Item = &Event> {
    lesson.scenes.iter().flat_map(|scene| &scene.events)
}

/// Opens a lesson file with these steps.
fn written(steps: &str) -> Result<Lesson, String> {
    written_on("MOVE-BASIC", steps)
}

fn written_on(rule: &str, steps: &str) -> Result<Lesson, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let text = format!(
        r#"(version: 1, title: "Mine", subject: Movement, summary: "A step.", rules: ["{rule}"],
        table: (opens: RemainingMoves, red: [((profile: "swordsmen", models: 5), At((at: (0, 0))))],
            blue: [((profile: "orcs", models: 5), At((at: (0, 20), facing: 180)))]),
        steps: [{steps}])"#
    );
    std::fs::write(&path, text).unwrap();
    open(&Library::default(), path.to_str().unwrap(), Variant::default())
        .map_err(|it| it.to_string())
}

#[test]
fn every_written_lesson_plays_out_as_its_captions_claim() {
    let sources = Sources::gather(&Library::default()).unwrap();
    let flaws = script::built_in().filter_map(|(id, text)| {
        assert!(id == GUIDE || text.contains("claims: ["), "{id} claims nothing");
        let lesson = content::parse::<Script>(text).and_then(|script| script.perform(id, &sources));
        Some(lesson.err()?.in_file(id).to_string())
    });
    let flaws: Vec<_> = flaws.collect();
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn every_spell_is_released_and_every_miscast_befalls_in_every_variant() {
    let (sources, mut flaws) = (Sources::gather(&Library::default()).unwrap(), Vec::new());
    for listing in sources.listings() {
        for variant in variants(&listing.choices) {
            let shows = |event: &Event| match &event.what {
                What::SpellReleased(cast) => {
                    (cast.spell == listing.rules[0] || variant.printed)
                        && (cast.tier, cast.aspect) == (variant.tier, variant.aspect)
                }
                What::Miscast { .. } => event.rule == listing.rules[0],
                _ => false,
            };
            match sources.perform(&listing, variant) {
                Ok(lesson) if events(&lesson).any(shows) => {}
                Ok(_) => flaws.push(format!("{} {variant:?} does not show it", listing.id)),
                Err(flaw) => flaws.push(format!("{variant:?} {}", flaw.in_file(&listing.id))),
            }
        }
    }
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn a_unit_that_flows_goes_far_enough_to_be_seen() {
    let lesson = open(&Library::default(), "elem-flow", Variant::default()).unwrap();
    let is_far = |it: &Event| matches!(it.what, What::Moved { distance, .. } if distance > 6.0);
    assert!(events(&lesson).any(is_far));
}

#[test]
fn every_spell_and_miscast_is_listed_and_every_rule_named_is_in_the_manual() {
    let (library, lessons) = (Library::default(), listed());
    let lores = library.ids(Kind::Lore).into_iter().map(|id| library.lore(&id).unwrap());
    let spells =
        lores.flat_map(|lore| lore.all().map(|spell| spell.id.clone()).collect::<Vec<_>>());
    let miscasts = library.miscasts().unwrap().rows.into_iter().filter_map(|row| row.id);
    for rule in spells.chain(miscasts) {
        assert_eq!(showing(&lessons, &rule).map(|it| &it.rules[0]), Some(&rule));
    }
    let rules = lessons.iter().flat_map(|listing| &listing.rules);
    let unexplained: Vec<_> = rules.filter(|rule| explain(rule).is_none()).collect();
    assert!(unexplained.is_empty(), "{unexplained:?}");
    assert_eq!(lessons.iter().map(|it| &it.id).collect::<BTreeSet<_>>().len(), lessons.len());
    assert!(lessons.iter().filter(|it| it.subject < Subject::Winds).count() >= 20);
}

#[test]
fn every_system_of_magic_has_at_least_two_lessons() {
    let magic = |(_, text)| content::parse::<Script>(text).unwrap().table.terms.magic;
    let taught: Vec<_> = script::built_in().map(magic).collect();
    for system in <content::MagicSystem as strum::IntoEnumIterator>::iter() {
        assert!(taught.iter().filter(|&&it| it == system).count() >= 2, "{system}");
    }
}

#[test]
fn a_lesson_is_found_by_its_id_its_rule_or_some_words() {
    let title =
        |name| open(&Library::default(), name, Variant::default()).map(|it| it.listing.title);
    assert_eq!(title("Wheeling"), title("move-wheel"));
    assert!(title("weeling").unwrap_err().to_string().contains("did you mean `wheeling`?"));
    let found: Vec<_> = listed().into_iter().filter(|it| it.matches("CANNON bounce")).collect();
    assert_eq!(found.iter().map(|it| &it.id).collect::<Vec<_>>(), ["cannon"]);
}

#[test]
fn practice_starts_from_the_same_table_with_free_dice() {
    let lesson = open(&Library::default(), "charging", Variant::default()).unwrap();
    let mut shown = crate::rules::Tableau::muster(&lesson.scenario);
    before(&lesson, 0).for_each(|event| shown.show(event));
    let practice = lesson.practice(7);
    let poses = |tableau: &crate::rules::Tableau| {
        tableau.units.values().map(|it| it.placement.pose).collect::<Vec<_>>()
    };
    assert_eq!(poses(&practice.battle().tableau()), poses(&shown));
    assert!(practice.battle().scenario().terms.pinned.is_empty());
    assert!(!lesson.scenario.terms.pinned.is_empty());
}

#[test]
fn a_false_claim_an_illegal_answer_or_a_missed_cue_is_laid_at_its_step() {
    let advance = |inches| format!("answers: [Move(unit: 0, legs: [Advance({inches})])]");
    assert!(written(&format!(r#"(say: "On", {}, claims: [Moves(0, 4)])"#, advance(4))).is_ok());
    for (step, cause) in [
        (format!("{}, claims: [Moves(0, 3)]", advance(4)), "Moves(0, 3.0), but the rules give 4"),
        ("claims: [Moves(9, 0)]".to_owned(), "there is no unit 9"),
        ("claims: [Count(9, Fatigue, 0)]".to_owned(), "there is no unit 9"),
        (advance(9), "is never a legal answer"),
        ("until: Roll(Misfire)".to_owned(), "never comes to Roll(Misfire)"),
        ("claims: [Ranks(9, 1)]".to_owned(), "it is gone"),
        ("show: [Arcs(9)]".to_owned(), "there is no unit 9"),
        ("show: [Range(0, NaN)]".to_owned(), "a range must be"),
    ] {
        let error = written(&format!(r#"(say: "First"), (say: "Second", {step})"#)).unwrap_err();
        assert!(error.contains("step 2") && error.contains(cause), "{error}");
    }
    assert!(written("").unwrap_err().contains("needs a step with a caption"));
}

#[test]
fn a_cue_passes_over_a_change_of_condition() {
    let march = r#"answers: [Move(unit: 0, legs: [Advance(7)])], until: Before("MOVE-MARCH")"#;
    let steps = format!(r#"(say: "Ready", {march}), (say: "Go", until: Rule("MOVE-MARCH"))"#);
    let lesson = written(&steps).unwrap();
    assert!(matches!(lesson.scenes[1].events[..], [Event { what: What::Moved { .. }, .. }]));
}

#[test]
fn a_lesson_is_on_a_rule_or_a_spell_that_exists() {
    assert!(written_on("BATTLE-BLAST", r#"(say: "Look")"#).is_ok());
    let error = written_on("MOVE-BASIK", r#"(say: "Look")"#).unwrap_err();
    assert!(error.contains("no rule or spell `MOVE-BASIK`"), "{error}");
}

/// The events before a scene begins.
fn before(lesson: &Lesson, scene: usize) -> impl Iterator<Item = &Event> {
    let earlier = lesson.scenes.iter().take(scene);
    let earlier = earlier.flat_map(|scene| scene.skipped.iter().chain(&scene.events));
    earlier.chain(lesson.scenes.get(scene).into_iter().flat_map(|scene| &scene.skipped))
}

#[test]
fn a_miscast_is_found_by_any_result_of_its_row() {
    let id = |name| find(&Library::default(), name).ok().flatten().map(|listing| listing.id);
    assert_eq!(id("Miscast-13").as_deref(), Some("miscast-12"));
    assert_eq!(id("miscast-17"), None);
}

#[test]
fn a_first_version_lesson_under_the_book_still_casts_its_second_tier() {
    let (_, text) = script::built_in().find(|(id, _)| *id == "book-casting").unwrap();
    let text = text.replace("version: 2", "version: 1").replace("FIREBALL", "BLAST");
    let sources = Sources::gather(&Library::default()).unwrap();
    let lesson = content::parse::<Script>(&text).unwrap().perform("old", &sources).unwrap();
    assert!(events(&lesson).any(|it| it.rule.as_str() == "BATTLE-BLAST"));
}
