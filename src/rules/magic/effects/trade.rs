//! A trade of characteristics: the wizard's player lowers one, and the opponent raises another.

use strum::IntoEnumIterator;

use super::{Step, lasting};
use crate::{
    content::{Change, Stat, Until},
    rules::{Answer, Ask, Bearers, Play, Source, Topic},
};

pub(super) fn trade(
    play: &mut Play,
    source: &Source,
    lowered: Option<Stat>,
    answer: Option<Answer>,
) {
    let Some(wizard) = play.unit(source.wizard) else { return };
    match (answer, lowered) {
        (Some(Answer::Trade(lowered)), None) => {
            play.then(Step::Raise { source: Box::new(source.clone()), lowered });
        }
        (Some(Answer::Trade(raised)), Some(lowered)) => {
            let changes = vec![Change::Add(lowered, -1), Change::Add(raised, 1)];
            let on = Bearers::Units(vec![wizard.id]);
            lasting::begin(play, source, on, (changes, Until::EndOfGame), None);
        }
        _ => {
            let (side, verb) = match lowered {
                None => (wizard.player, "loses"),
                Some(_) => (wizard.player.opponent(), "gains"),
            };
            let stats = Stat::iter().filter(|&stat| Some(stat) != lowered && stat != Stat::W);
            let options = stats.map(Answer::Trade).collect();
            let ask = Ask::Choose { topic: Topic::Trade, about: Some(wizard.id), options };
            let question = format!("{} {verb} a point of which characteristic?", wizard.name);
            play.ask(side, source.rule.clone(), question, ask);
        }
    }
}
