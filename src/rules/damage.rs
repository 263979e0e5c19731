//! From hits to casualties (DMG-ORDER).

use super::{Fate, Id, Modifier, Play, Table, Throw, Unit, What, rule, settle::destroy};
use crate::content::{
    Armour, Change, DiceExpr, Harm, MeleeWeapon, Purpose, RuleId, Special, Stat, SubPhase,
};

/// The troopers that a character needs round it to be safe from shots (CHAR-LOOKOUT).
const ESCORT: u16 = 5;

/// Hits on their way to one unit.
#[derive(Clone, Debug)]
pub(super) struct Hits<'a> {
    pub count: u16,
    /// How many of them are poisoned.
    pub poisoned: u16,
    pub harm: &'a Harm,
    pub by: Option<&'a Unit>,
    pub melee: bool,
}

/// What each roll between a hit and a wound needs. `None` is impossible.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Defence {
    pub wound: Option<u8>,
    /// The armour value, from 2 to 7.
    pub armour: u8,
    pub piercing: u8,
    pub bane: u8,
    pub ward: Option<u8>,
    pub regeneration: Option<u8>,
    ward_modifiers: Vec<Modifier>,
}

/// DMG-WOUND.
pub fn to_wound(strength: u8, toughness: u8) -> Option<u8> {
    let excess = i16::from(toughness) - i16::from(strength);
    (excess < 6 && strength > 0).then(|| (4 + excess).clamp(2, 6) as u8)
}

fn on_a_die(needs: i16) -> Option<u8> {
    (needs <= 6).then(|| needs.max(2) as u8)
}

impl Table<'_> {
    /// The armour value against shots, or in melee with this weapon in hand (DMG-ARMOUR).
    pub fn armour(&self, unit: &Unit, wielding: Option<MeleeWeapon>) -> u8 {
        let profile = &unit.profile;
        let hide = self.specials(unit).map(|special| match special {
            Special::ArmouredHide(by) => by,
            _ => 0,
        });
        let hide = hide.fold(0, u8::saturating_add);
        if self.is_frog(unit) {
            return 7;
        }
        let worn: u8 = match profile.armour {
            Armour::Unarmoured => 7,
            Armour::LightArmour => 6,
            Armour::HeavyArmour => 5,
            Armour::FullPlate => 4,
        };
        let shield = profile.shield && !wielding.is_some_and(MeleeWeapon::is_two_handed);
        let value = (worn - u8::from(shield) - u8::from(profile.barding)).saturating_sub(hide);
        let parries = shield
            && wielding == Some(MeleeWeapon::HandWeapon)
            && profile.troop.is_line_infantry()
            && value > 3;
        (value - u8::from(parries)).max(2)
    }

    /// Whether a unit has troopers enough to hide a character (CHAR-LOOKOUT).
    pub fn escorts(&self, host: &Unit, character: &Unit) -> bool {
        host.models >= ESCORT && host.profile.troop.category() == character.profile.troop.category()
    }

    /// Shares out hits on a unit between its troopers and the characters that they cannot hide.
    fn share_hits(&self, unit: &Unit, hits: u16) -> Vec<(Id, u16)> {
        let exposed: Vec<_> =
            self.party(unit).skip(1).filter(|it| !self.escorts(unit, it)).collect();
        let each = hits.saturating_sub(unit.models) / (unit.models + exposed.len() as u16);
        let troopers = (unit.id, hits - each * exposed.len() as u16);
        std::iter::once(troopers).chain(exposed.iter().map(|it| (it.id, each))).collect()
    }
}

