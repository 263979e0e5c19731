//! The few plans that are worth trying out.

use crate::{
    computer::{Caution, quick},
    content::Side,
    rules::{
        Answer, Ask, Battle, Leg, Prompt, Table, Topic, Unit,
        movement::{Mover, Pace},
    },
};

/// The points by which another option must beat the quick player's, since trials are noisy.
const NOISE_MARGIN: f64 = 8.0;
/// A charge that the quick player rates below this is not tried.
const HOPELESS: f64 = -60.0;
/// The shares of the quick player's ratings that count beside the trials, which see the same.
const CHARGE_TRUST: f64 = 0.2;
const SAFETY_TRUST: f64 = 0.3;
/// How many moves are tried for a unit.
const MOVES: usize = 4;

pub(super) struct Plan {
    /// The answer to give now, and those that would follow it.
    pub orders: Vec<Answer>,
    /// What it is worth in ways that a trial is too short to show.
    pub bias: f64,
}

/// None where the quick player's answer will do.
pub(super) fn all(battle: &Battle, prompt: &Prompt, caution: Caution) -> Vec<Plan> {
    match &prompt.ask {
        // Daemons score no points to judge by.
        _ if prompt.side == Side::Neutral => Vec::new(),
        Ask::Charge { .. } => charges(battle, &prompt.ask),
        ask @ Ask::Move { .. } => {
            let table = &battle.table();
            let order = quick::marching_order(table, ask);
            let casts = matches!(quick::choose(battle, prompt, caution), Some(Answer::Cast(_)));
            let each =
                (0..order.len()).map(|nth| moves(table, order[nth], &order[nth + 1..], Pace::Free));
            each.take_while(|_| !casts).find(|plans| !plans.is_empty()).unwrap_or_default()
        }
        Ask::Choose { topic, options, .. } if is_weighty(*topic) => {
            let usual = quick::choose(battle, prompt, caution);
            let plan = |option: &Answer| Plan {
                orders: vec![option.clone()],
                bias: if usual.as_ref() == Some(option) { NOISE_MARGIN } else { 0.0 },
            };
            options.iter().map(plan).collect()
        }
        _ => Vec::new(),
    }
}

fn is_weighty(topic: Topic) -> bool {
    use Topic::*;
    matches!(topic, Reaction | Redirect | Aftermath | Challenge | Accept | Stubborn)
}

/// None, each alone, each pair against one target, and all that look good.
fn charges(battle: &Battle, ask: &Ask) -> Vec<Plan> {
    let mut rated = quick::charges(&battle.table(), ask);
    rated.retain(|charge| charge.gain > HOPELESS && charge.arrives > 0.25);
    rated.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    rated.truncate(6);
    let mut sets = vec![Vec::new()];
    for (nth, one) in rated.iter().enumerate() {
        sets.push(vec![one]);
        let allies = rated[..nth].iter().filter(|other| other.target == one.target);
        sets.extend(allies.map(|other| vec![other, one]));
    }
    let gainful: Vec<_> = rated.iter().filter(|charge| charge.gain > 0.0).collect();
    if gainful.len() > 1 {
        sets.push(gainful);
    }
    let plans = sets.into_iter().map(|set| Plan {
        orders: set.iter().map(|charge| charge.answer()).chain([Answer::Done]).collect(),
        bias: CHARGE_TRUST * set.iter().map(|charge| charge.gain.min(1e3)).sum::<f64>(),
    });
    plans.filter(|plan| battle.check(&plan.orders[0]).is_ok()).collect()
}

/// Standing still and a few unlike moves, each followed by what the rest of the army would do.
/// With no enemy near enough to charge, there is only the move that looks best.
pub(super) fn moves(table: &Table, unit: &Unit, later: &[&Unit], pace: Pace) -> Vec<Plan> {
    let ranked = |unit| {
        let mut move_options = quick::move_options(table, unit, pace);
        move_options.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        move_options
    };
    let mut unlike = Vec::<quick::MoveOption>::new();
    for stride in ranked(unit) {
        let alike = |other: &quick::MoveOption| {
            other.end.at.vector().distance(stride.end.at.vector()) < 2.5
                && other.end.facing.turn_to(stride.end.facing).abs() < 25.0
        };
        if unlike.len() < MOVES && !unlike.iter().any(alike) {
            unlike.push(stride);
        }
    }
    let exposed = |stride: &quick::MoveOption| {
        let tray = unit.footprint_at(stride.end, unit.formation.files);
        table.enemies_of(unit.side).any(|it| it.footprint().within(table.charge_reach(it), &tray))
    };
    if !unlike.iter().any(exposed) {
        let best = unlike.into_iter().next().filter(|it| it.gain > 0.0);
        return Vec::from_iter(best.map(|it| Plan { orders: vec![it.answer], bias: 0.0 }));
    }
    let best = |&unit| ranked(unit).into_iter().next().filter(|it| it.gain > 0.0);
    let rest: Vec<_> = later.iter().filter_map(best).map(|it| it.answer).collect();
    let plan = |first: Answer, bias| Plan {
        orders: [first].into_iter().chain(rest.clone()).collect(),
        bias,
    };
    let still = vec![if unit.roams() { Leg::Roam(unit.placement.pose) } else { Leg::Advance(0.0) }];
    let may_stand = Mover::new(table, unit, pace).route(&still).is_ok();
    let stand = may_stand.then(|| plan(Answer::Move { unit: unit.id, legs: still }, 0.0));
    let bias = |stride: &quick::MoveOption| stride.gain - (1.0 - SAFETY_TRUST) * stride.safety;
    unlike.iter().map(|it| plan(it.answer.clone(), bias(it))).chain(stand).collect()
}
