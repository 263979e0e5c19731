//! What to shoot at, and how.

use super::{best, harm, units};
use crate::{
    content::{AttackKind, Engine, Harm, Special, Stat},
    odds,
    rules::{
        Answer, Ask, Attack, Table, Unit,
        damage::Defence,
        shooting::{self, Declared, Fire, Volley, volley, volley_with},
        template::{Covered, covered},
    },
};

/// The hits of grapeshot, misfires allowed for.
const GRAPESHOT: f64 = 5.0;
/// How often a stone does not misfire and lands about where it was aimed.
const ON_TARGET: f64 = 0.4;

pub(super) fn shoot(table: &Table, ask: &Ask) -> Option<Answer> {
    units(table, ask).find_map(|unit| {
        best(
            shooting::orders(table, unit)
                .filter_map(|order| Some((gain(table, unit, &order)?, order))),
        )
    })
}

/// What a shot is worth with one of several weapons.
pub(super) fn gain_with(table: &Table, shot: &Declared) -> Option<f64> {
    let (unit, target) = (table.unit(shot.unit)?, table.unit(shot.target)?);
    let volley = volley_with(table, unit, shot.weapon, target, shot.fire).ok()?;
    Some(worth(table, unit, target, &volley))
}

fn gain(table: &Table, unit: &Unit, order: &Answer) -> Option<f64> {
    let weapon = unit.profile.usual_missile();
    let strength = || table.stat(unit, Stat::S);
    let under = || Some(covered(table, &shooting::check(table, order).ok()??));
    match (order, weapon.and_then(|it| it.engine)) {
        (&Answer::FireAt { spot, .. }, Some(Engine::Column)) => {
            let fire = weapon?.harm(strength());
            let flames = shooting::flames(unit, spot.vector());
            Some(
                flames
                    .iter()
                    .map(|it| toll(table, unit, &covered(table, it), |_| &fire))
                    .sum::<f64>()
                    / 6.0,
            )
        }
        (&Answer::FireAt { spot, .. }, Some(Engine::Ball)) => {
            let (ball, way) =
                (weapon?.harm(strength()), (spot.vector() - unit.centre()).normalize_or_zero());
            let throws = [2.0, 4.0, 6.0, 8.0, 10.0]
                .into_iter()
                .flat_map(|flight| [2.0, 8.0].map(|bounce| (flight, bounce)));
            let struck = throws.map(|(flight, bounce)| {
                table.bounce(unit, spot.vector() + way * flight, way, bounce).0
            });
            Some(struck.map(|models| toll(table, unit, &models, |_| &ball)).sum::<f64>() / 12.0)
        }
        (Answer::FireAt { .. }, _) => {
            let breath = shooting::breath(table, unit)?;
            Some(toll(table, unit, &under()?, |_| &breath))
        }
        (&Answer::Shoot { target, fire: Fire::Grapeshot, .. }, _) => {
            Some(hits(table, table.unit(target)?, GRAPESHOT, &weapon?.lesser.clone()?))
        }
        (&Answer::Shoot { target, fire, .. }, _) => {
            let target = table.unit(target)?;
            let Ok(volley) = volley(table, unit, target, fire) else {
                let (rest, central) = (weapon?.lesser.clone()?, weapon?.harm(strength()));
                let sure = if fire == Fire::Indirect { ON_TARGET / 2.0 } else { ON_TARGET };
                return Some(
                    sure * toll(table, unit, &under()?, |model| {
                        if model.central { &central } else { &rest }
                    }),
                );
            };
            let others = (1..unit.profile.missiles().count() as u8)
                .filter_map(|nth| volley_with(table, unit, Some(nth), target, fire).ok());
            let worth = |volley: Volley| worth(table, unit, target, &volley);
            Some(others.map(worth).fold(worth(volley), f64::max))
        }
        _ => None,
    }
}

fn worth(table: &Table, unit: &Unit, target: &Unit, volley: &Volley) -> f64 {
    let wounds =
        odds::volley(table, unit, target, volley).mean() * multiplied(table, target, &volley.harm);
    let skewered = 1.0 + volley.skewers().count() as f64 * 0.7;
    priced(table, target, wounds * skewered) + f64::EPSILON
}

/// What a template's hits are worth. Those on friends count against it.
fn toll<'a>(
    table: &Table,
    unit: &Unit,
    models: &[Covered],
    force: impl Fn(&Covered) -> &'a Harm,
) -> f64 {
    let each = models.iter().filter_map(|model| {
        let victim = table.unit(model.unit)?;
        let share = if model.is_surely_hit() { 1.0 } else { 0.5 };
        Some(
            hits(table, victim, share, force(model))
                * if victim.is_enemy_of(unit) { 1.0 } else { -2.0 },
        )
    });
    each.sum()
}

fn hits(table: &Table, target: &Unit, count: f64, force: &Harm) -> f64 {
    priced(
        table,
        target,
        count
            * odds::unsaved(&Defence::of(
                table,
                None,
                target,
                force,
                Attack::new(AttackKind::Shot),
            ))
            * multiplied(table, target, force),
    )
}

/// The wounds that one unsaved wound costs.
pub(super) fn multiplied(table: &Table, target: &Unit, force: &Harm) -> f64 {
    let multiple = force.rules.iter().find_map(|it| {
        if let Special::MultipleWounds(dice) = it { Some(dice.mean()) } else { None }
    });
    multiple.unwrap_or(1.0).min(table.stat(target, Stat::W).into())
}

/// Only a unit that is all but destroyed scores, so the weakened come first.
fn priced(table: &Table, target: &Unit, wounds: f64) -> f64 {
    harm(table, target, wounds)
        * (2.0 - f64::from(target.formation.models) / f64::from(target.mustered))
}

#[cfg(test)]
mod tests {
    use crate::{computer::Player, rules::tests::prelude::*};

    #[test]
    fn it_fires_an_organ_gun_a_fire_thrower_and_the_better_of_two_weapons() {
        let both = shooters(5, Warbow).profile(|it| it.sidearms.push(Handgun));
        for (troop, fired) in [
            (war_machine(OrganGun), OrganGun),
            (war_machine(FireThrower), FireThrower),
            (both, Handgun),
        ] {
            let arena = Arena::at(Shooting).always(Artillery, 3).always(ToWound, 1);
            let (mut game, _) = arena.field([troop.red(0.0, -10.0), infantry(20).blue(0.0, 6.0)]);
            while let Some(answer) = Player::Quick.choose(&game.battle, 0) {
                game.answer(answer);
            }
            let is_its_shot = |what: &What| matches!(what, What::Shot { weapon, .. } | What::Bombarded { weapon, .. } if *weapon == fired);
            assert!(game.saw(is_its_shot) && !game.rolls(ToWound).is_empty(), "{fired}");
        }
    }
}
