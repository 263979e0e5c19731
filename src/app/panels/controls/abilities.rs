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
    rules::{Answer, Ask, Battle, Invocation, Topic},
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

/// Where there are too many ways for a button each: a row of modes, and one of targets.
pub fn modes_and_targets(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let (table, ways) = (battle.table(), input.invocations(battle).collect::<Vec<_>>());
    let drafted = input.drafted_invocation().cloned();
    let Some(usual) = drafted.as_ref().or(ways.first().copied()) else { return };
    let mut chip = |ui: &mut Ui, how: &Invocation, label: &str| {
        let chip = theme::chip(ui, drafted.as_ref() == Some(how), label);
        if chip.clicked() {
            input.draft_invocation(how);
        } else if chip.hovered() {
            input.considered = Some(Answer::Invoke(Box::new(how.clone())));
        }
    };
    let modes = usual.trigger(&table).map_or(&[][..], |trigger| &trigger.choose);
    theme::wrapping_row(ui, |ui| {
        if !modes.is_empty() {
            ui.label(theme::faded("How"));
        }
        for (how, mode) in ways.iter().filter(|how| how.targets == usual.targets).zip(modes) {
            chip(ui, how, &mode.name);
        }
    });
    theme::wrapping_row(ui, |ui| {
        let aimed: Vec<_> = ways.iter().filter(|how| how.mode == usual.mode).collect();
        if aimed.len() > 1 {
            ui.label(theme::faded("On"));
            aimed.into_iter().for_each(|how| chip(ui, how, table.name(how.targets[0])));
        }
    });
}

const LONGEST_HINT: usize = 300;

/// What the ability on offer does. Its terms have been met, and are on the card.
pub(super) fn hint(battle: &Battle, input: &InputState) -> Option<String> {
    let (table, how) = (battle.table(), input.invocations(battle).next()?);
    let has_a_choice = input.invocations(battle).any(|other| other.targets != how.targets);
    let picking = if has_a_choice { " Pick here or on the table." } else { "" };
    let words = table.trigger_words(table.any_unit(how.unit)?, how.trigger(&table)?);
    let does = words.split_once(": ").map_or(&words[..], |(_terms, does)| does);
    // A longer one would crowd out the table.
    Some(match does.len() > LONGEST_HINT {
        true => format!("Its card says what it does.{picking}"),
        false => format!("{}.{picking}", capitalised(does)),
    })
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
