use super::*;
use crate::content::{Kind, load_book};

/// One miniature of every built-in profile, and of a hero on every mount.
fn range() -> Vec<(String, Miniature)> {
    let mut range = Vec::new();
    for book in Kind::Book.ids().into_iter().map(|id| load_book(id).unwrap()) {
        let hero = book.profiles.values().find(|profile| profile.character).unwrap();
        let riders = book.mounts.values().map(|mount| Profile::clone(hero).riding(mount));
        let profiles = book.profiles.values().map(|profile| Profile::clone(profile));
        for profile in profiles.chain(riders) {
            range.push((profile.name.clone(), Miniature::of(&profile, book.livery)));
        }
    }
    range
}

fn corners(miniature: Miniature) -> Vec<Vec3> {
    miniature
        .mesh(&Imports::default())
        .triangles()
        .unwrap()
        .flat_map(|triangle| triangle.vertices)
        .collect()
}

#[test]
fn every_miniature_is_sound_in_every_role_and_stands_above_its_base() {
    use Role::*;
    for (name, plain) in range() {
        for (role, stance) in [Trooper, Champion, StandardBearer, Musician, BattleStandard, General]
            .into_iter()
            .zip(0..)
        {
            let corners = corners(Miniature { role, stance, ..plain });
            assert!(corners.iter().all(|corner| corner.is_finite()), "{name} as {role:?}");
            assert!(corners.iter().any(|corner| corner.y > 0.4), "{name} as {role:?} is flat");
        }
    }
}

#[test]
fn no_two_kinds_of_trooper_have_the_same_shape() {
    let troopers = range().into_iter().filter(|(_, it)| it.role == Role::Trooper);
    let shapes: Vec<_> = troopers.map(|(name, it)| (name, corners(it))).collect();
    for (nth, (name, shape)) in shapes.iter().enumerate() {
        let twin = shapes[..nth].iter().find(|(_, other)| other == shape);
        assert_eq!(twin.map(|(twin, _)| twin), None, "{name}");
    }
}

#[test]
fn a_distant_foot_soldier_has_no_more_triangles_than_a_capsule() {
    let on_foot = |it: &Miniature| it.base.0 == it.base.1 && it.finish == Finish::Coarse;
    for (name, miniature) in range().into_iter().filter(|(_, it)| on_foot(&it.distant())) {
        let triangles = corners(miniature.distant()).len() / 3;
        assert!(triangles <= 256, "{name} has {triangles}");
    }
}
