//! Hits that need no roll: impacts before the blows, and stomps after (SR-IMPACT, SR-STOMP).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    fight::score_overkill,
    fighters::{Fighter, Part, fighters},
    targets::notables,
};
use crate::{
    content::{self, AttackKind, Category, DiceExpr, Harm, Purpose, RuleId, Special, TroopType},
    rules::{
        Action, ActionKind, Answer, Attack, Clash, Id, Play, Table, Throw, Topic, Unit, What,
        damage::{ESCORT, Hits, strike},
        rule,
    },
};

/// The inches of charge that make an impact.
const RUN_UP: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Impact,
    Stomp,
}

impl Weight {
    fn rule_and_name(self) -> (RuleId, &'static str) {
        match self {
            Self::Impact => (rule::SR_IMPACT, "Impact Hits"),
            Self::Stomp => (rule::SR_STOMP, "Stomp Attacks"),
        }
    }

    fn dice<'u>(self, table: &Table, member: &'u Unit) -> impl Iterator<Item = DiceExpr> + use<'u> {
        table.specials(member).filter_map(move |special| match (special, self) {
            (Special::ImpactHits(dice), Self::Impact)
            | (Special::StompAttacks(dice), Self::Stomp) => Some(dice),
            _ => None,
        })
    }

    /// The unit that a model bears down on. It needs base contact, which a wall keeps it from.
    fn victim<'a>(self, table: &Table<'a>, body: &Unit, fighter: &Fighter) -> Option<&'a Unit> {
        let is_walled = |unit: &Unit, enemy: &Unit| {
            unit.engagement
                .contacts
                .iter()
                .any(|it| it.enemy == enemy.id && table.bars(unit, it.face))
        };
        let is_reached = |enemy: &&Unit| {
            let rushed = body.deeds.charged_into(enemy.id)
                && body.deeds.charged.is_some_and(|it| it.inches >= RUN_UP);
            (rushed || self == Self::Stomp) && !is_walled(enemy, body) && !is_walled(body, enemy)
        };
        let mut enemies = fighter.enemies().filter_map(|id| table.unit(id));
        enemies.find(is_reached).filter(|_| fighter.part == Part::Touching)
    }

    /// Poison needs a roll to hit, and of the two only a stomp is an attack made in combat.
    fn carries(self, rule: Special) -> bool {
        let slays =
            matches!(rule, Special::KillingBlow | Special::MonsterSlayer | Special::CleavingBlow);
        rule != Special::PoisonedAttacks && (!slays || self == Self::Stomp)
    }
}

/// Each of so many models scores a roll of hits.
#[derive(Clone, Debug, PartialEq)]
pub struct Crush {
    pub unit: Id,
    pub target: Id,
    pub models: u16,
    pub dice: DiceExpr,
    pub harm: Harm,
    pub attack: Attack,
}

/// The characters and champions that a model touches, in a unit too small to shield them.
fn exposed(table: &Table, body: &Unit, fighter: &Fighter, enemy: &Unit) -> Vec<Id> {
    if enemy.formation.models >= ESCORT || fighter.rival.is_some() {
        return Vec::new();
    }
    let touched = notables(table, body).into_iter().filter(|(_, base)| fighter.base.touches(base));
    touched.map(|(id, _)| id).filter(|&id| enemy.party().any(|member| member == id)).collect()
}

/// Asks whether a unit's or a character's impacts or stomps are directed at one of those.
pub(super) fn direct(play: &mut Play, id: Id, weight: Weight, answer: Option<Answer>) {
    let table = play.table();
    let Some(member) = play.unit(id).filter(|it| weight.dice(&table, it).next().is_some()) else {
        return;
    };
    if let Some(answer) = answer {
        let hero = if let Answer::SingleOut(hero) = answer { Some(hero) } else { None };
        return play.note(id, |deeds| deeds.round.crushes = hero);
    }
    let (body, mut heroes) = (table.body(&member), BTreeSet::new());
    for fighter in fighters(&table, body) {
        let is_own = fighter.member(&table, body).is_some_and(|it| it.id == id);
        if let Some(enemy) = weight.victim(&table, body, &fighter).filter(|_| is_own) {
            heroes.extend(exposed(&table, body, &fighter, enemy));
        }
    }
    let options = [Answer::Done].into_iter().chain(heroes.into_iter().map(Answer::SingleOut));
    let (rule, name) = weight.rule_and_name();
    let question = format!("direct the {name} of {} at a character or champion?", member.name);
    play.offer(&member, (Topic::SingleOut, rule), question, options.collect());
}

