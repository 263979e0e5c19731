//! The whole battle as one drawing, in which each piece says at which steps it is seen. The
//! page's script only shows, hides and slides them, so it never handles a name.

use std::collections::BTreeMap;

use super::{Layer, Piece, Sheet};
use crate::{
    report::{
        account::{Account, Episode, Kind, Trace},
        svg::{At, Drawing},
    },
    rules::Tableau,
};

struct Sprite {
    first: usize,
    /// The first step at which it is gone.
    until: usize,
    /// The way by which it comes, in its first step.
    path: String,
}

/// The drawing, and the episode that each of its steps shows.
pub fn reel<'a>(account: &'a Account) -> (Drawing, Vec<&'a Episode>) {
    let scenario = account.scenario();
    let (sheet, mut tableau) = (Sheet::whole(scenario), Tableau::muster(scenario));
    let (mut steps, mut sprites) = (Vec::new(), BTreeMap::<(Layer, String), Vec<Sprite>>::new());
    for (nth, episode) in account.episodes.iter().enumerate() {
        account.events[episode.events.clone()].iter().for_each(|event| tableau.show(event));
        let next = account.episodes.get(nth + 1);
        let worth_a_step = match episode.kind {
            Kind::SetUp => next.is_none_or(|next| next.kind != Kind::SetUp),
            _ => {
                next.is_none()
                    || !episode.lines.is_empty()
                    || !episode.traces.is_empty()
                    || !account.captions(&episode.events).is_empty()
            }
        };
        if !worth_a_step {
            continue;
        }
        let (step, traces) = (steps.len(), episode.traces.iter().collect::<Vec<_>>());
        for piece in
            sheet.pieces(scenario, &tableau, &traces).into_iter().filter(|it| !it.markup.is_empty())
        {
            let path = path(&sheet, episode, &piece);
            let lives = sprites.entry((piece.layer, piece.markup)).or_default();
            match lives.last_mut().filter(|it| it.until >= step && path.is_empty()) {
                Some(sprite) => sprite.until = step + 1,
                None => lives.push(Sprite { first: step, until: step + 1, path }),
            }
        }
        steps.push(episode);
    }
    let sprites = sprites.iter().flat_map(|(key, lives)| lives.iter().map(move |life| (key, life)));
    let markup = sprites.map(|((_, markup), Sprite { first, until, path })| {
        let hidden = if *first == 0 { "" } else { r#" display="none""# };
        format!(r#"<g data-steps="{first} {until}"{path}{hidden}>{markup}</g>"#)
    });
    (sheet.keyed("The battle, step by step".to_owned(), &markup.collect::<String>()), steps)
}

/// An attribute with the places and facings through which a piece's unit passed, if it moved.
fn path(sheet: &Sheet, episode: &Episode, piece: &Piece) -> String {
    let paths = episode.traces.iter().filter_map(|trace| match trace {
        Trace::Move { unit, path, .. } if piece.unit == Some(*unit) => Some(path),
        _ => None,
    });
    let stops = paths.flatten().map(|pose| {
        let turn = if piece.layer == Layer::Troops { pose.facing.in_degrees() } else { 0.0 };
        format!("{},{turn:.0}", At(sheet.at(pose.at.vector())))
    });
    match stops.collect::<Vec<_>>() {
        stops if stops.len() < 2 => String::new(),
        stops => format!(r#" data-path="{}""#, stops.join(" ")),
    }
}
