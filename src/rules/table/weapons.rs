//! The weapon that a unit is using, and the rules that come with it (WPN-OWN).

use super::Table;
use crate::{
    content::{AttackKind, MeleeWeapon, Part, Special, Weapon},
    rules::Unit,
};

impl<'a> Table<'a> {
    /// The weapon that it is attacking with.
    pub(super) fn attacking_with<'u>(&self, unit: &'u Unit) -> Option<&'u Weapon> {
        let (attack, profile) = (self.attack_by(unit)?, &unit.profile);
        match (attack.kind?, attack.weapon) {
            (AttackKind::Blow, Some(nth)) => Some(profile.melee(MeleeWeapon::Own(nth))),
            (AttackKind::Blow, None) => Some(match attack.held {
                Some(held) => held.profile(),
                None => profile.wielded(attack.part, unit.deeds.round.weapon),
            }),
            (AttackKind::Shot, Some(nth)) => profile.fired(attack.part, nth),
            // A template is its machine's, or else a breath.
            (AttackKind::Shot, None) => {
                profile.usual_missile().filter(|it| !it.rolls_to_hit()).or(profile.breath())
            }
            (AttackKind::Impact | AttackKind::Stomp | AttackKind::Spell, _) => None,
        }
    }

    /// That, or the weapon that it holds as it is struck in melee.
    pub(super) fn weapon_in_use<'u>(&self, unit: &'u Unit) -> Option<&'u Weapon> {
        let clash = self.lens.clash?;
        if clash.on.id == unit.id && clash.attack?.melee {
            return Some(unit.profile.melee(unit.deeds.round.weapon));
        }
        self.attacking_with(unit)
    }

    /// Whether a weapon has its `charging` profile against a foe.
    pub fn charges_with(&self, unit: &Unit, weapon: &Weapon, foe: &Unit) -> bool {
        weapon.charging.as_ref().is_some_and(|charging| {
            let deeds = &self.body(unit).deeds;
            deeds.charged.is_some()
                && (charging.against_any || deeds.charged_into(self.body(foe).id))
        })
    }

    /// It is striking with its magic weapon.
    pub(super) fn strikes_with_magic(&self, unit: &Unit) -> bool {
        let is_riders = self.attack_by(unit).is_some_and(|it| {
            it.kind == Some(AttackKind::Blow) && it.part.is(Part::Rider) && it.weapon.is_none()
        });
        is_riders && self.magic_weapon(unit).is_some()
    }

    /// The rules of the weapon that it is attacking with.
    pub fn weapon_rules<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = Special> + use<'u>
    where
        'a: 'u,
    {
        let rules = self.attacking_with(unit).map_or(&[][..], |weapon| {
            let foe = self.foe_of(unit);
            weapon.edge(foe.is_some_and(|foe| self.charges_with(unit, weapon, foe))).rules
        });
        let magic = self.strikes_with_magic(unit).then(|| self.magic_weapon(unit)).flatten();
        rules.iter().chain(magic.map_or(&[][..], |it| &it.rules)).copied()
    }

    /// Whether it has a rule, or the missile weapon that it is firing does. Until it fires, any of
    /// its missile weapons will do.
    pub fn shoots_with(&self, unit: &Unit, special: Special) -> bool {
        let has = |weapon: &Weapon| weapon.rules.contains(&special);
        self.attacking_with(unit).map_or_else(|| unit.profile.missiles().any(has), has)
            || self.has(unit, special)
    }
}
