//! What a charge would be worth, found by staging its first round on a copy of the table.

use std::cell::LazyCell;

use super::{harm, worth};
use crate::{
    content::{Rolling, Special, Stat},
    geometry::{Face, Pose},
    odds,
    rules::{
        Contact, Id, Impetus, Modifier, Retreat, Table, Topic, Unit,
        combat::{self, Blow, Weight, standing, weapons},
        damage::Defence,
    },
};

/// The share of a broken unit's worth that is lost: some get away and rally.
const ROUTED: f64 = 0.7;
/// The luck of a round, as swings of the combat result and their chances.
const SWINGS: [(f64, f64); 3] = [(-2.5, 0.25), (0.0, 0.5), (2.5, 0.25)];

/// The points that a charger expects to win, less those it expects to lose.
pub(super) fn gain(table: &Table, charger: &Unit, target: &Unit, face: Face) -> f64 {
    let face = if target.has_flanks() { face } else { Face::Front };
    let (mut ours, mut theirs) = (charger.ranked_up(), target.ranked_up());
    let edge = theirs.footprint().edge(face).0;
    ours.placement.pose = Pose::new(edge.at, edge.facing.turned(180.0));
    ours.deeds.charged = Some(Impetus { target: target.id, face, inches: 4, disordered: false });
    ours.engagement.contacts = vec![Contact { enemy: target.id, face: Face::Front }];
    theirs.engagement.contacts.push(Contact { enemy: charger.id, face });
    theirs.deeds.charged = None;
    for unit in [&mut ours, &mut theirs] {
        unit.deeds.round.weapon = weapons(table, unit).first().copied().unwrap_or_default();
    }

    let mut units = table.units.to_vec();
    let mut blows = |ours: &Unit, theirs: &Unit, striker: &Unit| {
        let staged = with(table, &mut units, [ours, theirs]);
        let blows = combat::blows(&staged, striker);
        let crushes = [Weight::Impact, Weight::Stomp]
            .into_iter()
            .flat_map(|it| combat::crushes(&staged, striker, it));
        let crushed = crushes.filter_map(|crush| {
            let defence = Defence::of(
                &staged,
                staged.unit(crush.unit),
                staged.unit(crush.target)?,
                &crush.harm,
                crush.attack,
            );
            Some(f64::from(crush.models) * crush.dice.mean() * odds::unsaved(&defence))
        });
        (
            blows.iter().map(|blow: &Blow| blow.initiative).min(),
            odds::blows(&staged, &blows).mean() + crushed.sum::<f64>(),
        )
    };
    let (our_speed, mut dealt) = blows(&ours, &theirs, &ours);
    let (their_speed, mut taken) = blows(&ours, &theirs, &theirs);
    if our_speed > their_speed {
        let thinned = thinned(&theirs, dealt);
        taken = blows(&ours, &thinned, &thinned).1;
    } else if our_speed < their_speed {
        let thinned = thinned(&ours, taken);
        dealt = blows(&thinned, &theirs, &thinned).1;
    }

    let staged = with(table, &mut units, [&ours, &theirs]);
    let side: Vec<_> =
        theirs.engagement.contacts.iter().filter_map(|it| staged.unit(it.enemy)).collect();
    let score = |these, those| f64::from(Modifier::sum(&standing(&staged, these, those)));
    let enemy = [&theirs];
    let lead = dealt - taken + score(&side[..], &enemy[..]) - score(&enemy[..], &side[..]);
    let routs = rout(table, target, lead) - rout(table, charger, -lead);
    harm(table, target, dealt) - harm(table, charger, taken) + ROUTED * routs
}

/// The table with a copy of its units, in which two are replaced.
fn with<'a>(table: &Table<'a>, units: &'a mut [Unit], changed: [&Unit; 2]) -> Table<'a> {
    for new in changed {
        units.iter_mut().filter(|unit| unit.id == new.id).for_each(|unit| unit.clone_from(new));
    }
    Table { units, ..*table }
}

/// A unit that has lost models before it strikes.
fn thinned(unit: &Unit, wounds: f64) -> Unit {
    let slain = (wounds.round() as u16).min(unit.formation.models - 1);
    let mut thinned = unit.with_models(unit.formation.models - slain);
    thinned.deeds.round.slain = slain;
    thinned
}

/// What a unit stands to lose by fleeing, if it should lose by about this margin. Falling back
/// counts for a little.
fn rout(table: &Table, unit: &Unit, margin: f64) -> f64 {
    let steadfast = [Special::Unbreakable, Special::DaemonicInstability];
    if steadfast.into_iter().any(|it| table.has(unit, it)) {
        return 0.0;
    }
    let leadership = LazyCell::new(|| table.nerve_for(unit, Rolling::Break).needs());
    let margins = SWINGS.iter().map(|(swing, luck)| ((margin + swing).round() as i16, luck));
    let breaks = margins.filter(|&(margin, _)| margin > 0).map(|(margin, luck)| {
        let chance = |retreat| odds::break_test(retreat, *leadership, margin, false);
        luck * (chance(Retreat::Flee) + 0.2 * chance(Retreat::FallBack))
    });
    breaks.sum::<f64>() * worth(table, unit)
}

/// A rough measure of a character, or of a regiment's champion, in single combat.
fn prowess(table: &Table, hero: &Unit) -> f64 {
    let stats = hero.profile.champion.as_ref().map_or(&hero.profile.stats, |it| &it.stats);
    let stat = |stat| f64::from(table.stat_in(hero, stats, stat));
    stat(Stat::A) * stat(Stat::W) * (stat(Stat::WS) + stat(Stat::S) + stat(Stat::T))
}

/// The strong issue challenges, a champion takes one up to spare a weaker character, and the
/// best of those who refuse is sent to the rear.
pub(super) fn duel_gain(table: &Table, topic: Topic, hero: Id) -> f64 {
    let Some(hero) = table.unit(hero) else { return 0.0 };
    let enemies =
        table.body(hero).engagement.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    let rivals = enemies.flat_map(|enemy| table.party(enemy)).filter(|it| it.profile.character);
    let edge = rivals
        .map(|rival| prowess(table, rival))
        .reduce(f64::max)
        .map(|best| prowess(table, hero) - best);
    match topic {
        Topic::Challenge => edge.unwrap_or(0.0),
        Topic::Accept => edge.unwrap_or(1.0).max((!hero.profile.character).into()),
        _ => prowess(table, hero),
    }
}
