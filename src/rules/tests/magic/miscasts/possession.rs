//! Daemonic Possession, and its bargains.

use strum::IntoEnumIterator;

use super::*;
use crate::content::Kin;

/// The wizard has failed the test, and the daemon comes by these dice.
fn possessed(arena: Arena, picks: &[u8]) -> (Game, Id) {
    let arena = arena.pin(LeadershipTest, [4, 4]).pin(Outcome, picks.to_vec());
    let (game, _) = miscast(
        arena,
        [
            mage().carrying(charm(Change::Grant(Special::MagicResistance(3)))),
            infantry(5).red(-30.0, 0.0),
            foe(),
        ],
    );
    let daemon = game.table().ids(|unit| unit.side == Side::Neutral)[0];
    (game, daemon)
}

/// MISCAST-66.
#[test]
fn a_daemon_bursts_out_with_the_wizards_items_and_unless_it_is_khornes_their_level() {
    for (picks, level) in [(&[2][..], Some(2)), (&[5], Some(2)), (&[1], None), (&[6, 1], None)] {
        let (game, daemon) = possessed(rolling(&[66]), picks);
        assert_eq!(game.unit(MAGE).placement.whereabouts, Whereabouts::Gone(Fate::Taken));
        assert_near(game.unit(daemon).centre(), (0.0, -BASE / 2.0));
        assert!(game.has(daemon, Special::MagicResistance(3)));
        assert_eq!(game.table().wizard(daemon).map(|wizard| wizard.level), level);
    }
}

/// MISCAST-66, WIND-EDGE-AGAIN.
#[test]
fn a_standing_rift_is_rolled_again() {
    let (game, daemon) = possessed(rolling(&[66]), &[6, 6, 2]);
    assert_eq!((game.unit(daemon).profile.kin, game.forms()), (Kin::Nurgle, vec![]));
}

/// MISCAST-66, WIND-EDGE-EXPIRY.
#[test]
fn it_casts_in_the_daemons_turn_and_its_spell_ends_even_if_they_have_no_other() {
    let (mut game, daemon) = possessed(rolling(&[66]).pin(Casting, [5, 5]), &[2]);
    let foe = Id(2);
    game.reach(Side::Neutral, Conjuration);
    game.answer(cast(daemon, ARROWS, 2, foe));
    game.reach(Red, RemainingMoves);
    game.referee(Act::Remove(daemon));
    game.reach(Blue, EndOfTurn);
    assert!(game.is_under(foe, ARROWS));
    game.reach(Red, StartOfTurn);
    assert!(!game.is_under(foe, ARROWS));
}

/// WIND-EDGE-DAEMONS.
#[test]
fn the_daemons_opponent_is_the_player_whose_turn_is_next() {
    let arena = rolling(&[66, 65]).pin(Casting, [1, 1]).pin(NumberOfDaemons, [1, 2, 3]);
    let (mut game, daemon) = possessed(arena, &[2]);
    game.reach(Side::Neutral, Conjuration);
    game.answer(cast(daemon, ROBE, 2, daemon));
    assert!(matches!(game.prompt().unwrap().ask, Ask::Deploy { .. }) && game.asked() == Some(Red));
}

fn offered(arena: Arena, mage: Troop, other: Troop) -> (Game, Id) {
    let (game, [_, other]) = miscast(arena.pin(LeadershipTest, [3, 4]), [mage, other]);
    (game, other)
}

/// The wizard has struck the bargain of the first die that is pinned.
fn sworn(arena: Arena, mage: Troop, other: Troop) -> (Game, Id) {
    let (mut game, other) = offered(arena, mage, other);
    game.answer(Answer::Agree);
    (game, other)
}

fn bargain(die: u8) -> Arena {
    rolling(&[66]).pin(Outcome, [die])
}

/// MISCAST-66, MISCAST-BARGAIN.
#[test]
fn a_wizard_who_passes_may_refuse_or_accept_and_be_taken_when_the_battle_ends() {
    for (answer, taken) in [(Answer::Done, false), (Answer::Agree, true)] {
        let (mut game, _) = offered(bargain(1).terms(|terms| terms.rounds = 1), mage(), foe());
        assert_eq!(game.asked(), Some(Red));
        game.answer(answer);
        game.reach(Blue, Combat);
        assert!(game.unit(MAGE).is_on_table() && game.unit(MAGE).player == Red);
        game.finish(EndOfTurn);
        let verdict = game.table().status.verdict.clone().unwrap();
        assert_eq!((game.unit(MAGE).is_gone(), verdict.winner), (taken, taken.then_some(Blue)));
    }
}

