//! The fields that the builder's and the editor's sheets are made of. Each changes a value in place.

use std::{fmt::Display, ops::RangeInclusive};

use bevy_egui::egui::{
    self, Align, DragValue, Layout, Response, RichText, TextEdit, Ui, WidgetInfo, WidgetType,
    emath::Numeric,
};
use strum::IntoEnumIterator;

use crate::{
    app::base::{
        hotspots,
        theme::{self, BAD, BRASS, SMALL, icon},
    },
    content::Colour,
};

const CAPTION_WIDTH: f32 = 78.0;
/// Short enough of the limit on names to leave room for a namesake's number.
const LONGEST_NAME: usize = 72;

/// A caption, and its fields beside it.
pub fn row<T>(ui: &mut Ui, caption: &str, fields: impl FnOnce(&mut Ui) -> T) -> T {
    let line = |ui: &mut Ui| {
        let cell = egui::vec2(CAPTION_WIDTH, 25.0);
        ui.allocate_ui_with_layout(cell, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(cell);
            ui.label(theme::faded(caption));
        });
        fields(ui)
    };
    ui.horizontal(line).inner
}

pub fn name(ui: &mut Ui, label: &str, name: &mut String) -> Response {
    let field = TextEdit::singleline(name).char_limit(LONGEST_NAME).desired_width(f32::INFINITY);
    theme::field(ui, label, field)
}

/// A number that is dragged, or clicked and typed.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Response {
    let span = range.end().to_f64() - range.start().to_f64();
    let drag = DragValue::new(value).range(range).clamp_existing_to_range(false).suffix(unit);
    let drag = drag.speed(if span > 300.0 { 1.0 } else { 0.1 }).update_while_editing(false);
    let response = ui.add(drag.min_decimals(0).max_decimals(if T::INTEGRAL { 0 } else { 1 }));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, label));
    hotspots::note(label, &response);
    response
}

/// A count between a minus and a plus.
pub fn count(ui: &mut Ui, label: &str, value: &mut u16, range: RangeInclusive<u16>) {
    let lower = label.to_lowercase();
    if theme::tool(ui, false, icon::MINUS, &format!("Fewer {lower}")).clicked() {
        *value = value.saturating_sub(1).max(*range.start());
    }
    number(ui, label, value, range.clone(), "");
    if theme::tool(ui, false, icon::PLUS, &format!("More {lower}")).clicked() {
        *value = (*value + 1).min(*range.end());
    }
}

pub fn switch(ui: &mut Ui, label: &str, on: &mut bool) -> Response {
    let response = theme::chip(ui, *on, label);
    *on ^= response.clicked();
    response
}

/// Puts an item in a list, or takes it out.
pub fn member<T: PartialEq + Display>(ui: &mut Ui, list: &mut Vec<T>, item: T) -> Response {
    let place = list.iter().position(|it| *it == item);
    let response = theme::chip(ui, place.is_some(), &item.to_string());
    match place {
        _ if !response.clicked() => {}
        Some(nth) => _ = list.remove(nth),
        None => list.push(item),
    }
    response
}

/// A chip for each value.
pub fn chips<T: IntoEnumIterator + PartialEq + Display>(ui: &mut Ui, value: &mut T) {
    ui.horizontal_wrapped(|ui| {
        for other in T::iter() {
            if theme::chip(ui, other == *value, &other.to_string()).clicked() {
                *value = other;
            }
        }
    });
}

/// A captioned list of every value.
pub fn choice<T: IntoEnumIterator + Display>(ui: &mut Ui, caption: &str, value: &mut T) {
    let all = T::iter().map(|it| (it.to_string(), it));
    if let Some(picked) = row(ui, caption, |ui| theme::list(ui, caption, &value.to_string(), all)) {
        *value = picked;
    }
}

/// A line of a list, with a cross that strikes it out. Returns whether that was clicked.
pub fn removable_row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let line = |ui: &mut Ui| {
        let struck = theme::tool(ui, false, icon::X, &format!("Remove {name}")).clicked();
        contents(ui);
        struck
    };
    ui.horizontal(line).inner
}

pub fn colour(ui: &mut Ui, label: &str, colour: &mut Colour) {
    let mut channels = <[u8; 3]>::from(*colour);
    let response = ui.color_edit_button_srgb(&mut channels);
    hotspots::note(label, &response);
    if response.on_hover_text(label).changed() {
        *colour = channels.into();
    }
}

/// Something that is allowed, but may not be meant.
pub fn warning(ui: &mut Ui, text: impl Display) {
    ui.label(RichText::new(format!("{} {text}", icon::WARNING)).size(SMALL).color(BRASS));
}

/// Something that must be mended before saving.
pub fn fault(ui: &mut Ui, text: impl Display) {
    const MOST_LINES: usize = 4;
    for line in text.to_string().lines().take(MOST_LINES) {
        ui.label(RichText::new(format!("{} {line}", icon::X_CIRCLE)).size(SMALL).color(BAD));
    }
}
