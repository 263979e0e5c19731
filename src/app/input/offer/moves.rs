//! What deploying, moving, charging and reacting offer.

use super::{Offer, percent, shots};
use crate::{
    odds,
    rules::{
        Ask, Gait, Id, Leg, Reaction, Table, Unit, Way,
        charge::{self, ChargeRoll, Plan},
        movement::{Mover, Route},
        setup::Site,
        shooting::Fire,
    },
};

pub fn deploying(unit: &Unit, ask: &Ask, files: u16) -> Offer {
    let label = match ask {
        Ask::Deploy { site: Site::Zone | Site::Scouting, .. } => "Deploy here",
        Ask::Deploy { site: Site::Edge { .. }, .. } => "Enter here",
        _ => "Set it down here",
    };
    Offer::new(label, shape(&unit.with_files(files)).unwrap_or_default())
}

/// A regiment's ranks and files, with a warning if they make a column.
fn shape(unit: &Unit) -> Option<String> {
    let column = if unit.is_column() {
        " · a column marches at triple pace, but has no rank bonus"
    } else {
        ""
    };
    (unit.slots() > 1).then(|| format!("{} wide, {} deep{column}", unit.frontage(), unit.ranks()))
}

pub fn moving(mover: &Mover, legs: &[Leg]) -> Option<Offer> {
    let label = |marches, takes_wing| match *legs {
        [.., Leg::Join(host)] => format!("Join {}", mover.table.name(host)),
        [.., Leg::Enter(_)] => "Garrison it".to_owned(),
        [Leg::Leave(_)] => "Come out".to_owned(),
        [Leg::Reform { .. } | Leg::Adopt { .. }] => "Reform".to_owned(),
        [Leg::Redress(files)] => format!("Redress to {files} wide"),
        _ if takes_wing => "Fly".to_owned(),
        _ if marches => "March".to_owned(),
        _ if mover.table.flies(mover.unit) => "Fly".to_owned(),
        _ => "Move".to_owned(),
    };
    let Ok(route) = mover.route(legs) else { return Some(Offer::new(label(false, false), "")) };
    let cost = format!(
        "{:.1} of {:.0}",
        route.cost,
        if route.marches { route.limit } else { route.allowance }
    );
    let words: Vec<_> = legs.iter().filter_map(|&leg| words(mover, leg)).collect();
    let parts = [words.join(", "), cost.clone()].into_iter().chain(cautions(mover, &route));
    let terms: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let brief = match route.joins {
        Some(_) => "Join".to_owned(),
        None if route.marches => format!("March {cost}"),
        None => cost,
    };
    Some(Offer::new(label(route.marches, route.takes_wing), terms.join(" · ")).briefly(brief))
}

fn words(mover: &Mover, leg: Leg) -> Option<String> {
    let side = |by: f64| if by < 0.0 { "left" } else { "right" };
    Some(match leg {
        Leg::Advance(inches) => format!("advance {inches:.1}\""),
        Leg::Wheel(degrees) => format!("wheel {:.0}° {}", degrees.abs(), side(degrees)),
        Leg::Pivot(degrees) => format!("pivot {:.0}° {}", degrees.abs(), side(degrees)),
        Leg::Turn(-2 | 2) => "turn about".to_owned(),
        Leg::Turn(quarters) => format!("turn {}", side(quarters.into())),
        Leg::Back(inches) => format!("back {inches:.1}\""),
        Leg::Sidestep(inches) => format!("sidestep {:.1}\" {}", inches.abs(), side(inches)),
        Leg::Adopt { formation, .. } => format!("form {formation}"),
        Leg::Enter(building) => format!("enter {}", mover.table.feature(building)?.terrain.name),
        Leg::Roam(_) => format!("leave {}", mover.table.name(mover.unit.company.host?)),
        Leg::Spread(spacing) => spacing.to_string().to_lowercase(),
        Leg::Redress(_) | Leg::Reform { .. } | Leg::Join(_) | Leg::Leave(_) => return None,
    })
}

