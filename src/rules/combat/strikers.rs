//! Those on one base who strike, and the force and speed of their blows (TYPE-SPLIT, COMBAT-ORDER).

use super::fighters::{self, Fighter};
use crate::{
    content::{
        AttackKind, Change, ChangeKind, DiceExpr, Harm, MagicWeapon, MeleeWeapon, Officer, Part,
        Special, Stat, Stats, TroopType, Weapon,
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
    pub weapon: &'a Weapon,
    /// The place in its `arms` of a weapon that makes only some of its attacks.
    share: Option<u8>,
    /// The weapon of handlers or of mixed models, which is not their unit's.
    held: Option<MeleeWeapon>,
    count: u8,
}

pub(super) fn strikers<'a>(
    member: &'a Unit,
    fighter: &Fighter,
) -> impl Iterator<Item = Striker<'a>> {
    let profile = &member.profile;
    let own = Striker::of(member, &profile.stats, Some(member.deeds.round.weapon));
    let (riders, beasts) = profile.team.unwrap_or((1, 1));
    let is_led = fighter.who == Who::Officer(Officer::Champion) && !member.conditions.stand_in;
    let leader = match &profile.champion {
        Some(line) => Some((&line.name[..], &line.stats)),
        None => profile.champion_is_equipped().then_some(("Champion", &profile.stats)),
    };
    let leader = leader.filter(|_| is_led).map(|(name, stats)| {
        let (part, chosen) = (Part::Champion, member.deeds.round.weapon);
        Striker { name, stats, part, weapon: profile.wielded(part, chosen), ..own }
    });
    let soldiers = match fighter.kind.and_then(|nth| profile.mixed.get(usize::from(nth))) {
        Some(kind) => Striker {
            name: &kind.name,
            stats: &kind.stats,
            weapon: kind.weapon.profile(),
            held: Some(kind.weapon),
            ..own
        },
        None => own,
    };
    let soldiers = Striker { count: riders - u8::from(leader.is_some()), ..soldiers };
    let crew = profile.crew.as_ref().map(|crew| Striker {
        member,
        name: &crew.name,
        stats: &crew.stats,
        part: Part::Crew,
        weapon: profile.wielded(Part::Crew, crew.weapon),
        share: None,
        held: None,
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
    let handlers =
        profile.handlers.as_ref().filter(|_| fighter.is_handled).map(|handlers| Striker {
            member,
            name: &handlers.name,
            stats: &handlers.stats,
            part: Part::Crew,
            weapon: handlers.weapon.profile(),
            share: None,
            held: Some(handlers.weapon),
            count: member.handlers(),
        });
    let all = leader.into_iter().chain([soldiers]).chain(crew).chain(mount).chain(handlers);
    all.flat_map(|striker| std::iter::once(striker).chain(striker.shares()))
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
    striker.initiative_with(table, [&[], &[]], 0)
}

impl<'a> Striker<'a> {
    fn of(member: &'a Unit, stats: &'a Stats, weapon: Option<MeleeWeapon>) -> Self {
        let part = if weapon.is_some() { Part::Rider } else { Part::Mount };
        let weapon = member.profile.wielded(part, weapon.unwrap_or_default());
        Self { member, name: &member.name, stats, part, weapon, share: None, held: None, count: 1 }
    }

    /// The same models, with each weapon that makes only some of their attacks (WPN-OWN).
    fn shares(self) -> impl Iterator<Item = Self> {
        let own = self.member.profile.own_melee(self.part).filter(|it| it.1.attacks.is_some());
        own.map(move |(nth, weapon)| Self { weapon, share: Some(nth), ..self })
    }

    pub fn stat(&self, table: &Table, stat: Stat) -> u8 {
        match self.part {
            Part::Rider | Part::Champion => table.stat_in(self.member, self.stats, stat),
            Part::Crew | Part::Mount => table.stat_of_beast(self.member, self.stats, stat),
        }
    }

    fn magic_weapon(&self, table: &Table<'a>) -> Option<&'a MagicWeapon> {
        table
            .magic_weapon(self.member)
            .filter(|_| self.part.is(Part::Rider) && self.share.is_none())
    }

    pub fn attack(&self) -> Attack {
        Attack {
            part: self.part,
            weapon: self.share,
            held: self.held,
            ..Attack::new(AttackKind::Blow)
        }
    }

    /// Its plain attacks, and then so many rolls for more. Out of base contact, each of them makes
    /// one attack at most (COMBAT-WHO).
    pub fn attacks(&self, table: &Table, reach: fighters::Part) -> Vec<(u16, Option<DiceExpr>)> {
        let member = self.member;
        let fallen_crew = if member.is_war_machine() { member.wounds.hurt } else { 0 };
        let mut own = i16::from(self.stat(table, Stat::A).saturating_sub(fallen_crew));
        let is_main = self.share.is_none();
        let mut rolls = Vec::new();
        for rule in table.specials(member).filter(|_| is_main).chain(table.weapon_rules(member)) {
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
        let more = table.total(member, ChangeKind::Attacks, |it| {
            if let Change::Attacks(more) = it { Some(*more as i8) } else { None }
        });
        let each = match self.weapon.attacks.filter(|_| !is_main) {
            Some(share) => own.min(share.into()) + certain,
            None => {
                let shared = self.shares().filter_map(|it| it.weapon.attacks).map(i16::from);
                let shared = if reach == fighters::Part::Touching { shared.sum() } else { 0 };
                (own - shared).max(0) + certain + more
            }
        };
        let (each, count) = (each.max(0) as u16, self.count.into());
        if reach != fighters::Part::Touching {
            let strikes = is_main && (each > 0 || !rolls.is_empty());
            return vec![(if strikes { count } else { 0 }, None)];
        }
        let rolled = rolls.into_iter().map(|dice| (count, Some(dice)));
        std::iter::once((count * each, None)).chain(rolled).collect()
    }

    pub fn harm(&self, table: &Table<'a>, charging: bool) -> Harm {
        let edge = self.weapon.edge(charging);
        let strength = edge.strength.of(self.stat(table, Stat::S));
        let rules = table.attack_rules(self.member).collect();
        let mut harm = Harm { strength, ap: edge.ap, rules };
        if let Some(magic) = self.magic_weapon(table) {
            harm.rules
                .retain(|it| !matches!(it, Special::FlamingAttacks | Special::PoisonedAttacks));
            harm.rules.extend(magic.rules.iter().chain([&Special::MagicalAttacks]));
            harm.strength = strength.saturating_add(magic.strength);
            harm.ap += magic.ap;
        }
        let is_of_the_hit =
            |rule: &&Special| !matches!(rule, Special::ExtraAttacks(_) | Special::RequiresTwoHands);
        harm.rules.extend(edge.rules.iter().filter(is_of_the_hit));
        harm
    }

    pub fn initiative(&self, table: &Table<'a>, fighter: &Fighter) -> u8 {
        if self.weapon.follows_stomps() {
            return 0;
        }
        let magic = self.magic_weapon(table).map_or(&[][..], |it| &it.rules);
        let charged = table.body(self.member).deeds.charged.is_some();
        let rules = [self.weapon.edge(charged).rules, magic];
        self.initiative_with(table, rules, if fighter.braced { self.weapon.braced } else { 0 })
    }

    fn initiative_with(&self, table: &Table, weapon: [&[Special]; 2], bonus: u8) -> u8 {
        let has = |special| {
            weapon.iter().any(|rules| rules.contains(&special)) || table.has(self.member, special)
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
