//! A finite list of legal answers to any question.

use super::{Answer, Ask, Prompt, Table, Unit, legality, magic, movement::Mover, setup};
use crate::geometry::Facing;

pub fn candidates(table: &Table, prompt: &Prompt) -> Vec<Answer> {
    let ask = &prompt.ask;
    if let Ask::Choose { options, .. } = ask {
        return options.clone();
    }
    let mut answers = vec![Answer::Done, Answer::DeployTheRest];
    for unit in ask.units().iter().filter_map(|&id| table.any_unit(id)) {
        answers.extend(orders(table, ask, unit));
    }
    for wizard in ask.wizards().iter().filter_map(|&id| table.wizard(id)) {
        answers.extend(
            (1..=table.status.winds).map(|amount| Answer::Channel { wizard: wizard.id, amount }),
        );
        for mut cast in ask.occasion().into_iter().flat_map(|it| magic::casts(table, wizard.id, it))
        {
            answers.push(Answer::Cast(cast.clone()));
            cast.points = wizard.points;
            answers.extend((cast.points > 0).then_some(Answer::Cast(cast)));
        }
    }
    if let Ask::Slide { .. } = ask {
        answers
            .extend((0..8).map(|eighth| Answer::Slide(Facing::degrees(f64::from(eighth) * 45.0))));
    }
    answers.retain(|answer| legality::check(table, prompt, answer).is_ok());
    answers
}

fn orders(table: &Table, ask: &Ask, unit: &Unit) -> Vec<Answer> {
    let (id, enemies) = (unit.id, table.enemies_of(unit.side).map(|enemy| enemy.id));
    let mut orders = Vec::new();
    if let Ask::Deploy { .. } = ask {
        orders.extend(setup::suggested_pose(table, unit).map(|pose| Answer::Deploy {
            unit: id,
            pose,
            files: unit.files,
        }));
        orders.extend(
            table
                .bodies_of(unit.side)
                .map(|host| Answer::DeployIn { character: id, host: host.id }),
        );
    }
    if let Ask::Shoot { .. } = ask {
        orders.extend(enemies.clone().flat_map(|target| {
            [false, true].map(|rapid| Answer::Shoot { unit: id, target, rapid })
        }));
    }
    if ask.allows_charges() {
        orders.extend(enemies.map(|target| Answer::Charge { unit: id, target }));
    }
    if let Some(pace) = ask.pace() {
        orders.extend(
            Mover::new(table, unit, pace)
                .samples()
                .into_iter()
                .map(|legs| Answer::Move { unit: id, legs }),
        );
    }
    orders
}
