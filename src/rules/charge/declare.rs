//! Who may charge whom, and what the dice must show (CHARGE-DECLARE, CHARGE-ARC, CHARGE-ROLL).

use serde::{Deserialize, Serialize};

use super::{Approach, Charger, reaction};
use crate::{
    content::{Change, DiceExpr, Reroll, Rolling, Special},
    geometry::{Face, Facing, Pose, Shape, TOLERANCE},
    probability::Spread,
    rules::{Deed, Id, Legal, Reading, Table, Unit, ensure, rule},
};

/// A charge that can be declared.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub face: Face,
    pub shortest: Approach,
    pub roll: ChargeRoll,
}

/// How a charge's range is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChargeRoll {
    pub movement: u8,
    /// The lower die counts.
    pub rough: bool,
    pub swift: bool,
    /// `movement` is a Random Movement roll, and no dice are added.
    pub rolled: bool,
    /// What abilities add.
    pub bonus: i16,
    /// A roll that they add.
    pub surge: Option<DiceExpr>,
    /// The dice that are rolled again: any 1s, or both if the player wishes.
    pub again: Option<Reroll>,
}

impl ChargeRoll {
    pub fn of(table: &Table, unit: &Unit, rough: bool) -> Self {
        if let Some(movement) = unit.deeds.strays {
            return Self { movement, rough, rolled: true, ..Self::default() };
        }
        let slowed = rough
            && table.is_slowed_by_cover(unit)
            && !table.wades(unit, f64::from(table.pace(unit)) + 6.0);
        let movement = table.pace(unit).saturating_sub(slowed.into()).max(1);
        let sway = table.sway(unit, Rolling::Charge);
        let (bonus, again) = (sway.bonus(), sway.rerolls.iter().map(|it| it.dice).max());
        let surge = sway.surge.as_ref().map(|surge| surge.dice);
        let swift = table.all_have(unit, Special::Swiftstride);
        Self { movement, rough, swift, rolled: false, bonus, surge, again }
    }

    pub fn dice(self) -> (u16, Reading) {
        let count = if self.rolled { 0 } else { 2 + u16::from(self.swift) };
        (count, if self.rough { Reading::Lower } else { Reading::Higher })
    }

    /// How far away a charge may be declared.
    pub fn reach(self) -> f64 {
        let surge = self.surge.map_or(0, |dice| dice.span().1);
        f64::from(self.movement) + f64::from(self.bonus + surge) + 3.0 * f64::from(self.dice().0)
    }

    /// The chance of covering a distance. A re-roll of a charge that falls short is counted on,
    /// unless it is a single use.
    pub fn chance(self, distance: f64) -> f64 {
        let needed = Self::needed(distance) - i16::from(self.movement) - self.bonus;
        let (dice, reading) = self.dice();
        if dice == 0 {
            return f64::from(needed <= 0);
        }
        let faces = [1_i16, 2, 3, 4, 5, 6].map(|face| match (self.again, face) {
            (Some(Reroll::Ones), 1) => (face, 1.0 / 36.0),
            (Some(Reroll::Ones), _) => (face, 7.0 / 36.0),
            _ => (face, 1.0 / 6.0),
        });
        let of_the_pair = |needed: i16| {
            let passes: f64 = faces.iter().filter(|it| it.0 >= needed).map(|it| it.1).sum();
            let once =
                if reading == Reading::Lower { passes * passes } else { passes * (2.0 - passes) };
            if self.again == Some(Reroll::Misses) { once * (2.0 - once) } else { once }
        };
        let of_the_dice = |needed: i16| match self.swift {
            true => faces.iter().map(|&(face, chance)| chance * of_the_pair(needed - face)).sum(),
            false => of_the_pair(needed),
        };
        let chance = match self.surge {
            Some(surge) => {
                let inches = Spread::of_roll(surge);
                inches
                    .chances()
                    .iter()
                    .zip(0..)
                    .map(|(chance, more)| chance * of_the_dice(needed - more))
                    .sum()
            }
            None => of_the_dice(needed),
        };
        // Sixths do not add up to exactly 1.
        if chance > 1.0 - 1e-12 { 1.0 } else { chance }
    }

