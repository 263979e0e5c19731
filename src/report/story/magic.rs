//! The sentences for magic.

use std::cmp::Ordering;

use super::{
    CAST,
    phrases::{Phrase, compass, does},
};
use crate::{
    content::{Change, Moment, RuleId, Side, Until, sentences, words::count},
    geometry::{Facing, Vector},
    rules::{Action, ActionKind, Bearers, Cast, CastOutcome, Form, Id, Lasting, Table, Well},
};

pub(super) fn spell<'a>(table: &Table<'a>, id: &RuleId) -> &'a str {
    table.scenario.spell(id).map_or("a spell", |spell| &spell.name)
}

/// The spell that a counterspell or a dispel is against, such as "Old Tom's Blast".
pub(super) fn answered(table: &Table, answer: &Action) -> Option<String> {
    let is_a_spell = |it: &&Action| matches!(it.kind, ActionKind::Cast | ActionKind::Contest);
    let threat = answer.parent.as_deref().filter(is_a_spell)?;
    Some(format!("{}'s {}", table.name(threat.actor?), spell(table, &threat.source)))
}

/// Such as "Blast on Old Hands".
pub(super) fn aimed(table: &Table, cast: &Cast, action: &Action) -> String {
    let Some(spell) = table.scenario.spell(&cast.spell) else { return "a spell".to_owned() };
    let aspect = spell.aspects.get(usize::from(cast.aspect));
    let name = aspect.map_or(spell.name.clone(), |it| format!("{} ({})", spell.name, it.name));
    match cast.aim.unit().filter(|&target| target != cast.wizard) {
        Some(target) if action.kind == ActionKind::Counter => {
            let threat = answered(table, action).unwrap_or(table.name(target).to_owned());
            format!("{name} against {threat}")
        }
        Some(target) => format!("{name} on {}", table.name(target)),
        None => name,
    }
}

pub(super) fn attempt(table: &Table, cast: &Cast, action: &Action) -> Phrase {
    let points = (cast.points > 0).then(|| format!(", with {}", count(cast.points, "point")));
    let (spell, points) = (aimed(table, cast, action), points.unwrap_or_default());
    let tier = table.scenario.tier_named(&cast.spell, cast.tier).map(|it| format!(", {it}"));
    does(table, cast.wizard, format!("attempt~ {spell}{}{points}", tier.unwrap_or_default()))
}

pub(super) fn verdict(table: &Table, wizard: Id, outcome: CastOutcome) -> Phrase {
    let (deed, result) = match outcome {
        CastOutcome::Failed => ("fail~ to cast it", "fails"),
        CastOutcome::Cast => ("cast~ it", CAST),
        CastOutcome::Mishap => ("suffer~ a Catastrophic Mishap", "Catastrophic Mishap"),
        CastOutcome::IrresistibleForce => {
            ("cast~ it with Irresistible Force", "Irresistible Force")
        }
    };
    does(table, wizard, deed).ending(result)
}

pub(super) fn winds(from: u8, to: u8) -> Phrase {
    let change = match to.cmp(&from) {
        Ordering::Less => format!("fall to {to}"),
        Ordering::Equal => format!("stay at {to}"),
        Ordering::Greater => format!("rise to {to}"),
    };
    Phrase::new(None, format!("The Winds {change}")).ending(format!("Winds {change}"))
}

/// Only what a nexus has added is news.
pub(super) fn holding(table: &Table, wizard: Id, points: u8, wells: &[Well]) -> Option<Phrase> {
    (wells.len() > table.wizard(wizard)?.wells.len()).then_some(())?;
    let drawn: u16 = wells.iter().map(|well| u16::from(well.points)).sum();
    let nexi = if wells.len() > 1 { "nexi" } else { "a nexus" };
    let held = match points {
        0 => format!("{} from {nexi}", count(drawn, "point")),
        _ => format!("{}, and {drawn} from {nexi}", count(points, "point")),
    };
    Some(does(table, wizard, format!("hold~ {held}")).ending(held))
}

