//! Handlers, who fall in the place of their beasts (SR-MONSTER-HANDLERS).

use crate::{
    content::{Purpose, Special, words},
    rules::{Condition, Play, Throw, Unit},
};

pub const TAKEN_ON: u8 = 5;

/// Returns the unsaved wounds that no handler takes. No die is rolled once the last has fallen.
pub(super) fn shield(play: &mut Play, unit: &Unit, wounds: u16, melee: bool) -> u16 {
    let (rule, handlers) = (Special::MonsterHandlers.rule(), u16::from(unit.handlers()));
    let (mut unrolled, mut fallen) = (wounds, 0);
    while unrolled > 0 && fallen < handlers {
        let handful = unrolled.min(handlers - fallen);
        let throw =
            Throw::by(unit, rule.clone(), Purpose::Handlers).basis("A handler takes the wound");
        fallen += throw.each(play, handful, TAKEN_ON).count();
        unrolled -= handful;
    }
    if fallen > 0 {
        let lost = unit.conditions.lost_handlers + fallen as u8;
        play.set_condition(rule.clone(), unit.id, Condition::LostHandlers(lost));
        play.tell(rule, unit.id, format!("{} slain", words::count(fallen, "handler")));
        if melee {
            play.note(unit.id, |deeds| deeds.bloodied += fallen);
        }
    }
    wounds - fallen
}
