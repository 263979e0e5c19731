//! The warning before a step is ended with orders unspent.

use bevy_egui::egui::{self, Key};

use super::Request;
use crate::{
    app::{
        base::{
            Settings,
            theme::{self, BRASS, GAP},
        },
        input::{InputState, Offer},
    },
    rules::{Answer, Ask, Battle, Id},
};

/// More names than this are counted instead.
const MOST_NAMES: usize = 6;

/// A sentence for each thing that ending the step now would waste.
pub fn orders(battle: &Battle, input: &InputState) -> Vec<String> {
    let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return Vec::new() };
    let (ask, actors) = (&prompt.ask, InputState::actors(battle));
    let (deed, spell) = match ask {
        Ask::Charge { .. } if table.status.charges.is_empty() => ("charge", ""),
        Ask::Move { .. } => ("move", "cast"),
        Ask::Shoot { .. } => ("shoot", "cast"),
        Ask::Conjure { .. } => ("", "cast"),
        Ask::Channel { .. } => ("", "channel"),
        _ => return Vec::new(),
    };
    // A war machine is seldom meant to move.
    let emplaced =
        |id: Id| ask.pace().is_some() && table.unit(id).is_some_and(|it| it.is_war_machine());
    let units = ask.units().iter().copied().filter(|&id| actors.contains(&id) && !emplaced(id));
    let sentence = |ids: Vec<Id>, verb: &str| {
        let names: Vec<_> = ids.iter().map(|&id| table.name(id)).collect();
        let who = match names.split_last()? {
            (last, []) => (*last).to_owned(),
            (last, others) if others.len() < MOST_NAMES => {
                format!("{} and {last}", others.join(", "))
            }
            _ => format!("{} units", names.len()),
        };
        Some(format!("{who} can still {verb}."))
    };
    let drafted = (matches!(input.draft, Some(Answer::Move { .. })) || input.line.is_some())
        .then(|| "The move that you have drafted has not been made.".to_owned());
    let sentences =
        [drafted, sentence(units.collect(), deed), sentence(ask.wizards().to_vec(), spell)];
    sentences.into_iter().flatten().collect()
}

pub fn warn(
    context: &egui::Context,
    battle: &Battle,
    input: &mut InputState,
    settings: &mut Settings,
) -> Option<Request> {
    let ending = Offer::of(battle, &Answer::Done).label;
    let modal = egui::Modal::new("unspent".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(420.0);
        ui.heading(format!("{ending}?"));
        for sentence in orders(battle, input) {
            ui.label(sentence);
        }
        ui.add_space(GAP);
        let pressed = |key| context.input(|input| input.key_pressed(key));
        let buttons = ui.horizontal(|ui| {
            let ends = theme::action(ui, Some(BRASS), "End it", "F or Enter").clicked();
            let shows = theme::action(ui, None, "Show me the next", "N").clicked();
            let stays = theme::action(ui, None, "Go back", "Esc").clicked();
            (ends || pressed(Key::F) || pressed(Key::Enter), shows || pressed(Key::N), stays)
        });
        ui.add_space(GAP / 2.0);
        theme::switch(ui, &mut settings.warns_of_unspent_orders, "Always warn me");
        buttons.inner
    });
    let (ends, shows, stays) = modal.inner;
    if ends {
        return Some(Request::EndStep);
    }
    if shows {
        input.select_next(battle);
    }
    (shows || stays || modal.should_close()).then_some(Request::Close)
}
