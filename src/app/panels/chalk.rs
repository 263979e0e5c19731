//! Lines, shapes and tags drawn over the table, at spots on it.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

use super::theme::{CHARCOAL, SMALL};
use crate::{
    app::scene::Lens,
    geometry::{Shape, Vector},
};

pub struct Chalk<'a> {
    painter: Painter,
    lens: &'a Lens<'a, 'a>,
}

impl<'a> Chalk<'a> {
    pub fn new(painter: Painter, lens: &'a Lens<'a, 'a>) -> Self {
        Self { painter, lens }
    }

    pub fn at(&self, spot: Vector) -> Option<Pos2> {
        self.lens.screen_at(spot, 0.0).map(|at| egui::pos2(at.x, at.y))
    }

    fn trace(&self, spots: impl IntoIterator<Item = Vector>) -> Vec<Pos2> {
        let mut points: Vec<_> = spots.into_iter().filter_map(|spot| self.at(spot)).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.5);
        points
    }

    pub fn line(&self, spots: impl IntoIterator<Item = Vector>, stroke: impl Into<Stroke>) {
        self.painter.add(egui::Shape::line(self.trace(spots), stroke.into()));
    }

    pub fn dashes(&self, spots: impl IntoIterator<Item = Vector>, stroke: impl Into<Stroke>) {
        self.painter.extend(egui::Shape::dashed_line(&self.trace(spots), stroke, 7.0, 5.0));
    }

    pub fn outline(&self, shape: &Shape, stroke: impl Into<Stroke>) {
        self.painter.add(egui::Shape::closed_line(self.trace(shape.outline(12)), stroke.into()));
    }

    pub fn fill(&self, shape: &Shape, colour: Color32) {
        self.painter.add(egui::Shape::convex_polygon(
            self.trace(shape.outline(6)),
            colour,
            Stroke::NONE,
        ));
    }

    pub fn arrow(&self, from: Vector, to: Vector, stroke: impl Into<Stroke> + Copy) {
        let back = (from - to).normalize_or_zero() * 0.9;
        self.line([from, to], stroke);
        self.line([to + back + back.perp() * 0.6, to, to + back - back.perp() * 0.6], stroke);
    }

    pub fn handle(&self, spot: Vector, colour: Color32) {
        if let Some(at) = self.at(spot) {
            self.painter.circle(at, 5.0, colour, Stroke::new(1.5, CHARCOAL));
        }
    }

    /// What a shape covers on the screen.
    pub fn bounds(&self, shape: &Shape) -> Rect {
        Rect::from_points(&self.trace(shape.outline(2)))
    }

    pub fn tag(&self, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) {
        self.tag_clear_of(&[], at, anchor, text, colour);
    }

    /// A tag that steps away from its anchor until it covers no other. Returns where it is.
    pub fn tag_clear_of(
        &self,
        others: &[Rect],
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        colour: Color32,
    ) -> Rect {
        let words =
            self.painter.layout(text.to_string(), FontId::proportional(SMALL), colour, 260.0);
        let (mut plate, view) =
            (anchor.anchor_size(at, words.size() + vec2(8.0, 2.0)), self.painter.clip_rect());
        let step =
            vec2(0.0, plate.height() * if anchor == Align2::CENTER_BOTTOM { -1.0 } else { 1.0 });
        while others.iter().any(|other| other.shrink(1.0).intersects(plate)) {
            plate = plate.translate(step);
        }
        plate = plate
            .translate(view.shrink2(plate.size() / 2.0).clamp(plate.center()) - plate.center());
        if view.expand(20.0).contains(at) {
            self.painter.rect_filled(plate, 4, CHARCOAL.gamma_multiply(0.85));
            self.painter.galley(plate.min + vec2(4.0, 1.0), words, colour);
        }
        plate
    }

    pub fn tag_at(&self, spot: Vector, text: impl ToString, colour: Color32) {
        if let Some(at) = self.at(spot) {
            self.tag(at, Align2::CENTER_CENTER, text, colour);
        }
    }
}
