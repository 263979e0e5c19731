//! Effects that fall on one model of a unit (ABILITY-SINGLE).

use serde::{Deserialize, Serialize};

use super::{Origin, queue};
use crate::{
    content::{Effect, Officer},
    rules::{
        Answer, Attack, Id, Play, Table, Topic, Unit, Who,
        damage::{Hits, Pool, Toll, strike},
        rule,
    },
};

/// The one model of a regiment that is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub unit: Id,
    pub is_champion: bool,
}

impl Origin {
    /// In a challenge with a regiment, what falls on it falls on its champion.
    pub(in crate::rules) fn at_the_champion(self, table: &Table) -> Self {
        let target = self.aim.as_ref().and_then(|aim| table.unit(aim.unit()?));
        let target = target.filter(|it| it.has_officer(Officer::Champion));
        Self { model: target.map(|it| Model { unit: it.id, is_champion: true }), ..self }
    }

    /// Aimed at the model that stands in one place of a unit.
    pub(super) fn at_model(&self, unit: &Unit, who: Who) -> Self {
        match who {
            Who::Character(id) => Self { model: None, ..self.at(id) },
            _ => {
                let is_champion = who == Who::Officer(Officer::Champion);
                let model = Model { unit: unit.id, is_champion };
                Self { model: (!unit.profile.character).then_some(model), ..self.at(unit.id) }
            }
        }
    }

    pub(super) fn model_of(&self, unit: &Unit) -> Option<Model> {
        self.model.filter(|it| it.unit == unit.id)
    }
}

impl Model {
    pub(super) fn pool(self, unit: &Unit) -> Pool {
        if self.is_champion { Pool::Champion } else { Pool::of(unit, false) }
    }

    /// The hits land one at a time, until it falls.
    pub(super) fn hit(self, play: &mut Play, hits: Hits) -> Toll {
        let standing = |play: &Play| play.unit(self.unit).map(|it| it.formation.models);
        let attack = Attack { at_champion: self.is_champion, ..hits.attack };
        let (before, mut all) = (standing(play), Toll::default());
        for _ in 0..hits.count {
            if standing(play) == before {
                all.lost +=
                    strike(play, self.unit, &Hits { count: 1, attack, ..hits.clone() }).lost;
            }
        }
        all
    }
}

/// A duellist has only its rival to pick.
fn options(table: &Table, bearer: Id, body: &Unit) -> Vec<Answer> {
    if let Some(rival) = table.status.rival(bearer).filter(|&it| body.party().any(|id| id == it)) {
        return vec![Answer::SingleOut(rival)];
    }
    let is_free = |it: &&Unit| !table.is_retired(it) && table.status.rival(it.id).is_none();
    let notables = table.party(body).filter(is_free);
    let notables = notables.filter(|it| it.id != body.id || it.has_officer(Officer::Champion));
    [Answer::Done].into_iter().chain(notables.map(|it| Answer::SingleOut(it.id))).collect()
}

pub(super) fn pick(
    play: &mut Play,
    origin: &Origin,
    effects: &[Effect],
    answer: Option<Answer>,
) -> Option<()> {
    let (body, table) = (origin.target_body(play)?, play.table());
    let (id, is_champion) = match answer {
        Some(Answer::SingleOut(id)) => (id, true),
        Some(_) => (body.id, false),
        None => {
            let options = options(&table, origin.source.wizard, &body);
            let (bearer, question) = (
                play.any_unit(origin.source.wizard)?,
                format!("on whom does {} fall?", origin.source.name),
            );
            play.offer_to(
                origin.player,
                &bearer,
                (Topic::Victim, rule::ABILITY_SINGLE),
                question,
                options,
            );
            return Some(());
        }
    };
    let model = Some(Model { unit: id, is_champion })
        .filter(|_| table.unit(id).is_some_and(|it| !it.profile.character));
    queue(play, &Origin { model, ..origin.at(id) }, effects);
    Some(())
}
