//! The player's settings, which are kept in `settings.ron` in the data folder.

use std::{collections::BTreeMap, io::Write, path::Path};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use serde::{Deserialize, Serialize};

use super::{Notice, UiSystems};
use crate::{
    computer::Caution,
    content::{self, FileError, is_default},
    record,
    rules::Topic,
};

pub(super) fn plugin(app: &mut App) {
    let path = record::home().join("settings.ron");
    let settings = Settings::load(&path).unwrap_or_else(|error| {
        let text = format!("{error}\n\nThe usual settings apply until you change one.");
        app.world_mut().resource_mut::<Notice>().show("The settings could not be read", text);
        Settings::default()
    });
    if let Some(quality) = settings.quality {
        app.insert_resource(quality);
    }
    let mut saved = settings.clone();
    let keep = move |settings: Res<Settings>, mut notice: ResMut<Notice>, mut said: Local<bool>| {
        if *settings != saved {
            saved = settings.clone();
            if let Err(error) = saved.save(&path)
                && !std::mem::replace(&mut *said, true)
            {
                let text = format!("{}: {error}", path.display());
                notice.show("The settings could not be saved", text);
            }
        }
    };
    app.insert_resource(settings)
        .add_systems(Last, keep)
        .add_systems(EguiPrimaryContextPass, scale_text.in_set(UiSystems::Theme));
}

const VERSION: u32 = 2;
/// The least room, in points, that the panels are laid out for.
const LEAST_ROOM: egui::Vec2 = egui::vec2(960.0, 540.0);
/// On a taller screen, the panels grow with it.
const USUAL_HEIGHT: f32 = 1080.0;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "content::version::<VERSION, _>")]
    version: u32,
    pub speed: Speed,
    /// In per cent.
    pub text_scale: u8,
    /// With none, it is chosen to suit the renderer.
    pub quality: Option<Quality>,
    pub reduces_motion: bool,
    pub follows_the_action: bool,
    pub warns_of_unspent_orders: bool,
    /// The questions that take their usual answers.
    pub skipped: Vec<Topic>,
    /// For every ability that has no habit of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub usual_habit: Habit,
    /// By the name of the ability.
    #[serde(skip_serializing_if = "is_default")]
    pub habits: BTreeMap<String, Habit>,
    /// How much risk the computer players take with magic.
    pub caution: Caution,
    /// The built-in pack of the published game's factions is on.
    pub uses_old_world: bool,
    pub card_folded: bool,
    pub log_folded: bool,
    pub shows_reach: bool,
    pub shows_nexi: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
pub enum Speed {
    #[strum(to_string = "1×")]
    Normal,
    #[strum(to_string = "2×")]
    Double,
    #[strum(to_string = "4×")]
    Quadruple,
    Instant,
}

impl Speed {
    pub fn factor(self) -> Option<f32> {
        [Some(1.0), Some(2.0), Some(4.0), None][self as usize]
    }
}

/// What is done when an ability is offered.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
)]
pub enum Habit {
    #[default]
    #[strum(to_string = "Ask me")]
    Ask,
    #[strum(to_string = "Always use")]
    Always,
    #[strum(to_string = "Never use")]
    Never,
}

/// Chosen at start-up to suit the renderer, unless it is there already. It may change at any time.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
pub enum Quality {
    /// Painted shadows only.
    Low,
    /// Smooth edges.
    Medium,
    /// Smooth edges, cast shadows and bloom.
    High,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            speed: Speed::Normal,
            text_scale: 100,
            quality: None,
            reduces_motion: false,
            follows_the_action: false,
            warns_of_unspent_orders: true,
            skipped: vec![
                Topic::Swiftstride,
                Topic::Order,
                Topic::Reroll,
                Topic::MultipleShots,
                Topic::Foe,
                Topic::FaceAbout,
            ],
            usual_habit: Habit::Ask,
            habits: BTreeMap::new(),
            caution: Caution::default(),
            uses_old_world: true,
            card_folded: false,
            log_folded: false,
            shows_reach: false,
            shows_nexi: false,
        }
    }
}

impl Settings {
    pub fn habit_for(&self, ability: &str) -> Habit {
        self.habits.get(ability).copied().unwrap_or(self.usual_habit)
    }

    pub fn set_habit(&mut self, ability: &str, habit: Habit) {
        self.habits.remove(ability);
        self.habits.extend((habit != self.usual_habit).then(|| (ability.to_owned(), habit)));
    }

    fn load(path: &Path) -> Result<Self, FileError> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let settings = content::read_text(path, 1).and_then(|text| content::parse(&text));
        settings.map_err(|flaw| flaw.in_file(path.display()))
    }

    fn save(&self, path: &Path) -> std::io::Result<()> {
        let text = ron::ser::to_string_pretty(self, default()).map_err(std::io::Error::other)?;
        record::replace_file(path, |file| writeln!(file, "{text}"))
    }

    /// Text is as large as was asked, or as a screen of this size has room for.
    fn zoom(&self, screen: egui::Vec2) -> f32 {
        let asked = f32::from(self.text_scale.clamp(75, 200)) / 100.0;
        let zoom =
            (asked * (screen.y / USUAL_HEIGHT).max(1.0)).min((screen / LEAST_ROOM).min_elem());
        zoom.max(0.5)
    }
}

fn scale_text(
    mut contexts: EguiContexts,
    settings: Res<Settings>,
    window: Single<&Window>,
) -> Result {
    contexts.ctx_mut()?.set_zoom_factor(settings.zoom(egui::vec2(window.width(), window.height())));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_as_they_were_saved_and_a_damaged_file_says_where() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        assert_eq!(Settings::load(&path), Ok(Settings::default()));
        let mut changed =
            Settings { quality: Some(Quality::Medium), skipped: vec![Topic::Weapon], ..default() };
        changed.set_habit("Rise Again", Habit::Always);
        changed.save(&path).unwrap();
        assert_eq!(Settings::load(&path), Ok(changed));

        std::fs::write(&path, "(\r\n  sped: Double)").unwrap();
        let error = Settings::load(&path).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains("`speed`"), "{error}");
    }

    #[test]
    fn the_settings_of_version_1_still_open() {
        let old = Settings::load(Path::new("tests/samples/v1/settings.ron")).unwrap();
        assert_eq!((old.speed, old.text_scale, old.caution), (Speed::Double, 125, Caution::Bold));
        assert!(old.uses_old_world);
    }

    #[test]
    fn text_grows_with_a_large_screen_and_never_outgrows_a_small_one() {
        let zoom = |text_scale, width, height| {
            Settings { text_scale, ..default() }.zoom(egui::vec2(width, height))
        };
        assert_eq!(zoom(100, 3840.0, 2160.0), 2.0);
        assert_eq!(zoom(200, 1920.0, 1080.0), 2.0);
        assert_eq!(zoom(200, 1280.0, 720.0), 720.0 / 540.0);
    }
}
