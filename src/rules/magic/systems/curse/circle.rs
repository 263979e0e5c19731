//! The protective circle, which is bought with gold and lets one die be rolled again
//! (CURSE-CIRCLE).

use super::{Curse, SIDES, check_voice, spell::Rolled};
use crate::{
    content::{Change, Going, Purpose, RuleId, SpellKind, Until, Veil},
    geometry::TOLERANCE,
    rules::{
        Action, Answer, Cast, Count, Deed, Form, Formula, Gambit, Id, Lasting, Play, Reading,
        Table, Test, Throw, Topic, Unit,
        magic::{course, gambit::or_decline, lasting, mishap, system::System},
    },
};

const CIRCLE: RuleId = RuleId::new("CURSE-CIRCLE");
const DIAMETER: f64 = 2.0;

fn circles<'a>(table: &Table<'a>) -> impl Iterator<Item = &'a Lasting> {
    table.lastings.iter().filter(|it| it.source.rule == CIRCLE)
}

fn is_stood_in(table: &Table, circle: &Lasting) -> bool {
    let pair = table.template(circle.id).zip(table.unit(circle.source.wizard));
    pair.is_some_and(|(it, wizard)| it.form.centre().distance(wizard.centre()) <= TOLERANCE * 2.0)
}

/// The circle that would serve a cast: one drawn for its spell, at its tier or a higher.
pub(super) fn around(table: &Table, cast: &Cast) -> Option<Id> {
    let serves = |it: &Change| matches!(it, Change::Circle(spell, tier) if *spell == cast.spell && *tier >= cast.tier);
    let mut own = circles(table).filter(|it| it.source.wizard == cast.wizard);
    own.find(|it| it.changes.iter().any(serves) && is_stood_in(table, it)).map(|it| it.id)
}

pub(super) fn forfeit(play: &mut Play) {
    let table = play.table();
    let left = circles(&table).filter(|circle| !is_stood_in(&table, circle));
    for circle in left.map(|circle| circle.id).collect::<Vec<_>>() {
        lasting::end(play, CIRCLE, circle);
    }
}

fn cost(table: &Table, formula: &Formula) -> Option<u8> {
    Some(Curse.demand(table.scenario.spell(&formula.spell)?.tier(formula.tier)?.value))
}

/// It has spent its turn without moving, casting or fighting.
fn is_at_leisure(table: &Table, wizard: &Unit) -> bool {
    let body = table.body(wizard);
    table.wizard(wizard.id).is_some_and(|it| it.efforts.attempted.is_empty())
        && !(course::has_moved(table, wizard) || body.is_engaged() || body.deeds.has(Deed::Fought))
        && course::is_lucid(table, wizard)
        && check_voice(table, wizard).is_ok()
        && circles(table).all(|circle| circle.source.wizard != wizard.id)
}

pub(super) fn draw(play: &mut Play, id: Id, answer: Option<Answer>) -> Option<()> {
    let table = play.table();
    let wizard = play.unit(id).filter(|wizard| is_at_leisure(&table, wizard))?;
    let Some(answer) = answer else {
        let known = table.wizard(id)?.spells.iter().filter_map(|it| table.scenario.spell(it));
        let formulae = known.filter(|it| it.kind != SpellKind::Counterspell).flat_map(|spell| {
            (1..=3).map(|tier| Formula { spell: spell.id.clone(), tier, aspect: 0 })
        });
        let gold = table.count(id, Count::Gold);
        let cheap =
            formulae.filter(|it| cost(&table, it).is_some_and(|it| (1..=gold).contains(&it)));
        let options = or_decline(cheap.map(|formula| Gambit::Circle { wizard: id, formula }));
        let question = format!("{} has had a quiet turn. Draw a protective circle?", wizard.name);
        play.offer(&wizard, (Topic::Circle, CIRCLE), question, options);
        return Some(());
    };
    let Gambit::Circle { formula, .. } = answer.gambit()? else { return None };
    let (gold, nerve) = (cost(&table, formula)?, table.own_nerve(&wizard));
    let name = format!("Circle for {}", course::spell_name(&table, &formula.spell));
    let play = &mut *play.begin(Action::test(Test::Circle, CIRCLE).by(id));
    play.add_count(id, Count::Gold, -i16::from(gold));
    nerve.test(play, &wizard, CIRCLE, Purpose::LeadershipTest).succeeded().then_some(())?;
    let origin =
        mishap::origin(&wizard, (CIRCLE, &name, "One die of that spell may be re-rolled."));
    let form = Form::Disc { centre: wizard.centre().into(), diameter: DIAMETER };
    let terms = (vec![Change::Circle(formula.spell.clone(), formula.tier)], Until::EndOfGame);
    lasting::place(play, &origin, (form, Going::Open, Veil::Clear), terms);
    Some(())
}

pub(super) fn mend(play: &mut Play, mut rolled: Rolled, answer: Option<Answer>) -> Option<()> {
    let (cast, dice) = (&rolled.attempt.cast, &rolled.dice);
    let (wizard, circle) = (play.unit(cast.wizard)?, around(&play.table(), cast)?);
    let Some(answer) = answer else {
        let needs = i16::from(rolled.casting.value) - rolled.casting.bonus;
        let firsts = (0..dice.len()).filter(|&nth| !dice[..nth].contains(&dice[nth]));
        let options = or_decline(firsts.map(|nth| Gambit::Reroll {
            wizard: wizard.id,
            dice: dice.clone(),
            nth: nth as u8,
            needs,
        }));
        let faces = dice.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
        let question = format!("the dice show {faces}, and need {needs}. Roll one again?");
        play.offer_to(rolled.attempt.player, &wizard, (Topic::Mend, CIRCLE), question, options);
        return Some(());
    };
    if let Some(&Gambit::Reroll { nth, .. }) = answer.gambit() {
        let die = &mut rolled.dice[usize::from(nth)];
        let throw = Throw::by(&wizard, CIRCLE, Purpose::Casting).again(CIRCLE).sides(SIDES);
        *die = throw.basis(format!("In place of the {die}")).roll(play, 1, Reading::Sum).dice[0];
    }
    lasting::end(play, CIRCLE, circle);
    rolled.stand(play)
}
