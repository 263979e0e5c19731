//! The line under the question: what to do next, or why the selected unit cannot act.

use crate::{
    app::input::{InputState, Shot, subject},
    content::explain,
    rules::{
        Aim, Answer, Ask, Battle, Cast, Prompt, Refusal, Table, Topic, Unit, charge, movement,
        setup::Site, shooting,
    },
};

pub fn hint(battle: &Battle, input: &InputState) -> String {
    let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return String::new() };
    if input.is_refereeing() {
        return "Click any unit, feature or template to change it, or drag it. The arrow keys turn it, and Enter sets it down.".to_owned();
    }
    if let Some(advice) = in_hand(&table, input) {
        return advice;
    }
    if let Some(threat) = threat(&table, prompt) {
        return threat;
    }
    if let Some(cast) = input.cast() {
        return casting(battle, input, cast);
    }
    if let Some(does) = super::abilities::hint(battle, input) {
        return does;
    }
    let unit = input.selected.and_then(|id| table.any_unit(id));
    let (acting, idle) = (
        unit.filter(|it| prompt.ask.units().contains(&it.id)),
        unit.filter(|it| it.is_on_table() && it.player == prompt.side),
    );
    let unable = idle
        .filter(|_| acting.is_none())
        .and_then(|unit| why_it_cannot_act(&table, &prompt.ask, unit));
    unable
        .or_else(|| compulsion(&table, &prompt.ask))
        .unwrap_or_else(|| advice(prompt, input, acting))
}

/// For the ruler, a group, a drafted charge, or a move that has been cut short.
fn in_hand(table: &Table, input: &InputState) -> Option<String> {
    let held_by = input.line.as_ref().and_then(|line| line.held_by.as_ref());
    let advice = if input.measuring {
        "Drag to measure, with Shift to leave the ruler lying. A click leaves a marker, or picks one up. Delete clears them all."
    } else if let Some(preview) = input.charge() {
        return Some(super::charges::forecast(preview));
    } else if let Some(refused) = input
        .appraisal()
        .filter(|it| it.verdict.is_err() && input.draft.as_ref().and_then(Answer::charge).is_some())
    {
        match refused.waiver {
            Some(_) => "The referee can allow it.",
            None => {
                "It cannot be forced, since no charge move would reach. As referee (G), you can put the unit anywhere."
            }
        }
    } else if let Some((unit, why)) = held_by {
        return Some(format!(
            "The line waits for {}. {}. Shift-click a unit to leave it out.",
            table.name(*unit),
            why.reason
        ));
    } else if let Some(why) = &input.hindrance {
        return Some(format!("It goes no further. {}.", why.reason));
    } else if input.arrangement.is_some() {
        "Drag any unit, or box several. The arrow keys shift and turn them. They are then set down in your turns."
    } else if !input.group.is_empty() {
        "Drag any of them, and they all keep their dressing. The arrow keys nudge and wheel the line. Shift-click adds or drops a unit."
    } else {
        return None;
    };
    Some(advice.to_owned())
}

/// What an enemy's spell would do, while it can still be stopped.
fn threat(table: &Table, prompt: &Prompt) -> Option<String> {
    let threat = prompt.ask.threat()?;
    let spell = table.scenario.spell(&threat.spell)?;
    let target = threat.aim.unit().map(|id| format!(", on {}", table.name(id))).unwrap_or_default();
    Some(format!("{}{target}: {}", spell.name, spell.tier(threat.casting.tier)?.text))
}

fn casting(battle: &Battle, input: &InputState, cast: &Cast) -> String {
    let spell = battle.scenario().spell(&cast.spell);
    let text = spell.and_then(|it| it.tier(cast.tier)).map_or("", |tier| &tier.text);
    let how = match (input.longest_line(battle), &cast.aim) {
        (Some(longest), _) => format!("Drag to draw it, up to {longest}\"; click to move it."),
        (_, Aim::Template(_)) => "Click or drag to place it.".to_owned(),
        _ if input.targets().is_empty() => String::new(),
        _ => "Click a target.".to_owned(),
    };
    format!("{how} {text}").trim().to_owned()
}

fn why_it_cannot_act(table: &Table, ask: &Ask, unit: &Unit) -> Option<String> {
    let (check, otherwise) = match ask {
        Ask::Charge { .. } if unit.conditions.declared_charge => {
            (Ok(()), "It has declared its charge")
        }
        Ask::Charge { .. } => (
            charge::check_may_charge(table, unit).and_then(|()| {
                let Some(enemy) = Table::nearest(unit, table.enemies_of(unit.side)) else {
                    return Ok(());
                };
                charge::check_charge(table, unit, enemy).map_err(|why| {
                    let reason = format!(
                        "It cannot charge {}, the nearest enemy. {}",
                        enemy.name, why.reason
                    );
                    Refusal { reason: reason.into(), ..why }
                })
            }),
            "It has no enemy to charge",
        ),
        Ask::Move { .. } => (movement::check_may_move(table, unit), "It cannot move"),
        Ask::Shoot { .. } => (
            shooting::check_may_shoot(table, unit, shooting::Fire::Aimed).map(drop),
            "It has no target in sight and range",
        ),
        _ => return None,
    };
    Some(format!(
        "{}: {}.",
        unit.name,
        check.map_or_else(|it| it.reason.into_owned(), |()| otherwise.to_owned())
    ))
}

