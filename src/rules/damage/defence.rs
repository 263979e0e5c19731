//! What each roll between a hit and a wound needs (DMG-WOUND, DMG-ARMOUR, DMG-ORDER).

use super::Pool;
use crate::{
    content::{
        Allowed, Armour, Category, Change, ChangeKind, Harm, ItemKind, Kinds, MeleeWeapon, Rolling,
        Special, Stat, TroopType,
    },
    rules::{Attack, Clash, Id, Sway, Table, Unit},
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
    /// A 6 to wound allows only a ward save (SR-CLEAVING-BLOW).
    pub cleaves: bool,
    /// Taken off Multiple Wounds.
    pub blunts: u8,
    /// On this roll, an unsaved wound costs one more.
    pub festers: Option<u8>,
    pub ward: Option<u8>,
    pub regeneration: Option<u8>,
    /// A handler may take each unsaved wound (SR-MONSTER-HANDLERS).
    pub handled: bool,
    /// The hit as it falls, once abilities have had their say.
    pub harm: Harm,
    /// What abilities do to each roll. The numbers above allow for their modifiers.
    pub wounding: Sway,
    pub saving: Sway,
    pub warding: Sway,
    pub mending: Sway,
}

pub fn to_wound(strength: u8, toughness: u8) -> Option<u8> {
    let excess = i16::from(toughness) - i16::from(strength);
    (excess < 6 && strength > 0).then(|| (4 + excess).clamp(2, 6) as u8)
}

