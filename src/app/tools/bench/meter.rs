//! Times each frame, and the part of it that goes on the game's own systems and panels.

use std::time::Instant;

use bevy::{
    app::MainScheduleOrder, camera::CameraUpdateSystems, ecs::schedule::ScheduleLabel, prelude::*,
    transform::TransformSystems,
};
use bevy_egui::EguiPostUpdateSet;

pub(super) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(Update, Around::Before);
    order.insert_after(Update, Around::After);
    let panels = (
        begin
            .after(TransformSystems::Propagate)
            .after(CameraUpdateSystems)
            .before(EguiPostUpdateSet::EndPass),
        end.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
    app.init_resource::<Meter>()
        .add_systems(First, new_frame)
        .add_systems(Around::Before, begin)
        .add_systems(Around::After, end)
        .add_systems(PostUpdate, panels);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Around {
    Before,
    After,
}

#[derive(Resource)]
pub(super) struct Meter {
    frames: Vec<f32>,
    own: Vec<f32>,
    began: Instant,
    processor: Option<f32>,
}

/// In milliseconds a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    /// The median.
    pub frame: f32,
    /// The median.
    pub own: f32,
    /// The mean, over all threads. Other programs disturb it less.
    pub processor: Option<f32>,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            frames: Vec::new(),
            own: Vec::new(),
            began: Instant::now(),
            processor: processor_milliseconds(),
        }
    }
}

impl Meter {
    pub fn read(&self) -> Reading {
        let spent = processor_milliseconds().zip(self.processor).map(|(now, then)| now - then);
        Reading {
            frame: percentile(&self.frames, 50),
            own: percentile(&self.own, 50),
            processor: spent.map(|it| it / self.frames.len() as f32),
        }
    }
}

pub(super) fn percentile(samples: &[f32], nth: usize) -> f32 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted.get(sorted.len() * nth / 100).copied().unwrap_or(0.0)
}

fn new_frame(time: Res<Time<Real>>, mut meter: ResMut<Meter>) {
    meter.frames.push(time.delta_secs() * 1000.0);
    meter.own.push(0.0);
}

fn begin(mut meter: ResMut<Meter>) {
    meter.began = Instant::now();
}

fn end(mut meter: ResMut<Meter>) {
    let spent = meter.began.elapsed().as_secs_f32() * 1000.0;
    if let Some(own) = meter.own.last_mut() {
        *own += spent;
    }
}

/// Only Linux says.
fn processor_milliseconds() -> Option<f32> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    ticks.map(|ticks| Some(ticks.parse::<f32>().ok()? * 10.0)).sum()
}

/// Only Linux says.
pub(super) fn peak_mebibytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name));
    let kibibytes = field("VmHWM:").or_else(|| field("VmRSS:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? / 1024)
}
