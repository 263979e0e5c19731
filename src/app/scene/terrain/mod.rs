//! Modelled terrain. Each piece fills the very shape that the rules use.

mod bounds;
mod diorama;
mod land;
mod masonry;
mod monuments;
mod remains;
mod water;

use bevy::{light::NotShadowCaster, prelude::*};
use diorama::Diorama;

use super::{
    Ground, Paints, Pigment, ReducedMotion, SceneSystems,
    glow::Canvas,
    ground::{level, spot_under},
    troops::Footprint,
};
use crate::{
    app::stage::{Beat, Stage},
    content::Terrain,
    rules::{Id, What},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            build.run_if(resource_changed::<Ground>).in_set(SceneSystems::Build),
            (shift, make_way)
                .chain()
                .run_if(resource_changed::<Stage>.or_eager(resource_changed::<Ground>))
                .in_set(SceneSystems::Draw),
        ),
    );
}

/// One piece, modelled in the scene's own coordinates.
#[derive(Component, PartialEq)]
#[require(Transform, Visibility)]
struct Scenery {
    id: Id,
    piece: Terrain,
    /// The pieces that it stands on or joins. It is modelled afresh when they change.
    neighbours: Vec<Terrain>,
}

/// A tree or a roof that gets out of the way of troops, as a player would lift it off the table.
#[derive(Component)]
struct Loose {
    /// Troops this near would be hidden by it.
    reach: f32,
}

fn build(
    mut commands: Commands,
    stage: Res<Stage>,
    ground: Res<Ground>,
    built: Query<(Entity, &Scenery)>,
    paints: Res<Paints>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let wanted = stage.shown.features.values().map(|feature| {
        let near = |other: &&Terrain| other.shape().within(1.0, &feature.terrain.shape());
        let neighbours = ground.terrain.iter().filter(near).cloned().collect();
        Scenery { id: feature.id, piece: feature.terrain.clone(), neighbours }
    });
    let mut wanted: Vec<_> = wanted.collect();
    for (entity, scenery) in &built {
        if wanted.extract_if(.., |it| it == scenery).count() == 0 {
            commands.entity(entity).despawn();
        }
    }
    for scenery in wanted {
        let Diorama { flocked, fixed, shadows, loose, .. } = Diorama::of(&scenery.piece, &ground);
        commands.spawn(scenery).with_children(|scenery| {
            if !flocked.is_empty() {
                scenery.spawn((Mesh3d(meshes.add(flocked.smooth())), paints.table.flock.clone()));
            }
            if !fixed.is_empty() {
                scenery.spawn((Mesh3d(meshes.add(fixed.faceted())), paints.table.plain.clone()));
            }
            if !shadows.is_empty() {
                let mesh = Mesh3d(meshes.add(shadows.mesh()));
                scenery.spawn((mesh, paints.glow.clone(), NotShadowCaster));
            }
            for (place, model, loose) in loose {
                let mesh = Mesh3d(meshes.add(model.faceted()));
                scenery.spawn((mesh, paints.table.plain.clone(), place, loose));
            }
        });
    }
}

/// Terrain crawls to a new place, rises from the table or sinks into it, in a cloud of dust.
fn shift(
    stage: Res<Stage>,
    reduced_motion: ReducedMotion,
    mut pieces: Query<(&Scenery, &mut Transform)>,
    mut canvas: ResMut<Canvas>,
) {
    for (scenery, mut place) in &mut pieces {
        let upheaval = stage.beat.as_ref().and_then(|beat| Some((beat, upheaval(scenery, beat)?)));
        place.set_if_neq(upheaval.map_or(Transform::IDENTITY, |(_, place)| place));
        let Some((beat, _)) = upheaval else { continue };
        if !reduced_motion.is_on() {
            place.translation.x += (beat.progress() * 70.0).sin() * beat.swell() * 0.08;
        }
        let edge = scenery.piece.shape().outline(4);
        for (nth, mut rng) in beat.rng.forks(24).enumerate() {
            let along = rng.between(0.0, 1.0).into();
            let foot = level(edge[nth % edge.len()].lerp(edge[(nth + 1) % edge.len()], along));
            let age = (beat.progress() * 2.5 + rng.between(0.0, 1.0)).fract();
            let dust = Pigment::DUST.smoke(beat.swell() * (1.0 - age));
            canvas.puff(foot + place.translation.with_y(0.4 + age), 0.8 + age, dust);
        }
    }
}

fn upheaval(scenery: &Scenery, beat: &Beat) -> Option<Transform> {
    let done = EaseFunction::SmoothStep.sample_clamped(beat.progress());
    let risen = |share: f32| Transform::from_scale(Vec3::new(1.0, share.max(0.01), 1.0));
    Some(match &beat.event.what {
        What::TerrainRemoved { feature } if *feature == scenery.id => risen(1.0 - done),
        What::TerrainPlaced(feature) if feature.id == scenery.id => {
            let was = beat.before.as_ref()?.features.get(&feature.id).map(|it| &it.terrain);
            match was.filter(|was| was.kind == scenery.piece.kind) {
                Some(was) => {
                    let back = level(was.at.vector() - scenery.piece.at.vector());
                    Transform::from_translation(back * (1.0 - done))
                }
                None => risen(done),
            }
        }
        _ => return None,
    })
}

fn make_way(mut pieces: Query<(&Loose, &mut Transform)>, troops: Query<&Footprint>) {
    for (loose, mut place) in &mut pieces {
        let spot = spot_under(place.translation);
        let gap = troops.iter().map(|troops| troops.0.gap_to(spot) as f32).fold(f32::MAX, f32::min);
        let size = EaseFunction::SmoothStep.sample_clamped(gap / loose.reach).max(0.01);
        place.set_if_neq(place.with_scale(Vec3::splat(size)));
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::{
        app::scene::{Sculpture, ground::deck},
        content::{Going, TerrainKind},
        geometry::Vector,
    };

    fn corners(piece: &Terrain) -> Vec<Vec3> {
        let ground = Ground::new(Vector::new(72.0, 48.0), vec![piece.clone()]);
        let model = Diorama::of(piece, &ground);
        let fixed = [model.flocked, model.fixed].map(|part| (Transform::IDENTITY, part));
        let loose = model.loose.into_iter().map(|(place, part, _)| (place, part));
        let placed = |(place, part): (Transform, Sculpture)| -> Vec<_> {
            part.facets().flat_map(|(corners, _)| corners).map(|corner| place * corner).collect()
        };
        fixed.into_iter().chain(loose).flat_map(placed).collect()
    }

    #[test]
    fn every_kind_is_modelled_soundly_at_any_size() {
        for kind in TerrainKind::iter() {
            for size in [(0.25, 0.25), (4.0, 3.0), (1.0, 20.0)] {
                let corners = corners(&Terrain { kind, size, ..default() });
                assert!(!corners.is_empty(), "{kind} at {size:?}");
                assert!(corners.iter().all(|corner| corner.is_finite()), "{kind} at {size:?}");
            }
        }
    }

    #[test]
    fn what_a_wizard_can_be_set_on_is_as_tall_as_the_rules_say() {
        let pieces =
            TerrainKind::iter().map(|kind| Terrain { kind, size: (4.0, 3.0), ..default() });
        for piece in pieces.filter(|piece| piece.going() == Going::Impassable) {
            let top = corners(&piece).iter().map(|corner| corner.y).fold(0.0, f32::max);
            let allowed = deck(&piece) - 0.1..piece.height() as f32 + 0.8;
            assert!(allowed.contains(&top), "{} reaches {top}", piece.kind);
        }
    }
}
