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

fn ghost_at(input: &InputState, game: &Game) -> Vector {
    input.ghost(&game.battle).unwrap().unit.centre()
}

#[test]
fn a_click_goes_on_from_a_waypoint_or_from_a_path_laid_by_hand() {
    let (game, [unit, _]) = Arena::at(RemainingMoves)
        .field([cavalry(2).files(2).red(0.0, 0.0), infantry(5).blue(-20.0, 20.0)]);
    let mut input = holding(&game, unit);
    input.add(&game.battle, Vector::new(0.0, 3.0));
    let first = input.legs().to_vec();
    input.tap(&game, (3.0, 6.0));
    assert!(
        input.legs().starts_with(&first) && input.legs().len() > first.len(),
        "{:?}",
        input.legs()
    );
    assert!(ghost_at(&input, &game).distance(Vector::new(3.0, 6.0)) < 1.5);
    input.remove_waypoint();
    assert_eq!(input.legs(), first);

    let mut input = holding(&game, unit);
    input.nudge(&game.battle, Nudge::Ahead(2.0));
    input.tap(&game, (3.0, 6.0));
    assert_eq!(input.legs()[0], Leg::Advance(2.0));
}

#[test]
fn a_blocked_nudge_says_what_blocks_it() {
    let arena = Arena::at(RemainingMoves).terrain(TerrainKind::Building, (0.0, 2.2), (4.0, 4.0));
    let (game, [unit, _]) = arena.field([infantry(10).red(0.0, 0.0), infantry(5).blue(20.0, 20.0)]);
    for nudge in [Nudge::Ahead(0.5), Nudge::Wheel(15.0)] {
        let mut input = holding(&game, unit);
        input.nudge(&game.battle, nudge);
        let obstacle = input.hindrance.and_then(|why| why.obstacle);
        assert_eq!(
            obstacle.as_deref(),
            Some(&game.table().features[0].terrain.shape()),
            "{nudge:?}"
        );
    }
}

#[test]
fn a_ghost_shows_who_could_charge_it_there() {
    let (game, [unit, enemy]) =
        Arena::at(RemainingMoves).field([infantry(10).red(0.0, 0.0), infantry(10).blue(0.0, 13.0)]);
    let mut input = holding(&game, unit);
    let mut threats = |inches| {
        input.nudge(&game.battle, Nudge::Ahead(inches));
        input.price_targets(&game.battle);
        input.appraisal().unwrap().outlook.as_ref().unwrap().threats.clone()
    };
    assert_eq!(threats(1.0), []);
    // At 10", Movement 4 needs a 6 on either die.
    assert!(
        matches!(threats(2.0)[..], [(id, chance)] if id == enemy && (chance - 11.0 / 36.0).abs() < 1e-9)
    );
}

#[test]
fn a_charge_is_aimed_and_slid_by_keys_and_lands_on_its_ghost() {
    let (mut game, [unit, _]) = Arena::at(DeclareCharges)
        .always(Purpose::ChargeRange, 6)
        .field([cavalry(3).files(3).red(0.0, 0.0), infantry(20).files(10).blue(0.0, 8.0)]);
    let mut input = holding(&game, unit);
    input.step_target(&game.battle, 1);
    (0..3).for_each(|_| input.nudge(&game.battle, Nudge::Aside(1.0)));
    input.price_targets(&game.battle);
    let shown = input.charge().unwrap().plan.approach.end();
    input.confirm(&mut game);
    game.finish(ChargeMoves);
    assert!(
        shown.at.vector().x > 0.5
            && shown.at.vector().distance(game.unit(unit).placement.pose.at.vector()) < 0.02,
        "{shown:?}"
    );
}

#[test]
fn no_way_brings_more_models_into_contact_than_the_one_that_is_drafted() {
    for across in [0.0, 0.7, 1.4, 2.1] {
        let (game, [unit, target]) = Arena::at(DeclareCharges)
            .field([cavalry(6).files(6).red(0.0, 0.0), chariot().blue(across, 8.0)]);
        let mut input = holding(&game, unit);
        input.step_target(&game.battle, 1);
        input.price_targets(&game.battle);
        let (shown, table, target) = (input.charge().unwrap(), game.table(), game.unit(target));
        let ways = shown.plan.ways(&table, target).into_iter();
        let counts =
            ways.map(|approach| Plan { approach, ..shown.plan.clone() }.in_contact(&table, target));
        assert_eq!(counts.max(), Some(shown.in_contact), "{across}");
    }
}

#[test]
fn an_army_is_drawn_up_from_its_ready_deployment_and_set_down_as_it_was_left() {
    let mut battle = Battle::start(Arc::new(load_scenario("open-battle").unwrap()), 1).0;
    while !matches!(battle.prompt().unwrap().ask, Ask::Deploy { .. }) {
        battle.answer(battle.candidates().remove(0)).unwrap();
    }
    let (side, mut input) = (battle.prompt().unwrap().side, InputState::default());
    input.arrange(&battle);
    input.select_all(&battle, |_| true);
    input.nudge(&battle, Nudge::Ahead(0.5));
    assert!(!input.arrangement.as_ref().unwrap().faults(&battle).is_empty(), "it is over the line");
    input.nudge(&battle, Nudge::Ahead(-1.0));
    let arrangement = input.arrangement.as_ref().unwrap();
    assert_eq!(arrangement.faults(&battle), []);
    let places = |table: &Table| -> Vec<_> {
        table.bodies_of(side).map(|it| (it.id, it.placement.pose)).collect()
    };
    let shown = places(&arrangement.table(&battle));
    let Some(Order::Several(answers)) = input.joint_order(&battle) else { panic!("no order") };
    while battle.status().clock.sub_phase == Deployment {
        let is_ours = battle.prompt().unwrap().side == side;
        let wishes = answers.iter().cloned().chain((!is_ours).then_some(Answer::DeployTheRest));
        let answer = wishes.chain(battle.candidates()).find(|it| battle.check(it).is_ok());
        battle.answer(answer.unwrap()).unwrap();
    }
    assert_eq!(places(&battle.table()), shown);
}

#[test]
fn a_click_leaves_a_marker_and_another_picks_it_up() {
    let mut input = InputState::default();
    input.rulers.click(Vector::ONE);
    input.clear();
    assert_eq!(input.rulers.markers, [Vector::ONE]);
    input.rulers.click(Vector::ONE * 1.2);
    assert_eq!(input.rulers.markers, []);
}
