//! Rolling on the miscast table.

use super::course::Step;
use crate::{
    content::{Change, Effect, Purpose, Row, Scenario, Wind},
    rules::{
        Action, ActionKind, Answer, Id, Play, Reading, Source, Throw, Topic, Unit,
        damage::remove_as_casualty,
        magic::{
            effects::{self, Origin, Reach},
            lasting, mishap,
        },
        panic, rule,
    },
};

/// WIND-EDGE-CHAIN.
const MOST_TABLE_ROLLS: u8 = 20;

/// A scenario may open with a miscast.
pub(super) fn begin_play(play: &mut Play) {
    let Some(opening) = play.scenario().terms.opening else { return };
    let table = play.table();
    let mut wizards =
        table.wizards.iter().filter(|it| it.level > 0).filter_map(|it| table.unit(it.id));
    let first = wizards.find(|unit| unit.side == opening.side).map(|unit| unit.id);
    if let Some((wizard, result)) = first.zip(opening.miscast) {
        play.then(Step::Miscast { wizard, reach: Reach::USUAL, result: Some(result) });
    }
}

pub(super) fn begin(play: &mut Play, id: Id, reach: Reach, result: Option<u8>) {
    let Some(unit) = play.unit(id) else { return };
    if let Some(&effect) = lasting::causing(&play.table(), &unit, &Change::Spared).first() {
        play.tell(rule::ABILITY_USE, id, "is spared the miscast");
        return lasting::end(play, rule::ABILITY_USE, effect);
    }
    panic::brace_for_magic(play);
    let mut lastings = play.table().lastings.iter();
    if let Some(menace) = lastings.find(|it| it.changes.contains(&Change::ClaimsNextMiscast)) {
        let (effect, Source { rule, name, .. }) = (menace.id, menace.source.clone());
        let text = "It takes the wizard, with no save of any kind.";
        let play = &mut *mishap::proclaim_braced(play, &unit, (rule.clone(), &name, text));
        remove_as_casualty(play, &unit, rule.clone());
        return lasting::end(play, rule, effect);
    }
    play.note_effort(id, |it| (it.miscast_rolls, it.lesser_rolls, it.summoned) = (0, 0, 0));
    let source = Source {
        rule: rule::MISCAST_TABLE,
        name: String::new(),
        text: String::new(),
        wizard: id,
        side: unit.side,
        wind: Wind::Chaos,
        casting: None,
    };
    let origin = Origin { reach, ..Origin::new(source, None) };
    match result {
        Some(result) => suffer(play, &origin, result),
        None => roll_miscast(play, &origin),
    }
}

fn row(scenario: &Scenario, result: u8) -> Option<&Row> {
    scenario.miscasts.rows.iter().find(|row| row.on.contains(&result))
}

/// Rolls until a row that is `allowed` comes up, or the miscast has run out of rolls.
fn roll(play: &mut Play, wizard: &Unit, allowed: impl Fn(&Row) -> bool) -> Option<u8> {
    let scenario = play.scenario();
    let play = &mut *play.begin(Action::new(ActionKind::Mishap, rule::MISCAST_TABLE).by(wizard.id));
    let mut throw = Throw::by(wizard, rule::MISCAST_TABLE, Purpose::Miscast);
    while play.wizard(wizard.id)?.efforts.miscast_rolls < MOST_TABLE_ROLLS {
        play.note_effort(wizard.id, |efforts| efforts.miscast_rolls += 1);
        let result = throw.clone().roll(play, 2, Reading::D66).score as u8;
        if row(&scenario, result).is_some_and(&allowed) {
            return Some(result);
        }
        throw = throw.again(rule::MISCAST_TABLE).basis("The last result cannot be used");
    }
    play.tell(rule::WIND_EDGE_CHAIN, wizard.id, "the miscast has spent itself");
    None
}

pub(super) fn roll_miscast(play: &mut Play, origin: &Origin) {
    if let Some(result) = origin.wizard(play).and_then(|wizard| roll(play, &wizard, |_| true)) {
        suffer(play, origin, result);
    }
}

pub(super) fn suffer(play: &mut Play, origin: &Origin, result: u8) {
    let scenario = play.scenario();
    let Some((row, wizard)) = row(&scenario, result).zip(origin.wizard(play)) else { return };
    let rule = row.id.clone().unwrap_or(rule::MISCAST_TABLE);
    let play = &mut *mishap::proclaim_braced(play, &wizard, (rule.clone(), &row.name, &row.text));
    let (wizard, name, text) = (wizard.id, row.name.clone(), row.text.clone());
    let source = Source { rule, name, text, wizard, casting: None, ..origin.source.clone() };
    let origin = Origin { reach: origin.reach, ..Origin::new(source, None) };
    effects::queue(play, &origin, &row.effects);
}

/// MISCAST-VEIL-SPACE.
pub(super) fn overflow(play: &mut Play, origin: Box<Origin>) {
    let Some(wizard) = origin.wizard(play) else { return };
    let summons = |row: &Row| row.effects.iter().any(|it| matches!(it, Effect::Host { .. }));
    let rolls = [(); 2].map(|()| roll(play, &wizard, |row| !summons(row)));
    let mut results: Vec<_> = rolls.into_iter().flatten().collect();
    results.dedup();
    play.then(Step::Suffer { origin, results });
}

pub(super) fn pick(play: &mut Play, origin: &Origin, results: &[u8], answer: Option<Answer>) {
    if let Some(Answer::Suffer(result)) = answer {
        return suffer(play, origin, result);
    }
    let Some(wizard) = origin.wizard(play) else { return };
    let (side, options) = (origin.opponent(play), results.iter().copied().map(Answer::Suffer));
    let question = format!("the rift has too little room. Which befalls {}?", wizard.name);
    play.offer_to(
        side,
        &wizard,
        (Topic::Suffer, rule::MISCAST_VEIL_SPACE),
        question,
        options.collect(),
    );
}
