//! Whom a model may strike, and its player's say in that (COMBAT-TARGET, CHAR-MELEE).

use serde::{Deserialize, Serialize};

use super::{
    Blow, Step,
    attacks::gathered,
    fighters::{Fighter, fighters, keeps_out},
    strikers::strikers,
};
use crate::{
    content::Officer,
    geometry::Shape,
    rules::{Answer, Id, Play, Table, Topic, Unit, Who, rule},
};

/// What an attack is directed at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Unit(Id),
    /// A character, or a regiment's champion.
    Notable(Id),
}

impl Mark {
    pub fn id(self) -> Id {
        let (Self::Unit(id) | Self::Notable(id)) = self;
        id
    }

    pub fn is_champion(self, target: &Unit) -> bool {
        matches!(self, Self::Notable(_)) && !target.profile.character
    }
}

/// The characters and champions in a unit's enemies that can be singled out, with their bases.
pub(super) fn notables(table: &Table, unit: &Unit) -> Vec<(Id, Shape)> {
    let base = |hero: &Unit| {
        if hero.company.host.is_some() {
            return Some(hero.footprint());
        }
        let places = hero.has_officer(Officer::Champion).then(|| hero.places())?;
        let place = places.into_iter().find(|it| it.who == Who::Officer(Officer::Champion))?;
        (hero.formation.models > 1).then(|| place.base(hero.placement.pose))
    };
    let enemies = unit.engagement.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    let heroes = enemies.flat_map(|enemy| table.party(enemy));
    let free = heroes.filter(|it| !keeps_out(table, it) && table.status.rival(it.id).is_none());
    free.filter_map(|hero| Some((hero.id, base(hero)?))).collect()
}

/// All that a model may strike, with the one that it has been told to first.
pub(super) fn marks(member: &Unit, fighter: &Fighter, notables: &[(Id, Shape)]) -> Vec<Mark> {
    if let Some(rival) = fighter.rival {
        return vec![Mark::Notable(rival)];
    }
    let touched = notables.iter().filter(|(_, base)| fighter.base.touches(base));
    let mut marks: Vec<_> =
        fighter.enemies().map(Mark::Unit).chain(touched.map(|it| Mark::Notable(it.0))).collect();
    let chosen = &member.deeds.round.singles_out;
    marks.sort_by_key(|&mark| {
        chosen.iter().position(|&id| mark == Mark::Notable(id)).unwrap_or(usize::MAX)
    });
    marks
}

/// The models that fight for one character, or for a unit's own troopers.
fn own_fighters(table: &Table, member: &Unit) -> Vec<Fighter> {
    let body = table.body(member);
    let mut own = fighters(table, body);
    own.retain(|it| {
        it.rival.is_none() && it.member(table, body).is_some_and(|it| it.id == member.id)
    });
    own
}

/// Whether there is more than one thing in its melee that a unit might strike.
pub(super) fn may_have_a_choice(table: &Table, unit: &Unit) -> bool {
    unit.engagement.contacts.len() > 1 || !notables(table, unit).is_empty()
}

/// Dividing is offered where there are attacks enough to divide.
fn dividing(table: &Table, member: &Unit, choosers: &[Fighter]) -> Option<Answer> {
    let attacks = choosers.iter().flat_map(|fighter| {
        strikers(member, fighter).flat_map(|striker| striker.attacks(table, fighter.part))
    });
    (attacks.map(|(count, _)| count).sum::<u16>() > 1).then_some(Answer::Agree)
}

