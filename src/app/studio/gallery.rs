//! Photographs of every figure, piece of terrain and spectacle, for whoever works on their look.

use std::{f32::consts::PI, path::Path, sync::Arc};

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::Studio;
use crate::{
    app::{
        scene::{Quality, Shot},
        stage::Stage,
    },
    computer::Player,
    content::{
        Book, Entry, Force, Going, Kind, Lore, Muster, Officer, Opening, Profile, Scenario, Side,
        Spell, SubPhase, TemplateForm, Terrain, TerrainKind, TroopType, Until, load_book,
        load_lore, load_scenario,
    },
    geometry::{Facing, Point, Pose, Vector},
    rules::{
        Aim, Battle, Bearers, Cast, Casting, Event, Form, Id, Lasting, Source, Template, Unit,
        What, rule,
    },
};

const SIZE: UVec2 = UVec2::new(480, 360);
/// The shares of a spectacle at which it is photographed. What it leaves behind comes after.
const INSTANTS: [f32; 3] = [0.35, 0.55, 0.8];

/// One subject: a table, the events to be played on it, and where it is seen from.
struct Sitting {
    name: String,
    scenario: Arc<Scenario>,
    set_out: Vec<Event>,
    played: Vec<Event>,
    shot: Shot,
}

/// Writes the pictures whose names contain any of `only`, or all of them. Returns how many.
pub fn hang(books: &[Book], only: &[String], quality: Quality, folder: &Path) -> Result<usize> {
    let mut veil = load_scenario("the-veil")?;
    veil.terms.pinned.clear();
    for id in Kind::Lore.ids() {
        veil.lores.insert(id.into(), load_lore(id)?);
    }
    let built_in: Vec<_> = Kind::Book.ids().into_iter().map(load_book).collect::<Result<_, _>>()?;
    let mut sittings: Vec<_> =
        if books.is_empty() { &built_in } else { books }.iter().flat_map(figures).collect();
    if books.is_empty() {
        sittings.extend(
            TerrainKind::iter()
                .map(terrain)
                .chain(spells(&veil))
                .chain(miscasts(&veil))
                .chain(summonings(&veil)),
        );
    }
    sittings.retain(|it| {
        only.is_empty() || only.iter().any(|part| it.name.contains(&part.to_lowercase()))
    });

    std::fs::create_dir_all(folder)?;
    let (mut studio, mut count) = (Studio::new(SIZE, Some(quality), |_| {}), 0);
    for sitting in &sittings {
        let pictures = sitting.photograph(&mut studio)?;
        let is_series = pictures.len() > 1;
        for (picture, nth) in pictures.into_iter().zip(1..) {
            let name = if is_series {
                format!("{}-{nth}.png", sitting.name)
            } else {
                format!("{}.png", sitting.name)
            };
            picture.try_into_dynamic()?.to_rgb8().save(folder.join(name))?;
            count += 1;
        }
    }
    Ok(count)
}

impl Sitting {
    fn new(name: &str, scenario: Scenario, set_out: Vec<Event>, shot: Shot) -> Self {
        let name = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
        Self { name, scenario: Arc::new(scenario), set_out, played: Vec::new(), shot }
    }

    fn photograph(&self, studio: &mut Studio) -> Result<Vec<Image>> {
        studio.present(Stage::after(self.scenario.clone(), &self.set_out));
        studio.look(self.shot);
        let mut pictures = Vec::new();
        if !self.played.is_empty() {
            studio.stage().cue(self.played.clone());
            studio.stage().advance(0.0);
            for instant in INSTANTS {
                let wait = studio
                    .stage()
                    .beat
                    .as_ref()
                    .map(|beat| (instant - beat.progress()) * beat.seconds);
                studio.step(wait.unwrap_or(0.0));
                pictures.push(studio.shoot(0.0)?);
            }
            studio.stage().skip();
            studio.step(1.0);
        }
        pictures.push(studio.shoot(0.0)?);
        Ok(pictures)
    }
}

