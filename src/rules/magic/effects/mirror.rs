//! Mirror images (MISCAST-45).
//!
//! Their wizard waits off the table. The last image stands for the wizard until the turn ends,
//! when no melee or spell is left that names it, and then the two change places.

use super::{
    Origin,
    displace::{pluck, send_away, set_down},
    lasting,
    limits::room_for_a_piece,
};
use crate::{
    content::{DiceExpr, Purpose, RuleId},
    geometry::{Pose, Shape, outwards},
    rules::{
        Action, Bearers, Condition, Fate, Gait, Goal, Id, Play, Reading, Table, Test, Throw, Unit,
        What, Whereabouts, Wizard, rule,
    },
};

/// An image vanishes at the end of a turn on this roll.
const FADES_ON: u8 = 4;
/// The inches between new images.
const SPACING: f64 = 1.0;

/// Up to `count` legal places, nearest first.
fn places(table: &Table, wizard: &Unit, count: usize) -> Vec<Pose> {
    let (around, mut taken) = (table.surroundings(wizard), Vec::<Shape>::new());
    let offsets = outwards(6.0, 0.25).chain(outwards(table.bounds().size().length(), 1.0));
    let free = offsets.map(|by| wizard.placement.pose.shifted(by)).filter(|&pose| {
        let base = wizard.footprint_at(pose, wizard.formation.files);
        let is_free = around.has_room(&base) && !taken.iter().any(|it| it.within(SPACING, &base));
        taken.extend(is_free.then_some(base));
        is_free
    });
    free.take(count).collect()
}

pub(super) fn split(play: &mut Play, origin: &Origin) -> Option<()> {
    let wizard = origin.wizard(play).filter(|wizard| wizard.image_of.is_none())?;
    room_for_a_piece(play, origin)?;
    let small = wizard.profile.troop.is_infantry_or_cavalry();
    let copies = if small { DiceExpr::d3(1) } else { DiceExpr::fixed(2) };
    let copies = origin.throw(Purpose::Outcome).basis("How many images").total(play, copies);
    let (wizard, powers) = (pluck(play, &wizard, &origin.source.rule)?, play.wizard(wizard.id)?);
    let places = places(&play.table(), &wizard, copies as usize);
    if places.len() < 2 {
        set_down(play, &wizard, wizard.placement.pose, (origin.rule(), Gait::Blink));
        return Some(());
    }
    play.emit(origin.rule(), What::Withdrew { unit: wizard.id, to: Whereabouts::Mirrored });
    for pose in places {
        let id = play.fresh_id();
        let unit = wizard.with_pose(pose).with(|it| (it.id, it.image_of) = (id, Some(wizard.id)));
        play.summon(origin.rule(), unit, Some(Wizard { id, ..powers.clone() }));
    }
    Some(())
}

fn images(play: &Play, wizard: Id) -> Vec<Id> {
    play.table().ids(|unit| unit.image_of == Some(wizard) && !unit.is_gone())
}

fn vanish(play: &mut Play, rule: &RuleId, image: Id) {
    play.emit(rule.clone(), What::Destroyed { unit: image, fate: Fate::Vanished });
}

/// The wizard is lost, and every image with them.
pub(super) fn shatter(play: &mut Play, rule: &RuleId, wizard: Id, fate: Fate) {
    for image in images(play, wizard) {
        vanish(play, rule, image);
    }
    play.emit(rule.clone(), What::Destroyed { unit: wizard, fate });
}

/// A fallen image that may yet prove to have been the wizard.
pub fn is_untested(unit: &Unit) -> bool {
    let fallen =
        matches!(unit.placement.whereabouts, Whereabouts::Gone(fate) if fate != Fate::Vanished);
    fallen && unit.image_of.is_some() && !unit.conditions.unmasked
}

pub fn unmask(mut play: Play) {
    for id in play.table().ids(is_untested) {
        let play = &mut *play.begin(Action::test(Test::Image, rule::MISCAST_45).by(id));
        play.set_condition(rule::MISCAST_45, id, Condition::Unmasked(true));
        test_image(play, id);
    }
}

