//! The log, whose lines open to their dice, modifiers and rules, and the caption of the dice tray.

use std::collections::BTreeMap;

use bevy_egui::egui::{
    self, FontId, Label, Rect, RichText, ScrollArea, Sense, TextFormat, Ui, UiBuilder,
    style::ScrollAnimation, text::LayoutJob,
};
use strum::IntoEnumIterator;

use super::rulebook::show_me;
use crate::{
    app::{
        base::{
            hotspots,
            theme::{self, BAD, BRASS, FADED, GOOD, PARCHMENT, SMALL, icon},
        },
        dice::DiceTray,
        stage::{InTray, Serial, Stage},
    },
    content,
    lesson::Listing,
    report::story::{self, Detail, Entry, Kind},
    rules::{Clock, Id, Reading, Remark, Roll, Table},
};

const FACES: [&str; 6] = [
    icon::DICE_ONE,
    icon::DICE_TWO,
    icon::DICE_THREE,
    icon::DICE_FOUR,
    icon::DICE_FIVE,
    icon::DICE_SIX,
];

/// The latest player turns are open, and the earlier ones folded.
pub(super) const OPEN_TURNS: usize = 2;

pub const WIDTH: f32 = 268.0;
const CAPTION_HEIGHT: f32 = 50.0;

/// The place for the dice tray in what is left of the screen.
pub fn tray_corner(ui: &Ui, width: f32) -> Rect {
    let corner = ui.available_rect_before_wrap().max;
    Rect::from_min_max(corner - egui::vec2(width, width / DiceTray::ASPECT), corner)
}

/// The place for a tray's caption.
pub fn above(tray: Rect) -> Rect {
    tray.with_max_y(tray.top()).with_min_y(tray.top() - CAPTION_HEIGHT)
}

/// Takes the right of the screen, and leaves its foot clear for the tray and its caption.
/// Returns the lesson whose "Show me" was clicked.
pub fn panel<'a>(ui: &mut Ui, stage: &Stage, lessons: &'a [Listing]) -> Option<&'a Listing> {
    let height = above(tray_corner(ui, WIDTH)).top() - ui.available_rect_before_wrap().top();
    let right = egui::Panel::right("log").frame(egui::Frame::NONE).exact_size(WIDTH);
    let shown = right.resizable(false).show(ui, |ui| {
        let upper = egui::Panel::top("entries").frame(theme::panel()).resizable(false);
        upper.exact_size(height).show(ui, |ui| show(ui, stage, lessons)).inner
    });
    shown.inner
}

/// What is folded and where the log is scrolled to, for one stage. It is the widget's own state.
#[derive(Clone, Default)]
struct LogState {
    stage: Option<Serial>,
    /// The turns that have been opened or folded by hand.
    turns: BTreeMap<u16, bool>,
    lines: Vec<Line>,
    /// Something was opened or closed in the last frame, and must not be scrolled away.
    was_clicked: bool,
    /// How many lines there were when it was last brought to its end.
    followed: usize,
    filter: Filter,
    height: f32,
}

/// What the log is narrowed to.
#[derive(Clone, Copy, Default, PartialEq)]
struct Filter {
    kind: Option<Kind>,
    unit: Option<Id>,
}

impl Filter {
    fn passes(self, entry: &Entry) -> bool {
        self.kind.is_none_or(|kind| kind == entry.gist.kind)
            && self.unit.is_none_or(|unit| entry.gist.units.contains(&unit))
    }

    fn show(&mut self, ui: &mut Ui, table: &Table) {
        let kind =
            |kind: Option<Kind>| (kind.map_or("Everything".to_owned(), |it| it.to_string()), kind);
        let unit = |id: Option<Id>| match id.and_then(|id| table.any_unit(id)) {
            Some(unit) => (format!("{} {}", theme::emblem(unit.side), unit.name), id),
            None => ("Every unit".to_owned(), None),
        };
        ui.columns_const(|[left, right]| {
            left.spacing_mut().button_padding.y = 1.0;
            right.spacing_mut().button_padding.y = 1.0;
            let kinds = [None].into_iter().chain(Kind::iter().map(Some)).map(kind);
            self.kind =
                theme::list(left, "Kind of line", &kind(self.kind).0, kinds).unwrap_or(self.kind);
            let units =
                [None].into_iter().chain(table.units.iter().map(|it| Some(it.id))).map(unit);
            self.unit =
                theme::list(right, "Lines about", &unit(self.unit).0, units).unwrap_or(self.unit);
        });
    }
}

#[derive(Clone, Default)]
struct Line {
    is_open: bool,
    was_clicked: bool,
    height: Option<f32>,
}

