//! The spells of Elementalism, but for the spirits.

use super::*;
use crate::geometry::TOLERANCE;

fn slowed(game: &Game, unit: Id) -> bool {
    match [Stat::M, Stat::I].map(|stat| game.stat(unit, stat)) {
        [3, 2] => true,
        [4, 3] => false,
        stats => panic!("Movement and Initiative are {stats:?}"),
    }
}

/// ELEM-STORM.
#[test]
fn storm_call_slows_its_target_then_all_within_range_then_everyone_for_a_round() {
    for (tier, expected) in [(1, [false, true, false]), (2, [true, true, false]), (3, [true; 3])] {
        let (mut game, [mage, friend, near, far]) = sure(Conjuration, tier).field([
            archmage(STORM),
            infantry(5).red(0.0, -9.0),
            infantry(5).blue(0.0, 12.0),
            onlookers(),
        ]);
        game.answer(cast(mage, STORM, tier, if tier == 1 { near } else { mage }));
        game.reach(Blue, EndOfTurn);
        assert_eq!([friend, near, far].map(|unit| slowed(&game, unit)), expected);
        game.reach(Red, StartOfTurn);
        assert!(!slowed(&game, near));
    }
}

/// ELEM-STORM, WIND-STACK.
#[test]
fn it_takes_no_characteristic_below_one() {
    let sluggard = infantry(5).stat(Stat::I, 1).blue(0.0, 9.0);
    let (mut game, [mage, foe]) = sure(Conjuration, 1).field([archmage(STORM), sluggard]);
    game.answer(cast(mage, STORM, 1, foe));
    assert_eq!(game.stat(foe, Stat::I), 1);
}

/// ELEM-STORM.
#[test]
fn it_ends_other_hexes_on_those_that_it_affects_but_does_not_undo_rust() {
    for (tier, far_is_hexed) in [(1, true), (2, true), (3, false)] {
        let (mut game, [mage, near, far]) = sure(Conjuration, tier).field([
            wizard(4, &[STORM, MIASMA, RUST, ARROWS]),
            infantry(5).blue(0.0, 9.0),
            infantry(5).blue(0.0, 20.0),
        ]);
        for (spell, target) in [(MIASMA, near), (RUST, near), (ARROWS, far)] {
            game.answer(cast(mage, spell, 2, target));
        }
        game.answer(cast(mage, STORM, tier, if tier == 1 { near } else { mage }));
        assert!(!game.is_under(near, MIASMA) && game.is_under(near, RUST));
        assert_eq!(game.is_under(far, ARROWS), far_is_hexed);
    }
}

/// ELEM-STORM, WIND-EDGE-EXPIRY.
#[test]
fn the_storm_moves_with_its_wizard_and_stays_where_they_fall() {
    let (mut game, [mage, _, foe]) = sure(Conjuration, 2).field([
        archmage(STORM),
        infantry(5).red(20.0, 0.0),
        infantry(5).blue(0.0, 15.0),
    ]);
    game.answer(cast(mage, STORM, 2, mage));
    assert!(!slowed(&game, foe));
    game.reach(Red, RemainingMoves);
    game.answer(order(mage, &[roam(0.0, 3.0)]));
    game.referee(Act::Remove(mage));
    assert!(slowed(&game, foe));
}

/// ELEM-STORM, WIND-STACK.
#[test]
fn a_unit_between_two_storms_is_slowed_once() {
    let (mut game, [west, east, unit]) =
        sure(Conjuration, 2).field([archmage(STORM), archmage(STORM).red(20.0, 0.0), onlookers()]);
    game.answer(cast(west, STORM, 2, west));
    game.answer(cast(east, STORM, 2, east));
    game.referee(Act::Place { unit, pose: Pose::new((10.0, 0.0), Facing::SOUTH), files: 5 });
    assert!(game.table().lastings.len() == 2 && slowed(&game, unit));
}

/// ELEM-STORM.
#[test]
fn shots_of_strength_four_or_less_are_at_minus_one_through_the_storm() {
    let needs = |tier, x, strength| {
        let (mut game, [mage, bows, foe]) = sure(Conjuration, tier).always(ToHit, 1).field([
            archmage(STORM),
            shooters(1, Warbow).stat(Stat::S, strength).red(x, -6.0),
            infantry(5).blue(x, 6.0),
        ]);
        game.answer(cast(mage, STORM, tier, mage));
        game.reach(Red, Shooting);
        game.answer(shot(bows, foe));
        game.needs(ToHit)[0].1
    };
    assert_eq!([needs(2, 12.0, 4), needs(2, 12.0, 5), needs(2, 13.0, 4)], [5, 4, 4]);
    assert_eq!(needs(3, 30.0, 4), 5);
}

