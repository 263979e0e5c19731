//! The gallery's shooting, charges and dice.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Subject, event, opening, over_the_wizard};
use crate::{
    app::{scene::CameraPose, stage::Stage},
    content::{MissileWeapon, Scenario, parse},
    geometry::Point,
    rules::{Burst, Form, Gait, What},
};

pub(super) fn fights(veil: &Scenario) -> Vec<Subject> {
    let (scenario, set_out, _) = opening(veil, None);
    let stage = Stage::after(Arc::new(scenario.clone()), &set_out);
    let named = |name: &str| stage.shown.units.values().find(|unit| &*unit.name == name);
    let Some((red, blue)) = named("Toll Guard").zip(named("Orc Maulers")) else {
        return Vec::new();
    };
    let (unit, target, at) = (red.id, blue.id, Point::from(blue.centre()));
    let shot = |weapon| vec![What::Shot { unit, target, weapon, shots: 15 }];
    let blast = |weapon, form, burst| {
        vec![What::Bombarded { unit, weapon, at }, What::Blast { form, burst }]
    };
    let (track, path) = (
        vec![Point::new(0.0, 9.0), at],
        vec![red.placement.pose, red.placement.pose.advanced(14.0)],
    );
    let fights = [
        ("arrows", shot(MissileWeapon::Crossbow)),
        ("handguns", shot(MissileWeapon::Handgun)),
        ("cannon", blast(MissileWeapon::Cannon, Form::Line(track), Burst::Ball)),
        (
            "mortar",
            blast(MissileWeapon::Mortar, Form::Disc { centre: at, diameter: 5.0 }, Burst::Stone),
        ),
        (
            "charge",
            vec![What::Moved {
                unit,
                gait: Gait::Charge,
                path,
                files: red.formation.files,
                distance: 14.0,
            }],
        ),
        (
            "wounds",
            vec![What::Wounded {
                unit: target,
                wounds: 5,
                slain: 5,
                models: blue.formation.models - 5,
                hurt: 0,
            }],
        ),
    ];
    let shot = CameraPose { yaw: 1.3, pitch: 0.6, focus: Vec3::Y, radius: 52.0 };
    let subject = |(name, played): (&str, Vec<What>)| Subject {
        played: played.into_iter().map(event).collect(),
        ..Subject::new(&format!("fight {name}"), scenario.clone(), set_out.clone(), shot)
    };
    fights.map(subject).into()
}

pub(super) fn dice() -> impl Iterator<Item = Subject> {
    let rolls = [
        ("d6", "sides: 6, dice: [1, 2, 3, 4, 5, 6, 6, 5, 4, 2], reading: EachFrom(4)"),
        ("d10", "sides: 10, dice: [3, 6, 9, 10], reading: Sum"),
        ("d12", "sides: 12, dice: [7, 12], reading: Sum"),
        ("d100", "sides: 100, dice: [47], reading: Sum"),
        ("scatter", "sides: 6, dice: [4], reading: Scatter"),
        ("artillery", "sides: 6, dice: [6], reading: Artillery"),
    ];
    rolls.into_iter().filter_map(|(name, fields)| {
        let roll = parse(&format!("(purpose: Scatter, side: Red, score: 0, {fields})")).ok()?;
        let subject = Subject::new(
            &format!("dice {name}"),
            Scenario::default(),
            Vec::new(),
            over_the_wizard(48.0),
        );
        Some(Subject { played: vec![event(What::Roll(roll))], ..subject })
    })
}
