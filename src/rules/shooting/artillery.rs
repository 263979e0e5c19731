//! Serving a war machine, and its stones and grapeshot (WM-CREW, WM-STONE, WM-MISFIRE).

use super::{Fire, check_may_shoot, volley::check_target};
use crate::{
    content::{Engine, Harm, MisfireKind, Purpose, Rolling, Stat, Weapon},
    geometry::{Facing, Shape, Vector},
    rules::{
        Action, ActionKind, Burst, Condition, Deed, Form, Gait, Id, Legal, Play, Reading, Table,
        Throw, Unit, What, ability,
        damage::{Hits, lose_wounds, shower, wreck},
        ensure, rule,
        template::{Blast, at_risk},
    },
};

/// The numbers on an artillery die.
pub(super) const INCHES: [f64; 5] = [2.0, 4.0, 6.0, 8.0, 10.0];

/// Whether grapeshot or a stone may be fired at a unit. A stone's blast is returned, unscattered.
pub fn bombardment(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Legal<Option<Form>> {
    let weapon = check_may_shoot(table, unit, fire)?;
    let range = if fire == Fire::Grapeshot {
        Weapon::GRAPESHOT_RANGE
    } else {
        table.range_of(unit, weapon)
    };
    check_target(table, unit, target, range, fire)?;
    let Some(Engine::Stone(diameter)) = weapon.engine else { return Ok(None) };
    ensure(target.company.host.is_none(), rule::WM_STONE, "A blast is aimed at a whole unit")?;
    let distance = unit.footprint().gap(&target.footprint());
    ensure(distance >= weapon.least_range, rule::WM_STONE, "The target is too near")?;
    Ok(Some(Form::Disc { centre: heart(target).into(), diameter }))
}

/// Where a blast is placed: on a unit's centre, or on the skirmisher who is nearest to that.
fn heart(unit: &Unit) -> Vector {
    let centre = unit.centre();
    let places = if unit.skirmishes() { unit.places() } else { Vec::new() };
    let models = places.iter().map(|place| unit.placement.pose.spot(place.offset));
    models.min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre))).unwrap_or(centre)
}

/// A war machine pivots for nothing before it fires, where it has room to (WM-CREW).
pub(super) fn traverse(play: &mut Play, unit: &Unit, spot: Vector) {
    let pose =
        unit.pivoted(unit.placement.pose.facing.turn_to(Facing::along(spot - unit.centre())));
    if unit.is_war_machine()
        && pose != unit.placement.pose
        && play.table().surroundings(unit).has_room(&unit.footprint_at(pose, 1))
    {
        let path = vec![unit.placement.pose, pose];
        play.emit(
            rule::WM_CREW,
            What::Moved { unit: unit.id, gait: Gait::CloseUp, path, files: 1, distance: 0.0 },
        );
    }
}

/// Opens fire. Returns the weapon and the artillery die, unless that is a misfire.
pub(super) fn fire<'u>(
    play: &mut Play,
    unit: &'u Unit,
    at: Vector,
    basis: &str,
) -> Option<(&'u Weapon, u16)> {
    let weapon = unit.profile.usual_missile()?;
    let rule = match weapon.engine {
        Some(Engine::Ball) => rule::WM_CANNON,
        Some(Engine::Column) => rule::WM_FIRE_THROWER,
        _ => rule::WM_STONE,
    };
    play.note(unit.id, |deeds| deeds.mark(Deed::Shot));
    traverse(play, unit, at);
    play.emit(
        rule.clone(),
        What::Bombarded { unit: unit.id, weapon: weapon.shown_as(), at: at.into() },
    );
    let rolled = artillery_die(play, unit, Throw::by(unit, rule, Purpose::Artillery).basis(basis));
    if rolled.is_none() {
        misfire(play, unit, weapon);
    }
    Some((weapon, rolled?))
}

