//! Carries out the vocabulary in which spells, miscasts and abilities act.

mod alter;
mod ambush;
mod burst;
mod choosing;
mod conjure;
mod crawl;
pub(super) mod displace;
mod enchant;
mod harm;
mod leap;
mod limits;
pub(super) mod mirror;
mod nerve;
mod origin;
mod ray;
mod restore;
mod retreat;
mod shove;
mod single;
mod square;
mod summon;
mod sweep;
mod swoop;
mod tables;
mod trade;
mod treachery;
mod unmake;
pub(super) mod whirl;

use bevy_ecs::prelude::*;
pub use choosing::Reached;
pub(super) use choosing::pick;
pub use origin::{Origin, Reach};
use serde::{Deserialize, Serialize};

use super::{channelling, counterspell, generation, lasting, miscast, opposition, singular};
use crate::{
    content::{DiceExpr, Effect, Stat},
    rules::{Aim, Answer, Id, Play, Retreat, agenda::Task, movement, setup::Site, shooting},
};

/// Of a `ForEach`.
const MOST_REPEATS: u16 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step(Box<(Origin, Work)>);

/// An effect, or the rest of one that has begun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Work {
    Effect(Effect),
    /// The second half of a trade of characteristics.
    Raise {
        lowered: Stat,
    },
    Assign(treachery::Brawl),
    /// The feature of this name crawls.
    Crawl {
        feature: String,
        distance: DiceExpr,
    },
    /// A template's charge, once its target has reacted.
    Dive {
        movement: u8,
        strike: Vec<Effect>,
    },
    /// Daemons are set down: by the opponent, or with no site in their wizard's place.
    Emerge {
        unit: Id,
        site: Option<Site>,
    },
    Describe(String),
    /// The player picks the target of these effects.
    Pick {
        among: Vec<Id>,
        effects: Vec<Effect>,
    },
    Alter(alter::Alteration),
    /// The target of a `Leap` is set down.
    Land {
        site: Site,
        hurts: bool,
    },
    /// A conjured unit is.
    Appear {
        unit: Id,
        site: Site,
    },
    /// The target's item of this number may be the one unmade.
    Unmake(usize),
    /// The target has left its unit, and is set down.
    Flow(Site),
    /// The target leaves a unit that lacks a rule which both or neither must have.
    Segregate,
}

fn then(play: &mut Play, origin: &Origin, work: Work) {
    play.then(Step(Box::new((origin.clone(), work))));
}

pub(in crate::rules) fn queue(play: &mut Play, origin: &Origin, effects: &[Effect]) {
    for effect in effects {
        then(play, origin, Work::Effect(effect.clone()));
    }
}

/// Sets down a unit that has just been summoned: where the opponent chooses on a site, or with
/// none as near as it can be to its pose.
pub(super) fn emerge(play: &mut Play, origin: &Origin, unit: Id, site: Option<Site>) {
    then(play, origin, Work::Emerge { unit, site });
}

pub(in crate::rules) fn resolve(In((Step(step), answer)): Task<Step>, mut play: Play) {
    let ((origin, work), play) = (*step, &mut play);
    if !origin.is_live(&play.table()) {
        return;
    }
    let origin = &origin;
    let _: Option<()> = match work {
        Work::Effect(effect) => work_out(play, origin, effect, answer),
        Work::Raise { lowered } => trade::trade(play, origin, Some(lowered), answer),
        Work::Assign(brawl) => brawl.assign(play, origin, answer),
        Work::Crawl { feature, distance } => crawl::crawl(play, origin, &feature, distance),
        Work::Dive { movement, strike } => swoop::dive(play, origin, movement, &strike),
        Work::Emerge { unit, site } => summon::emerge(play, origin, unit, site, answer),
        Work::Pick { among, effects } => choosing::ask(play, origin, among, &effects, answer),
        Work::Alter(alteration) => alteration.resolve(play, origin, answer),
        Work::Land { site, hurts } => leap::land(play, origin, (site, hurts), answer),
        Work::Appear { unit, site } => conjure::appear(play, origin, unit, site, answer),
        Work::Unmake(nth) => unmake::offer(play, origin, nth, answer),
        Work::Flow(site) => shove::set_down(play, origin, site, answer),
        Work::Segregate => displace::segregate(play, origin),
        Work::Describe(suggested) => tables::describe(play, origin, suggested, answer),
    };
}

