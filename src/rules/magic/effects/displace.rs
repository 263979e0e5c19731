//! A wizard moved by their own miscast (MISCAST-32, MISCAST-34, MISCAST-44, WIND-EDGE-ROOM).

use super::Origin;
use crate::{
    content::{DiceExpr, Going, Purpose, RuleId, Special, Terrain},
    geometry::{Pose, outwards},
    rules::{
        Condition, Gait, Play, Reading, Table, Unit, What, Whereabouts,
        movement::{part_from_enemies, travel},
        rule,
    },
};

/// Takes a wizard out of their unit, their building and their fights. They must then be moved.
pub(in crate::rules::magic) fn pluck(
    play: &mut Play,
    wizard: &Unit,
    rule: &RuleId,
) -> Option<Unit> {
    for duel in play.status().duels.clone().into_iter().filter(|duel| duel.contains(&wizard.id)) {
        play.emit(rule.clone(), What::DuelEnded(duel));
    }
    part_from_enemies(play, wizard.id, |_, _| true);
    if let Some(host) = wizard.company.host {
        play.emit(rule.clone(), What::Parted { character: wizard.id, host });
    }
    if wizard.placement.lodging.is_some() {
        play.emit(
            rule.clone(),
            What::Lodged { unit: wizard.id, lodging: None, pose: wizard.placement.pose },
        );
    }
    for condition in [Condition::Perched(false), Condition::HidesFrom(None)] {
        play.set_condition(rule.clone(), wizard.id, condition);
    }
    play.unit(wizard.id)
}

/// Keeps a unit off the table until a turn of its own that comes after the player turn `until`.
pub(super) fn send_away(play: &mut Play, unit: &Unit, rule: RuleId, until: u16) {
    if unit.conditions.fleeing {
        play.emit(rule.clone(), What::Rallied { unit: unit.id });
    }
    play.emit(rule.clone(), What::Withdrew { unit: unit.id, to: Whereabouts::Arriving });
    play.set_condition(rule, unit.id, Condition::AwayUntil(until));
}

/// At the nearest legal spot, or with none in reserve.
pub(in crate::rules::magic) fn set_down(
    play: &mut Play,
    wizard: &Unit,
    wanted: Pose,
    how: (RuleId, Gait),
) {
    match play.table().nearest_room(wizard, wanted) {
        Some(pose) => shift(play, wizard, pose, how),
        None => send_away(play, wizard, rule::WIND_EDGE_ROOM, play.status().clock.turn),
    }
}

fn shift(play: &mut Play, unit: &Unit, to: Pose, (rule, gait): (RuleId, Gait)) {
    let (path, distance) =
        (vec![unit.placement.pose, to], unit.placement.pose.at.vector().distance(to.at.vector()));
    if gait == Gait::Blink {
        play.emit(
            rule,
            What::Moved { unit: unit.id, gait, path, files: unit.formation.files, distance },
        );
    } else {
        travel(play, unit, (rule, gait), path, distance);
    }
}

pub(super) fn scatter(
    play: &mut Play,
    origin: &Origin,
    dice: DiceExpr,
    flickers: bool,
) -> Option<()> {
    let wizard = origin.wizard(play)?;
    if !flickers && play.table().is_pinned(&wizard) {
        play.tell(rule::WIND_EDGE_PINNED, wizard.id, "is held fast");
        return Some(());
    }
    let (way, _) = origin.throw(Purpose::Scatter).scatter(play, Reading::Arrow);
    let by = way.forward() * f64::from(origin.throw(Purpose::Distance).total(play, dice));
    let wizard = pluck(play, &wizard, &origin.source.rule)?;
    if flickers && play.table().bounds().gap_to(wizard.centre() + by) > 0.0 {
        play.tell(origin.rule(), wizard.id, "is lost beyond the table for a turn");
        send_away(play, &wizard, origin.rule(), play.status().clock.turn + 1);
    } else {
        let gait = if flickers { Gait::Blink } else { Gait::Pushed };
        set_down(play, &wizard, wizard.placement.pose.shifted(by), (origin.rule(), gait));
    }
    Some(())
}

pub(super) fn expel(play: &mut Play, origin: &Origin) -> Option<()> {
    leave(play, origin, &origin.wizard(play).filter(|wizard| wizard.company.host.is_some())?)
}

fn leave(play: &mut Play, origin: &Origin, character: &Unit) -> Option<()> {
    let character = pluck(play, character, &origin.source.rule)?;
    set_down(play, &character, character.placement.pose, (origin.rule(), Gait::Move));
    Some(())
}

/// SR-STACK.
pub(super) fn segregate(play: &mut Play, origin: &Origin) -> Option<()> {
    let table = play.table();
    let character = table.presence(origin.aim.as_ref()?.unit()?)?.clone();
    let host = table.unit(character.company.host?)?;
    let is_shared = |rule: Special| table.specials(host).any(|held| held.is_like(rule));
    let special = table.specials(&character).find(|&it| it.segregates() && !is_shared(it))?;
    let text = format!("has {special}, and so cannot stay with {}", host.name);
    play.tell(special.rule(), character.id, text);
    leave(play, origin, &character)
}

/// The tallest features, each once.
fn summits(table: &Table) -> Vec<Terrain> {
    let terrain = || table.features.iter().map(|feature| &feature.terrain);
    let top = terrain().map(Terrain::height).fold(0.0, f64::max);
    let mut summits: Vec<_> =
        terrain().filter(|it| top > 0.0 && it.height() == top).cloned().collect();
    summits.dedup_by(|one, other| one.name == other.name);
    summits
}

/// The free spot nearest to the middle of a feature, whatever its going.
fn perch(table: &Table, wizard: &Unit, summit: &Terrain) -> Option<Pose> {
    let (top, mut around) = (summit.shape(), table.surroundings(wizard));
    around.obstacles.retain(|it| it.unit.is_some() || it.name != summit.name);
    let offsets = outwards(top.size().max_element() / 2.0, 0.25);
    let spots = offsets.map(|by| top.centre() + by).filter(|&spot| top.gap_to(spot) < 0.0);
    let mut poses = spots.map(|spot| wizard.placement.pose.shifted(spot - wizard.centre()));
    poses.find(|&pose| around.has_room(&wizard.footprint_at(pose, wizard.formation.files)))
}

pub(super) fn ascend(play: &mut Play, origin: &Origin) -> Option<()> {
    let (wizard, summits) = (origin.wizard(play)?, summits(&play.table()));
    let summit = origin.throw(Purpose::RandomChoice).basis("Which height").pick(play, summits);
    let (wizard, how) = (pluck(play, &wizard, &origin.source.rule)?, (origin.rule(), Gait::Blink));
    let Some(summit) = summit else {
        set_down(play, &wizard, wizard.placement.pose, how);
        return Some(());
    };
    match perch(&play.table(), &wizard, &summit) {
        Some(pose) => {
            shift(play, &wizard, pose, how);
            let perched = Condition::Perched(summit.going() == Going::Impassable);
            play.set_condition(origin.rule(), wizard.id, perched);
            play.tell(origin.rule(), wizard.id, format!("is set on top of {}", summit.name));
        }
        None => {
            play.tell(
                rule::WIND_EDGE_ROOM,
                wizard.id,
                format!("has no room on top of {}", summit.name),
            );
            set_down(play, &wizard, Pose::new(summit.at, wizard.placement.pose.facing), how);
        }
    }
    Some(())
}
