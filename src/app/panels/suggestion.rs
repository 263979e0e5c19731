//! What the strong player would do in a person's place, and why.

use bevy_egui::egui::{self, Align2, Rect, RichText, Ui};

use crate::{
    app::{
        base::theme::{self, BRASS, GAP},
        game::Advisor,
        input::Offer,
    },
    computer::{Advice, Caution, Weighing},
    record::Match,
    rules::{Answer, Battle},
};

/// In the table's lower left corner. Returns the suggestion, if it is taken up.
pub fn offer(
    context: &egui::Context,
    table: Rect,
    played: &Match,
    advisor: &mut Advisor,
    caution: Caution,
) -> Option<Answer> {
    let corner = table.left_bottom() + egui::vec2(GAP, -GAP);
    let area = egui::Area::new("suggestion".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner);
    let shown = area.show(context, |ui| match &*advisor {
        Advisor::Idle => {
            let button = theme::button(ui, "Suggest");
            if button.on_hover_text("What the strong computer player would do, and why").clicked() {
                advisor.seek(played, caution);
            }
            None
        }
        Advisor::Thinking(_) => {
            theme::tag(ui, RichText::new("Thinking…"));
            None
        }
        Advisor::Ready(advice) => {
            let taken = theme::inset().show(ui, |ui| note(ui, played.battle(), advice)).inner?;
            let answer = advice.answer.clone();
            *advisor = Advisor::Idle;
            taken.then_some(answer)
        }
    });
    shown.inner
}

/// Returns whether the advice is taken, once the player has said.
fn note(ui: &mut Ui, battle: &Battle, advice: &Advice) -> Option<bool> {
    ui.set_width(300.0);
    ui.label(RichText::new(name(battle, &advice.answer)).color(BRASS));
    let terms = Offer::of(battle, &advice.answer).terms;
    if !terms.is_empty() {
        ui.label(terms);
    }
    ui.label(theme::faded(reason(battle, advice)));
    let buttons = ui.horizontal(|ui| {
        let follow = theme::button(ui, "Do that").clicked();
        let dismiss = theme::button(ui, "No, thanks").clicked();
        (follow || dismiss).then_some(follow)
    });
    buttons.inner
}

fn name(battle: &Battle, answer: &Answer) -> String {
    let label = Offer::of(battle, answer).label;
    match answer.actor() {
        Some(unit) => format!("{}: {label}", battle.table().name(unit)),
        None => label,
    }
}

fn reason(battle: &Battle, advice: &Advice) -> String {
    let Some(Weighing { rival, trials, edge }) = &advice.weighing else {
        return match advice.answer {
            Answer::Done => "Nothing else here is worth its risk.",
            Answer::Move { .. } => {
                "It weighs ground gained against the charges offered and invited."
            }
            Answer::Cast(_) | Answer::Channel { .. } => {
                "It promises the most, miscasts allowed for."
            }
            Answer::Shoot { .. } | Answer::FireAt { .. } => {
                "It promises to destroy the most points."
            }
            _ => "It is the best by the rules of thumb.",
        }
        .to_owned();
    };
    let rival = name(battle, rival);
    format!(
        "Played out {trials} times, it came {edge:.0} victory points ahead of the next best plan, \
         which begins \"{rival}\"."
    )
}