/// An effect that finds its wizard, its target or its template gone comes to nothing.
fn work_out(
    play: &mut Play,
    origin: &Origin,
    effect: Effect,
    answer: Option<Answer>,
) -> Option<()> {
    match effect {
        Effect::Hits { on, count, harm: Some(harm), if_wounded } => {
            harm::hit(play, origin, (on, count), harm, &if_wounded);
        }
        Effect::Hits { on, count, harm: None, if_wounded } => {
            treachery::turn_on_itself(play, origin, (on, count), &if_wounded);
        }
        Effect::Blast { diameter, harm } => harm::blast(play, origin, diameter, harm)?,
        Effect::Scorch(harm) => harm::scorch(play, origin, harm)?,
        Effect::Lightning { within, count, harm } => {
            harm::lightning(play, origin, within, (count, harm), answer)?;
        }
        Effect::Doppelganger { count, half_strength, feeds } => {
            harm::doppelganger(play, origin, count, half_strength, feeds)?;
        }
        Effect::Wounds { on, count } => harm::wound(play, origin, on, count),
        Effect::Heal => harm::heal(play, origin)?,
        Effect::Restore { on, count } => restore::restore(play, origin, on, count),
        Effect::Slay(on) => harm::slay(play, origin, on),
        Effect::Bomb { diameter, harm, scatter, spares_friends } => {
            burst::Bomb { diameter, scatter, spares_friends }.drop(play, origin, harm)?
        }
        Effect::Flame(harm) => burst::flame(play, origin, harm)?,
        Effect::Tests { on, count, against, fail } => {
            nerve::tests(play, origin, (on, count), against, &fail)
        }
        Effect::Rouse(on) => nerve::rouse(play, origin, on),
        Effect::For { on, from_target, who, then } => {
            choosing::spread(play, origin, (on, from_target, &who), &then)?
        }
        Effect::Alter { on, stats, by, down, pick, until } => {
            let wanted = pick.map_or(stats.len(), usize::from);
            let alteration = alter::Alteration { on, stats, settled: 0, wanted, by, down, until };
            then(play, origin, Work::Alter(alteration))
        }
        Effect::Leap { within, clear, wholly, tumbles } => {
            leap::leap(play, origin, (within, clear, wholly), tumbles)?
        }
        Effect::Conjure { profile, count, within, from_target, wild } => {
            conjure::Conjuring { count, within, from_target, wild }.begin(play, origin, &profile)?
        }
        Effect::Stumble(on) => retreat::stumble(play, origin, on),
        Effect::GiveGround(on) => retreat::retreat(play, origin, on, Retreat::GiveGround),
        Effect::FallBack(on) => retreat::retreat(play, origin, on, Retreat::FallBack),
        Effect::Unleash(whirl) => whirl::unleash(play, origin, whirl)?,
        Effect::Whirl(whirl) => whirl::whirl(play, origin, &whirl, answer)?,
        Effect::Raise { who, within, clear } => {
            ambush::raise(play, origin, &who, (within, clear), answer)?
        }
        Effect::Disorder(on) => retreat::reckon_charge(
            play,
            origin,
            on,
            "its charge is disordered",
            retreat::disordered,
        ),
        Effect::Halt(on) => {
            retreat::reckon_charge(play, origin, on, "does not count as having charged", |_| None)
        }
        Effect::Momentum(on) => retreat::reckon_charge(
            play,
            origin,
            on,
            "counts as having charged",
            retreat::with_momentum,
        ),
        Effect::Quell { own } => enchant::quell(play, origin, own),
        Effect::ForEach(measure, effects) => {
            let target = play.any_unit(
                origin.aim.as_ref().and_then(Aim::unit).unwrap_or(origin.source.wizard),
            )?;
            let times = origin.measure(&play.table(), measure, &target).min(MOST_REPEATS);
            (0..times).for_each(|_| queue(play, origin, &effects));
        }
        Effect::Single(effects) => single::pick(play, origin, &effects, answer)?,
        Effect::Jam(on) => {
            origin.subjects(play, on).iter().for_each(|it| shooting::jam(play, it.id))
        }
        Effect::Unmake => unmake::offer(play, origin, 0, answer)?,
        Effect::Ray { length, harm, each, spares_friends } => {
            ray::shine(play, origin, length, (each, &harm), spares_friends)?
        }
        Effect::Retire => retreat::retire(play, origin)?,
        Effect::CallUp => movement::call_ambushers(play, origin.source.side),
        Effect::Lift(on, name) => enchant::lift(play, origin, on, &name),
        Effect::Rally(on) => nerve::rally(play, origin, on),
        Effect::Remove(on) => harm::remove(play, origin, on),

        Effect::Test { on, against, lowest, pass, fail } => {
            nerve::test(play, origin, on, (against, lowest), (&pass, &fail));
        }
        Effect::Panic { on, leadership, shakes_the_fearless, flight } => {
            nerve::panic(
                play,
                origin,
                on,
                nerve::Scare { leadership, shakes_the_fearless, flight },
            );
        }
        Effect::Haunt(on) => nerve::haunt(play, origin, on),
        Effect::Dismay => nerve::dismay(play, origin)?,

        Effect::Modify { on, changes, until } => {
            enchant::modify(play, origin, on, (changes, until))?
        }
        Effect::Cleanse { on, kind } => enchant::cleanse(play, origin, on, kind),
        Effect::Place { form, going, veil, until, changes } => {
            enchant::place(play, origin, (form, going, veil), (changes, until))?;
        }
        Effect::TradeStats => trade::trade(play, origin, None, answer)?,
        Effect::End => lasting::end(play, origin.rule(), origin.parent?),

        Effect::Slide { distance, longest, strike } => {
            sweep::slide(play, origin, (distance, longest), &strike, answer)?;
        }
        Effect::Drift { distance, course, doubled, settles, strike } => {
            sweep::Drift { distance, course, doubled, settles }
                .resolve(play, origin, &strike, answer)?;
        }
        Effect::Fly { most, strike } => sweep::fly(play, origin, most, &strike, answer)?,
        Effect::Swoop { movement, strike } => swoop::swoop(play, origin, movement, strike, answer)?,

        Effect::MoveAgain(haste) => shove::move_again(play, origin, haste)?,
        Effect::Push { distance, collision } => shove::push(play, origin, distance, &collision)?,
        Effect::Flow { within, clear, between } => {
            shove::flow(play, origin, (within, clear, between), answer)?
        }
        Effect::Scatter { distance, flickers } => {
            displace::scatter(play, origin, distance, flickers)?
        }
        Effect::Expel => displace::expel(play, origin)?,
        Effect::Ascend => displace::ascend(play, origin)?,
        Effect::Crawl(distance) => crawl::stir(play, origin, distance)?,
        Effect::Square(reach) => square::square(play, origin, reach)?,
        Effect::Mirror => mirror::split(play, origin)?,
        Effect::Fade => mirror::fade(play, origin)?,

        Effect::Host { kinds, doubles, triples } => {
            summon::host(play, origin, kinds, &doubles, triples)?;
        }
        Effect::Summon(profile, count) => summon::summon(play, origin, &profile, count)?,
        Effect::Possess(table) => {
            tables::roll_on(play, &Origin { possesses: true, ..origin.clone() }, &table)?;
        }

        Effect::Roll { dice, rows } => tables::roll(play, origin, dice, &rows)?,
        Effect::RollOn(table) => tables::roll_on(play, origin, &table)?,
        Effect::Offer { question, then } => tables::offer(play, origin, question, &then, answer)?,
        Effect::If { when, then, otherwise } => {
            let holds = tables::holds(&play.table(), origin, &when);
            queue(play, origin, if holds { &then } else { &otherwise });
        }
        Effect::Repeat(times, effects) => (0..times).for_each(|_| queue(play, origin, &effects)),
        Effect::ByAspect(lists) => tables::by_aspect(play, origin, &lists)?,
        Effect::Tell(text) => play.tell(origin.rule(), origin.source.wizard, text),
        Effect::Describe(lines) => tables::suggest(play, origin, lines)?,

        Effect::Singular(effect) => singular::work_out(play, origin, effect, answer)?,
        Effect::Miscast => miscast::roll_miscast(play, origin),
        Effect::MiscastResult(result) => miscast::suffer(play, origin, result),
        Effect::Winds(by) => channelling::shift(play, origin.rule(), by.into()),
        Effect::Dispel => counterspell::dispel(play, origin),
        Effect::Foil => opposition::foil_last(play, origin)?,
        Effect::Redirect(how) => counterspell::redirect(play, origin, how, answer),
        Effect::Enlighten => generation::enlighten(play, origin, answer),
    }
    Some(())
}