fn cautions(mover: &Mover, route: &Route) -> impl Iterator<Item = String> {
    let formed = route.formed(mover.unit);
    let test = mover.march_test().filter(|_| route.marches && !route.takes_wing);
    let cautions = [
        shape(&formed).filter(|_| formed.frontage() != mover.unit.frontage()),
        match odds::stumbles(mover.table, &formed, Gait::Move, &route.path) {
            0.0 => route.rough.then(|| "difficult ground".to_owned()),
            wounds => Some(format!("dangerous ground: {wounds:.1} wounds expected")),
        },
        test.map(|nerve| {
            format!("enemy near: {} to pass the march test", percent(odds::nerve(&nerve)))
        }),
    ];
    cautions.into_iter().flatten()
}

pub fn charging(table: &Table, unit: Id, target: Id, way: Option<Way>) -> Option<Offer> {
    let (unit, target) = table.unit(unit).zip(table.unit(target))?;
    let label = format!("Charge {}", target.name);
    let Ok(plan) = Plan::of(table, unit, target, way) else {
        let is_hopeful = charge::check_charge(table, unit, target).is_ok();
        let hope =
            || Offer::new(&label, "Only if the enemy in the way flees").briefly("If it clears");
        return Some(if is_hopeful { hope() } else { Offer::new(&label, "") });
    };
    let (roll, chances) = (plan.roll, odds::Charging::of(table, &plan, target));
    let way = format!("{:.1}\" to the {}", plan.distance, plan.face.name());
    if roll.rolled {
        let terms = format!("{way} · it arrives, and they must hold");
        return Some(Offer::new(label, terms).briefly("In reach"));
    }
    let (needs, chance) = (plan.needed(), percent(chances.arrives));
    let die = if roll.rough { "lower" } else { "higher" };
    let swift = if roll.swift { " + Swiftstride" } else { "" };
    let tests = match (chances.dares, unit.is_column() && !table.is_drilled(unit)) {
        (_, true) => ", since a column cannot make a charge move".to_owned(),
        (Some(dares), _) => format!(", with a Fear test of {}", percent(dares)),
        (None, _) => String::new(),
    };
    let movement = i16::from(roll.movement) + roll.bonus;
    let in_full = match plan.needed_in_full() {
        more if more > needs => format!(" · {more}+ to end as shown"),
        _ => String::new(),
    };
    let terms = format!(
        "{way} · needs {needs}+ on {movement} + the {die} die{swift} · {chance}{tests}{in_full}"
    );
    Some(Offer::new(label, terms).briefly(format!("{needs}+ · {chance}")))
}

pub fn reacting(table: &Table, unit: &Unit, reaction: Reaction) -> Option<Offer> {
    let at = |deed: &str, charger| match table
        .status
        .charges
        .iter()
        .filter(|it| it.target == unit.id)
        .count()
    {
        1 => deed.to_owned(),
        _ => format!("{deed}: {}", table.name(charger)),
    };
    let volley = |charger| {
        shots::volley(table, unit, table.unit(charger)?, Fire::Reaction).map(|it| it.brief)
    };
    Some(match reaction {
        Reaction::Hold => {
            let arrives = percent(likeliest(table, unit, odds::charge));
            Offer::new("Hold", format!("{arrives} that the charge arrives"))
        }
        Reaction::Flee => {
            let dice = table.flight_dice(unit);
            let caught =
                percent(likeliest(table, unit, |roll, far| odds::overtake(roll, far, dice)));
            Offer::new("Flee", format!("{dice}D6\"; about {caught} to be caught"))
        }
        Reaction::StandAndShoot(charger) => {
            Offer::new(at("Stand and shoot", charger), volley(charger)?)
        }
        Reaction::FireAndFlee(charger) => {
            Offer::new(at("Fire and flee", charger), volley(charger)?)
        }
        Reaction::CounterCharge(charger) => {
            Offer::new(at("Counter charge", charger), "D3+1\"; both count as charging")
        }
    })
}

/// The greatest chance of any charge at a unit, from its roll and its distance.
fn likeliest(table: &Table, target: &Unit, chance: impl Fn(ChargeRoll, f64) -> f64) -> f64 {
    let charges = table.status.charges.iter().filter(|charge| charge.target == target.id);
    let prospects =
        charges.filter_map(|it| charge::prospect(table, table.unit(it.unit)?, target).ok());
    prospects.map(|it| chance(it.roll, it.shortest.distance)).fold(0.0, f64::max)
}
