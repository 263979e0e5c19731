//! The odds, against battles that are played through the rules.

use super::*;
use crate::{
    content::{
        Armour, DiceExpr, Harm, HouseRule, MeleeWeapon, MissileWeapon, Purpose, RuleId, Special,
        Stat, SubPhase, TerrainKind,
    },
    geometry::Face,
    rules::{
        Aim, Answer, Cast, ChargeOutcome, Event, Id, Reaction, What,
        charge::prospect,
        damage::Defence,
        rule,
        shooting::Fire,
        tests::{
            Arena, Game, Troop, cavalry, chariot, hero, infantry, monster, shooters, war_machine,
            wizard,
        },
    },
};

const ARROWS: RuleId = RuleId::new("BATTLE-ARROWS");
/// The first blue unit, after two red ones.
const FOE: Id = Id(2);
const SAMPLES: u64 = 400;

fn throws(dice: u32) -> impl Iterator<Item = Vec<u8>> {
    (0..6_u32.pow(dice))
        .map(move |throw| (0..dice).map(|die| (throw / 6_u32.pow(die) % 6) as u8 + 1).collect())
}

/// The share of all throws of some dice whose battle passes a test.
fn share(dice: u32, passes: impl Fn(Vec<u8>) -> bool) -> f64 {
    throws(dice).map(|throw| f64::from(passes(throw))).sum::<f64>() / f64::from(6_u32.pow(dice))
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

/// WIND-ROLL, WIND-MISHAP, WIND-FORCE.
#[test]
fn the_reference_odds_are_met() {
    for (bonus, value, in_36) in [(2, 9, 21.0), (5, 13, 15.0), (1, 15, 1.0), (9, 7, 35.0)] {
        let gamble = cast_roll(bonus, value, false);
        assert_near(gamble.success, in_36 / 36.0);
        assert_near(gamble.miscast, 2.0 / 36.0);
    }
    let nerve = |leadership| Nerve { leadership, ..Nerve::default() };
    assert_near(channel(&nerve(7), 1, 3, 3).miscast, 0.277_126);
    assert_near(channel(&nerve(8), 4, 9, 9).miscast, 0.097_819);
}

/// WIND-ROLL, SR-MAGIC-RESIST.
#[test]
fn a_cast_agrees_with_every_roll() {
    let order =
        Cast { wizard: Id(0), spell: ARROWS, tier: 3, aspect: 0, aim: Aim::Unit(Id(1)), points: 3 };
    let arranged = |dice| {
        let arena = Arena::at(SubPhase::Conjuration).house_rule(HouseRule::SafeForce);
        let foe = infantry(5).special(Special::MagicResistance(1)).blue(0.0, 9.0);
        let arena = arena.pin(Purpose::Casting, dice).pin(Purpose::Miscast, [6, 4]);
        arena.field([wizard(3, &[ARROWS]).points(3), foe]).0
    };
    let saw = |wanted: fn(&What) -> bool| {
        share(2, |dice| {
            let mut game = arranged(dice);
            game.answer(Answer::Cast(order.clone()));
            game.saw(wanted)
        })
    };
    let gamble = cast(&arranged(Vec::new()).table(), &order);
    assert_near(gamble.success, saw(|it| matches!(it, What::SpellReleased(_))));
    assert_near(gamble.miscast, saw(|it| matches!(it, What::Miscast { .. })));
}

/// WIND-CHANNEL, WIND-CONTROL.
#[test]
fn channelling_beside_a_risky_nexus_agrees_with_a_sample() {
    let arena = Arena::at(SubPhase::Winds).house_rule(HouseRule::RiskyNexi);
    let arena = arena.terrain(TerrainKind::Wood, (0.0, 4.0), (4.0, 4.0)).pin(Purpose::Drift, [3]);
    let (mut game, [mage, _]) =
        arena.field([wizard(2, &[ARROWS]).stat(Stat::Ld, 5), infantry(5).blue(0.0, 20.0)]);
    game.answer(Answer::Done);
    let gamble = channelling(&game.table(), game.unit(mage), 3);
    let miscasts = sample(&mut game, &Answer::Channel { wizard: mage, amount: 3 }, |events| {
        events.iter().any(|it| matches!(it.what, What::Miscast { .. })).into()
    });
    assert_agrees(&Spread::of(1, gamble.miscast), &miscasts);
}

/// CHARGE-ROLL, SR-SWIFTSTRIDE.
#[test]
fn a_charge_agrees_with_every_roll() {
    for (dice, distance, rough) in [(2, 8.5, false), (2, 6.0, true), (3, 12.0, false)] {
        let arranged = |faces| {
            let mut arena = Arena::at(SubPhase::DeclareCharges).pin(Purpose::ChargeRange, faces);
            if rough {
                arena = arena.terrain(TerrainKind::Field, (0.0, 3.0), (8.0, 2.0));
            }
            let swift =
                |troop: Troop| if dice == 3 { troop.special(Special::Swiftstride) } else { troop };
            arena.field([swift(infantry(1)), infantry(1).blue(0.0, distance)])
        };
        let arrivals = share(dice, |faces| {
            let (mut game, [unit, target]) = arranged(faces);
            game.answer(Answer::Charge { unit, target });
            game.finish(SubPhase::ChargeMoves);
            game.saw(|it| {
                matches!(it, What::ChargeEnded { outcome: ChargeOutcome::StruckHome, .. })
            })
        });
        let (game, [unit, target]) = arranged(Vec::new());
        let roll = prospect(&game.table(), game.unit(unit), game.unit(target)).unwrap().roll;
        assert!(arrivals > 0.0 && arrivals < 1.0);
        assert_near(charge(roll, distance), arrivals);
    }
}

/// REACT-FLEE.
#[test]
fn overtaking_a_unit_that_flees_straight_away_agrees_with_every_roll() {
    let declared = |faces: &[u8]| {
        let arena = Arena::at(SubPhase::DeclareCharges).pin(Purpose::Flee, faces[..2].to_vec());
        let arena = arena.pin(Purpose::ChargeRange, faces[2..].to_vec());
        let (mut game, [unit, target]) = arena.field([infantry(5), infantry(5).blue(0.0, 2.5)]);
        game.answer(Answer::Charge { unit, target });
        (game, target)
    };
    let caught = share(4, |faces| {
        let (mut game, target) = declared(&faces);
        game.answer(Answer::React(Reaction::Flee));
        game.finish(SubPhase::ChargeMoves);
        game.unit(target).is_gone()
    });
    assert_near(overtake(charge_roll(4, false, false), 2.5, 2), caught);
}

/// BREAK-TEST.
#[test]
fn a_break_test_agrees_with_every_roll() {
    // Against five: a rank, close order and numbers, and with twenty a second rank.
    for (winners, margin, outnumbered) in [(10, 3, false), (20, 4, true)] {
        let outcomes = throws(2).map(|dice| {
            let arena = Arena::at(SubPhase::Combat).always(Purpose::ToHit, 1);
            let losers = infantry(5).stat(Stat::Ld, 8).blue(0.0, 0.0);
            let (mut game, _) =
                arena.pin(Purpose::BreakTest, dice).field([infantry(winners), losers]);
            game.finish(SubPhase::Combat);
            game.retreats()[0]
        });
        let outcomes: Vec<_> = outcomes.collect();
        for outcome in [Retreat::GiveGround, Retreat::FallBack, Retreat::Flee] {
            let played = outcomes.iter().filter(|&&it| it == outcome).count() as f64 / 36.0;
            assert_near(break_test(outcome, 8, margin, outnumbered), played);
        }
    }
}

/// What is counted after one answer, given again and again with new dice.
fn sample(game: &mut Game, answer: &Answer, count: impl Fn(&[Event]) -> u16) -> Vec<u16> {
    let (start, battle) = (game.battle.snapshot(), &mut game.battle);
    let counts = (0..SAMPLES).map(|seed| {
        battle.restore(&start);
        battle.answer(Answer::TakeBack { answers: 0, seed }).unwrap();
        let mut events = battle.answer(answer.clone()).unwrap();
        // Whom to strike is asked in mid-round, and takes its usual answer.
        while battle.prompt().is_some_and(|it| it.rule == rule::CHAR_MELEE) {
            events.extend(battle.answer(battle.candidates().remove(0)).unwrap());
        }
        count(&events)
    });
    counts.collect()
}

/// A fair sample strays further than this, in its mean or at any count, once in many thousands.
#[track_caller]
fn assert_agrees(spread: &Spread, sample: &[u16]) {
    let (size, mean) = (sample.len() as f64, spread.mean());
    let counts = || spread.chances().iter().zip(0_u16..);
    let variance: f64 = counts().map(|(p, count)| p * (f64::from(count) - mean).powi(2)).sum();
    let found = sample.iter().copied().map(f64::from).sum::<f64>() / size;
    assert_near(spread.at_least(0), 1.0);
    assert!(mean > 0.2 && (found - mean).abs() < 4.0 * (variance / size).sqrt(), "{found}, {mean}");
    for (&chance, count) in counts() {
        let seen = sample.iter().filter(|&&it| it == count).count() as f64;
        let leeway = 4.0 * (size * chance * (1.0 - chance)).sqrt() + f64::from(chance > 0.0);
        assert!(
            (seen - size * chance).abs() <= leeway + 1e-6,
            "{count} came {seen} times: {chance}"
        );
    }
}

/// The wounds that the blue unit lost, before any panic or break test.
fn wounds_lost(events: &[Event]) -> u16 {
    wounds_lost_by(FOE, events)
}

fn wounds_lost_by(foe: Id, events: &[Event]) -> u16 {
    let is_over = |what: &What| {
        matches!(what, What::MeleeDecided { .. } | What::Began(_) | What::Panicked { .. })
    };
    let lost = events.iter().take_while(|it| !is_over(&it.what)).map(|event| match event.what {
        What::Wounded { unit, wounds, .. } | What::Dented { unit, wounds, .. } if unit == foe => {
            wounds
        }
        _ => 0,
    });
    lost.sum()
}

/// Three Wounds each, heavy armour and Regeneration, and no attacks of their own.
fn ogres() -> Troop {
    let ogres = infantry(20).stat(Stat::W, 3).stat(Stat::T, 4).stat(Stat::A, 0);
    ogres.wearing(Armour::HeavyArmour).special(Special::Regeneration(5))
}

fn troll() -> Troop {
    hero().special(Special::Regeneration(5))
}

/// SR-REGEN.
#[test]
fn ten_wounds_on_a_regenerating_hero_are_ten_chances_to_lose_one() {
    // With no Weapon Skill it is always hit, and each hit wounds on a 2+.
    let (giant, troll) = (monster().stat(Stat::A, 10), troll().stat(Stat::WS, 0));
    let toll = matchup(
        &giant.muster(0).into(),
        &troll.muster(1).into(),
        Action::Fight { charging: false },
    );
    let lasting = Spread::of(10, 5.0 / 6.0 * 4.0 / 6.0);
    assert_near(toll.unwrap().wounds.at_least(3), lasting.at_least(3));
}

/// SHOOT-HIT, SHOOT-7PLUS, DMG-ORDER, WM-BOLT, SR-POISON, SR-MULTI-SHOT.
#[test]
fn shooting_agrees_with_a_sample() {
    use MissileWeapon::*;
    let venomous = shooters(15, Longbow).special(Special::PoisonedAttacks).stat(Stat::BS, 6);
    let hail = shooters(3, Handgun).special(Special::MultipleShots(DiceExpr::d6(1)));
    for (attacker, defender, inches, fire) in [
        (shooters(10, Handgun).files(10), infantry(20).special(Special::Ward(5)), 9.0, Fire::Aimed),
        (venomous, ogres(), 20.0, Fire::Aimed),
        (shooters(20, Sling).files(20).stat(Stat::BS, 2), infantry(3), 12.0, Fire::Rapid),
        (war_machine(BoltThrower), ogres(), 20.0, Fire::Aimed),
        (war_machine(RepeaterBoltThrower), infantry(20), 20.0, Fire::Rapid),
        (hail, infantry(20), 9.0, Fire::Rapid),
        (shooters(20, Handgun).files(20), troll(), 9.0, Fire::Aimed),
    ] {
        let action = Action::Shoot { inches, moved: false, fire };
        let toll = matchup(&attacker.muster(0).into(), &defender.muster(1).into(), action).unwrap();
        // With another unit yet to shoot, the battle stops after the volley.
        let waiting = shooters(1, Longbow).red(15.0, 0.0).facing(-50.0);
        let (mut game, [unit, target, _]) =
            Arena::at(SubPhase::Shooting).field([attacker, defender.blue(0.0, inches), waiting]);
        let order = Answer::Shoot { unit, target, fire };
        assert_agrees(&toll.wounds, &sample(&mut game, &order, wounds_lost));
    }
}

/// COMBAT-HIT, DMG-ORDER, SR-KILLING-BLOW, SR-MULTI-WOUND, SR-HATRED, SR-IMPACT, SR-STOMP.
#[test]
fn fighting_agrees_with_a_sample() {
    use Special::*;
    let slayers = infantry(10).special(KillingBlow).special(Hatred).special(PoisonedAttacks);
    let cleaving = monster().stat(Stat::A, 6).special(MultipleWounds(DiceExpr::d3(0)));
    for (attacker, charging) in [
        (cavalry(4).wielding(MeleeWeapon::Lance), true),
        (slayers, false),
        (cleaving.special(StompAttacks(DiceExpr::d3(1))), false),
        (monster().special(KillingBlow).special(StompAttacks(DiceExpr::d6(1))), false),
        (chariot().special(ImpactHits(DiceExpr::d6(1))), true),
    ] {
        let action = Action::Fight { charging };
        let toll = matchup(&attacker.muster(0).into(), &ogres().muster(1).into(), action).unwrap();
        let attacker = if charging { attacker.rushed(FOE, Face::Front, 6) } else { attacker };
        // A second melee makes the battle ask which is fought first.
        let (mut game, [unit, ..]) = Arena::at(SubPhase::Combat).field([
            attacker,
            ogres().blue(0.0, 0.0),
            infantry(1).red(30.0, 0.0),
            infantry(1).blue(30.0, 0.0),
        ]);
        assert_agrees(&toll.wounds, &sample(&mut game, &Answer::Fight(unit), wounds_lost));
    }
}

/// COMBAT-LOSSES, SR-FEAR, CHAR-MELEE.
#[test]
fn a_fight_against_swifter_or_frightening_foes_agrees_with_a_sample() {
    let timid = || infantry(6).files(6).stat(Stat::S, 5).stat(Stat::A, 2).stat(Stat::Ld, 5);
    let swift = infantry(15).stat(Stat::I, 6).stat(Stat::A, 2).stat(Stat::S, 5);
    let fearsome = infantry(15).stat(Stat::A, 0).special(Special::Fear);
    let lord = || hero().stat(Stat::A, 5).stat(Stat::Ld, 6);
    let alone = Action::Fight { charging: false };
    let unhindered = infantry(15).stat(Stat::A, 0).muster(1).into();
    let unhindered = matchup(&timid().muster(0).into(), &unhindered, alone).unwrap().wounds.mean();
    for (defender, is_led) in [(swift.clone(), false), (fearsome, false), (swift, true)] {
        let party = Party { unit: timid().muster(0), leader: is_led.then(|| lord().muster(1)) };
        let toll = matchup(&party, &defender.muster(2).into(), alone).unwrap();
        assert!(is_led || toll.wounds.mean() < unhindered - 0.5);
        let (mut game, [unit, _, foe, ..]) = Arena::at(SubPhase::Combat).field([
            timid(),
            if is_led { lord().joining(0) } else { lord().red(-30.0, -20.0) },
            defender.blue(0.0, 0.0),
            infantry(1).red(30.0, 0.0),
            infantry(1).blue(30.0, 0.0),
        ]);
        let lost = sample(&mut game, &Answer::Fight(unit), |events| wounds_lost_by(foe, events));
        assert_agrees(&toll.wounds, &lost);
    }
}

/// DMG-ORDER, SR-ARMOUR-BANE.
#[test]
fn armour_bane_counts_only_on_a_six() {
    let harm = Harm { strength: 3, ap: 0, rules: vec![Special::ArmourBane(2)] };
    // Two faces wound against a 5+ save, and the 6 against none.
    assert_near(unsaved(&Defence::plain(&harm, 3, 5)), 2.0 / 6.0 * 4.0 / 6.0 + 1.0 / 6.0);
}

#[test]
fn only_a_certainty_is_written_as_none_or_all() {
    let written = [0.0, 0.0001, 21.0 / 36.0, 0.9999, 1.0].map(percentage);
    assert_eq!(written, ["0%", "<0.1%", "58.3%", ">99.9%", "100%"]);
}

/// ABILITY-USE.
#[test]
fn the_odds_of_an_ability_follow_its_conditions_and_its_own_penalty() {
    let dirge = r#"When((at: OwnCommand, offer: true, on: One(Enemies(Anywhere)), then: [If(when: Foe(Is(Infantry)), then: [
        Modify(on: Target, changes: [Bonus(Leadership, -2)], until: Next(EndOfAnyTurn)),
        Test(on: Target, against: Ld, fail: [Wounds(on: Target, count: FailedBy)])])]))"#;
    let troops = [hero().able(dirge).red(0.0, 0.0), infantry(5).stat(Stat::Ld, 10).blue(0.0, 9.0)];
    let (game, _) = Arena::at(crate::content::SubPhase::Command).field(troops);
    let Answer::Invoke(how) = &game.options()[0] else { panic!("it is not offered") };
    let fails = super::invocation(&game.table(), how).unwrap().enemy_fails;
    assert!((fails[0] - 10.0 / 36.0).abs() < 1e-9, "{fails:?}");
}
