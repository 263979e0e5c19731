//! Spells that are out of their wizard's hands (MISCAST-24, MISCAST-35, WIND-EDGE-COMPELLED).

use super::{Step, attempt};
use crate::{
    content::{Change, Purpose, Requirement},
    rules::{
        Answer, Cast, Id, Play, Threat, Throw, Topic, Unit,
        magic::{
            Occasion, Power, compulsion::compulsion, counterspell::is_live, lasting, most_points,
            power, release::Attempt, repertoire::check_able, targets::Aiming,
        },
        rule,
    },
};

/// Queues the compulsions that are due. One that needs a unit to have moved comes `late`.
fn call(play: &mut Play, occasion: Occasion, late: bool, concerned: impl Fn(&Unit) -> bool) {
    let table = play.table();
    let is_due = |unit: &Unit| {
        let aiming = compulsion(&table, unit.id).and_then(|it| Aiming::new(&table, unit.id, it));
        aiming.is_some_and(|it| {
            let waits =
                occasion == Occasion::Moves && it.tier.needs.contains(&Requirement::HasMoved);
            Occasion::of(it.spell.kind, occasion.threat()) == Some(occasion) && waits == late
        })
    };
    for wizard in table.ids(|unit| unit.is_on_table() && concerned(unit) && is_due(unit)) {
        play.then(Step::Compel { wizard, against: occasion.threat().cloned().map(Box::new) });
    }
}

pub(super) fn compel(play: &mut Play, occasion: Occasion, wizard: Option<Id>) {
    let active = play.active();
    let caster = occasion.threat().and_then(|threat| play.any_unit(threat.wizard));
    call(play, occasion, false, |unit| match (wizard, &caster) {
        (Some(wizard), _) => unit.id == wizard,
        (_, Some(caster)) => unit.is_enemy_of(caster),
        _ => unit.side == active,
    });
}

pub(super) fn compel_after_moves(play: &mut Play) {
    let active = play.active();
    call(play, Occasion::Moves, true, |unit| unit.side == active);
}

/// Picks the target at random, friend or enemy alike.
pub(super) fn aim(play: &mut Play, id: Id, against: Option<Threat>) {
    let table = play.table();
    let Some((wizard, formula)) = play.unit(id).zip(compulsion(&table, id).cloned()) else {
        return;
    };
    let Some(aiming) = Aiming::new(&table, id, &formula) else { return };
    let Some(occasion) = Occasion::of(aiming.spell.kind, against.as_ref()) else { return };
    let able = matches!(power(&table, id, &formula.spell), Ok(Power::Wizard(_)))
        && check_able(&table, id, &formula.spell, formula.tier, occasion).is_ok()
        && against.as_ref().is_none_or(|threat| is_live(&table, threat));
    if !able {
        return;
    }
    let (name, aims) = (aiming.spell.name.clone(), aiming.wildly().aims(occasion).collect());
    let throw = Throw::new(rule::MISCAST_35, Purpose::RandomChoice, wizard.player);
    match throw.basis(format!("The target of {name}")).pick(play, aims) {
        Some(aim) => {
            let attempt = Attempt { cast: formula.cast(id, aim), against, player: wizard.player };
            let play = &mut *play.begin(attempt.action());
            play.tell(rule::MISCAST_35, id, format!("cannot help casting {name}"));
            play.then(Step::Pay(Box::new(attempt)));
        }
        None if against.is_some() => {}
        None => play.tell(rule::WIND_EDGE_COMPELLED, id, format!("has nothing to cast {name} at")),
    }
}

pub(super) fn pay(play: &mut Play, Attempt { cast, against, .. }: Attempt, answer: Option<Answer>) {
    if let Some(Answer::Cast(cast)) = answer {
        return attempt(play, cast, against);
    }
    let (table, scenario) = (play.table(), play.scenario());
    let Some((wizard, spell)) = play.unit(cast.wizard).zip(scenario.spell(&cast.spell)) else {
        return;
    };
    let occasion = Occasion::of(spell.kind, against.as_ref());
    let most = occasion.map_or(0, |occasion| most_points(&table, &cast, occasion));
    let options = (0..=most).map(|points| Answer::Cast(Cast { points, ..cast.clone() })).collect();
    let target = cast.aim.unit().filter(|&target| target != wizard.id);
    let on = target.map(|target| format!(" on {}", table.name(target))).unwrap_or_default();
    let question = format!("{} must cast {}{on}. With how many points?", wizard.name, spell.name);
    play.offer(&wizard, (Topic::Compelled, rule::MISCAST_35), question, options);
}

/// Whether a wizard who is about to cast gives in to a temptation, which is then spent.
pub(super) fn succumbs(play: &mut Play, wizard: &Unit) -> bool {
    let Some(&temptation) = lasting::causing(&play.table(), wizard, &Change::Tempted).first()
    else {
        return false;
    };
    let nerve = play.table().own_nerve(wizard);
    let roll = nerve.test(play, wizard, rule::MISCAST_24, Purpose::LeadershipTest);
    lasting::end(play, rule::MISCAST_24, temptation);
    !roll.succeeded()
}

pub(super) fn tempt(play: &mut Play, attempt: Attempt, answer: Option<Answer>) {
    if let Some(Answer::Cast(cast)) = answer {
        play.tell(rule::MISCAST_24, cast.wizard, "casts at the enemy's bidding");
        return Attempt { cast, ..attempt }.declare(play);
    }
    let (Attempt { cast, against, player }, table) = (attempt, play.table());
    let Some(aiming) = Aiming::new(&table, cast.wizard, &cast.formula()) else { return };
    let occasion = Occasion::of(aiming.spell.kind, against.as_ref());
    let aims = occasion.into_iter().flat_map(|occasion| aiming.aims(occasion));
    let mut options: Vec<_> = aims.map(|aim| Answer::Cast(Cast { aim, ..cast.clone() })).collect();
    if options.is_empty() && cast.aim.unit().is_none() {
        options.push(Answer::Cast(cast.clone()));
    }
    let (wizard, name) = (aiming.wizard.clone(), aiming.spell.name.clone());
    if options.is_empty() {
        play.note_effort(wizard.id, |efforts| efforts.attempted.push(cast.spell.clone()));
        return play.tell(
            rule::WIND_EDGE_COMPELLED,
            wizard.id,
            format!("{name} has no target, and fails"),
        );
    }
    let question = format!("{} gives in to temptation. Where does {name} go?", wizard.name);
    play.offer_to(player, &wizard, (Topic::Retarget, rule::MISCAST_24), question, options);
}
