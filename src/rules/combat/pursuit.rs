//! What the winners do (PURSUE-RESTRAIN, PURSUE-FOLLOW, PURSUE-MOVE, PURSUE-CONTACT).

use serde::{Deserialize, Serialize};

use super::{Step, engage_all_touched, is_unfought, melees};
use crate::{
    content::{Cue, Purpose, Rolling, RuleId, Stat},
    geometry::{Face, Facing, Pose, Shape, TOLERANCE, Vector, farthest, outwards},
    rules::{
        Action, ActionKind, Aftermath, Answer, Deed, Gait, Id, Play, Reading, Surroundings, Table,
        Test, Topic, Unit, What, ability,
        charge::{self, Charger},
        movement::{self, run_distance, takes_swiftstride, travel},
        order::Duty,
        rule,
    },
};

/// A pursuit that has been rolled for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chase {
    unit: Id,
    towards: Facing,
    rolled: f64,
    /// The characters in its way who have had their chance to dodge.
    warned: Vec<Id>,
}

pub(super) fn intend(play: &mut Play, id: Id, options: &[Aftermath], answer: Option<Answer>) {
    let Some(unit) = play.unit(id).filter(|unit| unit.placement.lodging.is_none()) else { return };
    if unit.deeds.has(Deed::Pursued) {
        return play.note(id, |deeds| deeds.round.aftermath = Some(Aftermath::Restrain));
    }
    let Some(Answer::Aftermath(choice)) = answer else {
        let options = options.iter().copied().map(Answer::Aftermath).collect();
        let question = format!("{} won the combat. What now?", unit.name);
        return play.offer(&unit, (Topic::Aftermath, rule::PURSUE_RESTRAIN), question, options);
    };
    let nerve = play.table().nerve_for(&unit, Rolling::Restraint);
    let test = Action::test(Test::Restraint, rule::PURSUE_RESTRAIN).by(id);
    let goes_on = |it: &Aftermath| *it != Aftermath::Restrain;
    if goes_on(&choice)
        || !options.iter().any(goes_on)
        || nerve
            .test(&mut play.begin(test), &unit, rule::PURSUE_RESTRAIN, Purpose::RestraintTest)
            .succeeded()
    {
        play.note(id, |deeds| deeds.round.aftermath = Some(choice));
    } else {
        let options = options.iter().copied().filter(|&other| other != choice).collect();
        play.then(Step::Intend { unit: id, options });
    }
}

/// The losers have moved. Some winners follow up, then others pursue, and the rest reform.
pub(super) fn go_after(play: &mut Play, winners: &[Id]) {
    let (mut following, mut pursuing, mut staying) = (Vec::new(), Vec::new(), Vec::new());
    let free = winners.iter().filter_map(|&id| play.unit(id)).filter(|it| !it.is_engaged());
    for unit in free.collect::<Vec<_>>() {
        ability::cue_party(play, Cue::Parting, &unit, None);
        match unit.deeds.round.aftermath {
            Some(Aftermath::FollowUp(_)) => following.push(unit.id),
            Some(Aftermath::Pursue(_) | Aftermath::Overrun) => pursuing.push(unit.id),
            Some(Aftermath::Restrain) => staying.push(unit.id),
            None => {}
        }
    }
    for unit in following {
        play.then(movement::Step::Drill { unit, before: Gait::FollowUp });
        play.then(Step::Pursue(unit));
    }
    Duty::Pursue.assign(play.agenda(), pursuing, Step::SetOff);
    for unit in staying {
        play.then(Step::Pursue(unit));
    }
}

pub(super) fn set_off(play: &mut Play, unit: Id) {
    play.then(movement::Step::Drill { unit, before: Gait::Pursue });
    play.then(Step::Pursue(unit));
}

