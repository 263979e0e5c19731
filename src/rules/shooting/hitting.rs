//! Rolling to hit with missiles (SHOOT-HIT, SHOOT-7PLUS, WM-BOLT, WM-ORGAN-GUN).

use super::{
    Declared, Fire, Shots, Volley,
    artillery::{artillery_die, misfire, traverse},
    volley_with,
};
use crate::{
    content::{Harm, Purpose, Rolling, Special},
    rules::{
        Action, ActionKind, Clash, Deed, Id, Play, Throw, Unit, What, ability,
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

pub(super) fn fire_volley(play: &mut Play, Declared { unit: id, target, fire, weapon }: Declared) {
    let Some((unit, enemy)) = play.unit(id).zip(play.unit(target)) else { return };
    let Ok(volley) = volley_with(&play.table(), &unit, weapon, &enemy, fire) else { return };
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

fn loose(play: &mut Play, unit: &Unit, target: Id, mut volley: Volley, fire: Fire) {
    let (id, Some(enemy)) = (unit.id, play.unit(target)) else { return };
    if let Some(dice) = volley.bursts {
        for group in &mut volley.groups {
            let throw = Throw::by(unit, rule::SR_MULTI_SHOT, Purpose::NumberOfShots);
            group.count = throw.for_each_model(play, group.count, dice);
        }
    }
    if volley.faltering.is_some() {
        let throw =
            Throw::by(unit, rule::WM_ORGAN_GUN, Purpose::Artillery).basis("Number of shots");
        let dice = [throw.clone(), throw].map(|throw| artillery_die(play, unit, throw));
        if let ([None, None], Some(weapon)) = (dice, volley.weapon_of(unit)) {
            let at = enemy.centre().into();
            play.emit(rule::WM_ORGAN_GUN, What::Bombarded { unit: id, weapon: volley.weapon, at });
            return misfire(play, unit, weapon);
        }
        volley.groups = volley.barrage(dice);
    }
    let shots = volley.groups.iter().map(|group| group.count).sum();
    play.emit(rule::SHOOT_WHO, What::Shot { unit: id, target, weapon: volley.weapon, shots });
    let mut score = Score::default();
    for group in &volley.groups {
        roll_to_hit(play, (unit, &enemy), &volley, group, &mut score);
    }
    ability::rolled_to_hit(
        play,
        &Clash::attack(unit, &enemy, volley.attack),
        score.hits,
        score.ones,
    );
    if score.hits > 0 && magic::eludes(play, &enemy) {
        (score.hits, score.sixes) = (0, 0);
    }
    if let Some(dice) = volley.harm.multiple_hits().filter(|_| score.hits > 0) {
        let throw = Throw::by(unit, rule::SR_MULTI_SHOT, Purpose::NumberOfHits);
        (score.hits, score.sixes) = (throw.for_each_model(play, score.hits, dice), 0);
    }
    let poisoned =
        if volley.harm.rules.contains(&Special::PoisonedAttacks) { score.sixes } else { 0 };
    let hits = Hits { poisoned, ..Hits::new(score.hits, &volley.harm, Some(unit), volley.attack) };
    let toll = shower(play, target, &hits);
    for harm in volley.skewers().filter(|_| score.hits > 0) {
        play.tell(rule::WM_BOLT, target, "the bolt passes on to the next model");
        shower(play, target, &Hits::new(1, &harm, Some(unit), volley.attack));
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
    /// An organ gun's shots, after two artillery dice. Nothing stands for a misfire.
    pub fn barrage(&self, dice: [Option<u16>; 2]) -> Vec<Shots> {
        let groups = self.faltering.as_ref().filter(|_| dice.contains(&None));
        let each: u16 = dice.into_iter().flatten().sum();
        let groups = groups.unwrap_or(&self.groups).iter();
        groups.map(|shots| Shots { count: shots.count * each, ..shots.clone() }).collect()
    }

    /// A bolt's hits after its first, each weaker than the last.
    pub fn skewers(&self) -> impl Iterator<Item = Harm> {
        let strengths = (1..self.harm.strength).rev().take(self.pierces.into());
        strengths.map(|strength| Harm { strength, ..self.harm.clone() })
    }
}

fn roll_to_hit(
    play: &mut Play,
    (unit, target): (&Unit, &Unit),
    volley: &Volley,
    group: &Shots,
    score: &mut Score,
) {
    let clash = Clash::attack(unit, target, volley.attack).with(&volley.harm);
    let remarks = play.table().during(&clash).attack_remarks(unit, target, Rolling::ToHit, false);
    let throw = Throw::by(unit, rule::SHOOT_HIT, Purpose::ToHit)
        .basis(format!("Ballistic Skill {}", group.skill))
        .remarking(remarks);
    let first = group.sway.each(play, throw.clone(), group.count, group.needs.min(6));
    let (mut hits, ones) = (first.passed, first.ones);
    let sixes = if (2..=6).contains(&group.needs) { first.sixes } else { 0 };
    if let Some(needs) = group.follow_up() {
        let second = Throw::by(unit, rule::SHOOT_7PLUS, Purpose::ToHit)
            .basis(format!("Needing {}", group.needs));
        hits = second.each(play, hits, needs).count();
        if let Some(needs) = group.last_chance() {
            let throw = throw.given(&group.sway.modifiers).again(rule::SHOOT_HIT);
            hits += throw.each(play, group.count - hits, needs).count();
        }
    }
    score.hits += hits;
    score.sixes += sixes;
    score.ones += ones;
}
