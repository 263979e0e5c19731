//! The spell book: every tier of a wizard's spells, with its chance or why it cannot be cast.

use bevy_egui::egui::{self, Align, Key, Layout, RichText, ScrollArea, Ui};

use super::{
    powers, terms,
    theme::{self, BRASS, FADED, GAP, GOOD, LARGE, PARCHMENT, SMALL},
    title, why_not_castable, winds_named,
};
use crate::{
    app::{
        input::{InputState, percent},
        panels::Request,
    },
    content::{Spell, SpellKind},
    odds,
    rules::{Aim, Battle, Cast, Formula, Table, Wizard, magic},
};

pub fn book(
    context: &egui::Context,
    table: &Table,
    asking: Option<&Battle>,
    input: &mut InputState,
) -> Option<Request> {
    let (readied, closed) = theme::sheet(context, "Spell book", 1000.0, |ui| {
        ui.set_height((context.content_rect().height() - 150.0).min(620.0));
        let Some(wizard) = choose_wizard(ui, table, asking, input) else {
            ui.label("There are no wizards in this battle.");
            return false;
        };
        pages(ui, table, wizard, asking, input)
    });
    let put_away =
        !context.egui_wants_keyboard_input() && context.input(|it| it.key_pressed(Key::B));
    (readied || closed || put_away).then_some(Request::Close)
}

/// The wizard who was picked in this book, or who is selected, or who could cast.
fn choose_wizard<'a>(
    ui: &mut Ui,
    table: &Table<'a>,
    asking: Option<&Battle>,
    input: &InputState,
) -> Option<&'a Wizard> {
    let units = table
        .wizards
        .iter()
        .filter_map(|it| table.any_unit(it.id))
        .filter(|it| !it.is_gone() && it.image_of.is_none());
    let units: Vec<_> = units.collect();
    let (memory, side) = (
        egui::Id::new(("book", input.selected.map(|id| id.0), table.status.clock.turn)),
        asking.and_then(Battle::prompt).map(|it| it.side),
    );
    let held = input
        .selected
        .and_then(|id| table.any_unit(id))
        .and_then(|unit| unit.party().find(|&id| table.wizard(id).is_some()));
    let usual =
        held.or(units.iter().find(|it| Some(it.player) == side).or(units.first()).map(|it| it.id));
    let mut chosen = ui.data(|data| data.get_temp(memory)).or(usual)?;
    ui.horizontal_wrapped(|ui| {
        for unit in units {
            if theme::chip(
                ui,
                unit.id == chosen,
                &format!("{} {}", theme::emblem(unit.side), unit.name),
            )
            .clicked()
            {
                chosen = unit.id;
                ui.data_mut(|data| data.insert_temp(memory, chosen));
            }
        }
    });
    table.wizard(chosen)
}

/// Returns whether a spell was readied.
fn pages(
    ui: &mut Ui,
    table: &Table,
    wizard: &Wizard,
    asking: Option<&Battle>,
    input: &mut InputState,
) -> bool {
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(title(table, wizard)).color(BRASS));
        powers(ui, table, wizard);
    });
    let mut readied = false;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for spell in magic::repertoire(table, wizard.id) {
            theme::inset().show(ui, |ui| {
                ui.horizontal(|ui| {
                    theme::explained(ui.label(RichText::new(&spell.name).size(LARGE)), &spell.id);
                    match spell.kind {
                        _ if !table.magic().plays_the_printed() => {
                            ui.label(winds_named(&format!("{} ·", spell.kind), &spell.winds))
                        }
                        SpellKind::Formulation => ui.label(theme::faded("Magical Vortex")),
                        kind => ui.label(theme::faded(kind.to_string())),
                    };
                    ui.with_layout(
                        Layout::right_to_left(Align::Center),
                        |ui| match why_not_castable(table, wizard, spell, asking, input) {
                            Some(reason) => {
                                drop(ui.add(egui::Label::new(theme::faded(reason)).truncate()))
                            }
                            None => {
                                if let Some(battle) = asking.filter(|_| {
                                    theme::tool(
                                        ui,
                                        true,
                                        "Ready it",
                                        &format!("Ready {}", spell.name),
                                    )
                                    .clicked()
                                }) {
                                    input.ready_spell(battle, wizard.id, |cast| {
                                        cast.spell == spell.id
                                    });
                                    readied = true;
                                }
                            }
                        },
                    );
                });
                every_tier(ui, table, wizard, spell);
                for aspect in &spell.aspects {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(winds_named(&format!("{} ·", aspect.name), &aspect.winds));
                        ui.label(RichText::new(&aspect.text).size(SMALL));
                    });
                }
            });
            ui.add_space(GAP / 2.0);
        }
    });
    readied
}

/// Each tier's chance is with no points, and then with all that can pay for it.
fn every_tier(ui: &mut Ui, table: &Table, wizard: &Wizard, spell: &Spell) {
    let held = wizard.points_for(spell.winds(0));
    let known = magic::tiers(table, wizard.id, spell);
    let has_one_tier = spell.has_one_tier();
    ui.columns(if has_one_tier { 1 } else { spell.tiers.len() }, |columns| {
        // A spell of one tier is known by whichever number the system gives it.
        let first = known.first().copied().filter(|_| has_one_tier).unwrap_or(1);
        for ((ui, tier), number) in columns.iter_mut().zip(&spell.tiers).zip(first..) {
            let allowed = known.contains(&number);
            let cast = Formula { spell: spell.id.clone(), tier: number, aspect: 0 }
                .cast(wizard.id, Aim::Unit(wizard.id));
            let chance =
                |points| percent(odds::cast(table, &Cast { points, ..cast.clone() }).success);
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(terms(table, spell, number, tier))
                        .size(SMALL)
                        .color(if allowed { BRASS } else { FADED }),
                );
                match held {
                    _ if !allowed => {
                        let why = table.magic().missing_tier(&table.scenario.terms);
                        theme::explained(ui.label(theme::faded(why.text)), &why.rule);
                    }
                    _ if table.unit(wizard.id).is_none() => {}
                    // With no dice in the pool there is no chance to tell.
                    0 if odds::cast(table, &cast).success == 0.0 => {}
                    0 => drop(ui.label(theme::faded(chance(0)).color(GOOD))),
                    _ => drop(
                        ui.label(
                            theme::faded(format!("{}, or {} with {held}", chance(0), chance(held)))
                                .color(GOOD),
                        ),
                    ),
                }
            });
            ui.vertical(|ui| {
                ui.label(RichText::new(&tier.text).size(SMALL).color(if allowed {
                    PARCHMENT
                } else {
                    FADED
                }))
            });
        }
    });
}