pub(super) fn follow(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some(unit) = play.unit(id).filter(|unit| !unit.is_engaged()) else { return };
    match unit.deeds.round.aftermath {
        Some(Aftermath::Restrain) => play.then(movement::Step::Reform(id)),
        Some(Aftermath::FollowUp(enemy)) => {
            let play = &mut *play
                .begin(Action::new(ActionKind::FollowUp, rule::PURSUE_FOLLOW).by(id).on(enemy));
            follow_up(play, &unit, enemy, answer);
        }
        Some(Aftermath::Pursue(quarry)) => {
            let play = &mut *play
                .begin(Action::new(ActionKind::Pursuit, rule::PURSUE_MOVE).by(id).on(quarry));
            let towards =
                play.table().any_unit(quarry).map(|it| Facing::along(it.centre() - unit.centre()));
            pursue(play, &unit, towards.unwrap_or(unit.placement.pose.facing), answer);
        }
        Some(Aftermath::Overrun) => {
            let play =
                &mut *play.begin(Action::new(ActionKind::Overrun, rule::PURSUE_OVERRUN).by(id));
            pursue(play, &unit, unit.placement.pose.facing, answer);
        }
        None => {}
    }
}

fn follow_up(play: &mut Play, unit: &Unit, enemy: Id, answer: Option<Answer>) {
    let Some(enemy) = play.unit(enemy) else { return };
    let Some(given) = enemy.deeds.round.gave_ground.map(|by| by.vector()) else { return };
    let (around, theirs) = (play.table().surroundings(unit), enemy.footprint());
    let face = unit.footprint().side_towards(&theirs.shifted(-given));
    let turned = turned_to(unit, face);
    if let (Some(turned), None) = (&turned, &answer) {
        let question = format!("turn {} to face {} before following up?", unit.name, enemy.name);
        let about = (Topic::FaceAbout, rule::PURSUE_FOLLOW);
        return play.propose(unit, about, question, !turned.is_column());
    }
    let (here, there) = unit.footprint().nearest_spots(&theirs);
    // An enemy that has panicked since is not chased any further than it gave ground.
    let ways = [given, there - here].into_iter().filter(|by| by.length() < given.length() + 1.0);
    let stances =
        turned.filter(|_| answer == Some(Answer::Agree)).into_iter().chain([unit.clone()]);
    let ends = stances.flat_map(|stance| ways.clone().map(move |by| (stance.clone(), by)));
    let tray = |(stance, by): &(Unit, _)| stance.footprint().shifted(*by);
    let free = ends.filter(|end| around.is_clear(&tray(end)));
    let part_way = || {
        let open = |inches| around.has_room(&unit.footprint().shifted(given.normalize() * inches));
        let inches = farthest(given.length(), open) - TOLERANCE;
        (inches > 10.0 * TOLERANCE && open(inches))
            .then(|| (unit.clone(), given.normalize() * inches))
    };
    let Some((stance, by)) = free.min_by_key(|end| !tray(end).touches(&theirs)).or_else(part_way)
    else {
        return play.tell(rule::PURSUE_FOLLOW, unit.id, "has no room to follow up");
    };
    let mut path =
        vec![unit.placement.pose, stance.placement.pose, stance.placement.pose.shifted(by)];
    path.dedup();
    travel(play, &stance, (rule::PURSUE_FOLLOW, Gait::FollowUp), path, by.length());
    play.mark(unit, Deed::FollowedUp);
    engage_all_touched(play, unit.id, &rule::PURSUE_FOLLOW);
}

/// The unit after its free turn to make this side its front.
fn turned_to(unit: &Unit, face: Face) -> Option<Unit> {
    let files = if face.is_flank() { unit.ranks() } else { unit.formation.files };
    let turned = unit.with_files(files).with_pose(unit.footprint().edge(face).0);
    (face != Face::Front && unit.has_flanks()).then_some(turned)
}

fn rule_of(pursuer: &Unit) -> RuleId {
    let overruns = pursuer.deeds.round.aftermath == Some(Aftermath::Overrun);
    if overruns { rule::PURSUE_OVERRUN } else { rule::PURSUE_MOVE }
}