impl Defence {
    /// The defence of a bare stat line.
    pub fn plain(harm: &Harm, toughness: u8, armour: u8) -> Self {
        let bane = harm.rules.iter().map(|rule| match rule {
            Special::ArmourBane(by) => *by,
            _ => 0,
        });
        Self {
            wound: to_wound(harm.strength, toughness),
            armour: if harm.rules.contains(&Special::IgnoresArmour) { 7 } else { armour },
            piercing: harm.ap.unsigned_abs(),
            bane: bane.fold(0, u8::saturating_add),
            ..Self::default()
        }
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
        let ward_modifiers: Vec<_> = table
            .effects_on(victim)
            .flat_map(|lasting| lasting.changes.iter().map(move |change| (&lasting.source, change)))
            .filter_map(|(source, change)| match change {
                Change::WardRolls(by) => {
                    Some(Modifier::new(*by, &source.name, source.rule.clone()))
                }
                _ => None,
            })
            .collect();
        let burnt =
            harm.rules.contains(&Special::FlamingAttacks) && table.has(victim, Special::Flammable);
        let regenerates = !burnt && !harm.rules.contains(&Special::IgnoresRegeneration);
        let armour = table.armour(victim, melee.then_some(victim.deeds.round.weapon));
        Self {
            ward: on_a_die(i16::from(ward) - Modifier::sum(&ward_modifiers)).filter(|_| ward < 7),
            regeneration: on_a_die(regeneration.into()).filter(|_| regenerates),
            ward_modifiers,
            ..Self::plain(harm, table.stat(victim, Stat::T), armour)
        }
    }

    /// The armour save, against a wound that rolled a 6 or any other.
    pub fn save(&self, six_to_wound: bool) -> Option<u8> {
        let bane = if six_to_wound { self.bane } else { 0 };
        on_a_die(i16::from(self.armour) + i16::from(self.piercing) + i16::from(bane))
    }

    /// SR-POISON.
    pub fn poisoned_wound(&self) -> Option<u8> {
        self.wound.map(|needs| needs.saturating_sub(2).max(2))
    }
}

/// Hits that fall on a unit as a whole, as shots and spells do. Returns the wounds lost.
pub(super) fn shower(play: &mut Play, unit: Id, hits: &Hits) -> u16 {
    let Some(unit) = play.unit(unit) else { return 0 };
    let mut poison = hits.poisoned;
    let mut lost = 0;
    for (victim, count) in play.table().share_hits(&unit, hits.count) {
        let poisoned = poison.min(count);
        poison -= poisoned;
        lost += strike(play, victim, &Hits { count, poisoned, ..hits.clone() });
    }
    lost
}

/// Hits on one character, or on a unit's troopers. Returns the wounds lost.
pub(super) fn strike(play: &mut Play, victim: Id, hits: &Hits) -> u16 {
    let Some(victim) = play.unit(victim).filter(|_| hits.count > 0) else { return 0 };
    let defence = Defence::of(&play.table(), &victim, hits.harm, hits.melee);
    let (wounds, sixes) = roll_to_wound(play, &victim, hits, &defence);
    let baned = if defence.save(true) == defence.save(false) { 0 } else { sixes };
    let mut unsaved = save(play, &victim, &defence, wounds - baned, false)
        + save(play, &victim, &defence, baned, true);
    if let Some(needs) = defence.ward {
        let throw = Throw::by(&victim, rule::DMG_ORDER, Purpose::WardSave);
        unsaved -= throw.given(&defence.ward_modifiers).each(play, unsaved, needs).count();
    }
    let multiple = hits.harm.rules.iter().find_map(|rule| match rule {
        Special::MultipleWounds(dice) => Some(*dice),
        _ => None,
    });
    let mut wounds = multiple.map_or(unsaved, |dice| multiply(play, &victim, unsaved, dice));
    if let Some(needs) = defence.regeneration {
        wounds = wounds.min(play.table().wounds_left(&victim));
        let throw = Throw::by(&victim, rule::SR_REGEN, Purpose::Regeneration);
        let healed = throw.each(play, wounds, needs).count();
        wounds -= healed;
        play.note(victim.id, |deeds| deeds.bloodied += if hits.melee { healed } else { 0 });
    }
    lose_wounds(play, victim.id, wounds, rule::CORE_CASUALTY, hits.by.map(|unit| unit.id))
}

