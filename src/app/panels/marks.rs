//! What is chalked on the table: names, who can act, targets, the ghost, ranges and the ruler.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::{
    chalk::Chalk,
    theme::{self, BAD, BRASS, GOOD, PARCHMENT, icon},
};
use crate::{
    app::{
        hand::{Ghost, Hand, Offer},
        stage::Stage,
    },
    content::{Going, Range, Side, SubPhase, TerrainKind},
    geometry::{Facing, Shape, Vector},
    rules::{Aim, Answer, Ask, Battle, Cast, Table, Unit, What, charge, setup},
};

const MARCHING: Color32 = Color32::from_rgb(0xFF, 0xB3, 0x47);

pub fn draw(
    chalk: &Chalk,
    table: &Table,
    stage: &Stage,
    asking: Option<&Battle>,
    hand: &Hand,
    reach: bool,
) {
    if table.status.clock.sub_phase == SubPhase::Deployment {
        zones(chalk, table);
    }
    let moving = stage.beat.as_ref().and_then(|beat| {
        if let What::Moved { unit, .. } = beat.event.what { Some(unit) } else { None }
    });
    for charge in table.status.charges.iter().filter(|charge| Some(charge.unit) != moving) {
        if let Some((unit, target)) = table.unit(charge.unit).zip(table.unit(charge.target)) {
            chalk.arrow(
                unit.pose.at.vector(),
                target.footprint().edge(charge.face).0.at.vector(),
                (2.5, theme::ink(unit.side)),
            );
        }
    }
    let selected =
        hand.selected.and_then(|id| table.unit(id)).filter(|unit| Some(unit.id) != moving);
    if let Some(unit) = selected {
        chalk.outline(&unit.footprint().grown(0.25), (2.5, PARCHMENT));
    }
    if let Some(unit) = selected.or(hand.hovered.and_then(|id| table.unit(id))).filter(|_| reach) {
        ranges(chalk, table, unit);
    }
    let mut plates = Vec::new();
    for unit in table.bodies().filter(|unit| Some(unit.id) != moving) {
        let ask = asking.and_then(|battle| Some(&battle.prompt()?.ask));
        let able = ask.is_some_and(|ask| {
            ask.units().contains(&unit.id) || unit.party().any(|id| ask.wizards().contains(&id))
        });
        if able && hand.selected != Some(unit.id) {
            chalk.outline(&unit.footprint().grown(0.25), (2.0, BRASS));
        }
        name(chalk, unit, hand, &mut plates);
    }
    if let Some(battle) = asking {
        draft(chalk, battle, hand);
        targets(chalk, battle, hand);
    }
    measure(chalk, table, hand);
}

fn zones(chalk: &Chalk, table: &Table) {
    for side in Side::PLAYERS {
        let zone = setup::zone_shape(table, side);
        let [left, right, ..] = zone.corners();
        chalk.fill(&zone, theme::colour(side).gamma_multiply(0.1));
        chalk.dashes([left, right], (2.0, theme::ink(side)));
        chalk.tag_at(left.lerp(right, 0.06), table.status.zone(side), theme::ink(side));
    }
}

/// `plates` are the names so far, which this one keeps clear of.
fn name(chalk: &Chalk, unit: &Unit, hand: &Hand, plates: &mut Vec<Rect>) {
    let noticed = [hand.hovered, hand.selected].contains(&Some(unit.id));
    // Names would bury a melee or a ghost, and a lone character's would crowd its neighbours'.
    let moving = hand.selected == Some(unit.id) && matches!(hand.draft, Some(Answer::Move { .. }));
    if moving || ((unit.is_lone() || unit.is_engaged()) && !noticed && !unit.fleeing) {
        return;
    }
    let flight = if unit.fleeing { format!(" {} fleeing", icon::WARNING) } else { String::new() };
    let colour = theme::ink(unit.side).lerp_to_gamma(PARCHMENT, 0.5);
    let at = chalk.bounds(&unit.footprint()).center_bottom() + vec2(0.0, 4.0);
    plates.push(chalk.tag_clear_of(
        plates,
        at,
        Align2::CENTER_TOP,
        format!("{}{flight}", unit.name),
        colour,
    ));
}

