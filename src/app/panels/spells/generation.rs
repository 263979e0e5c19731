//! The sheet on which generated spells are exchanged.

use bevy_egui::egui::{self, Align2};

use super::{theme, tiers};
use crate::{
    app::game::Order,
    rules::{Answer, Ask, Battle, Topic},
};

pub fn generation(context: &egui::Context, area: egui::Rect, battle: &Battle) -> Option<Order> {
    let Ask::Choose { topic: Topic::Spells, about, options } = &battle.prompt()?.ask else {
        return None;
    };
    let table = battle.table();
    let wizard = table.wizard((*about)?)?;
    let mut chosen = None;
    egui::Area::new("spells".into()).pivot(Align2::CENTER_CENTER).fixed_pos(area.center()).show(
        context,
        |ui| {
            theme::dialog().inner_margin(theme::GAP * 1.5).show(ui, |ui| {
                ui.set_width((area.width() - 60.0).min(250.0 * wizard.spells.len() as f32));
                ui.heading(format!("The spells of {}", table.name(wizard.id)));
                ui.columns(wizard.spells.len(), |columns| {
                    for ((ui, known), nth) in columns.iter_mut().zip(&wizard.spells).zip(0..) {
                        let Some(known) = table.scenario.spell(known) else { continue };
                        theme::inset().show(ui, |ui| {
                            ui.vertical(|ui| {
                                ui.set_min_size(egui::vec2(ui.available_width(), 230.0));
                                ui.label(&known.name);
                                ui.label(theme::faded(known.kind.to_string()));
                                tiers(ui, &table, wizard.id, known);
                            })
                        });
                        let swaps = options.iter().filter_map(|answer| match answer {
                            Answer::Swap { slot, spell, .. } if *slot == nth => {
                                Some((answer, table.scenario.spell(spell)?))
                            }
                            _ => None,
                        });
                        for (index, (answer, spell)) in swaps.enumerate() {
                            if index == 0 {
                                ui.label(theme::faded("Exchange it for:"));
                            }
                            if theme::button(ui, &spell.name)
                                .on_hover_ui(|ui| tiers(ui, &table, wizard.id, spell))
                                .clicked()
                            {
                                chosen = Some(Order::Answer(answer.clone()));
                            }
                        }
                    }
                });
            });
        },
    );
    chosen
}
