//! The card over a lesson's position while it is being tried: a tip, and the ways back.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText},
};

use super::{Class, Enrol};
use crate::app::{
    Screen,
    game::Game,
    hand::Hand,
    panels::{
        Layer,
        theme::{self, BRASS, GAP, icon},
    },
    scene::FreeArea,
    stage::Stage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Layer::Dialogs)
            .run_if(in_state(Screen::Battle))
            .run_if(resource_exists::<Class>)
            .run_if(|game: Option<Res<Game>>| game.is_some_and(|game| game.is_practice())),
    );
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (class, game, hand): (Res<Class>, Res<Game>, Res<Hand>),
    (stage, free): (Res<Stage>, Res<FreeArea>),
    mut enrolments: MessageWriter<Enrol>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (corner, size) =
        (free.0.min / context.zoom_factor(), free.0.size() / context.zoom_factor());
    let asking = game.asking(&hand).filter(|_| stage.is_idle());
    let tip = asking.and_then(|prompt| class.lesson.tips.get(&prompt.rule));
    let card = egui::Area::new("coach".into()).fixed_pos([corner.x + GAP, corner.y + GAP]);
    card.order(egui::Order::Middle).show(context, |ui| {
        theme::dialog().inner_margin(GAP).show(ui, |ui| {
            ui.set_max_width((size.x - GAP * 4.0).clamp(200.0, 720.0));
            ui.horizontal(|ui| {
                let title = format!("{} {}", icon::GRADUATION_CAP, class.lesson.listing.title);
                ui.label(RichText::new(title).color(BRASS));
                if theme::button(ui, "Start again").clicked() {
                    class.practise(&mut commands);
                }
                if theme::button(ui, "Back to the lesson").clicked() {
                    enrolments.write(class.enrolled.clone());
                }
            });
            tip.map(|tip| ui.label(tip));
        });
    });
    Ok(())
}
