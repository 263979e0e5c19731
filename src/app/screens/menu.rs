//! The main menu, beside a table laid out for battle.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Layout, RichText},
};

use super::{
    Screen,
    messages::{OpenLesson, OpenOdds, OpenSettings},
};
use crate::{
    app::{
        base::{
            Notice, OpenRulebook, UiSystems,
            theme::{self, BRASS, GAP},
        },
        dice::DiceTray,
        game,
        panels::{FileRequest, layout::menu_column},
        scene::FreeArea,
        stage::Stage,
    },
    content,
    lesson::{FIRST, GUIDE},
    record,
};

enum Entry {
    Load,
    Watch,
    Lessons,
    Rulebook,
    Odds,
    Screen(Screen),
    Settings,
    Quit,
}

const ENTRIES: [[(&str, Entry); 2]; 5] = [
    [("Load a battle", Entry::Load), ("Watch a replay", Entry::Watch)],
    [("Lessons", Entry::Lessons), ("Rulebook", Entry::Rulebook)],
    [
        ("Army builder", Entry::Screen(Screen::Builder)),
        ("Battlefield editor", Entry::Screen(Screen::Editor)),
    ],
    [("Odds", Entry::Odds), ("Playtest lab", Entry::Screen(Screen::Lab))],
    [("Settings", Entry::Settings), ("Quit", Entry::Quit)],
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), lay_the_table).add_systems(
        EguiPrimaryContextPass,
        show.in_set(UiSystems::Screen).run_if(in_state(Screen::Menu)),
    );
}

fn lay_the_table(mut stage: ResMut<Stage>, mut tray: ResMut<DiceTray>) -> Result {
    *stage = Stage::drawn_up(content::load_scenario("first-battle")?);
    tray.0 = None;
    Ok(())
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut free: ResMut<FreeArea>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
    mut requests: MessageWriter<FileRequest>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    menu_column(contexts.ctx_mut()?, &mut free, |ui| {
        ui.add_space(ui.ctx().viewport_rect().height() * 0.14);
        ui.label(RichText::new("EIGHTWINDS").size(44.0).color(BRASS).extra_letter_spacing(4.0));
        ui.label("Rank-and-flank battles, and magic that bites back.");
        ui.add_space(GAP * 4.0);
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            ui.spacing_mut().button_padding = egui::vec2(GAP * 2.0, GAP);
            let autosave = record::autosave_path();
            let resumable = autosave.exists();
            if resumable
                && theme::action(ui, Some(BRASS), "Continue", "The last battle, where you left it")
                    .clicked()
            {
                game::files::resume(&mut commands, &mut notice, &autosave);
            }
            if !resumable
                && theme::action(
                    ui,
                    Some(BRASS),
                    "Your first battle",
                    "A small one with a guide, in ten minutes",
                )
                .clicked()
            {
                commands.write_message(OpenLesson { is_tried: true, ..OpenLesson::new(GUIDE) });
            }
            if theme::action(ui, None, "New battle", "Hot-seat, or against the computer").clicked()
            {
                screen.set(Screen::SetUp);
            }
            for row in ENTRIES {
                ui.columns(2, |halves| {
                    for (ui, (name, entry)) in halves.iter_mut().zip(row) {
                        if !theme::action(ui, None, name, "").clicked() {
                            continue;
                        }
                        match entry {
                            Entry::Load => _ = requests.write(FileRequest::Load),
                            Entry::Watch => _ = requests.write(FileRequest::Watch),
                            Entry::Lessons => _ = commands.write_message(OpenLesson::new(FIRST)),
                            Entry::Rulebook => _ = commands.write_message(OpenRulebook(None)),
                            Entry::Odds => _ = commands.write_message(OpenOdds),
                            Entry::Screen(next) => screen.set(next),
                            Entry::Settings => _ = commands.write_message(OpenSettings),
                            Entry::Quit => _ = exit.write(AppExit::Success),
                        }
                    }
                });
            }
        });
        ui.add_space(GAP * 3.0);
        ui.label(theme::faded(
            "An unofficial fan project, compatible with Warhammer: The Old World.",
        ));
    });
    Ok(())
}
