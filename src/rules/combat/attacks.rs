//! The attacks that a unit makes, and when (COMBAT-TARGET, COMBAT-ORDER, COMBAT-HIT).

use serde::{Deserialize, Serialize};

use super::{
    crush::RUN_UP,
    fighters::{Fighter, Part, as_round_began, fighters},
};
use crate::{
    content::{Category, Change, Harm, MeleeWeapon, Officer, Special, Stat, Stats, TroopType},
    geometry::{Face, Shape},
    rules::{Deed, Id, Modifier, Table, Unit, Who, rule, special},
};

/// Attacks that are rolled together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    /// The unit or character that strikes.
    pub unit: Id,
    pub by: String,
    pub target: Id,
    pub attacks: u16,
    pub initiative: u8,
    pub skill: u8,
    pub harm: Harm,
    /// It is aimed at the target's champion.
    pub at_champion: bool,
    /// The Weapon Skill of whom it is aimed at.
    pub guard: u8,
    pub modifiers: Vec<Modifier>,
    pub hateful: bool,
}

impl Blow {
    pub fn needs(&self) -> u8 {
        match to_hit(self.skill, self.guard) {
            1 => 1,
            needs => (i16::from(needs) - Modifier::sum(&self.modifiers)).clamp(2, 6) as u8,
        }
    }

    fn is_rolled_with(&self, other: &Self) -> bool {
        *self == Self { attacks: self.attacks, ..other.clone() }
    }
}

/// COMBAT-HIT.
pub fn to_hit(attacker: u8, defender: u8) -> u8 {
    let (attacker, defender) = (u16::from(attacker), u16::from(defender));
    match attacker {
        _ if defender == 0 => 1,
        skill if skill > defender * 2 => 2,
        skill if skill > defender => 3,
        skill if skill * 2 < defender => 5,
        _ => 4,
    }
}

/// The weapons worth choosing from, the usual one first.
pub fn weapons(table: &Table, unit: &Unit) -> Vec<MeleeWeapon> {
    let charged = table.body(unit).deeds.charged.is_some();
    if let Some(magic) = table.magic_weapon(unit) {
        return vec![magic.like];
    }
    let carried = unit.profile.weapons.iter().copied().filter(|_| !table.is_frog(unit));
    let mut weapons: Vec<_> =
        carried.filter(|weapon| charged || !weapon.needs_a_charge()).collect();
    let plain = Some(MeleeWeapon::HandWeapon);
    let has_a_price = |&weapon: &MeleeWeapon| {
        table.armour(unit, Some(weapon)) > table.armour(unit, plain)
            || weapon.edge(charged).rules.contains(&Special::StrikeLast)
    };
    if weapons.iter().all(has_a_price) {
        weapons.extend(plain);
    }
    weapons
}

/// All the attacks that a unit and its characters would make now.
pub fn blows(table: &Table, unit: &Unit) -> Vec<Blow> {
    let mut blows: Vec<Blow> = Vec::new();
    let (fighters, aimless) = (fighters(table, unit), unit.deeds.round.singles_out.is_empty());
    for alike in fighters.chunk_by(|a, b| aimless && a.is_like(b)) {
        let fighter = &alike[0];
        let Some(member) = fighter.member(table, unit) else { continue };
        for striker in strikers(member, fighter) {
            let Some(mut blow) = blow(table, member, fighter, &striker) else { continue };
            blow.attacks *= alike.len() as u16;
            match blows.iter_mut().find(|earlier| earlier.is_rolled_with(&blow)) {
                Some(earlier) => earlier.attacks += blow.attacks,
                None => blows.push(blow),
            }
        }
    }
    blows.retain(|blow| blow.attacks > 0 && blow.skill > 0);
    blows
}

/// The soldiers on one base, or its beasts, which have no weapon (TYPE-SPLIT).
struct Striker<'a> {
    name: &'a str,
    stats: &'a Stats,
    weapon: Option<MeleeWeapon>,
    count: u8,
}

