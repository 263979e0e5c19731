//! Rolling to hit with missiles (SHOOT-HIT, SHOOT-7PLUS, WM-BOLT).

use super::{Fire, Shots, Volley, artillery::traverse, volley};
use crate::{
    content::{DiceExpr, Harm, Purpose, Reroll, Special},
    rules::{
        Action, ActionKind, Deed, Id, Modifier, Play, Reading, Throw, Unit, What,
        damage::{Hits, shower},
        magic, rule,
    },
};

/// What a handful of shots came to.
#[derive(Default)]
struct Score {
    hits: u16,
    sixes: u16,
    ones: u16,
}

pub(in crate::rules) fn shoot(play: &mut Play, id: Id, target: Id, fire: Fire) {
    let Some((unit, enemy)) = play.unit(id).zip(play.unit(target)) else { return };
    let Ok(volley) = volley(&play.table(), &unit, &enemy, fire) else { return };
    play.note(id, |deeds| deeds.mark(Deed::Shot));
    play.note(unit.company.host.unwrap_or(id), |deeds| deeds.shot_at = Some(target));
    for (nth, part) in volley.parts().enumerate() {
        let play =
            &mut *play.begin(Action::new(ActionKind::Volley, rule::SHOOT_WHO).by(id).on(target));
        if nth == 0 {
            traverse(play, &unit, enemy.centre());
        }
        loose(play, &unit, target, part.clone(), fire);
    }
}

/// Each model rolls for its own number of shots (SR-MULTI-SHOT).
fn count_shots(play: &mut Play, unit: &Unit, models: u16, dice: DiceExpr) -> u16 {
    let (sides, reading) =
        if dice.sides == 3 { (6, Reading::Halved) } else { (dice.sides, Reading::Sum) };
    let bonus = i16::from(dice.bonus).saturating_mul(models as i16);
    let bonus = (bonus != 0).then(|| Modifier::new(bonus, "Multiple Shots", rule::SR_MULTI_SHOT));
    let throw = Throw::by(unit, rule::SR_MULTI_SHOT, Purpose::NumberOfShots)
        .basis(format!("{dice} for each model"))
        .sides(sides)
        .adding(bonus.as_slice());
    throw.roll(play, models * u16::from(dice.count), reading).count()
}

fn loose(play: &mut Play, unit: &Unit, target: Id, mut volley: Volley, fire: Fire) {
    let (id, Some(enemy)) = (unit.id, play.unit(target)) else { return };
    if let Some(dice) = volley.bursts {
        for group in &mut volley.groups {
            group.count = count_shots(play, unit, group.count, dice);
        }
    }
    let shots = volley.groups.iter().map(|group| group.count).sum();
    play.emit(rule::SHOOT_WHO, What::Shot { unit: id, target, weapon: volley.weapon, shots });
    let mut score = Score::default();
    for group in &volley.groups {
        roll_to_hit(play, unit, &volley, group, &mut score);
    }
    if score.hits > 0 && magic::eludes(play, &enemy) {
        (score.hits, score.sixes) = (0, 0);
    }
    let poisoned =
        if volley.harm.rules.contains(&Special::PoisonedAttacks) { score.sixes } else { 0 };
    let hits = Hits { poisoned, ..Hits::new(score.hits, &volley.harm, Some(unit)) };
    let toll = shower(play, target, &hits);
    for harm in volley.skewers().filter(|_| score.hits > 0) {
        play.tell(rule::WM_BOLT, target, "the bolt passes on to the next model");
        shower(play, target, &Hits::new(1, &harm, Some(unit)));
    }
    if fire.is_reaction() && !play.table().body(unit).deeds.has(Deed::FiredAndFled) {
        play.note(target, |deeds| deeds.bloodied += toll.lost + toll.healed);
    }
    if let Some(curse) = volley.rebounds.clone().filter(|_| score.ones > 0) {
        play.tell(curse, id, format!("struck by {} of its own shots", score.ones));
        shower(play, id, &Hits { count: score.ones, poisoned: 0, ..hits });
    }
}

impl Volley {
    /// A bolt's hits after its first, each weaker than the last.
    pub fn skewers(&self) -> impl Iterator<Item = Harm> {
        let strengths = (1..self.harm.strength).rev().take(self.pierces.into());
        strengths.map(|strength| Harm { strength, ..self.harm.clone() })
    }
}

fn roll_to_hit(play: &mut Play, unit: &Unit, volley: &Volley, group: &Shots, score: &mut Score) {
    let throw = Throw::by(unit, rule::SHOOT_HIT, Purpose::ToHit)
        .basis(format!("Ballistic Skill {}", group.skill))
        .given(&group.modifiers);
    let first = throw.clone().each(play, group.count, group.needs.min(6));
    let (mut hits, mut sixes, mut ones) = (first.count(), first.showing(6), first.showing(1));
    if let Some((reroll, needs, rule)) = volley.reroll(group) {
        let count = if reroll == Reroll::Ones { ones } else { group.count - hits };
        let second = throw.clone().again(rule).each(play, count, needs);
        (hits, sixes, ones) = (hits + second.count(), sixes + second.showing(6), second.showing(1));
    }
    if let Some(needs) = group.follow_up() {
        let second = Throw::by(unit, rule::SHOOT_7PLUS, Purpose::ToHit)
            .basis(format!("Needing {}", group.needs));
        (hits, sixes) = (second.each(play, hits, needs).count(), 0);
        if let Some(needs) = group.second_chance().filter(|_| volley.reroll(group).is_none()) {
            hits += throw.again(rule::SHOOT_HIT).each(play, group.count - hits, needs).count();
        }
    }
    score.hits += hits;
    score.sixes += sixes;
    score.ones += ones;
}
