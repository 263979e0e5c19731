//! A finite list of legal answers to any question.

use super::{
    Answer, Ask, Prompt, Table, Unit, Whereabouts, legality, magic, movement::Mover, setup,
    shooting,
};

pub fn candidates(table: &Table, prompt: &Prompt) -> Vec<Answer> {
    let ask = &prompt.ask;
    if let Ask::Choose { options, .. } = ask {
        return options.clone();
    }
    let mut answers = vec![Answer::Done, Answer::DeployTheRest];
    for unit in ask.units().iter().filter_map(|&id| table.any_unit(id)) {
        answers.extend(orders(table, ask, unit));
    }
    answers.extend(magic::answers(table, prompt));
    answers.retain(|answer| legality::check(table, prompt, answer).is_ok());
    answers
}

fn orders(table: &Table, ask: &Ask, unit: &Unit) -> Vec<Answer> {
    let (id, mut orders) = (unit.id, Vec::new());
    if let Ask::Deploy { site, .. } = ask {
        let pose = setup::suggested_pose(table, unit, *site);
        orders.extend(pose.map(|pose| Answer::Deploy {
            unit: id,
            pose,
            files: unit.formation.files,
        }));
        orders.extend(
            table
                .bodies_of(unit.side)
                .map(|host| Answer::DeployIn { character: id, host: host.id }),
        );
        orders.extend(
            [Whereabouts::Scouting, Whereabouts::InAmbush]
                .map(|to| Answer::HoldBack { unit: id, to }),
        );
        orders
            .extend(unit.other_formations().map(|formation| Answer::Adopt { unit: id, formation }));
    }
    if let Ask::Shoot { .. } = ask {
        orders.extend(shooting::orders(table, unit));
    }
    if ask.allows_charges() {
        orders.extend(
            table.enemies_of(unit.side).map(|enemy| Answer::Charge { unit: id, target: enemy.id }),
        );
    }
    if let Some(pace) = ask.pace() {
        let moves = Mover::new(table, unit, pace).samples();
        orders.extend(moves.into_iter().map(|legs| Answer::Move { unit: id, legs }));
    }
    orders
}
