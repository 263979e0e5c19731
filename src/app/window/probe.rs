//! Tells an on-screen test what is being asked and where things are, so that it can wait on
//! state instead of the clock. `EIGHTWINDS_PROBE` names the file to write.

use std::path::PathBuf;

use bevy::{diagnostic::FrameCount, prelude::*, window::RequestRedraw};
use serde_json::json;

use crate::app::{
    base::hotspots,
    game::Game,
    input::InputState,
    scene::{FreeArea, TableProjection},
    screens::Screen,
    stage::Stage,
};

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("EIGHTWINDS_PROBE") {
        hotspots::start_recording();
        app.insert_resource(Probe(path.into())).add_systems(Last, (keep_drawing, write));
    }
}

#[derive(Resource)]
struct Probe(PathBuf);

/// A test counts frames, so the window must not go idle.
fn keep_drawing(mut redraws: MessageWriter<RequestRedraw>) {
    redraws.write(RequestRedraw);
}

fn write(
    probe: Res<Probe>,
    frame: Res<FrameCount>,
    screen: Res<State<Screen>>,
    game: Option<Res<Game>>,
    stage: Res<Stage>,
    input: Res<InputState>,
    (projection, free): (TableProjection, Res<FreeArea>),
) -> Result {
    let at = |spot| projection.screen_at(spot, 0.0).map(<[f32; 2]>::from);
    let table = stage.table();
    let units = table.units.iter().filter(|unit| unit.is_on_table()).map(|unit| {
        let ahead = |inches| at(unit.centre() + unit.placement.pose.facing.forward() * inches);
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
        "prompt": game.and_then(|game| input.question(game)),
        "clock": table.status.clock,
        "over": table.status.verdict.is_some(),
        "draft": input.draft,
        "group": input.group,
        "table": [free.0.width(), free.0.height()],
        "handles": game.and_then(|game| input.ghost(game.battle())).map(|ghost| ghost.handles().map(at)),
        "targets": input.targets().iter().filter(|it| it.1.is_ok()).map(|it| it.0).collect::<Vec<_>>(),
        "features": table.features.iter().map(|it| json!({ "name": it.terrain.name, "at": at(it.terrain.at.vector()) })).collect::<Vec<_>>(),
        "units": units.collect::<Vec<_>>(),
        "buttons": hotspots::take(),
    });
    let unfinished = probe.0.with_extension("new");
    std::fs::write(&unfinished, report.to_string())?;
    Ok(std::fs::rename(unfinished, &probe.0)?)
}
