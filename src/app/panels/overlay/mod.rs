//! What is drawn over the picture: arrows, names, the turn and the score, captions and cards.

mod marks;

use std::{cmp::Reverse, sync::Arc};

use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, TextFormat, Ui,
    text::LayoutJob, vec2,
};

use super::{TablePainter, announcement};
use crate::{
    app::{
        base::theme::{self, BODY, BRASS, CHARCOAL, GAP, LARGE, PARCHMENT, SMALL, TITLE},
        scene::TableProjection,
        stage::Stage,
    },
    content::Side,
    geometry::{Vector, length},
    report::{
        account,
        film::{Card, Cut, Moment, Shot, Words},
    },
    rules::{Gait, Table, What},
};

pub const BANNER_HEIGHT: f32 = 42.0;
const CAPTION_HEIGHT: f32 = 58.0;
const ARMY_WIDTH: f32 = 250.0;
/// A card that would be up for less than this is not worth reading.
const LEAST_ANNOUNCEMENT_SECONDS: f64 = 1.2;

/// The part of an area that a shot's lettering does not cover.
pub fn left_clear(mut area: bevy::math::Rect, shot: &Shot) -> bevy::math::Rect {
    let whole = area;
    match &shot.card {
        Some(card) => area.min.x += if card.army.is_some() { ARMY_WIDTH } else { 0.0 },
        None => (area.min.y, area.max.y) = (area.min.y + GAP * 2.0, area.max.y - CAPTION_HEIGHT),
    }
    if area.is_empty() { whole } else { area }
}

/// `tray` is where the dice are, if they are within the area.
pub fn draw(
    ui: &Ui,
    area: Rect,
    projection: &TableProjection,
    stage: &Stage,
    cut: &Cut,
    moment: Moment,
    tray: Option<Rect>,
) {
    let painter = ui.painter_at(area);
    if let Some(words) = &moment.shot.card {
        return card(&painter, words);
    }
    let (table_painter, table) = (TablePainter::new(painter.clone(), projection), stage.table());
    arrows(&painter, &table_painter, &table, cut, moment);
    let plates = banner(&painter, stage).into_iter().chain(caption(&painter, &moment.shot.words));
    plates.chain(tray).for_each(|plate| table_painter.keep_clear(plate));
    for &mark in &moment.shot.marks {
        marks::draw(&table_painter, &table, mark);
    }
    names(&table_painter, &table, stage, &moment.shot.words);
    if moment.shot.beats.get(moment.events - moment.shot.first) >= Some(&LEAST_ANNOUNCEMENT_SECONDS)
    {
        announcement::show(
            ui.ctx(),
            area.with_min_y(area.top() + BANNER_HEIGHT / 2.0),
            stage,
            None,
        );
    }
}

/// Each follows the rear of its unit, so that it never covers the figures.
fn arrows(
    painter: &Painter,
    table_painter: &TablePainter,
    table: &Table,
    cut: &Cut,
    moment: Moment,
) {
    let over = (moment.shot.arrows_from..moment.events).map(|nth| (nth, 1.0));
    for (nth, share) in over.chain(moment.progress.map(|it| (moment.events, it * it))) {
        let What::Moved { unit, gait, path, distance, .. } = &cut.events[nth].what else {
            continue;
        };
        let Some(unit) = table.unit(*unit).filter(|_| distance * share >= 1.0) else { continue };
        let rear = Vector::NEG_Y * (unit.size().y + 0.3);
        let track = leading(path.iter().map(|pose| pose.spot(rear)).collect(), share);
        let track: Vec<_> = track.into_iter().filter_map(|spot| table_painter.at(spot)).collect();
        let width = if matches!(gait, Gait::Charge | Gait::Pursue) { 7.0 } else { 3.5 };
        arrow(painter, track, Stroke::new(width, theme::ink(unit.side).gamma_multiply(0.85)));
    }
}

/// The first share of a track.
fn leading(mut track: Vec<Vector>, share: f64) -> Vec<Vector> {
    let mut surplus = length(&track) * (1.0 - share);
    while let [.., from, to] = track[..] {
        track.pop();
        if from.distance(to) > surplus {
            track.push(to.move_towards(from, surplus));
            break;
        }
        surplus -= from.distance(to);
    }
    track
}

fn arrow(painter: &Painter, mut track: Vec<Pos2>, stroke: Stroke) {
    let (head, Some(tip)) = (5.0 + stroke.width * 1.6, track.pop()) else { return };
    track.dedup_by(|one, other| one.distance(*other) < 2.0);
    track.retain(|point| point.distance(tip) > head);
    let Some(&bend) = track.last() else { return };
    let back = (bend - tip).normalized() * head;
    track.push(tip + back);
    painter.line(track, stroke);
    let corners = vec![tip, tip + back + back.rot90() * 0.6, tip + back - back.rot90() * 0.6];
    painter.add(egui::Shape::convex_polygon(corners, stroke.color, Stroke::NONE));
}

