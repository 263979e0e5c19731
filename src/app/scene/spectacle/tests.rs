use std::{collections::BTreeMap, sync::Arc};

use strum::IntoEnumIterator;

use super::*;
use crate::{
    app::stage::spectacle::{
        Motif,
        catalogue::{Cue, EMBLEMS, Spectacle},
        instance::of_summoning,
        prop::Entrance,
    },
    computer::Player,
    content::{Effect, Kind, Library, Lore, RuleId, Scenario, Spell, load_lore, load_scenario},
    lesson::{self, Variant},
    rules::{Battle, Burst, Id},
};

fn scenario() -> Scenario {
    load_scenario("storm-of-magic").unwrap()
}

/// With the first daemons waiting to be placed, and the events up to then waiting to be played.
fn the_veil() -> (Battle, Stage) {
    let scenario = Arc::new(load_scenario("the-veil").unwrap());
    let (mut battle, mut events) = Battle::start(scenario.clone(), 1);
    while !events.iter().any(|event| matches!(event.what, What::Miscast { .. })) {
        events.extend(battle.answer(Player::Quick.choose(&battle, 0).unwrap()).unwrap());
    }
    let mut stage = Stage::after(scenario, []);
    stage.cue(events);
    (battle, stage)
}

fn lores() -> Vec<Lore> {
    Kind::Lore.ids().into_iter().map(|id| load_lore(id).unwrap()).collect()
}

/// Each aspect and printed form of each built-in spell, and each miscast result, with all that it does.
fn magic() -> Vec<(RuleId, Vec<Effect>)> {
    let mut magic = Vec::new();
    for spell in lores().iter().flat_map(Lore::all).flat_map(Spell::forms) {
        let effects: Vec<_> = spell.tiers.iter().flat_map(|tier| tier.effects.clone()).collect();
        let aspects = spell.aspects.iter().map(|aspect| &aspect.id);
        let ids = aspects.chain(spell.aspects.is_empty().then_some(&spell.id));
        magic.extend(ids.map(|id| (id.clone(), effects.clone())));
    }
    magic.extend(scenario().miscasts.rows.into_iter().map(|row| (row.id.unwrap(), row.effects)));
    magic
}

fn everything() -> Vec<(String, &'static Spectacle)> {
    let rules = CATALOGUE.rules.iter().map(|(id, it)| (id.clone(), it));
    let kinds = CATALOGUE.kinds.iter().map(|(kind, it)| (kind.to_string(), it));
    let summonings = CATALOGUE.summonings.iter().map(|(key, it)| (key.clone(), it));
    let happenings = CATALOGUE.happenings.iter().map(|(key, it)| (format!("{key:?}"), it));
    let conjurings = CATALOGUE.conjurings.iter().map(|(key, it)| (key.clone(), it));
    rules.chain(kinds).chain(summonings).chain(conjurings).chain(happenings).collect()
}

/// The triangles of light and of solids that some drawing makes.
fn picture(draw: impl FnOnce(&mut Canvas)) -> Vec<Vec3> {
    let mut canvas = Canvas::default();
    draw(&mut canvas);
    let mut corners: Vec<_> = canvas.solid.facets().flat_map(|(corners, _)| corners).collect();
    corners.extend(canvas.glow.mesh().triangles().unwrap().flat_map(|it| it.vertices));
    corners
}

#[test]
fn every_spell_miscast_and_summoning_has_an_animation_of_its_own() {
    let scenario = scenario();
    let rules = magic().into_iter().map(|(id, _)| (id.as_str().to_owned(), CATALOGUE.of_rule(&id)));
    let daemons = scenario
        .daemons
        .profiles
        .iter()
        .map(|(key, it)| (key.clone(), of_summoning(&scenario, it)));
    let conjured = lores().into_iter().flat_map(|lore| lore.conjures.into_keys());
    let conjured = conjured.map(|key| (key.clone(), CATALOGUE.conjurings.get(&key)));
    let mut seen: Vec<(String, &Spectacle)> = Vec::new();
    for (name, spectacle) in rules.chain(daemons).chain(conjured).collect::<BTreeMap<_, _>>() {
        let spectacle = spectacle
            .filter(|it| !it.release.is_empty())
            .unwrap_or_else(|| panic!("{name} has none"));
        let motifs =
            |it: &'static Spectacle| it.release.iter().map(|cue| &cue.draw).collect::<Vec<_>>();
        let twin = seen
            .iter()
            .find(|(_, other)| motifs(other) == motifs(spectacle) && other.hue == spectacle.hue);
        assert_eq!(twin.map(|(twin, _)| twin), None, "{name} looks the same");
        seen.push((name, spectacle));
    }
    assert!(seen.len() >= 24 + 128 + 30 + 25 + 8);
}

