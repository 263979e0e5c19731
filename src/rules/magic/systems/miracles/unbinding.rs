//! Picking apart the enemy's spells, half woven or at work (MIR-UNBIND, MIR-ACTIVE, MIR-ITEM).

use super::{Step, reaches, weaving::test_dice};
use crate::{
    content::{Change, Purpose, RuleId, Side, Until},
    geometry::Shape,
    probability::MOST_DICE,
    rules::{
        Action, ActionKind, Answer, Ask, Count, Gambit, Id, Lasting, Play, Table, Topic, Unit,
        What,
        magic::{course, gambit::or_decline, held, lasting},
    },
};

const UNBIND: RuleId = RuleId::new("MIR-UNBIND");
const ACTIVE: RuleId = RuleId::new("MIR-ACTIVE");
const ITEM_RANGE: f64 = 12.0;

/// A spell that can be unbound.
pub struct Knot {
    /// Its weaver, or the first of its lasting effects.
    pub id: Id,
    pub name: String,
    /// The successes that would end it.
    pub strength: u8,
    weaver: Id,
    /// Range is measured to any of these.
    marks: Vec<Shape>,
    effects: Vec<Id>,
}

impl Knot {
    pub fn find(table: &Table, id: Id) -> Option<Self> {
        let Some(weave) = table.held(id) else { return Self::at_work(table, table.lasting(id)?) };
        Some(Self {
            id,
            name: course::spell_name(table, &weave.cast.spell),
            strength: weave.casting.thrown.total as u8,
            weaver: id,
            marks: vec![table.unit(id)?.footprint()],
            effects: Vec::new(),
        })
    }

    fn at_work(table: &Table, lasting: &Lasting) -> Option<Self> {
        let (source, casting) = (&lasting.source, lasting.source.casting?);
        let parts = table.lastings.iter().filter(|it| {
            (it.source.wizard, it.source.casting) == (source.wizard, source.casting)
                && it.until != Until::EndOfGame
                && it.parent.is_none()
        });
        let effects: Vec<_> = parts.clone().map(|it| it.id).collect();
        (effects.first() == Some(&lasting.id)).then_some(())?;
        let bearers = parts.flat_map(|it| it.units()).chain([&source.wizard]);
        let bearers = bearers.filter_map(|&id| table.unit(id)).map(Unit::footprint);
        let grounds = effects.iter().filter_map(|&id| table.template(id));
        let marks = bearers.chain(grounds.flat_map(|it| it.form.shapes())).collect();
        let mana = match casting.bound {
            true => table.magic().demand(casting.value),
            false => casting.thrown.total as u8,
        };
        let strength = mana.saturating_sub(table.count(lasting.id, Count::Unbinding));
        let name = source.name.clone();
        Some(Self { id: lasting.id, name, strength, weaver: source.wizard, marks, effects })
    }

    fn unbinding(&self, by: Id) -> Action {
        Action::new(ActionKind::Dispel, UNBIND).by(by).on(self.weaver)
    }

    fn loosen(self, play: &mut Play, by: u8) -> Option<()> {
        let weave = play.table().held(self.id).cloned();
        match weave {
            _ if by == 0 => {}
            Some(weave) if by >= self.strength => {
                play.emit(UNBIND, What::Countered { wizard: self.id, spell: weave.cast.spell });
                held::lose(play, UNBIND, self.id, "is unbound");
            }
            Some(mut weave) => {
                weave.casting.thrown.total -= i16::from(by);
                play.hold(UNBIND, self.id, Some(weave));
            }
            None if by >= self.strength => {
                let spell = play.table().lasting(self.id)?.source.rule.clone();
                play.emit(ACTIVE, What::Countered { wizard: self.weaver, spell });
                self.effects.into_iter().for_each(|effect| lasting::end(play, ACTIVE, effect));
            }
            None => drop(play.add_count(self.id, Count::Unbinding, by)),
        }
        Some(())
    }
}

