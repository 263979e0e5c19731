//! What `Can` allows, and the last of what `Cannot` forbids.

use super::*;

fn can(troop: Troop, deed: &str) -> Troop {
    troop.able(&format!("Can({deed})"))
}

/// A round in which red strikes blue's left flank.
fn flanked(blue: Troop) -> Game {
    let troops = [dummies().red(0.0, 0.0), blue.blue(2.5, 2.46).facing(90.0)];
    let (mut game, _) = bloodless().field(troops);
    game.finish(Combat);
    game
}

/// COMBAT-SUPPORT, COMBAT-RESULT.
#[test]
fn a_flank_can_be_supported_or_guarded() {
    let spears = || infantry(25).special(Special::FightInExtraRank);
    let attacks = |game: Game| game.attacks_of(FOE).iter().map(|it| it.0).sum::<u16>();
    assert_eq!(attacks(flanked(can(spears(), "SupportAllRound"))), attacks(flanked(spears())) + 5);
    assert!(flanked(spears()).scored(Red, "Flank attack 1"));
    assert!(!flanked(can(spears(), "GuardFlanks")).scored(Red, "Flank attack 1"));
}

fn shots(bows: Troop) -> usize {
    let (mut game, [bows, foe]) = Arena::at(Shooting)
        .always(ToHit, 1)
        .field([bows.red(0.0, 0.0), infantry(10).blue(0.0, 9.0)]);
    game.answer(shot(bows, foe));
    game.needs(ToHit).iter().map(|it| it.0).sum()
}

/// SHOOT-WHO, SR-VOLLEY.
#[test]
fn more_ranks_can_be_allowed_to_shoot() {
    let moved = || shooters(10, Longbow).did(Deed::Moved);
    let all = [moved(), can(moved(), "VolleyAlways"), can(moved(), "ShootAnotherRank")];
    assert_eq!(all.map(shots), [5, 8, 10]);
}

/// CHAR-LOOKOUT.
#[test]
fn a_marksman_picks_out_a_character_unless_nobody_may() {
    let allowed = |bows: Troop, lord: Troop| {
        let troops = [bows.red(0.0, 0.0), infantry(10).blue(0.0, 9.0), lord.joining(1)];
        let (game, [bows, _, lord]) = Arena::at(Shooting).field(troops);
        game.allows(shot(bows, lord))
    };
    let marksmen = || can(shooters(5, Longbow), "PickOut");
    assert!(allowed(marksmen(), hero()));
    assert!(!allowed(shooters(5, Longbow), hero()));
    assert!(!allowed(marksmen(), hero().able("Cannot(BeTargeted)")));
}

/// Blue loses by a little, and passes its Break test only well enough to fall back.
fn beaten(blue: Troop) -> Game {
    let blue = blue.stat(Stat::Ld, 10);
    clash(bloodless().always(BreakTest, 5), dummies().able("CombatResult(2)"), blue).0
}

/// BREAK-TEST, SR-FRENZY.
#[test]
fn a_loser_can_be_allowed_to_give_less_and_keep_more() {
    assert_eq!(beaten(dummies()).retreats(), [Retreat::FallBack]);
    assert_eq!(beaten(can(dummies(), "GiveGround")).retreats(), [Retreat::GiveGround]);
    assert_at(
        &beaten(can(dummies().special(Special::Unbreakable), "StandFast")),
        FOE,
        (0.0, 0.0),
        180.0,
    );
    let frenzied = || dummies().special(Special::Frenzy);
    let kept =
        [frenzied(), can(frenzied(), "KeepFrenzy")].map(|it| beaten(it).has(FOE, Special::Frenzy));
    assert_eq!(kept, [false, true]);
}

/// CHALLENGE-ISSUE.
#[test]
fn one_who_cannot_keep_silent_challenges_unasked() {
    let troops = [hero().able("Cannot(KeepSilent)").red(0.0, 0.0), hero().blue(0.0, 0.0)];
    let (mut game, [bold, _]) = bloodless().field(troops);
    game.finish(Combat);
    assert!(game.saw(|it| *it == What::Challenged { challenger: bold }));
}

/// CHALLENGE-ISSUE, CHALLENGE-FIGHT.
#[test]
fn a_trooper_takes_up_a_challenge_with_a_troopers_line_and_falls_alone() {
    let guard = can(infantry(10), "Challenge")
        .profile(|it| it.champion = Some(stat_line("Captain", [4, 9, 3, 9, 9, 5, 1, 9, 9])));
    let bold = hero().stat(Stat::A, 3).stat(Stat::I, 9).able("Cannot(KeepSilent)");
    let (game, [bold, guard]) = clash(murderous(Combat).always(BreakTest, 1), bold, guard);
    assert!(game.saw(|it| *it == What::DuelBegan([bold, guard])));
    assert_eq!((game.models(guard), game.unit(guard).conditions.stand_in), (9, false));
    assert!(game.scored(Red, "Overkill 2"), "{:?}", game.combat_result(Red));
}

