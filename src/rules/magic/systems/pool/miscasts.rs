//! The results of the two miscast tables that the shared vocabulary cannot express.

use crate::{
    content::{Amount, DiceExpr, Effect, Harm, Purpose, Special},
    rules::{
        Answer, Ask, Burst, CastOutcome, Form, Gait, Gambit, Play, Reading, Table, Topic, Unit,
        What, Who,
        magic::{
            course,
            effects::{self, Origin, displace},
            gambit::or_decline,
            release::Attempt,
        },
        template::{Blast, Covered, covered},
    },
};

/// With no `amount`, the whole pool.
pub fn drain(play: &mut Play, origin: &Origin, amount: Option<Amount>) -> Option<()> {
    let wizard = play.any_unit(origin.source.wizard)?;
    let pool = Some(play.table().pool(wizard.side)).filter(|&pool| pool > 0)?;
    let lost = amount.map_or(pool.into(), |it| origin.count(play, Purpose::PowerDice, it, &wizard));
    play.spend_dice(origin.rule(), wizard.side, lost.min(pool.into()) as u8);
    Some(())
}

pub fn forget(play: &mut Play, origin: &Origin, levels: DiceExpr) -> Option<()> {
    let wizard = play.wizard(origin.wizard(play)?.id)?;
    let levels = origin.throw(Purpose::Outcome).total(play, levels).max(0) as u8;
    let (level, mut spells) = (wizard.level.saturating_sub(levels), wizard.spells);
    spells.retain(|spell| level > 0 && Some(spell) != wizard.efforts.attempted.last());
    for _ in 1..levels {
        let throw = origin.throw(Purpose::RandomChoice).basis("Which spell is lost");
        let lost = throw.pick(play, spells.clone());
        spells.retain(|spell| Some(spell) != lost.as_ref());
    }
    if level != wizard.level {
        play.emit(origin.rule(), What::Enlightened { wizard: wizard.id, level });
    }
    play.emit(origin.rule(), What::Learned { wizard: wizard.id, spells });
    Some(())
}

/// The models that touch a wizard's base.
fn neighbours(table: &Table, wizard: &Unit, near: &Form) -> Vec<Covered> {
    let is_another =
        |it: &Covered| it.unit != wizard.id && it.place.who != Who::Character(wizard.id);
    let models = covered(table, near).into_iter().filter(is_another);
    let touching = models.filter(|model| model.base.touches(&wizard.footprint()));
    touching.map(|model| Covered { wholly: true, central: false, ..model }).collect()
}

pub fn touching(play: &mut Play, origin: &Origin, mut harm: Harm) -> Option<()> {
    let wizard = origin.wizard(play)?;
    let form =
        Form::Disc { centre: wizard.centre().into(), diameter: wizard.size().length() + 1.0 };
    let models = neighbours(&play.table(), &wizard, &form);
    harm.rules.push(Special::MagicalAttacks);
    Blast { form, burst: Burst::Miscast, spell: None, harm: &harm, central: None, by: None }
        .hit(play, &models);
    Some(())
}

pub fn thrown(play: &mut Play, origin: &Origin, collision: Vec<Effect>) -> Option<()> {
    let wizard = origin.wizard(play)?;
    let (way, _) = origin.throw(Purpose::Scatter).scatter(play, Reading::Arrow);
    if wizard.company.host.is_some() || wizard.is_engaged() {
        let wizard = displace::pluck(play, &wizard, &origin.source.rule)?;
        let wanted = wizard.placement.pose.shifted(way.forward());
        displace::set_down(play, &wizard, wanted, (origin.rule(), Gait::Pushed));
    }
    let origin = Origin { heading: Some(way), ..origin.at(wizard.id) };
    effects::queue(play, &origin, &[Effect::Push { distance: DiceExpr::d6(1), collision }]);
    Some(())
}

pub fn riposte(play: &mut Play, origin: &Origin, answer: Option<Answer>) -> Option<()> {
    let (table, side) = (play.table(), origin.opponent(play));
    let Some(answer) = answer else {
        let value = table.wizard(origin.source.wizard)?.efforts.last_value;
        let able = table.steady_wizards(side).filter(|(unit, _)| course::is_lucid(&table, unit));
        let casts = able.flat_map(|(unit, _)| {
            course::loose_casts(&table, unit, false, |spell, tier| {
                spell.tier(tier).is_some_and(|tier| tier.value <= value)
            })
        });
        let ask = Ask::Choose { topic: Topic::Loose, about: None, options: or_decline(casts) };
        play.ask(side, origin.rule(), "the enemy's power is yours. Cast a spell with it?", ask);
        return Some(());
    };
    let Gambit::Loose(cast) = answer.gambit()? else { return None };
    let (casting, _) = course::casting(&table, cast)?;
    let play = &mut *play.begin(cast.action());
    play.emit(origin.rule(), What::CastDeclared(cast.clone()));
    let attempt = Attempt { cast: cast.clone(), against: None, player: side };
    let casting = casting.with_roll(0, casting.value.into());
    course::conclude(play, attempt, casting, (CastOutcome::Cast, origin.rule()));
    Some(())
}
