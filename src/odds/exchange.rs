//! A round between two units, in which the losses of each thin its later attacks (COMBAT-LOSSES).

use std::collections::BTreeMap;

use super::{Spread, losses::Losses, nerve};
use crate::{
    content::{Rolling, Scenario},
    rules::{
        Id, Table, Tableau,
        combat::{self, Blow, Crush, Weight},
        damage::Pool,
        fears,
    },
};

/// The chance of each pair of losses, in wounds: the attacker's, and then the defender's.
type Losing = BTreeMap<[usize; 2], f64>;

/// All that one unit would do in the round, were it to lose nobody more.
#[derive(Default)]
struct Onslaught {
    impacts: Vec<Crush>,
    blows: Vec<Blow>,
    stomps: Vec<Crush>,
}

#[derive(Clone, Copy)]
enum Moment {
    Impact,
    Initiative(u8),
    Stomp,
}

/// The wounds that the second unit's troopers lose.
pub(super) fn wounds(scenario: &Scenario, tableau: &Tableau, units: [Id; 2]) -> Spread {
    let lives = tableau.table(scenario).lives(&tableau.units[&units[1]], Pool::Troopers);
    let mut lost = vec![0.0; usize::from(lives.left) + 1];
    losing(scenario, tableau, units)
        .into_iter()
        .for_each(|([_, theirs], chance)| lost[theirs] += chance);
    Spread::new(lost)
}

/// One that has charged has passed any Fear test.
pub(super) fn losing(scenario: &Scenario, tableau: &Tableau, units: [Id; 2]) -> Losing {
    let table = tableau.table(scenario);
    let outcomes = |nth: usize| {
        let [unit, enemy] = [nth, 1 - nth].map(|it| &tableau.units[&units[it]]);
        let tests = unit.deeds.charged.is_none() && fears(&table, unit, enemy);
        let afraid = if tests { 1.0 - nerve(&table.nerve_for(unit, Rolling::Fear)) } else { 0.0 };
        [(false, 1.0 - afraid), (true, afraid)].into_iter().filter(|&(_, chance)| chance > 0.0)
    };
    let mut all = Losing::new();
    for (ours, our_chance) in outcomes(0) {
        for (theirs, their_chance) in outcomes(1) {
            let mut tableau = tableau.clone();
            for (id, _) in units.into_iter().zip([ours, theirs]).filter(|&(_, afraid)| afraid) {
                tableau
                    .units
                    .get_mut(&id)
                    .into_iter()
                    .for_each(|unit| unit.conditions.afraid = true);
            }
            for (lost, chance) in round(scenario, &tableau, units) {
                *all.entry(lost).or_default() += chance * our_chance * their_chance;
            }
        }
    }
    all
}

fn round(scenario: &Scenario, tableau: &Tableau, units: [Id; 2]) -> Losing {
    let table = &tableau.table(scenario);
    let onslaughts = units.map(|id| onslaughts(scenario, tableau, id));
    let initiatives = (1..=10).rev().map(Moment::Initiative);
    let mut losing = Losing::from([([0, 0], 1.0)]);
    for moment in [Moment::Impact]
        .into_iter()
        .chain(initiatives)
        .chain([Moment::Stomp, Moment::Initiative(0)])
    {
        let mut next = Losing::new();
        for (lost, chance) in losing {
            let [ours, theirs] = [0, 1].map(|victim| {
                let striker = 1 - victim;
                let [by, target] = [striker, victim].map(|it| &tableau.units[&units[it]]);
                let losses = Losses::new(table, by, target, true).after(lost[victim]);
                onslaughts[striker][lost[striker]].at(moment, losses)
            });
            for (our_loss, our_chance) in ours.possible() {
                for (their_loss, their_chance) in theirs.possible() {
                    *next.entry([our_loss, their_loss]).or_default() +=
                        chance * our_chance * their_chance;
                }
            }
        }
        losing = next;
    }
    losing
}

/// What a unit would do after each number of wounds that it can lose.
fn onslaughts(scenario: &Scenario, tableau: &Tableau, id: Id) -> Vec<Onslaught> {
    let fresh = &tableau.units[&id];
    let lives = tableau.table(scenario).lives(fresh, Pool::Troopers);
    let (mut tableau, mut unit) = (tableau.clone(), fresh.clone());
    let after = |lost: u16| {
        match lost.checked_sub(1).map(|before| lives.of_next(before)) {
            // The last trooper stays on the table, for the sake of any character with it.
            Some(1) if unit.formation.models > 1 => {
                (unit.formation.models, unit.wounds.hurt) = (unit.formation.models - 1, 0);
                unit.deeds.round.slain += 1;
            }
            Some(2..) => unit.wounds.hurt += 1,
            _ => {}
        }
        tableau.units.insert(id, unit.clone());
        Onslaught::of(&tableau.table(scenario), id, lost < lives.left)
    };
    (0..=lives.left).map(after).collect()
}

impl Onslaught {
    fn of(table: &Table, id: Id, has_troopers: bool) -> Self {
        let Some(unit) = table.unit(id) else { return Self::default() };
        let is_alive = |striker: Id| striker != id || has_troopers;
        let crushes = |weight| {
            let all = combat::crushes(table, unit, weight).into_iter();
            all.filter(|crush| is_alive(crush.unit)).collect()
        };
        let blows = combat::blows(table, unit).into_iter().filter(|blow| is_alive(blow.unit));
        Self {
            impacts: crushes(Weight::Impact),
            blows: blows.collect(),
            stomps: crushes(Weight::Stomp),
        }
    }

    fn at(&self, moment: Moment, mut losses: Losses) -> Spread {
        match moment {
            Moment::Impact => self.impacts.iter().for_each(|crush| losses.crush(crush)),
            Moment::Initiative(step) => {
                let due = self.blows.iter().filter(|blow| blow.initiative == step);
                due.for_each(|blow| losses.blow(blow));
            }
            Moment::Stomp => self.stomps.iter().for_each(|crush| losses.crush(crush)),
        }
        losses.spread()
    }
}
