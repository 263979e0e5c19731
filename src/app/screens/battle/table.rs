//! The middle of the battle screen: the pointer on the table, and what is drawn over it.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Sense};

use super::{ScreenUi, ShownBattle};
use crate::app::{
    base::{Settings, in_pixels},
    game::{Advisor, Game, Order},
    input::{InputState, pointer},
    panels::{Request, TablePainter, announcement, log, marks, spells, suggestion, summary},
    scene::{FreeArea, TableProjection},
    stage::Stage,
};

pub(super) fn point_and_mark(
    mut screen: ScreenUi,
    shown: ShownBattle,
    mut input: ResMut<InputState>,
    settings: Res<Settings>,
    projection: TableProjection,
    mut free: ResMut<FreeArea>,
    mut requests: MessageWriter<Request>,
) -> Result {
    let (area, table, asking) = (screen.layout.free, shown.table(), shown.asking(&input));
    screen.layout.table_was_clicked = screen.show("table", |ui| {
        free.set_if_neq(FreeArea(in_pixels(ui.ctx(), area)));
        let surface = ui.interact(area, "table".into(), Sense::click_and_drag());
        let confirmed = pointer::handle(&surface, &projection, &table, asking, &mut input);
        requests.write_batch(confirmed.map(|answer| Request::Order(Order::Answer(answer))));
        if let Some(battle) = asking {
            input.price_targets(battle);
            input.price_invocations(battle);
        }
        let painter = TablePainter::new(ui.painter_at(area), &projection);
        marks::draw(&painter, &table, &shown.stage, asking, &input, &settings);
        surface.clicked()
    })?;
    Ok(())
}

/// The tray's caption, announcements, the suggestion and the exchange of spells.
pub(super) fn cards(
    mut screen: ScreenUi,
    shown: ShownBattle,
    input: Res<InputState>,
    settings: Res<Settings>,
    (mut advisor, mut closed): (ResMut<Advisor>, Local<Option<u16>>),
    projection: TableProjection,
    mut requests: MessageWriter<Request>,
) -> Result {
    let (area, tray) = (screen.layout.free, screen.layout.tray);
    screen.show("cards", |ui| {
        if let Some(tray) = tray {
            log::caption(ui, log::above(tray), &shown.table(), shown.stage.tray.as_ref());
        }
        let painter = TablePainter::new(ui.painter_at(area), &projection);
        let melee =
            shown.stage.chronicle.melee_centre(&shown.table()).and_then(|it| painter.at(it));
        announcement::show(ui.ctx(), area, &shown.stage, melee);
        if let Some(battle) = shown.asking(&input).filter(|_| !input.is_refereeing()) {
            let is_moving =
                input.is_holding() && battle.prompt().is_some_and(|it| it.ask.pace().is_some());
            *closed =
                closed.filter(|_| !is_moving).or(is_moving.then_some(battle.status().clock.turn));
            requests.write_batch(summary::show(
                ui.ctx(),
                area,
                &painter,
                &shown.stage,
                &mut closed,
            ));
            let played = &shown.game.played;
            let followed =
                suggestion::offer(ui.ctx(), area, played, &mut advisor, settings.caution);
            let order = followed.map(Order::Answer).or(spells::generation(ui.ctx(), area, battle));
            requests.write_batch(order.map(Request::Order));
        }
    })
}

pub(super) fn review(
    mut requests: MessageReader<Request>,
    game: Res<Game>,
    mut stage: ResMut<Stage>,
) {
    let is_wanted = requests.read().filter(|it| matches!(it, Request::Review)).count() > 0;
    let side = game.battle().prompt().filter(|_| is_wanted && stage.is_idle()).map(|it| it.side);
    if let Some(review) = side.and_then(|side| Stage::reviewing(game.played.record(), side)) {
        *stage = review;
    }
}

/// It comes last, so that the whole frame is drawn from one state of the stage.
pub(super) fn skip_animations(mut screen: ScreenUi, mut stage: ResMut<Stage>) -> Result {
    if stage.is_idle() {
        return Ok(());
    }
    if screen.contexts.ctx_mut()?.input(|input| input.key_pressed(Key::Space)) {
        stage.skip();
    } else if screen.layout.table_was_clicked {
        stage.end_beat();
    }
    Ok(())
}
