//! Challenges, and champions and characters in the press.

use super::prelude::*;

const LORD: Id = Id(1);
const RIVAL: Id = Id(3);

/// Nine soldiers a side, each led by a character.
fn led(arena: Arena, lord: Troop, rival: Troop) -> Game {
    let troops = [infantry(9), lord.joining(0), infantry(9).blue(0.0, 0.0), rival.joining(2)];
    arena.always(BreakTest, 1).field(troops).0
}

/// So many attacks hit and wound, and the rest miss.
fn landing(hits: usize) -> Arena {
    Arena::at(Combat).pin(ToHit, vec![6; hits]).always(ToHit, 1).deadly()
}

fn duel(arena: Arena, lord: Troop, rival: Troop) -> Game {
    let mut game = led(arena, lord, rival);
    game.answer(Answer::Nominate(LORD));
    game.answer(Answer::Nominate(RIVAL));
    game
}

/// Whom each batch of a unit's attacks fell on.
fn victims(game: &Game, striker: Id) -> Vec<Id> {
    let struck = game.events.iter().filter_map(|event| match event.what {
        What::Struck { unit, target, .. } if unit == striker => Some(target),
        _ => None,
    });
    struck.collect()
}

/// CHALLENGE-ISSUE.
#[test]
fn the_active_player_may_challenge_first_and_a_melee_has_one_challenge() {
    let mut game = led(bloodless(), hero(), hero());
    assert_eq!(
        (game.asked(), game.options()),
        (Some(Red), &[Answer::Done, Answer::Nominate(LORD)][..])
    );
    game.answer(Answer::Done);
    assert_eq!((game.asked(), game.topic()), (Some(Blue), Some(Topic::Challenge)));

    let champion = || infantry(9).command(&[Officer::Champion]);
    let troops = [champion(), hero().joining(0), champion().blue(0.0, 0.0), hero().joining(2)];
    let (mut game, [.., regiment, _]) = bloodless().field(troops);
    game.answer(Answer::Nominate(LORD));
    assert_eq!(game.options(), [Answer::Nominate(RIVAL), Answer::Nominate(regiment), Answer::Done]);
    game.answer(Answer::Nominate(regiment));
    assert_ne!(game.topic(), Some(Topic::Challenge));
    assert_eq!(game.table().status.duels, [[LORD, regiment]]);
}

/// CHALLENGE-ISSUE.
#[test]
fn a_coward_neither_fights_nor_leads_until_the_challenger_is_gone() {
    let mut game =
        led(landing(1), hero().stat(Stat::I, 5), hero().stat(Stat::Ld, 10).battle_standard());
    game.answer(Answer::Nominate(LORD));
    game.answer(Answer::Done);
    game.answer(Answer::Nominate(RIVAL));
    game.waive();
    assert_eq!((game.attacks_of(RIVAL), game.goals(BreakTest)), (vec![], vec![7 - 4]));
    assert!(!game.scored(Blue, "Battle standard 1"));
    game.referee(Act::Remove(LORD));
    game.reach(Blue, Combat);
    game.finish(Combat);
    assert_eq!(game.attacks_of(RIVAL), [(1, 3)]);
}

/// CHALLENGE-ISSUE.
#[test]
fn a_lone_model_cannot_refuse_and_nor_can_a_unit_beset_on_all_sides() {
    let (mut game, [_, _, alone]) =
        bloodless().field([infantry(9), hero().joining(0), hero().blue(0.0, 0.0)]);
    game.answer(Answer::Nominate(LORD));
    assert_saw!(game, What::DuelBegan([LORD, rival]) if rival == alone);

    let (mut game, [.., rival]) = bloodless().field([
        infantry(9),
        hero().joining(0),
        infantry(3).red(-2.5 * BASE, 2.0 * BASE).facing(90.0),
        infantry(3).red(2.5 * BASE, 2.0 * BASE).facing(270.0),
        infantry(3).red(0.0, 4.0 * BASE).facing(180.0),
        infantry(19).blue(0.0, 0.0),
        hero().joining(5),
    ]);
    game.answer(Answer::Nominate(LORD));
    assert_saw!(game, What::DuelBegan([LORD, it]) if it == rival);
}

/// CHALLENGE-FIGHT.
#[test]
fn duellists_strike_only_each_other_and_go_on_from_round_to_round() {
    let mut game = duel(bloodless(), hero(), hero());
    assert_eq!(game.prompt(), None, "no trooper may strike a duellist");
    game.reach(Blue, Combat);
    assert_eq!(
        [LORD, RIVAL, Id(0)].map(|it| victims(&game, it)),
        [[RIVAL; 2], [LORD; 2], [Id(2); 2]]
    );
}

