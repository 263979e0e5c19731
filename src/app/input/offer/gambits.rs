//! What the choices of the systems other than the Winds offer.

use super::{Offer, fine_percent, percent};
use crate::{
    content::{Effect, MagicSystem, words::count},
    odds::{self, Gamble, systems},
    rules::{
        Cast, Gambit, Id, Table, Threat,
        magic::{
            self, course,
            miracles::{self, Knot, Rank},
            rating::{self, Boost, Test},
            winds::Victim,
        },
    },
};

/// The backlash from which a caster is lost.
const FATAL_BACKLASH: u8 = 12;

fn dice(number: u8) -> String {
    if number == 1 { "1 die".to_owned() } else { format!("{number} dice") }
}

/// The chance of a mishap, under the system's own name for one.
fn risk(table: &Table, wizard: Option<Id>, gamble: Gamble) -> String {
    let name = match table.scenario.terms.magic {
        _ if gamble.miscast < 1e-12 => return String::new(),
        MagicSystem::Miracles => "backlash",
        MagicSystem::Rating => "botch",
        MagicSystem::Curse if wizard.is_some_and(|id| table.caster(id).divine) => "Wrath",
        MagicSystem::Curse => "Curse",
        _ => "miscast",
    };
    format!(" · {} {name}", fine_percent(gamble.miscast))
}

/// A cast that has yet to be declared.
pub fn casting(table: &Table, cast: &Cast) -> Option<Offer> {
    let (spell, gamble) = (table.scenario.spell(&cast.spell)?, odds::cast(table, cast));
    let target = cast.aim.unit().filter(|&target| target != cast.wizard);
    let aim = target.map(|target| format!("On {} · ", table.name(target))).unwrap_or_default();
    let (price, chance) = (price(table, cast)?, percent(gamble.success));
    let odds = match magic::efforts(table, cast).len() {
        0 | 1 => format!("{chance} cast{}", risk(table, Some(cast.wizard), gamble)),
        _ => format!("{chance} cast at best"),
    };
    let terms = format!("{aim}{price} · {odds}{}", disjunction(table, cast).unwrap_or_default());
    Some(Offer::new(format!("Cast {}", spell.name), terms).briefly(format!("{price} · {chance}")))
}

/// What a cast needs, such as "9+" or "4 mana".
pub fn price(table: &Table, cast: &Cast) -> Option<String> {
    let (magic, (casting, _)) = (table.scenario.terms.magic, course::casting(table, cast)?);
    Some(match magic {
        MagicSystem::Miracles if !casting.bound => format!("{} mana", casting.value),
        MagicSystem::Rating if !casting.bound => {
            magic.price(table.scenario.spell(&cast.spell)?.tier(cast.tier)?.value)
        }
        _ => format!("{}+", casting.value),
    })
}

fn disjunction(table: &Table, cast: &Cast) -> Option<String> {
    let (wizard, target) = (table.unit(cast.wizard)?, table.unit(cast.aim.unit()?)?);
    let tests = table.scenario.terms.magic == MagicSystem::Miracles && target.is_enemy_of(wizard);
    let will = miracles::disjunction(table, target, &cast.spell, cast.tier).filter(|_| tests)?;
    Some(format!(" · {} resisted", percent(f64::from(will) / 6.0)))
}

