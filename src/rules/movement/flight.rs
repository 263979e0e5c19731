//! Fleeing, falling back and giving ground (FLEE-MOVE, FLEE-THROUGH, FLEE-FBIGO, FLEE-GIVE).

use super::{
    hazards::{models_where, travel},
    rally,
};
use crate::{
    content::{Purpose, RuleId, Special, TroopType},
    geometry::{Facing, Pose, Shape, TOLERANCE, Vector, farthest},
    rules::{
        Answer, Deed, Fate, Gait, Id, Modifier, Obstacle, Play, Reading, Retreat, Surroundings,
        Table, Throw, Topic, Unit, What, damage::lose_wounds, panic, rule, settle::destroy,
    },
};

const GROUND_GIVEN: f64 = 2.0;
/// A flight that would end on something goes on by steps of this many inches.
const STRIDE: f64 = 0.1;

pub(super) fn retreat(play: &mut Play, id: Id, how: Retreat, from: Vector, answer: Option<Answer>) {
    let Some(unit) = play.unit(id).filter(|unit| unit.host.is_none()) else { return };
    if unit.lodging.is_some() {
        return play.tell(rule::TERR_BUILDING, id, "stays behind its walls");
    }
    let away = (unit.centre() - from).normalize_or(-unit.pose.facing.forward());
    let pinned = play.table().is_pinned(&unit);
    if how == Retreat::GiveGround {
        return if pinned {
            play.tell(rule::WIND_EDGE_PINNED, id, "is held fast")
        } else {
            give_ground(play, &unit, away)
        };
    }
    let runs = !pinned && !unit.deeds.phase.fled;
    let Some(swift) =
        (if runs { takes_swiftstride(play, &unit, "flight", answer) } else { Some(false) })
    else {
        return;
    };
    part_from_enemies(play, id, |_, _| true);
    if how == Retreat::Flee && !unit.fleeing {
        play.emit(rule::FLEE_MOVE, What::Fled { unit: id });
    }
    if runs {
        flee(play, &unit, how, away, swift);
    }
}

impl Table<'_> {
    /// The most dice that a unit may roll to flee or pursue.
    pub fn flight_dice(&self, unit: &Unit) -> u16 {
        2 + u16::from(self.all_have(unit, Special::Swiftstride))
    }
}

/// Whether a unit adds its Swiftstride die, or nothing while its player is being asked.
pub(in crate::rules) fn takes_swiftstride(
    play: &mut Play,
    unit: &Unit,
    run: &str,
    answer: Option<Answer>,
) -> Option<bool> {
    if answer.is_some() || !play.table().all_have(unit, Special::Swiftstride) {
        return Some(answer == Some(Answer::Agree));
    }
    let question = format!("add a Swiftstride die to the {run} of {}?", unit.name);
    play.propose(unit, (Topic::Swiftstride, rule::SR_SWIFTSTRIDE), question, true);
    None
}

/// The roll for a flight or a pursuit.
pub(in crate::rules) fn run_distance(
    play: &mut Play,
    unit: &Unit,
    (rule, purpose): (RuleId, Purpose),
    reading: Reading,
    swift: bool,
) -> f64 {
    let laden = unit.is_war_machine().then(|| Modifier::new(-1_i16, "War machine", rule::WM_CREW));
    let basis = if swift { "A third die for Swiftstride" } else { "" };
    let throw = Throw::by(unit, rule, purpose).basis(basis).adding(laden.as_slice());
    throw.roll(play, 2 + u16::from(swift), reading).score.max(1).into()
}

/// Ends the unit's engagements with those enemies that `parted` names.
pub(in crate::rules) fn part_from_enemies(
    play: &mut Play,
    id: Id,
    parted: impl Fn(&Unit, &Unit) -> bool,
) {
    let Some(unit) = play.unit(id) else { return };
    for contact in &unit.contacts {
        if play.unit(contact.enemy).is_none_or(|enemy| parted(&unit, &enemy)) {
            play.emit(rule::COMBAT_WHO, What::Disengaged { unit: id, enemy: contact.enemy });
        }
    }
}