/// ELEM-STORM.
#[test]
fn a_flight_through_the_storm_is_dangerous() {
    let tests = |tier, troop: Troop| {
        let (mut game, [mage, unit, _]) =
            sure(Conjuration, tier).field([archmage(STORM), troop, onlookers()]);
        game.answer(cast(mage, STORM, tier, mage));
        game.reach(Red, RemainingMoves);
        game.answer(advance(unit, 3.0));
        game.needs(DangerousTerrain)
    };
    let flyers = |x| infantry(5).special(Special::Fly(8)).red(x, 0.0);
    assert_eq!([tests(2, flyers(6.0)), tests(3, flyers(-20.0))], [[(5, 2)]; 2]);
    assert_eq!([tests(2, flyers(-20.0)), tests(2, infantry(5).red(6.0, 0.0))], [[]; 2]);
}

/// ELEM-SWORD, SR-FLAMMABLE.
#[test]
fn flaming_sword_strikes_harder_by_the_tier_and_its_wounds_burn() {
    for (tier, hits) in [(1, (3, 4, Some(2))), (2, (3, 3, Some(3))), (3, (4, 3, Some(3)))] {
        let trolls = ironclad(infantry(20)).special(Special::Regeneration(2));
        let arena = sure(Combat, tier).always(NumberOfHits, 2).always(ToHit, 1).deadly();
        let (mut game, [mage, foe]) =
            arena.field([archmage(SWORD), trolls.special(Special::Flammable).blue(0.0, 0.0)]);
        game.assail(cast(mage, SWORD, tier, foe));
        assert_eq!(game.first_hits(), Some(hits));
        assert_eq!(usize::from(game.unit(foe).formation.models), 20 - hits.0);
    }
}

fn rusted(tier: u8) -> (Game, [Id; 2]) {
    let troops = [archmage(RUST), ironclad(infantry(5)).blue(0.0, 9.0)];
    let (mut game, [mage, foe]) = sure(Conjuration, tier).field(troops);
    game.answer(cast(mage, RUST, tier, foe));
    (game, [mage, foe])
}

fn armour(game: &Game, unit: Id) -> u8 {
    game.table().armour(game.unit(unit), None)
}

/// ELEM-RUST.
#[test]
fn plague_of_rust_worsens_armour_for_good_and_later_castings_add_up() {
    for tier in [1, 2] {
        let (mut game, [mage, foe]) = rusted(tier);
        game.reach(Red, Conjuration);
        assert_eq!(armour(&game, foe), 3);
        game.answer(cast(mage, RUST, tier, foe));
        assert_eq!(armour(&game, foe), 4);
    }
}

/// ELEM-RUST.
#[test]
fn at_the_third_tier_the_rust_spreads_in_each_of_the_casters_turns_until_the_spell_ends() {
    let (mut game, [_, foe]) = rusted(3);
    let spell = game.effect();
    let by_turn = [Blue, Red, Blue, Red].map(|side| {
        game.reach(side, Winds);
        armour(&game, foe)
    });
    assert_eq!(by_turn, [3, 4, 4, 5]);
    game.answer(Answer::Release(spell));
    game.reach(Red, Winds);
    assert_eq!(armour(&game, foe), 5);
}

/// Red infantry at the origin behind ramparts, unless the tier is 0, and crossbows 6" ahead.
fn entrenched(tier: u8) -> (Game, Id, Id) {
    let arena = sure(Conjuration, tier).always(ChargeRange, 6).always(ToHit, 6).deadly();
    let (mut game, [mage, unit, foe]) = arena.field([
        archmage(RAMPARTS).red(9.0, -9.0),
        infantry(20),
        shooters(5, Crossbow).blue(0.0, 6.0),
    ]);
    if tier > 0 {
        game.answer(cast(mage, RAMPARTS, tier, if tier == 3 { mage } else { unit }));
    }
    (game, unit, foe)
}

/// ELEM-RAMPARTS.
#[test]
fn earthen_ramparts_ward_a_unit_and_from_the_second_tier_give_it_cover() {
    for (tier, needs) in [(1, 4), (2, 5), (3, 5)] {
        let (mut game, unit, foe) = entrenched(tier);
        game.reach(Blue, Shooting);
        game.answer(shot(foe, unit));
        assert_eq!([game.needs(ToHit), game.needs(WardSave)], [[(5, needs)], [(5, 5)]]);
        game.reach(Red, StartOfTurn);
        assert!(!game.is_under(unit, RAMPARTS));
    }
}

