//! Hits, wounds and healing.

use super::{Origin, lasting, limits::room_for_an_effect, queue};
use crate::{
    content::{
        Amount, AttackKind, Change, DiceExpr, Effect, Harm, Moment, Purpose, Special, SpellKind,
        Stat, Until, Whom, check::MOST_BORROWED, words,
    },
    geometry::{Shape, TOLERANCE},
    rules::{
        Answer, Ask, Attack, Bearers, Burst, Count, Form, Id, Play, Table, Topic, Unit, What, Who,
        combat,
        damage::{Hits, Pool, Toll, bleed, remove_as_casualty, shower, strike, wound_outright},
        rule,
        template::{Blast, covered},
    },
};

/// A failed wound feeds a doppelganger on this roll.
const FEEDS_ON: u8 = 5;

/// SR-MAGICAL.
pub(super) fn magical(mut harm: Harm) -> Harm {
    harm.rules.push(Special::MagicalAttacks);
    harm
}

pub(super) fn kind_of_spell(play: &Play, origin: &Origin) -> Option<SpellKind> {
    play.scenario().spell(&origin.source.rule).map(|spell| spell.kind)
}

pub(super) fn hit(
    play: &mut Play,
    origin: &Origin,
    (on, count): (Whom, Amount),
    harm: Harm,
    if_wounded: &[Effect],
) {
    let is_a_spell = !origin.source.is_an_ability();
    let harm = if is_a_spell { magical(harm) } else { harm };
    let (wizard, mut wounded) = (origin.author(play), None);
    let (spell, mut lost) = (kind_of_spell(play, origin), 0);
    for unit in origin.subjects(play, on) {
        let count = origin.amount(play, count, &unit);
        if count > 0 {
            play.tell(rule::DMG_WOUND, unit.id, words::count(count, "hit"));
        }
        let by = wizard.as_ref().filter(|wizard| wizard.is_enemy_of(&unit));
        let melee = match is_a_spell {
            true => spell == Some(SpellKind::Assailment),
            false => play.table().body(&unit).is_engaged(),
        };
        let kind = is_a_spell.then_some(AttackKind::Spell);
        let template = origin.form(&play.table()).is_some();
        let attack = Attack { kind, spell, melee, template, ..Attack::default() };
        let hits = Hits::new(count, &harm, by, attack);
        let toll = match origin.model_of(&unit) {
            Some(model) => model.hit(play, hits),
            None => land(play, unit.id, hits),
        };
        if toll.lost > 0 {
            (wounded, lost) = (Some(unit.id), lost + toll.lost);
        }
    }
    if let Some(unit) = wounded {
        let wounds = if is_a_spell { lost } else { origin.wounds };
        queue(play, &Origin { wounds, ..origin.at(unit) }, if_wounded);
    }
}

/// A duellist's assailment falls on the rival alone (CHALLENGE-FIGHT).
fn land(play: &mut Play, target: Id, hits: Hits) -> Toll {
    let duellist = hits.by.filter(|_| hits.attack.melee).map(|wizard| wizard.id);
    let rival = duellist.and_then(|id| play.unit(play.status().rival(id)?));
    let rival = rival.filter(|rival| rival.company.host.unwrap_or(rival.id) == target);
    let Some((duellist, rival)) = duellist.zip(rival) else { return shower(play, target, &hits) };
    let toll = strike(play, rival.id, &hits.at_champion(!rival.profile.character));
    combat::score_overkill(play, duellist, toll);
    toll
}

pub(super) fn blast(play: &mut Play, origin: &Origin, diameter: f64, harm: Harm) -> Option<()> {
    let wizard = origin.wizard(play)?;
    // A garrison's models stand closer than their bases allow.
    let body = play.table().body(&wizard).clone();
    let own = body.places().into_iter().find(|place| place.who == Who::Character(wizard.id));
    let centre = own.map_or(wizard.centre(), |place| body.placement.pose.spot(place.offset));
    let form = Form::Disc { centre: centre.into(), diameter };
    let mut models = covered(&play.table(), &form);
    if !play.magic().keeps_to_the_book() {
        models.iter_mut().for_each(|model| model.wholly = true);
    }
    let harm = &magical(harm);
    Blast { form, burst: Burst::Miscast, spell: None, harm, central: None, by: None }
        .hit(play, &models);
    Some(())
}

pub(super) fn scorch(play: &mut Play, origin: &Origin, harm: Harm) -> Option<()> {
    let form = origin.form(&play.table())?;
    let mut models = covered(&play.table(), &form);
    models.retain(|model| model.wholly);
    let (harm, wizard) = (&magical(harm), origin.wizard(play));
    let by = wizard.as_ref();
    Blast {
        form,
        burst: Burst::Scorch,
        spell: kind_of_spell(play, origin),
        harm,
        central: None,
        by,
    }
    .hit(play, &models);
    Some(())
}

/// The biggest bases near a template: one for each character, and the nearest of each regiment.
fn tallest(table: &Table, form: &Form, within: f64) -> Vec<(Id, Shape)> {
    let area = |id| {
        table.unit(id).map_or(0, |it| u32::from(it.profile.base.0) * u32::from(it.profile.base.1))
    };
    let models = table.bodies().flat_map(|unit| {
        unit.places().into_iter().map(|place| match place.who {
            Who::Character(id) => (id, place.base(unit.placement.pose)),
            _ => (unit.id, place.base(unit.placement.pose)),
        })
    });
    let mut near: Vec<_> =
        models.filter(|(_, base)| form.gap(base) <= within + TOLERANCE).collect();
    let biggest = near.iter().map(|&(id, _)| area(id)).max();
    near.retain(|&(id, _)| Some(area(id)) == biggest);
    near.sort_by(|a, b| a.0.cmp(&b.0).then(form.gap(&a.1).total_cmp(&form.gap(&b.1))));
    near.dedup_by_key(|(id, _)| *id);
    near
}

