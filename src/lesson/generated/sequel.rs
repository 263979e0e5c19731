//! What a lasting effect goes on to do, shown by playing on to where it tells.

use super::{ARCHERS, GOBLINS, ORCS, SWORDSMEN, WIZARD, say, spell::aimed};
use crate::{
    content::{Change, Checked, Effect, Kinds, Moment, Purpose, Side, Special, SubPhase},
    lesson::{
        Variant,
        rehearsal::Rehearsal,
        script::{Cue, Pinned, Step},
    },
    rules::{Answer, Id, Leg, shooting::Fire},
};

/// Dice that make magic do something worth watching.
pub fn dice(variant: Variant) -> Pinned {
    let test = if variant.passes { 2 } else { 6 };
    Pinned::from([
        (Purpose::CharacteristicTest, vec![test; 12]),
        (Purpose::LeadershipTest, [test, test - 1].repeat(4)),
        (Purpose::PanicTest, vec![test, test - 1]),
        (Purpose::ChargeRange, vec![6, 5, 4]),
        (Purpose::Dispel, vec![1, 2]),
        (Purpose::NumberOfHits, vec![4, 3, 4]),
        (Purpose::Distance, vec![5, 4, 3]),
        (Purpose::ToWound, vec![5, 6, 2, 4]),
        (Purpose::WardSave, vec![5, 2, 6]),
    ])
}

/// Whether some effect in a list, or within one, is of a kind.
pub fn any(effects: &[Effect], wanted: &dyn Fn(&Effect) -> bool) -> bool {
    effects.iter().any(|it| wanted(it) || it.branches().into_iter().any(|list| any(list, wanted)))
}

pub fn is_a_test(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Test { .. } | Effect::Tests { .. } | Effect::Panic { .. } | Effect::Haunt(_)
    )
}

pub fn play(rehearsal: &mut Rehearsal) -> Checked {
    let table = rehearsal.table();
    let bearing = |wanted: fn(&Change) -> bool, id: Id| {
        table.unit(id).is_some_and(|unit| !table.influences(unit, Kinds::ALL, wanted).is_empty())
    };
    let cursed = |change: &Change| matches!(change, Change::ShotsRebound);
    let (foe_exposed, friend_guarded) =
        (bearing(tells_on_shots, ORCS), bearing(tells_on_shots, SWORDSMEN));
    let (rebounds, haunted) = (bearing(cursed, GOBLINS), bearing(tells_on_casting, WIZARD));
    let stupid = bearing(|change| *change == Change::Grant(Special::Stupidity), ORCS);
    let mut changes = table.lastings.iter().flat_map(|lasting| &lasting.changes);
    let wakes =
        changes.find_map(|it| if let Change::On(moment, _) = it { falls(*moment) } else { None });
    let mut changes = table.lastings.iter().flat_map(|lasting| &lasting.changes);
    let lies_in_wait =
        changes.any(|it| matches!(it, Change::On(Moment::Crossed | Moment::Neared(_), _)));
    if foe_exposed {
        shoot(
            rehearsal,
            Side::Red,
            ARCHERS,
            ORCS,
            "While it lasts, the Archers shoot at the Orcs.",
        )?;
    }
    if let Some((side, sub_phase)) = wakes.or(stupid.then_some((Side::Blue, SubPhase::StartOfTurn)))
    {
        skip_to(rehearsal, side, sub_phase)?;
        let caption = format!("It is still at work in {side}'s {sub_phase}.");
        rehearsal.play(Step { until: Some(Cue::Lull), ..say(caption) })?;
    } else if friend_guarded || rebounds {
        shoot(
            rehearsal,
            Side::Blue,
            GOBLINS,
            SWORDSMEN,
            "While it lasts, the Goblins shoot at the Swordsmen.",
        )?;
    }
    if lies_in_wait {
        walk_into_it(rehearsal)?;
    }
    if haunted {
        cast_again(rehearsal)?;
    }
    Ok(())
}

