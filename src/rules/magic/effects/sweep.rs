//! Templates that move, and strike the units in their way.

use super::{Origin, lasting, queue};
use crate::{
    content::{Course, DiceExpr, Effect, Going, Moment, Purpose},
    geometry::{Facing, TOLERANCE},
    rules::{
        Answer, Ask, Play, Reading, Topic, What,
        magic::{Passage, nexus, passage},
        rule,
    },
};

/// Moves the acting template, on past anything that it would stop in unless it `settles`.
pub(super) fn carry(
    play: &mut Play,
    origin: &Origin,
    (way, inches): (Facing, f64),
    settles: bool,
    strike: &[Effect],
) -> Option<()> {
    let table = play.table();
    let form = origin.form(&table)?;
    let passage = passage(&table, &form, way, inches, settles);
    let beyond = passage.form.centre() - (form.centre() + way.forward() * inches);
    if beyond.length() > TOLERANCE {
        let instead = match beyond.normalize().dot(way.forward()) {
            0.99.. => "goes on to the far side",
            ..-0.99 => "stops short",
            _ => "shifts aside",
        };
        let text = format!("{} cannot end there, and {instead}", origin.source.name);
        play.emit(origin.rule(), What::Told { unit: None, text });
    }
    follow(play, origin, way, passage, strike)
}

pub(super) fn follow(
    play: &mut Play,
    origin: &Origin,
    way: Facing,
    Passage { form, struck, leaves_the_table }: Passage,
    strike: &[Effect],
) -> Option<()> {
    let effect = origin.parent?;
    play.emit(origin.rule(), What::TemplateMoved { effect, form });
    let moving = Origin { heading: Some(way), ..origin.outliving(&play.table()) };
    let crossed =
        play.table().lasting(effect).into_iter().flat_map(|it| it.acts_at(Moment::Crossed));
    let strike: Vec<_> = strike.iter().chain(crossed.flatten()).cloned().collect();
    for unit in struck {
        queue(play, &moving.at(unit), &strike);
    }
    if leaves_the_table {
        lasting::end(play, rule::WIND_EDGE_TEMPLATE, effect);
    }
    Some(())
}

pub(super) fn slide(
    play: &mut Play,
    origin: &Origin,
    (distance, longest): (DiceExpr, f64),
    strike: &[Effect],
    answer: Option<Answer>,
) -> Option<()> {
    let effect = play.table().template(origin.parent?)?.id;
    match answer {
        None => {
            let question = format!("move or reshape the {}?", origin.source.name);
            let ask = Ask::Slide { effect, distance, longest };
            play.ask(origin.player, origin.rule(), question, ask);
        }
        Some(Answer::Slide(way)) => {
            let inches = origin.throw(Purpose::Distance).total(play, distance).max(0);
            carry(play, origin, (way, inches.into()), false, strike)?;
        }
        Some(Answer::Reshape(form)) => {
            play.emit(origin.rule(), What::TemplateMoved { effect, form })
        }
        Some(_) => {}
    }
    Some(())
}

pub(super) fn fly(
    play: &mut Play,
    origin: &Origin,
    most: f64,
    strike: &[Effect],
    answer: Option<Answer>,
) -> Option<()> {
    let template = play.table().template(origin.parent?)?.clone();
    match answer {
        None => {
            let question = format!("where does the {} fly?", origin.source.name);
            play.ask(
                origin.player,
                origin.rule(),
                question,
                Ask::Fly { effect: template.id, most },
            );
        }
        Some(Answer::Fly(spot)) => {
            let by = spot.vector() - template.form.centre();
            carry(play, origin, (Facing::along(by), by.length()), false, strike)?;
        }
        Some(_) => {}
    }
    Some(())
}

pub(super) struct Drift {
    pub distance: DiceExpr,
    pub course: Course,
    pub doubled: bool,
    pub settles: bool,
}

impl Drift {
    pub(super) fn resolve(
        self,
        play: &mut Play,
        origin: &Origin,
        strike: &[Effect],
        answer: Option<Answer>,
    ) -> Option<()> {
        let table = play.table();
        let template = table.template(origin.parent?)?;
        // Nothing can stand in an impassable template.
        let settles = self.settles && template.going != Going::Impassable;
        let lure = nexus::lure(&table, template.id).filter(|_| self.course == Course::Lured);
        let way = match (lure, answer) {
            (Some((nexus, _)), None) => {
                let question = format!(
                    "does the {} head for {nexus}? If not, it moves at random",
                    origin.source.name
                );
                let options = vec![Answer::Agree, Answer::Done];
                let ask = Ask::Choose { topic: Topic::Drift, about: origin.parent, options };
                play.ask(origin.player, origin.rule(), question, ask);
                return Some(());
            }
            (Some((_, way)), Some(Answer::Agree)) => way,
            _ if self.course == Course::Scatter => {
                let (way, stays) = origin.throw(Purpose::Scatter).scatter(play, Reading::Scatter);
                (!stays).then_some(way)?
            }
            _ => origin.throw(Purpose::Scatter).scatter(play, Reading::Arrow).0,
        };
        let (fold, note) = if self.doubled { (2.0, ", doubled") } else { (1.0, "") };
        let throw = origin.throw(Purpose::Distance).basis(format!("{}{note}", origin.source.name));
        let inches = f64::from(throw.total(play, self.distance).max(0)) * fold;
        carry(play, origin, (way, inches), settles, strike)
    }
}