/// ELEM-RAMPARTS, TERR-LOW.
#[test]
fn they_stop_the_unit_marching_and_charging_and_disorder_those_who_charge_it() {
    for tier in 0..=3 {
        let (mut game, unit, foe) = entrenched(tier);
        game.reach(Red, DeclareCharges);
        assert_eq!(game.allows(Answer::Charge { unit, target: foe }), tier == 0);
        game.reach(Red, RemainingMoves);
        assert_eq!([4.0, 4.5].map(|it| game.allows(advance(unit, it))), [true, tier == 0]);
        game.reach(Blue, DeclareCharges);
        game.answer(Answer::Charge { unit: foe, target: unit });
        game.finish(ChargeMoves);
        let expected =
            if tier == 0 { ChargeOutcome::StruckHome } else { ChargeOutcome::Disordered };
        assert_saw!(game, What::ChargeEnded { outcome, .. } if outcome == expected);
    }
}

/// ELEM-RAMPARTS.
#[test]
fn at_the_third_tier_they_rise_round_every_friend_within_twelve_inches() {
    let (mut game, ids) = sure(Conjuration, 3).field([
        archmage(RAMPARTS),
        infantry(5).red(0.0, -12.9),
        infantry(5).red(15.1, 0.0),
        infantry(5).blue(0.0, 6.0),
    ]);
    game.answer(cast(ids[0], RAMPARTS, 3, ids[0]));
    assert_eq!(ids.map(|unit| game.is_under(unit, RAMPARTS)), [true, true, false, false]);
}

/// Blue infantry, 9" north of the wizard, have been blown at.
fn blown(arena: Arena, tier: u8, other: Troop) -> (Game, Id, Id) {
    let arena = arena.always(NumberOfHits, 1).always(ToWound, 6).always(ArmourSave, 6);
    let (mut game, [mage, target, other]) =
        arena.field([archmage(WIND_BLAST), ironclad(infantry(5)).blue(0.0, 9.0), ironclad(other)]);
    game.answer(cast(mage, WIND_BLAST, tier, target));
    (game, target, other)
}

/// ELEM-WIND.
#[test]
fn wind_blast_drives_its_target_two_inches_away_for_each_tier() {
    for tier in TIERS {
        let (game, target, _) = blown(sure(Shooting, tier), tier, onlookers());
        assert_at(&game, target, (0.0, 9.0 + 2.0 * f64::from(tier)), 180.0);
        assert_eq!(game.first_hits(), None);
    }
}

/// ELEM-WIND.
#[test]
fn each_collision_with_a_unit_hurts_both() {
    for tier in TIERS {
        let (game, target, other) = blown(sure(Shooting, tier), tier, infantry(5).blue(0.0, 11.0));
        assert_eq!(game.rollers(ArmourSave), [target, other].repeat(tier.into()));
        assert_eq!(game.first_hits(), Some((4, 3, Some(3))));
        assert!(gap(&game, target, other).abs() < 0.06);
    }
}

/// ELEM-WIND.
#[test]
fn a_push_that_only_just_fits_is_not_rounded_into_an_overlap() {
    let mut tipped = 0;
    for degrees in 100..160 {
        let muster = |y| {
            let target = infantry(5).blue(0.0, 9.0).facing(degrees.into());
            let wall = infantry(20).files(20).blue(0.0, y);
            sure(Shooting, 1).field([archmage(WIND_BLAST), target, wall])
        };
        let (before, [mage, target, _]) = muster(20.0);
        let unit = before.unit(target);
        let by = (unit.centre() - before.unit(mage).centre()).normalize() * 2.0;
        let furthest = unit.footprint().corners().iter().map(|it| it.y + by.y).fold(0.0, f64::max);
        let (mut game, [.., wall]) = muster(((furthest - TOLERANCE + 1e-9) * 1e4).ceil() / 1e4);
        game.answer(cast(mage, WIND_BLAST, 1, target));
        let (wall, pushed) = (game.unit(wall).footprint(), game.unit(target).footprint());
        assert!(pushed.centre().distance(unit.centre() + by) < TOLERANCE, "at {degrees}°");
        assert!(!pushed.overlaps(&wall), "at {degrees}°");
        tipped += u8::from(
            unit.footprint_at(unit.placement.pose.shifted(by), unit.formation.files)
                .overlaps(&wall),
        );
    }
    assert!(tipped > 0, "no case needed easing");
}

/// ELEM-WIND, MOVE-1INCH.
#[test]
fn terrain_hurts_the_target_alone_and_the_inch_round_an_enemy_hurts_both() {
    let wood = sure(Shooting, 3).terrain(TerrainKind::Wood, (0.0, 13.0), (8.0, 4.0));
    let (game, target, _) = blown(wood, 3, onlookers());
    assert_eq!(game.rollers(ArmourSave), [target; 3]);

    for y in [12.0, 12.02, 12.04] {
        let (game, target, enemy) =
            blown(sure(Shooting, 3), 3, infantry(5).red(0.0, y).facing(180.0));
        assert_eq!(game.rollers(ArmourSave), [target, enemy].repeat(3));
        assert!(gap(&game, target, enemy) > 0.97);
    }
}

