//! Clicks and drags on a small table, and the answers that they draft.

use std::sync::Arc;

use super::*;
use crate::{
    computer::{Player, choice_seed},
    content::{
        FormationKind, HouseRule, MissileWeapon, Purpose, RuleId, Special, SubPhase::*,
        TerrainKind, TroopType, load_scenario,
    },
    geometry::Face,
    rules::{
        Aim, Form, Leg,
        referee::Act,
        tests::{Game, *},
    },
};

fn holding(game: &Game, id: Id) -> InputState {
    let mut input = InputState::default();
    input.prepare(&game.battle);
    input.select(&game.battle, id);
    input
}

impl InputState {
    fn point_at(&mut self, game: &Game, spot: Vector) {
        self.hovered =
            game.table().bodies().find(|it| it.footprint().gap_to(spot) < 0.0).map(|it| it.id);
    }

    fn tap(&mut self, game: &Game, spot: impl Into<Vector>) -> Option<Answer> {
        let spot = spot.into();
        self.point_at(game, spot);
        self.click(&game.battle, spot)
    }

    fn trace(&mut self, game: &Game, spots: &[(f64, f64)]) {
        self.point_at(game, spots[0].into());
        self.grab(&game.battle, spots[0].into(), None);
        spots[1..].iter().for_each(|&spot| self.drag(&game.battle, spot.into()));
        self.release();
    }

    fn confirm(&self, game: &mut Game) {
        game.answer(self.draft.clone().expect("a draft"));
    }
}

fn machine(weapon: MissileWeapon) -> Troop {
    shooters(1, weapon).profile(|it| (it.troop, it.base) = (TroopType::WarMachine, (50, 75)))
}

#[test]
fn skirmishers_are_dragged_backwards_at_full_pace_and_keep_their_facing() {
    let loose = infantry(6).files(3).profile(|it| it.formation = FormationKind::Skirmish);
    let (mut game, [unit, _]) =
        Arena::at(RemainingMoves).field([loose.red(0.0, 0.0), infantry(5).blue(0.0, 20.0)]);
    let (mut input, before) = (holding(&game, unit), game.unit(unit).placement.pose);
    input.trace(&game, &[(0.0, -1.0), (0.0, -4.5)]);
    input.confirm(&mut game);
    assert_eq!(game.unit(unit).placement.pose, before.advanced(-3.5));
}

#[test]
fn a_column_is_the_widest_front_that_is_deeper_than_it_is_wide() {
    let (mut game, [unit, _]) =
        Arena::at(RemainingMoves).field([infantry(16).red(0.0, 0.0), infantry(5).blue(0.0, 20.0)]);
    let mut input = holding(&game, unit);
    input.nudge(&game.battle, Nudge::Column);
    input.confirm(&mut game);
    assert_eq!((game.unit(unit).formation.files, game.unit(unit).is_column()), (3, true));
}

#[test]
fn a_click_on_a_building_garrisons_it_and_a_click_beside_it_comes_out_on_that_side() {
    let arena = Arena::at(RemainingMoves).terms(|it| it.house_rules.push(HouseRule::Garrisons));
    let arena = arena.terrain(TerrainKind::Building, (0.0, 4.0), (4.0, 4.0));
    let (mut game, [unit, _]) =
        arena.field([infantry(10).red(0.0, 0.0), infantry(5).blue(20.0, 20.0)]);
    let mut input = holding(&game, unit);
    input.tap(&game, (0.0, 4.0));
    input.confirm(&mut game);
    assert!(game.unit(unit).placement.lodging.is_some());

    game.reach(crate::content::Side::Blue, RemainingMoves);
    game.reach(crate::content::Side::Red, RemainingMoves);
    let mut input = holding(&game, unit);
    input.tap(&game, (8.0, 4.0));
    assert_eq!(input.legs(), [Leg::Leave(Face::Right)]);
}

#[test]
fn a_character_is_picked_out_of_the_ranks_by_a_second_click_and_leaves_by_a_third() {
    let troops = [infantry(9).red(0.0, 0.0), hero().joining(0), infantry(5).blue(0.0, 20.0)];
    let (mut game, [unit, hero, _]) = Arena::at(RemainingMoves).field(troops);
    let mut input = holding(&game, unit);
    input.tap(&game, game.unit(hero).centre());
    input.tap(&game, (0.0, 3.0));
    input.confirm(&mut game);
    assert!(game.unit(hero).is_lone());
}