/// Those that the caption speaks of come first, and brightest.
fn names(table_painter: &TablePainter, table: &Table, stage: &Stage, words: &Words) {
    let moving = match stage.beat.as_ref().map(|beat| &beat.event.what) {
        Some(What::Moved { unit, .. } | What::Deployed { unit, .. }) => Some(*unit),
        _ => None,
    };
    let named = table.bodies().filter(|unit| Some(unit.id) != moving).map(|unit| {
        let spoken = table.party(unit).find(|member| {
            let mut spans = words.spans.iter();
            spans.any(|(text, side)| *side == Some(member.army) && text.ends_with(&*member.name))
        });
        (spoken, unit)
    });
    let mut named: Vec<_> = named.collect();
    named.sort_by_key(|(spoken, unit)| (spoken.is_none(), Reverse(unit.points)));
    let trays: Vec<_> =
        named.iter().map(|(_, unit)| table_painter.bounds(&unit.footprint())).collect();
    for ((spoken, unit), tray) in named.into_iter().zip(&trays) {
        let ink = theme::ink(unit.side);
        let (name, colour) = match spoken {
            Some(member) => (&member.name, ink.lerp_to_gamma(Color32::WHITE, 0.6)),
            None if unit.is_lone() || unit.is_engaged() => continue,
            None => (&unit.name, ink),
        };
        let (at, text) = (tray.center_bottom(), format!("{} {name}", theme::emblem(unit.side)));
        // A name that lay on the unit in front would be taken for that one's.
        let is_taken = trays.iter().any(|other| other.contains(at + vec2(0.0, SMALL)));
        let anchor = if is_taken { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
        table_painter.name(at, anchor, text, colour);
    }
}

/// The turn at the top left, and the running score at the top right.
fn banner(painter: &Painter, stage: &Stage) -> [Rect; 2] {
    let (clock, area) = (stage.shown.status.clock, painter.clip_rect().shrink(GAP));
    let mut turn = Words::new(account::title(clock), (clock.turn > 0).then_some(clock.side));
    if clock.turn > 0 {
        turn.spans.push((format!("   {}", clock.sub_phase.phase()), None));
    }
    let points = Side::PLAYERS.into_iter().zip(account::score(&stage.shown, &stage.scenario));
    let spans = points.map(|(side, it)| (format!(" {} {it} ", theme::emblem(side)), Some(side)));
    let score = Words { spans: spans.collect(), quoted: false };
    [(turn, Align2::LEFT_TOP), (score, Align2::RIGHT_TOP)].map(|(words, corner)| {
        let galley = lettered(painter, &words, BODY + 1.0, PARCHMENT, area.width(), Align::Min);
        plate(painter, corner.pos_in_rect(&area), corner, &[galley], vec2(GAP, 4.0))
    })
}

fn caption(painter: &Painter, words: &Words) -> Option<Rect> {
    let (area, text) = (painter.clip_rect().shrink(GAP), words.text());
    let (words, colour) = match words.quoted {
        true => (&Words::new(format!("“{text}”"), None), BRASS.lerp_to_gamma(PARCHMENT, 0.4)),
        false => (words, PARCHMENT),
    };
    let galley =
        lettered(painter, words, LARGE, colour, area.width().min(840.0) - 48.0, Align::Center);
    let place =
        || plate(painter, area.center_bottom(), Align2::CENTER_BOTTOM, &[galley], vec2(14.0, 5.0));
    (!text.is_empty()).then(place)
}

fn card(painter: &Painter, card: &Card) {
    let area = painter.clip_rect().shrink(GAP * 2.0);
    let (anchor, align, width, [title, line]) = match card.army {
        Some(_) => (Align2::LEFT_CENTER, Align::Min, ARMY_WIDTH - 56.0, [LARGE + 4.0, BODY]),
        None => {
            (Align2::CENTER_CENTER, Align::Center, area.width() * 0.8, [TITLE * 1.3, LARGE + 2.0])
        }
    };
    let letter = |words: &Words, size, colour| lettered(painter, words, size, colour, width, align);
    let mut galleys = vec![
        letter(&Words::new(card.kicker.to_uppercase(), None), SMALL, BRASS),
        letter(&Words::new(&card.title, card.army), title, PARCHMENT),
    ];
    galleys.extend(card.lines.iter().map(|words| letter(words, line, PARCHMENT)));
    let margin = if card.army.is_some() { vec2(20.0, 16.0) } else { vec2(40.0, 22.0) };
    let edge = plate(painter, anchor.pos_in_rect(&area), anchor, &galleys, margin);
    painter.rect_stroke(edge, 6, (1.0, BRASS), egui::StrokeKind::Inside);
}

fn lettered(
    painter: &Painter,
    words: &Words,
    size: f32,
    plain: Color32,
    width: f32,
    align: Align,
) -> Arc<Galley> {
    let mut job = LayoutJob { halign: align, ..LayoutJob::default() };
    job.wrap.max_width = width;
    for (text, side) in &words.spans {
        let colour =
            side.map_or(plain, |side| theme::ink(side).lerp_to_gamma(Color32::WHITE, 0.15));
        job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), colour));
    }
    painter.layout_job(job)
}

/// Some texts, one under another, on charcoal.
fn plate(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    texts: &[Arc<Galley>],
    margin: egui::Vec2,
) -> Rect {
    const LEADING: f32 = 5.0;
    let width = texts.iter().map(|text| text.size().x).fold(0.0, f32::max);
    let height = texts.iter().map(|text| text.size().y + LEADING).sum::<f32>() - LEADING;
    let plate = anchor.anchor_size(at, vec2(width, height) + margin * 2.0);
    painter.rect_filled(plate, 6, CHARCOAL.gamma_multiply(0.92));
    let mut top = plate.top() + margin.y;
    for text in texts {
        let left = plate.left() + margin.x + width * text.job.halign.to_factor();
        painter.galley(egui::pos2(left, top), text.clone(), PARCHMENT);
        top += text.size().y + LEADING;
    }
    plate
}
