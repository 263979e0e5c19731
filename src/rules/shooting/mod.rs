//! The Shooting phase.

mod artillery;
mod breath;
mod cannon;
mod column;
mod declaration;
mod hitting;
mod parts;
mod shooters;
mod volley;

pub use artillery::bombardment;
pub(super) use artillery::jam;
use bevy_ecs::prelude::*;
pub use breath::harm as breath;
pub use column::flames;
pub use declaration::Declared;
pub(super) use declaration::shoot;
pub use parts::volley_with;
use serde::{Deserialize, Serialize};
pub use volley::{Shots, Volley, check_may_shoot, volley};

use super::{
    Answer, Ask, Form, Id, Legal, Play, Table, Unit,
    agenda::Task,
    ensure,
    magic::{self, Occasion},
    movement, refusal, rule,
};
use crate::{
    content::{Allowed, Engine, RuleId, Special},
    geometry::Vector,
};

/// How a unit shoots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fire {
    Aimed,
    /// Multiple Shots.
    Rapid,
    /// Stand and shoot.
    Reaction,
    RapidReaction,
    Grapeshot,
    /// A stone thrower's shot at what it cannot see.
    Indirect,
}

impl Fire {
    fn is_rapid(self) -> bool {
        matches!(self, Self::Rapid | Self::RapidReaction)
    }

    fn is_reaction(self) -> bool {
        matches!(self, Self::Reaction | Self::RapidReaction)
    }

    /// The same, with one shot to a model.
    fn single(self) -> Self {
        if self.is_reaction() { Self::Reaction } else { Self::Aimed }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Offer,
    Choose(Declared),
    Evade(Declared),
    /// Its target has had the chance to evade.
    Resume(Declared),
}

pub(super) fn begin(mut play: Play) {
    magic::compel(&mut play, Occasion::Shooting, None);
    play.then(Step::Offer);
    let (table, side) = (play.table(), play.active());
    for id in table.ids(|it| {
        it.side == side && it.company.host.is_none() && table.has(it, Special::ReserveMove)
    }) {
        play.then(movement::Step::ReserveMove(id));
    }
}

pub(super) fn resolve(In((step, answer)): Task<Step>, mut play: Play) {
    match step {
        Step::Offer => take_order(&mut play, answer),
        Step::Choose(shot) => shot.choose(&mut play, answer),
        Step::Evade(shot) => shot.evade(&mut play, answer),
        Step::Resume(shot) => shot.resume(&mut play),
    }
}

fn take_order(play: &mut Play, answer: Option<Answer>) {
    match answer {
        None => return offer(play),
        Some(Answer::Shoot { unit, target, fire }) => shoot(play, unit, target, fire),
        Some(Answer::FireAt { unit, spot }) => {
            match play.unit(unit).and_then(|it| engine_of(&it)) {
                Some(Engine::Ball) => cannon::fire_ball(play, unit, spot.vector()),
                Some(Engine::Column) => column::throw_fire(play, unit, spot.vector()),
                _ => breath::breathe(play, unit, spot.vector()),
            }
        }
        Some(Answer::Cast(cast)) => magic::attempt(play, cast),
        Some(_) => return,
    }
    play.then(Step::Offer);
}

pub fn engine_of(unit: &Unit) -> Option<Engine> {
    unit.profile.usual_missile()?.engine
}

fn offer(play: &mut Play) {
    let (table, side) = (play.table(), play.active());
    let units = table.ids(|unit| {
        unit.side == side && unit.is_on_table() && orders(&table, unit).next().is_some()
    });
    let wizards = magic::casters(&table, side, Occasion::Shooting);
    play.ask(side, rule::SHOOT_WHO, "shoot and cast missiles", Ask::Shoot { units, wizards });
}

/// Whether a unit shoots at a spot, with a cannon, a fire thrower or its breath.
pub fn aims_at_a_spot(table: &Table, unit: &Unit) -> bool {
    matches!(engine_of(unit), Some(Engine::Ball | Engine::Column))
        || breath::harm(table, unit).is_some()
}

/// The ways in which its weapon can be fired at a unit.
pub fn modes(table: &Table, unit: &Unit) -> &'static [Fire] {
    let Some(weapon) = unit.missiles().next() else { return &[] };
    match weapon.engine {
        Some(Engine::Ball) if weapon.lesser.is_some() => &[Fire::Grapeshot],
        Some(Engine::Ball | Engine::Column) => &[],
        Some(Engine::Stone(_)) => &[Fire::Aimed, Fire::Indirect],
        _ if volley::can_fire_rapidly(table, unit) => &[Fire::Aimed, Fire::Rapid],
        _ => &[Fire::Aimed],
    }
}

