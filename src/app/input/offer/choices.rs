//! What each of a few options offers, where its words depend on the question.

use super::{Offer, percent};
use crate::{
    content::{MeleeWeapon, Rolling, Special, Stat},
    geometry::Face,
    odds,
    rules::{Aftermath, Id, Table, Topic, Unit, combat},
};

pub fn declining(table: &Table, topic: Topic, about: Option<&Unit>) -> Offer {
    let leadership = about.map_or(String::new(), |unit| table.nerve(unit).basis);
    let (label, terms) = match topic {
        Topic::Spells | Topic::Learn => ("Keep these spells", ""),
        Topic::Steer => ("Do not steer", "If nobody does, they drift D6-3"),
        Topic::Redirect => ("Press on", ""),
        Topic::SingleOut => ("Strike the unit", ""),
        Topic::Redress => ("Keep their ranks", ""),
        Topic::Swiftstride => ("Roll 2D6", ""),
        Topic::Challenge => ("No challenge", ""),
        Topic::Accept => ("Refuse", "The enemy sends one to the rear"),
        Topic::Disgrace => ("Let them stay", "They can still be struck"),
        Topic::Stubborn => ("Take the break test", &leadership[..]),
        Topic::RerollBreak => ("Keep the result", ""),
        Topic::Shieldwall => ("Fall back", "The Shieldwall is kept"),
        Topic::Victim => ("One of the rank and file", ""),
        Topic::Pray => ("Roll for the first turn", "Nobody is blessed"),
        Topic::Reroll => ("Keep the roll", ""),
        Topic::MultipleShots => ("One shot each", ""),
        Topic::Evade => ("Stand", ""),
        Topic::FaceAbout => ("Follow up as they stand", ""),
        Topic::Dodge => ("Stand and be charged", ""),
        Topic::Order => ("As listed", ""),
        Topic::Building | Topic::LeaveBehind => ("Stay", ""),
        Topic::Drift => ("At random", ""),
        Topic::Swoop => ("Stay where it is", ""),
        Topic::Whether => ("No", ""),
        Topic::Bargain => ("Refuse the bargain", ""),
        Topic::Dice => ("Let it lapse", "Its mana is lost"),
        Topic::Dispel | Topic::Unbind => ("Let it be", ""),
        Topic::Loose => ("Cast nothing", ""),
        Topic::Circle => ("Draw none", ""),
        Topic::Mend => ("Keep the dice", ""),
        Topic::Glamour => ("Stay", "The step is kept for later"),
        Topic::Succumb => ("Resist", ""),
        Topic::Support => ("Stand by", ""),
        Topic::Ability => ("Not now", ""),
        Topic::Reminder => ("Go on", ""),
        _ => ("No", ""),
    };
    Offer::new(label, terms)
}

pub fn agreeing(table: &Table, topic: Topic, about: Option<&Unit>) -> Offer {
    let leadership = about.map_or(String::new(), |unit| table.nerve(unit).basis);
    let (label, terms) = match topic {
        Topic::SingleOut | Topic::Foe => ("Divide the attacks", "Say how many go to each"),
        Topic::Glamour => ("Somewhere else", "Any place that touches its own"),
        Topic::Swiftstride => ("Roll 3D6", "3.5\" further, on average"),
        Topic::Stubborn => ("Fall back in good order", "No test"),
        Topic::RerollBreak => ("Roll again", &leadership[..]),
        Topic::Shieldwall => ("Lock shields", "Give ground instead"),
        Topic::Pray => ("Kneel and pray", "The enemy plays first"),
        Topic::Reroll => ("Roll again", "The second roll stands"),
        Topic::MultipleShots => ("Multiple Shots", "-1 to hit"),
        Topic::Evade => ("Fall back", "The higher of 2D6, before the shots"),
        Topic::FaceAbout => ("Turn to face them", ""),
        Topic::LeaveBehind => ("Go on alone", "Its characters step out"),
        Topic::Drift => ("Towards a nexus", ""),
        Topic::Whether => ("Yes", ""),
        Topic::Bargain => ("Accept the bargain", "The wizard is lost when the battle ends"),
        Topic::Support => ("Supporting charge", "After the enemy's charge moves"),
        Topic::Succumb => ("Give in", "It rushes at the enemy until it is unbound"),
        Topic::Reminder => ("Dismiss it", "For the rest of the battle"),
        _ => ("Yes", ""),
    };
    Offer::new(label, terms)
}

