//! What a caption claims, checked against what the rules did.

use std::fmt::Debug;

use serde::Deserialize;

use crate::{
    content::{Checked, Flaw, Purpose, RuleId, Side, require},
    geometry::Face,
    rules::{Answer, Battle, Count, Event, Goal, Id, Reading, Retreat, Roll, Table, What},
};

/// Captions give distances to a tenth of an inch.
const ROUNDING: f64 = 0.051;

/// A claim about rolls, moves or blows is about those of its own step.
#[derive(Clone, Debug, Deserialize)]
pub enum Claim {
    /// How many dice are rolled for a purpose.
    Dice(Purpose, usize),
    /// What a roll for this purpose needs.
    Needs(Purpose, i16),
    /// The total of those rolls, or how many of their dice succeed.
    Scores(Purpose, i16),
    Moves(Id, f64),
    /// A unit makes so many attacks at this Initiative.
    Strikes(Id, u16, u8),
    /// A side's combat result, or its victory points.
    Result(Side, i32),
    Retreats(Id, Retreat),
    Cites(RuleId),
    /// A unit that is gone has none.
    Models(Id, u16),
    Wounds(Id, u16),
    Ranks(Id, u16),
    Fleeing(Id, bool),
    /// The sides on which a unit is fighting.
    Fights(Id, Vec<Face>),
    Gap(Id, Id, f64),
    Sees(Id, Id, bool),
    Winds(u8),
    /// A wizard's Channelling Points, those from nexi included.
    Points(Id, u8),
    /// The dice in a side's pool.
    Pool(Side, u8),
    Count(Id, Count, u8),
    /// The mana in a wizard's half-woven spell, or 0 if there is none.
    Mana(Id, i16),
    /// How many lasting effects are at work.
    Effects(usize),
    /// The open question refuses an answer by this rule.
    Refuses(Answer, RuleId),
}

/// Whether the battle has ever had a piece with this id.
pub(super) fn check_known(table: &Table, id: Id) -> Checked {
    require(id.0 < table.status.next_id, format!("there is no unit {}", id.0))
}

impl Claim {
    pub fn check(&self, events: &[Event], table: &Table, battle: &Battle) -> Checked {
        let whats = || events.iter().map(|event| &event.what);
        let rolls = |purpose| {
            whats().filter_map(move |what| match what {
                What::Roll(roll) if roll.purpose == purpose => Some(roll),
                _ => None,
            })
        };
        let unit = |id| table.unit(id).ok_or_else(|| Flaw::new(format!("{self:?}: it is gone")));
        match self {
            // These would otherwise find nothing of it, and pass a claim of 0.
            &(Self::Moves(id, _)
            | Self::Strikes(id, ..)
            | Self::Models(id, _)
            | Self::Mana(id, _))
                if table.any_unit(id).is_none() =>
            {
                Err(Flaw::new(format!("there is no unit {}", id.0)))
            }
            &Self::Dice(purpose, count) => {
                self.is(count, rolls(purpose).map(|roll| roll.dice.len()).sum())
            }
            &Self::Needs(purpose, needs) => self.among(needs, rolls(purpose).filter_map(target)),
            &Self::Scores(purpose, score) => {
                self.is(score, rolls(purpose).map(|roll| roll.score).sum())
            }
            &Self::Moves(id, inches) => {
                let moves = whats().map(|what| match what {
                    What::Moved { unit, distance, .. } if *unit == id => *distance,
                    _ => 0.0,
                });
                self.near(inches, moves.sum())
            }
            &Self::Strikes(id, attacks, initiative) => {
                let blows = whats().map(|what| match *what {
                    What::Struck { unit, attacks, initiative: at, .. }
                        if (unit, at) == (id, initiative) =>
                    {
                        attacks
                    }
                    _ => 0,
                });
                self.is(attacks, blows.sum())
            }
            &Self::Result(side, total) => {
                let tallies = whats().flat_map(|what| match what {
                    What::MeleeDecided { tallies, .. } => &tallies[..],
                    What::Ended(verdict) => &verdict.tallies,
                    _ => &[],
                });
                self.among(total, tallies.filter(|it| it.side == side).map(|it| it.total()))
            }
            &Self::Retreats(id, how) => {
                let outcomes = whats().filter_map(|what| match *what {
                    What::BreakTested { unit, outcome } if unit == id => Some(outcome),
                    _ => None,
                });
                self.among(how, outcomes)
            }
            Self::Cites(rule) => self.among(rule, events.iter().map(|event| &event.rule)),
            &Self::Models(id, models) => {
                self.is(models, table.unit(id).map_or(0, |it| it.formation.models))
            }
            &Self::Wounds(id, left) => self.is(left, table.wounds_left(unit(id)?)),
            &Self::Ranks(id, bonus) => self.is(bonus, table.rank_bonus(unit(id)?)),
            &Self::Fleeing(id, fleeing) => self.is(fleeing, unit(id)?.conditions.fleeing),
            Self::Fights(id, faces) => self.is(
                faces,
                &unit(*id)?.engagement.contacts.iter().map(|contact| contact.face).collect(),
            ),
            &Self::Gap(one, other, inches) => {
                self.near(inches, unit(one)?.footprint().gap(&unit(other)?.footprint()))
            }
            &Self::Sees(viewer, target, sees) => {
                self.is(sees, table.check_sees(unit(viewer)?, unit(target)?).is_ok())
            }
            &Self::Winds(strength) => self.is(strength, table.status.winds),
            &Self::Points(id, points) => {
                let wizard = table.wizard(id);
                let wells = wizard.iter().flat_map(|it| &it.wells).map(|well| well.points);
                self.is(Some(points), wizard.map(|it| wells.fold(it.points, u8::saturating_add)))
            }
            &Self::Pool(side, dice) => self.is(dice, table.pool(side)),
            // Lasting effects have counts too.
            &Self::Count(id, count, value) => {
                check_known(table, id).and(self.is(value, table.count(id, count)))
            }
            &Self::Mana(id, mana) => {
                self.is(mana, table.held(id).map_or(0, |held| held.casting.thrown.total))
            }
            &Self::Effects(count) => self.is(count, table.lastings.len()),
            Self::Refuses(answer, rule) => {
                self.is(Some(rule), battle.check(answer).err().as_ref().map(|it| &it.rule))
            }
        }
    }

    fn is<T: Debug + PartialEq>(&self, claimed: T, found: T) -> Checked {
        self.holds(claimed == found, found)
    }

    fn among<T: Debug + PartialEq>(&self, claimed: T, found: impl Iterator<Item = T>) -> Checked {
        let found: Vec<_> = found.collect();
        self.holds(found.contains(&claimed), found)
    }

    fn near(&self, claimed: f64, found: f64) -> Checked {
        self.holds((claimed - found).abs() < ROUNDING, found)
    }

    fn holds(&self, holds: bool, found: impl Debug) -> Checked {
        require(holds, format!("it claims {self:?}, but the rules give {found:?}"))
    }
}

fn target(roll: &Roll) -> Option<i16> {
    match (roll.reading, roll.goal) {
        (_, Some(Goal::AtLeast(total) | Goal::AtMost(total))) => Some(total),
        (Reading::EachFrom(least), None) => Some(least.into()),
        _ => None,
    }
}
