//! Lays out the battle screen, and passes on what its panels ask for.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    Settings, card,
    chalk::Chalk,
    decision,
    files::{self, FileRequest},
    in_pixels, keys, log, luck, marks,
    pause::{self, Choice},
    pointer, proclamation, referee, result, rulebook, settings, spells, suggestion, theme, top_bar,
    unspent,
};
use crate::app::{
    Screen,
    counsel::Counsel,
    dice::DiceTray,
    game::{Game, Order},
    hand::Hand,
    replay::Telling,
    scene::{FreeArea, Lens, View},
    stage::Stage,
};
use crate::{content::Side, rules::Answer};

const CARD_WIDTH: f32 = 236.0;

/// What is open over the table.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sheet {
    #[default]
    Table,
    Pause,
    Help,
    Book,
    Luck,
    /// The warning of orders unspent.
    Unspent,
    /// The battle is over, and its result has been put aside.
    Aftermath,
}

pub(super) fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    game: Res<Game>,
    mut stage: ResMut<Stage>,
    mut hand: ResMut<Hand>,
    (mut settings, mut counsel): (ResMut<Settings>, ResMut<Counsel>),
    (mut free, mut tray): (ResMut<FreeArea>, ResMut<DiceTray>),
    (mut orders, mut views, mut files): (
        MessageWriter<Order>,
        MessageWriter<View>,
        MessageWriter<FileRequest>,
    ),
    mut screen: ResMut<NextState<Screen>>,
    lens: Lens,
    (mut sheet, mut desk): (Local<Sheet>, Local<referee::Desk>),
) -> Result {
    let (ui, hand) = (&mut super::screen(contexts.ctx_mut()?), &mut *hand);
    let asking = game.asking(hand).filter(|_| stage.is_idle()).map(|_| game.battle());
    if let Some(battle) = asking {
        hand.prime(battle);
    }
    let table = if stage.is_idle() { game.battle().table() } else { stage.table() };

    let top = egui::Panel::top("top").frame(theme::panel().inner_margin(6)).resizable(false);
    views.write_batch(
        top.show(ui, |ui| top_bar::show(ui, &table, &mut settings, hand, &mut sheet)).inner,
    );
    let bottom = egui::Panel::bottom("decision")
        .frame(theme::panel())
        .min_size(decision::HEIGHT)
        .resizable(false);
    let mut order =
        bottom.show(ui, |ui| decision::show(ui, &game, &stage, hand, &mut settings)).inner;
    let mut choice = None;
    let left = egui::Panel::left("card").frame(theme::panel()).resizable(false);
    if hand.is_refereeing() {
        let shown = left.exact_size(log::WIDTH).show(ui, |ui| {
            ui.add_enabled_ui(asking.is_some(), |ui| {
                referee::show(ui, game.battle(), hand, &mut desk)
            })
            .inner
        });
        order = order.or(shown.inner.map(|act| Order::Answer(Answer::Referee(act))));
    } else if !settings.card_folded {
        choice =
            left.exact_size(CARD_WIDTH).show(ui, |ui| card::show(ui, &table, asking, hand)).inner;
    }
    let corner = log::tray_corner(ui);
    if !settings.log_folded {
        log::panel(ui, &stage);
    }
    let area = ui.available_rect_before_wrap();
    free.set_if_neq(FreeArea(in_pixels(ui.ctx(), area)));

    let surface = ui.interact(area, "table".into(), egui::Sense::click_and_drag());
    order = order.or(pointer::play(&surface, &lens, &table, asking, hand).map(Order::Answer));
    if let Some(battle) = asking {
        hand.survey(battle);
    }
    marks::draw(&Chalk::new(ui.painter_at(area), &lens), &table, &stage, asking, hand, &settings);
    let tray_shown = !settings.log_folded || (stage.tray.is_some() && !stage.is_idle());
    tray.set_if_neq(DiceTray(tray_shown.then(|| in_pixels(ui.ctx(), corner))));
    if tray_shown {
        log::caption(ui, log::above(corner), &table, stage.tray.as_ref());
    }
    proclamation::show(ui.ctx(), area, &stage);
    if asking.is_some() && !hand.is_refereeing() {
        let followed =
            suggestion::offer(ui.ctx(), area, &game.played, &mut counsel, settings.caution);
        order = order.or(followed.map(Order::Answer));
    }
    order = order.or(asking
        .filter(|_| !hand.is_refereeing())
        .and_then(|battle| spells::generation(ui.ctx(), area, battle)));

    let undecided = table.status.verdict.is_none();
    let seats_differ = game.seat(Side::Red) != game.seat(Side::Blue);
    let choice = choice.or(match (*sheet, &table.status.verdict) {
        (Sheet::Pause, _) => pause::show(ui.ctx(), &game, undecided),
        (Sheet::Unspent, _) => unspent::warn(ui.ctx(), game.battle(), hand, &mut settings),
        (Sheet::Luck, _) => luck::show(ui.ctx(), &stage.chronicle),
        (Sheet::Help, _) => keys::help(ui.ctx()),
        (Sheet::Table, Some(verdict)) => result::show(ui.ctx(), &table, verdict, seats_differ),
        (Sheet::Book, _) => spells::book(ui.ctx(), &table, asking, hand),
        _ => keys::press(ui.ctx(), asking, hand, &mut settings, &mut views),
    });
    if choice.is_some() || (undecided && *sheet == Sheet::Aftermath) {
        *sheet = if undecided { Sheet::Table } else { Sheet::Aftermath };
    }
    if order == Some(Order::Answer(Answer::Done))
        && settings.warns_of_unspent_orders
        && !unspent::orders(game.battle(), hand).is_empty()
    {
        (order, *sheet) = (None, Sheet::Unspent);
    }
    match choice {
        Some(Choice::Settings) => settings::open(ui.ctx()),
        Some(Choice::Odds) => super::odds::open(ui.ctx()),
        Some(Choice::Rulebook) => rulebook::open(ui.ctx(), None),
        Some(Choice::Open(other)) => *sheet = other,
        Some(Choice::File(request)) => drop(files.write(request)),
        Some(Choice::Tell(telling)) => {
            *sheet = if telling == Telling::Caption { *sheet } else { Sheet::Table };
            commands.write_message(telling);
        }
        Some(Choice::Order(given)) => order = Some(given),
        Some(Choice::Rematch(changes_sides)) => {
            *sheet = Sheet::Table;
            files::begin(&mut commands, game.rematch(changes_sides));
        }
        Some(Choice::Leave) => {
            *sheet = Sheet::Table;
            screen.set(Screen::Menu);
        }
        Some(Choice::Close) | None => {}
    }
    orders
        .write_batch(order.filter(|order| *order != Order::Undo || game.undo_cost(hand).is_some()));
    if !stage.is_idle() && ui.input(|input| input.key_pressed(egui::Key::Space)) {
        stage.skip();
    } else if surface.clicked() && !stage.is_idle() {
        stage.end_beat();
    }
    Ok(())
}