#[test]
fn whatever_lasts_leaves_a_mark() {
    fn check(id: &RuleId, effects: &[Effect]) {
        for effect in effects {
            match effect {
                Effect::Modify { .. } | Effect::Alter { .. } | Effect::Place { .. } => {
                    let mark = CATALOGUE.of_rule(id).map(|it| &it.mark[..]).unwrap_or_default();
                    assert!(!mark.is_empty(), "{} leaves none", id.as_str());
                }
                Effect::Roll { rows, .. } => {
                    rows.iter().for_each(|row| check(row.id.as_ref().unwrap_or(id), &row.effects));
                }
                _ => effect.branches().into_iter().for_each(|branch| check(id, branch)),
            }
        }
    }
    magic().iter().for_each(|(id, effects)| check(id, effects));
}

#[test]
fn every_happening_and_kind_of_spell_has_a_spectacle_and_every_emblem_is_drawn() {
    assert_eq!(Happening::iter().find(|&it| CATALOGUE.of(it).is_none()), None);
    assert!(
        lores().iter().flat_map(Lore::all).all(|spell| CATALOGUE.of_kind(spell.kind).is_some())
    );
    for (name, it) in everything() {
        for cue in [&it.release, &it.linger, &it.mark, &it.pulse].into_iter().flatten() {
            if let Motif::Emblem(emblem) | Motif::Flock(emblem) | Motif::Sigil(emblem) = &cue.draw {
                assert!(EMBLEMS.contains_key(emblem), "{name} has no emblem {emblem}");
            }
        }
    }
}

#[test]
fn every_cue_draws_something_sound_and_the_same_instant_always_looks_the_same() {
    let (_, mut stage) = the_veil();
    stage.skip();
    let (table, ground) = (stage.table(), Ground::of(&stage));
    for (name, spectacle) in everything() {
        let instance = Instance {
            wizard: Some(table.wizards[0].id),
            ..Instance::new(spectacle, Target::Unit(Id(0)))
        };
        let release = spectacle.release.iter().map(|cue| (cue, true));
        let abiding = [&spectacle.linger, &spectacle.mark, &spectacle.pulse].into_iter().flatten();
        for (cue, is_once) in release.chain(abiding.map(|cue| (cue, false))) {
            let at = |cue: &Cue, share: f32| {
                let progress = is_once.then(|| cue.when.0.lerp(cue.when.1, share));
                let now = Instant {
                    progress,
                    seconds: share * 3.0,
                    strength: 1.0,
                    rng: CosmeticRng::new(1),
                    slot: 0,
                };
                picture(|canvas| {
                    instance.play(std::slice::from_ref(cue), canvas, (&table, &ground), now)
                })
            };
            let shares = [0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9];
            let forwards = shares.map(|share| at(cue, share));
            assert!(forwards.iter().any(|it| !it.is_empty()), "{name}: {cue:?} is unseen");
            assert!(forwards.iter().flatten().all(|corner| corner.is_finite()), "{name}: {cue:?}");
            assert!(at(cue, shares[3]) == forwards[3], "{name}: {cue:?} cannot be sought");
        }
    }
}

#[test]
fn the_rift_stays_open_until_the_last_daemon_has_come_through() {
    let (mut battle, mut stage) = the_veil();
    let mut arrivals = Vec::new();
    for seed in 0..3 {
        while !stage.is_idle() {
            stage.advance(0.25);
        }
        assert!(opener_of_rift(&stage).is_some(), "it is shut while daemons wait to be placed");
        let answer = Player::Quick.choose(&battle, seed).unwrap();
        stage.cue(battle.answer(answer).unwrap());
        stage.advance(0.0);
        let Some(What::Deployed { unit, .. }) = stage.beat.as_ref().map(|beat| &beat.event.what)
        else {
            panic!("no daemon arrives");
        };
        assert_eq!(stage.lingering().map(|(_, strength)| strength), Some(1.0));
        arrivals.push(stage.table().unit(*unit).unwrap().name.to_string());
    }
    assert_eq!(arrivals, ["Bloodletters", "Flamers", "Greater Daemon of Khorne"]);
    stage.skip();
    assert!(stage.lingering().is_none());
}

/// The spectacle of the last event of a lesson that is like this.
fn shown_in(lesson: &str, is_wanted: fn(&What) -> bool) -> Instance {
    let lesson = lesson::open(&Library::default(), lesson, Variant::default()).unwrap();
    let events: Vec<_> =
        lesson.scenes.iter().flat_map(|it| it.skipped.iter().chain(&it.events)).cloned().collect();
    let nth = events.iter().rposition(|event| is_wanted(&event.what)).unwrap();
    let stage = Stage::after(lesson.scenario.clone(), &events[..nth]);
    Instance::of_event(&stage.table(), &events[nth]).unwrap()
}

#[test]
fn the_conjured_dead_rise_from_the_ground() {
    let arrival = shown_in("NECRO-DWELLERS", |what| matches!(what, What::Deployed { .. }));
    assert_eq!(arrival.spectacle.entrance, Entrance::Rise);
}

#[test]
fn a_spells_flame_flashes_in_its_true_form_and_the_spells_hue() {
    let flash =
        shown_in("DARK-STREAM", |what| matches!(what, What::Blast { burst: Burst::Spell, .. }));
    assert!(matches!(flash.target, Target::Form(Form::Flame { .. })));
    assert_eq!(flash.hue, Hue::Purple);
}