fn pursue(play: &mut Play, unit: &Unit, towards: Facing, answer: Option<Answer>) {
    let Some(swift) = takes_swiftstride(play, unit, "pursuit", answer) else { return };
    let rolled = run_distance(play, unit, (rule_of(unit), Purpose::Pursuit), Reading::Sum, swift);
    play.mark(unit, Deed::Pursued);
    play.then(Step::Chase(Chase { unit: unit.id, towards, rolled, warned: Vec::new() }));
}

impl Chase {
    /// A lone character in the way may step aside on an Initiative test (CHAR-LONE).
    pub(super) fn resolve(mut self, play: &mut Play, answer: Option<Answer>) {
        let Some(unit) = play.unit(self.unit).filter(|unit| !unit.is_engaged()) else { return };
        let Some((character, ways)) = self.dodger(&play.table(), &unit) else {
            return give_chase(play, &unit, self.towards, self.rolled);
        };
        let Some(answer) = answer else {
            let options =
                ways.iter().map(|way| Answer::Side(way.0)).chain([Answer::Done]).collect();
            let question = format!("{} is in the way of {}. Dodge?", character.name, unit.name);
            return play.offer(&character, (Topic::Dodge, rule::CHAR_LONE), question, options);
        };
        if let Some(&(_, by)) = ways.iter().find(|way| answer == Answer::Side(way.0)) {
            let play = &mut *play
                .begin(Action::test(Test::Dodge, rule::CHAR_LONE).by(character.id).on(unit.id));
            if play.test_stat(&character, rule::CHAR_LONE, Stat::I).succeeded() {
                let path = vec![character.placement.pose, character.placement.pose.shifted(by)];
                travel(play, &character, (rule::CHAR_LONE, Gait::Move), path, by.length());
            }
        }
        self.warned.push(character.id);
        play.then(Step::Chase(self));
    }

    /// The character that it would run into, and the least step clear to each hand, shortest first.
    fn dodger(&self, table: &Table, pursuer: &Unit) -> Option<(Unit, Vec<(Face, Vector)>)> {
        let (start, distance) =
            run(pursuer, &table.surroundings(pursuer), self.towards, self.rolled);
        let size = pursuer.size();
        let front = Shape::leading_edge(start.advanced(distance), size.x);
        let character = table.enemies_of(pursuer.side).find(|it| {
            it.is_lone()
                && it.skirmishes()
                && !(it.conditions.fleeing
                    || it.is_engaged()
                    || it.conditions.stupefied
                    || table.is_pinned(it))
                && !self.warned.contains(&it.id)
                && it.footprint().touches(&front)
        })?;
        let lane = Shape::behind(start.advanced(self.rolled), size.x, self.rolled + size.y);
        let (around, tray) = (table.surroundings(character), character.footprint());
        let enemies = around.obstacles.iter().filter(|it| it.hostile);
        let gaps: Vec<_> = enemies.map(|it| (it.shape, it.shape.gap(&tray) - TOLERANCE)).collect();
        let mut ways: Vec<(Face, Vector)> = Vec::new();
        for by in outwards(table.movement(character).into(), 0.25) {
            let (there, right) = (tray.shifted(by), start.offset_of(tray.centre() + by).x > 0.0);
            let hand = if right { Face::Right } else { Face::Left };
            if ways.iter().all(|way| way.0 != hand)
                && !there.within(1.0, &lane)
                && around.has_room(&there)
                && gaps.iter().all(|(enemy, gap)| enemy.gap(&there) >= *gap)
            {
                ways.push((hand, by));
            }
        }
        Some((character.clone(), ways))
    }
}

