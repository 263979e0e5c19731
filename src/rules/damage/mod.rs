//! From hits to casualties (DMG-ORDER).

mod casualties;
mod defence;

pub use casualties::{Lives, Pool};
pub(super) use casualties::{lose_wounds, remove_as_casualty};
pub use defence::Defence;

use super::{Id, Modifier, Play, Throw, Unit, rule};
use crate::content::{DiceExpr, Harm, Officer, Purpose, Special};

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
    let Some(victim) = play.unit(victim).filter(|_| hits.count > 0) else { return Toll::default() };
    let table = play.table();
    let harm =
        &hits.by.map_or_else(|| hits.harm.clone(), |by| table.harm_to(&victim, by, hits.harm));
    let defence = Defence::of(&table, &victim, harm, hits.melee);
    let pool = match hits {
        Hits { at_champion: true, .. } => Pool::Champion,
        Hits { melee: false, .. } if victim.is_war_machine() => Pool::Machine,
        _ => Pool::Troopers,
    };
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
    let slain = lives.after_slaying(0, slaying);
    if slaying > 0 {
        play.tell(rule::SR_KILLING_BLOW, victim.id, "struck by a killing blow");
    }
    let multiple = harm
        .rules
        .iter()
        .find_map(|it| if let Special::MultipleWounds(dice) = it { Some(*dice) } else { None });
    let standing = lives.left - slain;
    let wounds = match multiple {
        Some(dice) if lives.are_several_to_a_model() || duels => {
            multiply(play, &victim, unsaved, dice, (!duels).then_some((lives, slain)))
        }
        _ => unsaved,
    };
    let surplus =
        wounds.saturating_sub(standing) + if duels { slaying.saturating_sub(1) } else { 0 };
    let wounds = wounds.min(standing);
    let healed = regenerate(play, &victim, &defence, wounds, hits.melee);
    let lost = casualties::bleed(
        play,
        &victim,
        pool,
        slain + wounds - healed,
        hits.by.map(|unit| unit.id),
    );
    Toll { wounded, lost, healed, surplus: if lost == lives.left { surplus } else { 0 } }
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

/// Returns the wounds that close again. In a melee they still score.
fn regenerate(play: &mut Play, victim: &Unit, defence: &Defence, wounds: u16, melee: bool) -> u16 {
    let throw = Throw::by(victim, rule::SR_REGEN, Purpose::Regeneration);
    let healed = defence.regeneration.map_or(0, |needs| throw.each(play, wounds, needs).count());
    play.note(victim.id, |deeds| deeds.bloodied += if melee { healed } else { 0 });
    healed
}

/// Given the models' wounds and those just lost, what one model cannot lose is wasted
/// (SR-MULTI-WOUND). In a challenge nothing is, since it counts as overkill.
fn multiply(
    play: &mut Play,
    victim: &Unit,
    unsaved: u16,
    dice: DiceExpr,
    models: Option<(Lives, u16)>,
) -> u16 {
    (0..unsaved).fold(0, |lost, _| {
        let most = models.map_or(u16::MAX, |(lives, slain)| lives.of_next(slain + lost).max(1));
        let throw = Throw::by(victim, rule::SR_MULTI_WOUND, Purpose::MultipleWounds);
        lost + (throw.total(play, dice).max(1) as u16).min(most)
    })
}
