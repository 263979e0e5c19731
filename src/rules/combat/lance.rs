//! Blunting a lance (FORM-LANCE).

use crate::{
    content::FormationKind,
    geometry::Face,
    rules::{Gait, Id, Play, Table, Unit, What, rule},
};

fn is_blunted(table: &Table, lance: &Unit) -> bool {
    let was_charged = || table.units.iter().any(|enemy| enemy.deeds.charged_into(lance.id));
    lance.engagement.contacts.iter().any(|contact| contact.face != Face::Front)
        || lance.deeds.charged.map_or_else(was_charged, |charge| charge.disordered)
}

/// Returns whether any of these units has changed its shape.
pub(super) fn blunt(play: &mut Play, units: &[Id]) -> bool {
    let table = play.table();
    let lances = units.iter().filter_map(|&id| table.unit(id));
    let lances = lances.filter(|it| it.is_a_lance() && is_blunted(&table, it));
    let blocks = lances.filter_map(|lance| {
        let files = lance.wedge().zip(1..).filter(|(models, room)| models == room).count() as u16;
        let block =
            lance.with_files(files).with(|it| it.formation.kind = FormationKind::CloseOrder);
        table.surroundings(lance).is_clear(&block.footprint()).then_some(block)
    });
    let blocks: Vec<_> = blocks.collect();
    for block in &blocks {
        let (unit, files, path) = (block.id, block.formation.files, vec![block.placement.pose]);
        play.tell(rule::FORM_LANCE, unit, "its lance is blunted");
        play.emit(
            rule::FORM_LANCE,
            What::Moved { unit, gait: Gait::CloseUp, path, files, distance: 0.0 },
        );
        play.emit(
            rule::FORM_LANCE,
            What::Formed { unit, formation: block.formation.kind, closed_up: false },
        );
    }
    !blocks.is_empty()
}
