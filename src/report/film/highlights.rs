//! The best moments, cut to a length.

use super::{Director, Shot, director::joined, titles};
use crate::report::account::{Chapter, Episode, Kind};

/// The most seconds of action in one scene.
const LONGEST_ACTION: f64 = 5.0;
/// The lengths from which a film has room for its result, its title, and the armies deploying.
const ROOM_FOR_RESULT: f64 = 8.0;
const ROOM_FOR_TITLE: f64 = 12.0;
const ROOM_FOR_ARMIES: f64 = 60.0;

struct Scene {
    kind: Kind,
    shots: Vec<Shot>,
}

/// `whole` is the full film, which is hurried instead if its scenes are too few to fill the time.
pub(super) fn of(
    director: &Director,
    chapters: &[&Chapter],
    seconds: f64,
    whole: Vec<Shot>,
) -> Vec<Shot> {
    let (account, first, last) = (director.account, chapters[0], chapters[chapters.len() - 1]);
    let mut shots = titles::opening(account, first);
    if seconds < ROOM_FOR_ARMIES {
        shots.truncate(usize::from(seconds >= ROOM_FOR_TITLE));
        shots.iter_mut().for_each(|title| title.hold = 2.0);
    } else if first.clock.turn == 0 {
        shots.extend(director.deployment(first).into_iter().filter(|it| !it.beats.is_empty()));
    }
    let result =
        (seconds >= ROOM_FOR_RESULT).then(|| Shot { hold: 2.5, ..titles::result(account, last) });

    let episodes = chapters.iter().flat_map(|chapter| account.episodes_of(chapter));
    let scenes = episodes.filter_map(|episode| scene(director, episode)).collect();
    let room = seconds - length(&shots) - length(result.as_slice());
    let Some(best) = best(scenes, room) else { return stretched(whole, seconds) };
    shots.extend(best.into_iter().flat_map(|scene| scene.shots).chain(result));
    stretched(joined(shots), seconds)
}

/// An episode in brief, with its two weightiest sentences. Nothing if there is nothing to tell.
fn scene(director: &Director, episode: &Episode) -> Option<Scene> {
    let mut lines: Vec<_> = episode.lines.iter().collect();
    lines.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let least = lines.first().map_or(0.0, |line| line.weight / 4.0);
    lines.truncate(2);
    lines
        .retain(|line| line.weight >= least && !matches!(episode.kind, Kind::SetUp | Kind::Result));
    lines.sort_by_key(|line| line.event);
    let mut shots =
        director.scene(episode, &lines, &director.framing(std::slice::from_ref(episode)));
    let action: f64 = shots.iter().flat_map(|shot| &shot.beats).sum();
    let beats = shots.iter_mut().flat_map(|shot| &mut shot.beats);
    beats.for_each(|beat| *beat *= (LONGEST_ACTION / action).min(1.0));
    shots.last_mut()?.hold += 0.3;
    let shots: Vec<_> = shots.into_iter().map(Shot::held).collect();
    let is_told = !lines.is_empty() || shots.iter().any(|shot| shot.words.quoted);
    is_told.then_some(Scene { kind: episode.kind, shots })
}

/// The weightiest scenes that about fill the room, in order. Each counts for less if others of
/// its kind are in already. Nothing if they are too few.
fn best(mut scenes: Vec<Scene>, mut room: f64) -> Option<Vec<Scene>> {
    let mut chosen = Vec::<Scene>::new();
    loop {
        let worth = |scene: &Scene| {
            let repeats = chosen.iter().filter(|other| other.kind == scene.kind).count();
            scene.shots.iter().map(|shot| shot.weight).fold(0.0, f64::max) / (1 + repeats) as f64
        };
        let next =
            (0..scenes.len()).max_by(|&a, &b| worth(&scenes[a]).total_cmp(&worth(&scenes[b])));
        let next = scenes.swap_remove(next?);
        let seconds = length(&next.shots);
        if room < seconds / 3.0 && !chosen.is_empty() {
            chosen.sort_by_key(|scene| scene.shots[0].first);
            return Some(chosen);
        }
        room -= seconds;
        chosen.push(next);
    }
}

fn length(shots: &[Shot]) -> f64 {
    shots.iter().map(Shot::seconds).sum()
}

fn stretched(mut shots: Vec<Shot>, seconds: f64) -> Vec<Shot> {
    let by = seconds / length(&shots);
    shots.iter_mut().for_each(|shot| shot.stretch(by));
    shots
}
