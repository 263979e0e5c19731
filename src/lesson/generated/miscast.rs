//! The lesson of one result of the miscast table.

use super::{Sources, WIZARD, caster, lines, say, sequel, spell::aimed};
use crate::{
    content::{
        Change, Checked, Effect, MiscastTable, Post, Purpose, Row, RuleId, SubPhase, Terrain,
        TerrainKind,
    },
    lesson::{
        Choices, Lesson, Listing, Subject, Variant,
        claim::Claim,
        rehearsal::Rehearsal,
        script::{Cue, Step},
    },
    rules::Answer,
};

const GAP: f64 = 11.0;
/// Each unit stands a little askew, so that it shows when one is turned.
const SKEWS: [f64; 3] = [0.0, 12.0, -15.0];

pub fn listing(id: RuleId, row: &Row, table: &MiscastTable) -> Listing {
    let results: Vec<_> = row.on.iter().map(u8::to_string).collect();
    let mut rules = vec![id.clone()];
    gather_rules(&row.effects, table, &mut rules);
    Listing {
        id: id.as_str().to_lowercase(),
        title: format!("{}: {}", results.join(", "), row.name),
        subject: Subject::Miscasts,
        summary: row.text.clone(),
        rules,
        choices: Choices {
            tested: sequel::any(&row.effects, &sequel::is_a_test),
            ..Choices::default()
        },
    }
}

/// The ids of the rows that some effects can lead to.
fn gather_rules(effects: &[Effect], table: &MiscastTable, rules: &mut Vec<RuleId>) {
    for effect in effects {
        let rows: Vec<&Row> = match effect {
            Effect::Roll { rows, .. } => rows.iter().collect(),
            Effect::Host { kinds, doubles, triples } => [kinds, doubles, triples]
                .into_iter()
                .filter_map(|it| table.tables.get(it))
                .flatten()
                .collect(),
            _ => Vec::new(),
        };
        for id in rows.into_iter().filter_map(|row| row.id.as_ref()) {
            rules.extend((!rules.contains(id)).then(|| id.clone()));
        }
        for branch in effect.branches() {
            gather_rules(branch, table, rules);
        }
    }
}

pub fn perform(
    sources: &Sources,
    listing: &Listing,
    row: &Row,
    variant: Variant,
) -> Checked<Lesson> {
    let (missile, result) = (sources.missile()?, row.on.first().copied().unwrap_or_default());
    let casters = [caster("wizard", missile), caster("shaman", missile)];
    let mut setting = lines(SubPhase::Shooting, GAP, casters, true);
    for ((_, post), skew) in setting.red.iter_mut().zip(SKEWS) {
        if let Post::At(pose) = post {
            pose.facing = pose.facing.turned(skew);
        }
    }
    let feature = |name: &str, kind, at: (f64, f64), size| Terrain {
        name: name.to_owned(),
        kind,
        at: at.into(),
        size,
        ..Terrain::default()
    };
    setting.terms.terrain = vec![
        feature("Tower", TerrainKind::Tower, (-10.0, -3.0), (3.0, 3.0)),
        feature("Copse", TerrainKind::Wood, (14.0, 0.0), (5.0, 4.0)),
    ];
    let mut practice = setting.scenario(listing, sources)?;
    let claims_the_next = |it: &Effect| matches!(it, Effect::Modify { changes, .. } if changes.contains(&Change::ClaimsNextMiscast));
    let next_cast = if sequel::any(&row.effects, &claims_the_next) { [1, 1] } else { [5, 4] };
    let mut pinned = sequel::dice(variant);
    pinned.insert(Purpose::Casting, [[1, 1], next_cast].concat());
    // A result that rolls again gets two that are easy to see.
    pinned.insert(Purpose::Miscast, vec![result / 10, result % 10, 2, 2, 2, 5]);
    let mut rehearsal = Rehearsal::begin(&practice, pinned)?;

    rehearsal.play(Step {
        answers: vec![Answer::Cast(aimed(&rehearsal, WIZARD, Variant::default())?)],
        until: Some(Cue::Roll(Purpose::Miscast)),
        claims: vec![Claim::Scores(Purpose::Miscast, result.into())],
        ..say(format!(
            "The Wizard rolls a double 1 to cast {}, and then {result} on the miscast table.",
            missile.spell.name
        ))
    })?;
    rehearsal
        .play(Step { until: Some(Cue::Lull), ..say(format!("{}. {}", row.name, row.text)) })?;
    sequel::play(&mut rehearsal)?;
    // With free dice it would hardly ever come up, so it befalls the wizard as play begins.
    practice.terms.opening.iter_mut().for_each(|opening| opening.miscast = Some(result));
    rehearsal.finish(listing.clone(), practice)
}