/// ELEM-WIND, WIND-EDGE-PINNED.
#[test]
fn a_push_stops_at_the_tables_edge_without_hits() {
    let arena = sure(Shooting, 3).terms(|terms| terms.table.1 = 22.0);
    let (game, target, _) = blown(arena, 3, infantry(5).blue(30.0, 0.0));
    assert_near(game.unit(target).centre(), (0.0, 11.0 - BASE / 2.0));
    assert_eq!(game.first_hits(), None);
}

/// Red infantry at the origin are about to flow, with an enemy 17" ahead.
fn flowing(arena: Arena, tier: u8) -> (Game, Id, impl Fn(f64, f64) -> Answer) {
    let (mut game, [mage, unit, _]) =
        arena.field([archmage(FLOW).red(9.0, 0.0), infantry(5), infantry(5).blue(0.0, 17.0)]);
    game.answer(cast(mage, FLOW, tier, unit));
    let to = move |x, y| Answer::Deploy { unit, pose: Pose::new((x, y), Facing::NORTH), files: 5 };
    (game, unit, to)
}

/// ELEM-FLOW.
#[test]
fn flow_like_water_sets_a_unit_down_within_twelve_inches_and_only_the_third_tier_near_enemies() {
    for tier in TIERS {
        let (mut game, unit, to) = flowing(sure(RemainingMoves, tier), tier);
        assert_eq!(game.refusal(to(-12.1, 0.0)), FLOW);
        assert_eq!([10.9, 12.0].map(|y| game.allows(to(0.0, y))), [true, tier == 3]);
        game.answer(to(-12.0, 0.0));
        assert_at(&game, unit, (-12.0, 0.0), 0.0);
        assert_eq!(game.refusal(advance(unit, 1.0)), rule::MOVE_BASIC);
        assert_eq!(game.has(unit, Special::Ethereal), tier > 1);
        game.reach(Red, StartOfTurn);
        assert!(!game.has(unit, Special::Ethereal));
    }
}

/// ELEM-FLOW.
#[test]
fn distance_along_water_is_free_but_even_the_third_tier_keeps_an_inch_from_enemies() {
    let arena = sure(RemainingMoves, 3).terrain(TerrainKind::River, (-5.0, 10.0), (60.0, 14.0));
    let (game, _, to) = flowing(arena, 3);
    assert_eq!([-5.0, -6.0].map(|y| game.allows(to(-30.0, y))), [true, false]);
    assert_eq!([15.9, 16.1].map(|y| game.allows(to(0.0, y))), [true, false]);
}

/// ELEM-FLOW.
#[test]
fn a_unit_that_has_moved_or_is_fleeing_cannot_flow() {
    let (mut game, [mage, moved, routed, _]) = sure(RemainingMoves, 2).field([
        archmage(FLOW),
        infantry(5).red(6.0, 0.0),
        infantry(5).red(-6.0, 0.0).fleeing(),
        onlookers(),
    ]);
    game.answer(advance(moved, 1.0));
    assert_eq!([moved, routed].map(|unit| game.refusal(cast(mage, FLOW, 2, unit))), [FLOW; 2]);
}

/// ELEM-RAMPARTS, SR-COUNTER-CHARGE.
#[test]
fn entrenched_cavalry_cannot_counter_charge() {
    for entrenched in [false, true] {
        let knights = cavalry(5).special(Special::CounterCharge);
        let troops = [archmage(RAMPARTS).red(9.0, -9.0), knights, cavalry(5).blue(0.0, 10.0)];
        let (mut game, [mage, unit, foe]) = sure(Conjuration, 2).field(troops);
        if entrenched {
            game.answer(cast(mage, RAMPARTS, 2, unit));
        }
        game.reach(Blue, DeclareCharges);
        game.answer(Answer::Charge { unit: foe, target: unit });
        if game.topic() != Some(Topic::Reaction) {
            game.pass();
        }
        assert_eq!(game.allows(Answer::React(Reaction::CounterCharge(foe))), !entrenched);
    }
}

/// ELEM-FLOW, SR-STUPIDITY.
#[test]
fn a_stupefied_unit_does_not_flow() {
    let troops =
        [archmage(FLOW).red(0.0, -6.0), infantry(5).special(Special::Stupidity), onlookers()];
    let (mut game, [mage, unit, _]) = sure(StartOfTurn, 2).always(LeadershipTest, 6).field(troops);
    game.reach(Red, RemainingMoves);
    game.answer(cast(mage, FLOW, 2, unit));
    assert!(game.was_told(rule::WIND_EDGE_PINNED));
}
