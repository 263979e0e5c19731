//! What each roll between a hit and a wound needs (DMG-WOUND, DMG-ARMOUR, DMG-ORDER).

use super::Pool;
use crate::{
    content::{Category, Change, Harm, ItemKind, MeleeWeapon, Special, Stat, TroopType},
    rules::{Id, Modifier, Table, Unit},
};

/// The troopers that a character needs round it to be safe from shots (CHAR-LOOKOUT).
pub(in crate::rules) const ESCORT: u16 = 5;

/// `None` is impossible.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defence {
    pub toughness: u8,
    pub wound: Option<u8>,
    /// The armour value, from 2 to 7.
    pub armour: u8,
    pub piercing: u8,
    pub bane: u8,
    /// A 6 to wound allows only a ward save, and slays (SR-KILLING-BLOW).
    pub slays: bool,
    pub ward: Option<u8>,
    pub regeneration: Option<u8>,
    pub(super) ward_modifiers: Vec<Modifier>,
}

pub fn to_wound(strength: u8, toughness: u8) -> Option<u8> {
    let excess = i16::from(toughness) - i16::from(strength);
    (excess < 6 && strength > 0).then(|| (4 + excess).clamp(2, 6) as u8)
}

fn on_a_die(needs: i16) -> Option<u8> {
    (needs <= 6).then(|| needs.max(2) as u8)
}

impl Unit {
    /// Whether its models are of a character's kind. Swarms hide nobody (TYPE-SWARM).
    pub fn blends_with(&self, character: &Self) -> bool {
        let troop = self.profile.troop;
        troop != TroopType::Swarm && troop.category() == character.profile.troop.category()
    }
}

impl Table<'_> {
    /// The armour value against shots, or in melee with this weapon in hand.
    pub fn armour(&self, unit: &Unit, wielding: Option<MeleeWeapon>) -> u8 {
        let profile = &unit.profile;
        if self.is_frog(unit) {
            return profile.mount_armour.value() - u8::from(profile.barding);
        }
        let hide = self
            .specials(unit)
            .map(|it| if let Special::ArmouredHide(by) = it { i16::from(by) } else { 0 });
        let charms = self
            .changes(unit)
            .map(|it| if let Change::Armour(by) = it { i16::from(*by) } else { 0 });
        let shield = profile.shield && !wielding.is_some_and(MeleeWeapon::is_two_handed);
        let own = profile.armour.value() - u8::from(shield);
        // Magic armour is used in full or not at all, so it never adds to a mount's (CHAR-MOUNT).
        let enchanted = profile.items.iter().any(|item| item.kind == ItemKind::Armour);
        let worn = if enchanted { own } else { own.min(profile.mount_armour.value()) };
        let value = i16::from(worn - u8::from(profile.barding)) - hide.chain(charms).sum::<i16>();
        let parries = shield
            && wielding == Some(MeleeWeapon::HandWeapon)
            && self.magic_weapon(unit).is_none()
            && profile.troop.is_line_infantry()
            && value > 3;
        let best = if profile.troop.is_infantry_or_cavalry() { 2 } else { 3 };
        (value - i16::from(parries)).clamp(best, 7) as u8
    }

    /// Whether a unit has troopers enough to hide a character (CHAR-LOOKOUT).
    pub fn escorts(&self, host: &Unit, character: &Unit) -> bool {
        let troopers = host.formation.models - u16::from(host.id == character.id);
        troopers >= ESCORT && host.blends_with(character)
    }

    /// Shares out hits on a unit between its troopers and the characters that they cannot hide.
    pub(super) fn share_hits(&self, unit: &Unit, hits: u16, melee: bool) -> Vec<(Id, u16)> {
        let hidden = |it: &Unit| match melee {
            true => unit.formation.models >= ESCORT || self.status.rival(it.id).is_some(),
            false => self.escorts(unit, it),
        };
        let exposed: Vec<_> = self.party(unit).skip(1).filter(|it| !hidden(it)).collect();
        let each = hits.saturating_sub(unit.formation.models) / (1 + exposed.len() as u16);
        let troopers = (unit.id, hits - each * exposed.len() as u16);
        std::iter::once(troopers).chain(exposed.iter().map(|it| (it.id, each))).collect()
    }

    /// A hit as it falls on one victim, which differs if its maker is that people's scourge.
    pub fn harm_to(&self, victim: &Unit, by: &Unit, harm: &Harm) -> Harm {
        let mut harm = harm.clone();
        if self
            .changes(by)
            .any(|it| matches!(it, Change::Scourge(kin) if victim.profile.kin.is(*kin)))
        {
            harm.strength = self.stat(by, Stat::Ld);
            harm.rules.extend([
                Special::IgnoresArmour,
                Special::IgnoresWards,
                Special::IgnoresRegeneration,
            ]);
        }
        harm
    }
}

