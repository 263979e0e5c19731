//! A player that looks no further than the next roll. It prices every choice in army points.

mod attack;
mod gunnery;
mod manoeuvre;
mod melee;
mod outlook;
mod spells;

pub(super) use attack::charges;
pub(super) use manoeuvre::{MoveOption, marching_order, move_options};

use super::Caution;
use crate::{
    content::{Category, Side, Special, Stat},
    rules::{
        Aftermath, Answer, Ask, Battle, Id, Prompt, Reaction, Table, Topic, Unit, setup::Site,
    },
};

pub(super) fn choose(battle: &Battle, prompt: &Prompt, caution: Caution) -> Option<Answer> {
    let (table, ask) = (&battle.table(), &prompt.ask);
    let wish = match ask {
        Ask::Choose { topic, about, options } => {
            spells::pick(table, prompt, caution).or_else(|| pick(table, *topic, *about, options))
        }
        Ask::Deploy { site: site @ (Site::Flow { .. } | Site::Leap { .. }), units } => {
            units.first().and_then(|&unit| spells::flow(table, prompt.side, unit, *site))
        }
        Ask::Deploy { .. } => Some(Answer::DeployTheRest),
        Ask::Fly { effect, most } => spells::fly(table, *effect, *most),
        Ask::Describe { .. } => None,
        Ask::Channel { wizards } => spells::channel(table, wizards, caution),
        Ask::Conjure { .. } | Ask::Assail { .. } | Ask::Counter { .. } => {
            spells::cast(table, ask, caution)
        }
        Ask::Charge { .. } => attack::charge(table, ask),
        Ask::Move { .. } => {
            spells::cast(table, ask, caution).or_else(|| manoeuvre::order(table, ask))
        }
        Ask::MoveAgain { .. } => {
            attack::charge(table, ask).or_else(|| manoeuvre::order(table, ask))
        }
        Ask::Reform { unit } => manoeuvre::face_the_enemy(table, *unit),
        Ask::Shoot { .. } => {
            spells::cast(table, ask, caution).or_else(|| gunnery::shoot(table, ask))
        }
        Ask::Slide { effect, distance, .. } => {
            spells::slide(table, prompt.side, *effect, *distance)
        }
    };
    let mut wishes = wish.into_iter().chain([Answer::Done]);
    wishes.find(|wish| battle.check(wish).is_ok()).or_else(|| battle.candidates().pop())
}

/// The option with the greatest gain, if that is any gain at all. The first wins a tie.
fn best<T>(options: impl IntoIterator<Item = (f64, T)>) -> Option<T> {
    let gainful = options.into_iter().filter(|(gain, _)| *gain > 0.0);
    gainful.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, option)| option)
}

fn units<'a>(table: &Table<'a>, ask: &Ask) -> impl Iterator<Item = &'a Unit> {
    ask.units().iter().filter_map(|&id| table.unit(id))
}

/// It does more harm with its missiles than it would in a fight.
fn is_a_shooter(table: &Table, unit: &Unit) -> bool {
    let fierce = matches!(unit.profile.troop.category(), Category::Chariot | Category::Monster)
        || table.stat(unit, Stat::A) > 1;
    unit.is_war_machine() || (unit.profile.usual_missile().is_some() && !fierce)
}

/// A character who is safer in a unit, or behind one.
fn is_frail(unit: &Unit) -> bool {
    unit.is_lone() && unit.skirmishes()
}

/// What a unit and its characters would give away if they were destroyed.
fn worth(table: &Table, unit: &Unit) -> f64 {
    let bounty = if is_daemons_turn(table) { 0.0 } else { 100.0 };
    table.party(unit).map(|it| price(table, it) + bounty * f64::from(it.general)).sum()
}

/// Daemons are out to kill as many models as they can, whoever's they are (MISCAST-VEIL-TURN).
fn is_daemons_turn(table: &Table) -> bool {
    table.status.clock.side == Side::Neutral
}

/// What a unit's own models are worth in all.
fn price(table: &Table, unit: &Unit) -> f64 {
    const A_LIFE: f64 = 20.0;
    match unit.points {
        _ if is_daemons_turn(table) => A_LIFE * f64::from(unit.mustered),
        // A conjured unit gives away nothing, but is of some use.
        0 => 0.5 * f64::from(unit.profile.points) * f64::from(unit.mustered),
        points => points.into(),
    }
}

/// What so many wounds on its troopers are worth.
fn harm(table: &Table, unit: &Unit, wounds: f64) -> f64 {
    let all = f64::from(unit.mustered) * f64::from(table.stat(unit, Stat::W).max(1));
    wounds.min(table.wounds_left(unit).into()) * price(table, unit) / all
}

/// The options come with the usual one first, so only the reasons to depart from it are here.
fn pick(table: &Table, topic: Topic, about: Option<Id>, options: &[Answer]) -> Option<Answer> {
    let unit = about.and_then(|id| table.unit(id));
    let timid = unit.is_some_and(|it| is_frail(it) && table.wizard(it.id).is_some());
    let elusive =
        unit.is_some_and(|it| table.has(it, Special::FeignedFlight) && is_a_shooter(table, it));
    let overruns = options.contains(&Answer::Aftermath(Aftermath::Overrun));
    let gain = |option: &Answer| match option {
        Answer::Charge { unit, target } => {
            let pair = table.unit(*unit).zip(table.unit(*target));
            pair.and_then(|(unit, target)| attack::charge_option(table, unit, target))
                .map_or(0.0, |it| it.gain)
        }
        Answer::ShootWith(shot) => gunnery::gain_with(table, shot).unwrap_or(0.0),
        Answer::React(Reaction::Flee) => (timid || elusive).into(),
        Answer::React(Reaction::FireAndFlee(_)) => 2.0,
        Answer::Nominate(hero) => melee::duel_gain(table, topic, *hero),
        // A wizard is the one enemy worth turning aside for.
        Answer::SingleOut(character) => table.wizard(*character).is_some().into(),
        Answer::Aftermath(Aftermath::Restrain) => (timid || overruns).into(),
        _ => 0.0,
    };
    best(options.iter().map(|option| (gain(option), option))).or(options.first()).cloned()
}
