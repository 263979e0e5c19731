//! An entry's headline: who does what to whom.

use super::{
    magic,
    phrases::{Phrase, does, verb},
};
use crate::{
    content::{Side, words::listed},
    rules::{Action, ActionKind, Event, Gait, Id, Retreat, Table, Test, What, rule},
};

/// What an action is, before any of its events. With nothing, its first event speaks for it.
pub(super) fn of(table: &Table, action: &Action) -> Option<String> {
    let whom = |link: &str| {
        action.target.map(|it| format!(" {link}{}", table.name(it))).unwrap_or_default()
    };
    let deed = match action.kind {
        ActionKind::RollOff => return Some("The players roll off".to_owned()),
        ActionKind::Effect(effect) => return magic::acting(table, effect),
        ActionKind::Dispel => return Some(dispel(table, action)),
        ActionKind::Test(test) => self::test(test, action, whom),
        ActionKind::Rally => "attempt~ to rally".to_owned(),
        ActionKind::Charge => format!("charge~{}", whom("")),
        ActionKind::Move if action.source == rule::MOVE_MARCH => "attempt~ to march".to_owned(),
        ActionKind::RandomMove => "roll~ for Random Movement".to_owned(),
        ActionKind::Retreat(Retreat::Flee) => format!("flee~{}", whom("from ")),
        ActionKind::Retreat(Retreat::FallBack) => format!("fall~ back{}", whom("from ")),
        ActionKind::Retreat(Retreat::GiveGround) => format!("must give ground{}", whom("to ")),
        ActionKind::Volley if action.source == rule::SR_BREATH => {
            format!("breathe~{}", whom("on "))
        }
        ActionKind::Volley => format!("open~ fire{}", whom("on ")),
        ActionKind::Blows => format!("strike~{}", whom("")),
        ActionKind::Crumbling => "crumble~ in defeat".to_owned(),
        ActionKind::Instability => "test~ for Instability".to_owned(),
        ActionKind::BreakTest => "face~ a Break test".to_owned(),
        ActionKind::FollowUp => format!("follow~ up{}", whom("after ")),
        ActionKind::Pursuit => format!("pursue~{}", whom("")),
        ActionKind::Overrun => "overrun~".to_owned(),
        ActionKind::Panic => "take~ a Panic test".to_owned(),
        ActionKind::Fall => "topple~".to_owned(),
        ActionKind::Learning if action.source == rule::WIND_SIGNATURE => {
            "trade~ a spell".to_owned()
        }
        ActionKind::Learning => "learn~ spells".to_owned(),
        ActionKind::Scroll => format!("read~ a scroll{}", whom("against ")),
        ActionKind::Mishap => "roll~ for a miscast".to_owned(),
        ActionKind::Cast | ActionKind::Counter => {
            format!("attempt~ {}{}", magic::spell(table, &action.source), whom("on "))
        }
        ActionKind::SubPhase
        | ActionKind::SetUp
        | ActionKind::Deployment
        | ActionKind::Declaration
        | ActionKind::Reaction
        | ActionKind::Move
        | ActionKind::DangerousTerrain
        | ActionKind::Peril
        | ActionKind::Combat
        | ActionKind::Challenge
        | ActionKind::Result
        | ActionKind::Power
        | ActionKind::Steering
        | ActionKind::Shift(_)
        | ActionKind::Channelling
        | ActionKind::Ability
        | ActionKind::Contest
        | ActionKind::Miscast
        | ActionKind::Expiry(_)
        | ActionKind::Referee
        | ActionKind::TakeBack
        | ActionKind::Verdict => return None,
    };
    Some(does(table, action.actor?, deed).text)
}

