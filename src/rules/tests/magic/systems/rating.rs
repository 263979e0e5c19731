//! Magic Rating: the test, its boosts and its botches.

use super::*;
use crate::{
    content::{Artifact, Discipline, Effect, Scenario, Study, Wind},
    rules::{Boost, magic::systems::rating::Test},
};

/// Leadership 7, with the best rating for the level, three missiles and nothing else.
fn scholar(level: u8, change: impl FnOnce(&mut Study)) -> Troop {
    let spells = vec![BLAST, WIND_BLAST, MINDRAZOR];
    let lore = Discipline { lore: "battle-magic".to_owned(), spells, ..Discipline::default() };
    let mut study = Study { rating: level + 1, lores: vec![lore], ..Study::default() };
    change(&mut study);
    missiles(level).caster(|it| it.study = Some(study))
}

fn novice() -> Troop {
    scholar(1, |_| ())
}

fn priest(change: impl FnOnce(&mut Study)) -> Troop {
    scholar(1, change).caster(|it| it.divine = true)
}

/// Mishaps are cosmetic unless others are pinned first.
fn rated(dice: &[u8], then: impl FnOnce(Arena) -> Arena) -> Arena {
    then(under(MagicSystem::Rating, Shooting)).pin(Casting, dice.to_vec()).always(Miscast, 1)
}

impl Game {
    #[track_caller]
    fn boosted(&mut self, cast: Answer, wanted: &[Boost]) {
        self.answer(cast);
        if self.topic() == Some(Topic::Boost) {
            self.choose(|it| matches!(it, Gambit::Boost { boosts, .. } if boosts == wanted));
        }
    }

    fn boosts(&self) -> Vec<&[Boost]> {
        let each = self.gambits().into_iter().filter_map(|gambit| match gambit {
            Gambit::Boost { boosts, .. } => Some(&boosts[..]),
            _ => None,
        });
        each.collect()
    }

    fn trial(&self, answer: Answer, boosts: &[Boost]) -> Test {
        let Answer::Cast(cast) = answer else { panic!("{answer:?} is no cast") };
        Test::of(&self.table(), &cast, boosts).unwrap()
    }
}

fn set_blast_value(scenario: &mut Scenario, printed: u8) {
    scenario.lores.get_mut("battle-magic").unwrap().signature.as_mut().unwrap().tiers[0].value =
        printed;
}

fn cast_by(caster: Troop, tier: u8, boosts: &[Boost], die: u8) -> Game {
    let mut game = unopposed(rated(&[die], |it| it), caster);
    game.boosted(blast(tier), boosts);
    game
}

/// RATE-LADDER.
#[test]
fn the_ladder_rates_each_casting_number() {
    let needs = |printed, boosts: &[Boost]| {
        let harder = |it: Arena| it.scenario(|it| set_blast_value(it, printed));
        let mut game = unopposed(rated(&[1], harder), scholar(4, |it| it.lores[0].advances = 3));
        game.boosted(blast(1), boosts);
        game.goals(Casting)[0] - 75
    };
    let plain = [2, 8, 9, 10, 11, 12, 13, 14, 15, 30].map(|printed| needs(printed, &[]));
    assert_eq!(plain, [10, 10, 0, 0, -10, -10, -20, -20, -40, -40]);
    let boosted = [8, 10, 12, 14, 15].map(|printed| needs(printed, &[Boost::Intervention]));
    assert_eq!(boosted, [0, -10, -20, -40, -60]);
}

/// RATE-TEST.
#[test]
fn a_d100_at_or_under_skill_and_difficulty_casts() {
    for (die, casts) in [(45, true), (46, false)] {
        let game = cast_by(novice(), 2, &[], die);
        assert_eq!((game.roll(Casting).sides, game.goals(Casting)), (100, vec![45]));
        assert_eq!(game.released(&BLAST), casts);
    }
}