    /// The least range that covers a distance.
    pub fn needed(distance: f64) -> i16 {
        (distance - TOLERANCE).ceil() as i16
    }
}

impl Table<'_> {
    /// How far away a unit may declare a charge over open ground.
    pub fn charge_reach(&self, unit: &Unit) -> f64 {
        ChargeRoll::of(self, unit, false).reach()
    }
}

pub fn check_may_charge(table: &Table, unit: &Unit) -> Legal {
    ensure(unit.company.host.is_none(), rule::CHARGE_DECLARE, "It charges with its unit")?;
    ensure(!unit.is_engaged(), rule::CHARGE_DECLARE, "It is in combat")?;
    ensure(!unit.conditions.fleeing, rule::CHARGE_DECLARE, "It is fleeing")?;
    ensure(!unit.is_war_machine(), rule::WM_CREW, "A war machine cannot charge")?;
    ensure(unit.placement.lodging.is_none(), rule::TERR_BUILDING, "A garrison cannot charge")?;
    if unit.deeds.phase.waived {
        return Ok(());
    }
    ensure(!unit.deeds.has(Deed::Rallied), rule::RALLY_EFFECT, "It has only just rallied")?;
    let hindered = table.is_pinned(unit) || table.any_is_under(unit, &Change::CannotCharge);
    ensure(!hindered, rule::CHARGE_DECLARE, "A spell holds it back")?;
    ensure(!unit.deeds.has(Deed::Surfaced), rule::SR_AMBUSHERS, "It has only just come on")?;
    let ahead = unit.conditions.ranged_ahead && table.status.clock.round <= 1;
    ensure(
        !ahead,
        rule::SR_VANGUARD,
        "It ranged ahead of the army, and cannot charge in its first turn",
    )?;
    let wayward = unit.deeds.strays.is_none() && table.random_movement(unit).is_some();
    ensure(!wayward, rule::SR_RANDOM_MOVE, "It declares no charges")?;
    ensure(!unit.conditions.stupefied, rule::SR_STUPIDITY, "It is in a stupor")
}

pub fn can_charge(table: &Table, unit: &Unit) -> bool {
    !unit.conditions.declared_charge
        && table.enemies_of(unit.side).any(|enemy| check_charge(table, unit, enemy).is_ok())
}

/// A charge may be declared past an enemy that has been charged itself, and so may yet flee.
pub fn check_charge(table: &Table, unit: &Unit, target: &Unit) -> Legal {
    prospect(table, unit, target).map(drop).or_else(|refusal| {
        let may_flee = |id| reaction::may_yet_flee(table, id);
        let hopeful = refusal.rule == rule::CHARGE_MOVE
            && table.enemies_of(unit.side).any(|it| it.id != target.id && may_flee(it.id))
            && Charger::past(table, unit, target, face_struck(unit, target), |id| {
                table.status.is_charging(id) || may_flee(id)
            })
            .shortest(table.charge_reach(unit))
            .is_some();
        if hopeful { Ok(()) } else { Err(refusal) }
    })
}

pub fn prospect(table: &Table, unit: &Unit, target: &Unit) -> Legal<Prospect> {
    usual_prospect(table, unit, target).or_else(|refusal| {
        let winged = table.on_the_wing(unit);
        winged.and_then(|winged| usual_prospect(table, &winged, target).ok()).ok_or(refusal)
    })
}

/// A unit that is faster on foot flies only to a target that it cannot otherwise reach (MOVE-FLY).
pub(super) fn takes_wing(table: &Table, unit: &Unit, target: &Unit) -> bool {
    table.on_the_wing(unit).is_some() && usual_prospect(table, unit, target).is_err()
}