fn event(what: What) -> Event {
    Event { rule: rule::GAME_DEPLOY, what }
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

fn figures(book: &Book) -> Vec<Sitting> {
    let profiles = book.profiles.values().map(|profile| Profile::clone(profile));
    let hero = profiles.clone().find(|profile| profile.character && profile.mount.is_none());
    let riders = book.mounts.values().filter_map(|mount| {
        Some(Profile { name: mount.name.clone(), ..hero.clone()?.riding(mount) })
    });
    let sitting = |profile: Profile| {
        let (name, muster) = (format!("figure {} {}", book.name, profile.name), muster(profile));
        let unit = Unit::muster(Id(0), Side::Red, &muster);
        let (size, bulk) =
            (unit.size(), f32::from(unit.profile.base.0 + unit.profile.base.1) / 50.0);
        let deployed = What::Deployed {
            unit: unit.id,
            pose: Pose::new((0.0, size.y / 2.0), Facing::default()),
            files: unit.files,
        };
        let red = Force { livery: book.livery, units: vec![muster], ..default() };
        let radius = (size.length() as f32 * 1.7).max(4.0 + bulk * 3.2);
        let shot =
            Shot { yaw: PI + 0.55, pitch: 0.42, focus: Vec3::Y * (0.6 + bulk * 0.45), radius };
        Sitting::new(&name, Scenario { red, ..default() }, vec![event(deployed)], shot)
    };
    profiles.chain(riders).map(sitting).collect()
}

fn terrain(kind: TerrainKind) -> Sitting {
    use TerrainKind::*;
    let size = match kind {
        Hill | Wood | Field | Marsh | Graveyard => (10.0, 7.0),
        River => (14.0, 4.0),
        Wall | Fence => (8.0, 0.6),
        Building | Ruin | Crag | Vent | Bridge => (6.0, 4.5),
        _ => (3.0, 3.0),
    };
    let piece = Terrain { kind, size, ..default() };
    let height = piece.height() as f32;
    let shot = Shot {
        yaw: 0.5,
        pitch: 0.6,
        focus: Vec3::Y * height * 0.4,
        radius: 9.0 + size.0 as f32 + height * 1.2,
    };
    let mut scenario = Scenario::default();
    scenario.terms.terrain.push(piece);
    Sitting::new(&format!("terrain {kind}"), scenario, Vec::new(), shot)
}

/// Over the shoulder of the wizard who stands alone in the middle of the table.
fn over_the_wizard(radius: f32) -> Shot {
    Shot { yaw: 0.5, pitch: 0.75, focus: Vec3::new(0.0, 1.5, -4.0), radius }
}

/// The events that open a scenario, up to its first miscast and from there on.
fn opening(scenario: &Scenario, miscast: Option<u8>) -> (Scenario, Vec<Event>, Vec<Event>) {
    let mut scenario = scenario.clone();
    scenario.terms.opening =
        Some(Opening { side: Side::Red, sub_phase: SubPhase::Winds, winds: 4, miscast });
    let (mut battle, mut events) = Battle::start(Arc::new(scenario.clone()), 1);
    while battle.prompt().is_some_and(|prompt| prompt.rule.as_str().starts_with("MISCAST")) {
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

fn miscasts(veil: &Scenario) -> impl Iterator<Item = Sitting> {
    veil.miscasts.rows.iter().filter_map(|row| {
        let result = *row.on.first()?;
        let (scenario, set_out, played) = opening(veil, Some(result));
        let name = format!("miscast {result} {}", row.name);
        Some(Sitting { played, ..Sitting::new(&name, scenario, set_out, over_the_wizard(48.0)) })
    })
}

fn summonings(veil: &Scenario) -> impl Iterator<Item = Sitting> {
    let (scenario, set_out, _) = opening(veil, None);
    veil.daemons.profiles.iter().map(move |(key, profile)| {
        let unit =
            Box::new(Unit::muster(Id(1000), Side::Neutral, &muster(Profile::clone(profile))));
        let deployed = What::Deployed {
            unit: unit.id,
            pose: Pose::new((0.0, 3.0), Facing::degrees(180.0)),
            files: unit.files,
        };
        let played = [What::Summoned { unit, wizard: None }, deployed].map(event).into();
        Sitting {
            played,
            ..Sitting::new(
                &format!("summoning {key}"),
                scenario.clone(),
                set_out.clone(),
                over_the_wizard(48.0),
            )
        }
    })
}

fn spells<'a>(veil: &'a Scenario) -> impl Iterator<Item = Sitting> {
    let (scenario, set_out, _) = opening(veil, None);
    let shown = Stage::after(Arc::new(scenario.clone()), &set_out).shown;
    let named = |name: &str| {
        shown.units.values().find(|unit| &*unit.name == name).map_or(Id(0), |unit| unit.id)
    };
    let (wizard, target) = (named("Magister"), named("Orc Maulers"));
    let forms =
        |spell: &'a Spell| (0..spell.aspects.len().max(1) as u8).map(move |aspect| (spell, aspect));
    veil.lores.values().flat_map(Lore::all).flat_map(forms).map(move |(spell, aspect)| {
        let name = spell.aspects.get(usize::from(aspect)).map_or(&spell.id, |it| &it.id);
        let sitting = Sitting::new(
            &format!("spell {}", name.as_str()),
            scenario.clone(),
            set_out.clone(),
            Shot { focus: Vec3::new(0.0, 1.5, -7.0), ..over_the_wizard(34.0) },
        );
        Sitting { played: casting(spell, aspect, wizard, target), ..sitting }
    })
}

/// A spell's release at its second tier, and the mark that it leaves.
fn casting(spell: &Spell, aspect: u8, wizard: Id, target: Id) -> Vec<Event> {
    let (tier, centre, id) = (&spell.tiers[1], Point::new(0.0, 7.0), Id(1000));
    let form = tier.template().map(|form| match form {
        TemplateForm::Round(diameter) => Form::Disc { centre, diameter },
        _ => Form::line_across(centre.vector(), Vector::X, 8.0),
    });
    let target = if tier.range.is_targetless() { wizard } else { target };
    let aim = form.clone().map_or(Aim::Unit(target), Aim::Template);
    let cast = Cast { wizard, spell: spell.id.clone(), tier: 2, aspect, aim, points: 0 };
    let source = Source {
        rule: spell.id.clone(),
        name: spell.name.clone(),
        text: String::new(),
        wizard,
        side: Side::Red,
        wind: spell.wind(aspect),
        casting: Some(Casting { tier: 2, aspect, value: tier.value, ..Casting::default() }),
    };
    let on = if form.is_some() { Bearers::Ground } else { Bearers::Units(vec![target]) };
    let effect = Box::new(Lasting {
        id,
        source,
        on,
        changes: Vec::new(),
        until: Until::EndOfGame,
        since: 0,
        parent: None,
    });
    let template = form.map(|form| Template { id, form, going: Going::Open, veil: default() });
    [What::SpellReleased(cast), What::EffectBegan { effect, template }].map(event).into()
}
