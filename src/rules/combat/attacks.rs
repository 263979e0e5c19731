//! Who strikes whom, how often and when (COMBAT-WHO, COMBAT-SUPPORT, COMBAT-ORDER, COMBAT-LOSSES).

use crate::{
    content::{Edge, Harm, MeleeWeapon, Officer, Special, Stat, Stats},
    geometry::{Face, Shape},
    rules::{Contact, Deed, Id, Place, Table, Unit, Who, special},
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
}

/// COMBAT-HIT.
pub fn to_hit(attacker: u8, defender: u8) -> u8 {
    let (attacker, defender) = (u16::from(attacker), u16::from(defender));
    match () {
        () if defender == 0 => 1,
        () if attacker > defender * 2 => 2,
        () if attacker > defender => 3,
        () if defender > attacker * 2 => 5,
        () => 4,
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

/// How a model takes part, in the order in which casualties are taken from the attackers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    FightingRank,
    Touching,
    Pressing,
    Supporting,
}

/// One model that can strike.
pub(super) struct Fighter {
    who: Who,
    part: Part,
    enemy: Id,
    pub base: Shape,
}

/// Models stay where the round began; those that replace the slain do not strike.
fn as_round_began(unit: &Unit) -> Unit {
    unit.with_models(unit.models + unit.deeds.round.slain)
}

pub(super) fn fighters(table: &Table, unit: &Unit) -> Vec<Fighter> {
    let formed = as_round_began(unit);
    let places = formed.places();
    let presses = unit.profile.troop.is_line_infantry()
        && !formed.is_column()
        && unit.deeds.charged.is_none();
    let extra = Special::FightInExtraRank;
    let supports = table.has(unit, extra)
        || unit.deeds.round.weapon.edge(unit.deeds.charged.is_some()).rules.contains(&extra);
    let reach = f64::from(table.stat(unit, Stat::M));
    let enemies: Vec<_> = unit
        .contacts
        .iter()
        .filter_map(|it| Some((it, as_round_began(table.unit(it.enemy)?).footprint())))
        .collect();
    let fighter = |place: &Place, (contact, enemy): &(&Contact, Shape)| {
        let base = place.base(unit.pose);
        let row = places.iter().filter(|other| screens(other, place, contact.face)).count();
        let gap = at_the_edge(&formed, &base, contact.face).gap(enemy).max(0.0);
        let part = match row {
            0 if unit.is_lone() || at_the_edge(&formed, &base, contact.face).touches(enemy) => {
                Part::Touching
            }
            0 => Part::FightingRank,
            1 if presses => Part::Pressing,
            _ if supports && contact.face == Face::Front && row == 1 + usize::from(presses) => {
                Part::Supporting
            }
            _ => return None,
        };
        let fighter = Fighter { who: place.who, part, enemy: contact.enemy, base };
        (part == Part::Touching || base.within(reach, enemy))
            .then_some(((row, (gap * 100.0) as u32), fighter))
    };
    let nearest =
        |place| enemies.iter().filter_map(|enemy| fighter(place, enemy)).min_by_key(|it| it.0);
    let mut fighters: Vec<_> =
        places.iter().filter_map(nearest).map(|(_, fighter)| fighter).collect();
    fighters.sort_by_key(|fighter| fighter.part);
    let mut slain = unit.deeds.round.slain;
    fighters.retain(|fighter| {
        let falls = slain > 0
            && !matches!(fighter.who, Who::Character(_) | Who::Officer(Officer::Champion));
        slain -= u16::from(falls);
        !falls
    });
    fighters
}

/// Whether a model stands between another and one side of their tray.
fn screens(model: &Place, other: &Place, face: Face) -> bool {
    match face {
        Face::Front => model.file == other.file && model.rank < other.rank,
        Face::Rear => model.file == other.file && model.rank > other.rank,
        Face::Left => model.rank == other.rank && model.file < other.file,
        Face::Right => model.rank == other.rank && model.file > other.file,
    }
}

/// A base pushed out to one side of its tray, as the models of a short rank would be.
fn at_the_edge(unit: &Unit, base: &Shape, face: Face) -> Shape {
    let edge = unit.footprint().edge(face).0;
    base.shifted(edge.facing.forward() * -edge.offset_of(base.edge(face).0.at.vector()).y)
}

/// All the attacks that a unit and its characters would make now.
pub fn blows(table: &Table, unit: &Unit) -> Vec<Blow> {
    let singled_out = unit.deeds.round.singles_out.and_then(|id| table.unit(id));
    let mut blows: Vec<Blow> = Vec::new();
    for fighter in fighters(table, unit) {
        let member = if let Who::Character(id) = fighter.who { table.unit(id) } else { Some(unit) };
        let Some(member) = member else { continue };
        let touched = singled_out.filter(|character| character.footprint().touches(&fighter.base));
        let target = touched.map_or(fighter.enemy, |character| character.id);
        let profile = &member.profile;
        let champion =
            profile.champion.as_ref().filter(|_| fighter.who == Who::Officer(Officer::Champion));
        let (name, stats) =
            champion.map_or((&*member.name, &profile.stats), |it| (&it.name, &it.stats));
        let mount = profile.mount.as_ref().filter(|_| fighter.part != Part::Supporting);
        let strikers = [(name, stats, Some(member.deeds.round.weapon))].into_iter();
        for (by, stats, weapon) in strikers.chain(mount.map(|it| (&*it.name, &it.stats, None))) {
            let mut blow = blow(table, member, &fighter, stats, weapon);
            (blow.by, blow.target) = (by.to_owned(), target);
            match blows.iter_mut().find(|it| {
                (it.unit, &it.by, it.target, it.initiative, &it.harm)
                    == (blow.unit, &blow.by, target, blow.initiative, &blow.harm)
            }) {
                Some(same) => same.attacks += blow.attacks,
                None => blows.push(blow),
            }
        }
    }
    blows.retain(|blow| blow.attacks > 0 && blow.skill > 0);
    blows
}

/// One model's attacks. A mount has no weapon.
fn blow(
    table: &Table,
    member: &Unit,
    fighter: &Fighter,
    stats: &Stats,
    weapon: Option<MeleeWeapon>,
) -> Blow {
    let (body, stat) = (table.body(member), |stat| table.stat_in(member, stats, stat));
    let charging = body.deeds.charged.is_some_and(|it| it.target == fighter.enemy);
    let edge = weapon.unwrap_or_default().edge(charging);
    let frenzied = weapon.is_some()
        && table.has(member, Special::Frenzy)
        && (body.deeds.charged.is_some() || body.deeds.has(Deed::FollowedUpLastTurn));
    let full = u16::from(stat(Stat::A))
        + u16::from(frenzied)
        + u16::from(weapon == Some(MeleeWeapon::TwoHandWeapons));
    let carried = table.specials(member).filter(|special| {
        matches!(
            special,
            Special::ArmourBane(_)
                | Special::FlamingAttacks
                | Special::MultipleWounds(_)
                | Special::PoisonedAttacks
        )
    });
    let rules = edge.rules.iter().copied().chain(carried).collect();
    let enemy = table.unit(fighter.enemy);
    Blow {
        unit: member.id,
        by: String::new(),
        target: fighter.enemy,
        attacks: if fighter.part == Part::Touching { full } else { full.min(1) },
        initiative: initiative(table, member, stat(Stat::I), edge, weapon),
        skill: stat(Stat::WS),
        harm: Harm {
            strength: stat(Stat::S).saturating_add(edge.strength).min(10),
            ap: edge.ap,
            rules,
        },
        afraid: body.deeds.has(Deed::Afraid)
            && enemy.is_some_and(|it| special::fears(table, body, it)),
        hateful: table.has(member, Special::Hatred) && !body.deeds.has(Deed::FoughtLastTurn),
    }
}

pub(super) fn initiative(
    table: &Table,
    member: &Unit,
    base: u8,
    edge: Edge,
    weapon: Option<MeleeWeapon>,
) -> u8 {
    let has = |special| edge.rules.contains(&special) || table.has(member, special);
    let base = match (has(Special::StrikeFirst), has(Special::StrikeLast)) {
        (true, false) => 10,
        (false, true) => 1,
        _ => base,
    };
    let body = table.body(member);
    let charge = body.deeds.charged.filter(|impetus| !impetus.disordered);
    let impetus = charge.map_or(0, |it| it.inches.min(if it.face == Face::Front { 3 } else { 4 }));
    let charged_in_front = body
        .contacts
        .iter()
        .filter_map(|it| table.unit(it.enemy)?.deeds.charged)
        .any(|theirs| theirs.target == body.id && theirs.face == Face::Front);
    let braced = charged_in_front && weapon == Some(MeleeWeapon::ThrustingSpear);
    base.saturating_add(impetus + u8::from(braced)).clamp(1, 10)
}
