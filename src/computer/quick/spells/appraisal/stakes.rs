//! What a unit is likely to do and to suffer while an effect lasts. A change is priced as the
//! share of these that it alters.

use super::span::Span;
use crate::{
    computer::quick::{is_a_shooter, is_frail, price, worth},
    rules::{Table, Unit},
};

/// The share of its worth that a unit deals, and loses, in a round of combat.
const A_MELEE: f64 = 0.15;
/// The share of their own price that shooters, or a wizard, destroy in a turn.
const A_VOLLEY: f64 = 0.15;
/// The share of all that is in range of a unit which is aimed at it.
const FOCUS: f64 = 0.35;
/// The shares of its worth that a turn's move and a turn's chance to charge are worth to a unit.
const A_MOVE: f64 = 0.06;
const A_CHARGE: f64 = 0.1;
/// Beyond this many inches from its enemies, a unit has no fight to think of.
const OUT_OF_HARM: f64 = 30.0;
/// The range of most spells.
const SPELL_RANGE: f64 = 24.0;
/// How far shooters and chargers may yet close the range.
const A_STEP: f64 = 4.0;

/// In army points.
pub struct Stakes<'a> {
    pub unit: &'a Unit,
    /// The harm that it does in combat, and about as much as it suffers there.
    pub melee: f64,
    /// The harm that its missiles do.
    pub shots: f64,
    /// The harm that its wizards do.
    pub casting: f64,
    /// The harm that it suffers from missiles, and from spells.
    pub shot_at: f64,
    pub cast_at: f64,
    pub moves: f64,
    pub charges: f64,
}

impl<'a> Stakes<'a> {
    pub fn of(table: &Table, unit: &'a Unit, span: Span) -> Self {
        let (body, worth) = (table.body(unit), worth(table, unit));
        let (tray, free) = (body.footprint(), f64::from(!body.is_engaged()));
        let (mut gap, mut shot_at, mut cast_at) = (f64::INFINITY, 0.0, 0.0);
        for enemy in table.enemies_of(unit.side).filter(|enemy| !enemy.conditions.fleeing) {
            let apart = enemy.footprint().gap(&tray);
            gap = gap.min(apart);
            shot_at += volley(table, enemy, apart);
            cast_at += magic(table, enemy, apart);
        }
        let shy = is_a_shooter(table, unit) || is_frail(unit);
        let near = ((OUT_OF_HARM - gap) / (OUT_OF_HARM - A_STEP)).clamp(0.0, 1.0);
        let fighting = match (body.is_engaged(), shy) {
            (true, _) => 1.0,
            (false, true) => near / 4.0,
            (false, false) => near / 2.0,
        };
        let eager = match (unit.is_war_machine(), shy) {
            (true, _) => 0.0,
            (false, true) => 0.2,
            (false, false) => 1.0,
        };
        let in_reach = f64::from(!shy && gap <= table.charge_reach(body) + A_STEP);
        let own = span.turns_of(unit.side) * f64::from(!body.conditions.fleeing);
        // A character in the ranks has a share of what is aimed at them.
        let exposed = free * FOCUS * if unit.company.host.is_some() { 0.2 } else { 1.0 };
        let incoming =
            |harm: f64| (exposed * harm).min(worth / 2.0) * span.turns_against(unit.side);
        Self {
            unit,
            melee: A_MELEE * worth * fighting * span.turns(),
            shots: volley(table, unit, gap) * own,
            casting: magic(table, unit, gap) * own,
            shot_at: incoming(shot_at),
            cast_at: incoming(cast_at),
            moves: A_MOVE * worth * free * eager * own,
            charges: A_CHARGE * worth * free * in_reach * own,
        }
    }

    /// All the harm that it does with weapons.
    pub fn dealt(&self) -> f64 {
        self.melee + self.shots
    }

    /// All the harm that it suffers.
    pub fn suffered(&self) -> f64 {
        self.melee + self.shot_at + self.cast_at
    }

    pub fn mobility(&self) -> f64 {
        self.moves + self.charges
    }

    /// All that it does in its own turn.
    pub fn deeds(&self) -> f64 {
        self.mobility() + self.shots + self.casting
    }

    /// What a point of Leadership saves it from.
    pub fn nerve(&self) -> f64 {
        0.25 * self.melee + 0.1 * (self.shot_at + self.cast_at)
    }
}

/// What a unit's missiles do in a turn to a target this far off.
pub fn volley(table: &Table, unit: &Unit, gap: f64) -> f64 {
    let reaches = unit.profile.missiles().any(|weapon| gap <= weapon.range + A_STEP);
    if !reaches || table.body(unit).is_engaged() {
        return 0.0;
    }
    A_VOLLEY * price(table, unit) * f64::from(unit.formation.models) / f64::from(unit.mustered)
}

/// The same for its wizards' spells.
fn magic(table: &Table, unit: &Unit, gap: f64) -> f64 {
    if gap > SPELL_RANGE + A_STEP || table.body(unit).is_engaged() {
        return 0.0;
    }
    let wizards = table.party(unit).filter(|it| table.wizard(it.id).is_some_and(|it| it.level > 0));
    wizards.map(|wizard| A_VOLLEY * price(table, wizard)).sum()
}
