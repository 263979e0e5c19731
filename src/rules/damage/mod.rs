//! From hits to casualties (DMG-ORDER).

mod casualties;
mod defence;
mod defiance;
mod guard;
mod handlers;
mod landing;
mod rolls;

pub use casualties::{Lives, Pool};
pub(super) use casualties::{bleed, lose_wounds, remove_as_casualty, wreck};
pub use defence::Defence;
pub(super) use defence::ESCORT;
pub use handlers::TAKEN_ON;
use landing::Landing;
use rolls::Rolls;

use super::{Attack, Clash, Id, Play, Unit, Whereabouts, ability, rule};
use crate::content::{AttackKind, Harm, Officer, RuleId, Special};

/// Hits on their way to one unit.
#[derive(Clone, Debug)]
pub(super) struct Hits<'a> {
    pub count: u16,
    /// How many of them are poisoned.
    pub poisoned: u16,
    pub harm: &'a Harm,
    pub by: Option<&'a Unit>,
    pub attack: Attack,
}

impl<'a> Hits<'a> {
    pub fn new(count: u16, harm: &'a Harm, by: Option<&'a Unit>, attack: Attack) -> Self {
        Self { count, poisoned: 0, harm, by, attack }
    }

    pub fn shots(count: u16, harm: &'a Harm, by: &'a Unit) -> Self {
        Self::new(count, harm, Some(by), Attack::new(AttackKind::Shot))
    }

    /// They are nobody's attack.
    pub fn stray(count: u16, harm: &'a Harm) -> Self {
        Self::new(count, harm, None, Attack::default())
    }

    pub fn at_champion(self, at_champion: bool) -> Self {
        Self { attack: Attack { at_champion, ..self.attack }, ..self }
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
    for (victim, count) in play.table().share_hits(&unit, hits.count, hits.attack.melee) {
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
    let hits = &guard::intercept(play, &victim, hits);
    if hits.count == 0 {
        return Toll::default();
    }
    let table = play.table();
    let Attack { melee, at_champion, .. } = hits.attack;
    let defence = Defence::of(&table, hits.by, &victim, hits.harm, hits.attack);
    let harm = &defence.harm;
    let clash = Clash { by: hits.by, on: &victim, attack: Some(hits.attack), harm: Some(harm) };
    let rolls = Rolls { clash: &clash, defence: &defence };
    let pool = if at_champion { Pool::Champion } else { Pool::of(&victim, melee) };
    let lives = table.lives(&victim, pool);
    let challenged = table.status.rival(victim.id).is_some();
    let duels = challenged && (at_champion || victim.profile.character);
    // Blows at a regiment stop short of a champion who is fighting a challenge.
    let spared = challenged && !duels && melee && victim.has_officer(Officer::Champion);
    let lives = if spared { lives.without_champion() } else { lives };

    let (wounded, sixes) = rolls.wound(play, hits);
    let (slaying, baned) = match sixes {
        _ if defence.slays => (sixes, 0),
        _ if defence.cleaves => (0, sixes),
        _ if defence.save(true) == defence.save(false) => (0, 0),
        _ => (0, sixes),
    };
    let plain = rolls.armour(play, wounded - slaying - baned, false);
    let keen = rolls.armour(play, baned, true);
    let (unsaved, cloven) = if defence.cleaves { (plain, keen) } else { (plain + keen, 0) };
    let (unsaved, slaying) = (rolls.ward(play, unsaved), rolls.ward(play, slaying));
    let unsaved = handlers::shield(play, &victim, unsaved, melee);
    let cloven = rolls.ward(play, cloven);
    let cloven = handlers::shield(play, &victim, cloven, melee);
    if cloven > 0 {
        play.tell(Special::CleavingBlow.rule(), victim.id, "struck by a cleaving blow");
    }
    if slaying > 0 {
        play.tell(rule::SR_KILLING_BLOW, victim.id, "struck by a killing blow");
    }
    let mut landing = Landing::new(rolls, lives);
    landing.slay(slaying);
    for (wounds, mends) in [(cloven, false), (unsaved, true)] {
        landing.mends = mends;
        if landing.multiplies() && (lives.most_to_a_model() > 1 || duels) {
            (0..wounds).for_each(|_| landing.multiply(play));
        } else {
            landing.wound(play, wounds);
        }
    }
    let healed = landing.healed;
    if melee {
        play.note(victim.id, |deeds| deeds.bloodied += healed);
    }
    let lost = casualties::bleed(play, &victim, pool, landing.lost, hits.by.map(|unit| unit.id));
    if lost > 0 {
        ability::hits_landed(play, &clash, lost);
    }
    let surplus = if landing.has_slain_all() { landing.wasted } else { 0 };
    Toll { wounded, lost, healed, surplus }
}

/// Wounds that need no hit, against which Regeneration is the only save. Returns those lost.
pub(super) fn wound(play: &mut Play, id: Id, wounds: u16, rule: RuleId, by: Option<Id>) -> u16 {
    let Some(victim) = play.unit(id).filter(|_| wounds > 0) else { return 0 };
    let (table, pool) = (play.table(), Pool::of(&victim, false));
    let defence = &Defence::of(&table, None, &victim, &Harm::default(), Attack::default());
    let clash = &Clash { by: None, on: &victim, attack: None, harm: None };
    let mut landing = Landing::new(Rolls { clash, defence }, table.lives(&victim, pool));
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
