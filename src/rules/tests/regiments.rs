//! Detachments, and the troops that follow an army on terms of their own.

mod deployment;
mod followers;
mod support;

use super::prelude::*;
use crate::{
    computer::{Player, choice_seed},
    content::{Change, Item, ItemKind, Kin, check},
    rules::Battle,
};

/// Ten infantry, five wide.
fn regiment() -> Troop {
    infantry(10).special(Special::RegimentalUnit)
}

/// A red regiment, and its detachment with this gap between them.
fn side_by_side(regiment: Troop, detachment: Troop, gap: f64) -> (Game, Id) {
    let detachment = detachment.detachment_of(0).red(5.0 * BASE + gap, 0.0);
    let (game, [_, unit, _]) =
        Arena::at(DeclareCharges).field([regiment.red(0.0, 0.0), detachment, onlookers()]);
    (game, unit)
}

fn leadership(game: &Game, unit: Id) -> i16 {
    game.table().nerve(game.unit(unit)).needs()
}

/// SR-DETACHMENT.
#[test]
fn a_detachment_may_use_the_leadership_of_a_steady_regiment_within_three_inches() {
    let needs = |regiment: Troop, own, gap| {
        let (game, unit) =
            side_by_side(regiment.stat(Stat::Ld, 9), infantry(5).stat(Stat::Ld, own), gap);
        leadership(&game, unit)
    };
    assert_eq!(needs(regiment(), 6, 2.9), 9);
    assert_eq!(needs(regiment(), 6, 3.1), 6);
    assert_eq!(needs(regiment(), 10, 2.9), 10);
    assert_eq!(needs(regiment().fleeing(), 6, 2.9), 6);
}

/// SR-DETACHMENT.
#[test]
fn a_character_in_the_regiment_leads_its_detachments_and_no_other_unit() {
    let (game, [_, _, detachment, stranger, _]) = Arena::at(DeclareCharges).field([
        regiment().blue(0.0, 0.0),
        hero().stat(Stat::Ld, 9).joining(0),
        infantry(5).detachment_of(0).blue(6.0, 0.0),
        infantry(5).special(Special::Detachment).blue(-6.0, 0.0),
        infantry(5).red(0.0, -8.0),
    ]);
    assert_eq!([detachment, stranger].map(|unit| leadership(&game, unit)), [9, 7]);
}

/// SR-DETACHMENT.
#[test]
fn a_regiment_shares_its_state_of_mind_and_nothing_else() {
    use Special::*;
    let shares = |rule, gap| {
        let (game, unit) = side_by_side(regiment().special(rule), infantry(5), gap);
        let is_listed = game.table().specials(game.unit(unit)).any(|it| it == rule);
        assert_eq!(game.has(unit, rule), is_listed);
        is_listed
    };
    for rule in [Frenzy, Hatred, Hates(Kin::Elf), ImmuneToPsychology, Stubborn] {
        assert!(shares(rule, 2.9) && !shares(rule, 3.1), "{rule}");
    }
    assert!(!shares(Unbreakable, 1.0));
}

/// SR-DETACHMENT.
#[test]
fn it_shares_neither_a_lost_frenzy_nor_what_a_banner_gives_it() {
    let spent = regiment().special(Special::Frenzy).condition(Condition::LostFrenzy(Some(Id(9))));
    let (game, unit) = side_by_side(spent, infantry(5), 1.0);
    assert!(!game.has(unit, Special::Frenzy));
    let banner = Item {
        name: "Oath Flag".to_owned(),
        kind: ItemKind::Banner,
        changes: vec![Change::Grant(Special::Stubborn)],
        points: 0,
        text: String::new(),
    };
    let bearers = regiment().command(&[Officer::Standard]).carrying(banner);
    let (game, unit) = side_by_side(bearers, infantry(5), 1.0);
    assert!(game.has(Id(0), Special::Stubborn) && !game.has(unit, Special::Stubborn));
}

/// SR-REGIMENTAL-UNIT.
#[test]
fn a_detachment_must_name_a_regiment_that_can_have_it() {
    let complaint = |troops: [Troop; 2]| {
        let units = troops.iter().enumerate().map(|(nth, troop)| troop.muster(nth)).collect();
        let force = crate::content::Force { units, ..Default::default() };
        check::detachments(&force)
            .err()
            .map(|it| it.in_file("army").to_string())
            .unwrap_or_default()
    };
    let detachment = |of| infantry(5).detachment_of(of);
    assert_eq!(complaint([regiment(), detachment(0)]), "");
    for (troops, words) in [
        ([regiment(), detachment(7)], "unknown unit `Unit 7`"),
        ([infantry(10), detachment(0)], "needs the rule `RegimentalUnit`"),
        ([regiment(), detachment(0).profile(|it| it.rules.clear())], "the rule `Detachment`"),
        ([regiment(), regiment().detachment_of(1)], "is a detachment, and so can have none"),
        ([regiment(), hero().detachment_of(0)], "characters and war machines"),
    ] {
        let complaint = complaint(troops);
        assert!(complaint.contains(words) && complaint.contains("unit 2"), "{complaint}");
    }
}

#[test]
fn computer_players_finish_battles_with_detachments_and_runners() {
    let army = |first: usize, place: fn(Troop, f64, f64) -> Troop, y: f64| {
        let runners = infantry(5).formed(FormationKind::Skirmish).special(Special::ChariotRunners);
        [
            place(regiment().special(Special::Ambushers), 0.0, y),
            place(infantry(5).detachment_of(first), 6.0, y),
            place(shooters(5, Longbow).detachment_of(first), -6.0, y),
            place(runners, 13.0, y),
            place(chariot(), 13.0, y * 2.0),
        ]
    };
    let ([a, b, c, d, e], [f, g, h, i, j]) = (army(0, Troop::red, -4.0), army(5, Troop::blue, 4.0));
    let arena = Arena::new().terms(|terms| (terms.rounds, terms.zone_gap) = (3, 4.0));
    let (game, _) = arena.field([a, b, c, d, e, f, g, h, i, j]);
    for seed in 0..4 {
        let (mut battle, _) = Battle::start(game.battle.scenario().clone(), seed);
        let player = if seed == 0 { Player::Quick } else { Player::Random };
        for nth in 0.. {
            let Some(answer) = player.choose(&battle, choice_seed(seed, nth)) else { break };
            battle.answer(answer).unwrap();
            let trays: Vec<_> = battle.table().bodies().map(|it| it.footprint()).collect();
            let is_clear = |nth: usize| trays[..nth].iter().all(|it| !it.overlaps(&trays[nth]));
            assert!((0..trays.len()).all(is_clear), "seed {seed}");
        }
    }
}
