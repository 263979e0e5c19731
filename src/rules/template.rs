//! The models under a template, and the hits that they take (TPL-HIT, CHAR-LOOKOUT).

use super::{
    Attack, Burst, Form, Id, Place, Play, Table, Throw, Unit, What, Who,
    damage::{Hits, strike},
    magic, rule,
};
use crate::{
    content::{AttackKind, Harm, Officer, Purpose, Rolling, SpellKind},
    geometry::{Shape, TOLERANCE},
};

const PARTLY_COVERED: u8 = 4;

/// A model that a template touches.
#[derive(Clone, Copy, Debug)]
pub struct Covered {
    pub unit: Id,
    pub place: Place,
    pub base: Shape,
    pub wholly: bool,
    /// Under the centre of a round one.
    pub central: bool,
}

impl Covered {
    pub fn is_surely_hit(&self) -> bool {
        self.wholly || self.central
    }
}

pub fn covered(table: &Table, form: &Form) -> Vec<Covered> {
    let shapes = form.shapes();
    let touches = |shape: &Shape| shapes.iter().any(|part| part.overlaps(shape));
    let units = table.bodies().filter(|unit| touches(&unit.footprint()));
    let models = units.flat_map(|unit| {
        unit.places().into_iter().map(move |place| (unit, place, place.base(unit.placement.pose)))
    });
    let mut covered: Vec<_> = models
        .filter(|(.., base)| touches(base))
        .map(|(unit, place, base)| {
            let wholly = base
                .corners()
                .iter()
                .all(|&corner| shapes.iter().any(|it| it.gap_to(corner) <= TOLERANCE));
            Covered { unit: unit.id, place, base, wholly, central: false }
        })
        .collect();
    if let Form::Disc { centre, .. } = form
        && let Some(model) =
            covered.iter_mut().find(|model| model.base.gap_to(centre.vector()) <= TOLERANCE)
    {
        model.central = true;
    }
    covered
}

/// The same for a shot's template, which puts all of a garrison at risk by touching its building.
pub fn at_risk(table: &Table, form: &Form) -> Vec<Covered> {
    let is_housed = |unit: &&Unit| unit.placement.lodging.is_some();
    let mut models = covered(table, form);
    models.retain(|model| table.unit(model.unit).filter(is_housed).is_none());
    for unit in table.bodies().filter(is_housed).filter(|it| form.touches(&it.footprint())) {
        models.extend(unit.places().into_iter().map(|place| Covered {
            unit: unit.id,
            place,
            base: place.base(unit.placement.pose),
            wholly: false,
            central: false,
        }));
    }
    models
}

/// What a shot's template needs to hit those of a unit's models that are at risk (TERR-BUILDING).
pub fn needs_against(unit: &Unit) -> u8 {
    if unit.placement.lodging.is_some() { 5 } else { PARTLY_COVERED }
}

/// A template's hits.
pub(super) struct Blast<'a> {
    pub form: Form,
    pub burst: Burst,
    /// The kind of spell that laid it, if one did.
    pub spell: Option<SpellKind>,
    pub harm: &'a Harm,
    /// For the model under the centre, if that is hit harder.
    pub central: Option<&'a Harm>,
    pub by: Option<&'a Unit>,
}

impl Blast<'_> {
    /// Hits these models, those that are partly covered on a 4+.
    pub fn hit(self, play: &mut Play, covered: &[Covered]) {
        play.emit(rule::TPL_HIT, What::Blast { form: self.form.clone(), burst: self.burst });
        for models in covered.chunk_by(|one, other| one.unit == other.unit) {
            let Some(unit) = play.unit(models[0].unit) else { continue };
            let doubtful = models.iter().filter(|model| !model.is_surely_hit()).count() as u16;
            let is_a_shot = matches!(self.burst, Burst::Stone | Burst::Breath | Burst::Column);
            let needs = if is_a_shot { needs_against(&unit) } else { PARTLY_COVERED };
            let basis = if needs == PARTLY_COVERED { "Partly covered" } else { "In a building" };
            let throw = Throw::by(&unit, rule::TPL_HIT, Purpose::UnderTemplate).basis(basis);
            let mut dice = throw.each(play, doubtful, needs).dice.into_iter();
            let hit: Vec<_> = models
                .iter()
                .filter(|model| model.is_surely_hit() || dice.next() >= Some(needs))
                .collect();
            if !hit.is_empty() {
                magic::blasted(play, &unit);
            }
            let mut troopers = 0;
            for model in hit {
                let (victim, at_champion) = self.victim(play, &unit, model);
                match self.central.filter(|_| model.central) {
                    None if victim == unit.id && !at_champion => troopers += 1,
                    harm => drop(strike(
                        play,
                        victim,
                        &self.hits(1, harm.unwrap_or(self.harm)).at_champion(at_champion),
                    )),
                }
            }
            strike(play, unit.id, &self.hits(troopers, self.harm));
        }
    }

    fn is_a_shot(&self) -> bool {
        matches!(self.burst, Burst::Stone | Burst::Ball | Burst::Breath | Burst::Column)
    }

    fn hits<'h>(&'h self, count: u16, harm: &'h Harm) -> Hits<'h> {
        let kind = if self.is_a_shot() && self.spell.is_none() {
            AttackKind::Shot
        } else {
            AttackKind::Spell
        };
        Hits::new(
            count,
            harm,
            self.by,
            Attack { template: self.burst != Burst::Ball, spell: self.spell, ..Attack::new(kind) },
        )
    }

    /// Who takes a model's hit, and whether that is a champion.
    fn victim(&self, play: &mut Play, unit: &Unit, model: &Covered) -> (Id, bool) {
        let is_a_shot = self.is_a_shot();
        let (notable, at_champion) = match model.place.who {
            Who::Character(id) => (play.unit(id), false),
            Who::Officer(Officer::Champion) => (Some(unit.clone()), true),
            _ => (None, false),
        };
        // An Assailment takes its toll of the rear ranks (WIND-BURST).
        let is_spared = self.spell == Some(SpellKind::Assailment);
        let Some(notable) = notable.filter(|_| !is_spared) else { return (unit.id, false) };
        let throw = Throw::by(&notable, rule::CHAR_LOOKOUT, Purpose::LookOutSir)
            .basis(play.table().hero_name(notable.id));
        let sway = play.table().sway(&notable, Rolling::LookOutSir);
        let saved = is_a_shot
            && play.table().escorts(unit, &notable)
            && sway.each(play, throw, 1, sway.needs(2).min(7)).passed > 0;
        if saved { (unit.id, false) } else { (notable.id, at_champion) }
    }
}
