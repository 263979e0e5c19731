//! The effects and amounts that abilities use most.

use super::*;
use crate::content::SubPhase::Command;

/// After a red unit has acted on the one blue unit, in its Command sub-phase.
fn after(arena: Arena, bearer: Troop, then: &str, blue: Troop) -> Game {
    let does = format!("When((at: OwnCommand, on: One(Enemies(Anywhere)), then: [{then}]))");
    arena.always(PanicTest, 1).field([bearer.able(&does).red(0.0, 0.0), blue.blue(0.0, 10.0)]).0
}

/// ABILITY-USE.
#[test]
fn an_amount_can_grow_with_models_or_levels() {
    let arena = || Arena::at(Command).always(NumberOfHits, 3);
    let lost = |bearer, amount| {
        let then = format!("Wounds(on: Target, count: {amount})");
        20 - after(arena(), bearer, &then, infantry(20)).models(FOE)
    };
    assert_eq!(lost(infantry(3), r#"Per("D3", Models)"#), 6);
    assert_eq!(lost(wizard(3, &[BLAST]), r#"Plus("D3", Level)"#), 5);
    assert_eq!(lost(hero(), r#"Per("1", TargetsRanks)"#), 4);
}

/// ABILITY-USE, TPL-HIT.
#[test]
fn one_model_is_slain_whole_and_a_bomb_falls_on_the_middle_of_a_unit() {
    let game = after(Arena::at(Command), hero(), "Slay(Target)", infantry(3).stat(Stat::W, 3));
    assert_eq!((game.models(FOE), game.unit(FOE).wounds.hurt), (2, 0));
    let arena = Arena::at(Command).deadly().always(UnderTemplate, 6);
    let game = after(arena, hero(), "Bomb(diameter: 2.5, harm: (strength: 4))", infantry(25));
    assert_eq!(game.models(FOE), 16);
}

/// FLEE-GIVE.
#[test]
fn a_target_can_be_made_to_give_ground() {
    let game = after(Arena::at(Command), hero(), "GiveGround(Target)", infantry(5));
    assert_at(&game, FOE, (0.0, 12.0), 180.0);
}

/// ABILITY-IF.
#[test]
fn a_test_knows_its_double_and_a_mark_is_known_by_name_until_it_is_lifted() {
    let mark = "Modify(on: Bearer, changes: [Marked], until: EndOfGame)";
    let test = format!("Test(on: Bearer, against: Ld, pass: [If(when: Doubled, then: [{mark}])])");
    let strength = |dice: [u8; 2], then: &str| {
        let bearer =
            hero().stat(Stat::S, 4).bearing("Rage", r#"If([Under("Knack")], [Add(S, 1)])"#);
        after(Arena::at(Command).pin(LeadershipTest, dice), bearer, then, infantry(5))
            .stat(Id(0), Stat::S)
    };
    assert_eq!((strength([2, 2], &test), strength([1, 2], &test)), (5, 4));
    assert_eq!(strength([2, 2], &format!(r#"{test}, Lift(Bearer, "Knack")"#)), 4);
}

/// ABILITY-USE.
#[test]
fn natural_ones_set_off_a_trigger() {
    let spite = "When((at: Dodging, then: [Wounds(on: Target, count: Caused)]))";
    let arena = Arena::at(Combat).pin(ToHit, [1, 1, 2, 2, 2]).always(BreakTest, 1);
    let (game, [red, _]) = clash(arena, infantry(5), dummies().able(spite));
    assert_eq!(game.models(red), 3);
}

/// CHAR-RETIRED.
#[test]
fn a_character_who_retires_does_not_fight_and_can_still_lead() {
    for (more, needs) in [("", 7), ("Can(LendFromTheRear)", 10)] {
        let lord = hero()
            .stat(Stat::Ld, 10)
            .able(&format!("When((at: Fighting, then: [Retire])), {more}"));
        let troops = [
            infantry(15).stat(Stat::Ld, 7).red(0.0, 0.0),
            lord.joining(0),
            hero().general().red(-34.0, -20.0),
            dummies().able("CombatResult(9)").blue(0.0, 0.0),
        ];
        let (mut game, [_, lord, ..]) = bloodless().field(troops);
        game.finish(Combat);
        assert!(game.attacks_of(lord).is_empty());
        assert!(game.roll(BreakTest).basis.starts_with(&format!("Leadership {needs}")));
    }
}

/// PURSUE-MOVE, FLEE-FBIGO.
#[test]
fn a_winner_can_fall_back_instead_of_pursuing() {
    let raiders = dummies().able("CombatResult(9), When((at: Parting, then: [FallBack(Bearer)]))");
    let (game, [red, _]) =
        clash(bloodless().always(BreakTest, 6).always(Flee, 3), raiders, dummies());
    assert!(game.rolls(Pursuit).is_empty());
    assert!(game.unit(red).centre().y < -2.0 && !game.unit(red).conditions.fleeing);
}

/// WIND-BOUND.
#[test]
fn a_regiment_casts_a_bound_spell_of_its_own_under_every_system() {
    use strum::IntoEnumIterator;
    let spell = RuleId::new("TEST-SPARK");
    let binds = r#"Binds((id: "TEST-SPARK", name: "Spark", kind: MagicMissile, value: 2,
        range: Inches(18), power: 9, effects: [Slay(Target)]))"#;
    for system in crate::content::MagicSystem::iter() {
        let arena = Arena::at(Winds).terms(|it| it.magic = system).always(Casting, 4);
        let (mut game, [coven, foe]) =
            arena.field([infantry(5).able(binds).red(0.0, 0.0), infantry(20).blue(0.0, 9.0)]);
        game.reach(Red, Shooting);
        let table = game.table();
        let tiers =
            crate::rules::magic::tiers(&table, coven, table.scenario.spell(&spell).unwrap());
        assert_eq!(tiers.len(), 1, "{system}");
        game.answer(cast(coven, spell.clone(), tiers[0], foe));
        while game.asked() == Some(Red) && game.topic().is_some() {
            game.pass();
        }
        assert!(
            game.saw(|it| matches!(it, What::CastDecided { outcome, .. } if outcome.succeeds())),
            "{system}"
        );
    }
}

/// ABILITY-ROLL, WIND-ROLL.
#[test]
fn a_failed_casting_is_rolled_again_but_a_miscast_is_not() {
    for (dice, rolls) in [([1, 2], 2), ([1, 1], 1)] {
        let seer = wizard(1, &[BLAST]).able("EachTurn([Reroll(Casting, Misses)])");
        let arena = Arena::at(Shooting).pin(Casting, dice).pin(Casting, [1, 2]);
        let (mut game, [seer, foe]) =
            arena.field([seer.red(0.0, 0.0), infantry(20).blue(0.0, 9.0)]);
        game.answer(cast(seer, BLAST, 2, foe));
        assert_eq!(game.rolls(Casting).len(), rolls);
    }
}

/// ABILITY-USE, WIND-ROLL, WIND-MISHAP.
#[test]
fn a_trigger_can_sway_one_casting_roll_or_spare_a_miscast() {
    let token = "When((at: Attempting, uses: 1, then: [Modify(on: Bearer, changes: [Casting(3)], until: Next(EndOfAttempt))]))";
    let ward = "When((at: Miscasting, then: [Modify(on: Bearer, changes: [Spared], until: Next(EndOfAttempt))]))";
    let seer = wizard(1, &[BLAST]).able(token).bearing("Ward", ward);
    let (mut game, [seer, foe]) = Arena::at(Shooting)
        .pin(Casting, [1, 1])
        .field([seer.red(0.0, 0.0), infantry(20).blue(0.0, 9.0)]);
    game.answer(cast(seer, BLAST, 2, foe));
    assert_eq!(game.roll(Casting).bonus, 4);
    assert!(!game.saw(|it| matches!(it, What::Miscast { .. })) && game.table().lastings.is_empty());
}

/// WIND-BOUND.
#[test]
fn a_bound_spell_of_one_use_is_gone_in_the_next_turn() {
    let spell = RuleId::new("TEST-SPARK");
    let ring = hero().able(
        r#"Binds((id: "TEST-SPARK", name: "Spark", kind: MagicMissile, value: 2,
        range: Inches(18), uses: 1, effects: [Slay(Target)]))"#,
    );
    let (mut game, [ring, foe]) = Arena::at(Shooting)
        .always(Casting, 4)
        .field([ring.red(0.0, 0.0), infantry(20).blue(0.0, 9.0)]);
    game.answer(cast(ring, spell, 2, foe));
    game.reach(Blue, RemainingMoves);
    assert_eq!(game.models(foe), 19);
    assert!(crate::rules::magic::repertoire(&game.table(), ring).is_empty());
}

/// SR-AMBUSHERS.
#[test]
fn ambushers_are_raised_beside_their_caller_and_cannot_charge() {
    let priest = hero().able("When((at: OwnCommand, given: [Waiting(Is(Infantry))], then: [Raise(who: Is(Infantry), within: 12, clear: 6)]))");
    let buried = infantry(5).special(Special::Ambushers).in_ambush();
    let troops = [priest.red(0.0, 0.0), buried.red(0.0, 0.0), infantry(5).blue(0.0, 9.0)];
    let (mut game, [priest, buried, foe]) = Arena::at(Command).field(troops);
    game.finish(Command);
    assert!(
        game.unit(buried).is_on_table()
            && gap(&game, priest, buried) < 12.0
            && gap(&game, buried, foe) > 6.0
    );
    assert!(!crate::rules::charge::can_charge(&game.table(), game.unit(buried)));
}

/// ABILITY-USE.
#[test]
fn a_last_act_follows_any_loss_of_the_last_wound_and_comes_once() {
    let burst = r#"When((at: Slain, then: [Wounds(on: Within("12"), count: Dice("1"))]))"#;
    for then in [
        r#"Wounds(on: Target, count: Dice("1"))"#,
        r#"Hits(on: Target, count: Dice("1"), harm: (strength: 9))"#,
    ] {
        let game = after(Arena::at(Command).deadly(), infantry(10), then, infantry(1).able(burst));
        assert_eq!(game.models(Id(0)), 9, "{then}");
    }
}

/// GAME-VP.
#[test]
fn a_bounty_outlives_the_unit_that_it_is_on() {
    let then = "Modify(on: Target, changes: [Bounty(75)], until: EndOfGame), ForEach(TargetsModels, [Slay(Target)])";
    let game = after(Arena::at(Command), hero(), then, infantry(3));
    let scored = crate::rules::victory::tally(&game.table(), Red);
    assert_eq!(scored.total(), game.unit(FOE).points as i32 + 75);
}

/// ABILITY-SINGLE.
#[test]
fn hits_on_one_model_stop_when_it_falls() {
    let then = r#"Single([Hits(on: Target, count: Dice("5"), harm: (strength: 9))])"#;
    for (answer, led) in [(Answer::Done, true), (Answer::SingleOut(FOE), false)] {
        let foe = infantry(5).stat(Stat::W, 2).command(&[Officer::Champion]);
        let mut game = after(Arena::at(Command).deadly(), hero(), then, foe);
        game.answer(answer);
        let foe = game.unit(FOE);
        assert_eq!(
            (foe.formation.models, foe.wounds.hurt, foe.has_officer(Officer::Champion)),
            (4, 0, led)
        );
    }
}

/// ABILITY-USE, COMBAT-ORDER.
#[test]
fn a_trigger_at_its_initiative_follows_quicker_foes_and_can_replace_its_blows() {
    let grabs = r#"When((at: Striking, then: [Wounds(on: Target, count: Per("1", Touching)),
        Modify(on: Bearer, changes: [CannotFight], until: Next(EndOfAnyTurn))]))"#;
    let giant = infantry(1).stat(Stat::I, 1).able(grabs);
    let (game, [giant, foe]) = clash(bloodless().always(BreakTest, 1), giant, infantry(5));
    assert_eq!(
        (game.attacks_of(foe)[0].0, game.attacks_of(giant).len(), game.models(foe)),
        (5, 0, 2)
    );
}

/// WM-MISFIRE.
#[test]
fn a_weapon_can_have_a_misfire_table_of_its_own() {
    let weapon = r#"(name: "Lobber", range: 48, engine: Stone(3), lesser: (strength: 3), misfire: Own,
        does: [When((at: Misfiring, then: [Jam(Bearer)]))])"#;
    let lobber = war_machine(StoneThrower)
        .profile(|it| (it.missile, it.arms) = (None, vec![crate::content::parse(weapon).unwrap()]));
    let (mut game, [lobber, foe]) = Arena::at(Shooting)
        .always(Artillery, 6)
        .field([lobber.red(0.0, 0.0), infantry(20).blue(0.0, 20.0)]);
    game.answer(shot(lobber, foe));
    assert_eq!((game.unit(lobber).conditions.jammed_until, game.rolls(Misfire).len()), (2, 0));
}

/// ABILITY-GUARD.
#[test]
fn a_bodyguard_takes_the_hits_that_it_rolls_for() {
    let guard = infantry(3).able("To(Friends(Within(9)), [If([Character], [Guarded(2)])])");
    let troops = [
        shooters(3, Longbow).red(0.0, 0.0),
        hero().stat(Stat::W, 5).blue(0.0, 9.0),
        guard.blue(0.0, 14.0),
    ];
    let (mut game, [bows, lord, guard]) =
        murderous(Shooting).pin(LookOutSir, [1, 2, 6]).field(troops);
    game.answer(shot(bows, lord));
    assert_eq!((game.unit(lord).wounds.hurt, game.models(guard)), (1, 1));
}
