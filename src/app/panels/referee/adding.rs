//! Adding a unit or a terrain feature. It begins as a draft in the middle of the table.

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::{terrain, theme};
use crate::{
    app::input::InputState,
    content::{self, Entry, Kind, Muster, Scenario, Side, TerrainKind, check::MOST_MODELS},
    geometry::{Pose, Vector},
    rules::{Answer, Battle, Id, Unit, referee::Act, setup::landscape::named_apart},
};

/// The units that can be added.
#[derive(Default)]
pub struct Figures {
    /// This battle's armies, then the built-in books, each under its name.
    trays: Vec<(String, Vec<Muster>)>,
    chosen: usize,
    side: Side,
}

fn trays(scenario: &Scenario) -> Vec<(String, Vec<Muster>)> {
    let armies =
        [&scenario.red, &scenario.blue].map(|force| (force.name.clone(), force.units.clone()));
    let books =
        Kind::Book.ids().into_iter().filter_map(|id| content::load_book(id).ok()).map(|book| {
            let musters = book.profiles.into_iter().map(|(key, profile)| {
                let models = profile
                    .troop
                    .ranks()
                    .filter(|_| !profile.character)
                    .map_or(1, |(least, most)| least * most);
                let lore = profile.wizard.and(
                    scenario
                        .lores
                        .iter()
                        .find(|(_, lore)| lore.is_full())
                        .map(|(key, _)| key.clone()),
                );
                Muster {
                    entry: Entry {
                        profile: key,
                        models,
                        files: models.min(5),
                        lore,
                        ..Entry::default()
                    },
                    profile,
                    post: None,
                }
            });
            let mut musters: Vec<_> = musters.collect();
            musters.sort_by(|one, other| one.name().cmp(other.name()));
            (format!("Book: {}", book.name), musters)
        });
    armies.into_iter().chain(books).collect()
}

pub fn show(ui: &mut Ui, battle: &Battle, input: &mut InputState, figures: &mut Figures) {
    if figures.trays.first().is_none_or(|(_, units)| *units != battle.scenario().red.units) {
        *figures = Figures { trays: trays(battle.scenario()), ..Figures::default() };
    }
    unit(ui, battle, input, figures);
    theme::section(ui, "Terrain");
    let kinds = TerrainKind::iter().map(|kind| (kind.to_string(), kind));
    if let Some(kind) = theme::list(ui, "Terrain to add", "Pick a kind", kinds) {
        let others: Vec<_> = battle.table().features.iter().map(|it| it.terrain.clone()).collect();
        let terrain = named_apart(kind.into(), &others);
        (input.selected, input.draft) =
            (None, Some(Answer::Referee(Act::Terrain { replaces: None, terrain })));
    }
    if let Some(Act::Terrain { replaces: None, terrain }) = input.act().cloned() {
        terrain::edit(ui, input, None, &terrain);
    }
}

fn unit(ui: &mut Ui, battle: &Battle, input: &mut InputState, figures: &mut Figures) {
    theme::section(ui, "A unit");
    ui.horizontal(|ui| {
        for side in [Side::Red, Side::Blue, Side::Neutral] {
            if theme::chip(ui, figures.side == side, theme::name(side)).clicked() {
                figures.side = side;
            }
        }
    });
    let names = figures.trays.iter().map(|(name, _)| name.clone()).zip(0..);
    figures.chosen = theme::list(ui, "Army to add from", &figures.trays[figures.chosen].0, names)
        .unwrap_or(figures.chosen);
    let musters =
        figures.trays[figures.chosen].1.iter().map(|muster| (muster.name().to_owned(), muster));
    let shown =
        if let Some(Act::Add { muster, .. }) = input.act() { muster.name() } else { "Pick a unit" };
    if let Some(muster) = theme::list(ui, "Unit to add", shown, musters) {
        let (table, side) = (battle.table(), figures.side);
        let middle = Pose::new(Vector::ZERO, table.status.zone(side).facing());
        let pose = table
            .nearest_room(&Unit::muster(Id(table.status.next_id), side, muster), middle)
            .unwrap_or(middle);
        (input.selected, input.draft) = (
            None,
            Some(Answer::Referee(Act::Add { side, muster: Box::new(muster.clone()), pose })),
        );
    }
    let Some(Answer::Referee(Act::Add { side, muster, .. })) = &mut input.draft else { return };
    *side = figures.side;
    if !muster.profile.character {
        let entry = &mut muster.entry;
        let by = ui
            .horizontal(|ui| {
                theme::stepper(
                    ui,
                    &format!("Models: {}", entry.models),
                    ["One model fewer", "One model more"],
                )
            })
            .inner;
        entry.models = entry.models.saturating_add_signed(by.into()).clamp(1, MOST_MODELS);
    }
}