pub(super) fn lightning(
    play: &mut Play,
    origin: &Origin,
    within: f64,
    (count, harm): (DiceExpr, Harm),
    answer: Option<Answer>,
) -> Option<()> {
    let table = play.table();
    let mut marks = tallest(&table, &origin.form(&table)?, within);
    let Some(Answer::Pick(victim)) = answer else {
        marks.sort_by_key(|&(id, _)| table.unit(id).map(|it| it.side == origin.source.side));
        let options = marks.into_iter().map(|(id, _)| Answer::Pick(id)).collect();
        let ask = Ask::Choose { topic: Topic::Lightning, about: None, options };
        play.ask(origin.player, origin.rule(), "whom does the lightning strike?", ask);
        return Some(());
    };
    let (_, base) = marks.into_iter().find(|&(id, _)| id == victim)?;
    let form = Form::Disc { centre: base.centre().into(), diameter: base.size().max_element() };
    play.emit(origin.rule(), What::Blast { form, burst: Burst::Lightning });
    let (struck, harm, wizard) = (play.unit(victim)?, magical(harm), origin.wizard(play));
    // It strikes one model, so nothing carries over to the next.
    for _ in 0..origin.amount(play, Amount::Dice(count), &struck) {
        play.unit(victim).filter(|unit| unit.formation.models == struck.formation.models)?;
        let attack =
            Attack { spell: kind_of_spell(play, origin), ..Attack::new(AttackKind::Spell) };
        strike(play, victim, &Hits::new(1, &harm, wizard.as_ref(), attack));
    }
    Some(())
}

pub(super) fn doppelganger(
    play: &mut Play,
    origin: &Origin,
    count: DiceExpr,
    half_strength: bool,
    feeds: bool,
) -> Option<()> {
    let (wizard, target, table) = (origin.wizard(play)?, origin.target(play)?, play.table());
    let charging = table.body(&wizard).deeds.charged.is_some_and(|it| it.target == target.id);
    let weapon = Some(wizard.deeds.round.weapon);
    let blow = combat::harm(&table, &wizard, &wizard.profile.stats, weapon, charging);
    let own = table.stat(&wizard, Stat::S).div_ceil(if half_strength { 2 } else { 1 });
    let strength = if play.magic().plays_the_printed() { blow.strength } else { own };
    let harm = magical(Harm { strength, ..blow });
    let count = origin.amount(play, Amount::Dice(count), &target);
    let spell = Some(SpellKind::Assailment);
    let attack = Attack { spell, melee: true, ..Attack::new(AttackKind::Spell) };
    let hits = Hits::new(count, &harm, Some(&wizard), attack);
    let wasted = count.saturating_sub(land(play, target.id, hits).wounded);
    let throw =
        origin.throw(Purpose::Outcome).basis("Each hit that failed to wound may lend a Wound");
    let wounds = throw.each(play, if feeds { wasted } else { 0 }, FEEDS_ON).count();
    let wounds = wounds.min(MOST_BORROWED.into()) as u8;
    if wounds > 0 {
        room_for_an_effect(play, origin)?;
        let loan = Change::Borrowed { wounds, hurt: wizard.wounds.hurt };
        let terms = (vec![loan], Until::Next(Moment::StartOfOwnTurn));
        lasting::begin(play, origin, Bearers::Units(vec![wizard.id]), terms);
    }
    Some(())
}

pub(super) fn wound(play: &mut Play, origin: &Origin, on: Whom, count: Amount) {
    for unit in origin.subjects(play, on) {
        let wounds = origin.amount(play, count, &unit);
        match origin.model_of(&unit) {
            Some(model) => wound_one(play, origin, &unit, model.pool(&unit), wounds),
            None => _ = wound_outright(play, unit.id, wounds, origin.rule(), None),
        }
    }
}

pub(super) fn heal(play: &mut Play, origin: &Origin) -> Option<()> {
    let is_healable = |it: &Unit| it.wounds.hurt > play.table().count(it.id, Count::SearedWounds);
    let wizard = origin.wizard(play).filter(is_healable)?;
    let (unit, models, hurt) =
        (wizard.id, wizard.formation.models, wizard.wounds.hurt.checked_sub(1)?);
    play.emit(origin.rule(), What::Restored { unit, models, hurt });
    Some(())
}

pub(super) fn remove(play: &mut Play, origin: &Origin, on: Whom) {
    for unit in origin.subjects(play, on) {
        remove_as_casualty(play, &unit, origin.rule());
    }
}

pub(super) fn slay(play: &mut Play, origin: &Origin, on: Whom) {
    for unit in origin.subjects(play, on) {
        let pool = origin.model_of(&unit).map_or(Pool::of(&unit, false), |it| it.pool(&unit));
        wound_one(play, origin, &unit, pool, u16::MAX);
    }
}

/// Those beyond what the next model has left are wasted.
fn wound_one(play: &mut Play, origin: &Origin, unit: &Unit, pool: Pool, wounds: u16) {
    let wounds = wounds.min(play.table().lives(unit, pool).of_next(0));
    bleed(play, unit, pool, wounds, Some(origin.source.wizard));
}