/// Asks which unit is struck by the models that are equally near to two.
pub(super) fn favour(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some(member) = play.unit(id) else { return };
    match answer {
        Some(Answer::Pick(enemy)) => play.note(id, |deeds| deeds.round.favours = Some(enemy)),
        Some(_) => play.note(id, |deeds| deeds.round.divides = true),
        None => {
            let table = play.table();
            let mut torn = own_fighters(&table, &member);
            torn.retain(|fighter| !fighter.others.is_empty());
            let enemies =
                table.body(&member).engagement.contacts.iter().map(|contact| contact.enemy);
            let near = enemies.filter(|&id| torn.iter().any(|it| it.enemies().any(|it| it == id)));
            let options = near.map(Answer::Pick).chain(dividing(&table, &member, &torn)).collect();
            let question = format!("{} can reach two enemies. Which is struck?", member.name);
            play.offer(&member, (Topic::Foe, rule::COMBAT_TARGET), question, options);
        }
    }
}

/// Asks whether the models that touch a character or a champion strike at it.
pub(super) fn single_out(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some(member) = play.unit(id).filter(|it| !it.deeds.round.divides) else { return };
    match answer {
        Some(Answer::SingleOut(hero)) => {
            play.note(id, |deeds| deeds.round.singles_out.push(hero));
            play.then(Step::SingleOut(id));
        }
        Some(Answer::Agree) => play.note(id, |deeds| deeds.round.divides = true),
        Some(_) => {}
        None => {
            let table = play.table();
            let notables = notables(&table, table.body(&member));
            let mut free = own_fighters(&table, &member);
            free.retain(|fighter| {
                let marks = marks(&member, fighter, &notables);
                matches!(marks[..], [Mark::Unit(_), .., Mark::Notable(_)])
            });
            let touched =
                notables.iter().filter(|(_, base)| free.iter().any(|it| it.base.touches(base)));
            let options = std::iter::once(Answer::Done)
                .chain(touched.map(|it| Answer::SingleOut(it.0)))
                .chain(dividing(&table, &member, &free))
                .collect();
            let question =
                format!("{} can reach a character or champion. Single one out?", member.name);
            play.offer(&member, (Topic::SingleOut, rule::CHAR_MELEE), question, options);
        }
    }
}

/// The attacks of one Initiative, while those that may be divided are shared out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Division {
    settled: Vec<Blow>,
    /// Each has two targets or more, and the first takes what the others leave.
    open: Vec<Vec<Blow>>,
}

impl Division {
    pub(super) fn of(handfuls: Vec<Vec<Blow>>) -> Self {
        let (open, settled): (Vec<_>, Vec<_>) = handfuls.into_iter().partition(|it| it.len() > 1);
        Self { settled: settled.concat(), open }
    }

    pub(super) fn resolve(mut self, play: &mut Play, answer: Option<Answer>) {
        let Some(ways) = self.open.first_mut() else {
            return play.then(Step::Strike(gathered(self.settled)));
        };
        let Some(Answer::Attacks(attacks)) = answer else { return ask_for_a_share(play, ways) };
        self.settled.push(Blow { attacks, ..ways.remove(1) });
        ways.iter_mut().for_each(|blow| blow.attacks -= attacks);
        if ways.len() == 1 {
            self.settled.extend(self.open.remove(0));
        }
        play.then(Step::Divide(self));
    }
}

/// Asks how many of some attacks go to their second target. An even share is the usual answer.
fn ask_for_a_share(play: &mut Play, ways: &[Blow]) {
    let (table, blow) = (play.table(), &ways[1]);
    let Some(striker) = table.any_unit(blow.unit).cloned() else { return };
    let name = |blow: &Blow| match blow.attack.at_champion {
        true => table.hero_name(blow.target),
        false => table.name(blow.target).to_owned(),
    };
    let rest: Vec<_> = ways.iter().take(1).chain(&ways[2..]).map(name).collect();
    let question = format!(
        "how many attacks by {} go to {}? {} in all, and the rest go to {}",
        blow.by,
        name(blow),
        blow.attacks,
        rest.join(" or ")
    );
    let even = blow.attacks / ways.len() as u16;
    let counts = std::iter::once(even).chain((0..=blow.attacks).filter(|&count| count != even));
    let options = counts.map(Answer::Attacks).collect();
    play.offer(&striker, (Topic::Divide, rule::COMBAT_TARGET), question, options);
}
