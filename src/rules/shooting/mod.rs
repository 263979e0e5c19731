//! The Shooting phase.

mod volley;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
pub use volley::{Fire, Shots, Volley, check_may_shoot, volley};

use super::{
    Answer, Ask, Deed, Id, Play, Reading, Throw, Unit, What,
    agenda::Task,
    damage::{Hits, shower},
    magic::{self, Occasion},
    rule,
};
use crate::content::{Purpose, Reroll, Special};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step;

pub(super) fn begin(mut play: Play) {
    play.then(Step);
}

pub(super) fn resolve(In((_, answer)): Task<Step>, mut play: Play) {
    match answer {
        None => return offer(&mut play),
        Some(Answer::Shoot { unit, target, rapid }) => {
            shoot(&mut play, unit, target, Fire::chosen(rapid))
        }
        Some(Answer::Cast(cast)) => magic::attempt(&mut play, cast),
        Some(_) => return,
    }
    play.then(Step);
}

fn offer(play: &mut Play) {
    let (table, side) = (play.table(), play.active());
    let units = table.ids(|unit| {
        unit.side == side
            && unit.is_on_table()
            && table.enemies_of(side).any(|enemy| volley(&table, unit, enemy, Fire::Aimed).is_ok())
    });
    let wizards = magic::casters(&table, side, Occasion::Shooting);
    play.ask(side, rule::SHOOT_WHO, "shoot and cast missiles", Ask::Shoot { units, wizards });
}

/// What a handful of shots came to.
#[derive(Default)]
struct Score {
    hits: u16,
    sixes: u16,
    ones: u16,
}

pub(super) fn shoot(play: &mut Play, id: Id, target: Id, fire: Fire) {
    let Some((unit, enemy)) = play.unit(id).zip(play.unit(target)) else { return };
    let Ok(volley) = volley(&play.table(), &unit, &enemy, fire) else { return };
    play.note(id, |deeds| deeds.mark(Deed::Shot));
    let shots = volley.groups.iter().map(|group| group.count).sum();
    play.emit(rule::SHOOT_WHO, What::Shot { unit: id, target, weapon: volley.weapon, shots });
    let mut score = Score::default();
    for group in &volley.groups {
        roll_to_hit(play, &unit, &volley, group, &mut score);
    }
    let poisoned = if play.table().has(&unit, Special::PoisonedAttacks) { score.sixes } else { 0 };
    let hits =
        Hits { count: score.hits, poisoned, harm: &volley.harm, by: Some(&unit), melee: false };
    let wounds = shower(play, target, &hits);
    if fire == Fire::Reaction {
        play.note(target, |deeds| deeds.bloodied += wounds);
    }
    if let Some(curse) = volley.rebounds.clone().filter(|_| score.ones > 0) {
        play.tell(curse, id, format!("struck by {} of its own shots", score.ones));
        shower(play, id, &Hits { count: score.ones, poisoned: 0, ..hits });
    }
}

/// SHOOT-HIT, SHOOT-7PLUS.
fn roll_to_hit(play: &mut Play, unit: &Unit, volley: &Volley, group: &Shots, score: &mut Score) {
    let throw = Throw::by(unit, rule::SHOOT_HIT, Purpose::ToHit)
        .basis(format!("Ballistic Skill {}", volley.skill))
        .given(&group.modifiers);
    let first = throw.clone().each(play, group.count, group.needs.min(6));
    let (mut hits, mut sixes, mut ones) = (first.count(), first.showing(6), first.showing(1));
    if let Some((reroll, needs, rule)) = volley.reroll(group) {
        let count = if reroll == Reroll::Ones { ones } else { group.count - hits };
        let second = throw.clone().again(rule).each(play, count, needs);
        (hits, sixes, ones) = (hits + second.count(), sixes + second.showing(6), second.showing(1));
    }
    if let Some(needs) = group.follow_up() {
        let throw = Throw::by(unit, rule::SHOOT_7PLUS, Purpose::ToHit)
            .basis(format!("Needing {}", group.needs));
        (hits, sixes) = (throw.roll(play, hits, Reading::EachFrom(needs)).count(), 0);
    }
    score.hits += hits;
    score.sixes += sixes;
    score.ones += ones;
}
