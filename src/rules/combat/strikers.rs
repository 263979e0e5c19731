//! Those on one base who strike, and the force and speed of their blows (TYPE-SPLIT, COMBAT-ORDER).

use super::{
    crush::RUN_UP,
    fighters::{Fighter, Part},
};
use crate::{
    content::{Category, Harm, MagicWeapon, MeleeWeapon, Officer, Special, Stat, Stats, TroopType},
    geometry::Face,
    rules::{Deed, Table, Unit, Who},
};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The model's own soldier, rider or character, whom its items serve.
    Soldier,
    /// Those who ride with a character.
    Crew,
    Beast,
}

/// Some who share a base, a stat line and a weapon.
#[derive(Clone, Copy)]
pub(super) struct Striker<'a> {
    member: &'a Unit,
    pub name: &'a str,
    stats: &'a Stats,
    role: Role,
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
    let leader = champion.map(|it| Striker { name: &it.name, stats: &it.stats, ..own });
    let soldiers = Striker { count: riders - u8::from(leader.is_some()), ..own };
    let crew = profile.crew.as_ref().map(|crew| Striker {
        member,
        name: &crew.name,
        stats: &crew.stats,
        role: Role::Crew,
        weapon: crew.weapon,
        count: crew.models,
    });
    let horse = matches!(profile.troop, TroopType::LightCavalry | TroopType::HeavyCavalry);
    let mount = profile.mount.as_ref().filter(|_| !(horse && fighter.part == Part::Supporting));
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
        let role = if weapon.is_some() { Role::Soldier } else { Role::Beast };
        let weapon = weapon.unwrap_or_default();
        Self { member, name: &member.name, stats, role, weapon, count: 1 }
    }

    pub fn stat(&self, table: &Table, stat: Stat) -> u8 {
        match self.role {
            Role::Soldier => table.stat_in(self.member, self.stats, stat),
            Role::Crew | Role::Beast => table.stat_of_beast(self.member, self.stats, stat),
        }
    }

    fn magic_weapon(&self, table: &Table<'a>) -> Option<&'a MagicWeapon> {
        table.magic_weapon(self.member).filter(|_| self.role == Role::Soldier)
    }

    /// Out of base contact, each of them makes one attack at most (COMBAT-WHO).
    pub fn attacks(&self, table: &Table, part: Part) -> u16 {
        let (member, deeds) = (self.member, &table.body(self.member).deeds);
        let ridden_monster =
            member.profile.troop.category() == Category::Monster && member.profile.mount.is_some();
        let frenzied = (self.role == Role::Beast) == ridden_monster
            && table.has(member, Special::Frenzy)
            && (deeds.charged.is_some() || deeds.has(Deed::FollowedUpLastTurn));
        let furious = table.has(member, Special::FuriousCharge)
            && deeds.charged.is_some_and(|it| it.inches >= RUN_UP);
        let paired = self.weapon == MeleeWeapon::TwoHandWeapons;
        let fallen_crew = if member.is_war_machine() { member.wounds.hurt } else { 0 };
        let own = u16::from(self.stat(table, Stat::A).saturating_sub(fallen_crew));
        let each = own + u16::from(frenzied) + u16::from(furious) + u16::from(paired);
        u16::from(self.count) * if part == Part::Touching { each } else { each.min(1) }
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
