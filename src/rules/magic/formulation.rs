//! Where a template may be put (WIND-FORMULATION).

use crate::{
    content::TemplateForm,
    geometry::{Facing, Pose, Shape, TOLERANCE, Vector, outwards},
    rules::{Form, Id, Legal, Table, Unit, ensure, refusal, rule},
};

const SHORTEST_LINE: f64 = 1.0;

/// Whether a template of this form may be put down here, range aside.
pub(super) fn check_place(table: &Table, form: &Form, allowed: TemplateForm) -> Legal {
    let fits = match (form, allowed) {
        (Form::Line(points), TemplateForm::Line(longest)) => {
            points.len() <= Form::MOST_POINTS
                && (SHORTEST_LINE - TOLERANCE..=longest + TOLERANCE).contains(&form.length())
        }
        (&Form::Disc { diameter, .. }, TemplateForm::Round(size)) => diameter == size,
        (&Form::Square { side, .. }, TemplateForm::Square(size)) => side == size,
        _ => false,
    };
    ensure(fits, rule::WIND_FORMULATION, "The spell's template is not that shape or size")?;
    match form {
        Form::Square { .. } => check_on_table(table, form),
        _ => check_clear(table, form),
    }
}

pub(super) fn check_on_table(table: &Table, form: &Form) -> Legal {
    let on_table = table.bounds().gap_to(form.centre()) <= 0.0;
    ensure(on_table, rule::WIND_FORMULATION, "Its centre must be on the table")
}

fn check_clear(table: &Table, form: &Form) -> Legal {
    check_on_table(table, form)?;
    let parts = form.shapes();
    match table.bodies().find(|unit| touches(&parts, &unit.footprint())) {
        Some(unit) => {
            Err(refusal(rule::WIND_FORMULATION, format!("It may not touch {}", unit.name)))
        }
        None => Ok(()),
    }
}

pub(super) fn touches(parts: &[Shape], shape: &Shape) -> bool {
    parts.iter().any(|part| part.touches(shape))
}

/// The template at the nearest place where it touches no base.
pub(super) fn nearest_clear(table: &Table, form: &Form) -> Option<Form> {
    outwards(12.0, 0.25).map(|by| form.shifted(by)).find(|form| check_clear(table, form).is_ok())
}

/// Some places for a template, ahead of the wizard first. They have yet to be checked.
pub(super) fn sample_places(wizard: &Unit, form: TemplateForm, range: f64) -> Vec<Form> {
    let place = |turn: f64, distance: f64| {
        let way = wizard.placement.pose.facing.turned(turn).forward();
        let centre = wizard.centre() + way * distance;
        match form {
            TemplateForm::Line(longest) => {
                Form::line_across(centre, way, longest.min(distance * 1.5))
            }
            TemplateForm::Square(side) => {
                Form::Square { centre: Pose::new(centre, wizard.placement.pose.facing), side }
            }
            TemplateForm::Round(diameter)
            | TemplateForm::AroundCaster(diameter)
            | TemplateForm::AroundTemplate(diameter) => {
                Form::Disc { centre: centre.into(), diameter }
            }
        }
    };
    let turns = [0.0, 30.0, -30.0, 90.0, -90.0, 180.0].into_iter();
    let overhead = matches!(form, TemplateForm::Square(_)).then(|| place(0.0, 0.0));
    let around = turns.flat_map(|turn| [1.0, 0.6, 0.3].map(|share| place(turn, share * range)));
    around.chain(overhead).collect()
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