/// Nothing on a misfire, which an ability may have rolled again (ABILITY-ROLL).
pub(super) fn artillery_die(play: &mut Play, unit: &Unit, throw: Throw) -> Option<u16> {
    throw.clone().artillery(play).or_else(|| {
        let rule = play.resort(unit, Rolling::Artillery)?;
        throw.again(rule).artillery(play)
    })
}

pub(super) fn misfire(play: &mut Play, unit: &Unit, weapon: &Weapon) {
    if weapon.misfire == MisfireKind::Own {
        return ability::misfired(play, unit, weapon);
    }
    if weapon.misfire == MisfireKind::LosesAWound {
        play.tell(rule::WM_MISFIRE, unit.id, "is hurt by its own weapon");
        lose_wounds(play, unit.id, 1, rule::WM_MISFIRE, None);
        return;
    }
    let throw =
        Throw::by(unit, rule::WM_MISFIRE, Purpose::Misfire).basis("1 destroys it, 2 to 4 jams it");
    match throw.roll(play, 1, Reading::Sum).score {
        1 => wreck(play, unit, rule::WM_MISFIRE),
        2..=4 => {
            jam(play, unit.id);
            lose_wounds(play, unit.id, 1, rule::WM_MISFIRE, None);
        }
        _ => play.tell(rule::WM_MISFIRE, unit.id, "nothing happens"),
    }
}

pub(in crate::rules) fn jam(play: &mut Play, id: Id) {
    let next_round = play.status().clock.round.saturating_add(1);
    play.set_condition(rule::WM_MISFIRE, id, Condition::JammedUntil(next_round));
    play.tell(rule::WM_MISFIRE, id, "jammed until the next round is over");
}

/// The weapon's hit with its crew's own rules, such as Magical Attacks.
pub(super) fn enriched(table: &Table, unit: &Unit, mut harm: Harm) -> Harm {
    harm.rules.extend(table.attack_rules(unit));
    harm
}

pub(super) fn bombard(play: &mut Play, id: Id, target: Id, how: Fire) {
    let Some((unit, target)) = play.unit(id).zip(play.unit(target)) else { return };
    let rule = if how == Fire::Grapeshot { rule::WM_CANNON } else { rule::WM_STONE };
    let play = &mut *play.begin(Action::new(ActionKind::Volley, rule).by(id).on(target.id));
    play.note(id, |deeds| deeds.shot_at = Some(target.id));
    let basis = if how == Fire::Grapeshot { "Hits of grapeshot" } else { "Inches of scatter" };
    let Some((weapon, rolled)) = fire(play, &unit, heart(&target), basis) else { return };
    let table = play.table();
    let [harm, central] =
        [weapon.lesser.clone().unwrap_or_default(), weapon.harm(table.stat(&unit, Stat::S))]
            .map(|it| enriched(&table, &unit, it));
    let skill = u16::from(table.stat(&unit, Stat::BS));
    let Some(Engine::Stone(diameter)) = weapon.engine else {
        shower(play, target.id, &Hits::shots(rolled, &harm, &unit));
        return;
    };
    let (bearing, hit) =
        Throw::by(&unit, rule::WM_STONE, Purpose::Scatter).scatter(play, Reading::Scatter);
    let drift = match (hit, how) {
        (false, _) => rolled,
        (true, Fire::Indirect) => rolled.saturating_sub(skill),
        (true, _) => 0,
    };
    let centre = heart(&target) + bearing.forward() * f64::from(drift);
    if drift > 0 && !play.table().bounds().contains(&Shape::disc(centre, diameter)) {
        return play.tell(rule::TPL_DICE, id, "the shot falls beyond the table");
    }
    let form = Form::Disc { centre: centre.into(), diameter };
    let models = at_risk(&play.table(), &form);
    Blast {
        form,
        burst: Burst::Stone,
        spell: None,
        harm: &harm,
        central: Some(&central),
        by: Some(&unit),
    }
    .hit(play, &models);
}
