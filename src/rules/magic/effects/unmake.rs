//! The ruin of one magic item.

use super::{Origin, Work, queue, then};
use crate::{
    content::{Change, Effect, Until, Whom},
    rules::{Answer, Play, Topic},
};

/// Asks of each of the target's items in turn. The last needs no asking.
pub(super) fn offer(
    play: &mut Play,
    origin: &Origin,
    nth: usize,
    answer: Option<Answer>,
) -> Option<()> {
    let (target, table) = (origin.target(play)?, play.table());
    let items = target.profile.items.iter().filter(|it| !table.is_unmade(&target, it));
    let items: Vec<_> = items.map(|it| it.name.clone()).collect();
    let item = items.get(nth)?.clone();
    match answer {
        None if nth + 1 < items.len() => {
            let question = format!("unmake {item}, and not {}?", items[nth + 1..].join(" or "));
            let (wizard, topic) = (origin.wizard(play)?, (Topic::Whether, origin.rule()));
            play.offer_to(
                origin.player,
                &wizard,
                topic,
                question,
                vec![Answer::Agree, Answer::Done],
            );
        }
        None | Some(Answer::Agree) => {
            let changes = vec![Change::Unmade(item)];
            queue(
                play,
                origin,
                &[Effect::Modify { on: Whom::Target, changes, until: Until::EndOfGame }],
            );
        }
        Some(_) => then(play, origin, Work::Unmake(nth + 1)),
    }
    Some(())
}
