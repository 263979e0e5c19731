//! Templates that scatter, strike what crosses them and act on what is near.

use super::*;
use crate::content::{Going, MagicSystem, Purpose, Stat};

/// It has been cast by the book at the middle of the table, between a friend and an enemy.
fn placed(spell: &'static str, arena: impl FnOnce(Arena) -> Arena, foe: Troop) -> (Game, [Id; 3]) {
    let book = Arena::at(Shooting).terms(|terms| terms.magic = MagicSystem::Book);
    let arena = arena(book.pin(Casting, [5, 6])).always(NumberOfHits, 1).always(ToWound, 1);
    let spell = RuleId::new(spell);
    let troops = [archmage(spell.clone()).red(6.0, -8.0), infantry(5).red(0.0, -3.0), foe];
    let (mut game, ids) = arena.field(troops);
    let form = game.battle.scenario().spell(&spell).unwrap().tiers[1].template();
    let Some(crate::content::TemplateForm::Round(size)) = form else { panic!("{form:?}") };
    game.answer(formulate(ids[0], spell, 2, disc(0.0, 0.0, size)));
    game.answer(Answer::Done);
    (game, ids)
}

/// The scatter die shows a hit.
fn still(arena: Arena) -> Arena {
    arena.always(Purpose::Scatter, 1)
}

fn at_its_moves(game: &mut Game) {
    game.pass_to(|ask| matches!(ask, Ask::Move { .. }));
}

/// MAGIC-VORTEX.
#[test]
fn a_vortex_stays_on_a_hit_and_strikes_an_enemy_that_walks_or_flies_through() {
    for foe in [infantry(5), infantry(5).special(Special::Fly(10))] {
        let flies = foe.muster(0).profile.rules.contains(&Special::Fly(10));
        let (mut game, [.., foe]) = placed("BATTLE-PILLAR", still, foe.blue(0.0, 2.0));
        at_its_moves(&mut game);
        assert_eq!((game.forms(), game.first_hits()), (vec![disc(0.0, 0.0, 3.0)], None));
        game.answer(advance(foe, if flies { 3.9 } else { 2.0 }));
        assert_eq!(game.first_hits().map(|it| it.0), Some(4));
    }
}

/// MAGIC-VORTEX.
#[test]
fn only_a_vortex_that_says_so_strikes_the_friends_that_it_moves_over() {
    let south =
        |it: Arena| it.always(Purpose::Scatter, 6).always(Direction, SOUTH).always(Distance, 6);
    for (spell, hits) in [("BATTLE-PILLAR", None), ("DAEMON-VORTEX", Some(2))] {
        let (mut game, _) = placed(spell, south, infantry(5).blue(0.0, 12.0));
        at_its_moves(&mut game);
        assert_near(game.forms()[0].centre(), (0.0, -6.0));
        assert_eq!(game.first_hits().map(|it| it.0), hits);
    }
}

/// WIND-AURA.
#[test]
fn a_templates_aura_reaches_the_enemies_within_its_distance() {
    for (front, leadership) in [(10.4, 6), (10.6, 7)] {
        let foe = infantry(5).stat(Stat::Ld, 7).blue(0.0, front);
        let (game, [_, friend, foe]) = placed("NECRO-VORTEX", still, foe);
        assert_eq!(game.stat(foe, Stat::Ld), leadership);
        assert_eq!(game.stat(friend, Stat::Ld), game.unit(friend).profile.stats[Stat::Ld]);
    }
}

/// WIND-AURA.
#[test]
fn a_tempest_makes_the_ground_round_it_one_step_worse_for_enemies_alone() {
    let hill = |it: Arena| it.terrain(TerrainKind::Wood, (4.0, 5.0), (2.0, 2.0));
    let (game, [_, friend, foe]) = placed("HIGH-TEMPEST", hill, infantry(5).blue(0.0, 5.0));
    let going = |unit, spot: (f64, f64)| {
        let table = game.table();
        let patches =
            table.patches_for(game.unit(unit)).filter(|it| it.shape.gap_to(spot.into()) < 0.0);
        patches.map(|it| it.going).max().unwrap_or(Going::Open)
    };
    let spots = [(0.0, 7.0), (0.0, 8.0), (4.0, 5.0)];
    assert_eq!(spots.map(|it| going(foe, it)), [Going::Difficult, Going::Open, Going::Dangerous]);
    assert_eq!(spots.map(|it| going(friend, it)), [Going::Open, Going::Open, Going::Difficult]);
}

/// MAGIC-VORTEX.
#[test]
fn an_enemy_that_stops_near_a_phantasm_panics_away_from_it() {
    let fails = |it: Arena| it.always(PanicTest, 6).always(LeadershipTest, 1);
    let foe = infantry(10).facing(90.0).blue(-15.0, 0.0).facing(90.0);
    let (mut game, [.., foe]) = placed("DARK-PHANTASMAGORIA", fails, foe);
    at_its_moves(&mut game);
    assert!(game.rolls(PanicTest).is_empty());
    game.answer(advance(foe, 3.0));
    assert_saw!(game, What::Panicked { .. });
    let at = game.unit(foe).centre();
    assert!(at.x < -13.0 && at.y.abs() < 0.1, "{at}");
}