/// Returns the wounds, and how many of them were natural sixes.
fn roll_to_wound(play: &mut Play, victim: &Unit, hits: &Hits, defence: &Defence) -> (u16, u16) {
    let toughness = play.table().stat(victim, Stat::T);
    let basis = format!("Strength {} against Toughness {toughness}", hits.harm.strength);
    let Some((plain, poisoned)) = defence.wound.zip(defence.poisoned_wound()) else {
        play.tell(rule::DMG_WOUND, victim.id, format!("{basis} cannot wound"));
        return (0, 0);
    };
    let throw = match hits.by {
        Some(unit) => Throw::by(unit, rule::DMG_WOUND, Purpose::ToWound),
        None => Throw::new(rule::DMG_WOUND, Purpose::ToWound, victim.side.opponent()),
    };
    let (throw, poison) = (throw.basis(basis), Modifier::new(2_i16, "Poison", rule::SR_POISON));
    let rolls = [
        throw.clone().each(play, hits.count - hits.poisoned, plain),
        throw.given(&[poison]).each(play, hits.poisoned, poisoned),
    ];
    (rolls.iter().map(|roll| roll.count()).sum(), rolls.iter().map(|roll| roll.showing(6)).sum())
}

/// Returns the wounds that armour does not stop.
fn save(play: &mut Play, victim: &Unit, defence: &Defence, wounds: u16, baned: bool) -> u16 {
    let Some(needs) = defence.save(baned) else { return wounds };
    let bane = if baned { defence.bane } else { 0 };
    let modifiers = [
        Modifier::new(-i16::from(defence.piercing), "Armour piercing", rule::DMG_ARMOUR),
        Modifier::new(-i16::from(bane), "Armour Bane", rule::SR_ARMOUR_BANE),
    ];
    let modifiers: Vec<_> = modifiers.into_iter().filter(|it| it.value != 0).collect();
    let throw = Throw::by(victim, rule::DMG_ARMOUR, Purpose::ArmourSave);
    let throw = throw.basis(format!("Armour value {}+", defence.armour)).given(&modifiers);
    wounds - throw.each(play, wounds, needs).count()
}

/// Each wound falls on one model, and what that model cannot lose is wasted (SR-MULTI-WOUND).
fn multiply(play: &mut Play, victim: &Unit, unsaved: u16, dice: DiceExpr) -> u16 {
    let each = u16::from(play.table().stat(victim, Stat::W)).max(1);
    (0..unsaved).fold(0, |lost, _| {
        let left = each - (u16::from(victim.hurt) + lost) % each;
        let throw = Throw::by(victim, rule::SR_MULTI_WOUND, Purpose::MultipleWounds);
        lost + if each == 1 { 1 } else { (throw.total(play, dice).max(1) as u16).min(left) }
    })
}

/// Takes wounds off with no save, finishing one model before the next. Returns how many.
pub(super) fn lose_wounds(
    play: &mut Play,
    id: Id,
    wounds: u16,
    rule: RuleId,
    by: Option<Id>,
) -> u16 {
    let Some(unit) = play.unit(id).filter(|_| wounds > 0) else { return 0 };
    let table = play.table();
    let (each, left) = (u16::from(table.stat(&unit, Stat::W)).max(1), table.wounds_left(&unit));
    let wounds = wounds.min(left.max(1));
    let models = left.saturating_sub(wounds).div_ceil(each);
    let (slain, hurt) = (unit.models - models, (models * each - left.saturating_sub(wounds)) as u8);
    play.emit(rule, What::Wounded { unit: id, wounds, slain, models, hurt });
    play.note(id, |deeds| {
        deeds.phase.fresh_losses |= slain > 0;
        deeds.phase.harmed_by = by;
    });
    score_in_melee(play, &unit, wounds, slain);
    wounds
}

/// No save of any kind. In a melee it scores the wounds that were left.
pub(super) fn remove_as_casualty(play: &mut Play, unit: &Unit, rule: RuleId) {
    let wounds = play.table().wounds_left(unit);
    score_in_melee(play, unit, wounds, unit.models);
    destroy(play, unit.id, rule, Fate::Taken);
}

fn score_in_melee(play: &mut Play, unit: &Unit, wounds: u16, slain: u16) {
    let table = play.table();
    let body = table.body(unit);
    if table.status.clock.sub_phase != SubPhase::Combat || !body.is_engaged() {
        return;
    }
    // A trooper steps into a slain character's place, and so makes no attack (CORE-CASUALTY).
    let ranks = if body.profile.base == unit.profile.base { body.id } else { unit.id };
    play.note(ranks, |deeds| deeds.round.slain += slain);
    play.note(unit.id, |deeds| deeds.bloodied += wounds);
}