fn compulsion(table: &Table, ask: &Ask) -> Option<String> {
    let Ask::Charge { units } = ask else { return None };
    let bound =
        units.iter().filter_map(|&id| table.unit(id)).filter(|it| it.conditions.must_charge);
    let names: Vec<_> = bound.map(|unit| &*unit.name).collect();
    (!names.is_empty()).then(|| {
        format!("{} must charge. Click the unit, and then its target.", names.join(" and "))
    })
}

fn advice(prompt: &Prompt, input: &InputState, acting: Option<&Unit>) -> String {
    let advice = match (&prompt.ask, acting) {
        (Ask::Choose { topic: Topic::Reminder, .. }, _) => {
            "This rule is not automated. If it applies now, apply it as referee and then go on."
        }
        (Ask::Choose { options, .. }, _) => {
            let on_the_table = options.iter().filter_map(subject).count() > 1;
            let rule = explain(&prompt.rule).map_or("", |rule| &rule.text);
            // The rest is a pointer's breadth away, and would take a second line from the table.
            let rule = rule.split_inclusive(". ").next().unwrap_or_default();
            return format!(
                "{}{rule}",
                if on_the_table { "Pick here or on the table. " } else { "" }
            );
        }
        (Ask::Deploy { site, .. }, unit) => return placing(*site, unit),
        (Ask::Channel { .. }, _) => {
            "Pass a Leadership test to gain the points, which add to casting rolls this turn. Fail, and the more you named, the likelier a miscast."
        }
        (Ask::Conjure { .. } | Ask::Assail { .. } | Ask::Counter { .. }, _) => "Pick a spell.",
        (Ask::Charge { .. }, Some(_)) => {
            "Click an enemy to charge. Reactions and dice follow once all charges are declared."
        }
        (Ask::Shoot { .. }, Some(_)) => match input.shot {
            Some(Shot::Ball) => {
                "Click an enemy for the usual aim, or drag to a spot. The ball lands 2\" to 10\" beyond it, and bounces on."
            }
            Some(Shot::Column) => "Click an enemy, or drag to place the flame's narrow end.",
            Some(Shot::Breath) => "Click an enemy, or drag to aim the flame.",
            _ => "Enter shoots at the marked target. Click another, or press T.",
        },
        (Ask::Charge { .. } | Ask::Shoot { .. }, None) => {
            "Click a marked unit, and then its target."
        }
        (Ask::Reform { .. }, _) => {
            "Click where it should face, drag a corner handle or use the arrow keys. Change its width here."
        }
        (Ask::Move { .. } | Ask::MoveAgain { .. }, Some(unit)) => moving(&prompt.ask, unit),
        (Ask::Move { .. } | Ask::MoveAgain { .. }, None) => {
            "Drag a marked unit to where it should go, or drag a box round several to move them as a line."
        }
        (Ask::Slide { .. }, _) if matches!(input.draft, Some(Answer::Reshape(_))) => {
            "Drag to draw its new shape, which keeps its midpoint. The arrow keys turn and stretch it."
        }
        (Ask::Slide { .. }, _) => "Click or drag on the table to choose its direction.",
        (Ask::Fly { .. }, _) => "Click or drag to where it flies.",
        (Ask::Describe { .. }, _) => {
            "It has no effect on the game. Keep these words for the log, or write your own."
        }
    };
    advice.to_owned()
}

fn moving(ask: &Ask, unit: &Unit) -> &'static str {
    match () {
        () if unit.placement.lodging.is_some() => {
            "Click the ground on the side by which the garrison comes out."
        }
        () if ask.allows_charges() => "Drag the ghost to move, or click an enemy to charge.",
        () if unit.company.host.is_some() => {
            "Click the ground to leave the unit, or another unit to join that."
        }
        () if unit.profile.character && unit.roams() => {
            "Drag the ghost in any direction, or click a unit to join it."
        }
        () if unit.roams() => {
            "Skirmishers move in any direction: drag the ghost, or click where it should go."
        }
        () => {
            "Drag the ghost, or click where it should go; Shift-click for a waypoint. Corner handles wheel it, and the arrow keys nudge it."
        }
    }
}

fn placing(site: Site, unit: Option<&Unit>) -> String {
    let ground = match site {
        Site::Zone if unit.is_some_and(|it| it.profile.character) => {
            "in your zone, or click a regiment to join it".to_owned()
        }
        Site::Zone => "in your zone".to_owned(),
        Site::Scouting => "anywhere outside the red lines".to_owned(),
        Site::Edge { .. } => "along an edge of the table, outside the red lines".to_owned(),
        Site::Near { within, .. } => {
            format!("so that it touches the green ground, within {within}\" of the rift")
        }
        Site::Beside { within, .. } => {
            format!("wholly on the green ground, within {within}\" of whoever calls it")
        }
        Site::Leap { wholly: true, .. } => {
            "wholly on the green ground, outside the red lines".to_owned()
        }
        Site::Leap { .. } => {
            "so that it touches the green ground, outside the red lines".to_owned()
        }
        Site::Glamour => return "Click or drag to place it, touching the green ground.".to_owned(),
        Site::Flow { between: Some(_), .. } => {
            "wholly on other green ground, outside the red lines".to_owned()
        }
        Site::Flow { .. } => {
            "with its centre on the green ground, outside the red lines".to_owned()
        }
    };
    format!("Click or drag to place it {ground}. Corner handles and the arrow keys turn it.")
}
