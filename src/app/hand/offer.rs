//! An answer in words, with its exact chances.

use crate::{
    content::{MeleeWeapon, Stat},
    odds,
    rules::{
        Aftermath, Answer, Ask, Battle, Cast, Id, Leg, Reaction, Table, Topic,
        charge::{self, ChargeRoll},
        combat,
        magic::winds,
        movement::Mover,
        shooting::{self, Fire},
    },
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// For its button.
    pub label: String,
    /// What it needs, costs and risks.
    pub terms: String,
    /// The same in a few characters, for the table.
    pub brief: String,
}

/// Never rounded to certainty unless it is certain.
pub fn percent(chance: f64) -> String {
    let sure = !(1e-9..=1.0 - 1e-9).contains(&chance);
    format!("{:.0}%", if sure { chance.abs() * 100.0 } else { (chance * 100.0).clamp(1.0, 99.0) })
}

impl Offer {
    fn new(label: impl Into<String>, terms: impl Into<String>) -> Self {
        Self { label: label.into(), terms: terms.into(), brief: String::new() }
    }

    fn briefly(self, brief: impl Into<String>) -> Self {
        Self { brief: brief.into(), ..self }
    }

    pub fn of(battle: &Battle, answer: &Answer) -> Self {
        let priced = battle.prompt().and_then(|prompt| price(&battle.table(), &prompt.ask, answer));
        priced.unwrap_or_else(|| Self::new("Confirm", ""))
    }
}

fn price(table: &Table, ask: &Ask, answer: &Answer) -> Option<Offer> {
    let about = if let Ask::Choose { about, .. } = ask {
        about.and_then(|id| table.unit(id))
    } else {
        None
    };
    Some(match answer {
        Answer::Done => done(ask),
        Answer::Swap { spell, .. } => Offer::new(&table.scenario.spell(spell)?.name, ""),
        Answer::Zone(zone) => Offer::new(format!("The {zone} zone"), ""),
        Answer::DeploysFirst(side) => Offer::new(format!("{side} deploys first"), ""),
        Answer::Deploy { files, .. } => Offer::new(
            "Deploy here",
            if *files > 1 { format!("{files} wide") } else { String::new() },
        ),
        Answer::DeployIn { host, .. } => {
            Offer::new(format!("Join {}", table.name(*host)), "").briefly("Join")
        }
        Answer::DeployTheRest => Offer::new("Deploy the rest for me", ""),
        Answer::Steer(id) => {
            let successes = odds::steering(table.wizard(*id)?.level);
            Offer::new(
                format!("{} steers", table.name(*id)),
                format!("{} to move them", percent(successes.at_least(1))),
            )
        }
        Answer::Shift(0) => Offer::new("Leave them", ""),
        Answer::Shift(by) => {
            Offer::new(format!("{} by {}", if *by > 0 { "Raise" } else { "Lower" }, by.abs()), "")
        }
        Answer::Channel { wizard, amount } => {
            let nerve = winds::channelling_nerve(table, table.unit(*wizard)?);
            let gamble =
                odds::channel(&nerve, table.wizard(*wizard)?.level, table.status.winds, *amount);
            let (gain, miscast) = (percent(gamble.success), gamble.miscast * 100.0);
            Offer::new(format!("Channel {amount}"), format!("{gain} gain · {miscast:.1}% miscast"))
                .briefly(format!("{miscast:.1}%"))
        }
        Answer::Cast(cast) => casting(table, ask, cast)?,
        Answer::Slide(_) => {
            Offer::new("Move it this way", "It strikes every unit that it touches, friend or enemy")
        }
        Answer::Reshape(_) => Offer::new("Reshape it", ""),
        Answer::Trade(stat) => Offer::new(stat.to_string(), ""),
        Answer::Charge { unit, target } => {
            let prospect =
                charge::prospect(table, table.unit(*unit)?, table.unit(*target)?).ok()?;
            let (distance, roll) = (prospect.shortest.distance, prospect.roll);
            let (chance, needs) = (
                percent(odds::charge(roll, distance)),
                (ChargeRoll::needed(distance) - i16::from(roll.movement)).max(1),
            );
            let ground = if roll.rough { " on the lower die" } else { "" };
            let terms = format!(
                "{distance:.1}\" to the {} · needs {needs}+{ground} · {chance}",
                prospect.face.name()
            );
            Offer::new(format!("Charge {}", table.name(*target)), terms)
                .briefly(format!("{needs}+ · {chance}"))
        }
        Answer::React(Reaction::Hold) => Offer::new("Hold", threat(table, about?.id)?),
        Answer::React(Reaction::Flee) => Offer::new("Flee", "2D6\"; destroyed if caught"),
        Answer::React(Reaction::StandAndShoot(charger)) => {
            let label = format!("Stand and shoot at {}", table.name(*charger));
            Offer { label, ..volley(table, about?.id, *charger, Fire::Reaction)? }
        }
        Answer::Move { unit, legs } => {
            moving(&Mover::new(table, table.unit(*unit)?, ask.pace()?), legs)?
        }
        Answer::Shoot { unit, target, rapid } => {
            volley(table, *unit, *target, Fire::chosen(*rapid))?
        }
        Answer::Fight(unit) => {
            let melee = combat::melees(table).into_iter().find(|melee| melee.contains(unit))?;
            Offer::new(melee.iter().map(|&id| table.name(id)).collect::<Vec<_>>().join(" · "), "")
        }
        Answer::Wield(weapon) => wielding(table, about?.id, *weapon)?,
        Answer::SingleOut(id) => {
            Offer::new(format!("Strike at {}", table.name(*id)), "With the models that touch them")
        }
        Answer::Aftermath(Aftermath::FollowUp(id)) => {
            Offer::new(format!("Follow up {}", table.name(*id)), "Stay in contact")
        }
        Answer::Aftermath(Aftermath::Pursue(id)) => {
            Offer::new(format!("Pursue {}", table.name(*id)), "2D6\"")
        }
        Answer::Aftermath(Aftermath::Overrun) => Offer::new("Overrun", "2D6\" straight ahead"),
        Answer::Aftermath(Aftermath::Restrain) => Offer::new(
            "Restrain",
            format!("{} to stay and reform", percent(odds::nerve(&table.nerve(about?)))),
        ),
        Answer::Release(_) | Answer::Concede(_) | Answer::TakeBack { .. } => return None,
    })
}