fn tells_on_shots(change: &Change) -> bool {
    matches!(
        change,
        Change::Armour(_)
            | Change::DrawsShots(_)
            | Change::Grant(Special::Ward(_))
            | Change::Gusts
            | Change::HardToHit
            | Change::InCover
    )
}

fn tells_on_casting(change: &Change) -> bool {
    matches!(
        change,
        Change::Casting(_)
            | Change::ClaimsNextMiscast
            | Change::Compelled
            | Change::On(Moment::AfterCasting, _)
            | Change::Tempted
    )
}

/// The sub-phase in which a moment next comes, for an effect of red's.
fn falls(moment: Moment) -> Option<(Side, SubPhase)> {
    Some(match moment {
        Moment::StartOfAnyTurn | Moment::StartOfTargetsTurn => (Side::Blue, SubPhase::StartOfTurn),
        Moment::StartOfRound | Moment::StartOfOwnTurn => (Side::Red, SubPhase::StartOfTurn),
        Moment::OwnWindsPhase => (Side::Red, SubPhase::Winds),
        Moment::AnyCommand => (Side::Blue, SubPhase::Command),
        Moment::AnyCompulsoryMoves => (Side::Red, SubPhase::CompulsoryMoves),
        Moment::OwnCharges => (Side::Red, SubPhase::DeclareCharges),
        Moment::EndOfOwnMoves => (Side::Red, SubPhase::RemainingMoves),
        Moment::EndOfAnyTurn | Moment::EndOfOwnTurn => (Side::Red, SubPhase::EndOfTurn),
        Moment::Beginning | Moment::Ending | Moment::Crossed | Moment::Neared(_) => return None,
        Moment::EndOfAttempt | Moment::AfterCasting => return None,
    })
}

fn skip_to(rehearsal: &mut Rehearsal, side: Side, sub_phase: SubPhase) -> Checked {
    rehearsal.play(Step { until: Some(Cue::Start(side, sub_phase)), ..Step::default() })
}

fn shoot(rehearsal: &mut Rehearsal, side: Side, unit: Id, target: Id, caption: &str) -> Checked {
    let clock = rehearsal.table().status.clock;
    if (clock.side, clock.sub_phase) != (side, SubPhase::Shooting) {
        skip_to(rehearsal, side, SubPhase::Shooting)?;
    }
    let shot = Answer::Shoot { unit, target, fire: Fire::Aimed };
    match rehearsal.waiting().map(|battle| battle.check(&shot)) {
        Some(Ok(())) => {
            rehearsal.play(Step { answers: vec![shot], until: Some(Cue::Lull), ..say(caption) })
        }
        Some(Err(refusal)) => {
            let shooters = rehearsal.table().name(unit);
            let caption = format!("The {shooters} cannot shoot at them. {}.", refusal.reason);
            rehearsal.play(say(caption))
        }
        None => Ok(()),
    }
}

fn walk_into_it(rehearsal: &mut Rehearsal) -> Checked {
    skip_to(rehearsal, Side::Blue, SubPhase::RemainingMoves)?;
    let advance = |inches| Answer::Move { unit: ORCS, legs: vec![Leg::Advance(inches)] };
    let is_legal = |it: &Answer| rehearsal.waiting().is_some_and(|battle| battle.check(it).is_ok());
    let Some(answer) = [4.0, 3.0, 2.0, 1.0].map(advance).into_iter().find(is_legal) else {
        return Ok(());
    };
    let caption = "The Orcs come on all the same.";
    rehearsal.play(Step { answers: vec![answer], until: Some(Cue::Lull), ..say(caption) })
}

fn cast_again(rehearsal: &mut Rehearsal) -> Checked {
    skip_to(rehearsal, Side::Red, SubPhase::Shooting)?;
    // A wizard who is compelled casts without being told to.
    let answers =
        aimed(rehearsal, WIZARD, Variant::default()).into_iter().map(Answer::Cast).collect();
    rehearsal.play(Step {
        answers,
        until: Some(Cue::Lull),
        ..say("A turn later, the wizard casts again.")
    })
}
