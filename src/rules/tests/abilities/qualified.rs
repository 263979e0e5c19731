//! Rules that apply only against some foes, with some weapons or to part of a model.

use super::*;
use crate::content::Kin;

/// ABILITY-IF, SR-HATRED.
#[test]
fn hatred_of_a_named_people_is_for_them_alone() {
    let hater = || infantry(5).able(r#"If([Foe(Called("high elves"))], [Grant(Hatred)])"#);
    for (keyword, rolls) in [("High Elves", 2), ("Wood Elves", 1)] {
        let elves =
            dummies().profile(|it| (it.kin, it.keywords) = (Kin::Elf, vec![keyword.into()]));
        let (game, _) = clash(bloodless(), hater(), elves);
        assert_eq!(game.rolls(ToHit).len(), rolls, "{keyword}");
    }
}

/// ABILITY-IF, SR-POISON.
#[test]
fn poison_on_javelins_is_not_on_swords() {
    let skinks = || shooters(5, Javelin).able("If([Firing(Javelin)], [Grant(PoisonedAttacks)])");
    let troops = [skinks().red(0.0, 0.0), dummies().blue(0.0, 5.0)];
    let (mut game, [unit, target]) =
        Arena::at(Shooting).always(ToHit, 6).always(ToWound, 1).field(troops);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToWound), [(5, 2)]);
    let (game, _) = clash(Arena::at(Combat).always(ToHit, 6), skinks(), dummies());
    assert_eq!(game.needs(ToWound), [(5, 4)]);
}

/// ABILITY-IF, SR-ARMOUR-BANE, TYPE-SPLIT.
#[test]
fn armour_bane_for_the_mount_is_not_for_its_rider() {
    let riders = cavalry(1).stat(Stat::I, 4).able("If([Part(Mount)], [Grant(ArmourBane(2))])");
    let arena = murderous(Combat);
    let (game, _) = clash(arena, riders, dummies().wearing(Armour::FullPlate));
    assert_eq!(game.needs(ArmourSave), [(1, 4), (1, 6)]);
}

/// ABILITY-IF, CMD-CHAMPION.
#[test]
fn a_champions_ability_is_not_its_troopers() {
    let champion = stat_line("Champion", [4, 3, 3, 3, 3, 1, 4, 1, 7]);
    let led = infantry(5).command(&[Officer::Champion]).profile(|it| it.champion = Some(champion));
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1);
    let (game, _) = clash(arena, led.able("If([Part(Champion)], [Add(S, 2)])"), dummies());
    assert_eq!(game.needs(ToWound), [(1, 2), (4, 4)]);
}

/// ABILITY-IF, DMG-ORDER.
#[test]
fn a_ward_against_fire_stops_nothing_else_and_is_on_no_card() {
    let victim = || dummies().able("If([With(FlamingAttacks)], [Grant(Ward(3))])");
    let (game, _) =
        clash(murderous(Combat), infantry(2).special(Special::FlamingAttacks), victim());
    assert_eq!(game.needs(WardSave), [(2, 3)]);
    let (game, _) = clash(murderous(Combat), infantry(2), victim());
    assert_eq!(game.needs(WardSave), []);
    let either_way = "If([Not(With(FlamingAttacks))], [Grant(Fear)])";
    let (game, [unit, _]) =
        Arena::at(Shooting).field([victim().able(either_way).red(0.0, 0.0), onlookers()]);
    assert!(!game.has(unit, Special::Ward(3)) && !game.has(unit, Special::Fear));
}

/// ABILITY-IF, SR-POISON.
#[test]
fn a_model_can_be_proof_against_a_rule_of_its_attackers() {
    let poisoners = infantry(5).special(Special::PoisonedAttacks);
    let proof = dummies().able("Against([Strip(PoisonedAttacks), Add(S, -1)])");
    let (game, _) = clash(Arena::at(Combat).always(ToHit, 6), poisoners, proof);
    assert_eq!(game.needs(ToWound), [(5, 5)]);
}

/// ABILITY-IF.
#[test]
fn a_condition_does_not_see_what_another_grants() {
    let dread = "If([Has(Fear)], [Grant(Terror)]), If([Not(Has(Fear))], [Grant(Fear)])";
    let troops = [
        infantry(5).able(dread).red(0.0, 0.0),
        infantry(5).special(Special::Fear).able(dread).red(10.0, 0.0),
        onlookers(),
    ];
    let (game, [plain, fearsome, _]) = Arena::at(Shooting).field(troops);
    assert!(game.has(plain, Special::Fear) && !game.has(plain, Special::Terror));
    assert!(game.has(fearsome, Special::Terror));
}

/// ABILITY-IF, REACT-FLEE, REACT-SHOOT.
#[test]
fn a_charger_can_forbid_a_reaction() {
    let siren = infantry(5).able("Against([Cannot(Flee)])").red(0.0, 0.0);
    let (mut game, [unit, target]) =
        Arena::at(DeclareCharges).field([siren, shooters(5, Longbow).blue(0.0, 8.0)]);
    game.answer(Answer::Charge { unit, target });
    while game.topic() != Some(Topic::Reaction) {
        game.pass();
    }
    assert_eq!(game.options(), [Reaction::StandAndShoot(unit), Reaction::Hold].map(Answer::React));
}
