//! The panels round the edges of the battle screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Frame, Margin, Panel, Ui};

use super::{ScreenUi, ShownBattle};
use crate::{
    app::{
        base::{Settings, in_pixels, theme},
        dice::DiceTray,
        game::Order,
        input::InputState,
        panels::{Request, card, decision, log, referee, top_bar},
        screens::lesson_links::LessonLinks,
    },
    rules::{Answer, Ask},
};

/// The column beside the table is this share of the window, within these widths.
const COLUMN: (f32, f32, f32) = (0.175, 226.0, 330.0);
/// A card leaves the log at least this much of the column.
const LEAST_LOG: f32 = 120.0;

/// What the buttons of a bar act on.
#[derive(SystemParam)]
pub(super) struct Controls<'w> {
    input: ResMut<'w, InputState>,
    settings: ResMut<'w, Settings>,
    requests: MessageWriter<'w, Request>,
}

pub(super) fn top_bar(mut screen: ScreenUi, shown: ShownBattle, controls: Controls) -> Result {
    let Controls { mut input, mut settings, mut requests } = controls;
    let panel = Panel::top("top")
        .frame(theme::panel().inner_margin(Margin::symmetric(6, 3)))
        .resizable(false);
    requests.write_batch(screen.show("top", |ui| {
        panel.show(ui, |ui| top_bar::show(ui, &shown.table(), &mut settings, &mut input)).inner
    })?);
    Ok(())
}

pub(super) fn decision_bar(mut screen: ScreenUi, shown: ShownBattle, controls: Controls) -> Result {
    let Controls { mut input, mut settings, mut requests } = controls;
    let panel = Panel::bottom("decision")
        .frame(theme::panel().inner_margin(decision::MARGIN))
        .min_size(decision::HEIGHT)
        .resizable(false);
    let order = screen.show("bottom", |ui| {
        panel
            .show(ui, |ui| decision::show(ui, &shown.game, &shown.stage, &mut input, &mut settings))
            .inner
    })?;
    requests.write_batch(order.map(Request::Order));
    Ok(())
}

pub(super) fn referees_desk(
    mut screen: ScreenUi,
    shown: ShownBattle,
    mut input: ResMut<InputState>,
    mut requests: MessageWriter<Request>,
    mut fields: Local<referee::RefereePanel>,
) -> Result {
    if !input.is_refereeing() {
        return Ok(());
    }
    let is_asked = shown.asking(&input).is_some();
    let panel = Panel::left("desk").frame(theme::panel()).resizable(false).exact_size(log::WIDTH);
    let contents = |ui: &mut _| referee::show(ui, shown.game.battle(), &mut input, &mut fields);
    let act = screen.show("left", |ui| {
        panel.show(ui, |ui| ui.add_enabled_ui(is_asked, contents).inner).inner
    })?;
    requests.write_batch(act.map(|act| Request::Order(Order::Answer(Answer::Referee(act)))));
    Ok(())
}

/// The card, the log and the dice tray, one above another.
pub(super) fn column(
    mut screen: ScreenUi,
    shown: ShownBattle,
    controls: Controls,
    mut lessons: LessonLinks,
    mut tray: ResMut<DiceTray>,
) -> Result {
    let Controls { mut input, settings, mut requests } = controls;
    let (stage, asking) = (&shown.stage, shown.asking(&input));
    let has_card = !settings.card_folded && !input.is_refereeing();
    let has_column = has_card || !settings.log_folded;
    // The last roll gives its room to a card, unless a question may hang on it.
    let hangs_on_dice = asking
        .and_then(|it| it.prompt())
        .is_none_or(|it| matches!(it.ask, Ask::Choose { .. } | Ask::Counter { .. }));
    let is_rolling = stage.tray.is_some() && !stage.is_idle();
    let has_tray =
        is_rolling || (has_column && (hangs_on_dice || !(has_card && input.selected.is_some())));
    let contents = |ui: &mut Ui| {
        if has_card {
            let room = ui.available_size()
                - [0.0, if settings.log_folded { 0.0 } else { LEAST_LOG }].into();
            let card =
                |ui: &mut Ui| card::show(ui, (&shown.table(), &stage.ledger), asking, &mut input);
            requests.write_batch(ui.allocate_ui(room.max([0.0, 0.0].into()), card).inner);
            ui.separator();
        }
        if !settings.log_folded {
            lessons.offer(|lessons| log::show(ui, stage, lessons));
        }
    };
    screen.layout.tray = screen.show("right", |ui| {
        let free = ui.available_rect_before_wrap();
        let width = (ui.ctx().viewport_rect().width() * COLUMN.0).clamp(COLUMN.1, COLUMN.2);
        let corner = has_tray.then(|| log::tray_corner(ui, width));
        tray.set_if_neq(DiceTray(corner.map(|corner| in_pixels(ui.ctx(), corner))));
        if has_column {
            let height =
                corner.map_or(free.bottom(), |corner| log::above(corner).top()) - free.top();
            let upper =
                Panel::top("upper").frame(theme::panel().inner_margin(5)).exact_size(height);
            let column = Panel::right("column").frame(Frame::NONE).exact_size(width);
            column.resizable(false).show(ui, |ui| upper.resizable(false).show(ui, contents));
        }
        corner
    })?;
    Ok(())
}
