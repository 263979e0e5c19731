//! Whether an answer fits the question. Nothing changes until it has passed here.

use super::{
    Answer, Ask, Id, Legal, Prompt, Table, charge, ensure,
    magic::{self, Occasion},
    movement::{self, Mover, Pace},
    referee, refusal, rule,
    setup::{self, Site},
    shooting,
};
use crate::content::{Haste, Side};

/// An answer that may be given at any prompt, and leaves the question open.
pub fn is_aside(answer: &Answer) -> bool {
    matches!(
        answer,
        Answer::Concede(_) | Answer::Release(_) | Answer::TakeBack { .. } | Answer::Referee(_)
    )
}

impl Ask {
    /// The kind of spell that may be cast in answer.
    pub fn occasion(&self) -> Option<Occasion<'_>> {
        match self {
            Self::Conjure { .. } => Some(Occasion::Conjuration),
            Self::Move { .. } => Some(Occasion::Moves),
            Self::Shoot { .. } => Some(Occasion::Shooting),
            Self::Assail { .. } => Some(Occasion::Combat),
            Self::Counter { threat, .. } => Some(Occasion::Counter(threat)),
            _ => None,
        }
    }

    /// The kind of move that may be made in answer.
    pub fn pace(&self) -> Option<Pace> {
        match self {
            Self::Move { .. } => Some(Pace::Free),
            Self::Reform { .. } => Some(Pace::Reform),
            Self::MoveAgain { haste, .. } => Some((*haste).into()),
            _ => None,
        }
    }

    pub fn allows_charges(&self) -> bool {
        matches!(
            self,
            Self::Charge { .. } | Self::MoveAgain { haste: Haste::Step | Haste::Rolled(_), .. }
        )
    }
}

pub fn check(table: &Table, prompt: &Prompt, answer: &Answer) -> Legal {
    let ask = &prompt.ask;
    let unasked = || refusal(prompt.rule.clone(), "That is not what is being asked");
    let listed =
        |ids: &[Id], id| ensure(ids.contains(id), prompt.rule.clone(), "That unit cannot act now");
    match (ask, answer) {
        (_, Answer::TakeBack { .. }) => Ok(()),
        (_, Answer::Referee(act)) => referee::check(table, act),
        (_, Answer::Concede(side)) => {
            ensure(*side != Side::Neutral, rule::GAME_WIN, "Only a player can concede")
        }
        (_, Answer::Release(effect)) => magic::lasting::check_release(table, prompt.side, *effect),
        (Ask::Choose { options, .. }, _) => {
            options.contains(answer).then_some(()).ok_or_else(unasked)
        }
        (Ask::Deploy { site, .. }, Answer::Done) if site.is_a_move() => Ok(()),
        (Ask::Deploy { site, .. }, Answer::DeployTheRest) if !site.is_a_move() => Ok(()),
        (Ask::Deploy { units, site }, Answer::Deploy { unit, pose, files }) => {
            listed(units, unit)?;
            setup::check_deploy(
                table,
                table.any_unit(*unit).ok_or_else(unasked)?,
                *site,
                *pose,
                *files,
            )
        }
        (
            Ask::Deploy { units, site: Site::Zone | Site::Scouting },
            Answer::DeployIn { character, host },
        ) => {
            listed(units, character)?;
            setup::check_deploy_in(
                table,
                table.any_unit(*character).ok_or_else(unasked)?,
                table.named(*host)?,
            )
        }
        (Ask::Deploy { units, site: Site::Zone }, Answer::HoldBack { unit, to }) => {
            listed(units, unit)?;
            setup::check_hold_back(table, table.any_unit(*unit).ok_or_else(unasked)?, *to)
        }
        (
            Ask::Deploy { units, site: Site::Zone | Site::Scouting },
            Answer::Adopt { unit, formation },
        ) => {
            listed(units, unit)?;
            let mut known = table.any_unit(*unit).ok_or_else(unasked)?.other_formations();
            let reason = "It cannot change to that formation";
            ensure(known.any(|it| it == *formation), rule::FORM_CLOSE, reason)
        }
        (Ask::Deploy { .. }, _) => Err(unasked()),
        (_, Answer::Done) => check_done(table, ask),
        (Ask::Charge { units }, &Answer::PlacedCharge { unit, target, way }) => {
            charge::Plan::of(table, table.named(unit)?, table.named(target)?, Some(way))?;
            listed(units, &unit)
        }
        (_, Answer::Charge { unit, target }) if ask.allows_charges() => {
            let has_declared =
                matches!(ask, Ask::Charge { .. }) && table.named(*unit)?.conditions.declared_charge;
            ensure(!has_declared, rule::CHARGE_DECLARE, "It has declared its charge")?;
            charge::check_charge(table, table.named(*unit)?, table.named(*target)?)?;
            listed(ask.units(), unit)
        }
        (_, Answer::Move { unit, legs }) => {
            let (pace, mover) = (ask.pace().ok_or_else(unasked)?, table.named(*unit)?);
            if matches!(ask, Ask::Move { .. }) {
                movement::check_may_move(table, mover)?;
            }
            listed(ask.units(), unit)?;
            Mover::new(table, mover, pace).route(legs).map(drop)
        }
        (Ask::Shoot { units, .. }, Answer::Shoot { unit, .. } | Answer::FireAt { unit, .. }) => {
            shooting::check(table, answer)?;
            // A cannon may be aimed at more spots than were tried for the list.
            let own = table.unit(*unit).is_some_and(|it| it.side == table.status.clock.side);
            if own { Ok(()) } else { listed(units, unit) }
        }
        _ => magic::check_answer(table, prompt, answer).unwrap_or_else(|| Err(unasked())),
    }
}

fn check_done(table: &Table, ask: &Ask) -> Legal {
    let mut units = ask.units().iter().filter_map(|&id| table.unit(id));
    match ask {
        Ask::Charge { .. } => match units.find(|unit| unit.conditions.must_charge) {
            Some(unit) => Err(refusal(rule::CHARGE_DECLARE, format!("{} must charge", unit.name))),
            None => Ok(()),
        },
        Ask::MoveAgain { haste: Haste::Step, .. } => {
            let pinned = units.all(|unit| Mover::new(table, unit, Pace::Free).samples().is_empty());
            ensure(pinned, rule::WIND_EDGE_PINNED, "The unit must move")
        }
        _ => Ok(()),
    }
}