/// RATE-TEST, RATE-INGREDIENT, RATE-BUDGET.
#[test]
fn advances_ingredients_and_magic_resistance_move_the_target_which_stops_at_95() {
    let target = |caster: Troop, tier, resistance| {
        let enemy = infantry(10).special(Special::MagicResistance(resistance)).blue(0.0, 2.0);
        let (game, _) = rated(&[], |it| it).field([caster.red(0.0, -10.0), enemy]);
        game.trial(blast(tier), &[]).target()
    };
    let stocked = || scholar(4, |it| it.ingredients = vec![BLAST]);
    assert_eq!(
        [target(stocked(), 2, 0), target(stocked(), 3, 0), target(stocked(), 2, 2)],
        [50, 45, 30]
    );
    let master = || scholar(4, |it| it.lores[0].advances = 3);
    assert_eq!([target(master(), 2, 0), target(master().stat(Stat::Ld, 10), 1, 0)], [75, 95]);
}

/// RATE-ACTIONS.
#[test]
fn a_caster_has_two_half_actions_a_turn_and_tries_each_spell_once() {
    let mut game = unopposed(rated(&[90, 90], |it| it), novice());
    game.boosted(blast(1), &[]);
    assert!(!game.allows(blast(2)));
    game.boosted(cast(CASTER, MINDRAZOR, 1, TARGET), &[]);
    assert!(!game.allows(cast(CASTER, WIND_BLAST, 1, TARGET)));
    game.reach(Red, Command);
    assert_eq!(game.counted(CASTER, Count::HalfActions), 2);
}

/// RATE-GATE, RATE-BOOST, RATE-BUDGET, RATE-MR.
#[test]
fn a_spell_needs_its_rating_which_two_boosts_at_most_can_raise() {
    let sizes = |caster| {
        let mut game = unopposed(rated(&[], |it| it), caster);
        game.answer(blast(3));
        let mut sizes: Vec<_> = game.boosts().iter().map(|boosts| boosts.len()).collect();
        sizes.dedup();
        sizes
    };
    assert_eq!(sizes(novice()), [1, 2]);
    assert_eq!(sizes(priest(|it| it.chosen = true)), [0, 1, 2]);
    let mut weak = unopposed(rated(&[90], |it| it), scholar(1, |it| it.rating = 1));
    weak.boosted(cast(CASTER, MINDRAZOR, 1, TARGET), &[]);
    assert_eq!(weak.refused(blast(3)), "RATE-GATE");
    assert!(!unopposed(rated(&[], |it| it), scholar(1, |it| it.rating = 0)).allows(blast(1)));
}

/// RATE-PETTY, RATE-LANGUAGE.
#[test]
fn petty_and_lesser_spells_have_one_tier_and_a_silenced_caster_only_the_petty() {
    let hedge = scholar(2, |it| {
        (it.lores, it.petty, it.lesser, it.petty_advances) =
            (vec![], vec![MINDRAZOR], vec![BLAST], 1)
    });
    let mut game = unopposed(rated(&[99], |it| it.pin(Miscast, [96, 11])), hedge);
    assert_eq!(
        (game.refused(blast(2)), game.trial(blast(1), &[]).skill),
        ("RATE-PETTY".into(), 55)
    );
    game.boosted(cast(CASTER, MINDRAZOR, 1, TARGET), &[]);
    game.reach(Red, Shooting);
    assert_eq!(game.refused(blast(1)), "RATE-LANGUAGE");
    assert!(game.allows(cast(CASTER, MINDRAZOR, 1, TARGET)));
}

/// RATE-DOUBLE, RATE-BOTCH, RATE-SEVERITY.
#[test]
fn any_double_tires_and_a_failed_one_is_a_botch() {
    for (die, fatigue, botches) in [(22, 1, 0), (23, 0, 0), (66, 1, 1), (100, 1, 1), (67, 0, 0)] {
        let game = cast_by(novice(), 1, &[], die);
        assert_eq!(
            (game.counted(CASTER, Count::Fatigue), game.mishaps().len()),
            (fatigue, botches)
        );
    }
    assert_eq!(cast_by(novice(), 1, &[], 99).mishaps(), ["CURSE-MINOR-01"]);
    assert_eq!(cast_by(priest(|_| ()), 2, &[], 99).mishaps(), ["CURSE-WRATH-01"]);
}

