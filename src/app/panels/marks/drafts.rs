//! What a draft would do: its ghost, its arrow, its template and the models under that.

use bevy_egui::egui::Color32;

use super::{
    MARCHING, TablePainter, charges, ghost, obstacle,
    theme::{BAD, BRASS, PARCHMENT, icon},
};
use crate::{
    app::input::{InputState, percent, subject},
    geometry::{Shape, Vector},
    rules::{
        Aim, Answer, Ask, Battle, Cast, Form, Id, Leg, Reaction, Table, Unit, charge, referee::Act,
        shooting,
    },
};

pub fn draw(painter: &TablePainter, battle: &Battle, input: &InputState) {
    let (table, Some(ask)) = (battle.table(), battle.prompt().map(|prompt| &prompt.ask)) else {
        return;
    };
    let draft = input
        .considered
        .as_ref()
        .filter(|_| matches!(ask, Ask::Choose { .. }))
        .or(input.draft.as_ref());
    let appraisal = draft.map(|draft| input.appraise(battle, draft));
    let colour = if appraisal.iter().all(|it| it.verdict.is_ok()) { PARCHMENT } else { BAD };
    if let Some(ghost) = input.ghost(battle) {
        if let Some(appraisal) = &appraisal {
            ghost::draw(painter, &ghost, colour, &appraisal.offer.brief);
        }
        ghost.handles().into_iter().for_each(|handle| painter.handle(handle, BRASS));
    }
    painter.dashes(input.stroke().iter().copied(), (1.5, PARCHMENT));
    if !input.is_refereeing() {
        question(painter, &table, ask);
    }
    match (appraisal.as_ref().and_then(|it| it.charge.as_ref()), draft) {
        (Some(preview), _) => charges::drafted(painter, preview, colour),
        (None, Some(draft)) => _ = answer(painter, &table, ask, draft, colour),
        (None, None) => {}
    }
    let refusal = appraisal.as_ref().and_then(|it| it.verdict.as_ref().err());
    refusal.or(input.hindrance.as_ref()).into_iter().for_each(|why| obstacle(painter, why));
    for waypoint in input.waypoints(battle) {
        painter.handle(waypoint.at.vector(), PARCHMENT);
    }
    if let Some((outlook, ghost)) =
        appraisal.as_ref().and_then(|it| it.outlook.as_ref()).zip(input.ghost(battle))
    {
        for (enemy, chance) in
            outlook.threats.iter().filter_map(|it| Some((table.unit(it.0)?, it.1)))
        {
            let (from, to) = enemy.footprint().nearest_spots(&ghost.footprint());
            painter.dashes([from, to], (2.0, BAD));
            painter.tag_at(
                from.midpoint(to),
                format!("{} {} to charge", icon::SWORD, percent(chance)),
                BAD,
            );
        }
    }
    // The surer a model is to be hit, the larger its mark.
    for (base, chance) in appraisal.iter().flat_map(|it| &it.offer.covers) {
        painter.outline(base, (1.0, MARCHING));
        painter.fill(
            &Shape::disc(base.centre(), base.size().min_element().min(1.5) * chance.sqrt()),
            MARCHING,
        );
    }
}

/// What the question itself is about.
fn question(painter: &TablePainter, table: &Table, ask: &Ask) {
    match ask.threat().map(|threat| (table.unit(threat.wizard), &threat.aim)) {
        Some((_, Aim::Template(form))) => painter.form(form, BAD),
        Some((Some(wizard), Aim::Unit(target))) => {
            painter.outline(&wizard.footprint().grown(0.25), (2.0, BAD));
            arrow(painter, table, wizard, table.unit(*target), BAD);
        }
        _ => {}
    }
    match ask {
        Ask::Slide { effect, .. } => {
            table.template(*effect).into_iter().for_each(|it| painter.form(&it.form, BRASS))
        }
        Ask::Fly { effect, most } => {
            if let Some(template) = table.template(*effect) {
                painter.form(&template.form, BRASS);
                painter.outline(&Shape::disc(template.form.centre(), most * 2.0), (1.0, PARCHMENT));
            }
        }
        _ => {}
    }
}

