//! Breath weapons (SR-BREATH).

use super::{artillery::enriched, check_safe, first_under, volley::check_ready};
use crate::{
    content::{Harm, Part, Special, Stat, check::MOST_INCHES},
    geometry::{Face, Facing, Shape, TOLERANCE, Vector},
    rules::{
        Action, ActionKind, Burst, Deed, Form, Id, Legal, Play, Table, Unit, ensure, refusal, rule,
        template::{Blast, at_risk},
    },
};

/// The hit of its breath, if it has such a weapon.
pub fn harm(table: &Table, unit: &Unit) -> Option<Harm> {
    if let Some(weapon) = unit.profile.breath() {
        let profile = &unit.profile;
        let mount = profile.mount.as_ref().filter(|_| weapon.by == Part::Mount);
        let strength = table.stat_in(unit, mount.map_or(&profile.stats, |it| &it.stats), Stat::S);
        return Some(enriched(table, unit, weapon.harm(strength)));
    }
    let Special::BreathWeapon(strength, ap) =
        table.specials(unit).find(|it| matches!(it, Special::BreathWeapon(..)))?
    else {
        return None;
    };
    Some(Harm { strength, ap, rules: table.attack_rules(unit).collect() })
}

/// A mount's breath leaves its rider free to shoot (TYPE-SPLIT).
fn spent_by(unit: &Unit) -> Deed {
    if unit.profile.mount.is_some() { Deed::Breathed } else { Deed::Shot }
}

/// The template of a breath aimed towards a spot.
pub(super) fn flame(table: &Table, unit: &Unit, spot: Vector) -> Legal<Form> {
    harm(table, unit).ok_or(refusal(rule::SR_BREATH, "It has no breath weapon"))?;
    check_ready(table, unit)?;
    ensure(!unit.deeds.has(spent_by(unit)), rule::SHOOT_WHO, "It has shot this turn")?;
    ensure(!unit.conditions.declared_charge, rule::SHOOT_WHO, "It charged this turn")?;
    ensure(!unit.conditions.marched, rule::MOVE_MARCH, "It marched this turn")?;
    let body = table.body(unit);
    let mouth = if body.has_flanks() {
        Shape::behind(unit.placement.pose, unit.size().x, 0.0)
    } else {
        body.footprint()
    };
    let tip = mouth.nearest(spot);
    ensure(spot.distance(tip) <= MOST_INCHES, rule::SR_BREATH, "Aim at a nearer spot")?;
    let towards = Facing::along(spot - tip);
    let form = Form::Flame { tip: (tip + towards.forward() * 4.0 * TOLERANCE).into(), towards };
    let head = form.shapes().pop().map(|head| head.outline(4)).unwrap_or_default();
    let ahead = !body.has_flanks()
        || head.into_iter().all(|edge| unit.footprint().arc_of(edge) == Face::Front);
    ensure(
        ahead && spot.distance(tip) > TOLERANCE,
        rule::SR_BREATH,
        "The flame must lie wholly in the vision arc",
    )?;
    check_safe(table, unit, &form, rule::SR_BREATH)?;
    let reaches = table.enemies_of(unit.side).any(|enemy| form.touches(&enemy.footprint()));
    ensure(reaches, rule::SR_BREATH, "The flame reaches no enemy").map(|()| form)
}

pub(super) fn breathe(play: &mut Play, id: Id, spot: Vector) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let Some((form, harm)) = flame(&table, &unit, spot).ok().zip(harm(&table, &unit)) else {
        return;
    };
    let target = first_under(&table, &unit, &form);
    let play = &mut *play.begin(Action::new(ActionKind::Volley, rule::SR_BREATH).by(id).on(target));
    play.note(id, |deeds| deeds.mark(spent_by(&unit)));
    let models = at_risk(&play.table(), &form);
    Blast { form, burst: Burst::Breath, spell: None, harm: &harm, central: None, by: Some(&unit) }
        .hit(play, &models);
}