fn check_in_view(table: &Table, unit: &Unit, target: &Unit) -> Legal {
    let ahead =
        unit.deeds.phase.waived || !unit.has_flanks() || unit.has_ahead(&target.footprint());
    ensure(ahead, rule::LOS_ARCS, "The target is outside the front arc")?;
    table.check_sees(unit, target)?;
    if unit.skirmishes() {
        let (sight, models) = (table.sight(unit, target), unit.lookouts());
        let most = models.iter().filter(|base| sight.from(base)).count() * 2 > models.len();
        ensure(most, rule::FORM_SKIRMISH_FIGHT, "Over half the skirmishers must see the target")?;
    }
    Ok(())
}

fn usual_prospect(table: &Table, unit: &Unit, target: &Unit) -> Legal<Prospect> {
    check_may_charge(table, unit)?;
    let hostile = target.is_enemy_of(unit) && target.company.host.is_none();
    ensure(hostile, rule::CHARGE_DECLARE, "Only an enemy unit can be charged")?;
    let reach = table.charge_reach(unit);
    let near = unit.footprint().within(reach, &target.footprint());
    ensure(near, rule::CHARGE_DECLARE, "The target is beyond the longest possible charge")?;
    // A unit that blunders into an enemy has declared nothing (SR-RANDOM-MOVE).
    if unit.deeds.strays.is_none() {
        check_in_view(table, unit, target)?;
    }
    let face = face_struck(unit, target);
    let charger = Charger::declaring(table, unit, target, face);
    let Some(shortest) = charger.shortest(reach) else { return Err(charger.hindrance(reach)) };
    let roll = ChargeRoll::of(table, unit, shortest.rough);
    let possible = shortest.distance <= roll.reach() + TOLERANCE;
    ensure(possible, rule::TERR_DIFFICULT, "Difficult ground puts the target out of reach")?;
    Ok(Prospect { face, shortest, roll })
}

/// The enemies that have come between a charger and its target, or have not fled from there as it
/// hoped, and leave no way round.
pub(super) fn obstructions(table: &Table, unit: &Unit, target: &Unit, face: Face) -> Vec<Id> {
    let lane = Shape::line(unit.centre(), target.centre(), unit.size().x);
    let unforeseen = |it: &&Unit| {
        it.deeds.phase.moved || it.is_engaged() || !reaction::chargers(table, it.id).is_empty()
    };
    let others = table.enemies_of(unit.side).filter(|it| it.id != target.id).filter(unforeseen);
    let between: Vec<_> =
        others.filter(|it| it.footprint().overlaps(&lane)).map(|it| it.id).collect();
    let way_round =
        || Charger::declaring(table, unit, target, face).shortest(table.charge_reach(unit));
    if between.is_empty() || way_round().is_none() { between } else { Vec::new() }
}

/// The nearest other enemy on the ground that a charger covers as it goes after a fled target.
pub(super) fn in_the_lane<'a>(
    table: &Table<'a>,
    unit: &Unit,
    target: &Unit,
    range: f64,
) -> Option<&'a Unit> {
    let way = target.centre() - unit.placement.pose.at.vector();
    let front = Pose::new(unit.placement.pose.at, Facing::along(way));
    let lane = Shape::behind(front, unit.size().x, -range.min(way.length()));
    let others = table.enemies_of(unit.side).filter(|it| it.id != target.id && !table.flies(unit));
    Table::nearest(unit, others.filter(|it| it.footprint().overlaps(&lane)))
}

/// The arc that holds most of the charger's front rank. A tie goes against the charger.
pub(super) fn face_struck(unit: &Unit, target: &Unit) -> Face {
    let tray = target.footprint();
    let front = unit.places().into_iter().filter(|place| place.rank == 0);
    let arcs: Vec<_> =
        front.map(|place| tray.arc_of(unit.placement.pose.spot(place.offset))).collect();
    let best_first = [Face::Rear, Face::Left, Face::Right, Face::Front];
    let models_in = |face: &Face| arcs.iter().filter(|arc| *arc == face).count();
    best_first.into_iter().max_by_key(models_in).unwrap_or(Face::Front)
}