fn ranges(chalk: &Chalk, table: &Table, unit: &Unit) {
    let (tray, facing) = (unit.footprint(), unit.pose.facing);
    let charge = table.charge_reach(table.body(unit));
    let missile = unit
        .profile
        .missile
        .into_iter()
        .flat_map(|it| [(it.range(), "Long range"), (it.range() / 2.0, "Short range")]);
    for (inches, name) in [(charge, "Longest charge")].into_iter().chain(missile) {
        fan(chalk, unit, inches, if inches == charge { MARCHING } else { PARCHMENT });
        chalk.tag_at(
            unit.pose.advanced(inches).at.vector(),
            format!("{name} {inches}\""),
            PARCHMENT,
        );
    }
    for (corner, turn) in
        tray.corners().into_iter().zip([-45.0, 45.0, 135.0, 225.0]).filter(|_| !unit.is_lone())
    {
        let length = if turn < 90.0 {
            charge.max(unit.profile.missile.map_or(0.0, |it| it.range()))
        } else {
            5.0
        };
        chalk.line(
            [corner, corner + facing.turned(turn).forward() * length],
            (1.5, PARCHMENT.gamma_multiply(0.7)),
        );
    }
    for enemy in table.enemies_of(unit.side).filter(|enemy| table.check_sees(unit, enemy).is_ok()) {
        let gap = tray.gap(&enemy.footprint()).max(0.0);
        chalk.tag_at(enemy.centre(), format!("{} {gap:.1}\"", icon::EYE), PARCHMENT);
    }
}

/// The edge of what lies within a distance and in the vision arc.
fn fan(chalk: &Chalk, unit: &Unit, inches: f64, colour: Color32) {
    let ([left, right, ..], spread) =
        (unit.footprint().corners(), if unit.is_lone() { 36 } else { 9 });
    let arc = |corner: Vector, step: i32| {
        corner + unit.pose.facing.turned(f64::from(step) * 5.0).forward() * inches
    };
    chalk.dashes(
        (-spread..=0).map(|step| arc(left, step)).chain((0..=spread).map(|step| arc(right, step))),
        (1.5, colour),
    );
}

fn draft(chalk: &Chalk, battle: &Battle, hand: &Hand) {
    let table = battle.table();
    let colour = if hand.draft.as_ref().is_none_or(|draft| battle.check(draft).is_ok()) {
        PARCHMENT
    } else {
        BAD
    };
    if let Some(ghost) = hand.ghost(battle) {
        if let Some(draft) = &hand.draft {
            haunt(chalk, &ghost, colour, &Offer::of(battle, draft).brief);
        }
        ghost.handles().into_iter().for_each(|handle| chalk.handle(handle, BRASS));
    }
    let template = |shape: Shape| {
        chalk.fill(&shape, colour.gamma_multiply(0.5));
        chalk.outline(&shape, (2.0, colour));
    };
    let from = hand.selected.and_then(|id| table.unit(id));
    match (&hand.draft, from, battle.prompt().map(|prompt| &prompt.ask)) {
        (Some(Answer::Charge { target, .. }), Some(unit), _) => {
            let prospect =
                table.unit(*target).and_then(|target| charge::prospect(&table, unit, target).ok());
            if let Some(path) = prospect.map(|it| it.shortest.path) {
                let pose = path.last().copied().unwrap_or(unit.pose);
                chalk.line(path.iter().map(|pose| pose.at.vector()), (2.5, colour));
                haunt(
                    chalk,
                    &Ghost { unit: unit.clone(), pose, files: unit.files, route: None },
                    colour,
                    "",
                );
            }
        }
        (
            Some(Answer::Shoot { target, .. } | Answer::Cast(Cast { aim: Aim::Unit(target), .. })),
            Some(unit),
            _,
        ) => {
            if let Some(target) =
                table.unit(*target).filter(|target| target.id != table.body(unit).id)
            {
                chalk.arrow(
                    unit.pose.at.vector(),
                    target.footprint().nearest(unit.centre()),
                    (2.5, colour),
                );
            }
        }
        (
            Some(Answer::Cast(Cast { aim: Aim::Template(form), spell, tier, .. })),
            Some(wizard),
            _,
        ) => {
            template(form.shape());
            if let Some(Range::Inches(inches)) =
                table.scenario.spell(spell).and_then(|it| it.tier(*tier)).map(|it| it.range)
            {
                chalk.outline(
                    &wizard.footprint().grown(inches),
                    (1.0, PARCHMENT.gamma_multiply(0.7)),
                );
            }
        }
        (Some(Answer::Reshape(form)), ..) => template(form.shape()),
        (Some(Answer::Slide(way)), _, Some(Ask::Slide { effect, distance, .. })) => {
            if let Some(shape) = table.template(*effect).map(|it| it.form.shape()) {
                let furthest = way.forward() * f64::from(distance.span().1);
                chalk.arrow(shape.centre(), shape.centre() + furthest, (2.5, colour));
                template(shape.shifted(furthest));
            }
        }
        _ => {}
    }
}

