//! Cannon and stone throwers (WM-CANNON, WM-STONE, WM-MISFIRE).

use super::{Fire, check_may_shoot, check_safe, volley::check_target};
use crate::{
    content::{Category, Engine, Going, Harm, MissileWeapon, Purpose, Stat, TerrainKind},
    geometry::{Facing, Shape, Vector, farthest},
    rules::{
        Burst, Deed, Fate, Form, Gait, Id, Legal, Play, Reading, Table, Throw, Unit, What,
        damage::{Hits, lose_wounds, shower},
        ensure, rule,
        settle::destroy,
        template::{Blast, Covered},
    },
};

/// The least and the most on an artillery die.
const ARTILLERY: (f64, f64) = (2.0, 10.0);

/// Whether grapeshot or a stone may be fired at a unit. A stone's blast is returned, unscattered.
pub fn bombardment(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Legal<Option<Form>> {
    let weapon = check_may_shoot(table, unit, fire)?;
    let range =
        if fire == Fire::Grapeshot { MissileWeapon::GRAPESHOT_RANGE } else { weapon.range() };
    check_target(table, unit, target, range, fire)?;
    let Some(Engine::Stone(diameter)) = weapon.engine() else { return Ok(None) };
    let distance = unit.footprint().gap_to(target.centre());
    ensure(distance >= weapon.least_range(), rule::WM_STONE, "The target is too near")?;
    Ok(Some(Form::Disc { centre: target.centre().into(), diameter }))
}

/// All the ground that a cannonball aimed at a spot could touch.
pub(super) fn longest_track(table: &Table, unit: &Unit, spot: Vector) -> Legal<Form> {
    let weapon = check_may_shoot(table, unit, Fire::Aimed)?;
    let distance = unit.footprint().gap_to(spot);
    ensure(
        distance > 0.0 && distance <= weapon.range(),
        rule::WM_CANNON,
        "That spot is out of range",
    )?;
    ensure(table.bounds().gap_to(spot) <= 0.0, rule::WM_CANNON, "That spot is off the table")?;
    let way = (spot - unit.centre()).normalize_or(Vector::Y);
    let track = Form::Line(
        [ARTILLERY.0, 2.0 * ARTILLERY.1].map(|inches| (spot + way * inches).into()).into(),
    );
    check_safe(table, unit, &track, rule::WM_CANNON)?;
    ensure(table.sees_spot(unit, spot), rule::WM_CANNON, "The crew cannot see that spot")
        .map(|()| track)
}

/// A war machine pivots for nothing before it fires, where it has room to (WM-CREW).
pub(super) fn traverse(play: &mut Play, unit: &Unit, spot: Vector) {
    let pose = unit.pivoted(unit.pose.facing.turn_to(Facing::along(spot - unit.centre())));
    if unit.is_war_machine()
        && pose != unit.pose
        && play.table().surroundings(unit).has_room(&unit.footprint_at(pose, 1))
    {
        let path = vec![unit.pose, pose];
        play.emit(
            rule::WM_CREW,
            What::Moved { unit: unit.id, gait: Gait::CloseUp, path, files: 1, distance: 0.0 },
        );
    }
}

/// Opens fire. Returns the weapon and the artillery die, unless that is a misfire.
fn fire(play: &mut Play, unit: &Unit, at: Vector, basis: &str) -> Option<(MissileWeapon, u16)> {
    let weapon = unit.profile.missile?;
    let rule = if weapon.engine() == Some(Engine::Ball) { rule::WM_CANNON } else { rule::WM_STONE };
    play.note(unit.id, |deeds| deeds.mark(Deed::Shot));
    traverse(play, unit, at);
    play.emit(rule.clone(), What::Bombarded { unit: unit.id, weapon, at: at.into() });
    let rolled = Throw::by(unit, rule, Purpose::Artillery).basis(basis).artillery(play);
    if rolled.is_none() {
        misfire(play, unit);
    }
    Some((weapon, rolled?))
}

fn misfire(play: &mut Play, unit: &Unit) {
    let throw =
        Throw::by(unit, rule::WM_MISFIRE, Purpose::Misfire).basis("1 destroys it, 2 to 4 jams it");
    match throw.roll(play, 1, Reading::Sum).score {
        1 => destroy(play, unit.id, rule::WM_MISFIRE, Fate::Slain),
        2..=4 => {
            let next_round = play.status().clock.round.saturating_add(1);
            play.note_temper(unit.id, |temper| temper.jammed_until = next_round);
            play.tell(rule::WM_MISFIRE, unit.id, "jammed until the next round is over");
            lose_wounds(play, unit.id, 1, rule::WM_MISFIRE, None);
        }
        _ => play.tell(rule::WM_MISFIRE, unit.id, "nothing happens"),
    }
}

/// The weapon's hit with its crew's own rules, such as Magical Attacks.
fn enriched(table: &Table, unit: &Unit, mut harm: Harm) -> Harm {
    harm.rules.extend(table.attack_rules(unit));
    harm
}

pub(super) fn bombard(play: &mut Play, id: Id, target: Id, how: Fire) {
    let Some((unit, target)) = play.unit(id).zip(play.unit(target)) else { return };
    let basis = if how == Fire::Grapeshot { "Hits of grapeshot" } else { "Inches of scatter" };
    let Some((weapon, rolled)) = fire(play, &unit, target.centre(), basis) else { return };
    let table = play.table();
    let [harm, central] = [weapon.lesser_harm().unwrap_or_default(), weapon.harm(0)]
        .map(|it| enriched(&table, &unit, it));
    let skill = u16::from(table.stat(&unit, Stat::BS));
    let Some(Engine::Stone(diameter)) = weapon.engine() else {
        shower(play, target.id, &Hits::new(rolled, &harm, Some(&unit)));
        return;
    };
    let (bearing, hit) =
        Throw::by(&unit, rule::WM_STONE, Purpose::Scatter).scatter(play, Reading::Scatter);
    let drift = match (hit, how) {
        (false, _) => rolled,
        (true, Fire::Indirect) => rolled.saturating_sub(skill),
        (true, _) => 0,
    };
    let centre = target.centre() + bearing.forward() * f64::from(drift);
    if play.table().bounds().gap_to(centre) > 0.0 {
        return play.tell(rule::TPL_DICE, id, "the shot falls beyond the table");
    }
    let form = Form::Disc { centre: centre.into(), diameter };
    Blast { form, burst: Burst::Stone, harm: &harm, central: Some(&central), by: Some(&unit) }
        .land(play);
}

pub(super) fn fire_ball(play: &mut Play, id: Id, spot: Vector) {
    let Some(unit) = play.unit(id) else { return };
    let Some((weapon, flight)) = fire(play, &unit, spot, "Inches beyond the spot") else { return };
    let bounce = Throw::by(&unit, rule::WM_CANNON, Purpose::Artillery)
        .basis("Inches of bounce")
        .artillery(play);
    let table = play.table();
    let way = (spot - unit.centre()).normalize_or(Vector::Y);
    let landing = spot + way * f64::from(flight);
    let (hit, rest) = table.bounce(&unit, landing, way, bounce.unwrap_or(0).into());
    let harm = enriched(&table, &unit, weapon.harm(0));
    let form = Form::Line(vec![landing.into(), rest.into()]);
    Blast { form, burst: Burst::Ball, harm: &harm, central: None, by: Some(&unit) }.hit(play, &hit);
}

impl Table<'_> {
    /// The models that a cannonball hits as it bounces along `way`, and where it comes to rest.
    pub fn bounce(
        &self,
        cannon: &Unit,
        landing: Vector,
        way: Vector,
        most: f64,
    ) -> (Vec<Covered>, Vector) {
        let track = |inches: f64| Shape::line(landing, landing + way * inches, 0.0);
        let banks = self
            .patches()
            .filter(|it| it.going == Going::Impassable || it.kind == Some(TerrainKind::Hill));
        let solid = self
            .bodies()
            .filter(|it| it.lodging.is_some() || it.profile.troop.category() == Category::Monster);
        let stops: Vec<_> = banks.map(|it| it.shape).chain(solid.map(Unit::footprint)).collect();
        let inches =
            farthest(most, |inches| !stops.iter().any(|stop| stop.overlaps(&track(inches))));
        let (track, mut hit) = (track(inches), Vec::new());
        for unit in self.bodies().filter(|unit| unit.footprint().touches(&track)) {
            let from_a_flank = unit.footprint().arc_of(cannon.centre()).is_flank();
            let (mut places, mut rows) = (unit.places(), Vec::new());
            places.sort_by(|a, b| {
                way.dot(unit.pose.spot(a.offset)).total_cmp(&way.dot(unit.pose.spot(b.offset)))
            });
            for place in places {
                let (base, row) =
                    (place.base(unit.pose), if from_a_flank { place.file } else { place.rank });
                if base.touches(&track) && (unit.skirmishes() || !rows.contains(&row)) {
                    rows.push(row);
                    hit.push(Covered { unit: unit.id, place, base, wholly: true, central: false });
                }
            }
        }
        (hit, landing + way * inches)
    }
}
