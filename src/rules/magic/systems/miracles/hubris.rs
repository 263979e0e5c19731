//! The two Ljósálfar spells that are aimed at Will: Vainglorious Hubris and Sleep of Ages.

use super::{blessings::stress, rank::will, reaches};
use crate::{
    content::{Change, DiceExpr, Effect, Moment, Purpose, RuleId, Singular, Stat, Until},
    rules::{
        Action, ActionKind, Answer, Ask, Bearers, Deed, Formula, Gait, Goal, Play, Reading, Table,
        Throw, Topic, Unit, charge,
        damage::{lose_wounds, remove_as_casualty},
        magic::{
            effects::{self, Origin},
            lasting,
            targets::Aiming,
        },
        movement::{self, Mover, Pace, travel},
    },
};

const HUBRIS: RuleId = RuleId::new("MIR-HUBRIS");

/// The origin's score is the number of units still to be picked, once that has been rolled.
pub fn choose(play: &mut Play, origin: &Origin, answer: Option<Answer>) -> Option<()> {
    let again = |play: &mut Play, score| {
        let origin = Origin { score, ..origin.clone() };
        effects::queue(play, &origin, &[Effect::Singular(Singular::Hubris)]);
    };
    match answer {
        None if origin.score == 0 => {
            let units = origin.throw(Purpose::Outcome).total(play, DiceExpr::d3(0));
            again(play, units as u16);
        }
        None => {
            let (table, formula) = (play.table(), Formula { spell: HUBRIS, tier: 1, aspect: 0 });
            let aiming = Aiming::new(&table, origin.source.wizard, &formula)?;
            let units = table.bodies().filter(|unit| {
                aiming.check_target(unit).is_ok()
                    && reaches(&table, aiming.wizard, &unit.footprint())
                    && table.effects_on(unit).all(|effect| effect.source.rule != HUBRIS)
            });
            let options = units.map(|unit| Answer::Pick(unit.id)).collect();
            let ask = Ask::Choose { topic: Topic::Retarget, about: None, options };
            let question = format!("whom does Hubris tempt? {} left to pick", origin.score);
            play.ask(origin.player, HUBRIS, question, ask);
        }
        Some(Answer::Pick(unit)) => {
            let tempts =
                |at, cost| Change::On(at, vec![Effect::Singular(Singular::Vainglory(cost))]);
            let changes = vec![
                tempts(Moment::Beginning, DiceExpr::fixed(3)),
                tempts(Moment::StartOfTargetsTurn, DiceExpr::d3(0)),
            ];
            let terms = (changes, Until::Unbound);
            lasting::begin(play, &origin.at(unit), Bearers::Units(vec![unit]), terms);
            if origin.score > 1 {
                again(play, origin.score - 1);
            }
        }
        Some(_) => {}
    }
    Some(())
}

pub fn tempt(
    play: &mut Play,
    origin: &Origin,
    cost: DiceExpr,
    answer: Option<Answer>,
) -> Option<()> {
    let table = play.table();
    let unit = origin.target(play).filter(|unit| !table.is_under(unit, &Change::Vainglorious))?;
    let will = i16::from(table.party(&unit).map(|member| will(&table, member)).max()?);
    let Some(answer) = answer else {
        let question = format!(
            "Hubris tempts {}. It resists on {will}+, for {cost} stress. Give in?",
            unit.name
        );
        play.offer(&unit, (Topic::Succumb, HUBRIS), question, vec![Answer::Done, Answer::Agree]);
        return Some(());
    };
    let throw = Throw::by(&unit, HUBRIS, Purpose::WillTest).basis("Its highest Will, or more");
    let resists = answer == Answer::Done
        && throw
            .test(play, (1, Reading::Sum), Goal::AtLeast(will), |it| it.score >= will)
            .succeeded();
    if resists {
        let cost = origin.throw(Purpose::Outcome).basis("Stress").total(play, cost);
        stress(play, &unit, cost);
    } else {
        let mut origin = Origin { parent: None, ..origin.clone() };
        origin.source.name = "Vainglory".to_owned();
        origin.source.text =
            "It rushes at the nearest enemy, never shoots and always pursues.".into();
        let terms = (vec![Change::Vainglorious, Change::CannotShoot], Until::Unbound);
        lasting::begin(play, &origin, Bearers::Units(vec![unit.id]), terms);
    }
    Some(())
}

fn succumbed(play: &Play) -> Vec<Unit> {
    let table = play.table();
    let own = table.bodies_of(play.active());
    own.filter(|unit| table.is_under(unit, &Change::Vainglorious)).cloned().collect()
}

pub(super) fn charge(play: &mut Play) {
    for unit in succumbed(play) {
        stress(play, &unit, 1);
        let table = play.table();
        let enemies = table.enemies_of(unit.side);
        let open = enemies.filter(|enemy| charge::prospect(&table, &unit, enemy).is_ok());
        if let Some(target) = Table::nearest(&unit, open).map(|target| target.id) {
            play.tell(HUBRIS, unit.id, "must charge");
            charge::declare(play, unit.id, target, None);
        }
    }
}

/// It needs no test to march near the enemy.
pub(super) fn march(play: &mut Play) {
    for unit in succumbed(play) {
        let table = play.table();
        let free =
            movement::check_may_move(&table, &unit).is_ok() && unit.placement.lodging.is_none();
        let Some(enemy) = Table::nearest(&unit, table.enemies_of(unit.side)).filter(|_| free)
        else {
            continue;
        };
        let plan = Mover::new(&table, &unit, Pace::Free).plan(enemy.centre(), None);
        let enemy = enemy.id;
        if let Some((_, route)) = plan.filter(|(_, route)| route.files == unit.formation.files) {
            let gait = if route.marches { Gait::March } else { Gait::Move };
            let play =
                &mut *play.begin(Action::new(ActionKind::Move, HUBRIS).by(unit.id).on(enemy));
            travel(play, &unit, (HUBRIS, gait), route.path, route.cost);
            play.mark(&unit, Deed::Moved);
        }
        play.mark(&unit, Deed::Halted);
    }
}

pub fn sleep(play: &mut Play, origin: &Origin) -> Option<()> {
    let (unit, table) = (origin.target(play)?, play.table());
    let members =
        table.party(&unit).map(|it| (it.clone(), will(&table, it), table.stat(it, Stat::W)));
    for (member, will, wounds) in members.collect::<Vec<_>>().into_iter().rev() {
        let throw = Throw::by(&member, origin.rule(), Purpose::WillTest);
        let throw = throw.basis(format!("Will {will} less 1, for each model"));
        let awake = throw.roll(play, member.formation.models, Reading::EachUpTo(will - 1)).count();
        let lost = (member.formation.models - awake) * u16::from(wounds);
        if awake == 0 && member.company.guests.is_empty() {
            remove_as_casualty(play, &member, origin.rule());
        } else {
            let lost = lost.saturating_sub(member.wounds.hurt.into());
            lose_wounds(play, member.id, lost, origin.rule(), Some(origin.source.wizard));
        }
    }
    Some(())
}
