//! Charcoal, parchment and brass: the colours, type and few widgets that every panel shares.

use bevy::prelude::{App, IntoScheduleConfigs, Local, Result};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Button, Color32, CornerRadius, FontId, Frame, Response, RichText, Stroke, TextFormat,
        TextStyle, Ui, WidgetType, text::LayoutJob, vec2,
    },
};
pub use egui_phosphor::regular as icon;

use super::{UiSystems, hotspots, links};
use crate::content::{self, RuleId, Side, Wind};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, apply.in_set(UiSystems::Theme));
}

pub const CHARCOAL: Color32 = Color32::from_rgb(0x1B, 0x1A, 0x1F);
pub const SLATE: Color32 = Color32::from_rgb(0x26, 0x24, 0x2B);
pub const EDGE: Color32 = Color32::from_rgb(0x3C, 0x39, 0x43);
pub const PARCHMENT: Color32 = Color32::from_rgb(0xE8, 0xDF, 0xC8);
pub const FADED: Color32 = Color32::from_rgb(0xA8, 0xA1, 0x92);
pub const BRASS: Color32 = Color32::from_rgb(0xC9, 0xA2, 0x4B);
pub const GOOD: Color32 = Color32::from_rgb(0xA4, 0xDC, 0x8C);
pub const BAD: Color32 = Color32::from_rgb(0xFF, 0x8E, 0x78);

pub const GAP: f32 = 8.0;
pub const SMALL: f32 = 12.5;
pub const BODY: f32 = 14.5;
pub const LARGE: f32 = 18.0;
pub const TITLE: f32 = 30.0;

pub fn colour(side: Side) -> Color32 {
    let (red, green, blue) = side.colour();
    Color32::from_rgb(red, green, blue)
}

/// A side's colour, light enough for text on charcoal.
pub fn ink(side: Side) -> Color32 {
    colour(side).lerp_to_gamma(Color32::WHITE, 0.3)
}

pub fn name(side: Side) -> &'static str {
    match side {
        Side::Red => "Red",
        Side::Blue => "Blue",
        Side::Neutral => "Daemons",
    }
}

/// A wind's colour, light enough for text on charcoal.
pub fn wind(wind: Wind) -> Color32 {
    let [_, red, green, blue] = u32::to_be_bytes(match wind {
        Wind::Aqshy => 0xFF_7A50,
        Wind::Chamon => 0xF5_C843,
        Wind::Ghur => 0xE8_A050,
        Wind::Hysh | Wind::Qhaysh => 0xF4_F1E4,
        Wind::Azyr => 0x6C_B4FF,
        Wind::Ulgu => 0xB5_BBC8,
        Wind::Ghyran | Wind::Waaagh => 0x70_E488,
        Wind::Shyish | Wind::Dhar => 0xBC_8CF8,
        Wind::Chaos => 0xF0_80E4,
    });
    Color32::from_rgb(red, green, blue)
}

pub fn emblem(side: Side) -> &'static str {
    match side {
        Side::Red => icon::DIAMOND,
        Side::Blue => icon::CIRCLE,
        Side::Neutral => icon::STAR,
    }
}

/// A side's emblem and some words, in its colour.
pub fn side_text(side: Side, words: impl std::fmt::Display) -> RichText {
    RichText::new(format!("{} {words}", emblem(side))).color(ink(side))
}

pub fn faded(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL).color(FADED)
}

fn apply(mut contexts: EguiContexts, mut done: Local<bool>) -> Result {
    if !std::mem::replace(&mut *done, true) {
        set_style(contexts.ctx_mut()?);
    }
    Ok(())
}

pub fn set_style(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    // For the letters that the usual font lacks, such as those of Vietnamese.
    let spare = egui::FontData::from_static(dejavu::sans::regular());
    fonts.font_data.insert("spare".into(), spare.into());
    fonts.families.entry(egui::FontFamily::Proportional).or_default().push("spare".into());
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Heading, LARGE),
        ];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(6.0, 5.0), vec2(GAP, 4.0));
        style.always_scroll_the_only_direction = true;
        style.spacing.tooltip_width = 340.0;
        (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.25);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (CHARCOAL, SLATE, CHARCOAL);
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.selection.bg_fill = BRASS;
        visuals.selection.stroke = Stroke::new(1.0, CHARCOAL);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, EDGE);
        let lit = EDGE.lerp_to_gamma(BRASS, 0.25);
        let states = [
            (&mut widgets.noninteractive, SLATE),
            (&mut widgets.inactive, EDGE),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
            (&mut widgets.open, lit),
        ];
        for (state, fill) in states {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, PARCHMENT);
            state.corner_radius = CornerRadius::same(4);
        }
    });
}

pub fn panel() -> Frame {
    Frame::new().fill(CHARCOAL).inner_margin(GAP + 2.0)
}

pub fn dialog() -> Frame {
    Frame::new()
        .fill(CHARCOAL)
        .stroke(Stroke::new(1.0, BRASS.gamma_multiply(0.6)))
        .corner_radius(8)
        .inner_margin(GAP * 2.5)
}

pub fn inset() -> Frame {
    Frame::new().fill(SLATE).corner_radius(6).inner_margin(GAP)
}

fn add(ui: &mut Ui, label: &str, button: Button) -> Response {
    let response = ui.add(button);
    hotspots::note(label, &response);
    response
}

/// Gives a widget with no words of its own a name, for screen readers.
fn named(response: &Response, kind: WidgetType, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(kind, response.enabled(), name));
}

pub fn button(ui: &mut Ui, label: &str) -> Response {
    add(ui, label, Button::new(label))
}