fn test(test: Test, action: &Action, whom: impl Fn(&str) -> String) -> String {
    match test {
        Test::Fear => format!("test~ for Fear{}", whom("of ")),
        Test::Terror => format!("test~ for Terror{}", whom("of ")),
        Test::Stupidity => "test~ for Stupidity".to_owned(),
        Test::Impetuous if action.source == rule::SR_FRENZY => "be~ frenzied".to_owned(),
        Test::Impetuous => "be~ Impetuous".to_owned(),
        Test::Redirect => format!("attempt~ to redirect the charge{}", whom("at ")),
        Test::Restraint => "attempt~ to hold back".to_owned(),
        Test::Reform => "attempt~ to reform".to_owned(),
        Test::Dodge => format!("attempt~ to dodge{}", whom("")),
        Test::Ambush => "roll~ to leave ambush".to_owned(),
        Test::Image => "may have been an image".to_owned(),
        Test::Circle => "attempt~ to draw a protective circle".to_owned(),
    }
}

/// It may be a wizard's attempt, or the army's.
fn dispel(table: &Table, action: &Action) -> String {
    let spell = magic::answered(table, action)
        .or(action.target.map(|it| format!("{}'s spell", table.name(it))));
    let deed = format!("attempt~ to dispel {}", spell.as_deref().unwrap_or("a spell"));
    let caster = action.target.and_then(|id| table.any_unit(id));
    match (action.actor, caster) {
        (Some(wizard), _) => does(table, wizard, deed).text,
        (None, Some(caster)) => {
            format!("{} {}", table.status.opponent(caster.side), deed.replace('~', "s"))
        }
        (None, None) => format!("The army {}", deed.replace('~', "s")),
    }
}

/// The fuller headline that an event gives to its action's entry, if it gives one.
pub(super) fn given_by(
    table: &Table,
    event: &Event,
    phrase: &Phrase,
    melee: &[Id],
    steerers: &[Id],
) -> Option<String> {
    let action = &event.action;
    Some(match (&event.what, action.kind) {
        (
            What::CastDeclared(_)
            | What::SpellReleased(_)
            | What::Invoked { .. }
            | What::Shot { .. }
            | What::Struck { .. }
            | What::Ended(_),
            _,
        )
        | (What::Reckoned(_), ActionKind::Power)
        | (What::Moved { .. }, ActionKind::Move) => phrase.text.clone(),
        // It may have run into another enemy than it set out for.
        (What::ChargeEnded { unit, target, .. }, ActionKind::Charge) => {
            does(table, *unit, format!("charge~ {}", table.name(*target))).text
        }
        (What::Moved { unit, gait: Gait::GiveGround, .. }, ActionKind::Retreat(_)) => {
            let whom = action.target.map(|it| format!(" to {}", table.name(it)));
            does(table, *unit, format!("give~ ground{}", whom.unwrap_or_default())).text
        }
        (What::Miscast { wizard, name, .. }, _) => {
            format!("{} miscasts: {name}", table.name(*wizard))
        }
        (What::Told { unit: Some(wizard), text }, ActionKind::Channelling) => {
            format!("{} {text}", table.name(*wizard))
        }
        (What::Steering { .. }, _) => together(table, steerers, "steer~ the Winds"),
        (What::MeleeBegan { .. }, _) => clash(table, melee, table.status.clock.side, "fight~")?,
        (What::MeleeDecided { winner: Some(side), .. }, _) => clash(table, melee, *side, "beat~")?,
        (What::MeleeDecided { winner: None, .. }, _) => {
            clash(table, melee, table.status.clock.side, "draw~ with")?
        }
        _ => return None,
    })
}

/// What a side's units in a melee do to the others.
fn clash(table: &Table, melee: &[Id], side: Side, deed: &str) -> Option<String> {
    let side_of = |id: &Id| table.any_unit(*id).map(|unit| unit.side);
    // The daemons may be fighting a player whose turn it is not.
    let side = melee.iter().filter_map(side_of).min_by_key(|&it| it != side);
    let (ours, theirs): (Vec<_>, Vec<_>) = melee.iter().partition(|id| side_of(id) == side);
    (!theirs.is_empty())
        .then(|| format!("{} {}", together(table, &ours, deed), names(table, &theirs)))
}

fn together(table: &Table, units: &[Id], deed: &str) -> String {
    let deed = if let [only] = units { verb(table, *only, deed) } else { deed.replace('~', "") };
    format!("{} {deed}", names(table, units))
}

fn names(table: &Table, units: &[Id]) -> String {
    listed(&units.iter().map(|&unit| table.name(unit)).collect::<Vec<_>>())
}