/// Whether an order to shoot is legal. If so, the template that it puts at risk, if it has one.
pub fn check(table: &Table, order: &Answer) -> Legal<Option<Form>> {
    match *order {
        Answer::Shoot { unit, target, fire } => {
            let (unit, target) = (table.named(unit)?, table.named(target)?);
            check_may_shoot(table, unit, fire)?;
            ensure(
                modes(table, unit).contains(&fire),
                if fire == Fire::Rapid { rule::SR_MULTI_SHOT } else { rule::SHOOT_WHO },
                "Its weapon cannot be fired in that way",
            )?;
            match engine_of(unit) {
                Some(Engine::Ball | Engine::Stone(_)) => bombardment(table, unit, target, fire),
                _ => volley(table, unit, target, fire).map(|_| None),
            }
        }
        Answer::FireAt { unit, spot } => {
            let unit = table.named(unit)?;
            match engine_of(unit) {
                Some(Engine::Ball) => cannon::longest_track(table, unit, spot.vector()).map(Some),
                Some(Engine::Column) => column::check(table, unit, spot.vector()).map(Some),
                _ => breath::flame(table, unit, spot.vector()).map(Some),
            }
        }
        _ => Err(refusal(rule::SHOOT_WHO, "That is no order to shoot")),
    }
}

/// The enemy units, and the characters in them who stand out from their troopers (CHAR-LOOKOUT).
pub fn targets<'a>(table: &'a Table, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
    let enemies = table.enemies_of(unit.side).flat_map(|enemy| table.party(enemy));
    let picks_out = table.can(unit, Allowed::PickOut);
    enemies.filter(move |enemy| picks_out || stands_out(table, enemy))
}

fn stands_out(table: &Table, target: &Unit) -> bool {
    target.company.host.is_none() || !table.body(target).blends_with(target)
}

/// A unit's legal orders to shoot. Spots are sampled.
pub fn orders<'a>(table: &'a Table, unit: &'a Unit) -> impl Iterator<Item = Answer> {
    let (modes, aims) = (modes(table, unit), aims_at_a_spot(table, unit));
    let is_armed = aims || !modes.is_empty();
    let wished = targets(table, unit).take_while(move |_| is_armed).flat_map(move |enemy| {
        let shots =
            modes.iter().map(|&fire| Answer::Shoot { unit: unit.id, target: enemy.id, fire });
        let aims = aims && enemy.company.host.is_none();
        let spots = if aims { spots_for(table, unit, enemy) } else { Vec::new() };
        shots.chain(
            spots.into_iter().map(|spot| Answer::FireAt { unit: unit.id, spot: spot.into() }),
        )
    });
    wished.filter(|order| check(table, order).is_ok())
}

/// The spots worth aiming at for an enemy, best first.
pub fn spots_for(table: &Table, unit: &Unit, enemy: &Unit) -> Vec<Vector> {
    match engine_of(unit) {
        Some(Engine::Ball) => cannon::spots_for(table, unit, enemy),
        Some(Engine::Column) => column::spots_for(table, unit, enemy),
        _ => vec![enemy.centre()],
    }
}

/// The nearest enemy that a template could touch, which is what a shot at a spot is meant for.
fn first_under(table: &Table, unit: &Unit, form: &Form) -> Option<Id> {
    let under = table.enemies_of(unit.side).filter(|enemy| form.touches(&enemy.footprint()));
    Table::nearest(unit, under).map(|enemy| enemy.id)
}

/// Refuses a template that touches a friend or a melee.
fn check_safe(table: &Table, unit: &Unit, form: &Form, rule: RuleId) -> Legal {
    let mut others = table.bodies().filter(|it| it.id != table.body(unit).id);
    match others
        .find(|it| (!it.is_enemy_of(unit) || it.is_engaged()) && form.touches(&it.footprint()))
    {
        Some(other) if other.is_enemy_of(unit) => {
            Err(refusal(rule, "The shot could fall on a combat"))
        }
        Some(friend) => Err(refusal(rule, format!("The shot could hit {}", friend.name))),
        None => Ok(()),
    }
}
