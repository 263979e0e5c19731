//! From hits to casualties (DMG-ORDER).

mod casualties;
mod defence;
mod landing;

pub use casualties::{Lives, Pool};
pub(super) use casualties::{lose_wounds, remove_as_casualty, wreck};
pub use defence::Defence;
pub(super) use defence::ESCORT;
use landing::Landing;

use super::{Id, Modifier, Play, Throw, Unit, Whereabouts, rule};
use crate::content::{Harm, Officer, Purpose, RuleId, Special};

/// Hits on their way to one unit.
#[derive(Clone, Debug)]
pub(super) struct Hits<'a> {
    pub count: u16,
    /// How many of them are poisoned.
    pub poisoned: u16,
    pub harm: &'a Harm,
    pub by: Option<&'a Unit>,
    pub melee: bool,
    pub at_champion: bool,
}

impl<'a> Hits<'a> {
    /// Automatic hits from a distance.
    pub fn new(count: u16, harm: &'a Harm, by: Option<&'a Unit>) -> Self {
        Self { count, poisoned: 0, harm, by, melee: false, at_champion: false }
    }
}

/// What some hits came to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toll {
    /// The hits that wounded, before any save.
    pub wounded: u16,
    pub lost: u16,
    /// Wounds that were lost and closed again.
    pub healed: u16,
    /// Unsaved wounds beyond those that the victim had.
    pub surplus: u16,
}

/// Hits that fall on a unit as a whole, as shots and spells do.
pub(super) fn shower(play: &mut Play, unit: Id, hits: &Hits) -> Toll {
    let Some(unit) = play.unit(unit) else { return Toll::default() };
    let (mut poison, mut all) = (hits.poisoned, Toll::default());
    for (victim, count) in play.table().share_hits(&unit, hits.count, hits.melee) {
        let poisoned = poison.min(count);
        poison -= poisoned;
        let toll = strike(play, victim, &Hits { count, poisoned, ..hits.clone() });
        (all.wounded, all.lost) = (all.wounded + toll.wounded, all.lost + toll.lost);
        all.healed += toll.healed;
    }
    all
}

/// Hits on one character, on a unit's troopers, or on its champion.
pub(super) fn strike(play: &mut Play, victim: Id, hits: &Hits) -> Toll {
    // Blows that are struck together all count as overkill, even after the one that slew.
    let is_there = |it: &Unit| {
        it.is_on_table()
            || (it.placement.whereabouts == Whereabouts::OnTable
                && play.status().rival(it.id).is_some())
    };
    let Some(victim) = play.any_unit(victim).filter(|it| hits.count > 0 && is_there(it)) else {
        return Toll::default();
    };
    let table = play.table();
    let harm =
        &hits.by.map_or_else(|| hits.harm.clone(), |by| table.harm_to(&victim, by, hits.harm));
    let defence = Defence::of(&table, &victim, harm, hits.melee);
    let pool = if hits.at_champion { Pool::Champion } else { Pool::of(&victim, hits.melee) };
    let lives = table.lives(&victim, pool);
    let challenged = table.status.rival(victim.id).is_some();
    let duels = challenged && (hits.at_champion || victim.profile.character);
    // Blows at a regiment stop short of a champion who is fighting a challenge.
    let spared = challenged && !duels && hits.melee && victim.has_officer(Officer::Champion);
    let lives = if spared { lives.without_champion() } else { lives };

    let (wounded, sixes) = roll_to_wound(play, &victim, &Hits { harm, ..hits.clone() }, &defence);
    let (slaying, baned) = match sixes {
        _ if defence.slays => (sixes, 0),
        _ if defence.save(true) == defence.save(false) => (0, 0),
        _ => (0, sixes),
    };
    let unsaved = armour(play, &victim, &defence, wounded - slaying - baned, false)
        + armour(play, &victim, &defence, baned, true);
    let (unsaved, slaying) =
        (ward(play, &victim, &defence, unsaved), ward(play, &victim, &defence, slaying));
    if slaying > 0 {
        play.tell(rule::SR_KILLING_BLOW, victim.id, "struck by a killing blow");
    }
    let mut landing = Landing::new(&victim, lives, defence.regeneration);
    landing.slay(slaying);
    match harm.multiple_wounds() {
        Some(dice) if lives.most_to_a_model() > 1 || duels => {
            (0..unsaved).for_each(|_| landing.multiply(play, dice));
        }
        _ => landing.wound(play, unsaved),
    }
    let healed = landing.healed;
    if hits.melee {
        play.note(victim.id, |deeds| deeds.bloodied += healed);
    }
    let lost = casualties::bleed(play, &victim, pool, landing.lost, hits.by.map(|unit| unit.id));
    let surplus = if landing.has_slain_all() { landing.wasted } else { 0 };
    Toll { wounded, lost, healed, surplus }
}

