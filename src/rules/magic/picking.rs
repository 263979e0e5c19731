//! Spells that are picked from several lores, as a coven's are (WIND-PICK).

use serde::{Deserialize, Serialize};

use super::{course, learning::teach};
use crate::{
    content::{Change, ChangeKind, Lore, Pick, Picking, Purpose, RuleId, Spell},
    rules::{Answer, Id, Play, Reading, Table, Throw, Topic, rule},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub wizard: Id,
    /// The lores that its player has declined to roll on.
    declined: usize,
}

pub(super) fn picking(table: &Table, id: Id) -> Option<Picking> {
    let picks = |it: &Change| if let Change::Picks(it) = it { Some(it.clone()) } else { None };
    table.values(table.any_unit(id)?, ChangeKind::Picks, picks).pop()
}

impl Step {
    pub fn new(wizard: Id) -> Self {
        Self { wizard, declined: 0 }
    }

    pub(super) fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        let (id, scenario, magic) = (self.wizard, play.scenario(), play.magic());
        let (Picking { lores, spells }, unit) = (picking(&play.table(), id)?, play.any_unit(id)?);
        let lores: Vec<_> = lores.iter().filter_map(|key| scenario.lores.get(key)).collect();
        let mut known = play.wizard(id)?.spells;
        let (open, wanted): (Vec<&Spell>, _) = match spells {
            Pick::Any(wanted) => (lores.iter().flat_map(|it| it.under(magic)).collect(), wanted),
            Pick::Signatures(wanted) => {
                (lores.iter().filter_map(|it| Some(it.roster(magic)?.signature)).collect(), wanted)
            }
            Pick::Rolled => return self.roll(play, &lores, answer),
        };
        if let Some(Answer::Swap { spell, .. }) = answer {
            known.push(spell);
            teach(play, id, rule::WIND_PICK, known);
            play.then(course::Step::Pick(self));
        } else if known.len() < wanted.into() {
            let new = open.into_iter().map(|it| &it.id).filter(|it| !known.contains(it));
            let slot = known.len() as u8;
            let learn = |spell: &RuleId| Answer::Swap { wizard: id, slot, spell: spell.clone() };
            let options: Vec<_> = new.map(learn).collect();
            let question = format!("which spell does {} know?", unit.name);
            options.first()?;
            play.offer(&unit, (Topic::Learn, rule::WIND_PICK), question, options);
        }
        Some(())
    }

    fn roll(self, play: &mut Play, lores: &[&Lore], answer: Option<Answer>) -> Option<()> {
        let (id, lore) = (self.wizard, lores.get(self.declined)?);
        let (unit, roster) = (play.any_unit(id)?, lore.roster(play.magic())?);
        let has_rolled = !play.wizard(id)?.spells.is_empty();
        let others: Vec<_> = lores[self.declined + 1..].iter().map(|it| &it.name[..]).collect();
        match answer {
            Some(Answer::Swap { spell, .. }) => teach(play, id, rule::WIND_PICK, vec![spell]),
            Some(_) if has_rolled => {}
            None if has_rolled => {
                let swap = Answer::Swap { wizard: id, slot: 0, spell: roster.signature.id.clone() };
                let question =
                    format!("this is the spell of {}. Trade it for the signature?", unit.name);
                play.offer(
                    &unit,
                    (Topic::Spells, rule::WIND_PICK),
                    question,
                    vec![Answer::Done, swap],
                );
            }
            None if !others.is_empty() => {
                let question = format!(
                    "does {} roll on {}, and not {}?",
                    unit.name,
                    lore.name,
                    others.join(" or ")
                );
                let options = vec![Answer::Agree, Answer::Done];
                play.offer(&unit, (Topic::Whether, rule::WIND_PICK), question, options);
            }
            Some(Answer::Done) => {
                play.then(course::Step::Pick(Self { declined: self.declined + 1, ..self }))
            }
            _ => {
                let throw = Throw::by(&unit, rule::WIND_PICK, Purpose::SpellGeneration);
                let face = *throw.basis(&lore.name).roll(play, 1, Reading::Faces).dice.first()?;
                teach(
                    play,
                    id,
                    rule::WIND_PICK,
                    vec![roster.faces[usize::from(face) - 1].id.clone()],
                );
                play.then(course::Step::Pick(self));
            }
        }
        Some(())
    }
}
