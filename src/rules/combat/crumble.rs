//! The wounds that defeat costs unnatural troops (SR-UNSTABLE, SR-DAEMONIC-INSTABILITY).

use crate::{
    content::{Change, ChangeKind, DiceExpr, Kinds, Purpose, RuleId, Special, words},
    rules::{
        Action, ActionKind, Goal, Id, Modifier, Play, Reading, Throw, Unit, damage::lose_wounds,
        rule,
    },
};

pub(super) fn crumble(play: &mut Play, id: Id, margin: i16) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let fold = if table.is_under(&unit, &Change::DoublesInstability) { 2 } else { 1 };
    let [unstable, daemonic] =
        [Special::Unstable, Special::DaemonicInstability].map(|it| table.has(&unit, it));
    let characters = || table.party(&unit).skip(1);
    let all: Vec<_> = characters().map(|it| it.id).collect();
    let frail: Vec<_> =
        characters().filter(|it| table.has(it, Special::Unstable)).map(|it| it.id).collect();
    let nerve = table.nerve(&unit);
    if unstable {
        let play = &mut *play
            .begin(Action::new(ActionKind::Crumbling, rule::SR_UNSTABLE).by(id).on(unit.foe()));
        let wounds = endured(play, &unit, margin as u16 * fold);
        share(play, &unit, &frail, wounds, &rule::SR_UNSTABLE);
    }
    if !daemonic {
        return;
    }
    let (rule, leadership) = (rule::SR_DAEMONIC_INSTABILITY, nerve.needs());
    let play =
        &mut *play.begin(Action::new(ActionKind::Instability, rule.clone()).by(id).on(unit.foe()));
    let roll = Throw::by(&unit, rule.clone(), Purpose::Instability)
        .basis(format!("{}. Each point over costs a wound", nerve.basis))
        .adding(&[Modifier::new(margin, "Lost the combat by", rule.clone())])
        .test(play, (2, Reading::Sum), Goal::AtMost(leadership), |roll| {
            roll.showing(1) == 2 || (roll.score <= leadership && roll.showing(6) < 2)
        });
    if roll.showing(6) == 2 {
        for member in unit.party() {
            lose_wounds(play, member, u16::MAX, rule.clone(), None);
        }
    } else if !roll.succeeded() {
        let wounds = endured(play, &unit, (roll.score - leadership) as u16 * fold);
        share(play, &unit, &all, wounds, &rule);
    }
}

/// What is left of so many wounds, after the best `Endures` in the unit and each `EnduresMore`.
fn endured(play: &mut Play, unit: &Unit, mut wounds: u16) -> u16 {
    let (table, kinds) =
        (play.table(), const { Kinds::of(&[ChangeKind::Endures, ChangeKind::EnduresMore]) });
    let (mut reliefs, mut best) = (Vec::new(), None::<(String, DiceExpr)>);
    let found = |member| table.influences(member, kinds, |it| it.kind().meets(kinds));
    for it in table.party(unit).flat_map(found) {
        let name = it.cause.name().to_owned();
        match *it.change {
            Change::Endures(dice) if best.as_ref().is_none_or(|it| it.1.mean() < dice.mean()) => {
                best = Some((name, dice));
            }
            Change::EnduresMore(by) if reliefs.iter().all(|(other, _)| *other != name) => {
                reliefs.push((name, DiceExpr::fixed(by as i8)));
            }
            _ => {}
        }
    }
    for (name, dice) in best.into_iter().chain(reliefs) {
        let throw = Throw::by(unit, rule::ABILITY_USE, Purpose::Outcome).basis(&name);
        let spared = (throw.total(play, dice).max(0) as u16).min(wounds);
        if spared > 0 {
            let text = format!("{name} spares it {}", words::count(spared, "wound"));
            play.tell(rule::ABILITY_USE, unit.id, text);
        }
        wounds -= spared;
    }
    wounds
}

/// Each trooper takes one wound, and the rest are divided between the troopers and the characters.
fn share(play: &mut Play, unit: &Unit, characters: &[Id], wounds: u16, rule: &RuleId) {
    let (surplus, shares) =
        (wounds.saturating_sub(unit.formation.models), characters.len() as u16 + 1);
    // Odd wounds go to the troopers first.
    let share_of = |nth: u16| surplus / shares + u16::from(nth < surplus % shares);
    lose_wounds(play, unit.id, wounds - surplus + share_of(0), rule.clone(), None);
    for (&character, nth) in characters.iter().zip(1..) {
        lose_wounds(play, character, share_of(nth), rule.clone(), None);
    }
}