/// How long an effect lasts, such as "until Red's next turn".
pub fn duration(effect: &Lasting) -> String {
    let whose = match effect.source.side {
        Side::Neutral => "the daemons'".to_owned(),
        side => format!("{side}'s"),
    };
    let until = match effect.until {
        Until::RemainsInPlay => return "while it remains in play".to_owned(),
        Until::EndOfGame
        | Until::Next(Moment::Beginning | Moment::Ending | Moment::Crossed | Moment::Neared(_)) => {
            let is_fleeting = effect.changes.iter().any(|change| {
                use Change::*;
                matches!(change, Tempted | Errant | Frog | ClaimsNextMiscast)
            });
            return if is_fleeting { "for now" } else { "from now on" }.to_owned();
        }
        Until::Unbound => "it is unbound",
        Until::OutFromUnder => "out from under the template",
        Until::Next(Moment::AfterCasting) => "the wizard's next spell",
        Until::Next(Moment::StartOfRound) => "the next round",
        Until::Next(Moment::StartOfOwnTurn) => &format!("{whose} next turn"),
        Until::Next(Moment::StartOfTargetsTurn) => "its bearer's next turn",
        Until::Next(Moment::OwnWindsPhase) => &format!("{whose} next Winds phase"),
        Until::Next(Moment::AnyCommand) => "the next Command sub-phase",
        Until::Next(Moment::AnyCompulsoryMoves) => "the next compulsory moves",
        Until::Next(Moment::EndOfAttempt) => "the attempt is over",
        Until::Next(Moment::OwnCharges) => &format!("{whose} next charges"),
        Until::Next(Moment::EndOfOwnMoves) => &format!("{whose} next moves are over"),
        Until::Next(Moment::EndOfOwnTurn) => &format!("{whose} next turn ends"),
        Until::Next(Moment::StartOfAnyTurn | Moment::EndOfAnyTurn) => "this turn ends",
    };
    format!("until {until}")
}

/// What an effect does. An ability's own text says how it is used as well.
pub fn terms(effect: &Lasting) -> String {
    match effect.source.is_an_ability() {
        true => sentences(&effect.changes).join(" "),
        false => effect.source.text.clone(),
    }
}

fn bearers(table: &Table, effect: &Lasting) -> String {
    match &effect.on {
        Bearers::Units(units) => {
            let names: Vec<_> = units.iter().map(|&unit| table.name(unit)).collect();
            format!(" on {}", names.join(", "))
        }
        Bearers::Around(inches) => {
            format!(" within {inches}\" of {}", table.name(effect.source.wizard))
        }
        Bearers::Everyone | Bearers::Ground => String::new(),
    }
}

/// Such as "Mindrazor on Old Hands".
pub(super) fn title(table: &Table, effect: &Lasting) -> String {
    format!("{}{}", effect.source.name, bearers(table, effect))
}

pub(super) fn beginning(table: &Table, effect: &Lasting) -> Phrase {
    let (source, lasts) = (&effect.source, duration(effect));
    let verb = if effect.on == Bearers::Ground { "appears" } else { "takes hold" };
    // A miscast has just said what it does.
    let is_told = table.scenario.miscasts.rows.iter().any(|row| row.name == source.name);
    let terms = if is_told && !source.is_an_ability() { String::new() } else { terms(effect) };
    let text = format!("{} {verb}{}, {lasts}. {terms}", source.name, bearers(table, effect));
    Phrase::new(Some(source.side), text.trim_end())
}

/// Such as "6.0" north".
pub(super) fn way(by: Vector) -> String {
    format!("{:.1}\" {}", by.length(), compass(Facing::along(by)))
}

pub(super) fn template_move(table: &Table, effect: Id, form: &Form) -> Option<Phrase> {
    let source = &table.lasting(effect)?.source;
    let by = form.centre() - table.template(effect)?.form.centre();
    let deed = match form {
        _ if by.length() > 0.05 => format!("moves {}", way(by)),
        Form::Line(_) => "is reshaped".to_owned(),
        _ => "stays where it is".to_owned(),
    };
    Some(Phrase::new(Some(source.side), format!("{} {deed}", source.name)).ending(deed))
}

/// Such as "Old Tom's Fire Spirit acts".
pub(super) fn acting(table: &Table, effect: Id) -> Option<String> {
    let effect = table.lasting(effect)?;
    let (wizard, name) = (effect.source.wizard, &effect.source.name);
    if effect.source.casting.is_none() && !effect.source.is_an_ability() {
        // Its wizard is the one who suffers it.
        return Some(format!("{name} acts{}", bearers(table, effect)));
    }
    let on = if effect.units() == [wizard] { String::new() } else { bearers(table, effect) };
    Some(format!("{}'s {name} acts{on}", table.name(wizard)))
}