/// An option that names a unit, a character, or a regiment for its champion.
pub fn naming(table: &Table, topic: Topic, id: Id) -> Offer {
    let (hero, prowess) = (table.hero_name(id), duellist_summary(table, id).unwrap_or_default());
    match topic {
        Topic::SingleOut => {
            Offer::new(format!("Strike at {hero}"), "With the models that touch them")
                .briefly("Single out")
        }
        Topic::Challenge => Offer::new(format!("{hero} challenges"), prowess).briefly("Challenge"),
        Topic::Accept => Offer::new(format!("{hero} accepts"), prowess).briefly("Accept"),
        Topic::Disgrace | Topic::Retire => Offer::new(hero, prowess).briefly("To the rear"),
        Topic::Order => Offer::new(format!("{} next", table.name(id)), "").briefly("Next"),
        _ => Offer::new(table.name(id), "").briefly("Choose"),
    }
}

/// What a duellist brings to a challenge.
fn duellist_summary(table: &Table, id: Id) -> Option<String> {
    let unit = table.unit(id)?;
    let champion = unit.profile.champion.as_ref().filter(|_| !unit.profile.character);
    let value = |stat| match champion {
        Some(champion) => table.stat_in(unit, &champion.stats, stat).into(),
        None if stat == Stat::W => table.wounds_left(unit),
        None => table.stat(unit, stat).into(),
    };
    Some(
        [Stat::WS, Stat::S, Stat::T, Stat::W, Stat::I, Stat::A]
            .map(|stat| format!("{stat}{}", value(stat)))
            .join(" "),
    )
}

/// A character's place in the front rank. Files are counted from the unit's own left.
pub fn standing(table: &Table, character: &Unit, file: i16) -> Offer {
    let host = table.body(character).with_character_at(character.id, file);
    let base = host.place_of(character.id).map(|place| (place.base(host.placement.pose), 1.0));
    let label = format!("To {}", host.whereabouts_of(character.id));
    Offer { covers: base.into_iter().collect(), ..Offer::new(label, "") }
}

pub fn facing(topic: Topic, face: Face) -> Offer {
    if topic == Topic::Dodge {
        let side = if face == Face::Left { "left" } else { "right" };
        return Offer::new(format!("Dodge to their {side}"), "On an Initiative test");
    }
    Offer::new(
        format!(
            "{} its {}",
            if matches!(topic, Topic::Topple | Topic::Glamour) { "To" } else { "On" },
            face.name()
        ),
        "",
    )
}

pub fn fighting(table: &Table, unit: Id) -> Option<Offer> {
    let melee = combat::melees(table).into_iter().find(|melee| melee.contains(&unit))?;
    let others: Vec<_> = melee.iter().filter(|&&id| id != unit).map(|&id| table.name(id)).collect();
    Some(Offer::new(table.name(unit), format!("with {}", others.join(", "))).briefly("Fight"))
}

pub fn wielding(table: &Table, unit: &Unit, weapon: MeleeWeapon) -> Offer {
    let charged = table.body(unit).deeds.charged.is_some();
    let harm = combat::harm(table, unit, &unit.profile.stats, Some(weapon), charged);
    let save = match table.armour(unit, Some(weapon)) {
        7 => "no save".to_owned(),
        save => format!("{save}+ save"),
    };
    let weapon = unit.profile.melee(weapon);
    let rules: String =
        weapon.edge(charged).rules.iter().map(|rule| format!(" · {rule}")).collect();
    Offer::new(weapon.name.clone(), format!("S{} · AP {} · {save}{rules}", harm.strength, harm.ap))
}

pub fn winning(table: &Table, unit: &Unit, aftermath: Aftermath) -> Offer {
    let run = if table.all_have(unit, Special::Swiftstride) { "2D6\" or 3D6\"" } else { "2D6\"" };
    match aftermath {
        Aftermath::FollowUp(id) => {
            Offer::new(format!("Follow up {}", table.name(id)), "Stay in contact")
                .briefly("Follow up")
        }
        Aftermath::Pursue(id) => {
            let catches = table.unit(id).map_or(0.0, |quarry| odds::catching(table, unit, quarry));
            let terms = format!("{run}; about {} to catch them", percent(catches));
            Offer::new(format!("Pursue {}", table.name(id)), terms).briefly("Pursue")
        }
        Aftermath::Overrun => Offer::new("Overrun", format!("{run} straight ahead")),
        Aftermath::Restrain => Offer::new(
            "Restrain",
            format!(
                "{} to stay and reform",
                percent(odds::nerve(&table.nerve_for(unit, Rolling::Restraint)))
            ),
        ),
    }
}
