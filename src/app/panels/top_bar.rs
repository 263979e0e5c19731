//! The round, the phase, the Winds and the score, and the tools that are always shown.

use bevy_egui::egui::{Align, Layout, RichText, Ui};
use strum::IntoEnumIterator;

use super::{Request, Sheet};
use crate::{
    app::{
        base::{
            Settings, Speed,
            theme::{self, BRASS, FADED, icon},
        },
        input::InputState,
        scene::View,
    },
    content::{HouseRule, Phase, Side},
    rules::{Table, magic::channelling, rule, victory},
};

pub fn show(
    ui: &mut Ui,
    table: &Table,
    settings: &mut Settings,
    input: &mut InputState,
) -> Option<Request> {
    ui.horizontal(|ui| {
        settings.card_folded ^=
            theme::tool(ui, false, icon::SIDEBAR_SIMPLE, "Fold the unit card").clicked();
        state(ui, table);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            settings.log_folded ^= theme::tool(ui, false, icon::SCROLL, "Fold the log").clicked();
            let mut request = None;
            for (opens, icon, name) in [
                (Sheet::Pause, icon::LIST, "Menu"),
                (Sheet::Help, icon::QUESTION, "Mouse and keys"),
                (Sheet::Book, icon::BOOK_OPEN, "Spell book"),
            ] {
                if theme::tool(ui, false, icon, name).clicked() {
                    request = Some(Request::Open(opens));
                }
            }
            if theme::tool(ui, input.is_refereeing(), icon::GAVEL, "Referee").clicked() {
                input.toggle_refereeing();
            }
            ui.add_space(theme::GAP);
            for speed in Speed::iter().rev() {
                let label = if speed == Speed::Instant {
                    icon::LIGHTNING.to_owned()
                } else {
                    speed.to_string()
                };
                if theme::tool(ui, settings.speed == speed, &label, &format!("Speed: {speed}"))
                    .clicked()
                {
                    settings.speed = speed;
                }
            }
            ui.add_space(theme::GAP);
            settings.shows_reach ^=
                theme::tool(ui, settings.shows_reach, icon::TARGET, "Arcs and ranges").clicked();
            settings.shows_nexi ^=
                theme::tool(ui, settings.shows_nexi, icon::SPIRAL, "Nexi").clicked();
            input.measuring ^= theme::tool(ui, input.measuring, icon::RULER, "Ruler").clicked();
            let views = [
                (View::Above, icon::SQUARES_FOUR, "View from above"),
                (View::Blue, icon::CARET_DOWN, "View from the north"),
                (View::Red, icon::CARET_UP, "View from the south"),
            ];
            views
                .map(|(view, icon, name)| {
                    theme::tool(ui, false, icon, name).clicked().then_some(Request::View(view))
                })
                .into_iter()
                .flatten()
                .next()
                .or(request)
        })
        .inner
    })
    .inner
}

fn state(ui: &mut Ui, table: &Table) {
    let (clock, terms) = (table.status.clock, &table.scenario.terms);
    if clock.turn == 0 {
        ui.label(&table.scenario.name);
        ui.label(RichText::new(clock.sub_phase.to_string()).color(BRASS));
    } else {
        let of = if table.scenario.plays(HouseRule::RandomLength) {
            String::new()
        } else {
            format!(" of {}", terms.rounds)
        };
        theme::explained(ui.label(format!("Round {}{of}", clock.round)), &rule::GAME_LENGTH);
        ui.label(theme::side_text(clock.side, theme::name(clock.side)));
        ui.separator();
        // A narrow window has room for the current phase alone.
        let (now, roomy) = (clock.sub_phase.phase(), ui.available_width() > 980.0);
        let phases =
            [Phase::Strategy, Phase::Winds, Phase::Movement, Phase::Shooting, Phase::Combat];
        let is_played = |phase| phase != Phase::Winds || terms.magic.channels();
        for phase in phases.into_iter().filter(|&it| it == now || (roomy && is_played(it))) {
            let text = if phase == now {
                RichText::new(phase.to_string().to_uppercase()).color(BRASS)
            } else {
                RichText::new(phase.to_string()).color(FADED)
            };
            theme::explained(ui.label(text), &rule::TURN_SEQ);
            if roomy && phase != Phase::Combat {
                ui.label(theme::faded(icon::CARET_RIGHT));
            }
        }
    }
    ui.separator();
    if terms.magic.channels() {
        let strength = format!(
            "{} {}/{}",
            icon::WIND,
            table.status.winds,
            channelling::top_strength(terms.era)
        );
        theme::explained(ui.label(RichText::new(strength).color(BRASS)), &rule::WIND_ERA);
    } else {
        super::magic_status::pools(ui, table);
    }
    ui.separator();
    for side in Side::PLAYERS {
        theme::explained(
            ui.label(theme::side_text(side, victory::tally(table, side).total())),
            &rule::GAME_VP,
        );
    }
}
