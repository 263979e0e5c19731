//! Lines, shapes and tags drawn over the table, at spots on it.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

use crate::{
    app::{
        base::theme::{CHARCOAL, SMALL},
        scene::TableProjection,
    },
    geometry::{Shape, Vector},
    rules::Form,
};

pub struct TablePainter<'a> {
    painter: Painter,
    projection: &'a TableProjection<'a, 'a>,
    zoom: f32,
}

impl<'a> TablePainter<'a> {
    pub fn new(painter: Painter, projection: &'a TableProjection<'a, 'a>) -> Self {
        Self { zoom: painter.ctx().zoom_factor(), painter, projection }
    }

    pub fn at(&self, spot: Vector) -> Option<Pos2> {
        self.projection.screen_at(spot, 0.0).map(|at| egui::pos2(at.x, at.y) / self.zoom)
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
        // Most outlines are of trays, whose corners are barely rounded.
        let steps = if shape.rounding() < 0.5 { 2 } else { 12 };
        self.painter.add(egui::Shape::closed_line(self.trace(shape.outline(steps)), stroke.into()));
    }

    pub fn fill(&self, shape: &Shape, colour: Color32) {
        self.painter.add(egui::Shape::convex_polygon(
            self.trace(shape.outline(6)),
            colour,
            Stroke::NONE,
        ));
    }

    /// A template.
    pub fn form(&self, form: &Form, colour: Color32) {
        let shapes = form.shapes();
        let edge = match (form, shapes.last()) {
            (Form::Line(points), _) => {
                self.line(
                    points.iter().map(|point| point.vector()),
                    (6.0, CHARCOAL.gamma_multiply(0.6)),
                );
                return self.line(points.iter().map(|point| point.vector()), (3.0, colour));
            }
            (Form::Flame { tip, towards }, Some(head)) => {
                let round = (-10..=10).map(|step| towards.turned(f64::from(step) * 10.0).forward());
                round
                    .map(|way| head.centre() + way * head.size().x / 2.0)
                    .chain([tip.vector()])
                    .collect()
            }
            (_, disc) => disc.map(|disc| disc.outline(12)).unwrap_or_default(),
        };
        self.painter.add(egui::Shape::convex_polygon(
            self.trace(edge),
            colour.gamma_multiply(0.25),
            Stroke::new(2.0, colour),
        ));
    }

    /// The ground that some shapes cover within `bounds`.
    pub fn region(&self, shapes: &[Shape], bounds: &Shape, colour: Color32) {
        for shape in shapes {
            let edge = self.trace(shape.outline(8).into_iter().map(|spot| bounds.nearest(spot)));
            self.painter.add(egui::Shape::convex_polygon(
                edge,
                colour.gamma_multiply(0.1),
                Stroke::NONE,
            ));
        }
        self.rim(shapes, bounds, (1.5, colour));
    }

    /// The outer edge of some shapes, where it lies within `bounds`.
    pub fn rim(&self, shapes: &[Shape], bounds: &Shape, stroke: impl Into<Stroke> + Copy) {
        let is_outer = |spot: Vector| {
            bounds.gap_to(spot) < 0.05 && shapes.iter().all(|it| it.gap_to(spot) > -0.1)
        };
        for outline in shapes.iter().map(|shape| shape.outline(16)) {
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            let spots = sides.flat_map(|(&from, &to)| {
                let steps = (from.distance(to) * 2.0).ceil().max(1.0);
                (0..=steps as u16).map(move |step| from.lerp(to, f64::from(step) / steps))
            });
            for stretch in
                spots.collect::<Vec<_>>().split(|&spot| !is_outer(spot)).filter(|it| it.len() > 1)
            {
                self.line(stretch.iter().copied(), stroke);
            }
        }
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
        self.tag_if_clear(&[], at, anchor, text, colour);
    }

    /// A tag where it covers no other: at its anchor, or a line away. Returns where it is.
    pub fn tag_if_clear(
        &self,
        others: &[Rect],
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        colour: Color32,
    ) -> Option<Rect> {
        let view = self.painter.clip_rect();
        let text = Some(text.to_string())
            .filter(|text| !text.is_empty() && view.expand(20.0).contains(at))?;
        let words = self.painter.layout(text, FontId::proportional(SMALL), colour, 260.0);
        let plate = anchor.anchor_size(at, words.size() + vec2(8.0, 2.0));
        let step =
            vec2(0.0, plate.height() * if anchor == Align2::CENTER_BOTTOM { -1.0 } else { 1.0 });
        let in_view = |plate: Rect| {
            Rect::from_center_size(
                view.shrink2(plate.size() / 2.0).clamp(plate.center()),
                plate.size(),
            )
        };
        let is_clear =
            |plate: &Rect| others.iter().all(|other| !other.shrink(1.0).intersects(*plate));
        let plate = [plate, plate.translate(step)].map(in_view).into_iter().find(is_clear)?;
        self.painter.rect_filled(plate, 4, CHARCOAL.gamma_multiply(0.85));
        self.painter.galley(plate.min + vec2(4.0, 1.0), words, colour);
        Some(plate)
    }

    pub fn tag_at(&self, spot: Vector, text: impl ToString, colour: Color32) {
        if let Some(at) = self.at(spot) {
            self.tag(at, Align2::CENTER_CENTER, text, colour);
        }
    }
}
