//! What volleys, war machines and breath weapons offer.

use super::{Offer, percent};
use crate::{
    content::{Engine, Stat, words::count},
    geometry::{Shape, Vector},
    odds,
    rules::{
        Answer, Form, Reading, Table, Unit,
        shooting::{self, Declared, Fire, Volley},
        template,
    },
};

/// What each face of the artillery die scores. A misfire is 0.
fn artillery() -> impl Iterator<Item = i16> + Clone {
    (1..=6).map(|face| Reading::Artillery.read(&[face]))
}

fn misfire() -> String {
    format!("{} misfire", percent(odds::chance(1, |die| Reading::Artillery.read(die) == 0)))
}

pub fn shooting(table: &Table, order: &Answer) -> Option<Offer> {
    let form = shooting::check(table, order).ok()?;
    match *order {
        Answer::Shoot { unit, target, fire } => {
            let (unit, target) = (table.unit(unit)?, table.unit(target)?);
            match form {
                Some(form) => Some(lobbing(table, unit, target, &form, fire)),
                None if fire == Fire::Grapeshot => grapeshot(unit, target),
                None => volley(table, unit, target, fire),
            }
        }
        Answer::FireAt { unit, spot } => {
            let unit = table.unit(unit)?;
            Some(match shooting::engine_of(unit) {
                Some(Engine::Ball) => cannonball(table, unit, spot.vector()),
                Some(Engine::Column) => column(table, unit, spot.vector()),
                _ => covering(table, &form?, "Breathe"),
            })
        }
        _ => None,
    }
}

pub fn volley(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Option<Offer> {
    priced(table, unit, target, &shooting::volley(table, unit, target, fire).ok()?)
}

pub fn with_weapon(table: &Table, shot: &Declared) -> Option<Offer> {
    let (unit, target) = (table.unit(shot.unit)?, table.unit(shot.target)?);
    let volley = shooting::volley_with(table, unit, shot.weapon, target, shot.fire).ok()?;
    let terms = priced(table, unit, target, &volley)?.terms;
    Some(Offer::new(volley.weapon_of(unit)?.name.clone(), terms))
}

fn priced(table: &Table, unit: &Unit, target: &Unit, volley: &Volley) -> Option<Offer> {
    let groups = volley.parts().flat_map(|part| {
        let times = part.bursts.map_or(String::new(), |dice| format!(" × {dice}"));
        let times = if part.faltering.is_some() { " × two artillery dice".into() } else { times };
        part.groups.iter().map(move |it| format!("{}{times} hitting on {}+", it.count, it.needs))
    });
    let groups: Vec<_> = groups.collect();
    let wounds = odds::volley(table, unit, target, volley);
    let terms = format!(
        "{} · {:.1} wounds expected · {} for any",
        groups.join(", "),
        wounds.mean(),
        percent(wounds.at_least(1))
    );
    let brief = format!("{}+ · {:.1} wounds", volley.groups.first()?.needs, wounds.mean());
    Some(Offer::new(format!("Shoot {}", target.name), terms).briefly(brief))
}

fn grapeshot(unit: &Unit, target: &Unit) -> Option<Offer> {
    let harm = unit.profile.usual_missile()?.lesser.as_ref()?;
    let terms = format!("2 to 10 hits at S{}, AP {} · {}", harm.strength, harm.ap, misfire());
    Some(Offer::new(format!("Grapeshot at {}", target.name), terms).briefly("2 to 10 hits"))
}

/// The models under a template that lands where it is.
fn covering(table: &Table, form: &Form, label: &str) -> Offer {
    let covered = template::at_risk(table, form);
    let needs = |model: &template::Covered| {
        table.unit(model.unit).filter(|_| !model.is_surely_hit()).map_or(1, template::needs_against)
    };
    let sure = covered.iter().filter(|model| model.is_surely_hit()).count();
    let (rest, hardest) = (covered.len() - sure, covered.iter().map(needs).fold(4, u8::max));
    let terms = format!("hits {}, and {rest} more on a {hardest}+", count(sure, "model"));
    let covers = covered.iter().map(|model| (model.base, odds::on_a_die(Some(needs(model)))));
    let brief = format!("{} covered", covered.len());
    Offer { covers: covers.collect(), ..Offer::new(label, terms).briefly(brief) }
}

fn lobbing(table: &Table, unit: &Unit, target: &Unit, form: &Form, fire: Fire) -> Offer {
    let skill = i16::from(table.stat(unit, Stat::BS));
    let on_target = odds::chance(2, |dice| {
        let drift = Reading::Artillery.read(&dice[..1]);
        drift > 0
            && Reading::Scatter.read(&dice[1..]) == 0
            && (fire != Fire::Indirect || drift <= skill)
    });
    let offer = covering(table, form, &format!("Fire at {}", target.name));
    Offer {
        terms: format!(
            "{} on target, where it {} · {}",
            percent(on_target),
            offer.terms,
            misfire()
        ),
        ..offer
    }
}

/// Tries every face of the artillery die.
fn column(table: &Table, unit: &Unit, spot: Vector) -> Offer {
    let mut covers: Vec<(Shape, f64)> = Vec::new();
    for flame in shooting::flames(unit, spot) {
        for (base, hit) in covering(table, &flame, "").covers {
            match covers.iter_mut().find(|it| it.0 == base) {
                Some((_, chance)) => *chance += hit / 6.0,
                None => covers.push((base, hit / 6.0)),
            }
        }
    }
    let expected = covers.iter().fold(0.0, |sum, (_, chance)| sum + chance);
    let terms = format!("{expected:.1} models expected · {}", misfire());
    Offer { covers, ..Offer::new("Throw fire", terms).briefly(format!("{expected:.1} hits")) }
}

/// Tries every flight with every bounce.
fn cannonball(table: &Table, cannon: &Unit, spot: Vector) -> Offer {
    let way = (spot - cannon.centre()).normalize_or(Vector::Y);
    let (mut covers, mut any): (Vec<(Shape, f64)>, f64) = (Vec::new(), 0.0);
    let throws = artillery()
        .filter(|&flight| flight > 0)
        .flat_map(|flight| artillery().map(move |bounce| (flight, bounce)));
    for (flight, bounce) in throws {
        let (hit, _) = table.bounce(cannon, spot + way * f64::from(flight), way, bounce.into());
        any += if hit.is_empty() { 0.0 } else { 1.0 / 36.0 };
        for model in hit {
            match covers.iter_mut().find(|(base, _)| *base == model.base) {
                Some((_, chance)) => *chance += 1.0 / 36.0,
                None => covers.push((model.base, 1.0 / 36.0)),
            }
        }
    }
    let expected = covers.iter().fold(0.0, |sum, (_, chance)| sum + chance);
    let terms = format!("{} to hit · {expected:.1} models expected · {}", percent(any), misfire());
    Offer {
        covers,
        ..Offer::new("Fire the cannon", terms).briefly(format!("{} to hit", percent(any)))
    }
}
