//! What one way of using an ability offers.

use super::{Offer, percent};
use crate::{
    content::{Change, Effect, words::listed},
    odds::{self, Outlook},
    rules::{Invocation, Table},
};

const LONGEST_TERMS: usize = 48;

pub fn invoking(table: &Table, how: &Invocation) -> Offer {
    let trigger = how.trigger(table);
    let mode = trigger.and_then(|trigger| trigger.choose.get(usize::from(how.mode)));
    let whom = match how.targets[..] {
        [only] if only == how.unit => String::new(),
        [only] => format!(" on {}", table.name(only)),
        _ => format!(" on {} units", how.targets.len()),
    };
    let label = match mode {
        Some(mode) => format!("{}{whom}", mode.name),
        None if whom.is_empty() => format!("Use {}", how.ability),
        None => format!("Use it{whom}"),
    };
    let chances = odds::invocation(table, how).map(|it| chances(&it)).unwrap_or_default();
    let brief = chances.last().unwrap_or(mode.map_or(&how.ability, |mode| &mode.name));
    let terms = match trigger {
        Some(trigger) if chances.is_empty() => changes(&trigger.effects(how.mode)),
        _ => chances.join(" · "),
    };
    Offer::new(label, terms).briefly(brief)
}

/// What some effects are sure to change, if that is brief.
fn changes(effects: &[Effect]) -> String {
    let changes = effects.iter().flat_map(|effect| match effect {
        Effect::Modify { changes, .. } => &changes[..],
        _ => &[],
    });
    let words = listed(&changes.map(Change::words).collect::<Vec<_>>());
    if words.len() <= LONGEST_TERMS { words } else { String::new() }
}

fn chances(outlook: &Outlook) -> Vec<String> {
    let wounds = |verb: &str, mean: f64| match mean {
        0.0 => format!("{verb} no wounds"),
        _ => format!("{verb} about {mean:.1} wounds"),
    };
    let parts = [
        span(&outlook.passes).map(|chance| format!("{chance} to pass the test")),
        span(&outlook.enemy_fails).map(|chance| format!("{chance} that they fail the test")),
        outlook.suffered.map(|mean| wounds("costs", mean)),
        span(&outlook.rallies).map(|chance| format!("{chance} to rally")),
        outlook.regained.map(|mean| wounds("restores", mean)),
        outlook.inflicted.map(|mean| wounds("deals", mean)),
    ];
    parts.into_iter().flatten().collect()
}

/// One chance, or the least and the greatest of several.
fn span(chances: &[f64]) -> Option<String> {
    let least = percent(chances.iter().copied().reduce(f64::min)?);
    let most = percent(chances.iter().copied().reduce(f64::max)?);
    Some(if least == most { most } else { format!("{least}-{most}") })
}
