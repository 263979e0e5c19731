//! How many unsaved wounds a volley or a round of blows will cause.

use super::Spread;
use crate::{
    content::{DiceExpr, Harm, Special},
    rules::{
        Reading, Sway, Table, Unit,
        combat::{Blow, to_hit},
        damage::{Defence, TAKEN_ON},
        shooting::{Shots, Volley},
    },
};

/// The chance that one die shows this or more.
pub fn on_a_die(needs: Option<u8>) -> f64 {
    needs.map_or(0.0, |needs| f64::from(7_u8.saturating_sub(needs)) / 6.0)
}

/// The chance that a roll passes, once abilities have had it rolled again.
pub(super) fn passes(sway: &Sway, needs: Option<u8>) -> f64 {
    needs.map_or(0.0, |needs| sway.chances(needs).0)
}

/// The chance that a wound that is not saved does not close again.
pub(super) fn stays(defence: &Defence) -> f64 {
    let sixes = defence.wound.filter(|_| defence.cleaves).map(|it| defence.wounding.chances(it));
    let cloven = sixes.map_or(0.0, |(wounds, sixes)| {
        let others = (wounds - sixes) * (1.0 - passes(&defence.saving, defence.save(false)));
        if sixes > 0.0 { sixes / (sixes + others) } else { 0.0 }
    });
    1.0 - (1.0 - cloven) * passes(&defence.mending, defence.regeneration)
}

/// The chance that one hit costs a wound.
pub fn unsaved(defence: &Defence) -> f64 {
    through(defence) * stays(defence)
}

/// The same, before Regeneration.
pub(super) fn through(defence: &Defence) -> f64 {
    through_on(defence, defence.wound)
}

fn through_on(defence: &Defence, wounds_on: Option<u8>) -> f64 {
    let (wounds, sixes) = wounds_on.map_or((0.0, 0.0), |needs| defence.wounding.chances(needs));
    let unarmoured = |six| 1.0 - passes(&defence.saving, defence.save(six));
    (sixes * unarmoured(true) + (wounds - sixes) * unarmoured(false))
        * (1.0 - passes(&defence.warding, defence.ward))
        * (1.0 - on_a_die(defence.handled.then_some(TAKEN_ON)))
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
    /// For hits that need no roll.
    pub const SURE: Self = Self { hits: 1.0, poisons: 0.0 };

    fn new(needs: u8, sway: &Sway, poisoned: bool) -> Self {
        let (hits, sixes) = sway.chances(needs);
        Self { hits, poisons: if poisoned && (2..=6).contains(&needs) { sixes } else { 0.0 } }
    }

    pub fn of_blow(blow: &Blow) -> Self {
        Self::new(blow.needs(), &blow.sway, is_poisoned(&blow.harm))
    }

    fn of_shot(shots: &Shots, poisoned: bool) -> Self {
        let first = Self::new(shots.needs.min(6), &shots.sway, poisoned);
        let Some(needs) = shots.follow_up() else { return first };
        let hits = first.hits * on_a_die(Some(needs));
        Self { hits: hits + (1.0 - hits) * on_a_die(shots.last_chance()), poisons: 0.0 }
    }

    /// The chance that the attack is a Killing Blow that no ward stops.
    pub fn slays(self, defence: &Defence) -> f64 {
        let sixes = |needs: Option<u8>| needs.map_or(0.0, |it| defence.wounding.chances(it).1);
        let struck = (self.hits - self.poisons) * sixes(defence.wound)
            + self.poisons * sixes(defence.poisoned_wound());
        f64::from(defence.slays) * struck * (1.0 - passes(&defence.warding, defence.ward))
    }

    /// The chance that the attack wounds and is not saved, before Regeneration.
    pub fn through(self, defence: &Defence) -> f64 {
        (self.hits - self.poisons) * through(defence)
            + self.poisons * through_on(defence, defence.poisoned_wound())
    }

    fn unsaved(self, defence: &Defence) -> f64 {
        self.through(defence) * stays(defence)
    }
}

/// Unsaved wounds from shots that no special rule or spell affects.
pub fn plain_shots(shots: &Shots, defence: &Defence) -> Spread {
    Spread::of(shots.count, Accuracy::of_shot(shots, false).unsaved(defence))
}

/// The same from blows, by one Weapon Skill against another.
pub fn plain_blows(attacks: u16, skill: u8, guard: u8, defence: &Defence) -> Spread {
    let each = Accuracy::new(to_hit(skill, guard), &Sway::default(), false).unsaved(defence);
    Spread::of(attacks, if skill == 0 { 0.0 } else { each })
}

/// The shots of a volley that succeed, given the chance that each does.
pub(super) fn of_volley(volley: &Volley, chance: impl Fn(Accuracy) -> f64) -> Spread {
    let of_groups = |groups: &[Shots]| {
        groups.iter().fold(Spread::of(0, 0.0), |spread, shots| {
            if let Some(dice) = volley.harm.multiple_hits() {
                let hits = Accuracy::of_shot(shots, false).hits;
                let burst = |spread| with_attempts(spread, 1, Some(dice), chance(Accuracy::SURE));
                let none = Spread::of(0, 0.0);
                let rolls = with_attempts(none.clone(), shots.count, volley.bursts, hits);
                return spread
                    .plus(&rolls.then(|hits| (0..hits).fold(none.clone(), |sum, _| burst(sum))));
            }
            let each = chance(Accuracy::of_shot(shots, is_poisoned(&volley.harm)));
            with_attempts(spread, shots.count, volley.bursts, each)
        })
    };
    if volley.faltering.is_none() {
        return of_groups(&volley.groups);
    }
    let die = Spread::of_roll(DiceExpr { count: 1, sides: 6, bonus: 0 });
    let read = |face: u16| Some(Reading::Artillery.read(&[face as u8]) as u16).filter(|&it| it > 0);
    die.then(|first| die.then(|second| of_groups(&volley.barrage([first, second].map(read)))))
}

/// Adds so many attempts, each of which may stand for a roll of so many.
fn with_attempts(spread: Spread, count: u16, each: Option<DiceExpr>, chance: f64) -> Spread {
    let Some(dice) = each else { return spread.and(count, chance) };
    let one_model = Spread::of_roll(dice).then(|attempts| Spread::of(attempts, chance));
    (0..count).fold(spread, |spread, _| spread.plus(&one_model))
}

/// Unsaved wounds on the target's troopers, before Multiple Wounds and a bolt's later hits.
pub fn volley(table: &Table, unit: &Unit, target: &Unit, volley: &Volley) -> Spread {
    volley.parts().fold(Spread::of(0, 0.0), |spread, part| {
        let defence = Defence::of(table, Some(unit), target, &part.harm, part.attack);
        spread.plus(&of_volley(part, |accuracy| accuracy.unsaved(&defence)))
    })
}

/// Unsaved wounds, if every attack is made.
pub fn blows(table: &Table, blows: &[Blow]) -> Spread {
    blows.iter().fold(Spread::of(0, 0.0), |spread, blow| {
        let Some((unit, target)) = table.unit(blow.unit).zip(table.unit(blow.target)) else {
            return spread;
        };
        let defence = Defence::of(table, Some(unit), target, &blow.harm, blow.attack);
        with_attempts(spread, blow.attacks, blow.each, Accuracy::of_blow(blow).unsaved(&defence))
    })
}