/// One of a few settings, lit when it is the chosen one.
pub fn chip(ui: &mut Ui, chosen: bool, label: &str) -> Response {
    add(ui, label, Button::new(label).selected(chosen))
}

/// A row of settings. Returns the one that was clicked.
pub fn chips<T: PartialEq>(
    ui: &mut Ui,
    chosen: T,
    settings: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> Option<T> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for (setting, name) in settings {
            if chip(ui, setting == chosen, name.as_ref()).clicked() {
                clicked = Some(setting);
            }
        }
    });
    clicked
}

pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let response = ui.checkbox(on, label);
    hotspots::note(label, &response);
    response
}

pub fn tool(ui: &mut Ui, lit: bool, icon: &str, name: &str) -> Response {
    let response = add(ui, name, Button::new(icon).selected(lit));
    named(&response, WidgetType::Button, name);
    response.on_hover_text(name)
}

/// A value between a minus and a plus, each with a name. Returns -1, 0 or 1.
pub fn stepper(ui: &mut Ui, value: &str, [fewer, more]: [&str; 2]) -> i8 {
    let down = tool(ui, false, icon::MINUS, fewer).clicked();
    ui.label(value);
    i8::from(tool(ui, false, icon::PLUS, more).clicked()) - i8::from(down)
}

/// A drop-down list. Returns the item that was picked.
pub fn list<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    items: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let list = egui::ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(ui.available_width())
        .height(380.0)
        .truncate();
    // egui centres a box of this height in the row, and then lets it grow downwards.
    let height = ui.text_style_height(&TextStyle::Button) + 2.0 * ui.spacing().button_padding.y;
    let usual = std::mem::replace(&mut ui.spacing_mut().interact_size.y, height);
    let list = list.show_ui(ui, |ui| {
        let clicked = |(label, _): &(String, T)| {
            add(ui, label, Button::selectable(label == shown, label)).clicked()
        };
        let picked = items.into_iter().filter(clicked).last().map(|(_, item)| item);
        // egui closes it by itself only for the mouse.
        picked.inspect(|_| ui.close())
    });
    ui.spacing_mut().interact_size.y = usual;
    named(&list.response, WidgetType::ComboBox, name);
    hotspots::note(name, &list.response);
    list.inner.flatten()
}

pub fn field(ui: &mut Ui, name: &str, field: egui::TextEdit) -> Response {
    let response = ui.add(field.margin(vec2(6.0, 4.0)).background_color(Color32::from_gray(14)));
    named(&response, WidgetType::TextEdit, name);
    hotspots::note(name, &response);
    response
}

/// A word on a small plate, which does not break across lines.
pub fn tag(ui: &mut Ui, text: RichText) -> Response {
    ui.add(
        Button::new(text).small().sense(egui::Sense::hover()).wrap_mode(egui::TextWrapMode::Extend),
    )
}

/// A row of controls, which takes another line if it is too full.
pub fn wrapping_row<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let row = |ui: &mut Ui| {
        ui.set_row_height(26.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui)
    };
    ui.horizontal_wrapped(row).inner
}

/// A large button, with a second line of small print. The main one of a screen has a fill.
pub fn action(ui: &mut Ui, fill: Option<Color32>, label: &str, small_print: &str) -> Response {
    let (ink, faint) = match fill {
        Some(BRASS) => (Color32::BLACK, CHARCOAL),
        Some(_) => (Color32::WHITE, Color32::WHITE),
        None => (PARCHMENT, FADED),
    };
    let mut job = LayoutJob::single_section(
        label.to_owned(),
        TextFormat::simple(FontId::proportional(BODY + 1.0), ink),
    );
    if !small_print.is_empty() {
        job.append(
            &format!("\n{small_print}"),
            0.0,
            TextFormat::simple(FontId::proportional(SMALL), faint),
        );
    }
    let button = Button::new(job).min_size(vec2(48.0, 42.0)).wrap_mode(egui::TextWrapMode::Extend);
    add(ui, label, if let Some(fill) = fill { button.fill(fill) } else { button })
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(SMALL - 1.0)
            .color(BRASS)
            .extra_letter_spacing(1.0),
    );
}

/// Shows the manual's words for a rule when the pointer rests on something, and opens the
/// rulebook there on a click. A button has its own use for that, so it takes a right-click.
pub fn explained(response: Response, rule: &RuleId) -> Response {
    let Some(entry) = content::explain(rule) else { return response };
    let is_button = response.sense.senses_click();
    let response = if is_button { response } else { response.interact(egui::Sense::CLICK) };
    if response.secondary_clicked() || (response.clicked() && !is_button) {
        links::follow(&response.ctx, rule);
    }
    response.on_hover_ui(|ui| {
        ui.label(RichText::new(&entry.title).color(BRASS));
        ui.label(&entry.text);
        let click = if is_button { "Right-click" } else { "Click" };
        ui.label(faded(format!("{rule} · {click} to read it in the rulebook")));
    })
}

/// A dialog with a title and a way out. Returns what is in it, and whether it was closed.
pub fn sheet<T>(
    context: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, bool) {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(dialog()).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - GAP * 9.0));
        let heading = |ui: &mut Ui| ui.label(RichText::new(title).size(LARGE + 4.0).color(BRASS));
        let (_, closed) = egui::Sides::new().show(ui, heading, |ui| button(ui, "Close").clicked());
        ui.add_space(GAP / 2.0);
        // Contents that set their height would otherwise start over the heading.
        (ui.vertical(contents).inner, closed)
    });
    let dismissed = modal.should_close();
    (modal.inner.0, modal.inner.1 || dismissed)
}
