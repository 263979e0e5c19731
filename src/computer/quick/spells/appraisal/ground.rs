//! The price of a template: whom it hinders and hides, and whom it may strike as it moves.

use std::f64::consts::TAU;

use super::{
    Appraisal, Scope,
    span::Span,
    stakes::{Stakes, volley},
};
use crate::{
    computer::quick::{best, price, worth},
    content::{Change, DiceExpr, Effect, Going, Harm, Moment, TemplateForm, Veil},
    geometry::{Face, Facing, Vector},
    rules::{Form, Unit, magic::passage, template::covered},
};

/// A template matters to the units within this many inches.
const NEAR: f64 = 8.0;
/// How much it matters beside or behind a unit, against lying in its way.
const ASIDE: f64 = 0.2;
/// The chance that a template which is right beside a unit comes to rest on it.
const SETTLES: f64 = 0.2;
/// A unit takes shelter in a mist within this many inches.
const SHELTER: f64 = 3.0;
/// The chance that a unit goes on into a template that lies in its way.
const BLUNDERS: f64 = 0.5;
/// The usual roll of a charge with Swiftstride.
const SWIFT_CHARGE: f64 = 8.0;

impl<'a> Appraisal<'a> {
    /// The units within some inches of a template, and how far off each is.
    fn around(self, form: &Form, inches: f64) -> impl Iterator<Item = (f64, &'a Unit)> + use<'a> {
        let (parts, centre, radius) = (form.shapes(), form.centre(), form.length());
        self.table.bodies().filter_map(move |unit| {
            let tray = unit.footprint();
            // Most units are far enough off to need no exact measure.
            (tray.gap_to(centre) < inches + radius).then_some(())?;
            let gap = parts.iter().map(|part| part.gap(&tray)).reduce(f64::min)?;
            (gap < inches).then_some((gap.max(0.0), unit))
        })
    }

    pub(super) fn ground_of(self, form: TemplateForm) -> Option<Form> {
        let disc = |centre: Vector, diameter| Form::Disc { centre: centre.into(), diameter };
        match form {
            TemplateForm::Line(_) | TemplateForm::Round(_) | TemplateForm::Square(_) => {
                self.form.cloned()
            }
            TemplateForm::AroundCaster(radius) => Some(disc(self.wizard.centre(), radius * 2.0)),
            TemplateForm::AroundTemplate(reach) => {
                self.form.map(|inner| disc(inner.centre(), inner.length() + reach * 2.0))
            }
        }
    }

    pub(super) fn template(
        self,
        (form, going, veil): (&Form, Going, Veil),
        changes: &[Change],
        span: Span,
    ) -> f64 {
        // The share of its worth that a unit loses in each turn that it has this in its way.
        let hindrance = match going {
            Going::Open => 0.0,
            Going::Difficult => 0.02,
            Going::Impassable => 0.035,
            Going::Dangerous => 0.05,
        };
        let blinds = if veil == Veil::Clear { 0.0 } else { 0.5 };
        let each = self.around(form, NEAR).filter(|(_, unit)| !unit.is_engaged());
        let obstruction = each.map(|(gap, unit)| {
            let tray = unit.footprint();
            let ahead = if tray.arc_of(form.centre()) == Face::Front { 1.0 } else { ASIDE };
            let width = (form.length() / tray.size().x).clamp(0.5, 1.5);
            let moves = f64::from(!unit.is_war_machine()) * hindrance * worth(self.table, unit);
            let loss = moves + blinds * volley(self.table, unit, 0.0);
            self.harm_sign(unit)
                * ahead
                * width
                * (1.0 - gap / NEAR)
                * loss
                * span.turns_of(unit.side)
        });
        let crossed = changes.iter().find_map(|change| match change {
            Change::On(Moment::Crossed, effects) => Some(&effects[..]),
            _ => None,
        });
        let spell = Appraisal { crossed: crossed.unwrap_or_default(), ..self };
        obstruction.sum::<f64>() + spell.changes(changes, &Scope::on_ground(form, span))
    }

    /// What it does to the units that will move within some inches of it.
    pub(super) fn in_the_way(
        self,
        form: &Form,
        inches: f64,
        effects: &[Effect],
        span: Span,
    ) -> f64 {
        let movers = self
            .around(form, inches + NEAR)
            .filter(|(_, it)| !it.is_engaged() && !it.is_war_machine());
        let each = movers.map(|(gap, unit)| {
            let ahead =
                if unit.footprint().arc_of(form.centre()) == Face::Front { 1.0 } else { ASIDE };
            let comes = if gap < inches { 1.0 } else { ahead * (1.0 - (gap - inches) / NEAR) };
            BLUNDERS * comes * span.turns_of(unit.side).min(1.5) * self.at(unit).all(effects)
        });
        each.sum()
    }

    pub(super) fn mire(self, form: &Form, inches: f64, span: Span) -> f64 {
        let enemies =
            self.around(form, inches + SHELTER).filter(|(_, it)| it.is_enemy_of(self.wizard));
        enemies.map(|(_, it)| 0.2 * Stakes::of(self.table, it, span).moves).sum()
    }

    /// A blast on a unit's centre, and on whoever is beside it.
    pub(super) fn bomb(
        self,
        target: &Unit,
        (diameter, scatter): (f64, Option<DiceExpr>),
        blow: &Harm,
        spares_friends: bool,
    ) -> f64 {
        let at = |centre: Vector| {
            let under = covered(self.table, &Form::Disc { centre: centre.into(), diameter });
            let units = under.chunk_by(|one, other| one.unit == other.unit).filter_map(|models| {
                let unit = self.table.unit(models[0].unit)?;
                let hits = models.iter().map(|it| if it.is_surely_hit() { 1.0 } else { 0.5 }).sum();
                (!spares_friends || unit.is_enemy_of(self.wizard))
                    .then(|| self.hits(unit, hits, blow))
            });
            units.sum::<f64>()
        };
        let astray = |inches: f64| {
            let ways = [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y];
            ways.map(|way| at(target.centre() + way * inches)).iter().sum::<f64>() / 4.0
        };
        match scatter {
            Some(dice) => (at(target.centre()) + 2.0 * astray(dice.mean())) / 3.0,
            None => at(target.centre()),
        }
    }

    /// It makes rough only the terrain that it touches, which few units are crossing.
    pub(super) fn quakes(self, form: &Form, span: Span) -> f64 {
        let shaken = self.table.features.iter().map(|feature| feature.terrain.shape());
        let shaken: Vec<_> = shaken.filter(|it| form.touches(it)).collect();
        let is_by = |unit: &&Unit| shaken.iter().any(|it| it.within(SHELTER, &unit.footprint()));
        let each = self.table.bodies().filter(is_by);
        each.map(|it| 0.02 * self.harm_sign(it) * worth(self.table, it) * span.turns_of(it.side))
            .sum()
    }

    /// What the friendly wizards by a template will do, less what the enemy's will.
    pub(super) fn wizardry_near(self, form: &Form, span: Span) -> f64 {
        let each = self.around(form, SHELTER);
        each.map(|(_, unit)| -self.harm_sign(unit) * Stakes::of(self.table, unit, span).casting)
            .sum()
    }

    pub(super) fn shelter(self, form: &Form, span: Span) -> f64 {
        let each = self.around(form, SHELTER).map(|(gap, unit)| {
            let stakes = Stakes::of(self.table, unit, span);
            let hidden = if gap > 0.0 { 0.3 } else { 0.6 };
            -self.harm_sign(unit) * hidden * (stakes.shot_at + stakes.cast_at)
        });
        each.sum()
    }

    pub(super) fn under_the_template(self) -> Vec<(f64, &'a Unit)> {
        let near = self.form.into_iter().flat_map(|form| self.around(form, NEAR));
        let chance = |gap: f64| if gap > 0.0 { SETTLES * (1.0 - gap / NEAR) } else { 1.0 };
        near.map(|(gap, unit)| (chance(gap), unit)).collect()
    }

    pub(super) fn scorch(self, blow: &Harm) -> f64 {
        let width = self.form.map_or(0.0, Form::length);
        let each = self.under_the_template().into_iter().map(|(chance, unit)| {
            let (size, models) = (unit.size(), f64::from(unit.formation.models));
            // About a third of its square holds whole models.
            let under = (width * width / 3.0 / (size.x * size.y)).min(1.0) * models;
            chance * self.hits(unit, under, blow)
        });
        each.sum()
    }

    /// It strikes one model, on the biggest base.
    pub(super) fn lightning(self, within: f64, count: DiceExpr, blow: &Harm) -> f64 {
        let near = self.form.into_iter().flat_map(|form| self.around(form, within));
        let area = |unit: &Unit| u32::from(unit.profile.base.0) * u32::from(unit.profile.base.1);
        let victim =
            near.map(|(_, unit)| unit).max_by_key(|it| (area(it), it.is_enemy_of(self.wizard)));
        victim.map_or(0.0, |unit| {
            let model = price(self.table, unit) / f64::from(unit.mustered);
            self.hits(unit, count.mean(), blow).clamp(-model, model)
        })
    }

    /// Its caster sends it at the best target, which may come nearer or draw off meanwhile.
    pub(super) fn slide(self, distance: DiceExpr, strike: &[Effect]) -> f64 {
        let range = 2.0 * distance.mean().max(0.0) + 1.0;
        let near = self.form.into_iter().flat_map(|form| self.around(form, range));
        let each = near.map(|(gap, unit)| 0.7 * (1.0 - gap / range) * self.at(unit).all(strike));
        each.fold(0.0, f64::max)
    }

    /// It strikes a unit if it goes that way, and far enough.
    pub(super) fn drift(self, inches: f64, strike: &[Effect]) -> f64 {
        let (Some(form), range) = (self.form, 2.0 * inches.max(0.0) + 1.0) else { return 0.0 };
        let each = self.around(form, range).map(|(gap, unit)| {
            let (own, tray) = (form.length(), unit.size());
            let heads = ((own + tray.x) / (TAU * (gap + (own + tray.y) / 2.0))).min(0.5);
            heads * (1.0 - gap / range) * self.at(unit).all(strike)
        });
        each.sum()
    }

    /// The flight over an enemy that does the most, and where it ends.
    pub fn best_flight(self, most: f64, strike: &[Effect]) -> Option<(f64, Vector)> {
        let (table, form) = (self.table, self.form?);
        let (from, half) = (form.centre(), table.bounds().size() / 2.0);
        let near = self.around(form, most).filter(|(_, unit)| unit.is_enemy_of(self.wizard));
        best(near.map(|(_, enemy)| {
            let way = (enemy.centre() - from).normalize_or(Vector::Y);
            let to = (from + way * most).clamp(-half, half);
            let flight = passage(table, form, Facing::along(to - from), from.distance(to), false);
            let struck = flight.struck.into_iter().filter_map(|id| table.unit(id));
            let value: f64 = struck.map(|unit| self.at(unit).all(strike)).sum();
            (value, (value, to))
        }))
    }

    /// It vanishes if it arrives, so it has about one charge in it over several turns.
    pub(super) fn swoop(self, movement: u8, strike: &[Effect]) -> f64 {
        let range = f64::from(movement) + SWIFT_CHARGE;
        let near = self.form.into_iter().flat_map(|form| self.around(form, range));
        let each = near.map(|(_, unit)| self.scare(unit) + 0.3 * self.at(unit).all(strike));
        0.5 * each.fold(0.0, f64::max)
    }
}
