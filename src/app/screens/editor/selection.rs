//! Handling terrain on the table: setting it down, and picking, moving, turning and resizing it.

use bevy_egui::egui::{Align2, CursorIcon, Key, PointerButton, Pos2, Response};

use crate::{
    app::{
        base::{
            hotspots,
            theme::{BAD, BRASS, GOOD, PARCHMENT},
        },
        panels::{
            TablePainter,
            terrain_shelf::{self, TerrainShelf, pressed},
        },
        scene::TableProjection,
    },
    content::{Terms, Terrain, check},
    geometry::{Facing, Pose, Vector},
    rules::setup::landscape,
};

/// How near a handle counts as on it, in pixels.
const HANDLE_REACH: f32 = 10.0;
/// How far before a piece its turning handle stands, in inches.
const STALK: f64 = 2.5;
const THINNEST: f64 = 0.5;

#[derive(Default)]
pub struct Selection {
    /// A place in the list of terrain.
    pub selected: Option<usize>,
    dragged: Option<Part>,
}

/// The table on the screen, to point at and to draw on.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub surface: &'a Response,
    pub projection: &'a TableProjection<'a, 'a>,
    pub painter: &'a TablePainter<'a>,
}

/// What a piece is held by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// At this offset from its centre.
    Body(Vector),
    /// Each of its coordinates is 1 or -1.
    Corner(Vector),
    Stalk,
}

impl Selection {
    pub fn handle(&mut self, canvas: Canvas, terms: &mut Terms, shelf: &mut TerrainShelf) {
        let Canvas { surface, projection, painter } = canvas;
        self.selected.take_if(|nth| *nth >= terms.terrain.len());
        if shelf.held.is_some() {
            self.selected = None;
            return self.set_down(canvas, terms, shelf);
        }
        let origin = surface.ctx.input(|input| input.pointer.press_origin());
        let origin = origin.filter(|_| surface.drag_started_by(PointerButton::Primary));
        let under = origin.or(surface.hover_pos()).and_then(|at| self.part_at(at, canvas, terms));
        if origin.is_some() || surface.clicked() {
            (self.selected, self.dragged) = under.unzip();
        }
        self.dragged.take_if(|_| !surface.dragged_by(PointerButton::Primary));
        if let Some((nth, _)) = under.filter(|_| self.dragged.is_none()) {
            surface.ctx.set_cursor_icon(CursorIcon::Grab);
            painter.outline(&terms.terrain[nth].shape(), (1.5, PARCHMENT));
        }
        let Some(nth) = self.selected else { return };
        let (piece, half) = (&mut terms.terrain[nth], Vector::from(terms.table) / 2.0);
        let pointed = surface
            .interact_pointer_pos()
            .and_then(|at| terrain_shelf::spot(surface, projection, at));
        if let Some((part, spot)) = self.dragged.zip(pointed) {
            part.drag(piece, spot);
        }
        nudge(surface, piece);
        piece.at = piece.at.vector().clamp(-half, half).into();
        mark(surface, painter, piece);
        if pressed(surface, Key::Delete) || pressed(surface, Key::Backspace) {
            terms.terrain.remove(nth);
            self.selected = None;
        }
        self.selected.take_if(|_| pressed(surface, Key::Escape));
    }

    fn set_down(&mut self, canvas: Canvas, terms: &mut Terms, shelf: &mut TerrainShelf) {
        let Canvas { surface, projection, painter } = canvas;
        let Some(held) = shelf.carry(surface, projection) else { return };
        if check::terrain(terms, held).is_err() {
            return terrain_shelf::ghost(painter, held, BAD, "Off the table");
        }
        terrain_shelf::ghost(painter, held, GOOD, "Click to set it down. R turns it.");
        if let Some(piece) = shelf.held.take_if(|_| surface.clicked()) {
            self.selected = Some(terms.terrain.len());
            terms.terrain.push(landscape::named_apart(piece, &terms.terrain));
        }
    }

    /// A handle of the selected piece, or else the smallest piece there.
    fn part_at(&self, cursor: Pos2, canvas: Canvas, terms: &Terms) -> Option<(usize, Part)> {
        let Canvas { surface, projection, painter } = canvas;
        let handle = self.selected.and_then(|nth| {
            let reach = |(spot, part)| Some((painter.at(spot)?.distance(cursor), part));
            let near =
                handles(&terms.terrain[nth]).filter_map(reach).filter(|it| it.0 < HANDLE_REACH);
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| (nth, part))
        });
        let spot = terrain_shelf::spot(surface, projection, cursor)?;
        let pieces =
            terms.terrain.iter().enumerate().filter(|(_, it)| it.shape().gap_to(spot) < 0.6);
        let area = |piece: &Terrain| piece.size.0 * piece.size.1;
        let smallest = pieces.min_by(|a, b| area(a.1).total_cmp(&area(b.1)));
        handle.or(smallest.map(|(nth, piece)| (nth, Part::Body(spot - piece.at.vector()))))
    }
}

impl Part {
    /// Places go by half inches and facings by five degrees. A corner leaves its opposite still.
    pub fn drag(self, piece: &mut Terrain, to: Vector) {
        let pose = Pose::new(piece.at, piece.facing);
        match self {
            Self::Body(offset) => piece.at = terrain_shelf::snapped(to - offset),
            Self::Stalk => {
                let bearing = Facing::along(to - piece.at.vector()).in_degrees();
                piece.facing = Facing::degrees((bearing / 5.0).round() * 5.0);
            }
            Self::Corner(way) => {
                let still = -way * Vector::from(piece.size) / 2.0;
                let size = terrain_shelf::snapped((pose.offset_of(to) - still) * way).vector();
                let size = size.clamp(Vector::splat(THINNEST), Vector::splat(check::MOST_INCHES));
                (piece.at, piece.size) = (pose.spot(still + way * size / 2.0).into(), size.into());
            }
        }
    }
}

fn handles(piece: &Terrain) -> impl Iterator<Item = (Vector, Part)> + use<> {
    let (pose, half) = (Pose::new(piece.at, piece.facing), Vector::from(piece.size) / 2.0);
    let corners = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(Vector::from);
    let corners = corners.map(|way| (pose.spot(half * way), Part::Corner(way)));
    corners.into_iter().chain([(pose.spot(Vector::Y * (half.y + STALK)), Part::Stalk)])
}

fn nudge(surface: &Response, piece: &mut Terrain) {
    terrain_shelf::turn_by_keys(surface, piece);
    let axis = |less, more| f64::from(pressed(surface, more)) - f64::from(pressed(surface, less));
    let way =
        Vector::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowDown, Key::ArrowUp));
    piece.at = (piece.at.vector() + way / 2.0).into();
}

fn mark(surface: &Response, painter: &TablePainter, piece: &Terrain) {
    let shape = piece.shape();
    painter.outline(&shape, (2.5, PARCHMENT));
    for (spot, part) in handles(piece) {
        if part == Part::Stalk {
            painter.line([shape.nearest(spot), spot], (1.5, BRASS));
        }
        painter.handle(spot, if part == Part::Stalk { BRASS } else { PARCHMENT });
        let name = if part == Part::Stalk { "Turning handle" } else { "Corner handle" };
        painter.at(spot).into_iter().for_each(|at| hotspots::note_spot(&surface.ctx, name, at));
    }
    let below = painter.bounds(&shape).center_bottom() + [0.0, 8.0].into();
    painter.tag(
        below,
        Align2::CENTER_TOP,
        format!("{}\" by {}\"", piece.size.0, piece.size.1),
        PARCHMENT,
    );
}
