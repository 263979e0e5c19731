//! A trade of characteristics: the wizard's player lowers one, and the opponent raises another.

use strum::IntoEnumIterator;

use super::{Origin, Work, enchant, then};
use crate::{
    content::{Change, Stat, Until, Whom},
    rules::{Answer, Play, Topic},
};

pub(super) fn trade(
    play: &mut Play,
    origin: &Origin,
    lowered: Option<Stat>,
    answer: Option<Answer>,
) -> Option<()> {
    let wizard = origin.wizard(play)?;
    match (answer, lowered) {
        (Some(Answer::Trade(lowered)), None) => then(play, origin, Work::Raise { lowered }),
        (Some(Answer::Trade(raised)), Some(lowered)) => {
            let changes = vec![Change::Add(lowered, -1), Change::Add(raised, 1)];
            enchant::modify(play, origin, Whom::Caster, (changes, Until::EndOfGame))?;
        }
        _ => {
            let (side, verb) = match lowered {
                None => (origin.player, "loses"),
                Some(_) => (origin.opponent(play), "gains"),
            };
            let held = |&stat: &Stat| wizard.profile.line_for(stat)[stat] > 0;
            let stats = Stat::iter().filter(held).filter(|&stat| Some(stat) != lowered);
            let question = format!("{} {verb} a point of which characteristic?", wizard.name);
            let options = stats.map(Answer::Trade).collect();
            play.offer_to(side, &wizard, (Topic::Trade, origin.rule()), question, options);
        }
    }
    Some(())
}
