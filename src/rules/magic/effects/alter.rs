//! Characteristics that are changed by a roll.

use serde::{Deserialize, Serialize};

use super::{Origin, Work, enchant, then};
use crate::{
    content::{Change, DiceExpr, Purpose, Stat, Until, Whom},
    rules::{Answer, Play, Topic},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Alteration {
    pub on: Whom,
    /// Those that are settled come first.
    pub stats: Vec<Stat>,
    pub settled: usize,
    pub wanted: usize,
    pub by: DiceExpr,
    pub down: bool,
    pub until: Until,
}

impl Alteration {
    pub fn resolve(
        mut self,
        play: &mut Play,
        origin: &Origin,
        answer: Option<Answer>,
    ) -> Option<()> {
        if let Some(Answer::Trade(stat)) = answer {
            let nth = self.stats.iter().position(|&it| it == stat)?;
            self.stats.swap(self.settled, nth);
            self.settled += 1;
            then(play, origin, Work::Alter(self));
        } else if self.settled < self.wanted && self.wanted < self.stats.len() {
            let wizard = play.any_unit(origin.source.wizard)?;
            let verb = if self.down { "lower" } else { "raise" };
            let whose =
                origin.target(play).map(|it| format!(" of {}", it.name)).unwrap_or_default();
            let question =
                format!("which characteristic{whose} does {} {verb}?", origin.source.name);
            let options = self.stats[self.settled..].iter().copied().map(Answer::Trade).collect();
            play.offer_to(origin.player, &wizard, (Topic::Alter, origin.rule()), question, options);
        } else {
            let by = origin.throw(Purpose::Outcome).total(play, self.by) as i8;
            let by = if self.down { -by } else { by };
            let changes = self.stats[..self.wanted].iter().map(|&stat| Change::Add(stat, by));
            enchant::modify(play, origin, self.on, (changes.collect(), self.until))?;
        }
        Some(())
    }
}