fn give_chase(play: &mut Play, unit: &Unit, towards: Facing, rolled: f64) {
    let rule = rule_of(unit);
    let table = play.table();
    let around = table.surroundings(unit);
    let (start, mut distance) = run(unit, &around, towards, rolled);
    let tray = |distance| unit.footprint_at(start.advanced(distance), unit.formation.files);
    let front = Shape::leading_edge(start.advanced(distance), unit.size().x);
    let met = table.enemies_of(unit.side).find(|it| it.footprint().touches(&front)).cloned();
    let is_off = !around.bounds.contains(&tray(distance));
    if met.is_none() && !is_off {
        let mut shorter =
            (0..=(distance * 10.0) as u32).map(|step| distance - f64::from(step) / 10.0);
        distance = shorter.find(|&it| around.has_room(&tray(it))).unwrap_or(distance);
    }
    if let Some(enemy) = met.as_ref().filter(|enemy| !enemy.conditions.fleeing && !is_off)
        && charge_into(play, unit, enemy, start, (distance, rolled))
    {
        return;
    }
    let path = vec![unit.placement.pose, start, start.advanced(distance)];
    travel(play, unit, (rule.clone(), Gait::Pursue), path, distance);
    // If dangerous ground has slain its troopers, its characters go on alone.
    for id in unit.party().filter(|_| is_off) {
        if play
            .unit(id)
            .is_some_and(|it| it.company.host.is_none_or(|host| play.unit(host).is_none()))
        {
            play.emit(rule::PURSUE_CONTACT, What::LeftTheTable { unit: id });
        }
    }
    match met {
        Some(quarry) if quarry.conditions.fleeing => {
            charge::run_down(play, unit.id, quarry.id, rule)
        }
        _ => {
            engage_all_touched(play, unit.id, &rule::PURSUE_CONTACT);
            if rule == rule::PURSUE_OVERRUN {
                charge::try_to_reform(play, unit.id, rule);
            }
        }
    }
}

/// Meeting a steady enemy is a charge. Returns false if there is no room to make one.
fn charge_into(
    play: &mut Play,
    unit: &Unit,
    enemy: &Unit,
    start: Pose,
    (distance, rolled): (f64, f64),
) -> bool {
    let (table, face) = (play.table(), enemy.footprint().arc_of(start.at.vector()));
    let is_quarry = unit.deeds.round.aftermath == Some(Aftermath::Pursue(enemy.id));
    let collision =
        Charger::new(&table, unit, enemy, face).collide(vec![unit.placement.pose, start], distance);
    let wheeling = || {
        let turned = unit.with_pose(start);
        let mut approach = Charger::new(&table, &turned, enemy, face).fullest(rolled, true)?;
        approach.path.insert(0, unit.placement.pose);
        approach.path.dedup();
        Some(approach)
    };
    let Some(approach) = (!is_quarry).then(wheeling).flatten().or(collision) else { return false };
    let fights_now =
        melees(&table).iter().any(|melee| melee.contains(&enemy.id) && is_unfought(&table, melee));
    let how = (rule::PURSUE_CONTACT, Gait::Pursue);
    let impetus = Some(charge::strike_home(play, unit, enemy, face, approach, how));
    play.note(unit.id, |deeds| {
        *if fights_now { &mut deeds.charged } else { &mut deeds.pursued_into } = impetus;
    });
    if fights_now {
        play.mark(unit, Deed::PursuedIn);
    }
    if is_quarry {
        play.mark(unit, Deed::CaughtUp);
    }
    true
}

/// Pivots as far towards the quarry as leaves room, and finds how far it then runs.
fn run(unit: &Unit, around: &Surroundings, towards: Facing, rolled: f64) -> (Pose, f64) {
    let turn = unit.placement.pose.facing.turn_to(towards);
    let attempt = |tenths: u8| {
        let start = unit.pivoted(turn * f64::from(tenths) / 10.0);
        let lane = |distance: f64| Shape::behind(start, unit.size().x, -distance);
        let free = farthest(rolled, |distance| around.blocker(&lane(distance)).is_none());
        let distance = if free < rolled { (free - TOLERANCE).max(0.0) } else { rolled };
        let tray = unit.footprint_at(start.advanced(distance), unit.formation.files);
        around.blocker(&tray).is_none().then_some((start, distance))
    };
    (0..=10).rev().find_map(attempt).unwrap_or((unit.placement.pose, 0.0))
}
