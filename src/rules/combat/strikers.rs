//! Those on one base who strike, and the force and speed of their blows (TYPE-SPLIT, COMBAT-ORDER).

use super::fighters::{self, Fighter};
use crate::{
    content::{
        AttackKind, Change, DiceExpr, Harm, MagicWeapon, MeleeWeapon, Officer, Part, Special, Stat,
        Stats, TroopType,
    },
    geometry::Face,
    rules::{Attack, Table, Unit, Who},
};

/// Some who share a base, a stat line and a weapon.
#[derive(Clone, Copy)]
pub(super) struct Striker<'a> {
    member: &'a Unit,
    pub name: &'a str,
    stats: &'a Stats,
    /// Its rider's items serve no mount or crew.
    part: Part,
    pub weapon: MeleeWeapon,
    count: u8,
}

pub(super) fn strikers<'a>(
    member: &'a Unit,
    fighter: &Fighter,
) -> impl Iterator<Item = Striker<'a>> {
    let profile = &member.profile;
    let own = Striker::of(member, &profile.stats, Some(member.deeds.round.weapon));
    let (riders, beasts) = profile.team.unwrap_or((1, 1));
    let champion =
        profile.champion.as_ref().filter(|_| fighter.who == Who::Officer(Officer::Champion));
    let leader = champion.map(|it| Striker {
        name: &it.name,
        stats: &it.stats,
        part: Part::Champion,
        ..own
    });
    let soldiers = Striker { count: riders - u8::from(leader.is_some()), ..own };
    let crew = profile.crew.as_ref().map(|crew| Striker {
        member,
        name: &crew.name,
        stats: &crew.stats,
        part: Part::Crew,
        weapon: crew.weapon,
        count: crew.models,
    });
    let horse = matches!(profile.troop, TroopType::LightCavalry | TroopType::HeavyCavalry);
    let mount =
        profile.mount.as_ref().filter(|_| !(horse && fighter.part == fighters::Part::Supporting));
    let mount = mount.map(|it| Striker {
        name: &it.name,
        count: beasts,
        ..Striker::of(member, &it.stats, None)
    });
    leader.into_iter().chain([soldiers]).chain(crew).chain(mount)
}

/// The hit that a model makes with a weapon, or a mount with none.
pub fn harm(
    table: &Table,
    member: &Unit,
    stats: &Stats,
    weapon: Option<MeleeWeapon>,
    charging: bool,
) -> Harm {
    Striker::of(member, stats, weapon).harm(table, charging)
}

/// When a wizard casts, which its weapon neither hastens nor delays (WIND-ASSAILMENT).
pub(super) fn casting_initiative(table: &Table, wizard: &Unit) -> u8 {
    let striker = Striker::of(wizard, &wizard.profile.stats, Some(MeleeWeapon::HandWeapon));
    striker.initiative_with(table, &[], 0)
}

impl<'a> Striker<'a> {
    fn of(member: &'a Unit, stats: &'a Stats, weapon: Option<MeleeWeapon>) -> Self {
        let part = if weapon.is_some() { Part::Rider } else { Part::Mount };
        let weapon = weapon.unwrap_or_default();
        Self { member, name: &member.name, stats, part, weapon, count: 1 }
    }

    pub fn stat(&self, table: &Table, stat: Stat) -> u8 {
        match self.part {
            Part::Rider | Part::Champion => table.stat_in(self.member, self.stats, stat),
            Part::Crew | Part::Mount => table.stat_of_beast(self.member, self.stats, stat),
        }
    }

    fn magic_weapon(&self, table: &Table<'a>) -> Option<&'a MagicWeapon> {
        table.magic_weapon(self.member).filter(|_| self.part.is(Part::Rider))
    }

    pub fn attack(&self) -> Attack {
        Attack { part: self.part, ..Attack::new(AttackKind::Blow) }
    }

    /// Its plain attacks, and then so many rolls for more. Out of base contact, each of them makes
    /// one attack at most (COMBAT-WHO).
    pub fn attacks(&self, table: &Table, reach: fighters::Part) -> Vec<(u16, Option<DiceExpr>)> {
        let member = self.member;
        let fallen_crew = if member.is_war_machine() { member.wounds.hurt } else { 0 };
        let mut own = i16::from(self.stat(table, Stat::A).saturating_sub(fallen_crew));
        let mut rolls = Vec::new();
        for rule in table.specials(member).chain(table.weapon_rules(member)) {
            match rule {
                Special::ExtraAttacks(dice) => rolls.push(dice),
                Special::RandomAttacks(dice) => {
                    own = (own - i16::from(self.stats[Stat::A])).max(0);
                    rolls.push(dice);
                }
                _ => {}
            }
        }
        let certain: i16 =
            rolls.extract_if(.., |it| it.count == 0).map(|it| i16::from(it.bonus)).sum();
        let more = table.total(member, |it| {
            if let Change::Attacks(more) = it { Some(*more as i8) } else { None }
        });
        let paired = self.weapon == MeleeWeapon::TwoHandWeapons;
        let (each, count) = ((own + certain + more + i16::from(paired)) as u16, self.count.into());
        if reach != fighters::Part::Touching {
            return vec![(if each > 0 || !rolls.is_empty() { count } else { 0 }, None)];
        }
        let rolled = rolls.into_iter().map(|dice| (count, Some(dice)));
        std::iter::once((count * each, None)).chain(rolled).collect()
    }

    pub fn harm(&self, table: &Table<'a>, charging: bool) -> Harm {
        let weapon = Some(self.weapon).filter(|it| charging || *it != MeleeWeapon::Lance);
        let edge = weapon.unwrap_or_default().edge(charging);
        let strength = self.stat(table, Stat::S).saturating_add(edge.strength);
        let rules = table.attack_rules(self.member).collect();
        let mut harm = Harm { strength, ap: edge.ap, rules };
        if let Some(magic) = self.magic_weapon(table) {
            harm.rules
                .retain(|it| !matches!(it, Special::FlamingAttacks | Special::PoisonedAttacks));
            harm.rules.extend(magic.rules.iter().chain([&Special::MagicalAttacks]));
            harm.strength = strength.saturating_add(magic.strength);
            harm.ap += magic.ap;
        }
        harm.rules.extend(self.weapon.edge(charging).rules);
        harm
    }

    pub fn initiative(&self, table: &Table<'a>, fighter: &Fighter) -> u8 {
        let magic = self.magic_weapon(table).map_or(&[][..], |it| &it.rules);
        let braced = fighter.braced && self.weapon == MeleeWeapon::ThrustingSpear;
        self.initiative_with(table, magic, braced.into())
    }

    fn initiative_with(&self, table: &Table, magic: &[Special], bonus: u8) -> u8 {
        let has = |special| {
            self.weapon.edge(false).rules.contains(&special)
                || magic.contains(&special)
                || table.has(self.member, special)
        };
        let base = match (has(Special::StrikeFirst), has(Special::StrikeLast)) {
            (true, false) => 10,
            (false, true) => 1,
            _ => self.stats[Stat::I],
        };
        let base = Striker { stats: &Stats([base; 9]), ..*self }.stat(table, Stat::I);
        let charge = table.body(self.member).deeds.charged.filter(|impetus| !impetus.disordered);
        let impetus =
            charge.map_or(0, |it| it.inches.min(if it.face == Face::Front { 3 } else { 4 }));
        base.saturating_add(impetus + bonus).clamp(1, 10)
    }
}
