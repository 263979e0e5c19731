//! Fanatics: templates that are let loose, and then answer to nobody (SR-FANATIC).

use super::{Origin, lasting, limits::room_for_an_effect, sweep::carry};
use crate::{
    content::{Change, Effect, Going, Moment, Purpose, Until, Veil, Whirl},
    geometry::{Facing, Shape, Vector, farthest},
    rules::{Answer, Ask, Form, Lasting, Play, Reading, Table, Topic, Unit, What, rule},
};

const DIAMETER: f64 = 1.0;
/// How far from its unit it lands.
const THROWN: f64 = 3.0;
/// The ways round its unit that are tried, on each hand, and the degrees between them.
const WAYS: (u8, f64) = (12, 15.0);

/// Where it lands: as nearly towards the nearest enemy as there is room.
fn landing(table: &Table, unit: &Unit) -> Option<Vector> {
    let enemy = Table::nearest(unit, table.enemies_of(unit.side))?;
    let (tray, ahead) = (unit.footprint(), Facing::along(enemy.centre() - unit.centre()));
    let turns = (0..=WAYS.0).flat_map(|nth| [1.0, -1.0].map(|hand| hand * f64::from(nth) * WAYS.1));
    let mut spots = turns.flat_map(|turn| {
        let way = ahead.turned(turn).forward();
        let edge = tray.nearest(unit.centre() + way * tray.size().length());
        [THROWN, DIAMETER].map(|inches| edge + way * inches)
    });
    spots.find(|&spot| {
        let disc = Shape::disc(spot, DIAMETER);
        table.bounds().contains(&disc)
            && !is_fatal(table, &disc)
            && table.bodies().all(|it| !it.footprint().touches(&disc))
            && table.templates.iter().all(|it| !it.form.touches(&disc))
    })
}

fn is_fatal(table: &Table, ground: &Shape) -> bool {
    let mut rough = table.patches().filter(|it| it.going > Going::Open || it.is_low_obstacle());
    rough.any(|patch| patch.shape.overlaps(ground))
}

pub(super) fn unleash(play: &mut Play, origin: &Origin, whirl: Whirl) -> Option<()> {
    let (bearer, table) = (origin.wizard(play)?, play.table());
    let Some(spot) = landing(&table, table.body(&bearer)) else {
        play.tell(rule::SR_FANATIC, bearer.id, "there is no room to let one loose");
        return None;
    };
    room_for_an_effect(play, origin)?;
    let form = Form::Disc { centre: spot.into(), diameter: DIAMETER };
    let moves = Change::On(Moment::AnyCompulsoryMoves, vec![Effect::Whirl(whirl)]);
    lasting::place(play, origin, (form, Going::Open, Veil::Clear), (vec![moves], Until::EndOfGame));
    Some(())
}

/// In the turn of its release it is aimed at a unit, and after that it goes at random.
pub(super) fn whirl(
    play: &mut Play,
    origin: &Origin,
    whirl: &Whirl,
    answer: Option<Answer>,
) -> Option<()> {
    let (table, id) = (play.table(), origin.parent?);
    let from = table.template(id)?.form.centre();
    let mut enemies: Vec<_> = table.enemies_of(origin.source.side).collect();
    let is_aimed = table.lasting(id)?.since == table.status.clock.turn && !enemies.is_empty();
    let way = match answer {
        Some(Answer::Pick(target)) => Facing::along(table.unit(target)?.centre() - from),
        None if is_aimed => {
            let gap = |unit: &Unit| unit.footprint().gap_to(from);
            enemies.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
            let options = enemies.iter().map(|it| Answer::Pick(it.id)).collect();
            let question = "at whom is the fanatic aimed?".to_owned();
            let ask = Ask::Choose { topic: Topic::Aim, about: Some(id), options };
            play.ask(origin.player, rule::SR_FANATIC, question, ask);
            return Some(());
        }
        _ => origin.throw(Purpose::Scatter).scatter(play, Reading::Arrow).0,
    };
    let roll = origin.throw(Purpose::Distance).expression(play, whirl.distance);
    let is_double = matches!(roll.dice[..], [one, other] if one == other);
    let (table, rolled) = (play.table(), f64::from(roll.count()));
    let track = |inches: f64| Shape::line(from, from + way.forward() * inches, DIAMETER);
    let inches = if is_double { 0.0 } else { farthest(rolled, |it| !is_fatal(&table, &track(it))) };
    let is_over = is_double || inches < rolled;
    carry(play, origin, (way, inches), is_over, &[whirl.strike()]);
    if is_over && play.table().lasting(id).is_some() {
        let text = match is_double {
            true => "the fanatic rolls a double, and is no more",
            false => "the fanatic hits rough ground, and is no more",
        }
        .to_owned();
        play.emit(rule::SR_FANATIC, What::Told { unit: None, text });
        lasting::end(play, rule::SR_FANATIC, id);
    }
    Some(())
}

impl Lasting {
    pub fn whirl(&self) -> Option<&Whirl> {
        let mut effects = self.acts_at(Moment::AnyCompulsoryMoves).flatten();
        effects.find_map(|it| if let Effect::Whirl(whirl) = it { Some(whirl) } else { None })
    }
}
