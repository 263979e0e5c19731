//! The bottom bar: who decides, what, and with what chances.

use bevy_egui::egui::{Align, Key, Label, Layout, RichText, Stroke, Ui, vec2};

use super::{
    controls, keys,
    theme::{self, BAD, BRASS, LARGE, icon},
};
use crate::{
    app::{
        game::{Game, Order},
        hand::{Hand, Offer},
        stage::Stage,
    },
    record::Undo,
    rules::{Answer, Ask, Battle, Prompt, Topic},
};

pub const HEIGHT: f32 = 118.0;

pub fn show(ui: &mut Ui, game: &Game, stage: &Stage, hand: &mut Hand) -> Option<Order> {
    if stage.is_idle() && game.human_prompt().is_some() {
        return ask(ui, game.battle(), hand, game.undo_cost());
    }
    if let Some(entry) = stage.chronicle.entries.last() {
        let headline = entry
            .side
            .map_or(RichText::new(&entry.headline), |side| theme::flying(side, &entry.headline));
        ui.add(Label::new(headline.size(LARGE)).truncate());
    }
    if game.battle().prompt().is_some() || !stage.is_idle() {
        ui.label(theme::faded(
            "Click the table to skip ahead, or press Space to skip to the next decision.",
        ));
        return None;
    }
    ui.label(theme::faded(
        "The battle is over. The menu shows the result again, and saves the battle.",
    ));
    undo(ui, game.undo_cost())
}

fn ask(ui: &mut Ui, battle: &Battle, hand: &mut Hand, undo_cost: Option<Undo>) -> Option<Order> {
    let prompt = battle.prompt()?;
    let bar = ui.max_rect().expand(theme::GAP + 2.0);
    ui.painter().rect_filled(bar, 0, theme::colour(prompt.side).gamma_multiply(0.1));
    ui.painter().hline(
        bar.x_range(),
        bar.top() + 1.5,
        Stroke::new(3.0, theme::colour(prompt.side)),
    );
    ui.horizontal(|ui| {
        ui.label(theme::flying(prompt.side, format!("{}:", prompt.side)).size(LARGE));
        ui.label(RichText::new(&prompt.question).size(LARGE));
        theme::explained(ui.label(RichText::new(icon::INFO).color(BRASS)), &prompt.rule);
        if let Some(draft) = &hand.draft {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match battle.check(draft) {
                Ok(()) => drop(
                    ui.add(
                        Label::new(RichText::new(Offer::of(battle, draft).terms).color(BRASS))
                            .truncate(),
                    ),
                ),
                Err(refusal) => drop(theme::explained(
                    ui.label(RichText::new(&*refusal.reason).color(BAD)),
                    &refusal.rule,
                )),
            });
        }
    });
    ui.add(Label::new(theme::faded(controls::hint(battle, hand))).truncate());
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 44.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let answer = buttons(ui, battle, prompt, hand).map(Order::Answer);
            let undone = undo(ui, undo_cost);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                bevy_egui::egui::ScrollArea::horizontal()
                    .show(ui, |ui| controls::show(ui, battle, hand));
            });
            answer.or(undone)
        },
    )
    .inner
}

/// The answers that can be given outright, from right to left.
fn buttons(ui: &mut Ui, battle: &Battle, prompt: &Prompt, hand: &Hand) -> Option<Answer> {
    let outright = |answer: &Answer| battle.check(answer).is_ok();
    let answers: Vec<(Answer, Option<Key>)> = match &prompt.ask {
        Ask::Choose { topic: Topic::Spells, .. } => vec![(Answer::Done, Some(Key::Enter))],
        Ask::Choose { options, .. } => options
            .iter()
            .enumerate()
            .map(|(nth, it)| (it.clone(), (nth == 0).then_some(Key::Enter)))
            .collect(),
        _ => {
            let others = [Answer::Done, Answer::DeployTheRest].into_iter().filter(outright);
            hand.draft
                .clone()
                .map(|it| (it, Some(Key::Enter)))
                .into_iter()
                .chain(others.map(|it| (it, Some(Key::F))))
                .collect()
        }
    };
    let mut given = None;
    for (answer, key) in answers {
        let (offer, legal) = (Offer::of(battle, &answer), outright(&answer));
        let terms = if matches!(prompt.ask, Ask::Choose { .. }) { &offer.terms[..] } else { "" };
        let print: Vec<_> =
            [terms].into_iter().filter(|it| !it.is_empty()).chain(key.map(Key::name)).collect();
        let fill = (key == Some(Key::Enter)).then(|| theme::colour(prompt.side));
        let button = ui
            .add_enabled_ui(legal, |ui| theme::action(ui, fill, &offer.label, &print.join(" · ")))
            .inner;
        if button.clicked() || (legal && key.is_some_and(|key| keys::pressed(ui.ctx(), key))) {
            given = Some(answer);
        }
    }
    given
}

fn undo(ui: &mut Ui, cost: Option<Undo>) -> Option<Order> {
    let button = match cost? {
        Undo::Free => theme::action(ui, None, "Undo", "Ctrl+Z"),
        Undo::TakeBack => theme::action(ui, None, "Take back", "Ctrl+Z")
            .on_hover_text("Dice have been rolled since. The log will record the take-back, and the dice will change."),
    };
    button.clicked().then_some(Order::Undo)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;
    use crate::content::load_scenario;

    /// The first battle, played with the usual answers up to a question of the wanted kind.
    fn battle_at(wanted: impl Fn(&Ask) -> bool) -> Battle {
        let mut battle = Battle::start(Arc::new(load_scenario("first-battle").unwrap()), 1).0;
        while !wanted(&battle.prompt().unwrap().ask) {
            battle.answer(battle.candidates().remove(0)).unwrap();
        }
        battle
    }

    fn bar(battle: &Battle) -> Harness<'_, (Hand, Vec<Order>)> {
        let show = |ui: &mut Ui, (hand, orders): &mut (Hand, Vec<Order>)| {
            hand.prime(battle);
            orders.extend(ask(ui, battle, hand, Some(Undo::Free)));
        };
        Harness::builder().with_size(vec2(1280.0, HEIGHT)).build_ui_state(show, Default::default())
    }

    #[test]
    fn choosing_an_amount_and_confirming_channels_that_amount() {
        let battle = battle_at(|ask| matches!(ask, Ask::Channel { .. }));
        let wizard = battle.prompt().unwrap().ask.wizards()[0];
        let mut bar = bar(&battle);
        bar.get_by_label_contains("1 point\n").click();
        bar.run();
        bar.get_by_label_contains("Channel 1").click();
        bar.run();
        assert_eq!(bar.state().1, [Order::Answer(Answer::Channel { wizard, amount: 1 })]);
    }

    #[test]
    fn enter_does_not_end_a_phase_but_f_does() {
        let battle = battle_at(|ask| matches!(ask, Ask::Move { .. }));
        let mut bar = bar(&battle);
        for key in [Key::Enter, Key::F] {
            bar.key_press(key);
            bar.run();
        }
        assert_eq!(bar.state().1, [Order::Answer(Answer::Done)]);
    }
}