fn done(ask: &Ask) -> Offer {
    let label = match ask {
        Ask::Choose { topic: Topic::Spells, .. } => "Keep these spells",
        Ask::Choose { topic: Topic::Steer, .. } => "Do not steer",
        Ask::Choose { topic: Topic::Redirect, .. } => "Press on",
        Ask::Choose { topic: Topic::SingleOut, .. } => "Strike the unit",
        Ask::Channel { .. } => "End channelling",
        Ask::Conjure { .. } | Ask::Assail { .. } => "End casting",
        Ask::Charge { .. } => "End charges",
        Ask::Move { .. } => "End movement",
        Ask::Shoot { .. } => "End shooting",
        Ask::Counter { .. } => "Let it be",
        Ask::Reform { .. } | Ask::MoveAgain { .. } | Ask::Slide { .. } => "Stay as it is",
        Ask::Choose { .. } | Ask::Deploy { .. } => "Done",
    };
    Offer::new(label, "")
}

fn casting(table: &Table, ask: &Ask, cast: &Cast) -> Option<Offer> {
    let spell = table.scenario.spell(&cast.spell)?;
    let (gamble, value) = (odds::cast(table, cast), spell.tier(cast.tier)?.value);
    let (chance, miscast) = (percent(gamble.success), gamble.miscast * 100.0);
    let aim = match (ask, cast.aim.unit()) {
        (Ask::Counter { threat, .. }, _) => {
            format!("{} to stop it · ", percent(gamble.success * odds::dispel(threat)))
        }
        (_, Some(target)) => format!("On {} · ", table.name(target)),
        (_, None) => String::new(),
    };
    let terms = format!("{aim}{value}+ · {chance} cast · {miscast:.1}% miscast");
    Some(Offer::new(format!("Cast {}", spell.name), terms).briefly(format!("{value}+ · {chance}")))
}