pub fn show<'a>(ui: &mut Ui, stage: &Stage, lessons: &'a [Listing]) -> Option<&'a Listing> {
    let (id, entries) = (egui::Id::new("log state"), &stage.chronicle.entries);
    let kept = ui.data_mut(|data| data.remove_temp::<LogState>(id));
    let mut state = kept.filter(|it| it.stage == Some(stage.serial)).unwrap_or_default();
    state.stage = Some(stage.serial);
    state.lines.resize(entries.len(), Line::default());
    let (mut turns, mut turn) = (Vec::new(), None);
    for (nth, entry) in entries.iter().enumerate() {
        if let Some(clock) = entry.opens.filter(|it| turn.replace(it.turn) != Some(it.turn)) {
            turns.push((clock, nth));
        }
    }
    let (mut lesson, before) = (None, state.filter);
    state.filter.show(ui, &stage.table());
    let filter = state.filter;
    // A card above it may have grown or gone.
    let has_resized = std::mem::replace(&mut state.height, ui.available_height()) != state.height;
    if filter != before || has_resized {
        state.followed = 0;
    }
    let sticks = !std::mem::take(&mut state.was_clicked);
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(sticks).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (nth, &(clock, first)) in turns.iter().enumerate() {
            let end = turns.get(nth + 1).map_or(entries.len(), |next| next.1);
            if !entries[first..end].iter().any(|entry| filter.passes(entry)) {
                continue;
            }
            let is_usually_open = nth + OPEN_TURNS >= turns.len() || filter != Filter::default();
            let is_open = *state.turns.get(&clock.turn).unwrap_or(&is_usually_open);
            if heading(ui, clock, is_open).clicked() {
                state.turns.insert(clock.turn, !is_open);
                state.was_clicked = true;
            }
            if !is_open {
                continue;
            }
            for (entry, nth) in
                entries[first..end].iter().zip(first..).filter(|it| filter.passes(it.0))
            {
                // An attack has done no harm only once all its dice have been shown.
                let pending = stage.beat.is_some() && nth + 1 == entries.len();
                let line_state = &mut state.lines[nth];
                line_state.height = Some(if_in_sight(ui, line_state.height, |ui| {
                    if let Some(clock) = entry.opens.filter(|clock| clock.turn > 0) {
                        theme::section(ui, &clock.sub_phase.phase().to_string());
                    }
                    lesson = lesson.or(line(ui, line_state, entry, pending, lessons));
                    state.was_clicked |= line_state.was_clicked;
                }));
            }
            ui.add_space(theme::GAP / 2.0);
        }
        // Whoever has scrolled back is brought to the latest line when the next one comes.
        let is_being_read =
            ui.ui_contains_pointer() && ui.input(|it| it.pointer.time_since_last_movement() < 1.0);
        if state.followed != entries.len() && !is_being_read {
            state.followed = entries.len();
            ui.scroll_to_cursor_animation(Some(egui::Align::BOTTOM), ScrollAnimation::none());
        }
    });
    ui.data_mut(|data| data.insert_temp(id, state));
    lesson
}

/// Lays something out, and returns its height. If it is scrolled out of sight, only leaves the room
/// that it last took.
fn if_in_sight(ui: &mut Ui, last: Option<f32>, contents: impl FnOnce(&mut Ui)) -> f32 {
    let top = ui.cursor().top();
    match last.filter(|height| !ui.clip_rect().y_range().intersects((top..=top + height).into())) {
        Some(height) => ui.add_space(height),
        None => contents(ui),
    }
    ui.cursor().top() - top
}

fn heading(ui: &mut Ui, clock: Clock, open: bool) -> egui::Response {
    let title = match clock.turn {
        0 => RichText::new("Set-up"),
        _ => theme::side_text(
            clock.side,
            format!("Round {}: {}", clock.round, theme::name(clock.side)),
        ),
    };
    let caret = theme::faded(if open { icon::CARET_DOWN } else { icon::CARET_RIGHT });
    let heading = egui::Button::new(title).right_text(caret).fill(theme::SLATE);
    ui.add(heading.min_size(egui::vec2(ui.available_width(), 0.0)))
}

fn line<'a>(
    ui: &mut Ui,
    line_state: &mut Line,
    entry: &Entry,
    pending: bool,
    lessons: &'a [Listing],
) -> Option<&'a Listing> {
    let open = line_state.is_open;
    let style = |colour| TextFormat::simple(FontId::proportional(SMALL + 0.5), colour);
    let mut job = LayoutJob::default();
    job.append(if open { icon::CARET_DOWN } else { icon::CARET_RIGHT }, 0.0, style(FADED));
    if let Some(side) = entry.side {
        job.append(theme::emblem(side), 1.0, style(theme::ink(side)));
    }
    job.append(&entry.headline, 4.0, style(PARCHMENT));
    let result = if pending && entry.result == story::NO_HARM { "…" } else { &entry.result };
    job.append(&format!(" {result}"), 2.0, style(BRASS));
    let response = ui
        .add(Label::new(job).sense(Sense::click()))
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    hotspots::note("Last line of the log", &response);
    let mut lesson = None;
    if open {
        let shown = theme::inset().inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            entry.details.iter().for_each(|it| lesson = lesson.or(detail(ui, it, lessons)));
        });
        if line_state.was_clicked {
            ui.scroll_to_rect(response.rect.union(shown.response.rect), None);
        }
    }
    line_state.is_open ^= response.clicked();
    line_state.was_clicked = response.clicked();
    lesson
}

