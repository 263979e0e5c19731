//! The attacks that a unit makes, and when (COMBAT-TARGET, COMBAT-ORDER, COMBAT-HIT).

use super::fighters::{Fighter, Part, fighters};
use crate::{
    content::{Harm, MeleeWeapon, Officer, Special, Stat, Stats},
    geometry::Face,
    rules::{Deed, Id, Table, Unit, Who, special},
};

/// Attacks that are rolled together.
#[derive(Clone, Debug, PartialEq)]
pub struct Blow {
    /// The unit or character that strikes.
    pub unit: Id,
    pub by: String,
    pub target: Id,
    pub attacks: u16,
    pub initiative: u8,
    pub skill: u8,
    pub harm: Harm,
    pub afraid: bool,
    pub hateful: bool,
}

impl Blow {
    pub fn needs(&self, defenders_skill: u8) -> u8 {
        (to_hit(self.skill, defenders_skill) + u8::from(self.afraid)).min(6)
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
    for fighter in fighters(table, unit) {
        let member = if let Who::Character(id) = fighter.who { table.unit(id) } else { Some(unit) };
        let Some(member) = member else { continue };
        for striker in strikers(member, &fighter) {
            let blow = blow(table, member, &fighter, &striker);
            match blows.iter_mut().find(|earlier| earlier.is_rolled_with(&blow)) {
                Some(earlier) => earlier.attacks += blow.attacks,
                None => blows.push(blow),
            }
        }
    }
    blows.retain(|blow| blow.attacks > 0 && blow.skill > 0);
    blows
}

/// A soldier, or a mount, which has no weapon (TYPE-SPLIT).
struct Striker<'a> {
    name: &'a str,
    stats: &'a Stats,
    weapon: Option<MeleeWeapon>,
}

fn strikers<'a>(member: &'a Unit, fighter: &Fighter) -> impl Iterator<Item = Striker<'a>> {
    let (profile, weapon) = (&member.profile, Some(member.deeds.round.weapon));
    let soldier = match (&profile.champion, fighter.who) {
        (Some(champion), Who::Officer(Officer::Champion)) => {
            Striker { name: &champion.name, stats: &champion.stats, weapon }
        }
        _ => Striker { name: &member.name, stats: &profile.stats, weapon },
    };
    let mount = profile.mount.as_ref().filter(|_| fighter.part != Part::Supporting);
    let mount = mount.map(|mount| Striker { name: &mount.name, stats: &mount.stats, weapon: None });
    std::iter::once(soldier).chain(mount)
}

fn blow(table: &Table, member: &Unit, fighter: &Fighter, striker: &Striker) -> Blow {
    let &Striker { name, stats, weapon } = striker;
    let (body, enemy) = (table.body(member), table.unit(fighter.enemy));
    let stat = |stat| table.stat_in(member, stats, stat);
    let singled_out = body.deeds.round.singles_out.and_then(|id| table.unit(id));
    let singled_out = singled_out.filter(|character| character.footprint().touches(&fighter.base));

    let frenzied = weapon.is_some()
        && table.has(member, Special::Frenzy)
        && (body.deeds.charged.is_some() || body.deeds.has(Deed::FollowedUpLastTurn));
    let paired = weapon == Some(MeleeWeapon::TwoHandWeapons);
    let attacks = u16::from(stat(Stat::A)) + u16::from(frenzied) + u16::from(paired);

    let charging = body.deeds.charged.is_some_and(|it| it.target == fighter.enemy);
    let edge = weapon.unwrap_or_default().edge(charging);
    let strength = stat(Stat::S).saturating_add(edge.strength).min(10);
    let rules = edge.rules.iter().copied().chain(table.attack_rules(member)).collect();
    Blow {
        unit: member.id,
        by: name.to_owned(),
        target: singled_out.map_or(fighter.enemy, |character| character.id),
        attacks: if fighter.part == Part::Touching { attacks } else { attacks.min(1) },
        initiative: initiative(table, member, stat(Stat::I), weapon),
        skill: stat(Stat::WS),
        harm: Harm { strength, ap: edge.ap, rules },
        afraid: body.deeds.has(Deed::Afraid)
            && enemy.is_some_and(|enemy| special::fears(table, body, enemy)),
        hateful: table.has(member, Special::Hatred)
            && enemy.is_some_and(|enemy| is_first_round(body, enemy)),
    }
}

fn is_first_round(unit: &Unit, enemy: &Unit) -> bool {
    let is_fresh = |unit: &Unit, foe: &Unit| {
        !unit.deeds.has(Deed::FoughtLastTurn)
            || unit.deeds.charged.is_some_and(|charge| charge.target == foe.id)
    };
    is_fresh(unit, enemy) || is_fresh(enemy, unit)
}

pub(super) fn initiative(
    table: &Table,
    member: &Unit,
    base: u8,
    weapon: Option<MeleeWeapon>,
) -> u8 {
    let edge = weapon.unwrap_or_default().edge(false);
    let has = |special| edge.rules.contains(&special) || table.has(member, special);
    let base = match (has(Special::StrikeFirst), has(Special::StrikeLast)) {
        (true, false) => 10,
        (false, true) => 1,
        _ => base,
    };
    let body = table.body(member);
    let charge = body.deeds.charged.filter(|impetus| !impetus.disordered);
    let impetus = charge.map_or(0, |it| it.inches.min(if it.face == Face::Front { 3 } else { 4 }));
    // Slain chargers count too, or spears that had killed them would strike again a step later.
    let mut charges = table.units.iter().filter_map(|unit| unit.deeds.charged);
    let braced = weapon == Some(MeleeWeapon::ThrustingSpear)
        && charges.any(|theirs| theirs.target == body.id && theirs.face == Face::Front);
    base.saturating_add(impetus + u8::from(braced)).clamp(1, 10)
}