/// RATE-DOUBLE.
#[test]
fn fatigue_costs_ten_until_a_turn_is_spent_without_casting() {
    let mut game = cast_by(novice(), 1, &[], 22);
    game.reach(Red, Shooting);
    assert_eq!(game.trial(blast(2), &[]).target(), 35);
    game.finish(EndOfTurn);
    assert_eq!(game.counted(CASTER, Count::Fatigue), 0);
}

/// RATE-COUNTER.
#[test]
fn a_counterspell_takes_a_saved_half_action_and_the_higher_d100_stands() {
    for (again, survives) in [(44, true), (66, false)] {
        let mut game =
            duel(rated(&[10, 10], |it| it.pin(Dispel, [again])), novice(), wizard(2, &[DISPEL]));
        game.boosted(blast(2), &[]);
        assert!(game.dispellers().is_empty());
        game.choose(|it| matches!(it, Gambit::Counter { cast, .. } if cast.tier == 2));
        game.choose(|it| matches!(it, Gambit::Boost { boosts, .. } if boosts.is_empty()));
        assert_eq!((game.released(&BLAST), game.counted(RIVAL, Count::HalfActions)), (survives, 1));
        assert!(game.mishaps().is_empty() && game.counted(CASTER, Count::Fatigue) == 0);
    }
}

/// RATE-BOUND.
#[test]
fn a_bound_spell_rolls_two_dice_and_takes_no_action() {
    let bearer = scholar(1, |it| it.lores[0].spells = vec![MINDRAZOR]).carrying(ring(Some(2)));
    let mut game = unopposed(rated(&[3, 4], |it| it), bearer);
    game.answer(blast(2));
    assert_eq!((game.released(&BLAST), game.counted(CASTER, Count::HalfActions)), (true, 2));
}

/// RATE-BOOST-RISK, RATE-SEVERITY.
#[test]
fn a_boosted_test_is_a_row_harder_and_its_mishap_worse_by_the_effective_rating() {
    let game = unopposed(rated(&[], |it| it), novice());
    let terms = |boosts: &[Boost]| {
        let test = game.trial(blast(2), boosts);
        (test.target(), test.step())
    };
    assert_eq!(terms(&[]), (45, 2));
    assert_eq!(terms(&[Boost::Intervention]), (35, 5));
    assert_eq!(terms(&[Boost::Intervention, Boost::Overchannel]), (35, 6));
}

/// RATE-ARTIFACT.
#[test]
fn an_artifact_boosts_its_lore_by_choice_or_always() {
    for (artifact, always) in [(Artifact::Optional, false), (Artifact::AlwaysOn, true)] {
        let mut game =
            unopposed(rated(&[], |it| it), scholar(1, |it| it.lores[0].artifact = Some(artifact)));
        game.answer(blast(1));
        assert!(game.boosts().contains(&&[Boost::Artifact][..]));
        assert_eq!(game.boosts().iter().all(|it| it.contains(&Boost::Artifact)), always);
    }
}

/// RATE-INTERVENTION.
#[test]
fn daemons_always_answer_and_corrupt_but_a_god_is_asked_once() {
    assert_eq!(
        cast_by(novice(), 3, &[Boost::Intervention], 1).counted(CASTER, Count::Corruption),
        2
    );
    for (die, heard) in [(3, true), (4, false)] {
        let mut game = unopposed(rated(&[1], |it| it.always(LeadershipTest, die)), priest(|_| ()));
        game.boosted(blast(3), &[Boost::Intervention]);
        assert_eq!((game.released(&BLAST), game.counted(CASTER, Count::Corruption)), (heard, 0));
        game.answer(cast(CASTER, MINDRAZOR, 1, TARGET));
        assert!(game.boosts().iter().all(|it| !it.contains(&Boost::Intervention)));
    }
}

/// RATE-LEY.
#[test]
fn a_ley_line_needs_a_nexus_of_the_spells_wind_and_a_caster_who_keeps_still() {
    let offered = |kind, caster: Troop| {
        let mut game =
            unopposed(rated(&[], |it| it.terrain(kind, (-4.0, -11.0), (4.0, 4.0))), caster);
        game.answer(blast(1));
        game.boosts().contains(&&[Boost::Ley][..])
    };
    assert!(offered(TerrainKind::Vent, novice()));
    assert!(!offered(TerrainKind::Vent, novice().did(Deed::Moved)));
    let mut bare = unopposed(rated(&[], |it| it), novice());
    bare.answer(blast(1));
    assert!(!bare.boosts().contains(&&[Boost::Ley][..]));
}

