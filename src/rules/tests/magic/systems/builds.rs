//! What an army list may say of a caster, and the builds of those of which it says nothing.

use super::*;
use crate::content::{
    Artifact, Discipline, Kind, Lores, Study, Wind, XP_PER_LEVEL, check, load_lore,
};

fn lores() -> Lores {
    Kind::Lore.ids().into_iter().map(|id| (id.to_owned(), load_lore(id).unwrap())).collect()
}

fn flaw(troop: &Troop) -> Option<String> {
    let named = troop.clone().profile(|it| it.name = "Caster".to_owned());
    check::muster(&named.muster(0), &lores()).err().map(|flaw| format!("{flaw:?}"))
}

fn lore(id: &str, spells: &[RuleId], advances: u8) -> Discipline {
    Discipline { lore: id.to_owned(), spells: spells.to_vec(), advances, ..Discipline::default() }
}

fn studied(level: u8, divine: bool, study: Study) -> Troop {
    wizard(level, &[]).caster(|it| (it.divine, it.study) = (divine, Some(study)))
}

fn rated(rating: u8) -> Study {
    Study { rating, ..Study::default() }
}

/// RATE-BUDGET.
#[test]
fn every_usual_build_is_legal_and_has_two_spells_for_each_point_of_rating() {
    for (key, lore) in lores().iter().filter(|(_, lore)| lore.is_full()) {
        let lore = &lore.all().collect::<Vec<_>>();
        for (level, divine) in (1..=4).flat_map(|level| [(level, false), (level, true)]) {
            let study = Study::usual(level, divine, (key, lore), &[]);
            assert_eq!(study.lores[0].spells.len(), usize::from(study.rating * 2).min(7));
            assert_eq!(flaw(&studied(level, divine, study)), None);
        }
    }
}

/// RATE-MR, RATE-PETTY, RATE-BUDGET.
#[test]
fn everything_has_its_price() {
    let xp = |study: Study| study.xp(false, |spell| if *spell == BARRIER { 3 } else { 1 });
    assert_eq!([1, 2, 3, 4, 5].map(|rating| xp(rated(rating))), [0, 200, 500, 900, 1400]);
    assert_eq!(rated(2).xp(true, |_| 1), 300);
    assert_eq!(xp(Study { petty: vec![BLAST, MINDRAZOR], ..rated(1) }), 100);
    assert_eq!(xp(Study { lesser: vec![BARRIER], ..rated(1) }), 300);
    assert_eq!(xp(Study { lores: vec![lore("", &[BLAST, SHIELD, BARRIER], 2)], ..rated(1) }), 500);
    assert_eq!(xp(Study { lores: vec![lore("", &[], 0); 3], ..rated(1) }), 300 + 400);
    let armed = Discipline { artifact: Some(Artifact::Optional), ..lore("", &[], 0) };
    let gear = Study { focus: true, ingredients: vec![BLAST], warpstone: 2, ..rated(1) };
    assert_eq!(xp(Study { lores: vec![armed], ..gear }), 400);
    assert_eq!(xp(Study { chosen: true, ..rated(1) }), XP_PER_LEVEL);
}

/// RATE-BUDGET, RATE-MR, RATE-COLOUR, MIR-CIRCLES.
#[test]
fn a_build_that_overspends_or_breaks_a_limit_is_refused_and_told_why() {
    let three = ["battle-magic", "elementalism", "illusionism"].map(|id| lore(id, &[], 0)).to_vec();
    let second = vec![lore("battle-magic", &[], 2), lore("elementalism", &[], 2)];
    for (troop, cause) in [
        (studied(1, false, Study { warpstone: 13, ..rated(2) }), "525 XP"),
        (studied(1, false, rated(3)), "`rating`"),
        (studied(4, true, rated(5)), "`rating`"),
        (studied(4, true, Study { lores: three.clone(), ..rated(3) }), "`lores`"),
        (studied(4, false, Study { lores: three, ..rated(2) }), "`lores`"),
        (
            studied(
                1,
                false,
                Study { hedge: true, lores: vec![lore("illusionism", &[], 0)], ..rated(1) },
            ),
            "`lores`",
        ),
        (studied(3, false, Study { lores: second, ..rated(2) }), "`advances`"),
        (studied(1, false, Study { petty: vec![BARRIER], ..rated(1) }), "BATTLE-BARRIER"),
        (studied(1, false, Study { lesser: vec![MINDRAZOR], ..rated(1) }), "ILLU-MINDRAZOR"),
        (studied(2, false, Study { chosen: true, ..rated(1) }), "`chosen`"),
        (studied(1, false, Study { colour: Some(Wind::Qhaysh), ..rated(1) }), "elf"),
        (wizard(3, &[]).caster(|it| it.circles = [("ljosalfar".to_owned(), 4)].into()), "not 4"),
        (wizard(1, &[]).caster(|it| it.circles = [("druid".to_owned(), 1)].into()), "druid"),
        (hero().caster(|it| it.divine = true), "only a wizard"),
    ] {
        let flaw = flaw(&troop).unwrap_or_default();
        assert!(flaw.contains(cause), "{cause} is not in {flaw:?}");
    }
}

/// RATE-COLOUR.
#[test]
fn each_of_the_eight_winds_has_its_college() {
    let colleges = Wind::COLOURS.map(|wind| wind.college().unwrap().join(" "));
    let expected = [
        "red Bright Fire",
        "yellow Gold Metal",
        "brown Amber Beasts",
        "white Light Light",
        "blue Celestial Heavens",
        "grey Grey Shadow",
        "green Jade Life",
        "purple Amethyst Death",
    ];
    assert_eq!(colleges, expected);
}