fn volley(table: &Table, unit: Id, target: Id, fire: Fire) -> Option<Offer> {
    let (unit, target) = (table.unit(unit)?, table.unit(target)?);
    let volley = shooting::volley(table, unit, target, fire).ok()?;
    let groups: Vec<_> =
        volley.groups.iter().map(|it| format!("{} hitting on {}+", it.count, it.needs)).collect();
    let wounds = odds::volley(table, unit, target, &volley);
    let terms = format!(
        "{} · {:.1} wounds expected · {} for any",
        groups.join(", "),
        wounds.mean(),
        percent(wounds.at_least(1))
    );
    let brief = format!("{}+ · {:.1} wounds", volley.groups.first()?.needs, wounds.mean());
    Some(Offer::new(format!("Shoot {}", target.name), terms).briefly(brief))
}

/// How likely the likeliest charge at a unit is to arrive.
fn threat(table: &Table, target: Id) -> Option<String> {
    let charges = table.status.charges.iter().filter(|charge| charge.target == target);
    let prospects = charges
        .filter_map(|it| charge::prospect(table, table.unit(it.unit)?, table.unit(target)?).ok());
    let chance =
        prospects.map(|it| odds::charge(it.roll, it.shortest.distance)).fold(0.0, f64::max);
    Some(format!("{} that the charge arrives", percent(chance)))
}

fn wielding(table: &Table, id: Id, weapon: MeleeWeapon) -> Option<Offer> {
    let unit = table.unit(id)?;
    let edge = weapon.edge(table.body(unit).deeds.charged.is_some());
    let save = match table.armour(unit, Some(weapon)) {
        7 => "no save".to_owned(),
        save => format!("{save}+ save"),
    };
    let rules: String = edge.rules.iter().map(|rule| format!(" · {rule}")).collect();
    let terms =
        format!("S{} · AP {} · {save}{rules}", table.stat(unit, Stat::S) + edge.strength, edge.ap);
    Some(Offer::new(weapon.to_string(), terms))
}

fn moving(mover: &Mover, legs: &[Leg]) -> Option<Offer> {
    let route = mover.route(legs).ok()?;
    let hand = |by: f64| if by < 0.0 { "left" } else { "right" };
    let words = legs.iter().map(|&leg| match leg {
        Leg::Advance(inches) => format!("advance {inches:.1}\""),
        Leg::Wheel(degrees) => format!("wheel {:.0}° {}", degrees.abs(), hand(degrees)),
        Leg::Pivot(degrees) => format!("pivot {:.0}° {}", degrees.abs(), hand(degrees)),
        Leg::Turn(-2 | 2) => "turn about".to_owned(),
        Leg::Turn(quarters) => format!("turn {}", hand(quarters.into())),
        Leg::Back(inches) => format!("back {inches:.1}\""),
        Leg::Sidestep(inches) => format!("sidestep {:.1}\" {}", inches.abs(), hand(inches)),
        Leg::Redress(files) => format!("redress to {files} wide"),
        Leg::Reform { files, .. } => format!("reform {files} wide"),
        Leg::Roam(_) => "move".to_owned(),
        Leg::Join(host) => format!("join {}", mover.table.name(host)),
    });
    let brief = format!(
        "{:.1} of {:.0}",
        route.cost,
        if route.marches { route.limit } else { route.allowance }
    );
    let mut terms = vec![words.collect::<Vec<_>>().join(", "), brief.clone()];
    terms.extend(route.rough.then(|| "difficult ground".to_owned()));
    let test = mover.march_test().filter(|_| route.marches);
    terms.extend(test.map(|nerve| {
        format!("enemy near: {} to pass the march test", percent(odds::nerve(&nerve)))
    }));
    let label = match legs {
        [Leg::Reform { .. }] => "Reform",
        _ if route.marches => "March",
        _ => "Move",
    };
    let brief = match route.joins {
        Some(_) => "Join".to_owned(),
        None if route.marches => format!("March {brief}"),
        None => brief,
    };
    Some(Offer::new(label, terms.join(" · ")).briefly(brief))
}
