//! Whether an answer fits the question. Nothing changes until it has passed here.

use super::{
    Answer, Ask, Deed, Id, Legal, Prompt, Table, Whereabouts, charge, ensure,
    magic::{self, Occasion, winds},
    movement::{self, Mover, Pace},
    refusal, rule, setup,
    shooting::{self, Fire},
};
use crate::content::{Haste, Side, Until};

/// An answer that may be given at any prompt, and leaves the question open.
pub fn is_aside(answer: &Answer) -> bool {
    matches!(answer, Answer::Concede(_) | Answer::Release(_) | Answer::TakeBack { .. })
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
        matches!(self, Self::Charge { .. } | Self::MoveAgain { haste: Haste::Step, .. })
    }
}

pub fn check(table: &Table, prompt: &Prompt, answer: &Answer) -> Legal {
    let ask = &prompt.ask;
    let unasked = || refusal(prompt.rule.clone(), "That is not what is being asked");
    let listed =
        |ids: &[Id], id| ensure(ids.contains(id), prompt.rule.clone(), "That unit cannot act now");
    match (ask, answer) {
        (_, Answer::TakeBack { .. }) => Ok(()),
        (_, Answer::Concede(side)) => {
            ensure(*side != Side::Neutral, rule::GAME_WIN, "Only a player can concede")
        }
        (_, Answer::Release(effect)) => {
            let own = table.lasting(*effect).is_some_and(|it| {
                it.until == Until::RemainsInPlay
                    && it.source.side == prompt.side
                    && prompt.side == table.status.clock.side
            });
            ensure(own, rule::WIND_REMAINS, "A spell in play is released in its own side's turn")
        }
        (Ask::Choose { options, .. }, _) => {
            options.contains(answer).then_some(()).ok_or_else(unasked)
        }
        (Ask::Deploy { .. }, Answer::DeployTheRest) => Ok(()),
        (Ask::Deploy { units }, Answer::Deploy { unit, pose, files }) => {
            listed(units, unit)?;
            setup::check_deploy(table, table.any_unit(*unit).ok_or_else(unasked)?, *pose, *files)
        }
        (Ask::Deploy { units }, Answer::DeployIn { character, host }) => {
            listed(units, character)?;
            let character =
                table.any_unit(*character).filter(|it| it.whereabouts == Whereabouts::Undeployed);
            setup::check_deploy_in(table, character.ok_or_else(unasked)?, table.named(*host)?)
        }
        (Ask::Deploy { .. }, _) => Err(unasked()),
        (_, Answer::Done) => check_done(table, ask),
        (Ask::Channel { .. }, Answer::Channel { wizard, amount }) => {
            winds::check_channel(table, *wizard, *amount)
        }
        (_, Answer::Cast(cast)) => {
            magic::check(table, cast, ask.occasion().ok_or_else(unasked)?)?;
            listed(ask.wizards(), &cast.wizard)
        }
        (_, Answer::Charge { unit, target }) if ask.allows_charges() => {
            charge::prospect(table, table.named(*unit)?, table.named(*target)?)?;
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
        (Ask::Shoot { units, .. }, Answer::Shoot { unit, target, rapid }) => {
            shooting::volley(
                table,
                table.named(*unit)?,
                table.named(*target)?,
                Fire::chosen(*rapid),
            )?;
            listed(units, unit)
        }
        (Ask::Slide { .. }, Answer::Slide(_)) => Ok(()),
        (Ask::Slide { effect, longest, .. }, Answer::Reshape(form)) => {
            magic::check_reshape(table, *effect, *form, *longest)
        }
        _ => Err(unasked()),
    }
}

fn check_done(table: &Table, ask: &Ask) -> Legal {
    let mut units = ask.units().iter().filter_map(|&id| table.unit(id));
    match ask {
        Ask::Charge { .. } => match units.find(|unit| unit.deeds.has(Deed::MustCharge)) {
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