fn strikers<'a>(member: &'a Unit, fighter: &Fighter) -> impl Iterator<Item = Striker<'a>> {
    let (profile, weapon) = (&member.profile, Some(member.deeds.round.weapon));
    let (riders, beasts) = profile.team.unwrap_or((1, 1));
    let champion =
        profile.champion.as_ref().filter(|_| fighter.who == Who::Officer(Officer::Champion));
    let leader = champion.map(|it| Striker { name: &it.name, stats: &it.stats, weapon, count: 1 });
    let soldiers = Striker {
        name: &member.name,
        stats: &profile.stats,
        weapon,
        count: riders - u8::from(leader.is_some()),
    };
    let horse = matches!(profile.troop, TroopType::LightCavalry | TroopType::HeavyCavalry);
    let mount = profile.mount.as_ref().filter(|_| !(horse && fighter.part == Part::Supporting));
    let mount =
        mount.map(|it| Striker { name: &it.name, stats: &it.stats, weapon: None, count: beasts });
    leader.into_iter().chain([soldiers]).chain(mount)
}

/// Whom a model strikes, and whether at a champion.
fn mark<'a>(table: &Table<'a>, member: &Unit, fighter: &Fighter) -> Option<(&'a Unit, bool)> {
    let within_reach = |id: &Id| {
        table.unit(*id).and_then(notables_base).is_some_and(|base| base.touches(&fighter.base))
    };
    match fighter.rival.or(member.deeds.round.singles_out.iter().copied().find(within_reach)) {
        Some(id) => table
            .unit(id)
            .filter(|it| notables_base(it).is_some())
            .map(|it| (it, !it.profile.character)),
        None => Some((table.unit(fighter.enemy)?, false)),
    }
}

/// The base of a character, or of a regiment's champion.
pub(super) fn notables_base(unit: &Unit) -> Option<Shape> {
    let champion =
        || unit.places().into_iter().find(|place| place.who == Who::Officer(Officer::Champion));
    if unit.profile.character {
        Some(unit.footprint())
    } else {
        champion().map(|place| place.base(unit.pose))
    }
}

/// A characteristic of a soldier with a weapon, or of a beast with none.
fn stat_of(
    table: &Table,
    member: &Unit,
    stats: &Stats,
    weapon: Option<MeleeWeapon>,
    stat: Stat,
) -> u8 {
    match weapon {
        Some(_) => table.stat_in(member, stats, stat),
        None => table.stat_of_beast(member, stats, stat),
    }
}

/// One striker's Attacks, were it touching the enemy.
fn full_attacks(table: &Table, member: &Unit, striker: &Striker) -> u16 {
    let (deeds, ridden_monster) = (
        &table.body(member).deeds,
        member.profile.troop.category() == Category::Monster && member.profile.mount.is_some(),
    );
    let frenzied = striker.weapon.is_some() != ridden_monster
        && table.has(member, Special::Frenzy)
        && (deeds.charged.is_some() || deeds.has(Deed::FollowedUpLastTurn));
    let furious = table.has(member, Special::FuriousCharge)
        && deeds.charged.is_some_and(|it| it.inches >= RUN_UP);
    let paired = striker.weapon == Some(MeleeWeapon::TwoHandWeapons);
    let fallen_crew = if member.is_war_machine() { member.hurt } else { 0 };
    let own =
        stat_of(table, member, striker.stats, striker.weapon, Stat::A).saturating_sub(fallen_crew);
    u16::from(own) + u16::from(frenzied) + u16::from(furious) + u16::from(paired)
}

/// The hit that a model makes with a weapon, or a mount with none.
pub fn harm(
    table: &Table,
    member: &Unit,
    stats: &Stats,
    weapon: Option<MeleeWeapon>,
    charging: bool,
) -> Harm {
    let edge = weapon
        .filter(|it| charging || *it != MeleeWeapon::Lance)
        .unwrap_or_default()
        .edge(charging);
    let strength = stat_of(table, member, stats, weapon, Stat::S).saturating_add(edge.strength);
    let mut harm = Harm { strength, ap: edge.ap, rules: table.attack_rules(member).collect() };
    if let Some(magic) = table.magic_weapon(member).filter(|_| weapon.is_some()) {
        harm.rules.retain(|it| !matches!(it, Special::FlamingAttacks | Special::PoisonedAttacks));
        harm.rules.extend(magic.rules.iter().chain([&Special::MagicalAttacks]));
        (harm.strength, harm.ap) = (strength.saturating_add(magic.strength), edge.ap + magic.ap);
    }
    harm.rules.extend(edge.rules);
    Harm { strength: harm.strength.min(10), ..harm }
}

