//! The attacks that a unit makes, and when (COMBAT-TARGET, COMBAT-ORDER, COMBAT-HIT).

use serde::{Deserialize, Serialize};

use super::{
    fighters::{Fighter, as_round_began, fighters},
    strikers::{Striker, strikers},
    targets::{Mark, marks, notables},
};
use crate::{
    content::{
        Change, Condition, DiceExpr, Harm, Kinds, MeleeWeapon, Reroll, Rolling, Special, Stat,
    },
    rules::{Again, Attack, Clash, Id, Modifier, Sway, Table, Unit, rule, special},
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
    pub attack: Attack,
    /// The Weapon Skill of whom it is aimed at.
    pub guard: u8,
    /// All that bears on its rolls to hit.
    pub sway: Sway,
    /// Each of its `attacks` stands for a roll of so many (SR-EXTRA-ATTACKS, SR-RANDOM-ATTACKS).
    pub each: Option<DiceExpr>,
}

impl Blow {
    /// 1 if it hits automatically, and 7 if it cannot hit.
    pub fn needs(&self) -> u8 {
        match to_hit(self.skill, self.guard) {
            _ if self.sway.settled == Some(false) => 7,
            1 => 1,
            needs => self.sway.needs(needs.into()).min(6),
        }
    }

    /// Of blows struck together, those that slay land first and then those that multiply, since
    /// a model that is already hurt would waste them (CORE-CASUALTY).
    fn precedence(&self) -> (bool, bool) {
        let slays = |rule: &Special| matches!(rule, Special::KillingBlow | Special::MonsterSlayer);
        (!self.harm.rules.iter().any(slays), self.harm.multiple_wounds().is_none())
    }

