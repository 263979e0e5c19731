//! The rulebook, the odds and the settings, each of which is opened by a message.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::{
    base::{OpenRulebook, Quality, Settings, UiSystems},
    game::Game,
    panels::{self, odds::OddsDialog, rulebook::Rulebook},
    screens::{
        lesson_links::LessonLinks,
        messages::{OpenOdds, OpenSettings},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (rulebook, odds, settings).in_set(UiSystems::Dialogs));
}

fn rulebook(
    mut contexts: EguiContexts,
    mut requests: MessageReader<OpenRulebook>,
    mut lessons: LessonLinks,
    mut book: Local<Rulebook>,
) -> Result {
    if let Some(OpenRulebook(rule)) = requests.read().last() {
        book.open(rule.clone());
    }
    let context = contexts.ctx_mut()?;
    lessons.offer(|lessons| book.show(context, lessons));
    Ok(())
}

fn odds(
    mut contexts: EguiContexts,
    mut requests: MessageReader<OpenOdds>,
    game: Option<Res<Game>>,
    mut dialog: Local<OddsDialog>,
) -> Result {
    if requests.read().count() > 0 {
        dialog.open(game.as_ref().map(|game| &**game.battle().scenario()));
    }
    dialog.show(contexts.ctx_mut()?);
    Ok(())
}

fn settings(
    mut contexts: EguiContexts,
    mut requests: MessageReader<OpenSettings>,
    mut settings: ResMut<Settings>,
    mut quality: ResMut<Quality>,
    mut is_open: Local<bool>,
) -> Result {
    *is_open |= requests.read().count() > 0;
    if *is_open {
        let (picked, closed) = panels::settings::show(contexts.ctx_mut()?, &mut settings, *quality);
        if let Some(picked) = picked {
            (*quality, settings.quality) = (picked, Some(picked));
        }
        *is_open = !closed;
    }
    Ok(())
}
