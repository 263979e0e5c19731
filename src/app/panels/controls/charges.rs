//! Placing a drafted charge, and what may come of it.

use bevy_egui::egui::Ui;

use super::theme::{self, icon};
use crate::{
    app::input::{ChargePreview, InputState, Nudge, percent},
    content::words::count,
    rules::{Answer, Battle},
};

pub fn show(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let Some(in_contact) = input.charge().map(|it| it.in_contact) else { return };
    let tools = [
        (icon::ARROW_LEFT, "Slide left", Nudge::Aside(-1.0)),
        (icon::ARROW_RIGHT, "Slide right", Nudge::Aside(1.0)),
        (icon::ARROW_DOWN, "Wheel sooner", Nudge::Ahead(-1.0)),
        (icon::ARROW_UP, "Wheel later", Nudge::Ahead(1.0)),
    ];
    for (icon, name, nudge) in tools {
        if theme::tool(ui, false, icon, name).clicked() {
            input.nudge(battle, nudge);
        }
    }
    ui.label(format!("{} in contact", count(in_contact as u16, "model")));
    if let Some(Answer::PlacedCharge { unit, target, .. }) = input.draft
        && theme::button(ui, "Most in contact").clicked()
    {
        input.draft = Some(Answer::Charge { unit, target });
    }
}

/// The perils on the way, and then the first round.
pub fn forecast(preview: &ChargePreview) -> String {
    let odds = preview.odds;
    let fight = preview.fight.map(|fight| {
        let ([taken, dealt], wins) = (fight.loses, percent(fight.wins[0]));
        let [broken, breaks] = fight.breaks.map(percent);
        format!("One on one it deals {dealt:.1} wounds and takes {taken:.1}: {wins} to win, {breaks} to break them, {broken} to be broken.")
    });
    let sentences = [
        odds.terrifies.map(|runs| format!("Terror: {} that they flee.", percent(runs))),
        odds.shots.map(|wounds| format!("Stand and Shoot costs {wounds:.1} wounds.")),
        (odds.stumbles > 0.0)
            .then(|| format!("Dangerous terrain costs {:.1} wounds.", odds.stumbles)),
        (!preview.plan.approach.flush)
            .then(|| "It cannot square up, and so is disordered.".to_owned()),
        fight.or(Some("They are fleeing, and are cut down if it catches them.".to_owned())),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
