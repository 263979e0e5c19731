//! Lines, shapes and tags drawn over the table, at spots on it.

use std::cell::RefCell;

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
    /// What no further tag may cover.
    taken: RefCell<Vec<Rect>>,
    /// The tags are drawn last of all, so that no line strikes through one.
    tags: RefCell<Vec<egui::Shape>>,
}

impl Drop for TablePainter<'_> {
    fn drop(&mut self) {
        self.painter.extend(self.tags.take());
    }
}

impl<'a> TablePainter<'a> {
    pub fn new(painter: Painter, projection: &'a TableProjection<'a, 'a>) -> Self {
        Self {
            zoom: painter.ctx().zoom_factor(),
            painter,
            projection,
            taken: RefCell::default(),
            tags: RefCell::default(),
        }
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

    /// The corners of a tray, edged with black so that they show on any ground.
    pub fn brackets(&self, shape: &Shape, colour: Color32) {
        let corners = shape.corners();
        for (nth, &corner) in corners.iter().enumerate() {
            let arm =
                |other: Vector| corner.move_towards(other, (corner.distance(other) * 0.3).min(0.9));
            let spots = [arm(corners[(nth + 3) % 4]), corner, arm(corners[(nth + 1) % 4])];
            self.line(spots, (4.5, CHARCOAL));
            self.line(spots, (2.5, colour));
        }
    }

    pub fn dashed_outline(&self, shape: &Shape, stroke: impl Into<Stroke>) {
        let outline = shape.outline(2);
        self.dashes(outline.iter().chain(outline.first()).copied(), stroke);
    }

    pub fn fill(&self, shape: &Shape, colour: Color32) {
        self.painter.add(egui::Shape::convex_polygon(
            self.trace(shape.outline(6)),
            colour,
            Stroke::NONE,
        ));
    }

    /// It must be convex.
    pub fn polygon(&self, spots: impl IntoIterator<Item = Vector>, colour: Color32) {
        let mut mesh = egui::Mesh::default();
        self.trace(spots).into_iter().for_each(|at| mesh.colored_vertex(at, colour));
        (2..mesh.vertices.len() as u32).for_each(|nth| mesh.add_triangle(0, nth - 1, nth));
        self.painter.add(mesh);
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

    pub fn keep_clear(&self, area: Rect) {
        self.taken.borrow_mut().push(area);
    }

    /// A tag as near to its anchor as there is room for it. The earlier ones have first choice.
    pub fn tag(&self, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) {
        let steps = [
            (0.0, 0.0),
            (0.0, 1.0),
            (0.6, 0.0),
            (-0.6, 0.0),
            (0.0, 2.0),
            (0.0, -1.0),
            (0.0, 3.0),
            (0.0, -2.0),
            (1.1, 0.0),
            (-1.1, 0.0),
        ];
        self.place(at, anchor, &steps, text.to_string(), colour);
    }

    /// A name is left out if it has no room by its unit, since it would be taken for another's.
    pub fn name(&self, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) -> bool {
        self.place(
            at,
            anchor,
            &[(0.0, 0.0), (0.2, 0.0), (-0.2, 0.0), (0.0, 1.0), (0.3, 1.0), (-0.3, 1.0)],
            text.to_string(),
            colour,
        )
        .is_some()
    }

    /// The same, if it also has room off some areas that other tags may cover.
    pub fn name_clear_of(
        &self,
        areas: &[Rect],
        (at, anchor): (Pos2, Align2),
        text: &str,
        colour: Color32,
    ) -> bool {
        let taken = self.taken.borrow().len();
        self.taken.borrow_mut().extend(areas);
        let has_room = self.name(at, anchor, text, colour);
        self.taken.borrow_mut().drain(taken..taken + areas.len());
        has_room
    }

    /// Each step is in the tag's own widths, and in its heights away from its anchor.
    fn place(
        &self,
        at: Pos2,
        anchor: Align2,
        steps: &[(f32, f32)],
        text: String,
        colour: Color32,
    ) -> Option<()> {
        let view = self.painter.clip_rect();
        let text = Some(text).filter(|text| !text.is_empty() && view.expand(20.0).contains(at))?;
        let words = self.painter.layout(text, FontId::proportional(SMALL), colour, 260.0);
        let plate = anchor.anchor_size(at, words.size() + vec2(8.0, 2.0));
        let away = if anchor == Align2::CENTER_BOTTOM { -1.0 } else { 1.0 };
        let places = steps.iter().map(|&(across, along)| {
            let centre = plate.center() + plate.size() * vec2(across, along * away);
            Rect::from_center_size(view.shrink2(plate.size() / 2.0).clamp(centre), plate.size())
        });
        let is_clear =
            |plate: &Rect| self.taken.borrow().iter().all(|it| !it.shrink(1.0).intersects(*plate));
        let plate = places.into_iter().find(is_clear)?;
        self.keep_clear(plate);
        self.tags.borrow_mut().extend([
            egui::Shape::rect_filled(plate, 4, CHARCOAL.gamma_multiply(0.85)),
            egui::Shape::galley(plate.min + vec2(4.0, 1.0), words, colour),
        ]);
        Some(())
    }

    pub fn tag_at(&self, spot: Vector, text: impl ToString, colour: Color32) {
        if let Some(at) = self.at(spot) {
            self.tag(at, Align2::CENTER_CENTER, text, colour);
        }
    }
}
