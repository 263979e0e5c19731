//! What set an effect off, and so whom it falls on and how hard.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Amount, Purpose, Whom},
    rules::{Aim, Id, Modifier, Play, Source, Table, Threat, Throw, Unit},
};

/// The range of a spell that has none in inches, where an effect needs one (MISCAST-NO-SPELL).
pub const USUAL_RANGE: f64 = 12.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub source: Source,
    pub aim: Option<Aim>,
    /// The lasting effect that woke.
    pub lasting: Option<Id>,
    /// What a counterspell was cast against.
    pub threat: Option<Threat>,
    /// The spell's longest range.
    pub range: f64,
    /// By how much the last test was failed.
    pub failed_by: u16,
}

impl Origin {
    pub fn new(source: Source, aim: Option<Aim>) -> Self {
        Self { source, aim, lasting: None, threat: None, range: USUAL_RANGE, failed_by: 0 }
    }

    pub(super) fn throw(&self, purpose: Purpose) -> Throw {
        Throw::new(self.source.rule.clone(), purpose, self.source.side).basis(&self.source.name)
    }

    pub(super) fn at(&self, unit: Id) -> Self {
        Self { aim: Some(Aim::Unit(unit)), ..self.clone() }
    }

    pub(super) fn subjects(&self, play: &mut Play, whom: Whom) -> Vec<Unit> {
        let range = match whom {
            Whom::Within(dice) => self.throw(Purpose::Distance).total(play, dice).into(),
            _ => self.range,
        };
        let table = play.table();
        let wizard = table.unit(self.source.wizard);
        let in_range = table.bodies().filter(|unit| {
            wizard.is_some_and(|wizard| wizard.footprint().within(range, &unit.footprint()))
        });
        let units = match (whom, wizard) {
            (Whom::Target, _) => {
                Vec::from_iter(self.aim.and_then(Aim::unit).and_then(|id| table.unit(id)))
            }
            (Whom::EveryWizard, _) => {
                table.wizards.iter().filter_map(|wizard| table.unit(wizard.id)).collect()
            }
            (Whom::Everyone, _) => table.bodies().collect(),
            (Whom::Within(_), _) => in_range.collect(),
            (_, None) => Vec::new(),
            (Whom::Caster, Some(wizard)) => vec![wizard],
            (Whom::CastersUnitOrNearest, Some(wizard)) if wizard.is_lone() => {
                let friends = in_range.filter(|it| it.id != wizard.id && !it.is_enemy_of(wizard));
                Vec::from_iter(Table::nearest(wizard, friends))
            }
            (Whom::CastersUnit | Whom::CastersUnitOrNearest, Some(wizard)) => {
                vec![table.body(wizard)]
            }
        };
        units.into_iter().cloned().collect()
    }

    pub(super) fn amount(&self, play: &mut Play, amount: Amount, victim: &Unit) -> u16 {
        let throw = self.throw(Purpose::NumberOfHits);
        match amount {
            Amount::Dice(dice) => throw.total(play, dice).max(0) as u16,
            Amount::WindsStrength => play.status().winds.into(),
            Amount::PerFile(most) => victim.frontage().min(most.into()),
            Amount::FailedBy => self.failed_by,
            Amount::OverLeadership(dice) => {
                let leadership = i16::from(play.table().own_nerve(victim).leadership);
                let less = Modifier::new(-leadership, "Leadership", self.source.rule.clone());
                throw.adding(&[less]).total(play, dice).max(0) as u16
            }
        }
    }
}
