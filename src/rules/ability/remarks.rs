//! What a roll says of the abilities that changed it, and of those that nearly did.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    content::{Change, Condition, Rolling, RuleId, Special, Stat},
    rules::{Cause, Table, Unit},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    Applied { name: String, rule: RuleId, does: String },
    Unmet { name: String, rule: RuleId, why: String },
}

impl Remark {
    pub fn rule(&self) -> &RuleId {
        let (Self::Applied { rule, .. } | Self::Unmet { rule, .. }) = self;
        rule
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Applied { name, does, .. } => write!(f, "{name}: {does}"),
            Self::Unmet { name, why, .. } => write!(f, "no {name}: {why}"),
        }
    }
}

/// Whether a change on the unit that rolls has a bearing on the roll.
fn helps(change: &Change, roll: Rolling, melee: bool) -> bool {
    use {Change::*, Special::*};
    let stat =
        if let Add(stat, _) | Set(stat, _) | Halve(stat) = change { Some(*stat) } else { None };
    change.rolling().is_some_and(|swayed| swayed.covers(roll))
        || match roll {
            Rolling::ToHit if melee => {
                matches!(stat, Some(Stat::WS | Stat::A)) || matches!(change, Attacks(_))
            }
            Rolling::ToHit => stat == Some(Stat::BS) || matches!(change, Ignores(_) | Range(_)),
            Rolling::ToWound => {
                (melee && stat == Some(Stat::S))
                    || matches!(change, Force(_) | Piercing(_) | WoundsAgainst(_))
                    || matches!(
                        change,
                        Grant(PoisonedAttacks | KillingBlow | CleavingBlow | ArmourBane(_))
                    )
            }
            Rolling::ArmourSave => matches!(change, Armour(_) | ArmourValue(_)),
            Rolling::WardSave => matches!(change, Grant(Ward(_))),
            Rolling::Regeneration => matches!(change, Grant(Regeneration(_))),
            _ => stat == Some(Stat::Ld) && (roll.is_a_test() || roll == Rolling::Break),
        }
}

/// The same, for a change on the unit that it is rolled against.
fn hinders(change: &Change, roll: Rolling, melee: bool) -> bool {
    let (Change::Add(stat, _) | Change::Set(stat, _) | Change::Halve(stat)) = change else {
        return false;
    };
    matches!((roll, stat, melee), (Rolling::ToHit, Stat::WS, true) | (Rolling::ToWound, Stat::T, _))
}

impl Table<'_> {
    pub fn remarks(&self, unit: &Unit, roll: Rolling) -> Vec<Remark> {
        self.remarks_on(unit, |it| helps(it, roll, false))
    }

    /// A roll to hit or to wound depends on its target too.
    pub fn attack_remarks(&self, by: &Unit, on: &Unit, roll: Rolling, melee: bool) -> Vec<Remark> {
        let mut remarks = self.remarks_on(by, |it| helps(it, roll, melee));
        remarks.extend(self.remarks_on(on, |it| hinders(it, roll, melee)));
        remarks
    }

    fn remarks_on(&self, unit: &Unit, wanted: impl Fn(&Change) -> bool) -> Vec<Remark> {
        let (found, misses) = self.influences_and_misses(unit, wanted);
        // A roll lists its modifiers already.
        let is_listed = |it: &Change| {
            matches!(
                it,
                Change::Surge(..) | Change::Bonus(..) | Change::ToHit(_) | Change::WardRolls(_)
            )
        };
        let applied =
            found.iter().filter(|it| !is_listed(it.change) && it.once.is_none()).map(|it| {
                Remark::Applied {
                    name: it.cause.name().to_owned(),
                    rule: it.cause.rule(),
                    does: it.change.words(),
                }
            });
        // What is meant for another kind of attack, or another part of the model, was never near.
        let is_beside_the_point = |it: &Condition| {
            use Condition::*;
            matches!(it, Attack(_) | Spell(_) | Part(_) | Firing(_) | Mounted | Most(_) | Using(_))
        };
        let near = misses.iter().filter(|miss| {
            // Nobody waits for a weakness to apply.
            !matches!(miss.cause, Cause::Rule(Special::Flammable | Special::WarpSpawned))
                && !miss.unmet.mentions(&is_beside_the_point)
                && found.iter().all(|it| it.cause.name() != miss.cause.name())
        });
        let unmet = near.map(|miss| Remark::Unmet {
            name: miss.cause.name().to_owned(),
            rule: miss.cause.rule(),
            why: miss.unmet.denial(),
        });
        let mut remarks: Vec<_> = applied.chain(unmet).collect();
        remarks.dedup();
        remarks
    }
}
