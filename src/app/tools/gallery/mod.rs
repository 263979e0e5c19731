//! Photographs of every figure, piece of terrain and spectacle, for whoever works on their look.

mod fights;
mod magic;
mod models;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use strum::IntoEnumIterator;

use crate::{
    app::{
        base::Quality, dice::DiceTray, scene::CameraPose, screens::film::Offscreen, stage::Stage,
    },
    computer::Player,
    content::{
        Book, Entry, Kind, Muster, Officer, Opening, Profile, Scenario, Side, SubPhase,
        TerrainKind, TroopType, load_book, load_lore, load_scenario,
    },
    report::picture,
    rules::{Battle, Event, What, rule},
};

const SIZE: UVec2 = UVec2::new(480, 360);
/// The shares of a spectacle at which it is photographed. What it leaves behind comes after.
const INSTANTS: [f32; 3] = [0.3, 0.55, 0.8];

/// One subject: a table, the events to be played on it, and where it is seen from.
struct Subject {
    name: String,
    scenario: Arc<Scenario>,
    set_out: Vec<Event>,
    played: Vec<Event>,
    shot: CameraPose,
}

#[derive(Default)]
pub struct Written {
    pub written: usize,
    /// Other people's files, which have the names of pictures.
    pub left_alone: Vec<PathBuf>,
}

/// Writes the pictures whose names contain any of `only`, or all of them.
pub fn write(books: &[Book], only: &[String], quality: Quality, folder: &Path) -> Result<Written> {
    let mut veil = load_scenario("the-veil")?;
    veil.terms.pinned.clear();
    for id in Kind::Lore.ids() {
        veil.lores.insert(id.into(), load_lore(id)?);
    }
    let built_in: Vec<_> = Kind::Book.ids().into_iter().map(load_book).collect::<Result<_, _>>()?;
    let mut subjects: Vec<_> =
        if books.is_empty() { &built_in } else { books }.iter().flat_map(models::figures).collect();
    if books.is_empty() {
        subjects.extend(
            TerrainKind::iter()
                .map(models::terrain)
                .chain(magic::spells(&veil))
                .chain(magic::miscasts(&veil))
                .chain(magic::summonings(&veil))
                .chain(magic::mishaps(&veil))
                .chain(fights::fights(&veil))
                .chain(fights::dice()),
        );
    }
    subjects.retain(|it| {
        only.is_empty() || only.iter().any(|part| it.name.contains(&part.to_lowercase()))
    });

    std::fs::create_dir_all(folder)?;
    let (mut offscreen, mut outcome) =
        (Offscreen::new(SIZE, Some(quality), |_| {}), Written::default());
    for subject in &subjects {
        let pictures = subject.photograph(&mut offscreen)?;
        let is_series = pictures.len() > 1;
        for (picture, nth) in pictures.into_iter().zip(1..) {
            let name = if is_series {
                format!("{}-{nth}.png", subject.name)
            } else {
                format!("{}.png", subject.name)
            };
            let path = folder.join(name);
            if picture::is_foreign(&path) {
                outcome.left_alone.push(path);
                continue;
            }
            let mut pixels = picture.try_into_dynamic()?.to_rgba8();
            pixels.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
            std::fs::write(&path, picture::signed(pixels.dimensions(), &pixels, &path)?)?;
            outcome.written += 1;
        }
    }
    Ok(outcome)
}

impl Subject {
    fn new(name: &str, scenario: Scenario, set_out: Vec<Event>, shot: CameraPose) -> Self {
        let name = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
        Self { name, scenario: Arc::new(scenario), set_out, played: Vec::new(), shot }
    }

    fn photograph(&self, offscreen: &mut Offscreen) -> Result<Vec<Image>> {
        offscreen.present(Stage::after(self.scenario.clone(), &self.set_out));
        let is_roll = self.played.first().is_some_and(|event| matches!(event.what, What::Roll(_)));
        let tray = Rect::new(0.0, 0.0, SIZE.x as f32, SIZE.x as f32 / DiceTray::ASPECT);
        offscreen.world().insert_resource(DiceTray(is_roll.then_some(tray)));
        offscreen.look(self.shot);
        let mut pictures = Vec::new();
        if !self.played.is_empty() {
            offscreen.stage().cue(self.played.clone());
            offscreen.stage().advance(0.0);
            while offscreen
                .stage()
                .beat
                .as_ref()
                .is_some_and(|it| matches!(it.event.what, What::Bombarded { .. }))
            {
                offscreen.stage().next_beat();
            }
            for instant in INSTANTS {
                let wait = offscreen
                    .stage()
                    .beat
                    .as_ref()
                    .map(|beat| (instant - beat.progress()) * beat.seconds);
                offscreen.step(wait.unwrap_or(0.0));
                pictures.push(offscreen.shoot(0.0)?);
            }
            offscreen.stage().skip();
            offscreen.step(1.0);
        }
        pictures.push(offscreen.shoot(0.0)?);
        Ok(pictures)
    }
}

fn event(what: What) -> Event {
    Event::new(rule::GAME_DEPLOY, what)
}

/// A small unit with its command group, or one great model.
fn muster(profile: Profile) -> Muster {
    let models = match profile.base.0 {
        _ if profile.character || profile.troop == TroopType::WarMachine => 1,
        ..=30 => 5,
        31..=40 => 3,
        _ => 1,
    };
    let command = if models == 5 {
        vec![Officer::Champion, Officer::Standard, Officer::Musician]
    } else {
        Vec::new()
    };
    let entry = Entry { models, files: models, command, ..default() };
    Muster { entry, profile: Arc::new(profile), post: None }
}

/// Over the shoulder of the wizard who stands alone in the middle of the table.
fn over_the_wizard(radius: f32) -> CameraPose {
    CameraPose { yaw: 0.5, pitch: 0.75, focus: Vec3::new(0.0, 1.5, -4.0), radius }
}

/// The events that open a scenario, up to its first miscast and from there on.
fn opening(scenario: &Scenario, miscast: Option<u8>) -> (Scenario, Vec<Event>, Vec<Event>) {
    let mut scenario = scenario.clone();
    scenario.terms.opening =
        Some(Opening { side: Side::Red, sub_phase: SubPhase::Winds, winds: 4, miscast });
    let (mut battle, mut events) = Battle::start(Arc::new(scenario.clone()), 1);
    while battle.prompt().is_some_and(|prompt| {
        battle.status().clock.turn == 0 || prompt.rule.as_str().starts_with("MISCAST")
    }) {
        let Some(Ok(more)) = Player::Quick.choose(&battle, 0).map(|answer| battle.answer(answer))
        else {
            break;
        };
        events.extend(more);
    }
    let first = events.iter().position(|event| matches!(event.what, What::Miscast { .. }));
    let after = events.split_off(first.unwrap_or(events.len()));
    (scenario, events, after)
}