fn detail<'a>(ui: &mut Ui, detail: &Detail, lessons: &'a [Listing]) -> Option<&'a Listing> {
    let small = |text: &str| RichText::new(text).size(SMALL);
    theme::explained(ui.label(small(&detail.text)), &detail.rule);
    if let Some(roll) = &detail.roll {
        let mut dice = LayoutJob::default();
        for (nth, &face) in roll.dice.iter().enumerate() {
            let colour =
                if story::is_set_aside(roll, nth) { FADED.gamma_multiply(0.55) } else { PARCHMENT };
            dice.append(
                &glyph(roll, face),
                0.0,
                TextFormat::simple(FontId::proportional(21.0), colour),
            );
        }
        ui.label(dice);
        ui.label(verdict(roll).size(SMALL));
        if !roll.basis.is_empty() {
            ui.label(theme::faded(&roll.basis));
        }
    }
    for modifier in &detail.modifiers {
        theme::explained(
            ui.label(theme::faded(format!("{:+} {}", modifier.value, modifier.reason))),
            &modifier.rule,
        );
    }
    for remark in detail.roll.iter().flat_map(|roll| &roll.remarks) {
        let text = match remark {
            Remark::Applied { .. } => small(&format!("{} {remark}", icon::LIGHTNING)).color(BRASS),
            Remark::Unmet { .. } => theme::faded(remark.to_string()).italics(),
        };
        theme::explained(ui.label(text), remark.rule());
    }
    let has_figures = detail.roll.is_some() || !detail.modifiers.is_empty();
    let rule = content::explain(&detail.rule).filter(|_| has_figures)?;
    let row = ui.horizontal_wrapped(|ui| {
        let title = small(&format!("{} {}", icon::BOOK_OPEN, rule.title)).color(BRASS);
        theme::explained(ui.label(title), &detail.rule);
        show_me(ui, lessons, &detail.rule)
    });
    ui.separator();
    row.inner
}

/// One die, as it lies.
fn glyph(roll: &Roll, face: u8) -> String {
    let pips = FACES.get(usize::from(face).wrapping_sub(1)).filter(|_| roll.sides == 6);
    match (roll.reading, roll.reading.read(&[face]), pips) {
        (Reading::Artillery, 0, _) => icon::WARNING.to_owned(),
        (Reading::Artillery, inches, _) => inches.to_string(),
        (Reading::Scatter, 0, _) => icon::CROSSHAIR.to_owned(),
        (Reading::Scatter | Reading::Arrow, ..) => icon::COMPASS.to_owned(),
        (.., Some(pips)) => (*pips).to_owned(),
        (.., None) => face.to_string(),
    }
}

fn verdict(roll: &Roll) -> RichText {
    let needed = story::needed(roll).map_or(String::new(), |needed| format!("Needs {needed}: "));
    let colour = roll.passed.map_or(BRASS, |passed| if passed { GOOD } else { BAD });
    RichText::new(format!("{needed}{}", story::outcome(roll))).color(colour)
}

/// What the dice in the tray are for, and once they lie still, what they came to.
pub fn caption(ui: &mut Ui, place: Rect, table: &Table, tray: Option<&InTray>) {
    ui.painter().rect_filled(place, 0, theme::SLATE);
    let ui = &mut ui
        .new_child(UiBuilder::new().max_rect(place.shrink2(egui::vec2(theme::GAP + 2.0, 6.0))));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.spacing_mut().item_spacing.y = 2.0;
    let Some(tray) = tray else { return drop(ui.label(theme::faded("The dice tray"))) };
    let roll = &tray.roll;
    let who = roll.unit.map_or(String::new(), |unit| format!(" · {}", table.name(unit)));
    ui.label(theme::side_text(
        roll.side,
        format!("{}{}{who}", roll.purpose, if roll.reroll { " again" } else { "" }),
    ));
    match story::needed(roll) {
        _ if tray.has_settled() => ui.label(verdict(roll)),
        Some(needed) => ui.label(format!("Needs {needed}")),
        None => ui.label(&roll.basis),
    };
}