/// RATE-OVERCHANNEL.
#[test]
fn overchannelling_takes_both_half_actions_harms_and_tires_for_good() {
    let mut game = cast_by(novice(), 3, &[Boost::Overchannel], 1);
    let counts = [Count::HalfActions, Count::Harm, Count::LastingFatigue];
    assert_eq!(counts.map(|count| game.counted(CASTER, count)), [0, 3, 1]);
    game.reach(Red, Command);
    game.finish(EndOfTurn);
    assert_eq!(game.trial(blast(2), &[]).target(), 35);
}

/// RATE-SACRIFICE.
#[test]
fn a_sacrifice_takes_as_many_models_as_the_spells_rating() {
    let troops = [novice().joining(1), infantry(14).red(0.0, -10.0), infantry(10).blue(0.0, 2.0)];
    let (mut game, [caster, host, enemy]) = calm(rated(&[90], |it| it)).field(troops);
    game.boosted(cast(caster, BLAST, 3, enemy), &[Boost::Sacrifice]);
    assert_eq!(
        (game.unit(host).formation.models, game.counted(caster, Count::Corruption)),
        (11, 1)
    );
}

/// RATE-WARPSTONE, RATE-CP.
#[test]
fn warpstone_is_used_up_and_corrupts_and_corruption_over_leadership_is_the_end() {
    for (leadership, lost) in [(3, false), (2, true)] {
        let caster = scholar(1, |it| it.warpstone = 4).stat(Stat::Ld, leadership);
        let game = cast_by(caster, 3, &[Boost::Warpstone], 90);
        assert_eq!(
            [Count::Warpstone, Count::Corruption].map(|it| game.counted(CASTER, it)),
            [1, 3]
        );
        assert_eq!(game.unit(CASTER).is_gone(), lost);
    }
}

/// RATE-SEVERITY.
#[test]
fn each_step_leads_to_its_table() {
    // A priest's vestments take a step off.
    let botch = |divine, printed| {
        let caster = scholar(4, |_| ()).caster(|it| it.divine = divine);
        let harder = |it: Arena| it.scenario(|it| set_blast_value(it, printed));
        let mut game = unopposed(rated(&[99], harder), caster);
        game.boosted(blast(1), &[]);
        let (bonus, row) = (game.rolls(Miscast).first()?.bonus, game.mishaps()[0]);
        Some(format!("{} +{bonus}", row.split('-').nth(1)?))
    };
    let tables = |divine| [8, 10, 12, 14, 15].map(|it| botch(divine, it).unwrap_or_default());
    assert_eq!(tables(false), ["MINOR +0", "MAJOR +0", "CATA +0", "CATA +10", "CATA +20"]);
    assert_eq!(tables(true), ["", "WRATH +0", "WRATH +10", "WRATH +20", "WRATH +30"]);
}

/// RATE-COLOUR, RATE-FOCUS, RATE-BUDGET.
#[test]
fn colour_and_a_focus_soften_a_botch_and_a_dark_lore_corrupts() {
    let botch = |change: fn(&mut Study)| cast_by(scholar(1, change), 2, &[], 99);
    assert_eq!(botch(|it| it.colour = Some(Wind::Ulgu)).mishaps(), ["CURSE-MAJOR-01"]);
    assert_eq!(botch(|it| it.colour = Some(Wind::Aqshy)).mishaps(), ["CURSE-MINOR-01"]);
    assert!(botch(|it| (it.colour, it.focus) = (Some(Wind::Aqshy), true)).mishaps().is_empty());
    let dark = botch(|it| (it.colour, it.lores[0].dark) = (Some(Wind::Aqshy), true));
    assert_eq!(
        (dark.mishaps(), dark.counted(CASTER, Count::Corruption)),
        (vec!["CURSE-MAJOR-01"], 1)
    );
}

