//! Fleeing and falling back (FLEE-MOVE, FLEE-THROUGH, FLEE-FBIGO).

use super::{
    escape::{Course, Runner},
    giving::give_ground,
    hazards::{models_where, travel},
    rally,
};
use crate::{
    content::{Alarm, Purpose, Rolling, RuleId, Special, TroopType},
    geometry::Vector,
    rules::{
        Action, ActionKind, Answer, Deed, Fate, Gait, Id, Modifier, Play, Reading, Retreat, Table,
        Throw, Topic, Unit, What, damage::wound, panic, rule, settle::destroy,
    },
};

pub(super) fn retreat(play: &mut Play, id: Id, how: Retreat, from: Vector, answer: Option<Answer>) {
    let Some(unit) = play.unit(id).filter(|unit| unit.company.host.is_none()) else { return };
    if unit.placement.lodging.is_some() {
        if how == Retreat::Flee && !unit.conditions.fleeing && !unit.deeds.has(Deed::Feigning) {
            play.emit(rule::TERR_BUILDING, What::Fled { unit: id });
        }
        return play.tell(rule::TERR_BUILDING, id, "stays behind its walls");
    }
    let away = (unit.centre() - from).normalize_or(-unit.placement.pose.facing.forward());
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
    if how == Retreat::Flee && !unit.conditions.fleeing {
        play.emit(rule::FLEE_MOVE, What::Fled { unit: id });
    }
    if runs {
        flee(play, &unit, how, (from, away), swift);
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
    let roll = if purpose == Purpose::Flee { Rolling::Flee } else { Rolling::Pursuit };
    let (sway, remarks) = (play.table().sway(unit, roll), play.table().remarks(unit, roll));
    let inches = sway.roll_surge(play, unit);
    let sway = sway.surged(inches);
    sway.run(play, throw.remarking(remarks), (2 + u16::from(swift), reading)).score.max(1).into()
}

/// Ends the unit's engagements with those enemies that `parted` names.
pub(in crate::rules) fn part_from_enemies(
    play: &mut Play,
    id: Id,
    parted: impl Fn(&Unit, &Unit) -> bool,
) {
    let Some(unit) = play.unit(id) else { return };
    for contact in &unit.engagement.contacts {
        if play.unit(contact.enemy).is_none_or(|enemy| parted(&unit, &enemy)) {
            play.emit(rule::COMBAT_WHO, What::Disengaged { unit: id, enemy: contact.enemy });
        }
    }
}

fn flee(play: &mut Play, unit: &Unit, how: Retreat, (threat, away): (Vector, Vector), swift: bool) {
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
    let runner = Runner::new(&table, unit);
    let course = runner.course(threat, away, rolled);
    let (fled_the_field, lane) = (runner.leaves_the_table(course), course.lane(unit.size().x));
    let others = table.bodies().filter(|it| it.id != unit.id && !table.flies(unit));
    let (enemies, friends): (Vec<_>, Vec<_>) = others
        .filter(|it| it.footprint().overlaps(&lane))
        .cloned()
        .partition(|it| it.is_enemy_of(unit));

    let path = vec![unit.placement.pose, course.start, course.end()];
    travel(play, unit, (rule.clone(), gait), path, course.distance);
    for enemy in &enemies {
        run_the_gauntlet(play, unit, enemy, course);
    }
    let is_alarmed = |friend: &&Unit| {
        unit.profile.troop != TroopType::Swarm && (friend.skirmishes() || !unit.skirmishes())
    };
    let alarmed = friends.iter().filter(is_alarmed).map(|friend| friend.id).collect();
    panic::alarm(play, alarmed, &panic::Cause::Friend(Alarm::FledThrough, unit.id));
    if fled_the_field {
        destroy(play, unit.id, rule::FLEE_MOVE, Fate::FledTheField);
    } else if how == Retreat::FallBack || unit.deeds.has(Deed::Feigning) {
        play.mark(unit, Deed::Rallied);
        rally(play, unit.id, if how == Retreat::FallBack { rule } else { rule::SR_FEIGNED_FLIGHT });
    }
}

fn run_the_gauntlet(play: &mut Play, unit: &Unit, enemy: &Unit, course: Course) {
    let crossing = models_where(unit, |place| {
        let start = course.start.shifted(course.start.facing.right() * place.offset.x);
        Course { start, ..course }.lane(place.size.x).overlaps(&enemy.footprint())
    });
    for (id, models) in crossing {
        let Some(runner) = play.unit(id) else { continue };
        let play = &mut *play
            .begin(Action::new(ActionKind::Peril, rule::FLEE_THROUGH).by(id).on(enemy.id));
        let throw = Throw::by(&runner, rule::FLEE_THROUGH, Purpose::Peril);
        let escaped = throw.basis(format!("Through {}", enemy.name)).each(play, models, 4).count();
        wound(play, id, models - escaped, rule::FLEE_THROUGH, Some(enemy.id));
    }
}
