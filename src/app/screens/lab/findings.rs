//! What a study has found so far.

use bevy_egui::egui::{self, Grid, ProgressBar, RichText, ScrollArea, Stroke, Ui, vec2};

use super::{Intent, run::Progress};
use crate::{
    app::base::theme::{self, BAD, BRASS, CHARCOAL, FADED, GAP, PARCHMENT},
    lab::{Estimate, page, percent},
};

pub(super) fn show(ui: &mut Ui, progress: &Progress, games: u64, busy: bool) -> Option<Intent> {
    let Progress { played, findings, faults } = progress;
    let mut intent = None;
    ui.horizontal(|ui| {
        let (label, wish) =
            if busy { ("Cancel", Intent::Cancel) } else { ("Save as a page", Intent::SavePage) };
        intent = theme::button(ui, label).clicked().then_some(wish);
        let counted = findings.games() + faults.len() as u64;
        let (played, halt) = match busy || counted == games {
            true => (*played, ""),
            false => (counted, "Cancelled after "),
        };
        let bar = ProgressBar::new(played as f32 / games as f32).fill(BRASS.gamma_multiply(0.5));
        ui.add(
            bar.text(RichText::new(format!("{halt}{played} of {games} games")).color(PARCHMENT)),
        );
    });
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        for fault in faults {
            ui.label(RichText::new(fault).color(BAD));
        }
        theme::section(ui, "Share of decided games won");
        Grid::new("wins").show(ui, |ui| {
            for finding in &findings.0 {
                ui.label(format!("{}: {}", finding.variant, finding.rivals[0]));
                share(ui, finding.win_rate());
                ui.label(percent(finding.win_rate()));
                ui.end_row();
            }
        });
        theme::section(ui, "Results, and averages for a game");
        figures(ui, "figures", page::table(findings));
        let worths = page::worth_table(findings);
        if !worths.is_empty() {
            theme::section(ui, "What each spell is worth");
            figures(ui, "worths", worths);
        }
        theme::section(ui, "Conclusions");
        for conclusion in findings.conclusions() {
            ui.add(egui::Label::new(conclusion).wrap());
        }
        ui.label(theme::faded(page::CAVEAT));
        theme::section(ui, "The most dramatic games");
        for (variant, finding) in findings.0.iter().enumerate() {
            ui.horizontal(|ui| {
                ui.label(&finding.variant);
                for &(ref game, swapped) in &finding.dramas {
                    let label =
                        format!("Seed {}{}", game.seed, if swapped { ", swapped" } else { "" });
                    let tale = format!(
                        "Miscasts: {}. Wizards lost to them: {}. Changes of lead: {}.",
                        game.miscasts, game.wizards_lost, game.lead_changes
                    );
                    if theme::button(ui, &label).on_hover_text(tale).clicked() {
                        intent = Some(Intent::Open { variant, seed: game.seed, swapped });
                    }
                }
            });
        }
    });
    intent
}

fn figures(ui: &mut Ui, id: &str, table: Vec<Vec<String>>) {
    Grid::new(id).striped(true).spacing([GAP * 2.0, GAP / 2.0]).show(ui, |ui| {
        for (nth, row) in table.into_iter().enumerate() {
            for cell in row {
                ui.label(if nth == 0 { theme::faded(cell) } else { cell.into() });
            }
            ui.end_row();
        }
    });
}

/// A bar with its confidence interval, and a tick at an even match.
fn share(ui: &mut Ui, share: Estimate) {
    let (whole, _) = ui.allocate_exact_size(vec2(240.0, 14.0), egui::Sense::hover());
    let (at, painter) = (|value: f64| whole.left() + whole.width() * value as f32, ui.painter());
    painter.rect_filled(whole, 2, CHARCOAL);
    painter.rect_filled(whole.with_max_x(at(share.value)), 2, BRASS.gamma_multiply(0.7));
    painter.vline(at(0.5), whole.y_range(), Stroke::new(1.0, FADED));
    painter.hline(at(share.low)..=at(share.high), whole.center().y, Stroke::new(2.0, PARCHMENT));
}
