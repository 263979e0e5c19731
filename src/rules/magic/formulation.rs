//! Where a template may be put, and where its moves take it (WIND-FORMULATION).

use crate::{
    content::{Going, TemplateForm},
    geometry::{Facing, Shape, TOLERANCE, Vector, outwards},
    rules::{Form, Id, Legal, Table, Unit, ensure, refusal, rule},
};

/// A moving template is checked for what it touches at steps of this many inches.
const STEP: f64 = 0.1;
const SHORTEST_LINE: f64 = 1.0;

/// One move of a template.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub form: Form,
    /// The units that it touches on the way.
    pub struck: Vec<Id>,
    pub leaves_the_table: bool,
}

/// Whether a template of this form may be put down here, range aside.
pub(super) fn check_place(table: &Table, form: &Form, allowed: TemplateForm) -> Legal {
    let fits = match (form, allowed) {
        (Form::Line(points), TemplateForm::Line(longest)) => {
            points.len() <= Form::MOST_POINTS
                && (SHORTEST_LINE - TOLERANCE..=longest + TOLERANCE).contains(&form.length())
        }
        (&Form::Disc { diameter, .. }, TemplateForm::Round(size)) => diameter == size,
        _ => false,
    };
    ensure(fits, rule::WIND_FORMULATION, "The spell's template is not that shape or size")?;
    check_clear(table, form)
}

fn check_clear(table: &Table, form: &Form) -> Legal {
    let on_table = table.bounds().gap_to(form.centre()) <= 0.0;
    ensure(on_table, rule::WIND_FORMULATION, "Its centre must be on the table")?;
    let parts = form.shapes();
    match table.bodies().find(|unit| touches(&parts, &unit.footprint())) {
        Some(unit) => {
            Err(refusal(rule::WIND_FORMULATION, format!("It may not touch {}", unit.name)))
        }
        None => Ok(()),
    }
}

fn touches(parts: &[Shape], shape: &Shape) -> bool {
    parts.iter().any(|part| part.touches(shape))
}

/// The template at the nearest place where it touches no base.
pub(super) fn nearest_clear(table: &Table, form: &Form) -> Option<Form> {
    outwards(12.0, 0.25).map(|by| form.shifted(by)).find(|form| check_clear(table, form).is_ok())
}

/// Some places for a template, ahead of the wizard first. They have yet to be checked.
pub(super) fn sample_places(wizard: &Unit, form: TemplateForm, range: f64) -> Vec<Form> {
    let place = |turn: f64, distance: f64| {
        let way = wizard.pose.facing.turned(turn).forward();
        let centre = wizard.centre() + way * distance;
        match form {
            TemplateForm::Line(longest) => {
                Form::line_across(centre, way, longest.min(distance * 1.5))
            }
            TemplateForm::Round(diameter)
            | TemplateForm::AroundCaster(diameter)
            | TemplateForm::AroundTemplate(diameter) => {
                Form::Disc { centre: centre.into(), diameter }
            }
        }
    };
    let turns = [0.0, 30.0, -30.0, 90.0, -90.0, 180.0].into_iter();
    turns.flat_map(|turn| [1.0, 0.6, 0.3].map(|share| place(turn, share * range))).collect()
}

pub(super) fn check_reshape(table: &Table, effect: Id, form: &Form, longest: f64) -> Legal {
    check_place(table, form, TemplateForm::Line(longest))?;
    let centre = table.template(effect).map(|template| template.form.centre());
    let kept = centre.is_some_and(|centre| centre.distance(form.centre()) <= TOLERANCE);
    ensure(kept, rule::WIND_FORMULATION, "Reshaping keeps the midpoint")
}

/// Some straight lines through a template's midpoint. They have yet to be checked.
pub(super) fn reshapings(table: &Table, effect: Id, longest: f64) -> impl Iterator<Item = Form> {
    let centre = table.template(effect).map(|template| template.form.centre());
    centre.into_iter().flat_map(move |centre| {
        [0.0, 45.0, 90.0, 135.0]
            .map(|turn| Form::line_across(centre, Facing::degrees(turn).forward(), longest))
    })
}

pub(super) fn check_flight(table: &Table, effect: Id, spot: Vector, most: f64) -> Legal {
    let from = table.template(effect).map(|template| template.form.centre());
    let near = from.is_some_and(|from| from.distance(spot) <= most + TOLERANCE);
    ensure(near, rule::WIND_FORMULATION, "It cannot fly so far")?;
    let on_table = table.bounds().gap_to(spot) <= TOLERANCE;
    ensure(on_table, rule::WIND_FORMULATION, "Its centre must stay on the table")
}

/// Where a move takes a template. Unless it `settles`, it goes on past anything that it would
/// stop in.
pub fn passage(table: &Table, form: &Form, way: Facing, inches: f64, settles: bool) -> Passage {
    let (parts, bounds, way, centre) =
        (form.shapes(), table.bounds(), way.forward(), form.centre());
    let meets = |shape: &Shape, inches: f64| touches(&parts, &shape.shifted(-way * inches));
    let is_off = |inches: f64| bounds.gap_to(centre + way * inches) > TOLERANCE;
    let walls = table.patches().filter(|it| it.going == Going::Impassable).map(|it| it.shape);
    let walls = walls.filter(|wall| !parts.contains(wall));
    let solid: Vec<_> = table.bodies().map(Unit::footprint).chain(walls).collect();
    let rests = |&inches: &f64| {
        settles || is_off(inches) || !solid.iter().any(|shape| meets(shape, inches))
    };
    let inches = (0..).map(|step| inches + f64::from(step) * STEP).find(rests).unwrap_or(inches);
    let steps = (1..=(inches / STEP).ceil() as u32).map(|step| inches.min(f64::from(step) * STEP));
    let is_swept = |unit: &&Unit| {
        let tray = unit.footprint();
        // Most units are nowhere near the way, and need not be tried at every step.
        let lane = Shape::line(tray.centre(), tray.centre() - way * inches, tray.size().length());
        touches(&parts, &lane) && steps.clone().any(|inches| meets(&tray, inches))
    };
    Passage {
        form: form.shifted(way * inches),
        struck: table.bodies().filter(is_swept).map(|unit| unit.id).collect(),
        leaves_the_table: is_off(inches),
    }
}