fn knots_against(table: &Table, side: Side) -> Vec<Knot> {
    let weavers = table.status.ledger.held.keys().copied();
    let weavers = weavers.filter(|&id| table.unit(id).is_some_and(|unit| unit.side != side));
    let spells = table.lastings.iter().filter(|it| it.source.side != side).map(|it| it.id);
    weavers.chain(spells).filter_map(|id| Knot::find(table, id)).collect()
}

/// The successes that an unused item would give.
fn item_power(table: &Table, bearer: &Unit) -> Option<u8> {
    let unbinds = |change: &Change| if let Change::Unbinds(by) = change { Some(*by) } else { None };
    let mut changes = bearer.profile.items.iter().flat_map(|item| &item.changes);
    changes.find_map(unbinds).filter(|_| table.count(bearer.id, Count::ItemSpent) == 0)
}

fn gambits(table: &Table, side: Side, tried: &[Id]) -> Vec<Gambit> {
    let mut gambits = Vec::new();
    for Knot { id: knot, marks, .. } in knots_against(table, side) {
        let rollers = table.steady_wizards(side).map(|(unit, _)| unit).filter(|wizard| {
            table.pool(side) > 0
                && !tried.contains(&knot)
                && course::is_lucid(table, wizard)
                && marks.iter().any(|mark| reaches(table, wizard, mark))
        });
        gambits.extend(rollers.map(|it| Gambit::Unbind { wizard: it.id, knot, dice: None }));
        let bearers = table.ids(|unit| {
            (unit.side, unit.is_on_table(), unit.conditions.fleeing) == (side, true, false)
                && item_power(table, unit).is_some()
                && marks.iter().any(|mark| unit.footprint().within(ITEM_RANGE, mark))
        });
        gambits.extend(bearers.into_iter().map(|bearer| Gambit::Unravel { bearer, knot }));
    }
    gambits
}

pub(super) fn offer(play: &mut Play, mut tried: Vec<Id>, answer: Option<Answer>) -> Option<()> {
    let (table, side) = (play.table(), play.active());
    let Some(answer) = answer else {
        let options = or_decline(gambits(&table, side, &tried));
        let ask = Ask::Choose { topic: Topic::Unbind, about: None, options };
        play.ask(side, UNBIND, "unbind an enemy spell?", ask);
        return Some(());
    };
    match *answer.gambit()? {
        Gambit::Unbind { wizard, knot, .. } => {
            tried.push(knot);
            let unbinding = Knot::find(&table, knot)?.unbinding(wizard);
            play.begin(unbinding).then(Step::Unpick { wizard, knot });
        }
        Gambit::Unravel { bearer, knot } => {
            let (knot, by) = (Knot::find(&table, knot)?, item_power(&table, table.unit(bearer)?)?);
            let play = &mut *play.begin(knot.unbinding(bearer));
            play.set_count(bearer, Count::ItemSpent, 1);
            knot.loosen(play, by);
        }
        _ => {}
    }
    play.then(Step::Unbind(tried));
    Some(())
}

pub(super) fn unpick(play: &mut Play, id: Id, knot: Id, answer: Option<Answer>) -> Option<()> {
    let (wizard, knot) = (play.unit(id)?, Knot::find(&play.table(), knot)?);
    let Some(answer) = answer else {
        let gambit = |dice| Gambit::Unbind { wizard: id, knot: knot.id, dice: Some(dice) };
        let most = play.table().pool(wizard.side).min(MOST_DICE);
        let options = (1..=most).map(gambit).map(Answer::from).collect();
        let question =
            format!("{} holds {} mana. Unbind it with how many dice?", knot.name, knot.strength);
        play.offer(&wizard, (Topic::Dice, UNBIND), question, options);
        return Some(());
    };
    let dice = answer.gambit()?.dice()?;
    let passed = test_dice(play, &wizard, (UNBIND, Purpose::Unbinding), dice)?;
    knot.loosen(play, passed);
    play.then(Step::Backlash { wizard: id, failed: dice - passed });
    Some(())
}