/// A ghost and the way to it. A march is dashed as well as amber.
fn haunt(chalk: &Chalk, ghost: &Ghost, colour: Color32, cost: &str) {
    let marches = ghost.route.as_ref().is_some_and(|route| route.marches);
    let (colour, tray) = (if marches { MARCHING } else { colour }, ghost.footprint());
    if let Some(route) = &ghost.route {
        let half = ghost.unit.size().x / 2.0;
        for x in if ghost.unit.profile.character { vec![0.0] } else { vec![-half, half] } {
            let track = route.path.iter().map(|pose| pose.spot(Vector::X * x));
            if marches {
                chalk.dashes(track, (2.0, colour))
            } else {
                chalk.line(track, (2.0, colour))
            }
        }
    }
    let formed = Unit { files: ghost.files, ..ghost.unit.clone() };
    for place in formed.places() {
        let base = place.base(ghost.pose);
        chalk.fill(
            &base.part(Vector::ZERO, place.size * 0.85),
            theme::ink(ghost.unit.side).gamma_multiply(0.6),
        );
    }
    chalk.outline(&tray, (2.0, colour));
    let nose = ghost.pose.advanced(0.9).at.vector();
    chalk.line(
        [ghost.pose.spot(Vector::new(-0.5, 0.3)), nose, ghost.pose.spot(Vector::new(0.5, 0.3))],
        (2.0, colour),
    );
    if !cost.is_empty() {
        chalk.tag(chalk.bounds(&tray.grown(1.0)).center_top(), Align2::CENTER_BOTTOM, cost, colour);
    }
}

fn targets(chalk: &Chalk, battle: &Battle, hand: &Hand) {
    let (table, mut plates) = (battle.table(), Vec::new());
    for (unit, offer) in
        hand.targets(battle).into_iter().filter_map(|(id, offer)| Some((table.unit(id)?, offer)))
    {
        let tray = unit.footprint().grown(0.25);
        let above = chalk.bounds(&tray).center_top() - vec2(0.0, 14.0);
        match offer {
            Ok(offer) => {
                chalk.outline(&tray, (2.0, GOOD));
                plates.push(chalk.tag_clear_of(
                    &plates,
                    above,
                    Align2::CENTER_BOTTOM,
                    offer.brief,
                    GOOD,
                ));
            }
            Err(refusal) if hand.hovered == Some(unit.id) => {
                chalk.tag(above, Align2::CENTER_BOTTOM, refusal.reason, BAD);
            }
            Err(_) => {}
        }
    }
}

/// The ruler, or else the terrain under the pointer.
fn measure(chalk: &Chalk, table: &Table, hand: &Hand) {
    if let Some([from, to]) = hand.ruler.filter(|_| hand.measuring) {
        let (length, way) = (from.distance(to), Facing::along(to - from));
        chalk.line([from, to], (2.0, PARCHMENT));
        for inch in
            (0..=length.min(200.0) as u32).map(|inch| from + way.forward() * f64::from(inch))
        {
            chalk.line([inch - way.right() * 0.25, inch + way.right() * 0.25], (1.0, PARCHMENT));
        }
        return chalk.tag_at(to + way.forward() * 2.0, format!("{length:.1}\""), PARCHMENT);
    }
    let spot = hand.pointed.filter(|_| hand.hovered.is_none() && hand.draft.is_none());
    if let Some(patch) =
        spot.and_then(|spot| table.patches().find(|patch| patch.shape.gap_to(spot) < 0.0))
    {
        let effect = match (patch.kind, patch.going) {
            (Some(TerrainKind::Hill), Going::Open) => "hill: sees over units, an extra rank shoots",
            (Some(TerrainKind::Wood), Going::Difficult) => "wood: difficult, cover, blocks sight",
            (_, Going::Open) => "open ground",
            (_, Going::Difficult) => "difficult ground",
            (_, Going::Dangerous) => "dangerous ground",
            (_, Going::Impassable) => "impassable",
        };
        chalk.outline(&patch.shape, (1.5, PARCHMENT));
        chalk.tag(
            chalk.bounds(&patch.shape).center_bottom(),
            Align2::CENTER_TOP,
            format!("{}\n{effect}", patch.name),
            PARCHMENT,
        );
    }
}