/// CHALLENGE-FIGHT.
#[test]
fn a_duellists_mount_strikes_the_rival_too_and_troopers_leave_a_lone_duellist_alone() {
    let rider = cavalry(1).stat(Stat::I, 4).profile(|it| it.character = true);
    let (mut game, [lord, host, rival]) =
        bloodless().field([rider, infantry(9).blue(0.0, 0.0), hero().joining(1)]);
    game.answer(Answer::Nominate(lord));
    game.answer(Answer::Nominate(rival));
    assert_eq!((victims(&game, lord), victims(&game, host)), (vec![rival; 2], vec![]));
}

/// CHALLENGE-FIGHT, COMBAT-RESULT.
#[test]
fn each_surplus_wound_scores_up_to_five_and_the_duel_ends_with_the_loser() {
    for (attacks, overkill) in [(3, None), (5, Some("Overkill 2")), (10, Some("Overkill 5"))] {
        let mut game =
            duel(landing(attacks.into()), hero().stat(Stat::A, attacks).stat(Stat::I, 5), hero());
        game.finish(Combat);
        let result = game.combat_result(Red);
        assert_eq!(result.iter().find(|it| it.starts_with("Overkill")).map(|it| &it[..]), overkill);
        assert_eq!((&result[0][..], game.unit(Id(2)).formation.models), ("Wounds 3", 9));
        assert!(game.table().status.duels.is_empty());
    }
}

/// CHALLENGE-FIGHT, CMD-CHAMPION.
#[test]
fn a_champion_who_falls_in_a_duel_is_not_stomped_on_for_more_overkill() {
    let giant =
        hero().stat(Stat::A, 2).stat(Stat::I, 5).special(Special::StompAttacks(DiceExpr::fixed(3)));
    let troops = [giant, infantry(10).command(&[Officer::Champion]).blue(0.0, 0.0)];
    let (mut game, [lord, regiment]) = landing(2).field(troops);
    game.answer(Answer::Nominate(lord));
    game.answer(Answer::Nominate(regiment));
    assert_eq!(game.combat_result(Red), ["Wounds 1", "Overkill 1"]);
    assert_eq!(
        (game.unit(regiment).formation.models, game.unit(regiment).officers().count()),
        (9, 0)
    );
}

/// CMD-CHAMPION.
#[test]
fn a_champion_falls_to_blows_aimed_at_it_and_the_rest_do_not_spill() {
    for (aimed, left) in [(true, 9), (false, 7)] {
        let troops = [
            infantry(5).stat(Stat::I, 5),
            infantry(10).command(&[Officer::Champion]).blue(0.0, 0.0),
        ];
        let (mut game, [_, regiment]) = landing(3).field(troops);
        game.answer(if aimed { Answer::SingleOut(regiment) } else { Answer::Done });
        let regiment = game.unit(regiment);
        assert_eq!(
            (regiment.formation.models, regiment.has_officer(Officer::Champion)),
            (left, !aimed)
        );
    }
}

/// CMD-CHAMPION, CORE-CASUALTY.
#[test]
fn a_champion_loses_its_own_wounds_once_the_others_have_fallen() {
    for (hits, models, hurt) in [(2, 2, 0), (3, 1, 0), (5, 1, 2), (6, 1, 3), (7, 0, 0)] {
        let chief = stat_line("Chief", [4, 3, 3, 3, 3, 4, 3, 1, 7]);
        let band =
            infantry(4).command(&[Officer::Champion]).profile(|it| it.champion = Some(chief));
        let troops = [infantry(5).stat(Stat::I, 5).stat(Stat::A, 2), band.blue(0.0, 0.0)];
        let (mut game, [_, band]) = landing(hits).always(BreakTest, 1).field(troops);
        game.answer(Answer::Done);
        let band = game.unit(band);
        assert_eq!(
            (band.formation.models, band.wounds.hurt, band.wounds.champion_hurt),
            (models, 0, hurt),
            "{hits} hits"
        );
        assert_eq!(game.table().wounds_left(band), 7 - hits as u16);
    }
}

