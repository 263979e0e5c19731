//! The table as it is for one attack, or between two units. Conditions about a foe or an attack
//! hold only there, so the same questions give the answers that apply to that attack.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::{
    content::{Alarm, AttackKind, Harm, Kinds, MeleeWeapon, Part, SpellKind},
    rules::Unit,
};

/// How some hits are made. By default they are nobody's attack, like those of a falling tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub kind: Option<AttackKind>,
    pub spell: Option<SpellKind>,
    /// Which part of the attacker makes it.
    pub part: Part,
    /// For a shot, a place among that part's missile weapons. For a blow, the place in its `arms`
    /// of a weapon that makes only some of its attacks.
    pub weapon: Option<u8>,
    /// The weapon of handlers or of mixed models.
    pub held: Option<MeleeWeapon>,
    /// It falls as blows in combat do.
    pub melee: bool,
    pub at_champion: bool,
    pub template: bool,
}

impl Attack {
    pub fn new(kind: AttackKind) -> Self {
        let melee = matches!(kind, AttackKind::Blow | AttackKind::Impact | AttackKind::Stomp);
        Self { kind: Some(kind), melee, ..Self::default() }
    }

    /// It is a model's own, so that what sways its attacks sways this.
    pub fn is_of_arms(self) -> bool {
        self.kind.is_some_and(|kind| kind != AttackKind::Spell)
    }
}

#[derive(Clone, Copy)]
pub struct Clash<'a> {
    pub by: Option<&'a Unit>,
    pub on: &'a Unit,
    /// None where the two only face each other, as in a charge or a challenge.
    pub attack: Option<Attack>,
    /// None until the force of the hits is known.
    pub harm: Option<&'a Harm>,
}

impl<'a> Clash<'a> {
    pub fn between(one: &'a Unit, other: &'a Unit) -> Self {
        Self { by: Some(one), on: other, attack: None, harm: None }
    }

    pub fn attack(by: &'a Unit, on: &'a Unit, attack: Attack) -> Self {
        Self { attack: Some(attack), ..Self::between(by, on) }
    }

    pub fn with<'h>(self, harm: &'h Harm) -> Clash<'h>
    where
        'a: 'h,
    {
        Clash { harm: Some(harm), ..self }
    }

    fn is_by(&self, unit: &Unit) -> bool {
        self.by.is_some_and(|by| by.id == unit.id)
    }
}

/// How a table is being looked at.
#[derive(Clone, Copy, Default)]
pub struct Lens<'a> {
    pub(super) clash: Option<&'a Clash<'a>>,
    /// Conditions and scopes are judged without the changes that have either, so that none can
    /// depend on itself (ABILITY-IF).
    pub(super) plain: bool,
    /// Why a Panic test is being taken.
    pub(super) alarm: Option<Alarm>,
    /// The kinds of change that the units with auras can make.
    pub(super) radiated: Kinds,
}

impl<'a> Table<'a> {
    /// With its lens set for the units that it has.
    pub fn focused(mut self) -> Self {
        let bearers = self.status.radiant.iter().filter_map(|&id| self.any_unit(id));
        self.lens.radiated = bearers.fold(Kinds::default(), |all, it| all | it.kinds.borne);
        self
    }

    pub fn during<'c>(&self, clash: &'c Clash<'c>) -> Table<'c>
    where
        'a: 'c,
    {
        Table { lens: Lens { clash: Some(clash), ..self.lens }, ..*self }
    }

    pub fn alarmed(&self, alarm: Option<Alarm>) -> Self {
        Self { lens: Lens { alarm, ..self.lens }, ..*self }
    }

    pub(super) fn plainly(&self) -> Self {
        Self { lens: Lens { plain: true, ..self.lens }, ..*self }
    }

    /// The other party to the clash.
    pub(super) fn foe_of(&self, unit: &Unit) -> Option<&'a Unit> {
        let clash = self.lens.clash?;
        let other = if clash.is_by(unit) {
            clash.on
        } else {
            clash.by.filter(|_| clash.on.id == unit.id)?
        };
        Some(other).filter(|other| other.id != unit.id)
    }

    /// The attack that a unit is making.
    pub(super) fn attack_by(&self, unit: &Unit) -> Option<Attack> {
        self.lens.clash.filter(|clash| clash.is_by(unit))?.attack
    }

    /// The part of a unit that attacks, or that is attacked.
    pub(super) fn part_of(&self, unit: &Unit) -> Part {
        let singled_out = |clash: &Clash| {
            clash.on.id == unit.id && clash.attack.is_some_and(|attack| attack.at_champion)
        };
        match self.attack_by(unit) {
            Some(attack) => attack.part,
            None if self.lens.clash.is_some_and(singled_out) => Part::Champion,
            None => Part::Rider,
        }
    }
}
