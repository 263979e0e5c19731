//! Hits that need no roll: impacts before the blows, and stomps after (SR-IMPACT, SR-STOMP).

use serde::{Deserialize, Serialize};

use super::{
    fight::score_overkill,
    fighters::{Part, fighters},
};
use crate::{
    content::{Category, DiceExpr, Harm, Purpose, Special, TroopType},
    rules::{
        Id, Play, Table, Throw, Unit, What,
        damage::{Hits, shower, strike},
        rule,
    },
};

/// The inches of charge that make an impact.
pub(super) const RUN_UP: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Impact,
    Stomp,
}

/// Each of so many models scores a roll of hits.
#[derive(Clone, Debug, PartialEq)]
pub struct Crush {
    pub unit: Id,
    pub target: Id,
    pub models: u16,
    pub dice: DiceExpr,
    pub harm: Harm,
    /// The target is its rival in a challenge.
    duels: bool,
}

pub fn crushes(table: &Table, body: &Unit, weight: Weight) -> Vec<Crush> {
    let dice_of = |member: &Unit| {
        table.specials(member).filter_map(move |special| match (special, weight) {
            (Special::ImpactHits(dice), Weight::Impact)
            | (Special::StompAttacks(dice), Weight::Stomp) => Some(dice),
            _ => None,
        })
    };
    let mut crushes: Vec<Crush> = Vec::new();
    if table.party(body).all(|member| dice_of(member).next().is_none()) {
        return crushes;
    }
    for fighter in fighters(table, body).into_iter().filter(|it| it.part == Part::Touching) {
        let (Some(member), Some(enemy)) = (fighter.member(table, body), table.unit(fighter.enemy))
        else {
            continue;
        };
        let rushed = body.deeds.charged_into(enemy.id)
            && body.deeds.charged.is_some_and(|it| it.inches >= RUN_UP);
        let barred =
            enemy.contacts.iter().any(|it| it.enemy == body.id && table.bars(enemy, it.face, body));
        if barred || (weight == Weight::Impact && !rushed) {
            continue;
        }
        let pierces = match (member.profile.troop, weight) {
            (TroopType::HeavyChariot, Weight::Impact) => true,
            (TroopType::Behemoth, Weight::Stomp) => {
                enemy.profile.troop.category() != Category::Monster
            }
            _ => false,
        };
        let rules = table
            .attack_rules(member)
            .filter(|it| matches!(it, Special::MagicalAttacks | Special::FlamingAttacks));
        let harm = Harm {
            strength: table.bulk(member),
            ap: if pierces { -2 } else { 0 },
            rules: rules.collect(),
        };
        let (target, duels) = (fighter.rival.unwrap_or(enemy.id), fighter.rival.is_some());
        for dice in dice_of(member) {
            let like = (member.id, target, dice, duels);
            match crushes.iter_mut().find(|it| (it.unit, it.target, it.dice, it.duels) == like) {
                Some(earlier) => earlier.models += 1,
                None => {
                    let harm = harm.clone();
                    crushes.push(Crush { unit: member.id, target, models: 1, dice, harm, duels });
                }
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
    let (rule, name) = if weight == Weight::Impact {
        (rule::SR_IMPACT, "Impact Hits")
    } else {
        (rule::SR_STOMP, "Stomp Attacks")
    };
    for (unit, crush) in all {
        let Some(target) = play.unit(crush.target) else { continue };
        let throw = Throw::by(&unit, rule.clone(), Purpose::NumberOfHits).basis(name);
        let count =
            (0..crush.models).map(|_| throw.clone().total(play, crush.dice).max(0) as u16).sum();
        let by = format!("{}, {name}", unit.name);
        play.emit(
            rule.clone(),
            What::Struck { unit: unit.id, target: target.id, by, attacks: count, initiative: 0 },
        );
        let hits = Hits {
            melee: true,
            at_champion: crush.duels && !target.profile.character,
            ..Hits::new(count, &crush.harm, Some(&unit))
        };
        if crush.duels {
            let toll = strike(play, target.id, &hits);
            score_overkill(play, unit.id, toll);
        } else {
            shower(play, target.id, &hits);
        }
    }
}
