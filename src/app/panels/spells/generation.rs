//! A wizard's spell book, and the sheet on which generated spells are exchanged.

use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::theme::{self, BRASS, SMALL};
use crate::{
    app::game::Order,
    content::{Era, Range, Spell},
    rules::{Answer, Ask, Battle, Table, Topic, Wizard, magic::winds},
};

fn tiers(ui: &mut Ui, spell: &Spell, era: Era) {
    for (number, tier) in winds::tiers(era).into_iter().filter_map(|it| Some((it, spell.tier(it)?)))
    {
        let range = match tier.range {
            Range::Caster => "self".to_owned(),
            Range::Combat => "combat".to_owned(),
            Range::Inches(inches) => format!("{inches}\""),
        };
        ui.label(
            RichText::new(format!("Tier {number} · {}+ · {range}", tier.value))
                .size(SMALL)
                .color(BRASS),
        );
        ui.label(RichText::new(&tier.text).size(SMALL));
    }
}

pub fn book(ui: &mut Ui, table: &Table, wizard: &Wizard, asking: Option<&Battle>) {
    theme::section(ui, &format!("Level {} wizard · {} points", wizard.level, wizard.points));
    let (era, occasion) =
        (table.scenario.terms.era, asking.and_then(|battle| battle.prompt()?.ask.occasion()));
    for spell in wizard.spells.iter().filter_map(|id| table.scenario.spell(id)) {
        ui.label(&spell.name).on_hover_ui(|ui| tiers(ui, spell, era));
        let barred = occasion.and_then(|it| {
            winds::check_spell(table, wizard.id, &spell.id, winds::tiers(era)[1], it).err()
        });
        ui.add_space(-5.0);
        ui.label(theme::faded(
            barred.map_or(spell.kind.to_string(), |it| format!("{}. {}", spell.kind, it.reason)),
        ));
    }
}

pub fn generation(context: &egui::Context, area: egui::Rect, battle: &Battle) -> Option<Order> {
    let Ask::Choose { topic: Topic::Spells, about, options } = &battle.prompt()?.ask else {
        return None;
    };
    let table = battle.table();
    let (wizard, era) = (table.wizard((*about)?)?, table.scenario.terms.era);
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
                                tiers(ui, known, era);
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
                                .on_hover_ui(|ui| tiers(ui, spell, era))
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