/// MISCAST-BARGAIN.
#[test]
fn each_possessor_gives_its_own_gifts() {
    use Special::*;
    let rows: [([u8; 9], &[Special]); 6] = [
        ([4, 4, 3, 4, 4, 3, 4, 2, 8], &[Fly(8), Ward(6), Fear]),
        ([4, 3, 3, 4, 5, 4, 3, 1, 8], &[Ward(6), Fear, Hates(Kin::Tzeentch)]),
        (
            [4, 5, 3, 5, 3, 3, 5, 4, 8],
            &[Ward(6), MagicResistance(2), Frenzy, Fear, Hates(Kin::Slaanesh)],
        ),
        ([4, 3, 3, 3, 3, 3, 3, 1, 8], &[Fly(8), Ward(4), Fear, Hates(Kin::Nurgle)]),
        ([8, 4, 3, 3, 4, 3, 6, 2, 8], &[Ward(6), Unbreakable, Hates(Kin::Khorne)]),
        ([4, 4, 3, 4, 4, 3, 4, 2, 10], &[Ward(6), Hates(Kin::Chaos)]),
    ];
    for ((stats, specials), die) in rows.into_iter().zip(1..) {
        let (game, _) = sworn(bargain(die), mage(), foe());
        assert_eq!(Vec::from_iter(Stat::iter().map(|stat| game.stat(MAGE, stat))), stats);
        assert_eq!(gained(&game), specials);
    }
}

/// MISCAST-BARGAIN.
#[test]
fn nurgle_heals_a_wound_on_a_four_in_each_command_sub_phase() {
    let (mut game, _) = sworn(bargain(2).pin(Outcome, [4, 3, 4]), mage().hurt(2), foe());
    let hurt = [Blue, Red, Blue].map(|side| {
        game.reach(side, SubPhase::Command);
        game.unit(MAGE).wounds.hurt
    });
    assert_eq!(hurt, [1, 1, 0]);
}

/// MISCAST-BARGAIN.
#[test]
fn khornes_wizard_casts_no_more_and_steers_only_downwards() {
    let arena = bargain(3).terms(|terms| drop(terms.pinned.insert(Steering, vec![5, 5])));
    let (mut game, _) = sworn(arena, mage(), foe());
    assert_eq!(game.prompt(), None);
    game.reach(Blue, Winds);
    game.answer(Answer::Steer(MAGE));
    assert_eq!(game.options(), [-2, -1, 0].map(Answer::Shift));
}

/// MISCAST-BARGAIN.
#[test]
fn tzeentch_gives_a_spell_of_the_wizards_lore_and_a_level_even_beyond_the_fourth() {
    let (mut game, foe) = sworn(bargain(4).pin(Casting, [2, 2]), archmage(ROBE), foe());
    let learn = |spell| Answer::Swap { wizard: MAGE, slot: 1, spell };
    assert!(!game.allows(learn(STORM)));
    game.answer(learn(ARROWS));
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert!(game.rolls(Casting)[1].bonus == 5 && game.is_under(foe, ARROWS));
    game.finish(Winds);
    assert_eq!(game.needs(Steering), [(5, 5)]);
}

/// MISCAST-BARGAIN, SR-HATRED.
#[test]
fn the_hatred_of_a_rival_gods_daemons_is_mutual() {
    for (kin, hate) in [(Kin::Khorne, true), (Kin::Nurgle, false)] {
        let daemons = infantry(5).profile(|it| it.kin = kin).blue(0.0, 0.0);
        let (mut game, foe) = sworn(bargain(5).always(ToHit, 1), mage(), daemons);
        game.finish(Combat);
        let haters = game.rolls(ToHit).into_iter().filter(|it| it.reroll).filter_map(|it| it.unit);
        assert_eq!(Vec::from_iter(haters), if hate { vec![MAGE, foe] } else { vec![] });
    }
}

/// MISCAST-BARGAIN.
#[test]
fn a_renegades_spells_wound_chaos_with_leadership_for_strength_and_allow_no_save() {
    for (kin, hits) in [(Kin::Nurgle, (2, 3, None)), (Kin::Human, (2, 6, Some(2)))] {
        let daemons = ironclad(infantry(20)).stat(Stat::T, 9).special(Special::Ward(2));
        let daemons = daemons.profile(|it| it.kin = kin).blue(0.0, 9.0);
        let arena = bargain(6).pin(Casting, [5, 5]).always(NumberOfHits, 1).deadly();
        let (mut game, foe) = sworn(arena, wizard(2, &[ROBE, BLAST]), daemons);
        game.reach(Red, Shooting);
        game.answer(cast(MAGE, BLAST, 2, foe));
        assert_eq!(game.first_hits(), Some(hits));
        assert_eq!(game.rolls(WardSave).is_empty(), kin == Kin::Nurgle);
    }
}

/// MISCAST-BARGAIN, TYPE-SPLIT.
#[test]
fn the_gifts_of_a_bargain_are_not_shared_with_a_mount() {
    let arena = rolling(&[66]).always(LeadershipTest, 1).pin(Outcome, [3]);
    let (mut game, _) = miscast(arena, [mounted(mage(), TroopType::LightCavalry), foe()]);
    game.answer(Answer::Agree);
    let (table, wizard) = (game.table(), game.unit(MAGE));
    let steed = &wizard.profile.mount.as_ref().unwrap().stats;
    assert!(table.stat(wizard, Stat::A) > wizard.profile.stats[Stat::A]);
    assert_eq!(table.stat_of_beast(wizard, steed, Stat::A), steed[Stat::A]);
}
