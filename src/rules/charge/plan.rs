//! Where a charge will end, as it is shown before it is declared (CHARGE-MOVE).

use super::{Approach, ChargeRoll, Charger, declare::takes_wing, prospect};
use crate::{
    geometry::{Face, Pose},
    rules::{Legal, Table, Unit, Way, ensure, refusal, rule},
};

/// A charge, as it will go if its target holds and the dice allow.
#[derive(Clone, Debug)]
pub struct Plan {
    /// As it sets off: on the wing, if it must be.
    pub unit: Unit,
    pub face: Face,
    pub roll: ChargeRoll,
    /// The inches by the shortest way, which decide whether it arrives at all.
    pub distance: f64,
    pub approach: Approach,
}

impl Plan {
    /// With no `way`, it takes the one that brings the most models into contact.
    pub fn of(table: &Table, unit: &Unit, target: &Unit, way: Option<Way>) -> Legal<Self> {
        let prospect = prospect(table, unit, target)?;
        let winged = table.on_the_wing(unit).filter(|_| takes_wing(table, unit, target));
        let unit = winged.unwrap_or_else(|| unit.clone());
        let (face, roll, distance) = (prospect.face, prospect.roll, prospect.shortest.distance);
        let approach = Charger::declaring(table, &unit, target, face)
            .preferred(way, roll.reach(), roll.rough)
            .ok_or(refusal(rule::CHARGE_MOVE, "No way leads to the target"))?;
        let is_as_chosen = way.is_none_or(|way| way == approach.way);
        ensure(is_as_chosen, rule::CHARGE_MOVE, "That wheel does not bring it to the target")?;
        Ok(Self { unit, face, roll, distance, approach })
    }

    /// The least total that arrives.
    pub fn needed(&self) -> i16 {
        ChargeRoll::needed(self.distance)
    }

    /// The least total that arrives by its approach.
    pub fn needed_in_full(&self) -> i16 {
        ChargeRoll::needed(self.approach.distance).max(self.needed())
    }

    /// How it arrives on the least total, if that is too little for its approach.
    pub fn barely(&self, table: &Table, target: &Unit) -> Option<Approach> {
        let charger = Charger::declaring(table, &self.unit, target, self.face);
        (self.needed() < self.needed_in_full())
            .then(|| charger.fullest(self.needed().into(), self.roll.rough))?
    }

    /// All that the player may choose from.
    pub fn ways(&self, table: &Table, target: &Unit) -> Vec<Approach> {
        Charger::declaring(table, &self.unit, target, self.face)
            .ways(self.roll.reach(), self.roll.rough)
    }

    /// The charger at the end of its approach.
    pub fn landed(&self) -> Unit {
        self.unit.ranked_up().with_pose(self.approach.end())
    }

    /// How many of its models touch the target there.
    pub fn in_contact(&self, table: &Table, target: &Unit) -> usize {
        let (unit, tray) = (self.landed(), target.footprint());
        let gap = table.parapet(target).filter(|_| self.face == Face::Front).unwrap_or(0.0);
        let bases = unit.places().into_iter().map(|place| place.base(unit.placement.pose));
        bases.filter(|base| base.touches(&tray.grown(gap))).count()
    }

    /// The enemies besides its target that it would touch, and so is declared against.
    pub fn bystanders<'a>(&self, table: &Table<'a>, target: &Unit) -> Vec<&'a Unit> {
        let tray = self.landed().footprint();
        let steady = table.enemies_of(self.unit.side).filter(|it| !it.conditions.fleeing);
        steady.filter(|it| it.id != target.id && it.footprint().touches(&tray)).collect()
    }
}

impl Approach {
    pub fn end(&self) -> Pose {
        self.path.last().copied().unwrap_or_default()
    }
}