fn test_image(play: &mut Play, id: Id) -> Option<()> {
    let image = play.any_unit(id)?;
    let wizard = play.any_unit(image.image_of?).filter(|wizard| !wizard.is_gone())?.id;
    let Whereabouts::Gone(fate) = image.placement.whereabouts else { return None };
    let others = |it: &Unit| it.image_of == Some(wizard) && (!it.is_gone() || is_untested(it));
    let left = play.table().ids(others).len() as i16;
    let throw = Throw::new(rule::MISCAST_45, Purpose::Outcome, image.player)
        .basis("Over the number of images left, it was the real one");
    let is_false = left > 0
        && throw
            .test(play, (1, Reading::Halved), Goal::AtMost(left), |it| it.score <= left)
            .succeeded();
    if is_false {
        play.tell(rule::MISCAST_45, id, "was only an image");
    } else {
        play.tell(rule::MISCAST_45, id, "was the real one");
        shatter(play, &rule::MISCAST_45, wizard, fate);
    }
    Some(())
}

pub(super) fn fade(play: &mut Play, origin: &Origin) -> Option<()> {
    let (rule, id) = (&origin.source.rule, *play.table().selves(origin.source.wizard).first()?);
    let (wizard, before) = (play.any_unit(id)?, images(play, id));
    if before.len() > 1 {
        let throw = origin.throw(Purpose::Outcome).basis("Each image vanishes on a 4+");
        let dice = throw.each(play, before.len() as u16, FADES_ON).dice;
        for (image, _) in before.into_iter().zip(dice).filter(|&(_, face)| face >= FADES_ON) {
            vanish(play, rule, image);
        }
    }
    match images(play, id)[..] {
        _ if wizard.placement.whereabouts != Whereabouts::Mirrored => {}
        [] => find_the_way_back(play, rule, &wizard),
        [image] => step_out(play, rule, &wizard, &play.any_unit(image)?),
        _ => return Some(()),
    }
    lasting::end(play, origin.rule(), origin.parent?);
    Some(())
}

fn find_the_way_back(play: &mut Play, rule: &RuleId, wizard: &Unit) {
    let nerve = play.table().own_nerve(wizard);
    if nerve.test(play, wizard, rule.clone(), Purpose::LeadershipTest).succeeded() {
        send_away(play, wizard, rule.clone(), play.status().clock.turn);
    } else {
        shatter(play, rule, wizard.id, Fate::Taken);
    }
}

/// The wizard takes the place of their last image, with all that has befallen it.
fn step_out(play: &mut Play, rule: &RuleId, wizard: &Unit, image: &Unit) {
    let (table, unit) = (play.table(), wizard.id);
    let (pose, files, hurt) = (image.placement.pose, image.formation.files, image.wounds.hurt);
    let mut events = Vec::new();
    let own = table.lastings.iter().filter(|it| it.on == Bearers::Units(vec![image.id]));
    events.extend(own.map(|it| What::EffectMoved { effect: it.id, to: unit }));
    events.push(What::Told { unit: Some(unit), text: "the last image is the real one".to_owned() });
    events.push(What::Destroyed { unit: image.id, fate: Fate::Vanished });
    events.push(match image.placement.whereabouts {
        Whereabouts::OnTable => What::Deployed { unit, pose, files },
        _ => What::Withdrew { unit, to: Whereabouts::Arriving },
    });
    events.extend((hurt != wizard.wounds.hurt).then_some(What::Restored { unit, models: 1, hurt }));
    if image.conditions.fleeing != wizard.conditions.fleeing {
        events.push(if image.conditions.fleeing {
            What::Fled { unit }
        } else {
            What::Rallied { unit }
        });
    }
    if image.formation.closed_up != wizard.formation.closed_up {
        events.push(What::Formed {
            unit,
            formation: image.formation.kind,
            closed_up: image.formation.closed_up,
        });
    }
    events.extend(image.placement.lodging.map(|it| What::Lodged { unit, lodging: Some(it), pose }));
    events.extend(image.company.host.map(|host| What::Joined { character: unit, host }));
    events.extend(image.engagement.contacts.iter().filter_map(|contact| {
        let enemy = table.unit(contact.enemy)?;
        let face = enemy.engagement.contacts.iter().find(|theirs| theirs.enemy == image.id)?.face;
        Some(What::Engaged { unit, enemy: enemy.id, face, with: contact.face })
    }));
    for what in events {
        play.emit(rule.clone(), what);
    }
    play.note(unit, |deeds| deeds.clone_from(&image.deeds));
    for condition in image.conditions.all() {
        play.set_condition(rule.clone(), unit, condition);
    }
}
