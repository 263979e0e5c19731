//! Hands each of the systems' own effects to the module that knows it. They are a closed list
//! in the vocabulary of content, and may come up under any system.

pub use super::systems::miracles::{Rank, will};
use super::{
    effects::Origin,
    systems::{
        curse::{manifest, toll},
        miracles::{backlash, blessings, hubris, illusions, mirrors},
        pool::miscasts,
    },
};
use crate::{
    content::Singular,
    rules::{Answer, Play},
};

pub(super) fn work_out(
    play: &mut Play,
    origin: &Origin,
    effect: Singular,
    answer: Option<Answer>,
) -> Option<()> {
    match effect {
        Singular::Drain(amount) => miscasts::drain(play, origin, Some(amount)),
        Singular::EmptyPool => miscasts::drain(play, origin, None),
        Singular::Forget(levels) => miscasts::forget(play, origin, levels),
        Singular::Touching(harm) => miscasts::touching(play, origin, harm),
        Singular::Thrown(collision) => miscasts::thrown(play, origin, collision),
        Singular::Riposte => miscasts::riposte(play, origin, answer),

        Singular::Soothe => blessings::soothe(play, origin),
        Singular::Vitality => blessings::vitality(play, origin),
        Singular::Immortality => blessings::immortality(play, origin, answer),
        Singular::Mirrors => mirrors::conjure(play, origin),
        Singular::Mists => illusions::mists(play, origin),
        Singular::Hubris => hubris::choose(play, origin, answer),
        Singular::Vainglory(stress) => hubris::tempt(play, origin, stress, answer),
        Singular::Sleep => hubris::sleep(play, origin),
        Singular::Lash => backlash::lash(play, origin),
        Singular::Defect => backlash::defect(play, origin),
        Singular::Rift => backlash::rift(play, origin),
        Singular::RiftDrifts => backlash::drift(play, origin),

        Singular::Harm(dice) => toll::roll_harm(play, origin, &origin.wizard(play)?, dice),
        Singular::Insanity(dice) => toll::roll_insanity(play, origin, dice),
        Singular::Rune => toll::rune(play, origin),
        Singular::Enfeeble(by) => toll::enfeeble(play, origin, by),
        Singular::ForTurns(dice, changes) => toll::for_turns(play, origin, dice, changes),
        Singular::CountDown => toll::count_down(play, origin),
        Singular::Void => toll::void(play, origin),
        Singular::Spook => manifest::spook(play, origin),
        Singular::WildMagic => manifest::wild_magic(play, origin),
        Singular::Fiends(fiend) => manifest::fiends(play, origin, fiend),
        Singular::Puppet => manifest::puppet(play, origin, answer),
        Singular::Escalate(table) => manifest::escalate(play, origin, table),
        Singular::Inflict(table) => manifest::inflict(play, origin, table),
    }
}
