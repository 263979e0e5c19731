//! The round, the phase, the Winds and the score, and the tools that are always shown.

use bevy_egui::egui::{Align, Button, Layout, Popup, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::{Request, Sheet, announcement};
use crate::{
    app::{
        base::{
            Settings, Speed, hotspots,
            theme::{self, BRASS, FADED, icon},
        },
        input::InputState,
        scene::View,
    },
    content::{HouseRule, Phase, Side, SubPhase},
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
        let is_played = |phase| phase != Phase::Winds || terms.magic.channels();
        let now =
            Some(step_of(clock.sub_phase)).filter(|&it| is_played(it)).unwrap_or(Phase::Strategy);
        let roomy = ui.available_width() > 980.0;
        for phase in STEPS.into_iter().filter(|&it| it == now || (roomy && is_played(it))) {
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
    let tallies = Side::PLAYERS.map(|side| victory::tally(table, side));
    for tally in &tallies {
        let score = ui.add(
            Button::new(theme::side_text(tally.side, tally.total())).frame_when_inactive(false),
        );
        hotspots::note(&format!("{}'s score", theme::name(tally.side)), &score);
        Popup::menu(&score).width(460.0).show(|ui| {
            theme::section(ui, "Victory points, were the battle to end now");
            ScrollArea::vertical()
                .max_height(420.0)
                .show(ui, |ui| announcement::scores(ui, &tallies));
        });
    }
}

/// In the order in which a turn is seen to pass through them.
const STEPS: [Phase; 5] =
    [Phase::Winds, Phase::Strategy, Phase::Movement, Phase::Shooting, Phase::Combat];

/// The Winds blow within the Strategy phase, but before all in it that a player does.
fn step_of(sub_phase: SubPhase) -> Phase {
    match sub_phase {
        SubPhase::StartOfTurn => Phase::Winds,
        SubPhase::EndOfTurn => Phase::Combat,
        other => other.phase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phase_bar_never_runs_backwards() {
        let turn = SubPhase::iter().filter(|&it| it >= SubPhase::StartOfTurn);
        assert!(
            turn.map(|it| STEPS.iter().position(|&step| step == step_of(it)).unwrap()).is_sorted()
        );
    }
}
