//! Tells an on-screen test what is being asked and where things are, so that it can wait on
//! state instead of the clock. `EIGHTWINDS_PROBE` names the file to write.

use std::{collections::BTreeMap, path::PathBuf, sync::LazyLock};

use bevy::{diagnostic::FrameCount, prelude::*, window::RequestRedraw};
use bevy_egui::{EguiContexts, egui};
use serde_json::json;

use super::{Screen, game::Game, hand::Hand, scene::Lens, stage::Stage};

static REPORT: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("EIGHTWINDS_PROBE").map(PathBuf::from));

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = REPORT.clone() {
        app.insert_resource(Probe(path)).add_systems(Last, write);
    }
}

#[derive(Resource)]
struct Probe(PathBuf);

#[derive(Clone, Default)]
struct Buttons(BTreeMap<String, [f32; 2]>);

/// Notes where a button is.
pub fn note(label: &str, response: &egui::Response) {
    if response.enabled() {
        note_spot(&response.ctx, label, response.rect.center());
    }
}

/// Notes where something else that can be clicked or dragged is.
pub fn note_spot(context: &egui::Context, label: &str, at: egui::Pos2) {
    if REPORT.is_none() {
        return;
    }
    let at = at * context.zoom_factor();
    context.data_mut(|data| {
        let buttons = data.get_temp_mut_or_default::<Buttons>(egui::Id::NULL);
        buttons.0.insert(label.to_owned(), at.into());
    });
}

fn write(
    probe: Res<Probe>,
    mut contexts: EguiContexts,
    frame: Res<FrameCount>,
    screen: Res<State<Screen>>,
    game: Option<Res<Game>>,
    stage: Res<Stage>,
    hand: Res<Hand>,
    lens: Lens,
    mut redraws: MessageWriter<RequestRedraw>,
) -> Result {
    // A test counts frames, so the window must not rest.
    redraws.write(RequestRedraw);
    let Ok(context) = contexts.ctx_mut() else { return Ok(()) };
    let buttons =
        context.data_mut(|data| data.remove_temp::<Buttons>(egui::Id::NULL)).unwrap_or_default();
    let at = |spot| lens.screen_at(spot, 0.0).map(<[f32; 2]>::from);
    let table = stage.table();
    let units = table.units.iter().filter(|unit| unit.is_on_table()).map(|unit| {
        let ahead = |inches| at(unit.centre() + unit.pose.facing.forward() * inches);
        json!({ "id": unit.id, "name": unit.name, "side": unit.side, "at": ahead(0.0), "ahead": ahead(4.0) })
    });
    let game = game.as_deref();
    let report = json!({
        "frame": frame.0,
        "screen": format!("{:?}", screen.get()),
        "idle": stage.is_idle(),
        "beat": stage.beat.as_ref().map(|it| json!({ "kind": <&str>::from(&it.event.what), "progress": it.progress() })),
        "unplayed": stage.upcoming().count(),
        "answers": game.map(|game| game.played.record().answers()),
        "prompt": game.and_then(|game| game.asking(&hand)),
        "clock": table.status.clock,
        "over": table.status.verdict.is_some(),
        "draft": hand.draft,
        "handles": game.and_then(|game| hand.ghost(game.battle())).map(|ghost| ghost.handles().map(at)),
        "targets": hand.targets().iter().filter(|it| it.1.is_ok()).map(|it| it.0).collect::<Vec<_>>(),
        "features": table.features.iter().map(|it| json!({ "name": it.terrain.name, "at": at(it.terrain.at.vector()) })).collect::<Vec<_>>(),
        "units": units.collect::<Vec<_>>(),
        "buttons": buttons.0,
    });
    let unfinished = probe.0.with_extension("new");
    std::fs::write(&unfinished, report.to_string())?;
    Ok(std::fs::rename(unfinished, &probe.0)?)
}
