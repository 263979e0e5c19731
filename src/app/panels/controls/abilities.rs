//! The parts of the decision bar that go with an ability or a reminder.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::{
        base::{
            Habit, Settings,
            theme::{self, BRASS, GAP},
        },
        input::InputState,
    },
    content::words::{capitalised, count},
    rules::{Answer, Ask, Battle, Topic},
};

/// Beside the question: the uses left, and the switches that stop it being asked.
pub fn terms(ui: &mut Ui, battle: &Battle, input: &InputState, settings: &mut Settings) {
    let (table, Some(how)) = (battle.table(), input.invocations(battle).next()) else { return };
    let bearer = table.any_unit(how.unit).zip(how.trigger(&table));
    if let Some(left) = bearer.and_then(|(unit, it)| table.uses_left(unit, &how.ability, it)) {
        ui.label(RichText::new(format!("{} left", count(left, "use"))).color(BRASS));
    }
    let habits: &[_] = match battle.check(&Answer::Done) {
        Ok(()) => &[(Habit::Always, "Always use it"), (Habit::Never, "Never use it")],
        Err(_) => &[(Habit::Always, "Always choose for me")],
    };
    ui.add_space(GAP * 2.0);
    for &(habit, label) in habits {
        let mut is_on = settings.habit_for(&how.ability) == habit;
        if theme::switch(ui, &mut is_on, label).changed() {
            settings.set_habit(&how.ability, if is_on { habit } else { Habit::Ask });
        }
    }
}

/// What the ability on offer does.
pub(super) fn hint(battle: &Battle, input: &InputState) -> Option<String> {
    let (table, how) = (battle.table(), input.invocations(battle).next()?);
    let has_a_choice = input.invocations(battle).any(|other| other.targets != how.targets);
    let picking = if has_a_choice { " Pick here or on the table." } else { "" };
    Some(format!("{}.{picking}", capitalised(&how.trigger(&table)?.words())))
}

/// At a reminder, the button that opens the referee's desk at its unit.
pub fn apply_as_referee(ui: &mut Ui, ask: &Ask, input: &mut InputState) {
    if let Ask::Choose { topic: Topic::Reminder, about, .. } = *ask
        && theme::action(ui, None, "Apply it as referee", "G").clicked()
    {
        input.toggle_refereeing();
        input.selected = about;
    }
}
