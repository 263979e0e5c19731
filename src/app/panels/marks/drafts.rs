//! What a draft would do: its ghost, its arrow, its template and the models under that.

use bevy_egui::egui::Color32;

use super::{
    Chalk, MARCHING, ghost,
    theme::{BAD, BRASS, PARCHMENT},
};
use crate::{
    app::hand::{Ghost, Hand, subject},
    geometry::{Shape, Vector},
    rules::{
        Aim, Answer, Ask, Battle, Cast, Form, Leg, Reaction, Table, Unit, charge, referee::Act,
        shooting,
    },
};

pub fn draw(chalk: &Chalk, battle: &Battle, hand: &Hand) {
    let (table, Some(ask)) = (battle.table(), battle.prompt().map(|prompt| &prompt.ask)) else {
        return;
    };
    let draft = hand
        .considered
        .as_ref()
        .filter(|_| matches!(ask, Ask::Choose { .. }))
        .or(hand.draft.as_ref());
    let appraisal = draft.map(|draft| hand.appraise(battle, draft));
    let colour = if appraisal.iter().all(|it| it.verdict.is_ok()) { PARCHMENT } else { BAD };
    if let Some(ghost) = hand.ghost(battle) {
        if let Some(appraisal) = &appraisal {
            ghost::draw(chalk, &ghost, colour, &appraisal.offer.brief);
        }
        ghost.handles().into_iter().for_each(|handle| chalk.handle(handle, BRASS));
    }
    chalk.dashes(hand.stroke().iter().copied(), (1.5, PARCHMENT));
    if !hand.is_refereeing() {
        question(chalk, &table, ask);
    }
    if let Some(draft) = draft {
        answer(chalk, &table, ask, draft, colour);
    }
    // The surer a model is to be hit, the larger its mark.
    for (base, chance) in appraisal.iter().flat_map(|it| &it.offer.covers) {
        chalk.outline(base, (1.0, MARCHING));
        chalk.fill(
            &Shape::disc(base.centre(), base.size().min_element().min(1.5) * chance.sqrt()),
            MARCHING,
        );
    }
}

/// What the question itself is about.
fn question(chalk: &Chalk, table: &Table, ask: &Ask) {
    match ask {
        Ask::Counter { threat, .. } => match (table.unit(threat.wizard), &threat.aim) {
            (_, Aim::Template(form)) => chalk.form(form, BAD),
            (Some(wizard), Aim::Unit(target)) => {
                chalk.outline(&wizard.footprint().grown(0.25), (2.0, BAD));
                arrow(chalk, table, wizard, table.unit(*target), BAD);
            }
            (None, _) => {}
        },
        Ask::Slide { effect, .. } => {
            table.template(*effect).into_iter().for_each(|it| chalk.form(&it.form, BRASS))
        }
        Ask::Fly { effect, most } => {
            if let Some(template) = table.template(*effect) {
                chalk.form(&template.form, BRASS);
                chalk.outline(&Shape::disc(template.form.centre(), most * 2.0), (1.0, PARCHMENT));
            }
        }
        _ => {}
    }
}

