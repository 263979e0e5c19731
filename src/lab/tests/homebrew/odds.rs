//! The odds agree with play for generated abilities.

use std::ops::Range;

use rayon::prelude::*;

use super::{author::Author, seeds};
use crate::{
    content::{Ability, Change, ChangeKind as Kind, Reroll, Rolling},
    odds::{Action, Spread, matchup},
    rules::{Event, tests::prelude::*},
};

const SAMPLES: u64 = 300;
const ROLLS: [Rolling; 5] = {
    use Rolling::*;
    [ToHit, ToWound, ArmourSave, WardSave, Regeneration]
};

impl Author {
    /// Something that bears on an attack, under conditions that no loss within a round changes.
    fn edge(&mut self) -> Change {
        use Special::*;
        let (roll, by) = (self.one_of(&ROLLS), self.one_of(&[-1, 1, 2]));
        let change = match self.one_of(&[
            Kind::Reroll,
            Kind::Reroll,
            Kind::Bonus,
            Kind::Grant,
            Kind::Add,
            Kind::Needs,
            Kind::Force,
        ]) {
            Kind::Reroll => Change::Reroll(roll, self.any::<Reroll>()),
            Kind::Bonus => Change::Bonus(roll, by),
            Kind::Add => {
                Change::Add(self.one_of(&[Stat::WS, Stat::BS, Stat::S, Stat::T, Stat::A]), by)
            }
            Kind::Needs => {
                let needs = Change::Needs(roll, self.number(2..=6));
                let at_worst = Change::AtWorst(roll, self.number(2..=6));
                self.one_of(&[needs, at_worst, Change::Passes(roll), Change::Unhindered(roll)])
            }
            Kind::Force => self.one_of(&[
                Change::Force(by),
                Change::Piercing(by),
                Change::Attacks(1),
                Change::Blunts(1),
                Change::Festers(4),
                Change::Hardy(4),
                Change::Critical(Rolling::ToWound, 5),
                Change::Critical(Rolling::ToHit, 5),
                Change::Unmodified(roll),
                Change::WoundsAgainst(Stat::I),
            ]),
            _ => {
                let dice = DiceExpr::d3(0);
                let rules =
                    [PoisonedAttacks, KillingBlow, CleavingBlow, ArmourBane(2), Hatred, Ward(4)];
                let rolled = [
                    MultipleHits(dice),
                    ExtraAttacks(dice),
                    RandomAttacks(dice),
                    MultipleWounds(dice),
                ];
                Change::Grant(self.one_of(&[&rules[..], &rolled].concat()))
            }
        };
        let is_fickle = |it: &crate::content::Condition| {
            use crate::content::Condition::*;
            matches!(
                it,
                Hurt | UnitStrength(_)
                    | Ranks(_)
                    | Outnumbers
                    | Near(..)
                    | WoundsLeft(_)
                    | Models(_)
                    | Overwhelmed
            )
        };
        let mut given = self.conditions(0..=1);
        given.retain(|it| !it.mentions(&is_fickle));
        let change = if self.chance(0.25) { Change::Against(vec![change]) } else { change };
        if given.is_empty() { change } else { Change::If(given, vec![change]) }
    }

    fn empower(&mut self, troop: Troop) -> Troop {
        let does = self.several(2..=5, Self::edge);
        let ability =
            Ability { name: format!("Knack {}", self.number(1..=999)), does, ..Ability::default() };
        troop.profile(|it| it.abilities.push(ability.into()))
    }
}

fn lost_by(target: Id, events: &[Event]) -> u16 {
    let is_over = |what: &What| {
        matches!(what, What::MeleeDecided { .. } | What::Began(_) | What::Panicked { .. })
    };
    let losses = events.iter().take_while(|it| !is_over(&it.what)).filter_map(|it| it.what.loss());
    losses.filter(|loss| loss.unit == target).map(|loss| loss.wounds).sum()
}

/// The odds with the abilities and without them, and a sample of play.
fn trial(seed: u64) -> ([Spread; 2], Vec<u16>) {
    let (mut author, shoots) = (Author::new(seed * 10), seed.is_multiple_of(3));
    let attacker =
        if shoots { shooters(10, Longbow).files(10) } else { cavalry(4).stat(Stat::A, 2) };
    let saves = [Special::Ward(6), Special::Regeneration(6)];
    let defender = infantry(10)
        .stat(Stat::W, 2)
        .wearing(Armour::HeavyArmour)
        .profile(|it| it.rules.extend(saves));
    let action = match shoots {
        true => Action::Shoot { inches: 10.0, moved: false, fire: Fire::Aimed },
        false => Action::Fight { charging: false },
    };
    let odds = |one: &Troop, other: &Troop| {
        matchup(&one.muster(0).into(), &other.muster(1).into(), action).unwrap().wounds
    };
    let plain = odds(&attacker, &defender);
    let (attacker, defender) = (author.empower(attacker), author.empower(defender));
    let able = odds(&attacker, &defender);
    // With a second shooter or melee waiting, the battle stops before and after this one.
    let (mut game, [unit, target, ..]) = Arena::at(if shoots { Shooting } else { Combat }).field([
        attacker,
        defender.blue(0.0, if shoots { 10.0 } else { 0.0 }),
        shooters(1, Longbow).red(30.0, 0.0),
        infantry(1).blue(30.0, if shoots { 10.0 } else { 0.0 }),
    ]);
    let order = if shoots { shot(unit, target) } else { Answer::Fight(unit) };
    let (start, battle) = (game.battle.snapshot(), &mut game.battle);
    let sample = (0..SAMPLES).map(|seed| {
        battle.restore(&start);
        battle.answer(Answer::TakeBack { answers: 0, seed }).unwrap();
        lost_by(target, &battle.answer(order.clone()).unwrap())
    });
    ([able, plain], sample.collect())
}

/// By how many standard errors a sample's mean is off. A fair one is off by 4.5 once in 150,000.
fn error(odds: &Spread, sample: &[u16]) -> f64 {
    let (size, mean) = (sample.len() as f64, odds.mean());
    let squares =
        odds.chances().iter().zip(0..).map(|(p, count)| p * (f64::from(count) - mean).powi(2));
    let found = sample.iter().copied().map(f64::from).sum::<f64>() / size;
    ((found - mean).abs() - 1.0 / size).max(0.0) / (squares.sum::<f64>() / size + 1e-12).sqrt()
}

fn assert_agree(seeds: Range<u64>) {
    let errors: Vec<_> = seeds
        .into_par_iter()
        .map(|seed| {
            let (odds, sample) = trial(seed);
            (seed, odds.each_ref().map(|odds| error(odds, &sample)))
        })
        .collect();
    let wrong: Vec<_> = errors.iter().filter(|(_, [able, _])| *able > 4.5).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    let telling = errors.iter().filter(|(_, [_, plain])| *plain > 4.5).count();
    assert!(telling * 3 > errors.len(), "odds that ignored abilities would pass: {errors:?}");
}

/// ABILITY-ROLL.
#[test]
fn the_odds_agree_with_play_for_generated_abilities() {
    assert_agree(0..18);
}

/// `ODDS=600..1200` tries others.
#[test]
#[ignore = "plays 180,000 rounds"]
fn the_odds_agree_with_play_for_many_generated_abilities() {
    assert_agree(seeds("ODDS", 0..600));
}
