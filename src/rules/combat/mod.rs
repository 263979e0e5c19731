//! The Combat phase: each melee is fought, decided and followed up in turn.

mod attacks;
mod challenge;
mod contact;
mod crumble;
mod crush;
mod defeat;
mod fight;
mod fighters;
mod lance;
mod parting;
mod pursuit;
mod result;
mod stations;
mod strikers;
mod targets;

pub use attacks::{Blow, blows, to_hit, weapons};
use bevy_ecs::prelude::*;
pub use contact::melees;
pub(super) use contact::{engage, engage_all_touched};
pub use crush::{Crush, Weight, crushes};
pub use defeat::{Defeat, break_outcome};
pub(super) use fight::score_overkill;
pub use result::standing;
use serde::{Deserialize, Serialize};
pub(super) use stations::{line_up, retire};
pub use strikers::harm;

use super::{
    Action, ActionKind, Aftermath, Answer, Ask, Condition, Deed, Id, Play, Round, Table, Topic,
    What, ability,
    agenda::Task,
    magic::{self, Occasion},
    rule, special,
};
use crate::content::{Cue, Side, Weapon};

/// Where a step names a melee, it lists the units and characters that began the round in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Pick,
    /// These two name a character, who takes a file of the front rank or a side of its unit.
    File(Id),
    Station(Id),
    ThinOut(Id),
    Wield(Id),
    Brace(Id),
    Direct(Id, Weight),
    Crush(Vec<Id>, Weight),
    Challenge {
        melee: Vec<Id>,
        sides: Vec<Side>,
    },
    /// These two name the challenger.
    Accept(Id),
    Disgrace(Id),
    Favour(Id),
    SingleOut(Id),
    /// Finds who strikes next, at this Initiative or lower.
    Count {
        melee: Vec<Id>,
        initiative: u8,
    },
    Assail(Id),
    Divide(targets::Division),
    Strike(Vec<Blow>),
    Decide(Vec<Id>),
    Crumble {
        unit: Id,
        margin: i16,
    },
    Test(result::Outcome),
    Defeat(defeat::Defeat),
    Part {
        melee: Vec<Id>,
        winner: Side,
    },
    Intend {
        unit: Id,
        options: Vec<Aftermath>,
    },
    /// These two name winners, once the losers have moved.
    GoAfter(Vec<Id>),
    SetOff(Id),
    Pursue(Id),
    Chase(pursuit::Chase),
    Close(Vec<Id>),
}

pub(super) fn begin(mut play: Play) {
    contact::close_gaps(&mut play);
    challenge::stand_down(&mut play);
    play.then(Step::Pick);
}

pub(super) fn resolve(In(task): Task<Step>, mut play: Play) {
    match task {
        (Step::Pick, Some(Answer::Fight(unit))) => {
            open(&mut play, unit);
            play.then(Step::Pick);
        }
        (Step::Pick, _) => {
            let table = play.table();
            let unfought = melees(&table).into_iter().filter(|melee| is_unfought(&table, melee));
            let options =
                unfought.filter_map(|melee| melee.first().copied().map(Answer::Fight)).collect();
            let (side, ask) =
                (play.active(), Ask::Choose { topic: Topic::Melee, about: None, options });
            play.ask(side, rule::TURN_SEQ, "which combat is fought next?", ask);
        }
        (Step::Wield(id), Some(Answer::Wield(weapon))) => {
            play.note(id, |deeds| deeds.round.weapon = weapon)
        }
        (Step::Wield(id), _) => {
            let Some(unit) = play.unit(id) else { return };
            let options = weapons(&play.table(), &unit).into_iter().map(Answer::Wield).collect();
            let question = format!("which weapon for {}?", unit.name);
            play.offer(&unit, (Topic::Weapon, rule::COMBAT_TARGET), question, options);
        }
        (Step::Brace(id), _) => fight::brace(&mut play, id),
        (Step::Favour(id), answer) => targets::favour(&mut play, id, answer),
        (Step::SingleOut(id), answer) => targets::single_out(&mut play, id, answer),
        (Step::Divide(division), answer) => division.resolve(&mut play, answer),
        (Step::Count { melee, initiative }, _) => fight::count_down(&mut play, melee, initiative),
        (Step::Assail(wizard), None) => {
            let Some(unit) = play.unit(wizard) else { return };
            if magic::casters(&play.table(), unit.side, Occasion::Combat).contains(&wizard) {
                let question = format!("{} may cast an assailment", unit.name);
                play.ask(unit.player, rule::WIND_ASSAILMENT, question, Ask::Assail { wizard });
            }
        }
        (Step::Assail(wizard), Some(Answer::Cast(cast))) => {
            magic::attempt(&mut play, cast);
            play.then(Step::Assail(wizard));
        }
        (Step::Assail(_), Some(_)) => {}
        (Step::Strike(blows), _) => fight::strike_together(&mut play, blows),
        (Step::Decide(melee), _) => result::decide(&mut play, &melee),
        (Step::Intend { unit, options }, answer) => {
            pursuit::intend(&mut play, unit, &options, answer)
        }
        (Step::GoAfter(winners), _) => pursuit::go_after(&mut play, &winners),
        (Step::SetOff(unit), _) => pursuit::set_off(&mut play, unit),
        (Step::Pursue(unit), answer) => pursuit::follow(&mut play, unit, answer),
        (Step::Chase(chase), answer) => chase.resolve(&mut play, answer),
        (Step::File(character), answer) => stations::choose_file(&mut play, character, answer),
        (Step::Station(character), answer) => {
            stations::join_the_fight(&mut play, character, answer)
        }
        (Step::ThinOut(unit), answer) => stations::thin_out(&mut play, unit, answer),
        (Step::Direct(id, weight), answer) => crush::direct(&mut play, id, weight, answer),
        (Step::Crush(melee, weight), _) => crush::crush(&mut play, &melee, weight),
        (Step::Challenge { melee, sides }, answer) => {
            challenge::issue(&mut play, melee, &sides, answer)
        }
        (Step::Accept(challenger), answer) => challenge::accept(&mut play, challenger, answer),
        (Step::Disgrace(challenger), answer) => challenge::disgrace(&mut play, challenger, answer),
        (Step::Crumble { unit, margin }, _) => crumble::crumble(&mut play, unit, margin),
        (Step::Test(outcome), _) => outcome.test(&mut play),
        (Step::Defeat(defeat), answer) => defeat.resolve(&mut play, answer),
        (Step::Part { melee, winner }, _) => parting::part(&mut play, &melee, winner),
        (Step::Close(melee), _) => {
            for id in melee {
                play.note(id, |deeds| (deeds.round, deeds.bloodied) = (Round::default(), 0));
                play.set_condition(rule::CHAR_MELEE, id, Condition::Retired(false));
            }
            contact::close_gaps(&mut play);
            challenge::stand_down(&mut play);
        }
    }
}