fn on_a_die(needs: u8) -> Option<u8> {
    (needs <= 6).then_some(needs)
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
        let (mut hide, mut both_hands) = (0, false);
        for special in self.specials(unit) {
            match special {
                Special::ArmouredHide(by) => hide += i16::from(by),
                Special::RequiresTwoHands => both_hands = true,
                _ => {}
            }
        }
        let (mut charms, mut given) = (0, 7);
        for it in self.influences(
            unit,
            const { Kinds::of(&[ChangeKind::Armour, ChangeKind::ArmourValue]) },
            |it| matches!(it, Change::Armour(_) | Change::ArmourValue(_)),
        ) {
            match *it.change {
                Change::Armour(by) => charms += i16::from(by),
                Change::ArmourValue(value) => given = value.min(given),
                _ => {}
            }
        }
        let (armour, shield) = self.worn(unit);
        let shield =
            shield && !wielding.is_some_and(|it| both_hands || self.is_two_handed(unit, it));
        let own = armour.value() - u8::from(shield);
        // Magic armour is used in full or not at all, so it never adds to a mount's (CHAR-MOUNT).
        let enchanted = profile.items.iter().any(|item| item.kind == ItemKind::Armour);
        let worn = if enchanted { own } else { own.min(profile.mount_armour.value()) };
        let value = i16::from(given.min(worn - u8::from(profile.barding))) - hide - charms;
        let parries = shield
            && wielding.is_some_and(|it| profile.melee(it).parries)
            && self.magic_weapon(unit).is_none()
            && profile.troop.is_line_infantry()
            && value > 3;
        let best = if profile.troop.is_infantry_or_cavalry() { 2 } else { 3 };
        (value - i16::from(parries)).clamp(best, 7) as u8
    }

    /// Its suit of armour, and whether it has a shield.
    pub fn worn(&self, unit: &Unit) -> (Armour, bool) {
        let kinds = const { Kinds::of(&[ChangeKind::Wears, ChangeKind::Shield]) };
        let found =
            self.influences(unit, kinds, |it| matches!(it, Change::Wears(_) | Change::Shield));
        let own = (unit.profile.armour, unit.profile.shield);
        found.iter().fold(own, |(suit, shield), it| match *it.change {
            Change::Wears(other) => (std::cmp::min_by_key(suit, other, |it| it.value()), shield),
            _ => (suit, true),
        })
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

    /// SR-TWO-HANDS.
    pub fn needs_both_hands(&self, unit: &Unit, weapon: MeleeWeapon) -> bool {
        self.is_two_handed(unit, weapon) || self.has(unit, Special::RequiresTwoHands)
    }

    fn is_two_handed(&self, unit: &Unit, weapon: MeleeWeapon) -> bool {
        let rule = Special::RequiresTwoHands;
        unit.profile.melee(weapon).rules.contains(&rule)
            || self.magic_weapon(unit).is_some_and(|magic| magic.rules.contains(&rule))
    }

    /// A hit without the rules that its maker has lost, or that its victim is proof against.
    pub fn as_it_falls(&self, by: &Unit, mut harm: Harm) -> Harm {
        for it in self.influences(by, Kinds::RULES, |it| matches!(it, Change::Strip(_))) {
            if let (Change::Strip(lost), Some(_)) = (it.change, it.lender) {
                harm.rules.retain(|rule| !rule.is_like(*lost));
            }
        }
        harm
    }

    /// The force of a hit on one victim.
    fn harm_to(&self, victim: &Unit, by: &Unit, harm: &Harm, of_arms: bool) -> Harm {
        let mut harm = harm.clone();
        let alters = |change: &Change| match *change {
            Change::Scourge(kin) => victim.profile.kin.is(kin),
            Change::Force(_) | Change::Piercing(_) => of_arms,
            _ => false,
        };
        let kinds =
            const { Kinds::of(&[ChangeKind::Scourge, ChangeKind::Force, ChangeKind::Piercing]) };
        for it in self.influences(by, kinds, alters) {
            match *it.change {
                Change::Force(by) => {
                    harm.strength = harm.strength.saturating_add_signed(by).clamp(1, 10)
                }
                Change::Piercing(by) => harm.ap = harm.ap.saturating_sub(by).clamp(-10, 0),
                _ => {
                    harm.strength = self.stat(by, Stat::Ld);
                    harm.rules.extend([
                        Special::IgnoresArmour,
                        Special::IgnoresWards,
                        Special::IgnoresRegeneration,
                    ]);
                }
            }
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
        Self { ward: on_a_die(save.max(2)), ..self }
    }

    pub fn of(
        table: &Table,
        by: Option<&Unit>,
        victim: &Unit,
        harm: &Harm,
        attack: Attack,
    ) -> Self {
        let clash = Clash { by, on: victim, attack: Some(attack), harm: Some(harm) };
        let (aimed, melee) = (table.during(&clash), attack.melee);
        let is_of_arms = attack.is_of_arms()
            || (attack.kind.is_none()
                && by.is_some_and(|by| table.can(by, Allowed::WoundByAbility)));
        let harm = by.map_or_else(
            || harm.clone(),
            |by| aimed.as_it_falls(by, aimed.harm_to(victim, by, harm, is_of_arms)),
        );
        let clash = clash.with(&harm);
        let table = &table.during(&clash);
        let (mut ward, mut regeneration) = (7, 7);
        for special in table.specials(victim) {
            match special {
                Special::Ward(save) => ward = save.min(ward),
                Special::Regeneration(save) => regeneration = save.min(regeneration),
                _ => {}
            }
        }
        let striker = by.filter(|_| is_of_arms);
        let mut wounding = striker.map(|by| table.sway(by, Rolling::ToWound)).unwrap_or_default();
        let saves = [Rolling::ArmourSave, Rolling::WardSave, Rolling::Regeneration];
        let sways = table.sways(victim, &saves);
        let [mut saving, warding, mending] = saves.map(|save| sways.of(save));
        let (is, magical) =
            (|rule| harm.rules.contains(&rule), harm.rules.contains(&Special::MagicalAttacks));
        if is(Special::IgnoresArmour) || is(Special::Drowning) {
            saving.settled = Some(false);
        }
        if is(Special::AutoWounds) {
            wounding.settled = Some(true);
        }
        let is_small = {
            use TroopType::*;
            matches!(
                victim.profile.troop,
                RegularInfantry | HeavyInfantry | LightCavalry | HeavyCavalry | WarBeast
            )
        };
        let cleaves = melee && is_small && is(Special::CleavingBlow);
        let blunts = |it: &Change| if let Change::Blunts(by) = it { Some(*by as i8) } else { None };
        let blunts =
            harm.multiple_wounds().map_or(0, |_| table.total(victim, ChangeKind::Blunts, blunts));
        let stat =
            |it: &Change| if let Change::WoundsAgainst(stat) = it { Some(*stat) } else { None };
        let against = striker
            .and_then(|by| table.values(by, ChangeKind::WoundsAgainst, stat).first().copied());
        let slays = match victim.profile.troop.category() {
            Category::Infantry | Category::Cavalry => is(Special::KillingBlow),
            Category::Monster => is(Special::MonsterSlayer),
            Category::Chariot | Category::WarMachine => false,
        };
        wounding.critical = wounding.critical.filter(|_| melee && (slays || cleaves));
        let least = |it: &Change| if let Change::Hardy(least) = it { Some(*least) } else { None };
        wounding.at_best = table.values(victim, ChangeKind::Hardy, least).into_iter().max();
        let on = |it: &Change| if let Change::Festers(on) = it { Some(*on) } else { None };
        let festers = table.values(victim, ChangeKind::Festers, on).into_iter().min();
        let machine = victim.profile.machine.as_ref();
        let line = machine.filter(|_| Pool::of(victim, melee) == Pool::Machine).map(|it| &it.stats);
        let toughness =
            table.stat_in(victim, line.unwrap_or(victim.profile.line_for(Stat::T)), Stat::T);
        let toughness = against.map_or(toughness, |stat| table.stat(victim, stat));
        let sickens = !magical && toughness > 1 && table.is_under(victim, &Change::IronSickness);
        let toughness = toughness - u8::from(sickens);
        let armour = table.armour(victim, melee.then_some(victim.deeds.round.weapon));
        let plain = Self::plain(&harm, toughness, armour);
        let wound = plain.wound.map_or(i16::MAX, i16::from);
        let save =
            |sway: &Sway, value: u8| on_a_die(sway.needs(value.into())).filter(|_| value < 7);
        Self {
            wound: on_a_die(wounding.needs(wound))
                .filter(|_| magical || !table.has(victim, Special::Ethereal)),
            slays: slays && melee,
            cleaves: cleaves && !slays,
            blunts: blunts.min(u8::MAX.into()) as u8,
            festers,
            handled: victim.handlers() > 0,
            ward: save(&warding, ward).filter(|_| !is(Special::IgnoresWards)),
            regeneration: save(&mending, regeneration)
                .filter(|_| !is(Special::IgnoresRegeneration)),
            wounding,
            saving,
            warding,
            mending,
            harm,
            ..plain
        }
    }

    /// The armour save, against a wound that rolled a 6 or any other.
    pub fn save(&self, six_to_wound: bool) -> Option<u8> {
        let bane = if six_to_wound { self.bane } else { 0 };
        let pierced = i16::from(self.piercing) + i16::from(bane);
        let needs = i16::from(self.armour) + if self.saving.unhindered { 0 } else { pierced };
        on_a_die(self.saving.needs(needs))
            .filter(|_| !(six_to_wound && (self.slays || self.cleaves)))
    }

    /// SR-POISON.
    pub fn poisoned_wound(&self) -> Option<u8> {
        let is_fixed = self.wounding.fixed.is_some();
        self.wound.map(|needs| {
            if is_fixed {
                needs
            } else {
                needs.saturating_sub(2).max(self.wounding.at_best.unwrap_or(2)).min(needs)
            }
        })
    }
}