/// Wounds that need no hit, against which Regeneration is the only save. Returns those lost.
pub(super) fn wound(play: &mut Play, id: Id, wounds: u16, rule: RuleId, by: Option<Id>) -> u16 {
    let Some(victim) = play.unit(id).filter(|_| wounds > 0) else { return 0 };
    let (table, pool) = (play.table(), Pool::of(&victim, false));
    let regeneration = Defence::of(&table, &victim, &Harm::default(), false).regeneration;
    let mut landing = Landing::new(&victim, table.lives(&victim, pool), regeneration);
    landing.wound(play, wounds);
    wound_outright(play, id, landing.lost, rule, by)
}

/// The same, with no save at all.
pub(super) fn wound_outright(
    play: &mut Play,
    id: Id,
    wounds: u16,
    rule: RuleId,
    by: Option<Id>,
) -> u16 {
    let Some(victim) = play.unit(id) else { return 0 };
    match Pool::of(&victim, false) {
        Pool::Troopers => lose_wounds(play, id, wounds, rule, by),
        pool @ (Pool::Champion | Pool::Machine) => {
            casualties::bleed(play, &victim, pool, wounds, by)
        }
    }
}

/// Returns the wounds, and how many of them were natural sixes.
fn roll_to_wound(play: &mut Play, victim: &Unit, hits: &Hits, defence: &Defence) -> (u16, u16) {
    let basis = match hits.harm.rules.contains(&Special::Drowning) {
        true => "The heavier its armour, the sooner it drowns".to_owned(),
        false => format!("Strength {} against Toughness {}", hits.harm.strength, defence.toughness),
    };
    let Some((plain, poisoned)) = defence.wound.zip(defence.poisoned_wound()) else {
        match play.table().has(victim, Special::Ethereal) {
            true => play.tell(rule::SR_ETHEREAL, victim.id, "the blows pass through"),
            false => play.tell(rule::DMG_WOUND, victim.id, format!("{basis} cannot wound")),
        }
        return (0, 0);
    };
    let throw = match hits.by {
        Some(unit) => Throw::by(unit, rule::DMG_WOUND, Purpose::ToWound),
        None => Throw::new(rule::DMG_WOUND, Purpose::ToWound, play.status().opponent(victim.side)),
    };
    let (throw, poison) = (throw.basis(basis), Modifier::new(2_i16, "Poison", rule::SR_POISON));
    let rolls = [
        throw.clone().each(play, hits.count - hits.poisoned, plain),
        throw.given(&[poison]).each(play, hits.poisoned, poisoned),
    ];
    (rolls.iter().map(|roll| roll.count()).sum(), rolls.iter().map(|roll| roll.showing(6)).sum())
}

/// Returns the wounds that armour does not stop.
fn armour(play: &mut Play, victim: &Unit, defence: &Defence, wounds: u16, baned: bool) -> u16 {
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

/// Returns the wounds that a ward does not stop.
fn ward(play: &mut Play, victim: &Unit, defence: &Defence, wounds: u16) -> u16 {
    let throw =
        Throw::by(victim, rule::DMG_ORDER, Purpose::WardSave).given(&defence.ward_modifiers);
    wounds - defence.ward.map_or(0, |needs| throw.each(play, wounds, needs).count())
}
