//! What happens when a charger or a pursuer reaches an enemy (CHARGE-MOVE, CHARGE-DISORDER).

use super::{
    Approach,
    skirmish::{rank_up, turn_to_meet},
};
use crate::{
    content::{Purpose, RuleId},
    geometry::{Face, Pose, TOLERANCE, Vector},
    rules::{
        Action, Condition, Deed, Fate, Gait, Id, Impetus, Play, Table, Test, Unit, What, combat,
        movement::{self, eased, travel},
        rule,
        settle::destroy,
    },
};

/// Two sides that are within this many degrees of each other are flush.
const SQUARE: f64 = 0.1;

/// Moves a unit into contact, and engages every steady enemy that it then touches.
pub(in crate::rules) fn strike_home(
    play: &mut Play,
    unit: &Unit,
    target: &Unit,
    face: Face,
    approach: Approach,
    how: (RuleId, Gait),
) -> Impetus {
    let (rule, inches) = (how.0.clone(), (approach.distance + TOLERANCE) as u8);
    let end = approach.path.last().copied().unwrap_or(unit.placement.pose);
    let is_barred = play.table().bars(target, face);
    let disordered = !approach.flush || (is_barred && !play.table().flies(unit));
    let holds_a_wall = is_barred && play.table().parapet(target).is_some();
    let face = if target.has_flanks() { face } else { Face::Front };
    let unit = &rank_up(play, unit);
    travel(play, unit, how, approach.path, approach.distance);
    if let Some(arrived) = play.unit(unit.id) {
        let is_free = !(target.is_engaged() || holds_a_wall || play.table().is_pinned(target));
        if target.skirmishes() && is_free {
            turn_to_meet(play, target, end, unit.size().x);
        } else if !approach.flush
            && !close_the_gap(play, &arrived, target, face)
            && is_baulked_by_terrain(&play.table(), &arrived, target, face)
        {
            play.set_party(rule::CHARGE_DISORDER, &arrived, Condition::Disrupted(true));
            play.tell(rule::CHARGE_DISORDER, unit.id, "disrupted by the terrain in its way");
        }
        // The faces are as declared, even where the trays could not be squared.
        combat::engage(play, unit.id, target.id, (Face::Front, face), rule.clone());
        align_bystanders(play, &arrived, target.id);
        combat::engage_all_touched(play, unit.id, &rule);
    }
    Impetus { target: target.id, face, inches, disordered }
}

/// Where two units meet, and the turn that lays the enemy's face flat against the charger's front.
fn hinge(charger: &Unit, enemy: &Unit, face: Face) -> (Vector, f64) {
    let tray = enemy.footprint();
    let turn = tray.edge(face).0.facing.turn_to(charger.placement.pose.facing.turned(180.0));
    (tray.nearest_spots(&charger.footprint()).0, turn)
}

fn swung(unit: &Unit, about: Vector, degrees: f64) -> Pose {
    unit.placement.pose.pivoted(unit.placement.pose.offset_of(about), degrees)
}

/// The enemy wheels to meet a charger that cannot. Returns whether it had the room.
fn close_the_gap(play: &mut Play, charger: &Unit, enemy: &Unit, face: Face) -> bool {
    let (table, (about, turn)) = (play.table(), hinge(charger, enemy, face));
    let is_free = enemy.has_flanks()
        && !(enemy.is_engaged() || enemy.conditions.stupefied || table.is_pinned(enemy))
        && table.parapet(enemy).is_none();
    let pose = eased(&table, enemy, swung(enemy, about, turn));
    let (around, tray) =
        (table.surroundings(enemy), enemy.footprint_at(pose, enemy.formation.files));
    let closes = is_free
        && turn.abs() > SQUARE
        && around.is_clear(&tray)
        && tray.touches(&charger.footprint());
    if closes {
        let (unit, gait, path, files) =
            (enemy.id, Gait::CloseUp, vec![enemy.placement.pose, pose], enemy.formation.files);
        play.emit(rule::CHARGE_DISORDER, What::Moved { unit, gait, path, files, distance: 0.0 });
    }
    closes
}

fn is_baulked_by_terrain(table: &Table, charger: &Unit, target: &Unit, face: Face) -> bool {
    let (about, turn) = hinge(charger, target, face);
    let flush = charger.footprint_at(swung(charger, about, -turn), charger.formation.files);
    table
        .surroundings(charger)
        .obstacles
        .iter()
        .any(|it| it.unit.is_none() && it.shape.overlaps(&flush))
}

/// The other enemies that its front has met wheel to face it.
fn align_bystanders(play: &mut Play, charger: &Unit, target: Id) {
    let (table, tray) = (play.table(), charger.footprint());
    let met = |enemy: &&Unit| {
        let theirs = enemy.footprint();
        enemy.id != target
            && !enemy.conditions.fleeing
            && theirs.touches(&tray)
            && tray.side_towards(&theirs) == Face::Front
    };
    for enemy in table.enemies_of(charger.side).filter(met).cloned().collect::<Vec<_>>() {
        let askew = |&face: &Face| hinge(charger, &enemy, face).1.abs();
        let squarest = Face::ALL.into_iter().min_by(|a, b| askew(a).total_cmp(&askew(b)));
        close_the_gap(play, charger, &enemy, squarest.unwrap_or(Face::Front));
    }
}

/// Destroys a fleeing unit that has been caught.
pub(in crate::rules) fn run_down(play: &mut Play, catcher: Id, quarry: Id, rule: RuleId) {
    destroy(play, quarry, rule.clone(), Fate::RunDown);
    if play.unit(catcher).is_some_and(|it| !it.deeds.has(Deed::Blundered)) {
        try_to_reform(play, catcher, rule);
    }
}

/// A unit with no foe left before it may reform if it keeps its head.
pub(in crate::rules) fn try_to_reform(play: &mut Play, id: Id, rule: RuleId) {
    let play = &mut *play.begin(Action::test(Test::Reform, rule.clone()).by(id));
    if let Some(unit) = play.unit(id).filter(|unit| unit.can_reform() && !unit.is_engaged())
        && play.holds_nerve(&unit, rule, Purpose::LeadershipTest)
    {
        play.then(movement::Step::Reform(id));
    }
}