/// RATE-GRACE, RATE-VESTMENTS.
#[test]
fn a_god_is_kinder_to_a_priest_who_serves_others() {
    let troops = [priest(|_| ()).red(0.0, -10.0), infantry(10).red(0.0, -5.0), onlookers()];
    let (game, [caster, friends, enemy]) = rated(&[], |it| it).field(troops);
    let step = |spell, tier, target| game.trial(cast(caster, spell, tier, target), &[]).step();
    assert_eq!(
        [step(BLAST, 1, enemy), step(SHIELD, 1, caster), step(SHIELD, 2, friends)],
        [0, 1, 1]
    );
}

/// RATE-SEVERITY, RATE-FORSAKEN.
#[test]
fn a_total_over_100_is_the_last_row_and_wrath_of_120_forsakes() {
    for (die, mishap, forsaken) in [(89, "CURSE-WRATH-100", false), (90, "RATE-FORSAKEN", true)] {
        let mut game = unopposed(rated(&[99], |it| it.pin(Miscast, [die])), priest(|_| ()));
        game.boosted(blast(2), &[Boost::Overchannel]);
        assert_eq!((game.rolls(Miscast)[0].bonus, game.mishaps()[0]), (30, mishap));
        game.reach(Red, Command);
        game.finish(EndOfTurn);
        assert_eq!(game.is_stopped(CASTER), forsaken);
    }
}

/// RATE-GROWTH.
#[test]
fn each_point_of_rating_to_spare_adds_a_hit_whether_it_is_owned_or_boosted() {
    let hits = |level, tier, boosts: &[Boost]| {
        let mut game =
            unopposed(rated(&[1], |it| it.always(NumberOfHits, 2)), scholar(level, |_| ()));
        game.boosted(blast(tier), boosts);
        game.first_hits().unwrap().0
    };
    assert_eq!([hits(1, 2, &[]), hits(1, 1, &[]), hits(4, 2, &[])], [4, 2 + 1, 4 + 3]);
    assert_eq!(hits(1, 2, &[Boost::Intervention, Boost::Overchannel]), 4 + 2);
    assert_eq!(hits(1, 3, &[Boost::Intervention]), 6);
}

/// RATE-GROWTH, RATE-COUNTER.
#[test]
fn it_also_steadies_the_spell_against_a_counterspell() {
    let mut game = duel(rated(&[10, 10], |it| it), scholar(3, |_| ()), wizard(2, &[DISPEL]));
    game.boosted(blast(2), &[]);
    game.choose(|it| matches!(it, Gambit::Counter { cast, .. } if cast.tier == 2));
    game.choose(|it| matches!(it, Gambit::Boost { boosts, .. } if boosts.is_empty()));
    assert_eq!((game.goals(Casting)[0], game.goals(Dispel)), (45, vec![65]));
}

/// RATE-INGREDIENT.
#[test]
fn a_great_spell_uses_up_an_exotic_ingredient_and_a_lesser_one_none() {
    for (tier, goals) in [(3, [45, 45, 40]), (2, [50; 3])] {
        let stocked = scholar(4, |it| it.ingredients = vec![BLAST; 2]);
        let mut game = unopposed(rated(&[90; 3], |it| it), stocked);
        for _ in goals {
            game.boosted(blast(tier), &[]);
            game.reach(Blue, Command);
            game.reach(Red, Shooting);
        }
        assert_eq!(game.goals(Casting), goals);
    }
}

/// RATE-OVERCHANNEL.
#[test]
fn magic_heals_any_wound_but_the_one_that_overchannelling_cost() {
    let healing = |it: Arena| {
        it.scenario(|it| {
            let blast = it.lores.get_mut("battle-magic").unwrap().signature.as_mut().unwrap();
            blast.tiers[0].effects = vec![Effect::Heal; 3];
        })
    };
    let mut game = unopposed(rated(&[1, 1], healing), scholar(3, |_| ()).hurt(1));
    game.boosted(blast(2), &[Boost::Overchannel]);
    assert_eq!(game.unit(CASTER).wounds.hurt, 2);
    game.reach(Blue, Command);
    game.reach(Red, Shooting);
    game.boosted(blast(1), &[]);
    assert_eq!(game.unit(CASTER).wounds.hurt, 1);
}
