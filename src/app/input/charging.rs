//! Placing a charge, and all that is shown of it beforehand.

use super::{Drag, InputState, Nudge};
use crate::{
    geometry::Vector,
    odds::{Charging, Forecast},
    rules::{
        Answer, Ask, Battle, Table,
        charge::{Approach, Plan},
    },
};

/// Two landings within this many inches are the same.
const SAME: f64 = 0.05;
/// In sliding a charge, an inch's difference in where it wheels counts as so many inches astray.
const RELUCTANCE: f64 = 0.15;

#[derive(Clone)]
pub struct ChargePreview {
    pub plan: Plan,
    /// Where it ends on the least roll that arrives, if that is elsewhere.
    pub barely: Option<Approach>,
    pub in_contact: usize,
    pub odds: Charging,
    /// Nothing against a target that is fleeing.
    pub fight: Option<Forecast>,
}

impl ChargePreview {
    pub(super) fn of(table: &Table, order: &Answer) -> Option<Self> {
        let (unit, target, way) = order.charge()?;
        let target = table.unit(target)?;
        let plan = Plan::of(table, table.unit(unit)?, target, way).ok()?;
        Some(Self {
            barely: plan.barely(table, target),
            in_contact: plan.in_contact(table, target),
            odds: Charging::of(table, &plan, target),
            fight: (!target.conditions.fleeing).then(|| Forecast::of(table, &plan, target)),
            plan,
        })
    }
}

pub(super) fn declared(table: &Table) -> Vec<Plan> {
    let plans = table.status.charges.iter().filter_map(|charge| {
        let (unit, target) = table.unit(charge.unit).zip(table.unit(charge.target))?;
        Plan::of(table, unit, target, unit.deeds.way)
            .or_else(|_| Plan::of(table, unit, target, None))
            .ok()
    });
    plans.collect()
}

impl InputState {
    pub fn charge(&self) -> Option<&ChargePreview> {
        self.appraisal()?.charge.as_ref()
    }

    pub(super) fn grab_the_charge(&self, spot: Vector) -> Option<Drag> {
        let landed = self.charge()?.plan.landed();
        let is_held = landed.footprint().gap_to(spot) < 0.3;
        is_held.then(|| Drag::Charge(landed.placement.pose.at.vector() - spot))
    }

    pub(super) fn slide_charge_to(&mut self, battle: &Battle, spot: Vector) {
        self.choose_way(battle, |now, way| {
            Some(way.end().at.vector().distance(spot) + RELUCTANCE * later(now, way).abs())
        });
    }

    /// To either side it slides along the target, and ahead or back it wheels later or sooner.
    pub(super) fn nudge_charge(&mut self, battle: &Battle, nudge: Nudge) {
        self.choose_way(battle, |now, way| {
            let (aside, later) = (now.end().offset_of(way.end().at.vector()).x, later(now, way));
            match nudge {
                Nudge::Wheel(by) | Nudge::Aside(by) => {
                    (aside * by.signum() > SAME).then_some(aside.abs() + later.abs())
                }
                Nudge::Ahead(by) => (later * by > 0.0).then_some(later.abs() * 10.0 + aside.abs()),
                _ => None,
            }
        });
    }

    /// The rules' usual way has the most front edge in contact, but bases that touch at their
    /// corners may give another more models. A face that is shared is left to the rules.
    pub(super) fn bring_the_most_into_contact(&mut self, battle: &Battle) -> Option<()> {
        let (table, Answer::Charge { unit, target }) = (battle.table(), self.draft.clone()?) else {
            return None;
        };
        table.status.charges.iter().all(|it| it.target != target).then_some(())?;
        let enemy = table.unit(target)?;
        let usual = Plan::of(&table, table.unit(unit)?, enemy, None).ok()?;
        let least = usual.in_contact(&table, enemy);
        self.choose_way(battle, |_, way| {
            let models = Plan { approach: way.clone(), ..usual.clone() }.in_contact(&table, enemy);
            (way.flush && models > least).then_some(way.distance - 100.0 * models as f64)
        })
    }

    /// Drafts the way that is least amiss, given the present one.
    fn choose_way(
        &mut self,
        battle: &Battle,
        amiss: impl Fn(&Approach, &Approach) -> Option<f64>,
    ) -> Option<()> {
        let (table, (unit, target, way)) = (battle.table(), self.draft.as_ref()?.charge()?);
        matches!(battle.prompt()?.ask, Ask::Charge { .. }).then_some(())?;
        let enemy = table.unit(target)?;
        let plan = Plan::of(&table, table.unit(unit)?, enemy, way).ok()?;
        self.ways.take_if(|(pair, _)| *pair != (unit, target));
        let (_, ways) = self.ways.get_or_insert_with(|| ((unit, target), plan.ways(&table, enemy)));
        let scored = ways.iter().filter_map(|it| Some((amiss(&plan.approach, it)?, it.way)));
        let (_, way) = scored.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.draft = Some(Answer::PlacedCharge { unit, target, way });
        self.clicked.clone_from(&self.draft);
        Some(())
    }
}

/// By how many inches one way wheels later than another.
fn later(than: &Approach, way: &Approach) -> f64 {
    f64::from(way.way.lead) - f64::from(than.way.lead)
}
