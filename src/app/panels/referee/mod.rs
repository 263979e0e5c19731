//! The referee's panel, which takes the place of the unit card. Each act is an ordinary answer.

mod adding;
mod dice;
mod terrain;
mod unit;

use bevy_egui::egui::{ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::card;
use crate::{
    app::{base::theme, input::InputState},
    rules::{Answer, Battle, Id, Lasting, referee::Act},
};

/// What the referee has typed or picked, and not yet acted on.
#[derive(Default)]
pub struct RefereePanel {
    tab: Tab,
    /// The selection that the tab last followed.
    followed: Option<Id>,
    rule: unit::Wording,
    figures: adding::Figures,
    fields: dice::Fields,
}

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Tab {
    #[default]
    Piece,
    Add,
    Magic,
    Dice,
}

pub fn show(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    panel: &mut RefereePanel,
) -> Option<Act> {
    if std::mem::replace(&mut panel.followed, input.selected) != input.selected
        && input.selected.is_some()
    {
        panel.tab = Tab::Piece;
    }
    ui.horizontal(|ui| {
        for tab in Tab::iter() {
            if theme::chip(ui, panel.tab == tab, &tab.to_string()).clicked() {
                panel.tab = tab;
            }
        }
    });
    ui.separator();
    let mut form = Form { battle, act: None };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match panel.tab {
        Tab::Piece => piece(ui, &mut form, input, panel),
        Tab::Add => adding::show(ui, battle, input, &mut panel.figures),
        Tab::Magic => magic(ui, &mut form),
        Tab::Dice => dice::show(ui, &mut form, &mut panel.fields),
    });
    form.act
}

/// Widgets that each stand for an act, and the one that was used.
struct Form<'a> {
    battle: &'a Battle,
    act: Option<Act>,
}

impl Form<'_> {
    /// It is greyed, and says why, if the act is not allowed. Returns whether it was used.
    fn button(&mut self, ui: &mut Ui, label: &str, act: Act) -> bool {
        let refusal = self.battle.check(&Answer::Referee(act.clone())).err();
        let button = ui.add_enabled_ui(refusal.is_none(), |ui| theme::button(ui, label)).inner;
        let used = button
            .on_disabled_hover_text(refusal.map(|it| it.reason).unwrap_or_default())
            .clicked();
        if used {
            self.act = Some(act);
        }
        used
    }

    fn stepper(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: u16,
        range: std::ops::RangeInclusive<u16>,
        act: impl Fn(u16) -> Act,
    ) {
        let names = ["fewer", "more"].map(|way| format!("{name}: {way}"));
        let by = ui
            .horizontal(|ui| {
                theme::stepper(ui, &format!("{name}: {value}"), [&names[0], &names[1]])
            })
            .inner;
        if let Some(value) =
            value.checked_add_signed(by.into()).filter(|value| by != 0 && range.contains(value))
        {
            self.act = Some(act(value));
        }
    }

    fn effects<'e>(&mut self, ui: &mut Ui, effects: impl Iterator<Item = &'e Lasting>) {
        for (nth, effect) in effects.enumerate() {
            if nth == 0 {
                theme::section(ui, "At work");
            }
            card::at_work(ui, &self.battle.table(), effect, false);
            self.button(ui, "End it", Act::Remove(effect.id));
        }
    }
}

fn piece(ui: &mut Ui, form: &mut Form, input: &mut InputState, panel: &mut RefereePanel) {
    let (battle, table) = (form.battle, form.battle.table());
    let unit = input.selected.and_then(|id| table.any_unit(id));
    let units =
        table.units.iter().map(|it| (format!("{} {}", theme::emblem(it.side), it.name), it.id));
    let shown = unit
        .map_or("Pick a unit".to_owned(), |it| format!("{} {}", theme::emblem(it.side), it.name));
    if let Some(id) = theme::list(ui, "Unit", &shown, units) {
        input.select(battle, id);
    }
    match (
        unit,
        input.selected.and_then(|id| table.feature(id)),
        input.selected.and_then(|id| table.lasting(id)),
    ) {
        (Some(unit), ..) => unit::show(ui, form, input, unit, &mut panel.rule),
        (_, Some(feature), _) => {
            terrain::edit(ui, input, Some(feature.id), &feature.terrain);
            form.button(ui, "Remove it", Act::Remove(feature.id));
        }
        (.., Some(effect)) => form.effects(ui, std::iter::once(effect)),
        _ => drop(ui.label(theme::faded("Or click a unit, a feature or a template on the table."))),
    }
}

fn magic(ui: &mut Ui, form: &mut Form) {
    let table = form.battle.table();
    let most = crate::content::check::MOST_WINDS.into();
    form.stepper(ui, "Winds Strength", table.status.winds.into(), 0..=most, |to| {
        Act::Winds(to as u8)
    });
    theme::section(ui, "Channelling Points");
    for wizard in table.wizards.iter().filter(|it| table.unit(it.id).is_some()) {
        let act = |points| Act::Points { wizard: wizard.id, points: points as u8 };
        form.stepper(ui, table.name(wizard.id), wizard.points.into(), 0..=u8::MAX.into(), act);
    }
    form.effects(ui, table.lastings.iter());
}
