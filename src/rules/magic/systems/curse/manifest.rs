//! The manifestations that reach beyond their caster. Magic Rating shares them.

use std::sync::Arc;

use super::{casting_modifier, toll};
use crate::{
    content::{
        Category, Change, Effect, Entry, Fiend, Flight, Handful, Harm, Haste, Mishaps, Moment,
        Muster, Purpose, RuleId, Side, Special, Stat, Until, Whom,
    },
    rules::{
        Answer, Bearers, Deed, Gambit, Play, Table, Topic, Unit, charge,
        damage::{Hits, strike},
        magic::{
            Occasion, course,
            effects::{self, Origin},
            gambit::or_decline,
            lasting, mishap,
            release::Attempt,
        },
        movement,
        setup::{Site, suggested_pose},
    },
};

const DAEMONS: RuleId = RuleId::new("CURSE-DAEMONS");
/// The inches that stand for the source's 30 feet.
const NEAR: f64 = 6.0;

fn nearby(play: &Play, origin: &Origin) -> Option<Vec<Unit>> {
    let (base, table) = (origin.wizard(play)?.footprint(), play.table());
    Some(table.bodies().filter(|unit| base.within(NEAR, &unit.footprint())).cloned().collect())
}

pub fn spook(play: &mut Play, origin: &Origin) -> Option<()> {
    let is_animal = |unit: &&Unit| {
        let troop = unit.profile.troop;
        troop.is_undisciplined()
            || matches!(troop.category(), Category::Cavalry | Category::Chariot)
    };
    let panic = [Effect::Panic {
        on: Whom::Target,
        leadership: 0,
        shakes_the_fearless: false,
        flight: Flight::Usual,
    }];
    for unit in nearby(play, origin)?.iter().filter(is_animal).filter(|unit| !unit.is_engaged()) {
        effects::queue(play, &origin.at(unit.id), &panic);
    }
    Some(())
}

pub fn wild_magic(play: &mut Play, origin: &Origin) -> Option<()> {
    let (units, base) = (nearby(play, origin)?, origin.wizard(play)?.footprint());
    let blow = Harm { strength: 4, ap: 0, rules: vec![Special::MagicalAttacks] };
    let members: Vec<_> =
        units.iter().flat_map(Unit::party).filter_map(|id| play.unit(id)).collect();
    for member in members {
        if !member.profile.character {
            let hits = origin.throw(Purpose::NumberOfHits).handful(play, Handful(1, 12));
            strike(play, member.id, &Hits::stray(hits as u16, &blow));
        } else if base.within(NEAR, &member.footprint()) {
            toll::roll_harm(play, origin, &member, Handful(1, 12));
        }
    }
    Some(())
}

/// They belong to no army list, and fight for the caster's opponent.
pub fn fiends(play: &mut Play, origin: &Origin, fiend: Fiend) -> Option<()> {
    let (wizard, side, id) = (origin.wizard(play)?, origin.opponent(play), play.fresh_id());
    let models = match fiend {
        Fiend::Imp => 1,
        Fiend::LesserDaemon => casting_modifier(wizard.profile.stats[Stat::Ld]).max(1) as u16,
    };
    let entry = Entry { models, files: models, ..Entry::default() };
    let muster = Muster { entry, profile: Arc::new(fiend.profile().clone()), post: None };
    let mut unit = Unit::muster(id, Side::Neutral, &muster);
    (unit.side, unit.player) = (side, side);
    unit.deeds.phase.models_at_start = models;
    let site = Site::Near { of: wizard.id, within: NEAR };
    if suggested_pose(&play.table(), &unit, site).is_none() {
        play.tell(DAEMONS, wizard.id, "the daemons find no room");
        return None;
    }
    play.summon(origin.rule(), unit, None);
    let text = format!("It charges {} whenever it can.", wizard.name);
    let hunting = mishap::origin(&wizard, (DAEMONS, "Hunting", &text));
    effects::emerge(play, &hunting, id, Some(site));
    let hunts = Effect::Modify { on: Whom::Target, changes: Vec::new(), until: Until::EndOfGame };
    effects::queue(play, &hunting.at(id), &[hunts]);
    Some(())
}

/// CURSE-DAEMONS.
pub fn hunt(play: &mut Play) {
    let table = play.table();
    let hunts = table.lastings.iter().filter(|it| it.source.rule == DAEMONS).filter_map(|hunt| {
        let hunter = table.unit(*hunt.units().first()?).filter(|it| it.side == play.active())?;
        let quarry = table.body(table.unit(hunt.source.wizard)?);
        charge::prospect(&table, hunter, quarry).is_ok().then_some((hunter.id, quarry.id))
    });
    for (hunter, quarry) in hunts.collect::<Vec<_>>() {
        charge::declare(play, hunter, quarry, None);
    }
}

fn bidden_casts(table: &Table, wizard: &Unit) -> Vec<Gambit> {
    let system = table.magic();
    course::loose_casts(table, wizard, true, |spell, tier| {
        let occasion = Occasion::of(spell.kind, None).unwrap_or(Occasion::Conjuration);
        let able = system.check_spell(table, wizard, (spell, tier), occasion);
        able.and(system.check_tier(table, wizard.id, spell, tier)).is_ok()
    })
}

pub fn puppet(play: &mut Play, origin: &Origin, answer: Option<Answer>) -> Option<()> {
    let (wizard, player) =
        (origin.wizard(play).filter(|it| !it.conditions.fleeing)?, origin.opponent(play));
    let Some(answer) = answer else {
        let options = or_decline(bidden_casts(&play.table(), &wizard));
        let question = format!("{} is possessed. What shall they cast?", wizard.name);
        play.offer_to(player, &wizard, (Topic::Loose, origin.rule()), question, options);
        return Some(());
    };
    if let Some(Gambit::Loose(cast)) = answer.gambit() {
        let attempt = Attempt { cast: cast.clone(), against: None, player };
        attempt.make(play);
    }
    if wizard.is_lone() {
        // Their own side can then neither move them nor charge with them.
        play.mark(&wizard, Deed::Halted);
        let terms = (vec![Change::CannotCharge], Until::Next(Moment::EndOfAnyTurn));
        lasting::begin(play, origin, Bearers::Units(vec![wizard.id]), terms);
        play.then(movement::Step::Again { unit: wizard.id, haste: Haste::March, player });
    }
    Some(())
}

pub fn escalate(play: &mut Play, origin: &Origin, table: Mishaps) -> Option<()> {
    mishap::befall(play, &origin.wizard(play)?, table);
    Some(())
}

/// CURSE-CHOICE.
pub fn inflict(play: &mut Play, origin: &Origin, table: Mishaps) -> Option<()> {
    let wizard = origin.wizard(play)?;
    let row = std::iter::repeat_with(|| table.table().row(mishap::roll(play, &wizard, table, &[])))
        .find(|row| row.id != origin.source.rule)?;
    mishap::suffer(play, &wizard, row);
    Some(())
}
