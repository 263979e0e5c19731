//! Putting a character on the mount that the list gives it (CHAR-MOUNT).

use super::{Context, Draft, body::UnusedLines, guess};
use crate::{
    content::{Crew, Mount, Stat, TroopType},
    import::{
        list::{ListedUnit, Role},
        stat_line::{Cell, StatLine},
        words,
    },
};

pub fn ride(listed: &ListedUnit, context: &Context, rider: &mut Draft) {
    let mut listed = listed.clone();
    let name = words::clipped(&words::shown(&listed.name), 80);
    if listed.lines.is_empty() {
        guess::make_up_mount(&mut listed, rider);
    }
    let troop = listed.troop.unwrap_or_else(|| guess::mount_type(&listed, rider));
    let mut unused = UnusedLines(listed.lines.iter().collect());
    let body = troop.is_chariot().then(|| unused.body()).flatten();
    let beast = unused.take(|line| line.has(Stat::M)).or(body);
    let ridable = troop != TroopType::WarMachine && troop.is_chariot() == body.is_some();
    let Some(beast) = beast.filter(|_| ridable && rider.profile.machine.is_none()) else {
        rider.remind(&name, "A mount of a kind that cannot be ridden here.");
        UnusedLines(listed.lines.iter().collect()).remind(rider);
        return listed.every_choice().for_each(|choice| rider.remind_of(choice));
    };

    // The mount is equipped as if it were a unit, and keeps what a mount can.
    let mut own = Draft::default();
    (own.profile.troop, own.entry.models) = (troop, 1);
    let items = own.equip(&listed.choices.iter().collect::<Vec<_>>(), context);
    items.into_iter().for_each(|(choice, _)| own.remind_of(choice));
    let crew = body.and_then(|_| unused.take(|line| line.has(Stat::WS) && line.has(Stat::Ld)));
    let crew = crew.map(|line| crew_of(line, &mut own));
    let weapons = own.profile.weapons.iter().map(ToString::to_string);
    for weapon in weapons.chain(own.profile.missiles().map(|it| it.name.clone())) {
        rider.remind(&weapon, &format!("Carried by the {name} or its crew."));
    }
    if !listed.choices.iter().any(|choice| choice.role == Role::Rule) {
        own.assume(&name, guess::usual_rules(&name, troop));
    }
    let mut stats = own.beast(beast).stats;
    if body.is_none() {
        (stats[Stat::T], stats[Stat::W]) = bonuses(beast, rider.profile.stats[Stat::T]);
    }
    let mount = Mount {
        troop,
        stats,
        beasts: Some(beast.count.min(10)).filter(|&count| count > 1),
        machine: body.map(|body| own.named(body)),
        crew,
        armour: own.profile.armour,
        barding: own.profile.barding || rider.profile.barding || words::has(&beast.name, "barded"),
        name: if body.is_some() { own.named(beast).name } else { name },
        ..Mount::default()
    };
    unused.remind(&mut own);
    rider.profile = std::mem::take(&mut rider.profile).riding(&mount);
    for &rule in &own.profile.rules {
        if !rider.grant(rule) {
            rider.remind(&rule.to_string(), "");
        }
    }
    rider.profile.abilities.extend_from_slice(&own.profile.abilities);
    own.profile.reminders.iter().for_each(|note| rider.remind(&note.name, &note.text));
    own.profile.stand_ins.iter().for_each(|note| rider.stand_in(&note.name, &note.text));
}

/// The crew takes the chariot's missile weapon, and its first for combat.
fn crew_of(line: &StatLine, chariot: &mut Draft) -> Crew {
    let (named, profile) = (chariot.named(line), &mut chariot.profile);
    let weapon = (!profile.weapons.is_empty()).then(|| profile.weapons.remove(0));
    Crew {
        name: named.name,
        models: line.count.clamp(1, 10),
        stats: named.stats,
        weapon: weapon.unwrap_or_default(),
        missile: profile.missile.take(),
    }
}

/// What it adds to its rider's Toughness and Wounds. A monster with values of its own lends the
/// better Toughness and adds its Wounds, as a chariot does.
fn bonuses(beast: &StatLine, toughness: u8) -> (u8, u8) {
    let added = |stat, riders: u8| match beast.cell(stat) {
        Cell::Bonus(bonus) => bonus,
        _ => beast.value(stat).saturating_sub(riders),
    };
    (added(Stat::T, toughness), added(Stat::W, 0))
}
