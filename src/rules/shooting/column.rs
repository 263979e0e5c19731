//! Fire throwers (WM-FIRE-THROWER).

use super::{
    Fire,
    artillery::{INCHES, enriched, fire},
    check_may_shoot, check_safe,
};
use crate::{
    content::Stat,
    geometry::{Facing, Vector},
    rules::{
        Action, ActionKind, Burst, Form, Id, Legal, Play, Table, Unit, ensure, refusal, rule,
        template::{Blast, at_risk},
    },
};

/// How far short of a unit's centre the narrow end is placed, best first.
const LEADS: [f64; 3] = [11.0, 8.0, 14.0];

/// The flame once it has gone so far beyond the spot where its narrow end was placed.
fn flame(unit: &Unit, spot: Vector, inches: f64) -> Form {
    let towards = Facing::along(spot - unit.centre());
    Form::Flame { tip: (spot + towards.forward() * inches).into(), towards }
}

/// Where it lands on each face of the artillery die but the misfire.
pub fn flames(unit: &Unit, spot: Vector) -> [Form; 5] {
    INCHES.map(|inches| flame(unit, spot, inches))
}

/// The unit that a flame placed at a spot is meant for.
fn target(table: &Table, unit: &Unit, spot: Vector) -> Legal<Id> {
    let weapon = check_may_shoot(table, unit, Fire::Aimed)?;
    let (distance, rule) = (unit.footprint().gap_to(spot), rule::WM_FIRE_THROWER);
    let in_range = distance > 0.0 && distance <= table.range_of(unit, weapon);
    ensure(in_range, rule.clone(), "That spot is out of range")?;
    let flames = flames(unit, spot);
    let under = table.enemies_of(unit.side).filter(|enemy| {
        flames.iter().any(|flame| flame.touches(&enemy.footprint()))
            && table.check_sees(unit, enemy).is_ok()
    });
    let target = Table::nearest(unit, under)
        .ok_or(refusal(rule.clone(), "The flame could reach no enemy in sight"))?;
    flames.iter().try_for_each(|flame| check_safe(table, unit, flame, rule.clone()))?;
    Ok(target.id)
}

/// If the shot is legal, where its flame lands on a middling roll.
pub(super) fn check(table: &Table, unit: &Unit, spot: Vector) -> Legal<Form> {
    target(table, unit, spot).map(|_| flame(unit, spot, INCHES[2]))
}

/// Spots in range from which the flame is carried towards an enemy, best first.
pub(super) fn spots_for(table: &Table, unit: &Unit, enemy: &Unit) -> Vec<Vector> {
    let range = unit.profile.usual_missile().map_or(0.0, |it| table.range_of(unit, it));
    let (muzzle, mark) = (unit.footprint(), enemy.centre());
    if !muzzle.within(range + INCHES[4] + Form::FLAME_LENGTH, &enemy.footprint()) {
        return Vec::new();
    }
    let gap = muzzle.gap_to(mark);
    let short_by = |lead: f64| lead.max(gap - range + 0.25).min(gap - 0.1);
    let mut spots = LEADS.map(|lead| mark.move_towards(unit.centre(), short_by(lead))).to_vec();
    spots.dedup();
    spots
}

pub(super) fn throw_fire(play: &mut Play, id: Id, spot: Vector) {
    let Some(unit) = play.unit(id) else { return };
    let target = target(&play.table(), &unit, spot).ok();
    let volley = Action::new(ActionKind::Volley, rule::WM_FIRE_THROWER).by(id).on(target);
    let play = &mut *play.begin(volley);
    let Some((weapon, inches)) = fire(play, &unit, spot, "Inches beyond the spot") else { return };
    let (table, form) = (play.table(), flame(&unit, spot, inches.into()));
    let harm = enriched(&table, &unit, weapon.harm(table.stat(&unit, Stat::S)));
    let models = at_risk(&table, &form);
    Blast { form, burst: Burst::Column, spell: None, harm: &harm, central: None, by: Some(&unit) }
        .hit(play, &models);
}
