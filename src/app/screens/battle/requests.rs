//! The sheets that open over a battle, and acting on what any of its panels has asked for.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{Layout, ShownBattle};
use crate::{
    app::{
        base::{OpenRulebook, Settings},
        game::{self, Order},
        input::InputState,
        panels::{Request, Sheet, keys, luck, pause, result, spells, unspent},
        screens::{
            Screen,
            messages::{OpenCaption, OpenOdds, OpenReplay, OpenReport, OpenSettings},
        },
    },
    content::Side,
    rules::Answer,
};

/// Shows the open sheet. With none, the keys act on the table.
pub(super) fn sheet_or_keys(
    mut contexts: EguiContexts,
    shown: ShownBattle,
    (sheet, layout): (Res<Sheet>, Res<Layout>),
    mut input: ResMut<InputState>,
    mut settings: ResMut<Settings>,
    mut requests: MessageWriter<Request>,
) -> Result {
    let (context, game) = (contexts.ctx_mut()?, &shown.game);
    let (table, asking) = (shown.table(), shown.asking(&input));
    let request = match (*sheet, &table.status.verdict) {
        (Sheet::Pause, verdict) => pause::show(context, game, verdict.is_none()),
        (Sheet::Unspent, _) => unspent::warn(context, game.battle(), &mut input, &mut settings),
        (Sheet::Luck, _) => luck::show(context, &shown.stage.chronicle),
        (Sheet::Help, _) => keys::help(context),
        (Sheet::Book, _) => spells::book(context, &table, asking, &mut input),
        (Sheet::Table, Some(verdict)) => {
            let seats_differ = game.seat(Side::Red) != game.seat(Side::Blue);
            result::show(context, &table, verdict, seats_differ)
        }
        _ if layout.had_popup => None,
        (Sheet::Table | Sheet::Aftermath, _) => {
            requests.write_batch(keys::handle(context, asking, &mut input, &mut settings));
            None
        }
    };
    requests.write_batch(request);
    Ok(())
}

pub(super) fn carry_out(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    shown: ShownBattle,
    input: Res<InputState>,
    settings: Res<Settings>,
    mut sheet: ResMut<Sheet>,
) {
    let (game, is_over) = (&shown.game, shown.table().status.verdict.is_some());
    if !is_over && *sheet == Sheet::Aftermath {
        *sheet = Sheet::Table;
    }
    let would_waste_orders =
        || settings.warns_of_unspent_orders && !unspent::orders(game.battle(), &input).is_empty();
    for request in requests.read().cloned() {
        *sheet = match request {
            Request::Open(other) => other,
            Request::View(_) | Request::Look(_) => *sheet,
            Request::Replay | Request::Report | Request::Rematch(_) | Request::Leave => {
                Sheet::Table
            }
            _ if is_over => Sheet::Aftermath,
            _ => Sheet::Table,
        };
        match request {
            // The camera and the stage see to their own.
            Request::Close | Request::Open(_) | Request::Look(_) | Request::Review => {}
            Request::View(view) => _ = commands.write_message(view),
            Request::Settings => _ = commands.write_message(OpenSettings),
            Request::Rulebook => _ = commands.write_message(OpenRulebook(None)),
            Request::Odds => _ = commands.write_message(OpenOdds),
            Request::File(request) => _ = commands.write_message(request),
            Request::Caption => _ = commands.write_message(OpenCaption),
            Request::Replay => _ = commands.write_message(OpenReplay),
            Request::Report => _ = commands.write_message(OpenReport),
            Request::Order(Order::Answer(Answer::Done)) if would_waste_orders() => {
                *sheet = Sheet::Unspent
            }
            Request::Order(Order::Undo) if input.undo_cost(game).is_none() => {}
            Request::Order(order) => _ = commands.write_message(order),
            Request::EndStep => _ = commands.write_message(Order::Answer(Answer::Done)),
            Request::Rematch(changes_sides) => {
                game::begin(&mut commands, game.rematch(changes_sides))
            }
            Request::Leave => commands.set_state(Screen::Menu),
        }
    }
}
