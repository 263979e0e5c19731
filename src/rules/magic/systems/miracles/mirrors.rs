//! Seelie Mirrors (MIR-MIRRORS).

use crate::{
    content::{Change, Effect, Handful, Moment, Purpose, Singular, Until},
    rules::{
        Bearers, Count, Deed, Goal, Id, Play, Reading, Table, Throw, Unit,
        magic::{effects::Origin, lasting},
    },
};

/// Images last until their side's second Start of Turn.
const MIRRORED_TURNS: u8 = 2;

pub fn conjure(play: &mut Play, origin: &Origin) -> Option<()> {
    let unit = origin.target(play)?;
    let images = origin.throw(Purpose::Outcome).handful(play, Handful(1, 2));
    shatter(play, &unit);
    let fades = Change::On(Moment::StartOfOwnTurn, vec![Effect::Singular(Singular::CountDown)]);
    let effect = play.fresh_id();
    lasting::begin(play, origin, Bearers::Units(vec![unit.id]), (vec![fades], Until::Unbound));
    play.set_count(effect, Count::Images, images as u8);
    play.set_count(effect, Count::TurnsLeft, MIRRORED_TURNS);
    Some(())
}

fn images_of(table: &Table, unit: &Unit) -> Option<Id> {
    table.effects_on(unit).map(|it| it.id).find(|&id| table.count(id, Count::Images) > 0)
}

/// All of a unit's images vanish.
pub(super) fn shatter(play: &mut Play, unit: &Unit) {
    if let Some(effect) = images_of(&play.table(), unit) {
        lasting::end(play, Count::Images.rule(), effect);
    }
}

/// Whether it has met a charge with anything but holding.
fn has_reacted(table: &Table, unit: &Unit) -> bool {
    let stirred = unit.deeds.counter_charge.is_some()
        || unit.deeds.has(Deed::Fled)
        || table.party(unit).any(|member| member.deeds.has(Deed::Shot));
    stirred && table.status.charges.iter().any(|charge| charge.target == unit.id)
}

/// Ends the images of units that are in combat, or have reacted to a charge.
pub(super) fn unmask(play: &mut Play) {
    let table = play.table();
    let revealed = table.bodies().filter(|unit| unit.is_engaged() || has_reacted(&table, unit));
    for effect in revealed.filter_map(|unit| images_of(&table, unit)).collect::<Vec<_>>() {
        lasting::end(play, Count::Images.rule(), effect);
    }
}

/// Whether an attack that has reached a unit strikes only an image. If not, the images vanish.
pub(super) fn misleads(play: &mut Play, unit: &Unit) -> bool {
    let (table, rule) = (play.table(), Count::Images.rule());
    let Some(effect) = images_of(&table, unit) else { return false };
    let footprints = table.count(effect, Count::Images) + 1;
    let misled = Throw::by(unit, rule.clone(), Purpose::RandomChoice)
        .sides(footprints)
        .basis("On a 1 the footprint picked is the real one")
        .test(play, (1, Reading::Sum), Goal::AtLeast(2), |it| it.score > 1)
        .succeeded();
    if misled {
        play.tell(rule, unit.id, "the attack strikes only an image");
    } else {
        shatter(play, unit);
    }
    misled
}
