//! Runs after every step: removes the dead, ends their spells and notes who owes a panic test.

use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleConfigs, ScheduleLabel},
    system::ScheduleSystem,
};

use super::{
    Deeds, Fate, Formation, Gait, Id, Lasting, Placement, Play, Unit, What, Whereabouts, ability,
    magic, panic, rule, timber,
};
use crate::{
    content::{Alarm, Officer, RuleId, SubPhase},
    geometry::Face,
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Settle;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let fallen = |units: Query<(&Placement, &Formation)>| {
        units.iter().any(|(placement, formation)| has_fallen(placement, formation))
    };
    let losses = |units: Query<&Deeds>| units.iter().any(|deeds| deeds.phase.fresh_losses);
    (
        remove_the_dead.run_if(fallen),
        remove_the_withered.run_if(any_with_component::<Lasting>),
        magic::settle(),
        panic::note_losses.run_if(losses),
    )
        .chain()
}

fn has_fallen(placement: &Placement, formation: &Formation) -> bool {
    placement.whereabouts == Whereabouts::OnTable && formation.models == 0
}

fn remove_the_dead(mut play: Play) {
    // Characters first, so that a dead one is not freed from a dead unit.
    for characters in [true, false] {
        for id in play.table().ids(|unit| {
            has_fallen(&unit.placement, &unit.formation) && unit.profile.character == characters
        }) {
            let Some(unit) = play.table().any_unit(id).cloned() else { continue };
            let play = &mut *play.following_harm_to(id);
            free_characters(play, &unit);
            ability::fell(play, &unit);
            destroy(play, id, rule::CORE_CASUALTY, Fate::Slain);
        }
    }
}

/// CORE-STATS.
fn remove_the_withered(mut play: Play) {
    let table = play.table();
    let withered = table.ids(|it| {
        it.is_on_table() && table.effects_on(it).next().is_some() && table.is_withered(it)
    });
    for id in withered {
        let Some(unit) = play.unit(id) else { continue };
        free_characters(&mut play, &unit);
        destroy(&mut play, id, rule::CORE_STATS, Fate::Slain);
    }
}

/// Characters outlive their unit, and fight on in its place.
pub fn free_characters(play: &mut Play, host: &Unit) {
    // A building holds one unit, so the first takes it over and any others fall with the garrison.
    let freed = if host.placement.lodging.is_some() { 1 } else { usize::MAX };
    let guests: Vec<_> =
        host.company.guests.iter().filter_map(|guest| play.any_unit(guest.id)).collect();
    for guest in guests.iter().take(freed) {
        let character = guest.id;
        play.emit(rule::CHAR_LONE, What::Parted { character, host: host.id });
        // The ranks closed as earlier characters left them.
        if play.unit(character).is_some_and(|it| it.placement.pose != guest.placement.pose) {
            let (gait, path) = (Gait::CloseUp, vec![guest.placement.pose]);
            let stayed = What::Moved { unit: character, gait, path, files: 1, distance: 0.0 };
            play.emit(rule::CHAR_LONE, stayed);
        }
        if host.placement.lodging.is_some() {
            play.emit(
                rule::TERR_BUILDING,
                What::Lodged {
                    unit: character,
                    lodging: host.placement.lodging,
                    pose: host.placement.pose,
                },
            );
        }
        play.note(character, |deeds| deeds.charged = host.deeds.charged);
        for contact in &host.engagement.contacts {
            let Some(enemy) = play.unit(contact.enemy) else { continue };
            let Some(theirs) =
                enemy.engagement.contacts.iter().find(|theirs| theirs.enemy == host.id)
            else {
                continue;
            };
            // A lone character has no flank or rear.
            let (enemy, face, with) = (enemy.id, theirs.face, Face::Front);
            play.emit(rule::CHAR_MELEE, What::Engaged { unit: character, enemy, face, with });
        }
    }
}

/// Takes a unit and its characters out of the battle.
pub fn destroy(play: &mut Play, id: Id, rule: RuleId, fate: Fate) {
    let Some(unit) = play.table().any_unit(id).cloned() else { return };
    let before = unit.with_models(unit.deeds.phase.models_at_start.max(unit.formation.models));
    if fate == Fate::Slain {
        timber::totter(play, &unit);
    }
    for guest in &unit.company.guests {
        play.emit(rule.clone(), What::Destroyed { unit: guest.id, fate });
    }
    play.emit(rule, What::Destroyed { unit: id, fate });
    let in_melee = play.status().clock.sub_phase == SubPhase::Combat && unit.deeds.round.slain > 0;
    let captured = match fate {
        Fate::RunDown => unit.has_officer(Officer::Standard),
        Fate::Slain => in_melee && before.has_officer(Officer::Standard),
        Fate::FledTheField | Fate::Taken | Fate::Vanished | Fate::Removed | Fate::NoRoom => false,
    };
    if captured {
        play.emit(rule::CMD_STANDARD, What::StandardCaptured { unit: id });
    }
    if !matches!(fate, Fate::Vanished | Fate::Removed) {
        panic::spread(play, &before, Alarm::FriendDestroyed);
        for fallen in unit.party().filter_map(|id| play.any_unit(id)).collect::<Vec<_>>() {
            ability::friend_lost(play, &fallen);
        }
    }
}