/// The oracle is the rules: each of the 36 throws is fired in a battle of its own.
#[test]
fn a_cannons_chance_to_hit_is_the_share_of_throws_that_do() {
    let field = |arena: Arena| {
        arena.field([machine(MissileWeapon::Cannon).red(0.0, -10.0), infantry(15).blue(0.0, 12.0)])
    };
    let (game, [cannon, target]) = field(Arena::at(Shooting));
    let mut input = holding(&game, cannon);
    input.tap(&game, game.unit(target).centre());
    let order = input.draft.unwrap();
    let hits = crate::odds::chance(2, |dice| {
        let (mut game, _) = field(Arena::at(Shooting).pin(Purpose::Artillery, dice.to_vec()));
        game.answer(order.clone());
        !game.rolls(Purpose::ToWound).is_empty()
    });
    let offer = Offer::of(&game.battle, &order);
    assert!(hits > 0.4 && offer.brief == format!("{} to hit", percent(hits)), "{hits}: {offer:?}");
    assert_eq!(offer.covers.len(), 3, "one model in each rank");
}

#[test]
fn a_stone_thrower_and_a_breath_mark_the_models_that_they_cover() {
    let breather = hero().special(Special::BreathWeapon(4, -1));
    let troops = [
        machine(MissileWeapon::StoneThrower).red(-10.0, -10.0),
        breather.red(0.0, 8.0),
        infantry(25).blue(0.0, 12.0),
    ];
    let (game, [thrower, breather, target]) = Arena::at(Shooting).field(troops);
    for shooter in [thrower, breather] {
        let mut input = holding(&game, shooter);
        input.tap(&game, game.unit(target).centre());
        let covers = Offer::of(&game.battle, &input.draft.unwrap()).covers;
        assert!(
            [1.0, 0.5].iter().all(|chance| covers.iter().any(|it| it.1 == *chance)),
            "{covers:?}"
        );
    }
}

#[test]
fn a_barrier_follows_the_pointer_round_a_corner_until_its_length_runs_out() {
    let troops =
        [wizard(2, &[RuleId::new("BATTLE-BARRIER")]).red(0.0, 0.0), infantry(5).blue(20.0, 20.0)];
    let (game, [wizard, _]) = Arena::at(Shooting).field(troops);
    let mut input = holding(&game, wizard);
    input.trace(&game, &[(-5.0, 5.0), (5.0, 5.0), (5.0, -15.0), (15.0, -15.0)]);
    let Aim::Template(line @ Form::Line(points)) = &input.cast().unwrap().aim else {
        panic!("no line")
    };
    assert_eq!((points.len(), line.length().round()), (3, 16.0));
    assert!(game.allows(input.draft.unwrap()));
}

#[test]
fn a_spell_is_readied_with_no_more_points_than_help() {
    let mage = wizard(4, &[RuleId::new("BATTLE-BLAST")]).points(6);
    let (game, [wizard, _]) =
        Arena::at(Shooting).field([mage.red(0.0, 0.0), infantry(5).blue(0.0, 10.0)]);
    // At tier 2 it needs 9, which all but a double 1 makes with +6.
    assert_eq!(holding(&game, wizard).cast().map(|cast| (cast.tier, cast.points)), Some((2, 2)));
}

#[test]
fn the_referee_drags_enemies_and_terrain_anywhere() {
    let arena = Arena::at(RemainingMoves).terrain(TerrainKind::Wood, (20.0, 0.0), (6.0, 6.0));
    let (mut game, [_, enemy]) =
        arena.field([infantry(5).red(0.0, -10.0), infantry(5).blue(0.0, 20.0)]);
    let mut input = InputState::default();
    input.toggle_refereeing();
    input.trace(&game, &[(0.0, 20.5), (-30.0, 0.5)]);
    assert!(matches!(input.act(), Some(Act::Place { .. })));
    input.confirm(&mut game);
    input.clear();
    input.trace(&game, &[(21.0, 0.0), (11.0, 5.0)]);
    input.confirm(&mut game);
    assert_eq!(game.unit(enemy).placement.pose.at.vector(), Vector::new(-30.0, 0.0));
    assert_eq!(game.table().features[0].terrain.at.vector(), Vector::new(10.0, 5.0));
}

#[test]
fn every_option_of_random_battles_has_words_of_its_own() {
    for (scenario, seed) in [("the-veil", 1), ("wizards-duel", 2), ("wizards-duel", 3)] {
        let mut battle = Battle::start(Arc::new(load_scenario(scenario).unwrap()), seed).0;
        for nth in 0..400 {
            let Some(answer) = Player::Random.choose(&battle, choice_seed(seed, nth)) else {
                break;
            };
            assert_ne!(Offer::of(&battle, &answer).label, "Confirm", "{answer:?}");
            if let Ask::Choose { options, topic, .. } = &battle.prompt().unwrap().ask {
                let vague = |option| {
                    ["Confirm", "Yes", "No"].contains(&&Offer::of(&battle, option).label[..])
                };
                assert!(!options.iter().any(vague), "{topic:?}: {options:?}");
            }
            battle.answer(answer).unwrap();
        }
    }
}
