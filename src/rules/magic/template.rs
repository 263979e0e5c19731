//! Templates: placing them, moving them, and the models under a blast (WIND-FORMULATION, TPL-HIT).

use super::{
    effects::{self, Origin},
    lasting,
};
use crate::{
    content::{DiceExpr, Effect, Going, Harm, Purpose, TemplateForm},
    geometry::{Facing, Shape, TOLERANCE},
    rules::{
        Aim, Form, Id, Legal, Play, Table, Throw, Unit, What, Who,
        damage::{Hits, strike},
        ensure, refusal, rule,
    },
};

/// A moving template is checked for what it touches at steps of this many inches.
const STEP: f64 = 0.1;

/// Whether a template of this form may be put down here, range aside.
pub(super) fn check_place(table: &Table, form: Form, allowed: TemplateForm) -> Legal {
    let fits = match (form, allowed) {
        (Form::Line { from, to }, TemplateForm::Line(longest)) => {
            (1.0..=longest + TOLERANCE).contains(&from.vector().distance(to.vector()))
        }
        (Form::Disc { diameter, .. }, TemplateForm::Round(size)) => diameter == size,
        _ => false,
    };
    ensure(fits, rule::WIND_FORMULATION, "The spell's template is not that shape or size")?;
    let shape = form.shape();
    let on_table = table.bounds().gap_to(shape.centre()) <= 0.0;
    ensure(on_table, rule::WIND_FORMULATION, "Its centre must be on the table")?;
    match table.bodies().find(|unit| unit.footprint().touches(&shape)) {
        Some(unit) => {
            Err(refusal(rule::WIND_FORMULATION, format!("It may not touch {}", unit.name)))
        }
        None => Ok(()),
    }
}

pub fn check_reshape(table: &Table, effect: Id, form: Form, longest: f64) -> Legal {
    let centre = table.template(effect).map(|template| template.form.shape().centre());
    let kept = centre.is_some_and(|centre| centre.distance(form.shape().centre()) <= TOLERANCE);
    ensure(kept, rule::WIND_FORMULATION, "Reshaping keeps the midpoint")?;
    check_place(table, form, TemplateForm::Line(longest))
}

/// Moves a template, on past anything that it would stop in, and strikes the units it touches.
pub(super) fn slide(
    play: &mut Play,
    origin: &Origin,
    way: Facing,
    dice: DiceExpr,
    strike: &[Effect],
) {
    let Some(template) = origin.lasting.and_then(|id| play.table().template(id).cloned()) else {
        return;
    };
    let rule = origin.source.rule.clone();
    let throw = Throw::new(rule.clone(), Purpose::Distance, origin.source.side);
    let rolled = f64::from(throw.basis(&origin.source.name).total(play, dice));
    let table = play.table();
    let at = |distance: f64| template.form.shifted(way.forward() * distance);
    let walls =
        table.patches().filter(|patch| patch.going == Going::Impassable).map(|patch| patch.shape);
    let solid: Vec<_> = table.bodies().map(Unit::footprint).chain(walls).collect();
    let mut further = (0..).map(|step| rolled + f64::from(step) * STEP);
    let distance = further
        .find(|&it| !solid.iter().any(|shape| shape.touches(&at(it).shape())))
        .unwrap_or(rolled);
    let swept = |unit: &Unit| {
        (1..=(distance / STEP) as u32)
            .any(|step| at(f64::from(step) * STEP).shape().touches(&unit.footprint()))
    };
    let struck: Vec<_> = table.bodies().filter(|unit| swept(unit)).map(|unit| unit.id).collect();
    let is_off = table.bounds().gap_to(at(distance).shape().centre()) > 0.0;
    play.emit(rule, What::TemplateMoved { effect: template.id, form: at(distance) });
    for unit in struck {
        let origin = Origin { aim: Some(Aim::Unit(unit)), lasting: None, ..origin.clone() };
        effects::queue(play, &origin, strike);
    }
    if is_off {
        lasting::end(play, rule::WIND_EDGE_TEMPLATE, template.id);
    }
}

/// Hits the models under a round template centred on a wizard.
pub(super) fn blast(play: &mut Play, wizard: &Unit, diameter: f64, harm: &Harm) {
    let form = Form::Disc { centre: wizard.centre().into(), diameter };
    play.emit(rule::TPL_HIT, What::Blast { form });
    let covered: Vec<_> =
        play.table().bodies().flat_map(|unit| under(unit, &form.shape())).collect();
    for (id, wholly, partly) in covered {
        let Some(unit) = play.unit(id) else { continue };
        let throw = Throw::by(&unit, rule::TPL_HIT, Purpose::UnderTemplate).basis("Partly covered");
        let count = wholly + throw.each(play, partly, 4).count();
        let victim = if count > 0 && id != wizard.id { look_out(play, &unit) } else { id };
        strike(play, victim, &Hits { count, poisoned: 0, harm, by: None, melee: false });
    }
}

/// Who takes a hit meant for a unit: a character's may pass to a trooper (CHAR-LOOKOUT).
fn look_out(play: &mut Play, unit: &Unit) -> Id {
    let host = unit.host.and_then(|host| play.unit(host));
    let Some(host) = host.filter(|host| play.table().escorts(host, unit)) else { return unit.id };
    let roll = Throw::by(unit, rule::CHAR_LOOKOUT, Purpose::LookOutSir).each(play, 1, 2);
    if roll.count() > 0 { host.id } else { unit.id }
}

/// For the troopers and each character: how many are certainly hit, and how many partly covered.
fn under(unit: &Unit, disc: &Shape) -> Vec<(Id, u16, u16)> {
    let mut covered = vec![(unit.id, 0, 0)];
    for place in unit.places() {
        let base = place.base(unit.pose);
        let wholly = disc.contains(&base) || base.gap_to(disc.centre()) < 0.0;
        let (wholly, partly) = (u16::from(wholly), u16::from(!wholly && disc.overlaps(&base)));
        match place.who {
            Who::Character(id) => covered.push((id, wholly, partly)),
            _ => covered[0] = (unit.id, covered[0].1 + wholly, covered[0].2 + partly),
        }
    }
    covered
}