fn answer(chalk: &Chalk, table: &Table, ask: &Ask, draft: &Answer, colour: Color32) -> Option<()> {
    match (draft, ask) {
        (Answer::Charge { unit, target }, _) => {
            let unit = table.unit(*unit)?;
            let path = charge::prospect(table, unit, table.unit(*target)?).ok()?.shortest.path;
            chalk.line(path.iter().map(|pose| pose.at.vector()), (2.5, colour));
            ghost::draw(
                chalk,
                &Ghost::standing(&unit.ranked_up(), *path.last()?, unit.files),
                colour,
                "",
            );
        }
        (Answer::Shoot { unit, target, .. }, _) => match shooting::check(table, draft) {
            Ok(Some(blast)) => {
                chalk.dashes([table.unit(*unit)?.centre(), blast.centre()], (2.0, colour));
                chalk.form(&blast, colour);
            }
            _ => arrow(chalk, table, table.unit(*unit)?, table.unit(*target), colour),
        },
        (Answer::FireAt { unit, spot }, _) => match shooting::check(table, draft) {
            Ok(Some(flame @ Form::Flame { .. })) => chalk.form(&flame, colour),
            verdict => {
                chalk.dashes([table.unit(*unit)?.centre(), spot.vector()], (1.5, colour));
                chalk.handle(spot.vector(), colour);
                chalk.form(&verdict.ok()??, colour);
            }
        },
        (Answer::Cast(cast), _) => spell(chalk, table, cast, colour)?,
        (Answer::Reshape(form), _) => chalk.form(form, colour),
        (Answer::Slide(way), Ask::Slide { effect, distance, .. }) => {
            sweep(
                chalk,
                table,
                &table.template(*effect)?.form,
                way.forward() * f64::from(distance.span().1),
                colour,
            );
        }
        (Answer::Fly(to), Ask::Fly { effect, .. }) => {
            let form = &table.template(*effect)?.form;
            sweep(chalk, table, form, to.vector() - form.centre(), colour);
        }
        (Answer::Move { legs, .. }, _) => {
            let [.., Leg::Enter(building)] = legs[..] else { return None };
            chalk.outline(&table.feature(building)?.terrain.shape(), (2.5, colour));
        }
        (Answer::React(Reaction::Flee | Reaction::FireAndFlee(_)), Ask::Choose { about, .. }) => {
            let unit = table.unit((*about)?)?;
            let dice = f64::from(table.flight_dice(unit));
            for threat in charge::threats(table, unit.id) {
                let away = (unit.centre() - threat).normalize_or_zero();
                let [usual, furthest] = [3.5, 6.0].map(|pips| unit.centre() + away * pips * dice);
                chalk.arrow(unit.centre(), usual, (2.5, MARCHING));
                chalk.dashes([usual, furthest], (1.5, MARCHING));
                chalk.tag_at(furthest, format!("{}\"", 6.0 * dice), MARCHING);
            }
        }
        (Answer::Side(face), Ask::Choose { about, .. }) => {
            let (edge, length) = table.body(table.any_unit((*about)?)?).footprint().edge(*face);
            chalk.line([-0.5, 0.5].map(|x| edge.spot(Vector::new(x * length, 0.3))), (4.0, colour));
            chalk.arrow(edge.at.vector(), edge.advanced(2.5).at.vector(), (2.5, colour));
        }
        (Answer::Referee(Act::Terrain { terrain, .. }), _) => {
            chalk.fill(&terrain.shape(), colour.gamma_multiply(0.3));
            chalk.outline(&terrain.shape(), (2.0, colour));
        }
        (Answer::Referee(Act::MoveTemplate { effect, to }), _) => {
            chalk.form(&table.template(*effect)?.form.centred_on(to.vector()), colour);
        }
        _ => chalk.outline(&table.unit(subject(draft)?)?.footprint().grown(0.4), (3.0, colour)),
    }
    Some(())
}

fn arrow(chalk: &Chalk, table: &Table, from: &Unit, to: Option<&Unit>, colour: Color32) {
    if let Some(target) = to.filter(|target| table.body(target).id != table.body(from).id) {
        chalk.arrow(
            from.pose.at.vector(),
            target.footprint().nearest(from.centre()),
            (2.5, colour),
        );
    }
}

fn spell(chalk: &Chalk, table: &Table, cast: &Cast, colour: Color32) -> Option<()> {
    let wizard = table.unit(cast.wizard)?;
    match &cast.aim {
        Aim::Unit(target) => arrow(chalk, table, wizard, table.unit(*target), colour),
        Aim::Template(form) => chalk.form(form, colour),
    }
    let inches = table.scenario.spell(&cast.spell)?.tier(cast.tier)?.range.inches()?;
    chalk.rim(
        &[wizard.footprint().grown(inches)],
        &table.bounds(),
        (1.0, PARCHMENT.gamma_multiply(0.7)),
    );
    Some(())
}

/// A template at the end of its longest move, and each unit on the way with how far off it is.
fn sweep(chalk: &Chalk, table: &Table, form: &Form, by: Vector, colour: Color32) {
    chalk.arrow(form.centre(), form.centre() + by, (2.5, colour));
    chalk.form(&form.shifted(by), colour);
    let steps = (by.length() * 4.0).ceil() as u16;
    for unit in table.bodies().filter(|unit| form.gap(&unit.footprint()) <= by.length()) {
        let mut moves = (1..=steps).map(|step| by * f64::from(step) / f64::from(steps));
        if let Some(moved) = moves.find(|&moved| form.shifted(moved).touches(&unit.footprint())) {
            chalk.outline(&unit.footprint().grown(0.25), (2.5, MARCHING));
            chalk.tag_at(unit.centre(), format!("{:.0}\"", moved.length().ceil()), MARCHING);
        }
    }
}
