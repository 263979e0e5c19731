//! A battle's pieces outside any world: what is saved, and what a viewer plays events onto.

use super::Formation;
use super::{Feature, Id, IdMap, Lasting, Part, Pieces, Status, Template, Unit, Wizard};
use crate::rules::What;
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

    /// A copy of a table, on which to try something out.
    pub fn of(table: &Table) -> Self {
        fn by_id<T: Clone>(pieces: &[T], id: fn(&T) -> Id) -> IdMap<T> {
            pieces.iter().map(|piece| (id(piece), piece.clone())).collect()
        }
        Self {
            status: table.status.clone(),
            units: by_id(table.units, |it| it.id),
            wizards: by_id(table.wizards, |it| it.id),
            features: by_id(table.features, |it| it.id),
            templates: by_id(table.templates, |it| it.id),
            lastings: by_id(table.lastings, |it| it.id),
        }
    }

    /// Puts a unit where, and as, this copy of it stands. Its characters go with it.
    pub fn imagine(&mut self, copy: &Unit) {
        let (unit, Formation { kind, files, closed_up, spacing, .. }) = (copy.id, &copy.formation);
        if let Some(host) = self.units.get(&unit).and_then(|it| it.company.host) {
            self.apply(&What::Parted { character: unit, host });
        }
        self.apply(&What::Formed { unit, formation: *kind, closed_up: *closed_up });
        self.apply(&What::Spread { unit, spacing: *spacing });
        self.apply(&What::Deployed { unit, pose: copy.placement.pose, files: *files });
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
