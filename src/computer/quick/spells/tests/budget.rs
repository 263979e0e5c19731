//! Dice and half actions are kept for the best use of the turn.

use super::*;
use crate::{
    content::{MagicSystem, MissileWeapon},
    rules::{Ask, Battle, Checkpoint, Count, Gambit, Topic, tests::shooters},
};

/// Red's first Conjuration, played on from a table that has been tampered with.
fn tampered(game: &Game, tamper: impl FnOnce(&mut Checkpoint)) -> Battle {
    let mut checkpoints = game.battle.checkpoints().iter().map(|(_, checkpoint)| checkpoint);
    let is_wanted = |it: &&Checkpoint| it.tableau.status.clock.sub_phase == SubPhase::Conjuration;
    let mut checkpoint = checkpoints.find(is_wanted).unwrap().clone();
    tamper(&mut checkpoint);
    Battle::resume(game.battle.scenario().clone(), &checkpoint).0
}

fn under(magic: MagicSystem) -> Arena {
    Arena::at(SubPhase::Conjuration).terms(|terms| terms.adopt(magic))
}

fn first_spell(battle: &Battle) -> Option<RuleId> {
    let answer = Player::Quick.choose(battle, 0);
    if let Some(Answer::Cast(cast)) = answer { Some(cast.spell) } else { None }
}

/// Whether a wizard with means for one spell spends them on a hex. The enemy is a fine target
/// for Blast unless it is too tough.
fn hexes(magic: MagicSystem, toughness: u8) -> bool {
    let (mut game, [wizard, ..]) = under(magic).field([
        wizard(2, &[BLAST, ARROWS]),
        shooters(30, MissileWeapon::Longbow).files(10).red(9.0, 0.0),
        infantry(20)
            .special(crate::content::Special::ImmuneToPsychology)
            .stat(Stat::T, toughness)
            .profile(|it| it.points = 60)
            .blue(0.0, 14.0),
    ]);
    if magic == MagicSystem::Rating {
        // In a battle's first sub-phase, half actions are dealt out after any tampering.
        game.reach(Side::Blue, SubPhase::StartOfTurn);
        game.reach(Side::Red, SubPhase::Conjuration);
    }
    let battle = tampered(&game, |checkpoint| {
        checkpoint.tableau.status.ledger.counts.insert((wizard, Count::HalfActions), 1);
    });
    assert!(matches!(battle.prompt().unwrap().ask, Ask::Conjure { .. }), "{magic}");
    first_spell(&battle).is_some()
}

#[test]
fn it_keeps_its_last_dice_or_half_action_for_a_better_missile() {
    for magic in
        [MagicSystem::Sixth, MagicSystem::Eighth, MagicSystem::Miracles, MagicSystem::Rating]
    {
        assert_eq!([3, 10].map(|toughness| hexes(magic, toughness)), [false, true], "{magic}");
    }
}

#[test]
fn it_unbinds_a_spell_only_if_that_has_something_left_to_do() {
    let unbinds = |bows: u16| {
        let arena = under(MagicSystem::Miracles).always(Purpose::Casting, 1);
        let (mut game, [hexer, _, target, _]) = arena.always(Purpose::WillTest, 6).field([
            wizard(4, &[ARROWS]),
            shooters(bows, MissileWeapon::Longbow).red(9.0, 0.0),
            shooters(bows, MissileWeapon::Longbow).blue(0.0, 14.0),
            mage(4).blue(-9.0, 14.0),
        ]);
        let formula = Formula { spell: ARROWS, tier: 2, aspect: 0 };
        game.answer(Answer::Cast(formula.cast(hexer, Aim::Unit(target))));
        game.answer(game.options()[3].clone());
        game.reach(Side::Blue, SubPhase::Conjuration);
        assert!(matches!(game.prompt().unwrap().ask, Ask::Choose { topic: Topic::Unbind, .. }));
        matches!(played(&mut game).gambit(), Some(Gambit::Unbind { .. }))
    };
    assert_eq!([1, 60].map(unbinds), [false, true]);
}

/// MIR-DRAUGHT.
#[test]
fn it_pours_a_draught_for_a_unit_that_is_fighting_under_stress() {
    let pours = |stress| {
        let (game, [_, guard, _]) = under(MagicSystem::Miracles).field([
            wizard(1, &[]).caster(|it| it.fey = true).red(6.0, -3.0),
            infantry(20),
            infantry(20).blue(0.0, 0.0),
        ]);
        let battle = tampered(&game, |checkpoint| {
            checkpoint.tableau.status.ledger.counts.insert((guard, Count::Stress), stress);
        });
        first_spell(&battle) == Some(RuleId::new("MIR-DRAUGHT"))
    };
    assert_eq!([0, 2].map(pours), [false, true]);
}
