//! Templates that are laid on a target for an instant (WIND-BURST).

use super::{
    Origin,
    harm::{self, kind_of_spell, magical},
};
use crate::{
    content::{Amount, DiceExpr, Harm, Purpose, SpellKind, Whom},
    geometry::{Facing, TOLERANCE},
    rules::{
        Burst, Form, Play, Reading, rule,
        template::{Blast, covered},
    },
};

pub(super) struct Bomb {
    pub diameter: f64,
    pub scatter: Option<DiceExpr>,
    pub spares_friends: bool,
}

impl Bomb {
    pub fn drop(self, play: &mut Play, origin: &Origin, harm: Harm) -> Option<()> {
        if strikes_a_rival(play, origin, &harm) {
            return Some(());
        }
        let mut centre = origin.target(play)?.centre();
        if let Some(dice) = self.scatter
            && let (way, false) = origin.throw(Purpose::Scatter).scatter(play, Reading::Scatter)
        {
            centre += way.forward() * f64::from(origin.throw(Purpose::Distance).total(play, dice));
        }
        if play.table().bounds().gap_to(centre) > 0.0 {
            play.tell(rule::TPL_DICE, origin.source.wizard, "the blast falls beyond the table");
            return None;
        }
        let form = Form::Disc { centre: centre.into(), diameter: self.diameter };
        lay(play, origin, form, harm, self.spares_friends)
    }
}

pub(super) fn flame(play: &mut Play, origin: &Origin, harm: Harm) -> Option<()> {
    if strikes_a_rival(play, origin, &harm) {
        return Some(());
    }
    let (wizard, mark) = (origin.wizard(play)?, origin.target_body(play)?.centre());
    let edge = wizard.footprint().nearest(mark);
    let towards = Facing::along(mark - edge);
    let tip = (edge + towards.forward() * 4.0 * TOLERANCE).into();
    lay(play, origin, Form::Flame { tip, towards }, harm, false)
}

/// A duellist's assailment is one hit on the rival, and on nobody else (CHALLENGE-FIGHT).
fn strikes_a_rival(play: &mut Play, origin: &Origin, blow: &Harm) -> bool {
    let duels = kind_of_spell(play, origin) == Some(SpellKind::Assailment)
        && play.status().rival(origin.source.wizard).is_some();
    if duels {
        harm::hit(
            play,
            origin,
            (Whom::Target, Amount::Dice(DiceExpr::fixed(1))),
            blow.clone(),
            &[],
        );
    }
    duels
}

fn lay(
    play: &mut Play,
    origin: &Origin,
    form: Form,
    harm: Harm,
    spares_friends: bool,
) -> Option<()> {
    let (table, spell) = (play.table(), kind_of_spell(play, origin));
    let is_an_ability = origin.source.is_an_ability();
    let mut models = covered(&table, &form);
    models.retain(|model| {
        let is_a_friend = table.unit(model.unit).is_some_and(|it| it.side == origin.source.side);
        let is_the_bearer = is_an_ability && model.unit == origin.source.wizard;
        !(is_the_bearer || spares_friends && is_a_friend)
    });
    let gaps: Vec<_> = table.bodies().map(|it| (it.id, it.deeds.round.slain)).collect();
    let (harm, burst, by) = match is_an_ability {
        true => (harm, Burst::Stone, None),
        false => (magical(harm), Burst::Spell, origin.wizard(play)),
    };
    Blast { form, burst, spell, harm: &harm, central: None, by: by.as_ref() }.hit(play, &models);
    // It takes its toll of the rear ranks, so no fewer strike back.
    if spell == Some(SpellKind::Assailment) {
        gaps.into_iter().for_each(|(id, slain)| play.note(id, |deeds| deeds.round.slain = slain));
    }
    Some(())
}
