//! Putting a character on the mount that the list gives it (CHAR-MOUNT).

use super::{Draft, Holder, body::UnusedLines, guess};
use crate::{
    content::{Mount, Stat, TroopType},
    import::{
        list::ListedUnit,
        stat_line::{Cell, StatLine},
        words,
    },
};

/// Returns whether it rides. What the mount has is then still to be given to it.
pub fn ride(listed: &ListedUnit, rider: &mut Draft) -> bool {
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
        listed.every_choice().for_each(|choice| rider.remind_of(choice, Holder::Mount));
        return false;
    };
    let mut stats = rider.beast(beast).stats;
    if body.is_none() {
        (stats[Stat::T], stats[Stat::W]) = bonuses(beast, rider.profile.stats[Stat::T]);
    }
    let mount = Mount {
        troop,
        stats,
        beasts: Some(beast.count.min(10)).filter(|&count| count > 1),
        machine: body.map(|body| rider.named(body)),
        barding: words::has(&beast.name, "barded"),
        name: if body.is_some() { rider.named(beast).name } else { name.clone() },
        ..Mount::default()
    };
    rider.profile = std::mem::take(&mut rider.profile).riding(&mount);
    let names = [&beast.name, &name].into_iter().chain(body.map(|it| &it.name));
    rider.cast.extend(names.map(|name| (name.clone(), Holder::Mount)));

    let is_a_crew = |line: &StatLine| line.has(Stat::WS) && line.has(Stat::Ld);
    while let Some(line) = unused.take(is_a_crew) {
        let holder = rider.add_crew(line).unwrap_or_else(|| join_the_crew(line, rider));
        rider.cast.push((line.name.clone(), holder));
    }
    unused.remind(rider);
    true
}

/// A model has one kind of crew. A line for a champion, whom a mount never has, adds nobody.
fn join_the_crew(line: &StatLine, rider: &mut Draft) -> Holder {
    let Some(crew) = rider.profile.crew.as_mut().filter(|_| words::has(&line.name, "crew")) else {
        return Holder::Absent;
    };
    crew.models = crew.models.saturating_add(line.count).min(10);
    let text =
        format!("Its line is {line}, but it is among the `crew`, which has that of {}.", crew.name);
    rider.stand_in(&line.name, &text);
    Holder::Crew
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
