//! The card over a lesson's position while it is being tried: a tip, and the ways back.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText},
};

use super::CurrentLesson;
use crate::app::{
    base::{
        UiSystems,
        theme::{self, BRASS, GAP, icon},
    },
    game::Game,
    input::InputState,
    scene::FreeArea,
    screens::{Screen, battle::ShownBattle},
};
use crate::rules::{Battle, rule};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Dialogs)
            .run_if(in_state(Screen::Battle))
            .run_if(resource_exists::<CurrentLesson>)
            .run_if(|game: Option<Res<Game>>| game.is_some_and(|game| game.is_practice())),
    );
}

/// The ways out of a position, each of which loses what has been played in it.
#[derive(Clone, Copy, strum::Display)]
enum Exit {
    #[strum(to_string = "Start again")]
    StartAgain,
    #[strum(to_string = "Back to the lesson")]
    Back,
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    current: Res<CurrentLesson>,
    battle: ShownBattle,
    input: Res<InputState>,
    free: Res<FreeArea>,
    mut leaving: Local<Option<Exit>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (corner, size) =
        (free.0.min / context.zoom_factor(), free.0.size() / context.zoom_factor());
    let asking = battle.asking(&input).and_then(Battle::prompt);
    let tip = asking.and_then(|prompt| current.lesson.tips.get(&prompt.rule));
    let miscast = current.lesson.tips.get(&rule::MISCAST_TABLE).zip(battle.miscast());
    let card = egui::Area::new("practice".into()).fixed_pos([corner.x + GAP, corner.y + GAP]);
    card.order(egui::Order::Middle).show(context, |ui| {
        theme::dialog().inner_margin(GAP).show(ui, |ui| {
            ui.set_max_width((size.x - GAP * 4.0).clamp(200.0, 620.0));
            ui.horizontal(|ui| {
                let title = format!("{} {}", icon::GRADUATION_CAP, current.lesson.listing.title);
                ui.label(RichText::new(title).color(BRASS));
                for exit in [Exit::StartAgain, Exit::Back] {
                    if theme::button(ui, &exit.to_string()).clicked() {
                        *leaving = Some(exit);
                    }
                }
            });
            if let Some((tip, entry)) = miscast {
                ui.label(RichText::new(&entry.headline).color(theme::BAD));
                ui.label(tip);
            }
            tip.map(|tip| ui.label(tip));
        });
    });
    let Some(exit) = *leaving else { return Ok(()) };
    let has_played = input.undo_cost(&battle.game).is_some();
    let Some(is_sure) = (if has_played { ask(context, exit) } else { Some(true) }) else {
        return Ok(());
    };
    match leaving.take().filter(|_| is_sure) {
        Some(Exit::StartAgain) => current.practise(&mut commands),
        Some(Exit::Back) => _ = commands.write_message(current.request.clone()),
        None => {}
    }
    Ok(())
}

/// Returns whether the player is sure, once they have said.
fn ask(context: &egui::Context, exit: Exit) -> Option<bool> {
    let modal = egui::Modal::new("leaving".into()).frame(theme::dialog());
    let asked = modal.show(context, |ui| {
        ui.set_width(400.0);
        ui.heading(format!("{exit}?"));
        ui.label("All that you have played here will be lost.");
        ui.add_space(GAP);
        let answers = [(false, "Discard my moves"), (true, "Keep playing")];
        ui.horizontal(|ui| answers.map(|(lit, it)| theme::chip(ui, lit, it).clicked())).inner
    });
    let [discard, stay] = asked.inner;
    (discard || stay || asked.should_close()).then_some(discard)
}
