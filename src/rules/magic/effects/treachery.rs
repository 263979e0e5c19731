//! A unit that turns its own weapons on itself (MISCAST-51).

use serde::{Deserialize, Serialize};

use super::{Origin, Work, queue, then};
use crate::{
    content::{Amount, AttackKind, Effect, Harm, Officer, Purpose, Whom},
    rules::{
        Answer, Attack, Id, Play, Table, Topic, Unit, combat,
        damage::{Hits, strike},
    },
};

/// Hits that the opponent is sharing among a unit's models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Brawl {
    harm: Harm,
    hits: u16,
    /// For each hit so far, who takes it and whether that is a champion.
    given: Vec<(Id, bool)>,
    if_wounded: Vec<Effect>,
}

/// The hit of each kind of model in a unit, its characters aside.
fn blows(table: &Table, unit: &Unit) -> Vec<(String, Harm)> {
    let (profile, weapon) = (&unit.profile, combat::weapons(table, unit).first().copied());
    let champion = profile.champion.iter().filter(|_| unit.has_officer(Officer::Champion));
    let lines = std::iter::once((&profile.name, &profile.stats, weapon))
        .chain(champion.map(|it| (&it.name, &it.stats, weapon)))
        .chain(profile.mount.iter().map(|it| (&it.name, &it.stats, None)));
    let mut blows: Vec<_> = lines
        .map(|(name, stats, weapon)| {
            (name.clone(), combat::harm(table, unit, stats, weapon, false))
        })
        .collect();
    blows.dedup_by(|one, other| one.1 == other.1);
    blows
}

pub(super) fn turn_on_itself(
    play: &mut Play,
    origin: &Origin,
    (on, count): (Whom, Amount),
    if_wounded: &[Effect],
) {
    let units = origin.subjects(play, on);
    if units.is_empty() && origin.wizard(play).is_some() {
        play.tell(origin.rule(), origin.source.wizard, "has no friends in range to turn");
    }
    for unit in units {
        let hits = origin.amount(play, count, &unit);
        let blows = if hits > 0 { blows(&play.table(), &unit) } else { Vec::new() };
        let throw = origin.throw(Purpose::RandomChoice).basis("Whose blows fall");
        let Some((name, harm)) = throw.pick(play, blows) else { continue };
        play.tell(origin.rule(), unit.id, format!("struck by the blows of its own {name}"));
        let brawl = Brawl { harm, hits, given: Vec::new(), if_wounded: if_wounded.to_vec() };
        then(play, &origin.at(unit.id), Work::Assign(brawl));
    }
}

impl Brawl {
    pub(super) fn assign(
        mut self,
        play: &mut Play,
        origin: &Origin,
        answer: Option<Answer>,
    ) -> Option<()> {
        let unit = origin.target(play)?;
        match answer {
            Some(Answer::Pick(model)) => self.given.push((model, false)),
            Some(_) => self.given.push((unit.id, true)),
            None => {
                let champion =
                    unit.has_officer(Officer::Champion).then_some(Answer::SingleOut(unit.id));
                let options = unit.party().map(Answer::Pick).chain(champion).collect();
                let (nth, hits) = (self.given.len() + 1, self.hits);
                let question = format!("who in {} takes hit {nth} of {hits}?", unit.name);
                let side = origin.opponent(play);
                play.offer_to(side, &unit, (Topic::Assign, origin.rule()), question, options);
                return Some(());
            }
        }
        if self.given.len() < self.hits.into() {
            then(play, origin, Work::Assign(self));
        } else {
            self.land(play, origin);
        }
        Some(())
    }

    fn land(mut self, play: &mut Play, origin: &Origin) {
        self.given.sort();
        let mut lost = 0;
        for share in self.given.chunk_by(|one, other| one == other) {
            let (victim, at_champion) = share[0];
            let hits =
                Hits::new(share.len() as u16, &self.harm, None, Attack::new(AttackKind::Blow));
            lost += strike(play, victim, &hits.at_champion(at_champion)).lost;
        }
        if lost > 0 {
            queue(play, origin, &self.if_wounded);
        }
    }
}
