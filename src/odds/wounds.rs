//! How many unsaved wounds a volley or a round of blows will cause.

use super::Spread;
use crate::{
    content::{Harm, Reroll, Special},
    rules::{
        Table, Unit,
        combat::{Blow, to_hit},
        damage::Defence,
        shooting::{Shots, Volley},
    },
};

/// The chance that one die shows this or more.
pub fn on_a_die(needs: Option<u8>) -> f64 {
    needs.map_or(0.0, |needs| f64::from(7_u8.saturating_sub(needs)) / 6.0)
}

/// The chance that one hit costs a wound.
pub fn unsaved(defence: &Defence) -> f64 {
    through(defence) * (1.0 - on_a_die(defence.regeneration))
}

/// The same, before Regeneration.
pub(super) fn through(defence: &Defence) -> f64 {
    through_on(defence, defence.wound)
}

fn through_on(defence: &Defence, wounds_on: Option<u8>) -> f64 {
    let sixes = on_a_die(wounds_on.map(|_| 6));
    let unarmoured = |six| 1.0 - on_a_die(defence.save(six));
    (sixes * unarmoured(true) + (on_a_die(wounds_on) - sixes) * unarmoured(false))
        * (1.0 - on_a_die(defence.ward))
}

/// The chances that one attack hits, and that it does so with poison.
#[derive(Clone, Copy)]
pub(super) struct Accuracy {
    pub hits: f64,
    poisons: f64,
}

fn is_poisoned(harm: &Harm) -> bool {
    harm.rules.contains(&Special::PoisonedAttacks)
}

impl Accuracy {
    fn new(needs: u8, reroll: Option<(Reroll, u8)>, poisoned: bool) -> Self {
        let first = on_a_die(Some(needs));
        let (again, second) = reroll.map_or((0.0, 0.0), |(dice, then)| {
            (if dice == Reroll::Ones { 1.0 / 6.0 } else { 1.0 - first }, on_a_die(Some(then)))
        });
        Self { hits: first + again * second, poisons: f64::from(poisoned) * (1.0 + again) / 6.0 }
    }

    pub fn of_blow(blow: &Blow) -> Self {
        let reroll = blow.hateful.then_some((Reroll::Misses, blow.needs()));
        Self::new(blow.needs(), reroll, is_poisoned(&blow.harm) && blow.needs() > 1)
    }

    fn of_shot(shots: &Shots, reroll: Option<(Reroll, u8)>, poisoned: bool) -> Self {
        let first = Self::new(shots.needs.min(6), reroll, poisoned);
        let Some(needs) = shots.follow_up() else { return first };
        let hits = first.hits * on_a_die(Some(needs));
        let rescued = on_a_die(shots.second_chance().filter(|_| reroll.is_none()));
        Self { hits: hits + (1.0 - hits) * rescued, poisons: 0.0 }
    }

    /// The chance that the attack wounds and is not saved, before Regeneration.
    pub fn through(self, defence: &Defence) -> f64 {
        (self.hits - self.poisons) * through(defence)
            + self.poisons * through_on(defence, defence.poisoned_wound())
    }

    fn unsaved(self, defence: &Defence) -> f64 {
        self.through(defence) * (1.0 - on_a_die(defence.regeneration))
    }
}

/// Unsaved wounds from shots that no special rule or spell affects.
pub fn plain_shots(shots: &Shots, defence: &Defence) -> Spread {
    let reroll = shots.reroll().map(|needs| (Reroll::Misses, needs));
    Spread::of(shots.count, Accuracy::of_shot(shots, reroll, false).unsaved(defence))
}

/// The same from blows, by one Weapon Skill against another.
pub fn plain_blows(attacks: u16, skill: u8, guard: u8, defence: &Defence) -> Spread {
    let each = Accuracy::new(to_hit(skill, guard), None, false).unsaved(defence);
    Spread::of(attacks, if skill == 0 { 0.0 } else { each })
}

/// The shots of a volley that succeed, given the chance that each does.
pub(super) fn of_volley(volley: &Volley, chance: impl Fn(Accuracy) -> f64) -> Spread {
    volley.groups.iter().fold(Spread::of(0, 0.0), |spread, shots| {
        let reroll = volley.reroll(shots).map(|(dice, needs, _)| (dice, needs));
        let each = chance(Accuracy::of_shot(shots, reroll, is_poisoned(&volley.harm)));
        let Some(dice) = volley.bursts else { return spread.and(shots.count, each) };
        let one_model = Spread::of_roll(dice).then(|shots| Spread::of(shots, each));
        (0..shots.count).fold(spread, |spread, _| spread.plus(&one_model))
    })
}

/// Unsaved wounds on the target's troopers, before Multiple Wounds and a bolt's later hits.
pub fn volley(table: &Table, unit: &Unit, target: &Unit, volley: &Volley) -> Spread {
    volley.parts().fold(Spread::of(0, 0.0), |spread, part| {
        let defence = Defence::of(table, target, &table.harm_to(target, unit, &part.harm), false);
        spread.plus(&of_volley(part, |accuracy| accuracy.unsaved(&defence)))
    })
}

/// Unsaved wounds, if every attack is made.
pub fn blows(table: &Table, blows: &[Blow]) -> Spread {
    blows.iter().fold(Spread::of(0, 0.0), |spread, blow| {
        let Some((unit, target)) = table.unit(blow.unit).zip(table.unit(blow.target)) else {
            return spread;
        };
        let defence = Defence::of(table, target, &table.harm_to(target, unit, &blow.harm), true);
        spread.and(blow.attacks, Accuracy::of_blow(blow).unsaved(&defence))
    })
}