fn answer(
    painter: &TablePainter,
    table: &Table,
    ask: &Ask,
    draft: &Answer,
    colour: Color32,
) -> Option<()> {
    match (draft, ask) {
        (Answer::Charge { unit, target } | Answer::PlacedCharge { unit, target, .. }, _) => {
            arrow(painter, table, table.unit(*unit)?, table.unit(*target), colour)
        }
        (Answer::Shoot { unit, target, .. }, _) => match shooting::check(table, draft) {
            Ok(Some(blast)) => {
                painter.dashes([table.unit(*unit)?.centre(), blast.centre()], (2.0, colour));
                painter.form(&blast, colour);
            }
            _ => arrow(painter, table, table.unit(*unit)?, table.unit(*target), colour),
        },
        (Answer::FireAt { unit, spot }, _) => match shooting::check(table, draft) {
            Ok(Some(flame @ Form::Flame { .. })) => painter.form(&flame, colour),
            verdict => {
                painter.dashes([table.unit(*unit)?.centre(), spot.vector()], (1.5, colour));
                painter.handle(spot.vector(), colour);
                painter.form(&verdict.ok()??, colour);
            }
        },
        (Answer::Cast(cast), _) => spell(painter, table, cast, colour)?,
        (Answer::Invoke(how), _) => invocation(painter, table, how.unit, &how.targets, colour)?,
        (Answer::Reshape(form), _) => painter.form(form, colour),
        (Answer::Slide(way), Ask::Slide { effect, distance, .. }) => {
            sweep(
                painter,
                table,
                &table.template(*effect)?.form,
                way.forward() * f64::from(distance.span().1),
                colour,
            );
        }
        (Answer::Fly(to), Ask::Fly { effect, .. }) => {
            let form = &table.template(*effect)?.form;
            sweep(painter, table, form, to.vector() - form.centre(), colour);
        }
        (Answer::Move { legs, .. }, _) => {
            let [.., Leg::Enter(building)] = legs[..] else { return None };
            painter.outline(&table.feature(building)?.terrain.shape(), (2.5, colour));
        }
        (Answer::React(Reaction::Flee | Reaction::FireAndFlee(_)), Ask::Choose { about, .. }) => {
            let unit = table.unit((*about)?)?;
            let dice = f64::from(table.flight_dice(unit));
            for threat in charge::threats(table, unit.id) {
                let away = (unit.centre() - threat).normalize_or_zero();
                let [usual, furthest] = [3.5, 6.0].map(|pips| unit.centre() + away * pips * dice);
                painter.arrow(unit.centre(), usual, (2.5, MARCHING));
                painter.dashes([usual, furthest], (1.5, MARCHING));
                painter.tag_at(furthest, format!("{}\"", 6.0 * dice), MARCHING);
            }
        }
        (Answer::Side(face), Ask::Choose { about, .. }) => {
            let (edge, length) = table.body(table.any_unit((*about)?)?).footprint().edge(*face);
            painter
                .line([-0.5, 0.5].map(|x| edge.spot(Vector::new(x * length, 0.3))), (4.0, colour));
            painter.arrow(edge.at.vector(), edge.advanced(2.5).at.vector(), (2.5, colour));
        }
        (Answer::Referee(Act::Terrain { terrain, .. }), _) => {
            painter.fill(&terrain.shape(), colour.gamma_multiply(0.3));
            painter.outline(&terrain.shape(), (2.0, colour));
        }
        (Answer::Referee(Act::MoveTemplate { effect, to }), _) => {
            painter.form(&table.template(*effect)?.form.centred_on(to.vector()), colour);
        }
        _ => painter.outline(&table.unit(subject(draft)?)?.footprint().grown(0.4), (3.0, colour)),
    }
    Some(())
}

fn arrow(painter: &TablePainter, table: &Table, from: &Unit, to: Option<&Unit>, colour: Color32) {
    if let Some(target) = to.filter(|target| table.body(target).id != table.body(from).id) {
        painter.arrow(
            from.placement.pose.at.vector(),
            target.footprint().nearest(from.centre()),
            (2.5, colour),
        );
    }
}

/// An ability's bearer, and an arrow to each of its targets.
pub(super) fn invocation(
    painter: &TablePainter,
    table: &Table,
    bearer: Id,
    targets: &[Id],
    colour: Color32,
) -> Option<()> {
    let bearer = table.unit(bearer)?;
    painter.outline(&bearer.footprint().grown(0.25), (2.5, colour));
    for target in targets.iter().filter_map(|&id| table.unit(id)) {
        arrow(painter, table, bearer, Some(target), colour);
        painter.outline(&target.footprint().grown(0.4), (3.0, colour));
    }
    Some(())
}

fn spell(painter: &TablePainter, table: &Table, cast: &Cast, colour: Color32) -> Option<()> {
    let wizard = table.unit(cast.wizard)?;
    match &cast.aim {
        Aim::Unit(target) => arrow(painter, table, wizard, table.unit(*target), colour),
        Aim::Template(form) => painter.form(form, colour),
    }
    let inches = table.scenario.spell(&cast.spell)?.tier(cast.tier)?.range.inches()?;
    painter.rim(
        &[wizard.footprint().grown(inches)],
        &table.bounds(),
        (1.0, PARCHMENT.gamma_multiply(0.7)),
    );
    Some(())
}

/// A template at the end of its longest move, and each unit on the way with how far off it is.
fn sweep(painter: &TablePainter, table: &Table, form: &Form, by: Vector, colour: Color32) {
    painter.arrow(form.centre(), form.centre() + by, (2.5, colour));
    painter.form(&form.shifted(by), colour);
    let steps = (by.length() * 4.0).ceil() as u16;
    for unit in table.bodies().filter(|unit| form.gap(&unit.footprint()) <= by.length()) {
        let mut moves = (1..=steps).map(|step| by * f64::from(step) / f64::from(steps));
        if let Some(moved) = moves.find(|&moved| form.shifted(moved).touches(&unit.footprint())) {
            painter.outline(&unit.footprint().grown(0.25), (2.5, MARCHING));
            painter.tag_at(unit.centre(), format!("{:.0}\"", moved.length().ceil()), MARCHING);
        }
    }
}
