//! A player that may give any legal answer, so that whole games try the corners of the rules.
//! It leans towards the enemy, or its games would have no fighting.

use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    geometry::Facing,
    rules::{
        Aftermath, Answer, Ask, Battle, Prompt, Reaction, Table, Unit, candidates,
        magic::{self, Occasion},
        movement::{Mover, Pace},
    },
};

/// With more units than this to choose from, it looks at the orders of only so many.
const MOST_WEIGHED: usize = 6;

pub(super) fn choose(battle: &Battle, prompt: &Prompt, seed: u64) -> Option<Answer> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (table, ask) = (battle.table(), &prompt.ask);
    let wish = match ask {
        _ if rng.random_bool(0.01) => table.lastings.choose(rng).map(|it| Answer::Release(it.id)),
        Ask::Move { .. } => Some(order(&table, ask, rng).unwrap_or(Answer::Done)),
        Ask::Deploy { .. } | Ask::Shoot { .. } | Ask::Charge { .. }
            if ask.units().len() > MOST_WEIGHED =>
        {
            return few_of(&table, prompt, rng).choose_weighted(rng, appeal).ok().cloned();
        }
        _ => None,
    };
    wish.filter(|wish| battle.check(wish).is_ok()).or_else(|| {
        let candidates = battle.candidates();
        candidates.choose_weighted(rng, appeal).ok().cloned()
    })
}

fn few_of(table: &Table, prompt: &Prompt, rng: &mut ChaCha8Rng) -> Vec<Answer> {
    let mut few = prompt.clone();
    if let Ask::Deploy { units, .. } | Ask::Shoot { units, .. } | Ask::Charge { units } =
        &mut few.ask
    {
        units.shuffle(rng);
        // Those that must charge stay in the list, since nothing else is legal until they have.
        units.sort_by_key(|&id| !table.unit(id).is_some_and(|unit| unit.conditions.must_charge));
        units.truncate(MOST_WEIGHED);
    }
    candidates(table, &few)
}

fn appeal(answer: &Answer) -> u32 {
    match answer {
        Answer::Charge { .. } | Answer::Shoot { .. } | Answer::FireAt { .. } => 8,
        Answer::Cast(_) | Answer::React(Reaction::Hold | Reaction::StandAndShoot(_)) => 4,
        Answer::Aftermath(Aftermath::Restrain) => 1,
        Answer::Channel { .. } | Answer::DeployIn { .. } | Answer::Aftermath(_) => 2,
        _ => 1,
    }
}

/// One order in Remaining Moves. The unit is picked first: sampling every unit's moves is slow.
fn order(table: &Table, ask: &Ask, rng: &mut ChaCha8Rng) -> Option<Answer> {
    if let Some(&wizard) = ask.wizards().choose(rng).filter(|_| rng.random_bool(0.4)) {
        let casts: Vec<_> = magic::casts(table, wizard, Occasion::Moves).collect();
        return casts.choose(rng).cloned().map(Answer::Cast);
    }
    let units = ask.units().iter().filter_map(|&id| table.unit(id));
    let mut willing: Vec<_> = units
        .filter(|unit| rng.random_bool(if unit.company.host.is_some() { 0.05 } else { 0.8 }))
        .collect();
    while !willing.is_empty() {
        let unit = willing.swap_remove(rng.random_range(0..willing.len()));
        if let Some(answer) = wander(table, unit, rng) {
            return Some(answer);
        }
    }
    None
}

fn wander(table: &Table, unit: &Unit, rng: &mut ChaCha8Rng) -> Option<Answer> {
    let mover = Mover::new(table, unit, if rng.random_bool(0.6) { Pace::Free } else { Pace::Walk });
    let legs = if rng.random_bool(0.7) {
        let enemy = Table::nearest(unit, table.enemies_of(unit.side))?.centre();
        let way = Facing::along(enemy - unit.centre());
        let behind = unit.placement.pose.facing.turn_to(way).abs() > 80.0;
        let to = if behind { unit.centre() } else { enemy };
        mover.plan(to, behind.then_some(way))?.0
    } else {
        mover.samples().choose(rng)?.clone()
    };
    Some(Answer::Move { unit: unit.id, legs })
}
