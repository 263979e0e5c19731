//! A battle's pieces outside any world: what is saved, and what a viewer plays events onto.

use super::{Feature, Id, IdMap, Lasting, Part, Pieces, Status, Template, Unit, Wizard};
use crate::{
    content::{Scenario, Side},
    rules::{Event, Table},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tableau {
    pub status: Status,
    pub units: IdMap<Unit>,
    pub wizards: IdMap<Wizard>,
    pub features: IdMap<Feature>,
    pub templates: IdMap<Template>,
    pub lastings: IdMap<Lasting>,
}

impl Tableau {
    /// The terrain set out, and both armies waiting to deploy.
    pub fn muster(scenario: &Scenario) -> Self {
        let mut tableau = Self::default();
        let mut ids = (0..).map(Id);
        for (side, force) in [(Side::Red, &scenario.red), (Side::Blue, &scenario.blue)] {
            for (muster, id) in force.units.iter().zip(&mut ids) {
                tableau.units.insert(id, Unit::muster(id, side, muster));
                tableau.status.radiant.extend(muster.profile.has_an_aura().then_some(id));
                tableau.wizards.extend(Wizard::muster(id, muster).map(|wizard| (id, wizard)));
            }
        }
        for (terrain, id) in scenario.terms.terrain.iter().cloned().zip(ids) {
            tableau.features.insert(id, Feature { id, terrain });
        }
        tableau.status.next_id = (tableau.units.len() + tableau.features.len()) as u16;
        tableau
    }

    pub fn show(&mut self, event: &Event) {
        self.apply(&event.what);
    }

    pub fn table<'a>(&'a self, scenario: &'a Scenario) -> Table<'a> {
        Table {
            scenario,
            status: &self.status,
            units: self.units.as_slice(),
            wizards: self.wizards.as_slice(),
            features: self.features.as_slice(),
            templates: self.templates.as_slice(),
            lastings: self.lastings.as_slice(),
            lens: Default::default(),
        }
        .focused()
    }
}

impl Pieces for Tableau {
    fn status_mut(&mut self) -> &mut Status {
        &mut self.status
    }

    fn unit(&self, id: Id) -> Option<&Unit> {
        self.units.get(&id)
    }

    fn edit<P: Part>(&mut self, id: Id, change: impl FnOnce(&mut P)) -> Option<()> {
        self.units.get_mut(&id).map(P::of_copy).map(change)
    }

    fn edit_wizard(&mut self, id: Id, change: impl FnOnce(&mut Wizard)) -> Option<()> {
        self.wizards.get_mut(&id).map(change)
    }

    fn edit_template(&mut self, id: Id, change: impl FnOnce(&mut Template)) -> Option<()> {
        self.templates.get_mut(&id).map(change)
    }

    fn edit_lasting(&mut self, id: Id, change: impl FnOnce(&mut Lasting)) -> Option<()> {
        self.lastings.get_mut(&id).map(change)
    }

    fn add_unit(&mut self, unit: Unit, wizard: Option<Wizard>) {
        self.wizards.extend(wizard.map(|wizard| (unit.id, wizard)));
        self.units.insert(unit.id, unit);
    }

    fn put_feature(&mut self, feature: Feature) {
        self.features.insert(feature.id, feature);
    }

    fn add_effect(&mut self, lasting: Lasting, template: Option<Template>) {
        self.templates.extend(template.map(|template| (lasting.id, template)));
        self.lastings.insert(lasting.id, lasting);
    }

    fn remove(&mut self, id: Id) {
        self.features.remove(&id);
        self.lastings.remove(&id);
        self.templates.remove(&id);
    }
}
