//! The world's pieces as a system sees them: to read, or to change along with their index.

use std::sync::Arc;

use bevy_ecs::{component::Mutable, prelude::*, system::SystemParam};

use super::{
    Feature, Id, Lasting, Part, Parts, Pieces, Status, Table, Template, Unit, Wizard,
    index::{self, Index, Piece},
};
use crate::content::Scenario;

#[derive(Resource)]
pub struct Setting(pub Arc<Scenario>);

/// For a system that only asks questions.
#[derive(SystemParam)]
pub struct View<'w> {
    setting: Res<'w, Setting>,
    status: Res<'w, Status>,
    index: Res<'w, Index>,
}

impl View<'_> {
    pub fn table(&self) -> Table<'_> {
        self.index.table(&self.setting.0, &self.status)
    }
}

#[derive(SystemParam)]
pub struct Board<'w, 's> {
    commands: Commands<'w, 's>,
    setting: Res<'w, Setting>,
    status: ResMut<'w, Status>,
    index: ResMut<'w, Index>,
    units: Query<'w, 's, Parts>,
    wizards: Query<'w, 's, &'static mut Wizard>,
    templates: Query<'w, 's, &'static mut Template>,
    features: Query<'w, 's, &'static mut Feature>,
    lastings: Query<'w, 's, &'static mut Lasting>,
}

impl Board<'_, '_> {
    pub fn table(&self) -> Table<'_> {
        self.index.table(&self.setting.0, &self.status)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.setting.0
    }

    /// It is in the world once the running system has ended.
    fn put(&mut self, id: Id, piece: impl Piece) {
        self.commands.queue(move |world: &mut World| index::put(world, id, piece));
    }
}

impl Pieces for Board<'_, '_> {
    fn status_mut(&mut self) -> &mut Status {
        &mut self.status
    }

    fn unit(&self, id: Id) -> Option<&Unit> {
        self.index.units.get(&id)
    }

    fn edit<P: Part>(&mut self, id: Id, change: impl FnOnce(&mut P)) -> Option<()> {
        let mut part = P::of_entity(self.units.get_mut(*self.index.entities.get(&id)?).ok()?);
        change(&mut part);
        P::of_copy(self.index.units.get_mut(&id)?).clone_from(&part);
        Some(())
    }

    fn edit_wizard(&mut self, id: Id, change: impl FnOnce(&mut Wizard)) -> Option<()> {
        edit(&mut self.wizards, &mut self.index, id, change)
    }

    fn edit_template(&mut self, id: Id, change: impl FnOnce(&mut Template)) -> Option<()> {
        edit(&mut self.templates, &mut self.index, id, change)
    }

    fn edit_lasting(&mut self, id: Id, change: impl FnOnce(&mut Lasting)) -> Option<()> {
        edit(&mut self.lastings, &mut self.index, id, change)
    }

    fn add_unit(&mut self, unit: Unit, wizard: Option<Wizard>) {
        let id = unit.id;
        self.put(id, unit);
        if let Some(wizard) = wizard {
            self.put(id, wizard);
        }
    }

    fn put_feature(&mut self, feature: Feature) {
        let id = feature.id;
        if edit(&mut self.features, &mut self.index, id, |old| old.clone_from(&feature)).is_none() {
            self.put(id, feature);
        }
    }

    fn add_effect(&mut self, lasting: Lasting, template: Option<Template>) {
        let id = lasting.id;
        self.put(id, lasting);
        if let Some(template) = template {
            self.put(id, template);
        }
    }

    fn remove(&mut self, id: Id) {
        let listed = self.index.remove(id);
        self.commands.queue(move |world: &mut World| {
            // One that this same system added has only now been listed.
            if let Some(entity) = listed.or_else(|| world.resource_mut::<Index>().remove(id)) {
                world.despawn(entity);
            }
        });
    }
}

fn edit<T: Piece + Component<Mutability = Mutable>>(
    pieces: &mut Query<&mut T>,
    index: &mut Index,
    id: Id,
    change: impl FnOnce(&mut T),
) -> Option<()> {
    let mut piece = pieces.get_mut(*index.entities.get(&id)?).ok()?;
    change(&mut piece);
    T::list(index).get_mut(&id)?.clone_from(&piece);
    Some(())
}