/// A pursuer that has met a fresh enemy does not make a melee for this turn.
fn is_unfought(table: &Table, melee: &[Id]) -> bool {
    let fresh = |id| table.unit(id).filter(|unit| !unit.deeds.has(Deed::Fought));
    let mut units = melee.iter().filter_map(|&id| fresh(id));
    units.any(|unit| unit.engagement.contacts.iter().any(|contact| fresh(contact.enemy).is_some()))
}

fn open(play: &mut Play, unit: Id) {
    let ids =
        melees(&play.table()).into_iter().find(|melee| melee.contains(&unit)).unwrap_or_default();
    let play = &mut *play.begin(Action::new(ActionKind::Combat, rule::COMBAT_ORDER));
    if lance::blunt(play, &ids) {
        contact::close_gaps(play);
    }
    let units: Vec<_> = ids.iter().filter_map(|&id| play.unit(id)).collect();
    play.emit(rule::COMBAT_ORDER, What::MeleeBegan { units: ids.clone() });
    for unit in &units {
        play.mark(unit, Deed::Fought);
        for enemy in units
            .iter()
            .filter(|it| unit.engagement.contacts.iter().any(|contact| contact.enemy == it.id))
        {
            special::quails(play, unit, enemy);
        }
    }
    for unit in units.iter().filter(|it| it.deeds.has(Deed::PursuedIn)) {
        if let Some(target) = unit.deeds.charged.and_then(|it| play.unit(it.target)) {
            ability::cue_party(play, Cue::Charging, unit, Some(target.id));
            ability::cue_party(play, Cue::Charged, &target, Some(unit.id));
        }
    }
    for unit in &units {
        ability::cue_party(play, Cue::Fighting, unit, unit.foe());
    }
    let melee: Vec<_> = units.iter().flat_map(|unit| unit.party()).collect();
    let mut sides = vec![Side::Red, Side::Blue, Side::Neutral];
    sides.sort_by_key(|&side| side != play.active());
    let (active, inactive): (Vec<_>, Vec<_>) =
        units.iter().partition(|it| it.side == play.active());
    let guests = inactive.into_iter().chain(active).flat_map(|unit| &unit.company.guests);
    let crushing = |weight| {
        let directions = melee.iter().map(move |&id| Step::Direct(id, weight));
        directions.chain([Step::Crush(melee.clone(), weight)])
    };
    let strikes_late = melee
        .iter()
        .filter_map(|&id| play.table().unit(id))
        .any(|it| it.profile.arms.iter().any(Weapon::follows_stomps));
    let steps = guests
        .map(|guest| Step::Station(guest.id))
        .chain(ids.iter().copied().map(Step::ThinOut))
        .chain(melee.iter().copied().map(Step::Wield))
        .chain(ids.iter().copied().map(Step::Brace))
        .chain(crushing(Weight::Impact))
        .chain([
            Step::Challenge { melee: melee.clone(), sides },
            Step::Count { melee: melee.clone(), initiative: 10 },
        ])
        .chain(crushing(Weight::Stomp))
        .chain(strikes_late.then(|| Step::Count { melee: melee.clone(), initiative: 0 }));
    for step in steps {
        play.then(step);
    }
    play.then(Step::Decide(melee.clone()));
    play.then(Step::Close(melee));
}