    fn is_rolled_with(&self, other: &Self) -> bool {
        let Self {
            unit,
            by,
            target,
            attacks: _,
            initiative,
            skill,
            harm,
            attack,
            guard,
            sway,
            each,
        } = other;
        (self.unit, self.target, self.initiative, self.skill, self.guard, self.each)
            == (*unit, *target, *initiative, *skill, *guard, *each)
            && (&self.by, &self.harm, &self.attack, &self.sway) == (by, harm, attack, sway)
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
    let profile = &unit.profile;
    let mut weapons = if table.is_frog(unit) { Vec::new() } else { profile.melee_weapons() };
    weapons.retain(|&weapon| charged || !profile.melee(weapon).needs_a_charge);
    let plain = Some(MeleeWeapon::HandWeapon);
    let has_a_price = |&weapon: &MeleeWeapon| {
        table.armour(unit, Some(weapon)) > table.armour(unit, plain)
            || profile.melee(weapon).edge(charged).rules.contains(&Special::StrikeLast)
    };
    if weapons.iter().all(has_a_price) {
        weapons.extend(plain);
    }
    weapons
}

/// All the attacks that a unit and its characters would make now, each at its usual target.
pub fn blows(table: &Table, unit: &Unit) -> Vec<Blow> {
    gathered(handfuls(table, unit).into_iter().filter_map(|ways| ways.into_iter().next()))
}

/// Like blows as one, in the order in which they land.
pub(super) fn gathered(blows: impl IntoIterator<Item = Blow>) -> Vec<Blow> {
    let mut gathered: Vec<Blow> = Vec::new();
    for blow in blows.into_iter().filter(|blow| blow.attacks > 0) {
        match gathered.iter_mut().find(|earlier| earlier.is_rolled_with(&blow)) {
            Some(earlier) => earlier.attacks += blow.attacks,
            None => gathered.push(blow),
        }
    }
    gathered.sort_by_key(Blow::precedence);
    gathered
}

/// Each batch of attacks, as it would fall on each target that it may be divided between.
pub(super) fn handfuls(table: &Table, unit: &Unit) -> Vec<Vec<Blow>> {
    let is_choosy = |it: &Unit| it.deeds.round.divides || !it.deeds.round.singles_out.is_empty();
    let notables =
        if table.party(unit).any(is_choosy) { notables(table, unit) } else { Vec::new() };
    let mut handfuls: Vec<Vec<Blow>> = Vec::new();
    for alike in fighters(table, unit).chunk_by(|a, b| !is_choosy(unit) && a.is_like(b)) {
        let fighter = &alike[0];
        let member = fighter.member(table, unit);
        let Some(member) = member.filter(|it| !table.is_under(it, &Change::CannotFight)) else {
            continue;
        };
        let mut marks = marks(member, fighter, &notables);
        marks.truncate(if member.deeds.round.divides { usize::MAX } else { 1 });
        for striker in strikers(member, fighter) {
            let Some(foe) = marks.first().and_then(|mark| table.unit(mark.id())) else { continue };
            let clash = Clash::attack(member, foe, striker.attack());
            let batches = striker.attacks(&table.during(&clash), fighter.part);
            let ways =
                marks.iter().filter_map(|&mark| blow(table, member, fighter, &striker, mark));
            let ways: Vec<_> = ways.collect();
            if ways.first().is_none_or(|blow| blow.skill == 0) {
                continue;
            }
            for (attacks, each) in batches.into_iter().filter(|&(attacks, _)| attacks > 0) {
                let attacks = attacks * alike.len() as u16;
                let ways = ways.iter().map(|blow| Blow { attacks, each, ..blow.clone() });
                add(&mut handfuls, ways.collect());
            }
        }
    }
    handfuls
}

fn add(handfuls: &mut Vec<Vec<Blow>>, ways: Vec<Blow>) {
    let is_alike = |earlier: &&mut Vec<Blow>| {
        earlier.len() == ways.len()
            && earlier.iter().zip(&ways).all(|(one, other)| one.is_rolled_with(other))
    };
    match handfuls.iter_mut().find(is_alike) {
        Some(earlier) => earlier.iter_mut().for_each(|blow| blow.attacks += ways[0].attacks),
        None => handfuls.push(ways),
    }
}

/// One attack.
fn blow(
    table: &Table,
    member: &Unit,
    fighter: &Fighter,
    striker: &Striker,
    mark: Mark,
) -> Option<Blow> {
    let (body, target) = (table.body(member), table.unit(mark.id())?);
    let (enemy, at_champion) = (table.body(target), mark.is_champion(target));
    let champion = target.champion().filter(|_| at_champion);
    let charging = table.charges_with(member, striker.weapon, target);
    let afraid = body.conditions.afraid
        && special::fears(table, &as_round_began(body), &as_round_began(enemy));
    let fear = afraid.then(|| Modifier::new(-1_i16, "Fear", rule::SR_FEAR));
    let attack = Attack { at_champion, ..striker.attack() };
    let clash = Clash::attack(member, target, attack);
    let harm = striker.harm(&table.during(&clash), charging);
    let clash = clash.with(&harm);
    let table = &table.during(&clash);
    let mut sway = table.sway(member, Rolling::ToHit);
    sway.modifiers.extend(fear);
    let mut sway = sway.after(table.elusiveness(target));
    let is_a_feud = |it: &Change| matches!(it, Change::Feud(kin) if member.profile.kin.is(*kin));
    if !table.influences(target, Kinds::RULES, is_a_feud).is_empty()
        && table.holds(&Condition::FirstRound, table.subject(member))
    {
        sway.rerolls.push(Again::new(Reroll::Misses, rule::SR_HATRED));
    }
    Some(Blow {
        unit: member.id,
        by: striker.name.to_owned(),
        target: target.id,
        attacks: 1,
        initiative: striker.initiative(table, fighter),
        skill: striker.stat(table, Stat::WS),
        harm: table.as_it_falls(member, harm.clone()),
        attack,
        guard: table.stat_in(
            target,
            champion.map_or(&target.profile.stats, |it| &it.stats),
            Stat::WS,
        ) * u8::from(!table.is_under(target, &Change::Defenceless)),
        sway,
        each: None,
    })
}