impl Defence {
    /// The defence of a bare stat line.
    pub fn plain(harm: &Harm, toughness: u8, armour: u8) -> Self {
        let bane =
            harm.rules.iter().map(|it| if let Special::ArmourBane(by) = it { *by } else { 0 });
        let drowns = harm.rules.contains(&Special::Drowning);
        Self {
            toughness,
            wound: if drowns { Some(armour.min(6)) } else { to_wound(harm.strength, toughness) },
            armour: if drowns || harm.rules.contains(&Special::IgnoresArmour) { 7 } else { armour },
            piercing: harm.ap.unsigned_abs(),
            bane: bane.fold(0, u8::saturating_add),
            ..Self::default()
        }
    }

    pub fn warded(self, save: u8) -> Self {
        Self { ward: on_a_die(save.into()), ..self }
    }

    pub fn of(table: &Table, victim: &Unit, harm: &Harm, melee: bool) -> Self {
        let (mut ward, mut regeneration) = (7, 7);
        for special in table.specials(victim) {
            match special {
                Special::Ward(save) => ward = save.min(ward),
                Special::Regeneration(save) => regeneration = save.min(regeneration),
                _ => {}
            }
        }
        let ward_modifiers = table
            .modifiers(victim, |it| if let Change::WardRolls(by) = it { Some(*by) } else { None });
        let (is, magical) =
            (|rule| harm.rules.contains(&rule), harm.rules.contains(&Special::MagicalAttacks));
        let stays_hurt = is(Special::IgnoresRegeneration)
            || (is(Special::FlamingAttacks) && table.has(victim, Special::Flammable))
            || (magical && table.has(victim, Special::WarpSpawned));
        let slays = match victim.profile.troop.category() {
            Category::Infantry | Category::Cavalry => is(Special::KillingBlow),
            Category::Monster => is(Special::MonsterSlayer),
            Category::Chariot | Category::WarMachine => false,
        };
        let machine = victim.profile.machine.as_ref();
        let line = machine.filter(|_| Pool::of(victim, melee) == Pool::Machine).map(|it| &it.stats);
        let toughness =
            table.stat_in(victim, line.unwrap_or(victim.profile.line_for(Stat::T)), Stat::T);
        let sickens = !magical && toughness > 1 && table.is_under(victim, &Change::IronSickness);
        let toughness = toughness - u8::from(sickens);
        let plain = Self::plain(
            harm,
            toughness,
            table.armour(victim, melee.then_some(victim.deeds.round.weapon)),
        );
        Self {
            wound: plain.wound.filter(|_| magical || !table.has(victim, Special::Ethereal)),
            slays: slays && melee,
            ward: on_a_die(i16::from(ward) - Modifier::sum(&ward_modifiers))
                .filter(|_| ward < 7 && !is(Special::IgnoresWards)),
            regeneration: on_a_die(regeneration.into()).filter(|_| !stays_hurt),
            ward_modifiers,
            ..plain
        }
    }

    /// The armour save, against a wound that rolled a 6 or any other.
    pub fn save(&self, six_to_wound: bool) -> Option<u8> {
        let bane = if six_to_wound { self.bane } else { 0 };
        let needs = i16::from(self.armour) + i16::from(self.piercing) + i16::from(bane);
        on_a_die(needs).filter(|_| !(six_to_wound && self.slays))
    }

    /// SR-POISON.
    pub fn poisoned_wound(&self) -> Option<u8> {
        self.wound.map(|needs| needs.saturating_sub(2).max(2))
    }
}
