//! The answers to magic's own questions: whether one is legal, and a list of some that are.

use super::{casts, channelling, check, formulation, most_points, scroll};
use crate::{
    content::check::text,
    geometry::Facing,
    rules::{Answer, Ask, Cast, Legal, Prompt, Table, ensure, refusal},
};

/// Nothing if the answer is not of a kind that the question takes.
pub fn check_answer(table: &Table, prompt: &Prompt, answer: &Answer) -> Option<Legal> {
    let (ask, rule) = (&prompt.ask, || prompt.rule.clone());
    let listed = |id| ensure(ask.wizards().contains(&id), rule(), "That wizard cannot act now");
    Some(match (ask, answer) {
        (Ask::Channel { .. }, &Answer::Channel { wizard, amount }) => {
            channelling::check_channel(table, wizard, amount)
        }
        // A template may go to more places than were tried for the list.
        (Ask::Shoot { .. }, Answer::Cast(cast))
            if table.unit(cast.wizard).is_some_and(|it| it.side == table.status.clock.side) =>
        {
            check(table, cast, ask.occasion()?)
        }
        (_, Answer::Cast(cast)) => check(table, cast, ask.occasion()?).and(listed(cast.wizard)),
        (Ask::Counter { threat, .. }, &Answer::ReadScroll(reader)) => {
            scroll::check_scroll(table, reader, threat).and(listed(reader))
        }
        (Ask::Slide { .. }, Answer::Slide(_)) => Ok(()),
        (&Ask::Slide { effect, longest, .. }, Answer::Reshape(form)) => {
            formulation::check_reshape(table, effect, form, longest)
        }
        (&Ask::Fly { effect, most }, Answer::Fly(spot)) => {
            formulation::check_flight(table, effect, spot.vector(), most)
        }
        (Ask::Describe { .. }, Answer::Describe(line)) => {
            ensure(!line.trim().is_empty(), rule(), "Say what happens")
                .and(text(line).map_err(|flaw| refusal(rule(), flaw.into_cause())))
        }
        _ => return None,
    })
}

/// They have yet to be checked.
pub fn answers(table: &Table, prompt: &Prompt) -> Vec<Answer> {
    let (ask, mut answers) = (&prompt.ask, Vec::new());
    let wizards = ask.wizards().iter().copied();
    if let Some(occasion) = ask.occasion() {
        for cast in wizards.clone().flat_map(|wizard| casts(table, wizard, occasion)) {
            let points = most_points(table, &cast, occasion);
            answers.extend((points > 0).then(|| Answer::Cast(Cast { points, ..cast.clone() })));
            answers.push(Answer::Cast(cast));
        }
    }
    let compass = (0..8).map(|point| Facing::degrees(45.0 * f64::from(point)));
    match *ask {
        Ask::Channel { .. } => answers.extend(wizards.flat_map(|wizard| {
            (0..=table.status.winds).map(move |amount| Answer::Channel { wizard, amount })
        })),
        Ask::Counter { .. } => answers.extend(wizards.map(Answer::ReadScroll)),
        Ask::Slide { effect, longest, .. } => {
            answers.extend(compass.clone().map(Answer::Slide));
            answers.extend(formulation::reshapings(table, effect, longest).map(Answer::Reshape));
        }
        Ask::Fly { effect, most } => {
            let from = table.template(effect).map(|it| it.form.centre()).unwrap_or_default();
            let over_units = table.bodies().map(|unit| Facing::along(unit.centre() - from));
            let spots = compass.chain(over_units).map(|way| from + way.forward() * most);
            let half = table.bounds().size() / 2.0;
            answers.extend(spots.map(|spot| Answer::Fly(spot.clamp(-half, half).into())));
        }
        Ask::Describe { ref suggested } => answers.push(Answer::Describe(suggested.clone())),
        _ => {}
    }
    answers
}
