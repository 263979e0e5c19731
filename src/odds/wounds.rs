//! How many wounds a volley or a round of blows will cause.

use crate::{
    content::{DiceExpr, Reroll, Special},
    rules::{
        Table, Unit,
        combat::{Blow, to_hit},
        damage::Defence,
        shooting::{Shots, Volley},
    },
};

/// The chance of each count, from none upwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread(Vec<f64>);

impl Spread {
    /// The successes among so many tries.
    pub fn of(tries: u16, each: f64) -> Self {
        Self(vec![1.0]).and(tries, each)
    }

    fn and(mut self, tries: u16, each: f64) -> Self {
        for _ in 0..tries {
            let failed = self.0.iter().map(|chance| chance * (1.0 - each)).chain([0.0]);
            let passed = [0.0].into_iter().chain(self.0.iter().map(|chance| chance * each));
            self.0 = failed.zip(passed).map(|(failed, passed)| failed + passed).collect();
        }
        self
    }

    /// One of several spreads, each as likely.
    fn one_of(spreads: &[Self]) -> Self {
        let longest = spreads.iter().map(|it| it.0.len()).max().unwrap_or(0);
        let share = |count| {
            spreads.iter().filter_map(|it| it.0.get(count)).sum::<f64>() / spreads.len() as f64
        };
        Self((0..longest).map(share).collect())
    }

    pub fn chances(&self) -> &[f64] {
        &self.0
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().zip(0..).map(|(chance, count)| chance * f64::from(count)).sum()
    }

    pub fn at_least(&self, count: usize) -> f64 {
        self.0.iter().skip(count).sum()
    }
}

/// The chance that one die shows this or more.
pub fn on_a_die(needs: Option<u8>) -> f64 {
    needs.map_or(0.0, |needs| f64::from(7_u8.saturating_sub(needs)) / 6.0)
}

/// The chance that one hit costs a wound.
pub fn unsaved(defence: &Defence) -> f64 {
    unsaved_on(defence, defence.wound)
}

fn unsaved_on(defence: &Defence, wounds_on: Option<u8>) -> f64 {
    let sixes = on_a_die(wounds_on.map(|_| 6));
    let through = |six| 1.0 - on_a_die(defence.save(six));
    (sixes * through(true) + (on_a_die(wounds_on) - sixes) * through(false))
        * (1.0 - on_a_die(defence.ward))
        * (1.0 - on_a_die(defence.regeneration))
}

/// The chance that one attack costs a wound. `again` is the share of dice re-rolled, and their need.
fn one_attack(needs: u8, again: (f64, u8), poisoned: bool, defence: &Defence) -> f64 {
    let hits = on_a_die(Some(needs)) + again.0 * on_a_die(Some(again.1));
    let venom = if poisoned { (1.0 + again.0) / 6.0 } else { 0.0 };
    (hits - venom) * unsaved(defence) + venom * unsaved_on(defence, defence.poisoned_wound())
}

fn one_shot(shots: &Shots, reroll: Option<(Reroll, u8)>, poisoned: bool, defence: &Defence) -> f64 {
    let needs = shots.needs.min(6);
    let again = reroll.map_or((0.0, 6), |(dice, then)| match dice {
        Reroll::Ones => (1.0 / 6.0, then),
        Reroll::Misses => (1.0 - on_a_die(Some(needs)), then),
    });
    one_attack(needs, again, poisoned && shots.follow_up().is_none(), defence)
        * on_a_die(shots.follow_up().or(Some(1)))
}

/// Unsaved wounds from shots that no special rule or spell affects.
pub fn plain_shots(shots: &Shots, defence: &Defence) -> Spread {
    Spread::of(
        shots.count,
        one_shot(shots, shots.second_chance().map(|needs| (Reroll::Misses, needs)), false, defence),
    )
}

/// The same from blows, by one Weapon Skill against another.
pub fn plain_blows(attacks: u16, skill: u8, guard: u8, defence: &Defence) -> Spread {
    let each = one_attack(to_hit(skill, guard), (0.0, 6), false, defence);
    Spread::of(attacks, if skill == 0 { 0.0 } else { each })
}

/// Unsaved wounds on the target's troopers, before Multiple Wounds and a bolt's later hits.
pub fn volley(table: &Table, unit: &Unit, target: &Unit, volley: &Volley) -> Spread {
    let defence = Defence::of(table, target, &table.harm_to(target, unit, &volley.harm), false);
    let poisoned = volley.harm.rules.contains(&Special::PoisonedAttacks);
    let each = |shots: &Shots| {
        one_shot(
            shots,
            volley.reroll(shots).map(|(dice, needs, _)| (dice, needs)),
            poisoned,
            &defence,
        )
    };
    let fired = |times: u16| {
        volley
            .groups
            .iter()
            .fold(Spread::of(0, 0.0), |spread, shots| spread.and(shots.count * times, each(shots)))
    };
    Spread::one_of(
        &totals(volley.bursts.unwrap_or(DiceExpr::fixed(1)))
            .into_iter()
            .map(fired)
            .collect::<Vec<_>>(),
    )
}

/// The total of every throw of a few dice.
fn totals(dice: DiceExpr) -> Vec<u16> {
    let add_a_die = |totals: Vec<i16>, _| {
        totals
            .iter()
            .flat_map(|total| (1..=dice.sides).map(move |face| total + i16::from(face)))
            .collect()
    };
    (0..dice.count)
        .fold(vec![dice.bonus.into()], add_a_die)
        .into_iter()
        .map(|total| total.max(0) as u16)
        .collect()
}

/// Unsaved wounds, if every attack is made.
pub fn blows(table: &Table, blows: &[Blow]) -> Spread {
    blows.iter().fold(Spread::of(0, 0.0), |spread, blow| {
        let Some((unit, target)) = table.unit(blow.unit).zip(table.unit(blow.target)) else {
            return spread;
        };
        let needs = blow.needs();
        let again = if blow.hateful { 1.0 - on_a_die(Some(needs)) } else { 0.0 };
        let poisoned = blow.harm.rules.contains(&Special::PoisonedAttacks);
        let defence = Defence::of(table, target, &table.harm_to(target, unit, &blow.harm), true);
        spread.and(blow.attacks, one_attack(needs, (again, needs), poisoned, &defence))
    })
}
