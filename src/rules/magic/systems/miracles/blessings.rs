//! Stress, and the Ljósálfar spells that heal.

use crate::{
    content::{Change, DiceExpr, Purpose, RuleId, Stat, Until},
    rules::{
        Answer, Bearers, Count, Id, Play, Table, Topic, Unit, What,
        magic::{effects::Origin, lasting, mishap},
    },
};

const MOST_STRESS: u8 = 6;
const MOST_WOUNDS: u8 = 10;

/// MIR-STRESS.
pub(super) fn stress(play: &mut Play, unit: &Unit, by: i16) {
    let now = i16::from(play.table().count(unit.id, Count::Stress));
    let stress = (now + by).clamp(0, MOST_STRESS.into());
    play.set_count(unit.id, Count::Stress, stress as u8);
    let changes = Vec::from_iter((stress >= 2).then_some(Change::Add(Stat::Ld, -stress as i8 / 2)));
    let cause = (Count::Stress.rule(), "Stress", "-1 Leadership for each full 2 stress.");
    mishap::burden(play, unit, cause, changes);
}

pub fn soothe(play: &mut Play, origin: &Origin) -> Option<()> {
    let unit = origin.target(play)?;
    let shed = origin.throw(Purpose::Outcome).total(play, DiceExpr::d3(0));
    stress(play, &unit, -shed);
    Some(())
}

pub fn vitality(play: &mut Play, origin: &Origin) -> Option<()> {
    let (unit, table) = (origin.target(play)?, play.table());
    let toughness = |unit: &Unit| table.stat(unit, Stat::T);
    let heroes = table.party(&unit).filter(|it| it.profile.character && it.wounds.hurt > 0);
    let heroes: Vec<_> = heroes.map(|hero| (hero.clone(), toughness(hero))).collect();
    let (fallen, needs) =
        (unit.mustered.saturating_sub(unit.formation.models), toughness(&unit) + 1);
    let throw = origin.throw(Purpose::Outcome).basis("Each fallen model, over its Toughness");
    let risen = throw.each(play, fallen, needs).count();
    let table = play.table();
    let around = table.surroundings(&unit);
    let fits = |models: &u16| around.is_clear(&unit.with_models(*models).footprint());
    if let Some(models) = (unit.formation.models + 1..=unit.formation.models + risen).rfind(fits) {
        play.emit(origin.rule(), What::Restored { unit: unit.id, models, hurt: unit.wounds.hurt });
    }
    for (hero, needs) in heroes {
        let throw = origin.throw(Purpose::Outcome).basis(format!("A Wound for {}", hero.name));
        if throw.each(play, 1, needs).count() > 0 {
            let (unit, hurt) = (hero.id, hero.wounds.hurt - 1);
            play.emit(origin.rule(), What::Restored { unit, models: 1, hurt });
        }
    }
    Some(())
}

/// The heroes of a unit who have not had this spell.
pub(super) fn mortals(table: &Table, unit: &Unit, spell: &RuleId) -> Vec<Id> {
    let is_mortal = |hero: &Unit| table.effects_on(hero).all(|it| it.source.rule != *spell);
    table.party(unit).filter(|it| it.profile.character && is_mortal(it)).map(|it| it.id).collect()
}

pub fn immortality(play: &mut Play, origin: &Origin, answer: Option<Answer>) -> Option<()> {
    let (unit, table) = (origin.target(play)?, play.table());
    let Some(Answer::Pick(id)) = answer else {
        let options = mortals(&table, &unit, &origin.source.rule).into_iter().map(Answer::Pick);
        let (topic, question) = ((Topic::Retarget, origin.rule()), "who is made immortal?");
        play.offer_to(origin.player, &unit, topic, question, options.collect());
        return Some(());
    };
    let hero = table.unit(id)?;
    let (most, left) = (table.stat(hero, Stat::W), table.wounds_left(hero) as u8);
    let doubled = |wounds: u8| wounds.saturating_mul(2).min(MOST_WOUNDS.max(wounds));
    let (hurt, was) = (doubled(most) - doubled(left), hero.wounds.hurt);
    let terms = (vec![Change::Add(Stat::W, (doubled(most) - most) as i8)], Until::EndOfGame);
    lasting::begin(play, origin, Bearers::Units(vec![id]), terms);
    if hurt != was {
        play.emit(origin.rule(), What::Restored { unit: id, models: 1, hurt });
    }
    Some(())
}