pub fn crushes(table: &Table, body: &Unit, weight: Weight) -> Vec<Crush> {
    let mut crushes: Vec<Crush> = Vec::new();
    if table.party(body).all(|member| weight.dice(table, member).next().is_none()) {
        return crushes;
    }
    for fighter in fighters(table, body) {
        let (Some(member), Some(enemy)) =
            (fighter.member(table, body), weight.victim(table, body, &fighter))
        else {
            continue;
        };
        let pierces = match (member.profile.troop, weight) {
            (TroopType::HeavyChariot, Weight::Impact) => true,
            (TroopType::Behemoth, Weight::Stomp) => {
                enemy.profile.troop.category() != Category::Monster
            }
            _ => false,
        };
        let kind = if weight == Weight::Impact { AttackKind::Impact } else { AttackKind::Stomp };
        let part = if member.profile.mount.is_some() {
            content::Part::Mount
        } else {
            content::Part::Rider
        };
        let attack = Attack { part, ..Attack::new(kind) };
        let clash = Clash::attack(member, enemy, attack);
        let rules = table.during(&clash).attack_rules(member).filter(|&rule| weight.carries(rule));
        let harm = Harm {
            strength: table.bulk(member),
            ap: if pierces { -2 } else { 0 },
            rules: rules.collect(),
        };
        let chosen = member.deeds.round.crushes;
        let chosen = chosen.filter(|hero| exposed(table, body, &fighter, enemy).contains(hero));
        let hero = fighter.rival.or(chosen).and_then(|id| table.unit(id));
        let target = hero.map_or(enemy.id, |hero| hero.id);
        let at_champion = hero.is_some_and(|hero| !hero.profile.character);
        for dice in weight.dice(table, member) {
            let (unit, harm) = (member.id, harm.clone());
            let crush = Crush {
                unit,
                target,
                models: 1,
                dice,
                harm,
                attack: Attack { at_champion, ..attack },
            };
            let is_alike = |it: &&mut Crush| **it == Crush { models: it.models, ..crush.clone() };
            match crushes.iter_mut().find(is_alike) {
                Some(earlier) => earlier.models += 1,
                None => crushes.push(crush),
            }
        }
    }
    crushes
}

/// All are counted before any is rolled.
pub(super) fn crush(play: &mut Play, melee: &[Id], weight: Weight) {
    let table = play.table();
    let all = table
        .bodies()
        .filter(|it| melee.contains(&it.id))
        .flat_map(|body| crushes(&table, body, weight));
    let all: Vec<_> = all.filter_map(|crush| Some((play.unit(crush.unit)?, crush))).collect();
    let (rule, name) = weight.rule_and_name();
    for (unit, crush) in all {
        let Some(target) = play.unit(crush.target) else { continue };
        let play = &mut *play
            .begin(Action::new(ActionKind::Blows, rule.clone()).by(unit.id).on(target.id));
        let throw = Throw::by(&unit, rule.clone(), Purpose::NumberOfHits).basis(name);
        let count =
            (0..crush.models).map(|_| throw.clone().total(play, crush.dice).max(0) as u16).sum();
        let by = format!("{}, {name}", unit.name);
        play.emit(
            rule.clone(),
            What::Struck { unit: unit.id, target: target.id, by, attacks: count, initiative: 0 },
        );
        let at_champion = crush.attack.at_champion;
        let hits = Hits::new(count, &crush.harm, Some(&unit), crush.attack);
        let toll = strike(play, target.id, &hits);
        if play.status().rival(unit.id) == Some(target.id)
            && (at_champion || target.profile.character)
        {
            score_overkill(play, unit.id, toll);
        }
    }
}
