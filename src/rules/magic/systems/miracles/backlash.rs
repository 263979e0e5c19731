//! What loose mana does to its caster (MIR-LOOSE).

use super::{Rank, rank};
use crate::{
    content::{
        Change, Effect, Going, Harm, Mishaps, Moment, Purpose, Side, Singular, Special, Until, Veil,
    },
    geometry::Vector,
    rules::{
        Action, ActionKind, Burst, Company, Deeds, Efforts, Engagement, Form, Id, Identity,
        Placement, Play, Reading, Table, Throw, Unit, What, Who, Wizard,
        damage::{Hits, lose_wounds, remove_as_casualty, strike},
        magic::{
            effects::{self, Origin},
            lasting, mishap, passage,
        },
        template::{Blast, Covered, covered},
    },
};

const RIFT_DIAMETER: f64 = 5.0;

pub(super) fn suffer(play: &mut Play, id: Id, failed: u8) -> Option<()> {
    let (wizard, table) = (play.unit(id)?, Mishaps::Backlash.table());
    let loose = Some(Rank::of(&play.table(), id)?.loose(failed)).filter(|&loose| loose > 0)?;
    let throw = Throw::by(&wizard, table.rule.clone(), Purpose::Miscast);
    let throw = throw.basis("A die for each failed one that Skill cannot contain");
    let mishap = Action::new(ActionKind::Mishap, table.rule.clone()).by(id);
    let worst = table.row(throw.roll(&mut play.begin(mishap), loose.into(), Reading::Sum).score);
    let text = match worst.from {
        1 => worst.text.clone(),
        _ => format!("{} Every lesser result befalls too.", worst.text),
    };
    let play = &mut *mishap::proclaim(play, &wizard, (worst.id.clone(), &worst.name, &text));
    let ground = Some(Form::Disc { centre: wizard.centre().into(), diameter: RIFT_DIAMETER });
    for row in table.rows.iter().take_while(|row| row.from <= worst.from) {
        let origin = mishap::origin(&wizard, (row.id.clone(), &row.name, &row.text));
        let origin = Origin { score: failed.into(), ground: ground.clone(), ..origin };
        effects::queue(play, &origin, &row.effects);
    }
    Some(())
}

fn harm(strength: u8) -> Harm {
    Harm { strength, ap: 0, rules: vec![Special::MagicalAttacks] }
}

pub fn lash(play: &mut Play, origin: &Origin) -> Option<()> {
    let wizard = origin.wizard(play)?;
    let hits = origin.throw(Purpose::NumberOfHits).roll(play, 1, Reading::Sum).count();
    let own = if wizard.company.host.is_some() { u16::from(hits == 6) } else { hits };
    if let Some(host) = wizard.company.host {
        strike(play, host, &Hits::stray(hits - own, &harm(5)));
    }
    lose_wounds(play, wizard.id, own, origin.rule(), None);
    Some(())
}

/// The caster is a casualty either way. One who fails the test rises again, for the enemy.
pub fn defect(play: &mut Play, origin: &Origin) -> Option<()> {
    let (lost, table) = (origin.wizard(play)?, play.table());
    let (will, powers) = (rank::will(&table, &lost), play.wizard(lost.id)?);
    let dies = rank::passes(play, &lost, origin.rule(), will);
    remove_as_casualty(play, &lost, origin.rule());
    let (id, side) = (play.fresh_id(), origin.opponent(play));
    let mut horror = Unit {
        id,
        identity: Identity {
            army: Side::Neutral,
            side,
            player: side,
            general: false,
            battle_standard: false,
            ..lost.identity
        },
        placement: Placement::undeployed(lost.placement.pose),
        company: Company::default(),
        engagement: Engagement::default(),
        deeds: Deeds::default(),
        conditions: Default::default(),
        ..lost
    };
    horror.deeds.phase.models_at_start = 1;
    (!dies).then_some(())?;
    let wizard = Some(Wizard { id, efforts: Efforts::default(), ..powers });
    play.summon(origin.rule(), horror, wizard);
    effects::emerge(play, origin, id, None);
    Some(())
}

pub fn rift(play: &mut Play, origin: &Origin) -> Option<()> {
    let form = origin.ground.clone()?;
    let drifts = Change::On(Moment::StartOfOwnTurn, vec![Effect::Singular(Singular::RiftDrifts)]);
    let terms = (vec![drifts], Until::EndOfGame);
    lasting::place(play, origin, (form.clone(), Going::Open, Veil::Clear), terms);
    tear(play, origin, &form, Vector::ZERO);
    Some(())
}

pub fn drift(play: &mut Play, origin: &Origin) -> Option<()> {
    let (effect, from) = (origin.parent?, origin.form(&play.table())?);
    let throw =
        origin.throw(Purpose::Distance).basis("The rift drifts, or on a double 1 collapses");
    let inches = throw.roll(play, 2, Reading::Sum).score;
    if inches == 2 {
        lasting::end(play, origin.rule(), effect);
        return Some(());
    }
    let (way, _) = origin.throw(Purpose::Scatter).scatter(play, Reading::Arrow);
    let (table, mut by) = (play.table(), way.forward() * f64::from(inches));
    // A pack can give the drift to a template in which nothing can stand.
    if table.template(effect).is_some_and(|it| it.going == Going::Impassable) {
        by = passage(&table, &from, way, inches.into(), false).form.centre() - from.centre();
    }
    let form = from.shifted(by);
    let is_lost = play.table().bounds().gap_to(form.centre()) > 0.0;
    if !is_lost {
        play.emit(origin.rule(), What::TemplateMoved { effect, form });
    }
    tear(play, origin, &from, by);
    if is_lost {
        lasting::end(play, origin.rule(), effect);
    }
    Some(())
}

/// Every model that a rift touches on its way, its maker aside.
fn swept(table: &Table, maker: Id, from: &Form, by: Vector) -> Vec<Covered> {
    let steps = (by.length() * 2.0).ceil().max(1.0);
    let stops = (0..=steps as u16).map(|step| from.shifted(by * f64::from(step) / steps));
    let is_maker = |model: &Covered| {
        let id = if let Who::Character(id) = model.place.who { id } else { model.unit };
        let unit = table.any_unit(id).filter(|unit| unit.army == Side::Neutral);
        id == maker || unit.is_some_and(|unit| *unit.name == *table.name(maker))
    };
    let mut models: Vec<Covered> = Vec::new();
    for model in stops.flat_map(|form| covered(table, &form)).filter(|model| !is_maker(model)) {
        if !models.iter().any(|it| it.unit == model.unit && it.place.offset == model.place.offset) {
            models.push(Covered { wholly: true, central: false, ..model });
        }
    }
    models.sort_by_key(|model| model.unit);
    models
}

fn tear(play: &mut Play, origin: &Origin, from: &Form, by: Vector) {
    let models = swept(&play.table(), origin.source.wizard, from, by);
    if !models.is_empty() {
        let (form, harm) = (from.shifted(by), &harm(6));
        Blast { form, burst: Burst::Miscast, spell: None, harm, central: None, by: None }
            .hit(play, &models);
    }
}