/// MAGIC-DISPEL.
#[test]
fn one_who_is_no_wizard_can_be_allowed_to_dispel() {
    let arena = Arena::at(Shooting).terms(|it| it.magic = "book".parse().unwrap());
    let smith = hero().wearing(Armour::FullPlate).able("Dispels(18), Dispelling(3)");
    let (mut game, [seer, smith]) =
        arena.always(Casting, 5).field([wizard(2, &[BLAST]).red(0.0, 0.0), smith.blue(0.0, 9.0)]);
    game.answer(cast(seer, RuleId::new("BATTLE-FIREBALL"), 2, smith));
    let is_his = |it: &&Answer| matches!(it, Answer::Gambit(gambit) if matches!(**gambit, crate::rules::Gambit::Dispel { by: Some(by), .. } if by == smith));
    let dispel = game.options().iter().find(is_his).unwrap().clone();
    game.answer(dispel);
    assert_eq!(game.roll(Dispelling).bonus, 3);
}

/// TERR-DIFFICULT.
#[test]
fn waders_cross_water_at_full_pace_and_nothing_else() {
    use TerrainKind::{Marsh, River, Wood};
    let allowed = |troop: Troop, kind| {
        let arena = Arena::at(RemainingMoves).terrain(kind, (0.0, 2.0), (20.0, 2.0));
        let (game, [unit, _]) = arena.field([troop.red(0.0, 0.0), onlookers()]);
        game.allows(order(unit, &[Leg::Advance(8.0)]))
    };
    assert_eq!([River, Marsh, Wood].map(|it| allowed(infantry(5), it)), [false; 3]);
    assert_eq!(
        [River, Marsh, Wood].map(|it| allowed(can(infantry(5), "Wade"), it)),
        [true, true, false]
    );
}

/// SR-BLESSED, GAME-FIRST.
#[test]
fn an_army_that_prays_plays_second_and_is_blessed_unless_both_could() {
    let start = |blue: Troop| {
        let knights = can(cavalry(3), "Pray").bearing("Grace", "If([Blessed], [Grant(Ward(6))])");
        let (mut game, ids) = Arena::new().field([knights.red(0.0, -15.0), blue.blue(0.0, 15.0)]);
        while game.table().status.clock.turn == 0 {
            game.pass();
        }
        (game, ids[0])
    };
    let (game, knights) = start(infantry(5));
    assert!(game.has(knights, Special::Ward(6)));
    assert_eq!(game.table().status.first, Blue);
    let (game, knights) = start(can(infantry(5), "Pray"));
    assert!(!game.has(knights, Special::Ward(6)));
}

/// SR-BLESSED.
#[test]
fn the_blessing_survives_falling_back_and_not_flight() {
    for (face, blessed) in [(5, true), (6, false)] {
        let blue = dummies().stat(Stat::Ld, 10).condition(Condition::Blessed(true));
        let (game, _) =
            clash(bloodless().always(BreakTest, face), dummies().able("CombatResult(2)"), blue);
        assert_eq!(game.unit(FOE).conditions.blessed, blessed);
    }
}

/// WIND-GENERATE.
#[test]
fn a_wizard_who_chooses_may_exchange_every_spell() {
    let exchanges = |mage: Troop| {
        let (mut game, _) = Arena::new().field([mage.red(0.0, -15.0), onlookers()]);
        let mut spells = std::collections::BTreeSet::new();
        while game.table().status.clock.turn == 0 {
            if let Some(Ask::Choose { options, .. }) = game.prompt().map(|it| &it.ask) {
                let swaps = options.iter().filter_map(|it| match it {
                    Answer::Swap { spell, .. } => Some(spell.clone()),
                    _ => None,
                });
                spells.extend(swaps);
            }
            game.pass();
        }
        spells.len()
    };
    assert_eq!([wizard(1, &[]), can(wizard(1, &[]), "ChooseSpells")].map(exchanges), [1, 6]);
}

/// REACT-SHOOT.
#[test]
fn some_may_redress_once_they_have_stood_and_shot() {
    let guard = can(shooters(10, Longbow), "RedressAfterShooting");
    let troops = [infantry(10).red(0.0, 0.0), guard.blue(0.0, 8.0)];
    let (mut game, [unit, target]) = Arena::at(DeclareCharges).always(ToHit, 1).field(troops);
    game.answer(Answer::Charge { unit, target });
    while !game.allows(Answer::React(Reaction::StandAndShoot(unit))) {
        game.pass();
    }
    game.answer(Answer::React(Reaction::StandAndShoot(unit)));
    game.answer(order(target, &[Leg::Redress(7)]));
    assert_eq!(game.unit(target).frontage(), 7);
}