/// SR-HATRED.
fn hates(table: &Table, member: &Unit, target: &Unit) -> bool {
    let named = |special| {
        special == Special::Hatred
            || matches!(special, Special::Hates(kin) if target.profile.kin.is(kin))
    };
    table.specials(member).any(named)
        || table
            .changes(target)
            .any(|it| matches!(it, Change::Feud(kin) if member.profile.kin.is(*kin)))
}

fn blow(table: &Table, member: &Unit, fighter: &Fighter, striker: &Striker) -> Option<Blow> {
    let &Striker { name, stats, weapon, count } = striker;
    let (body, enemy) = (table.body(member), table.unit(fighter.enemy)?);
    let (target, at_champion) =
        mark(table, member, fighter).filter(|_| !table.is_under(member, &Change::CannotFight))?;
    let champion = target.profile.champion.as_ref().filter(|_| at_champion);
    let attacks = full_attacks(table, member, striker) * u16::from(count);
    let charging = match weapon {
        Some(MeleeWeapon::CavalrySpear) => body.deeds.charged.is_some(),
        _ => body.deeds.charged_into(fighter.enemy),
    };
    let afraid = body.deeds.has(Deed::Afraid)
        && special::fears(table, &as_round_began(body), &as_round_began(enemy));
    let fear = afraid.then(|| Modifier::new(-1_i16, "Fear", rule::SR_FEAR));
    Some(Blow {
        unit: member.id,
        by: name.to_owned(),
        target: target.id,
        attacks: if fighter.part == Part::Touching { attacks } else { attacks.min(1) },
        initiative: initiative(table, member, stats, weapon),
        skill: stat_of(table, member, stats, weapon, Stat::WS),
        harm: harm(table, member, stats, weapon, charging),
        at_champion,
        guard: table.stat_in(
            target,
            champion.map_or(&target.profile.stats, |it| &it.stats),
            Stat::WS,
        ) * u8::from(!table.is_under(target, &Change::Defenceless)),
        modifiers: [table.elusiveness(target), table.steadiness(member), Vec::from_iter(fear)]
            .concat(),
        hateful: hates(table, member, target) && is_first_round(body, enemy),
    })
}

fn is_first_round(unit: &Unit, enemy: &Unit) -> bool {
    let is_fresh = |unit: &Unit, foe: &Unit| {
        !unit.deeds.has(Deed::FoughtLastTurn)
            || (unit.deeds.charged_into(foe.id) && !unit.deeds.has(Deed::CaughtUpLastTurn))
    };
    is_fresh(unit, enemy) || is_fresh(enemy, unit)
}

pub(super) fn initiative(
    table: &Table,
    member: &Unit,
    stats: &Stats,
    weapon: Option<MeleeWeapon>,
) -> u8 {
    let edge = weapon.unwrap_or_default().edge(false);
    let magic =
        table.magic_weapon(member).filter(|_| weapon.is_some()).map_or(&[][..], |it| &it.rules);
    let has = |special| {
        edge.rules.contains(&special) || magic.contains(&special) || table.has(member, special)
    };
    let base = match (has(Special::StrikeFirst), has(Special::StrikeLast)) {
        (true, false) => 10,
        (false, true) => 1,
        _ => stats[Stat::I],
    };
    let base = stat_of(table, member, &Stats([base; 9]), weapon, Stat::I);
    let body = table.body(member);
    let charge = body.deeds.charged.filter(|impetus| !impetus.disordered);
    let impetus = charge.map_or(0, |it| it.inches.min(if it.face == Face::Front { 3 } else { 4 }));
    // Slain chargers count too, or spears that had killed them would strike again a step later.
    let chargers = table.units.iter().filter(|unit| unit.deeds.charged_into(body.id));
    let mut charges = chargers.filter_map(|unit| unit.deeds.charged);
    let braced = weapon == Some(MeleeWeapon::ThrustingSpear)
        && charges.any(|theirs| theirs.face == Face::Front);
    base.saturating_add(impetus + u8::from(braced)).clamp(1, 10)
}
