//! The special rules of the mind, each called from the point of the turn that it changes.

use super::{Action, Clash, Condition, Deed, Play, Table, Test, Unit, charge, rule};
use crate::content::{Allowed, Purpose, Rolling, Special};

/// Passes Fear and panic tests, and may not flee from a charge (SR-IMMUNE, SR-FRENZY).
pub fn is_fearless(table: &Table, unit: &Unit) -> bool {
    table.most_have(unit, Special::ImmuneToPsychology) || table.most_have(unit, Special::Frenzy)
}

fn is_fearsome(table: &Table, unit: &Unit) -> bool {
    table.most_have(unit, Special::Fear) || table.most_have(unit, Special::Terror)
}

/// SR-FEAR, SR-FLAMING. Those who cause Fear are afraid only of Terror. Beasts fear fire even so,
/// and even if they are Immune to Psychology.
pub fn fears(table: &Table, unit: &Unit, enemy: &Unit) -> bool {
    let frightens = |member: &&Unit| {
        let clash = Clash::between(unit, member);
        let has = |special| table.during(&clash).has(member, special);
        let fiery = table.is_undisciplined(unit) && has(Special::FlamingAttacks);
        let dreadful = (has(Special::Terror) && !table.most_have(unit, Special::Terror))
            || (has(Special::Fear) && !is_fearsome(table, unit));
        fiery || (dreadful && !table.most_have(unit, Special::ImmuneToPsychology))
    };
    let dread: u16 = table
        .lenders(enemy)
        .filter(frightens)
        .map(|it| it.formation.models * it.profile.strength())
        .sum();
    dread > table.strength(unit) && !table.most_have(unit, Special::Frenzy)
}

/// SR-TERROR.
pub fn terrifies(table: &Table, unit: &Unit, enemy: &Unit) -> bool {
    let is_terrible =
        |member: &Unit| table.during(&Clash::between(unit, member)).has(member, Special::Terror);
    table.lenders(enemy).any(is_terrible) && !is_fearsome(table, unit)
}

/// Whether a unit is afraid to face an enemy. It tests once a turn.
pub fn quails(play: &mut Play, unit: &Unit, enemy: &Unit) -> bool {
    let Some(unit) = play.unit(unit.id).filter(|unit| fears(&play.table(), unit, enemy)) else {
        return false;
    };
    if unit.deeds.has(Deed::TestedFear) {
        return unit.conditions.afraid;
    }
    play.mark(&unit, Deed::TestedFear);
    let play = &mut *play.begin(Action::test(Test::Fear, rule::SR_FEAR).by(unit.id).on(enemy.id));
    let afraid = !play.holds_nerve(&unit, rule::SR_FEAR, Purpose::FearTest);
    if afraid {
        play.set_party(rule::SR_FEAR, &unit, Condition::Afraid(true));
    }
    afraid
}

/// SR-STUPIDITY.
pub fn test_stupidity(mut play: Play) {
    let units: Vec<_> = play.table().bodies_of(play.active()).cloned().collect();
    for unit in units {
        test_wits(&mut play, &unit);
    }
}

pub fn test_wits(play: &mut Play, unit: &Unit) {
    let table = play.table();
    let prone = table.party(unit).any(|member| table.has(member, Special::Stupidity));
    let play = &mut *play.begin(Action::test(Test::Stupidity, rule::SR_STUPIDITY).by(unit.id));
    let stupefied = prone
        && !unit.is_engaged()
        && !unit.conditions.fleeing
        && !play.holds_nerve(unit, rule::SR_STUPIDITY, Purpose::LeadershipTest);
    if stupefied {
        play.tell(rule::SR_STUPIDITY, unit.id, "in a stupor until its next turn");
    }
    play.set_party(rule::SR_STUPIDITY, unit, Condition::Stupefied(stupefied));
}

pub fn compel_charges(mut play: Play) {
    compel(&mut play);
}

/// SR-FRENZY, SR-IMPETUOUS.
pub fn compel(play: &mut Play) {
    let table = play.table();
    let is_settled = |it: &&Unit| it.conditions.must_charge || it.deeds.has(Deed::TestedImpetuous);
    let rash = table.bodies_of(play.active()).filter(|it| !is_settled(it)).filter_map(|unit| {
        let any_has = |&special: &Special| table.party(unit).any(|it| table.has(it, special));
        let special = [Special::Frenzy, Special::Impetuous].into_iter().find(any_has)?;
        charge::can_charge(&table, unit).then(|| (unit.clone(), special))
    });
    for (unit, special) in rash.collect::<Vec<_>>() {
        let rashness = Action::test(Test::Impetuous, special.rule()).by(unit.id);
        let play = &mut *play.begin(rashness);
        if special == Special::Impetuous {
            play.mark(&unit, Deed::TestedImpetuous);
            let nerve = play.table().nerve_for(&unit, Rolling::Impetuous);
            if nerve.test(play, &unit, rule::SR_IMPETUOUS, Purpose::LeadershipTest).succeeded() {
                continue;
            }
        }
        play.set_party(special.rule(), &unit, Condition::MustCharge(true));
        play.tell(special.rule(), unit.id, "must charge");
    }
}

/// Frenzy does not survive a lost round of combat.
pub fn lose_frenzy(play: &mut Play, unit: &Unit) {
    for id in unit.party() {
        if play.unit(id).is_some_and(|member| {
            play.table().has(&member, Special::Frenzy)
                && !play.table().can(&member, Allowed::KeepFrenzy)
        }) {
            let since = play.fresh_id();
            play.set_condition(rule::SR_FRENZY, id, Condition::LostFrenzy(Some(since)));
            play.tell(rule::SR_FRENZY, id, "no longer frenzied");
        }
    }
}
