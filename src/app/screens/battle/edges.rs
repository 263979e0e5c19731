//! The panels round the edges of the battle screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Panel;

use super::{ScreenUi, ShownBattle};
use crate::{
    app::{
        base::{Settings, in_pixels, theme},
        dice::DiceTray,
        game::Order,
        input::InputState,
        panels::{Request, card, decision, log, referee, top_bar},
        screens::lesson_links::LessonLinks,
        stage::Stage,
    },
    rules::Answer,
};

const CARD_WIDTH: f32 = 236.0;

/// What the buttons of a bar act on.
#[derive(SystemParam)]
pub(super) struct Controls<'w> {
    input: ResMut<'w, InputState>,
    settings: ResMut<'w, Settings>,
    requests: MessageWriter<'w, Request>,
}

pub(super) fn top_bar(mut screen: ScreenUi, shown: ShownBattle, controls: Controls) -> Result {
    let Controls { mut input, mut settings, mut requests } = controls;
    let panel = Panel::top("top").frame(theme::panel().inner_margin(6)).resizable(false);
    requests.write_batch(screen.show("top", |ui| {
        panel.show(ui, |ui| top_bar::show(ui, &shown.table(), &mut settings, &mut input)).inner
    })?);
    Ok(())
}

pub(super) fn decision_bar(mut screen: ScreenUi, shown: ShownBattle, controls: Controls) -> Result {
    let Controls { mut input, mut settings, mut requests } = controls;
    let panel =
        Panel::bottom("decision").frame(theme::panel()).min_size(decision::HEIGHT).resizable(false);
    let order = screen.show("bottom", |ui| {
        panel
            .show(ui, |ui| decision::show(ui, &shown.game, &shown.stage, &mut input, &mut settings))
            .inner
    })?;
    requests.write_batch(order.map(Request::Order));
    Ok(())
}

pub(super) fn card_or_referee(
    mut screen: ScreenUi,
    shown: ShownBattle,
    mut input: ResMut<InputState>,
    settings: Res<Settings>,
    mut requests: MessageWriter<Request>,
    mut fields: Local<referee::RefereePanel>,
) -> Result {
    let asking = shown.asking(&input);
    let panel = Panel::left("card").frame(theme::panel()).resizable(false);
    requests.write_batch(screen.show("left", |ui| {
        if input.is_refereeing() {
            let contents =
                |ui: &mut _| referee::show(ui, shown.game.battle(), &mut input, &mut fields);
            let act = panel
                .exact_size(log::WIDTH)
                .show(ui, |ui| ui.add_enabled_ui(asking.is_some(), contents).inner);
            act.inner.map(|act| Request::Order(Order::Answer(Answer::Referee(act))))
        } else if settings.card_folded {
            None
        } else {
            let contents = |ui: &mut _| card::show(ui, &shown.table(), asking, &mut input);
            panel.exact_size(CARD_WIDTH).show(ui, contents).inner
        }
    })?);
    Ok(())
}

/// With the log folded, the tray is shown only while dice are being played.
pub(super) fn log_and_tray(
    mut screen: ScreenUi,
    stage: Res<Stage>,
    settings: Res<Settings>,
    mut lessons: LessonLinks,
    mut tray: ResMut<DiceTray>,
) -> Result {
    let has_tray = !settings.log_folded || (stage.tray.is_some() && !stage.is_idle());
    screen.layout.tray = screen.show("right", |ui| {
        let corner = has_tray.then(|| log::tray_corner(ui));
        tray.set_if_neq(DiceTray(corner.map(|corner| in_pixels(ui.ctx(), corner))));
        if !settings.log_folded {
            lessons.offer(|lessons| log::panel(ui, &stage, lessons));
        }
        corner
    })?;
    Ok(())
}