pub fn gambit(table: &Table, gambit: &Gambit) -> Option<Offer> {
    let gamble = systems::gambit(table, gambit).unwrap_or_default();
    let priced = |label: String, aim: &str, wizard| {
        let chance = percent(gamble.success);
        let terms =
            format!("{chance} {aim}{}{}", risk(table, wizard, gamble), fatal(table, gambit));
        Offer::new(label, terms).briefly(chance)
    };
    let at_best = |dice: &Option<u8>, aim: &str| match table.scenario.terms.magic {
        MagicSystem::Book => aim.to_owned(),
        _ if dice.is_some() => aim.to_owned(),
        _ => format!("{aim}, at best"),
    };
    Some(match gambit {
        Gambit::Throw { cast, dice: number, .. } => {
            let offer = priced(format!("Roll {}", dice(*number)), "cast", Some(cast.wizard));
            Offer { terms: offer.terms + &disjunction(table, cast).unwrap_or_default(), ..offer }
        }
        Gambit::Boost { cast, boosts } => {
            let offer = priced(format!("Cast {}", boosted(boosts)), "cast", Some(cast.wizard));
            Offer { terms: offer.terms + &dangers(table, cast, boosts)?, ..offer }
        }
        Gambit::Dispel { by, dice: number, .. } => {
            let label = match (number, by) {
                (Some(number), _) => format!("Roll {}", dice(*number)),
                (_, Some(wizard)) => format!("{} dispels", table.name(*wizard)),
                _ if table.scenario.terms.magic == MagicSystem::Book => "Fated dispel".to_owned(),
                _ => "The army dispels".to_owned(),
            };
            priced(label, &at_best(number, "to stop it"), *by)
        }
        Gambit::Counter { threat, cast } => countering(table, threat, cast, gamble)?,
        Gambit::Scroll { threat, reader } => Offer::new(
            format!("{} reads the scroll", table.name(*reader)),
            format!(
                "To make a frog of {}",
                Victim::of(table, threat.wizard, &threat.spell, threat.casting)?.name
            ),
        ),
        Gambit::Unbind { wizard, dice: Some(number), .. } => {
            priced(format!("Roll {}", dice(*number)), "to end it", Some(*wizard))
        }
        Gambit::Unbind { wizard, knot, dice: None } => {
            let Knot { name, strength, .. } = Knot::find(table, *knot)?;
            let terms = format!("{strength} mana · {} to end it, at best", percent(gamble.success));
            Offer::new(format!("{} unbinds {name}", table.name(*wizard)), terms)
        }
        Gambit::Unravel { bearer, knot } => {
            let Knot { name, strength, .. } = Knot::find(table, *knot)?;
            let label = format!("{} uses an item on {name}", table.name(*bearer));
            Offer::new(label, format!("{strength} mana · the item is used up"))
        }
        Gambit::Loose(cast) => {
            let title = course::title(table, &cast.spell, cast.wizard, &cast.aim);
            Offer::new(title, format!("{}, at tier {}", table.name(cast.wizard), cast.tier))
        }
        Gambit::Circle { wizard, formula } => {
            let spell = table.scenario.spell(&formula.spell)?;
            let gold = MagicSystem::Curse.demand(spell.tier(formula.tier)?.value);
            let drawn = percent(odds::nerve(&table.own_nerve(table.unit(*wizard)?)));
            let label = format!("{}, tier {}", spell.name, formula.tier);
            Offer::new(label, format!("{gold} gold · {drawn} to draw it"))
                .briefly(format!("{gold} gold"))
        }
        Gambit::Reroll { wizard, dice, nth, .. } => priced(
            format!("Roll the {} again", dice.get(usize::from(*nth))?),
            "cast",
            Some(*wizard),
        ),
        Gambit::Inflict { table, total } => {
            let row = table.table().row((*total).into());
            Offer::new(&row.name, &row.text)
        }
    })
}

fn fatal(table: &Table, gambit: &Gambit) -> String {
    let wizard = match gambit {
        _ if table.scenario.terms.magic != MagicSystem::Miracles => None,
        Gambit::Throw { cast, .. } => Some(cast.wizard),
        Gambit::Unbind { wizard, .. } => Some(*wizard),
        _ => None,
    };
    let roll = wizard.and_then(|id| Rank::of(table, id)).zip(gambit.dice());
    let chance = roll.map_or(0.0, |(rank, dice)| systems::backlash(rank, dice, FATAL_BACKLASH));
    if chance > 0.0 { format!(", {:.1}% fatal", chance * 100.0) } else { String::new() }
}

fn countering(table: &Table, threat: &Threat, cast: &Cast, gamble: Gamble) -> Option<Offer> {
    let spell = table.scenario.spell(&cast.spell)?;
    let dispels = spell.tier(cast.tier)?.effects.contains(&Effect::Dispel);
    let (chance, aim) = match dispels {
        true => (gamble.success * systems::second_roll_fails(table, threat), "to stop it"),
        false => (gamble.success, "cast"),
    };
    let (label, chance) = (format!("{}, tier {}", spell.name, cast.tier), percent(chance));
    let terms = format!("{} · {} · {chance} {aim}", table.name(cast.wizard), price(table, cast)?);
    Some(Offer::new(label, terms).briefly(chance))
}

fn boosted(boosts: &[Boost]) -> String {
    let names: Vec<_> = boosts.iter().map(|boost| boost.to_string().to_lowercase()).collect();
    if names.is_empty() { "unaided".to_owned() } else { format!("with {}", names.join(" and ")) }
}

/// How bad a botch would be, how much the spell would grow, and what the boosts cost in corruption.
fn dangers(table: &Table, cast: &Cast, boosts: &[Boost]) -> Option<String> {
    let test = Test::of(table, cast, boosts)?;
    let botch = match rating::mishaps(test.step(), test.divine) {
        None => " (harmless)".to_owned(),
        Some((mishaps, 0)) => format!(" ({mishaps:?})"),
        Some((mishaps, bonus)) => format!(" ({mishaps:?} +{bonus})"),
    };
    let effective = rating::magic_rating(&*rating::study(table, cast.wizard)?) + boosts.len() as u8;
    let points: u8 = boosts.iter().map(|boost| boost.corruption(test.divine, effective)).sum();
    let price = format!(" · {}", count(points, "Corruption Point"));
    let growth = format!(" · grows by {}", test.growth);
    Some(botch + if test.growth > 0 { &growth } else { "" } + if points > 0 { &price } else { "" })
}
