//! Rolling on the miscast table.

use crate::{
    content::{Change, Purpose, Wind},
    rules::{
        Id, Play, Reading, Source, Throw, What,
        damage::remove_as_casualty,
        magic::{
            effects::{self, Origin},
            lasting,
        },
        panic, rule,
    },
};

/// WIND-EDGE-CHAIN.
pub(in crate::rules) const MOST_TABLE_ROLLS: u8 = 20;

pub(super) fn begin(play: &mut Play, id: Id, range: f64) {
    let Some(unit) = play.unit(id) else { return };
    panic::brace_for_magic(play);
    let mut lastings = play.table().lastings.into_iter();
    if let Some(menace) = lastings.find(|it| it.changes.contains(&Change::ClaimsNextMiscast)) {
        let (effect, Source { rule, name, .. }) = (menace.id, menace.source.clone());
        let text = "It takes the wizard, with no save of any kind.".to_owned();
        play.emit(rule.clone(), What::Miscast { wizard: id, name, text });
        remove_as_casualty(play, &unit, rule.clone());
        return lasting::end(play, rule, effect);
    }
    play.note_effort(id, |efforts| efforts.miscast_rolls = 0);
    let source = Source {
        rule: rule::WIND_MISHAP,
        name: String::new(),
        text: String::new(),
        wizard: id,
        side: unit.side,
        wind: Wind::Chaos,
        casting: None,
    };
    roll_miscast(play, &Origin { range, ..Origin::new(source, None) });
}

pub(in crate::rules) fn roll_miscast(play: &mut Play, origin: &Origin) {
    let Some(unit) = play.unit(origin.source.wizard) else { return };
    let mut throw = Throw::by(&unit, rule::MISCAST_TABLE, Purpose::Miscast);
    while count_roll(play, unit.id) {
        let result = throw.clone().roll(play, 2, Reading::D66).score;
        if suffer(play, origin, result as u8) {
            return;
        }
        throw = throw.again(rule::MISCAST_TABLE).basis("The last result is not in this table");
    }
}

fn count_roll(play: &mut Play, wizard: Id) -> bool {
    play.note_effort(wizard, |efforts| {
        efforts.miscast_rolls = efforts.miscast_rolls.saturating_add(1)
    });
    play.wizard(wizard).is_some_and(|wizard| wizard.efforts.miscast_rolls <= MOST_TABLE_ROLLS)
}

/// Returns whether the table has that result.
pub(in crate::rules) fn suffer(play: &mut Play, origin: &Origin, result: u8) -> bool {
    let scenario = play.scenario();
    let Some(row) = scenario.miscasts.rows.iter().find(|row| row.on.contains(&result)) else {
        return false;
    };
    let (wizard, rule) = (origin.source.wizard, row.id.clone().unwrap_or(rule::MISCAST_TABLE));
    let (name, text) = (row.name.clone(), row.text.clone());
    play.emit(rule.clone(), What::Miscast { wizard, name: name.clone(), text: text.clone() });
    let source = Source { rule, name, text, casting: None, ..origin.source.clone() };
    effects::queue(play, &Origin { source, ..origin.clone() }, &row.effects);
    true
}