/// CHAR-MELEE.
#[test]
fn a_character_may_go_to_the_fight_on_a_flank_and_comes_back_afterwards() {
    for (face, attacks) in [(Face::Left, vec![(3, 3)]), (Face::Front, vec![])] {
        let flankers = infantry(3).blue(-2.5 * BASE, -2.0 * BASE).facing(90.0);
        let arena = bloodless().always(BreakTest, 6).always(Flee, 6).always(Pursuit, 1);
        let (mut game, [host, lord, _]) =
            arena.field([infantry(19), hero().stat(Stat::A, 3).joining(0), flankers]);
        assert_eq!(game.topic(), Some(Topic::Station));
        game.answer(Answer::Side(face));
        game.finish(Combat);
        assert_eq!(game.attacks_of(lord), attacks);
        assert_eq!(game.unit(lord).placement.pose, game.unit(host).placement.pose);
    }
}

/// CHALLENGE-FIGHT.
#[test]
fn blows_that_wipe_out_a_regiment_spare_its_champion_in_a_duel() {
    let troops = [
        infantry(4).stat(Stat::I, 5),
        hero().stat(Stat::A, 0).joining(0),
        infantry(3).command(&[Officer::Champion]).blue(0.0, 0.0),
    ];
    let (mut game, [_, lord, regiment]) = landing(4).field(troops);
    game.answer(Answer::Nominate(lord));
    game.answer(Answer::Nominate(regiment));
    assert_eq!(game.unit(regiment).officers().collect::<Vec<_>>(), [Officer::Champion]);
}

/// CHAR-MELEE.
#[test]
fn a_character_picks_its_own_victim_apart_from_its_troopers() {
    let mut game = led(bloodless(), hero(), hero());
    for answer in [Answer::Done, Answer::Done, Answer::Done, Answer::SingleOut(RIVAL)] {
        game.answer(answer);
    }
    game.finish(Combat);
    assert_eq!([LORD, Id(0)].map(|it| victims(&game, it)), [[RIVAL], [Id(2)]]);
}

/// CHALLENGE-ISSUE.
#[test]
fn the_challenger_may_let_one_who_refuses_stay_in_the_fight() {
    let mut game = led(bloodless(), hero(), hero());
    for answer in [Answer::Nominate(LORD), Answer::Done, Answer::Done] {
        game.answer(answer);
    }
    game.finish(Combat);
    assert_eq!(game.attacks_of(RIVAL), [(1, 3)]);
}

/// CHALLENGE-FIGHT.
#[test]
fn a_mount_adds_to_the_overkill_if_it_strikes_with_its_rider_and_not_if_it_strikes_later() {
    let overkill = |initiative| {
        let rider = cavalry(1).stat(Stat::I, initiative).profile(|it| it.character = true);
        let rival = hero().stat(Stat::W, 1).stat(Stat::I, 1).joining(1);
        let (mut game, [lord, _, rival]) =
            landing(2).field([rider, infantry(9).blue(0.0, 0.0), rival]);
        game.answer(Answer::Nominate(lord));
        game.answer(Answer::Nominate(rival));
        game.scored(Red, "Overkill 1")
    };
    assert_eq!([3, 4].map(overkill), [true, false]);
}

/// CHALLENGE-ISSUE, TYPE-PRESS.
#[test]
fn a_champion_in_the_second_row_of_a_pressing_unit_can_challenge() {
    let band = infantry(10).command(&[Officer::Champion]);
    let (game, [band, _]) = bloodless().field([band, hero().blue(0.0, -2.0 * BASE).facing(0.0)]);
    assert!(game.allows(Answer::Nominate(band)));
}

/// WIND-ASSAILMENT, COMBAT-ORDER.
#[test]
fn a_wizard_assails_only_from_the_fighting_rank_and_at_its_own_initiative() {
    let spell = RuleId::new("ELEM-SWORD");
    let mage = || wizard(2, std::slice::from_ref(&spell)).studying("elementalism").joining(0);
    let assails = |game: &Game| matches!(game.prompt().map(|it| &it.ask), Some(Ask::Assail { .. }));
    let slow = mage().stat(Stat::I, 5).wielding(MeleeWeapon::GreatWeapon);
    let (mut game, _) = bloodless().field([infantry(19), slow, infantry(5).blue(0.0, 0.0)]);
    game.answer(Answer::Wield(MeleeWeapon::GreatWeapon));
    assert!(assails(&game) && game.rolls(ToHit).is_empty());

    let behind = infantry(5).blue(0.0, -4.0 * BASE).facing(0.0);
    let (mut game, _) = bloodless().field([infantry(19), mage(), behind]);
    game.answer(Answer::Side(Face::Front));
    assert!(!assails(&game) && !game.rolls(ToHit).is_empty());
}