fn flee(play: &mut Play, unit: &Unit, how: Retreat, away: Vector, swift: bool) {
    let (rule, gait, reading) = match how {
        Retreat::FallBack => (rule::FLEE_FBIGO, Gait::FallBack, Reading::Higher),
        _ if unit.deeds.has(Deed::FiredAndFled) => {
            (rule::SR_FIRE_FLEE, Gait::Flee, Reading::Higher)
        }
        _ => (rule::FLEE_MOVE, Gait::Flee, Reading::Sum),
    };
    play.note(unit.id, |deeds| {
        deeds.phase.fled = true;
        deeds.unmark(Deed::FiredAndFled);
        deeds.unmark(Deed::Feigning);
    });
    play.mark(unit, Deed::Moved);
    play.mark(unit, Deed::Fled);
    let rolled = run_distance(play, unit, (rule.clone(), Purpose::Flee), reading, swift);
    let table = play.table();
    let around = table.surroundings(unit);
    let start = steer(unit, &around, away, rolled);
    let tray = |distance| unit.footprint_at(start.advanced(distance), unit.files);
    let is_off = |distance| !around.bounds.contains(&tray(distance).grown(2.0 * TOLERANCE));
    let mut strides = (0..).map(|step| rolled + f64::from(step) * STRIDE);
    let distance = strides.find(|&it| is_off(it) || around.has_room(&tray(it))).unwrap_or(rolled);
    let fled_the_field = is_off(distance);
    let lane = Shape::behind(start, unit.size().x, -distance);
    let crossed = table.bodies().filter(|it| it.id != unit.id && it.footprint().overlaps(&lane));
    let (enemies, friends): (Vec<_>, Vec<_>) =
        crossed.cloned().partition(|it| it.is_enemy_of(unit));

    let path = vec![unit.pose, start, start.advanced(distance)];
    travel(play, unit, (rule.clone(), gait), path, distance);
    for enemy in &enemies {
        run_the_gauntlet(play, unit, enemy, start, distance);
    }
    let is_alarmed = |friend: &&Unit| {
        unit.profile.troop != TroopType::Swarm && (friend.skirmishes() || !unit.skirmishes())
    };
    for friend in friends.iter().filter(is_alarmed) {
        play.then(panic::Test { unit: friend.id, cause: panic::Cause::FledThrough, from: None });
    }
    if fled_the_field {
        destroy(play, unit.id, rule::FLEE_MOVE, Fate::FledTheField);
    } else if how == Retreat::FallBack || unit.deeds.has(Deed::Feigning) {
        play.mark(unit, Deed::Rallied);
        rally(play, unit.id, if how == Retreat::FallBack { rule } else { rule::SR_FEIGNED_FLIGHT });
    }
}

/// Faces away, and then turns as little as will take it past impassable ground.
fn steer(unit: &Unit, around: &Surroundings, away: Vector, distance: f64) -> Pose {
    let turn = unit.pose.facing.turn_to(Facing::along(away));
    let swerves = (0..=18).flat_map(|step| [1.0, -1.0].map(|hand| hand * f64::from(step) * 5.0));
    let clear = |pose: &Pose| {
        let lane = Shape::behind(*pose, unit.size().x, -distance);
        let solid = |it: &&Obstacle| it.unit.is_none_or(|unit| unit.lodging.is_some());
        around.ethereal || !around.obstacles.iter().filter(solid).any(|it| it.shape.overlaps(&lane))
    };
    swerves.map(|swerve| unit.pivoted(turn + swerve)).find(clear).unwrap_or(unit.pivoted(turn))
}

fn run_the_gauntlet(play: &mut Play, unit: &Unit, enemy: &Unit, start: Pose, distance: f64) {
    let crossing = models_where(unit, |place| {
        let file = start.shifted(start.facing.right() * place.offset.x);
        Shape::behind(file, place.size.x, -distance).overlaps(&enemy.footprint())
    });
    for (id, models) in crossing {
        let Some(runner) = play.unit(id) else { continue };
        let throw = Throw::by(&runner, rule::FLEE_THROUGH, Purpose::Peril);
        let escaped = throw.basis(format!("Through {}", enemy.name)).each(play, models, 4).count();
        lose_wounds(play, id, models - escaped, rule::FLEE_THROUGH, Some(enemy.id));
    }
}

fn give_ground(play: &mut Play, unit: &Unit, away: Vector) {
    let table = play.table();
    let (around, tray) = (table.surroundings(unit), unit.footprint());
    // Enemies that are within an inch already do not pin it.
    let near = |id| table.unit(id).is_some_and(|other| other.footprint().within(1.0, &tray));
    let others = around.clone().without(near);
    let fresh_ground = || around.rough.iter().filter(|patch| !patch.shape.overlaps(&tray));
    let is_free = |distance: f64| {
        let moved = unit.footprint_at(unit.pose.shifted(away * distance), unit.files);
        around.blocker(&moved).is_none()
            && others.crowder(&moved).is_none()
            && fresh_ground().all(|patch| !patch.shape.overlaps(&moved))
    };
    let open = |limit: f64| (1..=8).all(|eighth| is_free(limit * f64::from(eighth) / 8.0));
    let mut distance = farthest(GROUND_GIVEN, open);
    if distance < GROUND_GIVEN {
        // Along a grazing line, a shorter move is not always a clearer one.
        let shorter = distance - 2.0 * TOLERANCE;
        distance = if is_free(shorter) { shorter } else { distance };
    }
    if distance < 10.0 * TOLERANCE {
        return play.tell(rule::FLEE_GIVE, unit.id, "cannot give ground, and stays where it is");
    }
    let (by, is_off) = (away * distance, !around.bounds.contains(&tray.shifted(away * distance)));
    let path = vec![unit.pose, unit.pose.shifted(by)];
    travel(play, unit, (rule::FLEE_GIVE, Gait::GiveGround), path, distance);
    play.note(unit.id, |deeds| deeds.round.gave_ground = Some(by.into()));
    part_from_enemies(play, unit.id, |unit, enemy| !unit.footprint().touches(&enemy.footprint()));
    if is_off {
        destroy(play, unit.id, rule::FLEE_GIVE, Fate::FledTheField);
    }
}
