//! Old World Builder's text in its other languages.

use std::fs;

use super::*;
use crate::content::{Officer, Section};

/// Points, the six headings, and the words for a general, shields and a musician.
const LANGUAGES: [[&str; 10]; 6] = [
    [
        "Pkte.",
        "Charaktere",
        "Kerneinheiten",
        "Eliteeinheiten",
        "Seltene Einheiten",
        "Söldner",
        "Verbündete",
        "General",
        "Schilde",
        "Musiker",
    ],
    [
        "pts",
        "Personnages",
        "Unités de base",
        "Unités spéciales",
        "Unités rares",
        "Mercenaires",
        "Alliés",
        "Général",
        "Boucliers",
        "Musicien",
    ],
    [
        "pts",
        "Personajes",
        "Unidades Básicas",
        "Unidades Especiales",
        "Unidades Singulares",
        "Mercenarios",
        "Aliados",
        "General",
        "Escudos",
        "Músico",
    ],
    [
        "p.ti",
        "Personaggi",
        "Truppa",
        "Speciali",
        "Rare",
        "Mercenari",
        "Alleati",
        "Generale",
        "Scudi",
        "Musico",
    ],
    [
        "pkt.",
        "Postacie",
        "Jednostki podsawowe",
        "Jednostki specialne",
        "Jednostki rzadkie",
        "Najemnicy",
        "Sprzymierzeńcy",
        "Generał",
        "Tarcze",
        "Muzyk",
    ],
    ["分", "角色", "核心单位", "特殊单位", "稀有单位", "佣兵", "盟军", "主将", "盾牌", "乐手"],
];

#[test]
fn headings_and_the_commonest_options_are_known_in_each() {
    for [pts, characters, others @ .., general, shields, musician] in LANGUAGES {
        let pikes = |heading| {
            format!(
                "++ {heading} [50 {pts}] ++\n10 Reed Pikes [50 {pts}]\n- {shields}\n- {musician}\n"
            )
        };
        let list = format!(
            "++ {characters} [60 {pts}] ++\nReeve [60 {pts}]\n- {general}\n{}",
            others.map(pikes).concat()
        );
        for list in [list.clone(), list.replace("++", "")] {
            let import = import(&list);
            let sections: Vec<_> =
                import.force.units.iter().map(|it| it.profile.section()).collect();
            assert_eq!(
                sections,
                <Section as strum::IntoEnumIterator>::iter().collect::<Vec<_>>(),
                "{list}"
            );
            let pikes = &import.force.units[1];
            assert_eq!(
                (pikes.profile.shield, &pikes.entry.command[..]),
                (true, &[Officer::Musician][..])
            );
            assert_eq!((import.force.points(), import.reminders().len()), (310, 0), "{list}");
            assert!(import.remarks[0].contains("not in English"));
        }
    }
}

#[test]
fn a_chat_may_leave_commas_where_its_markdown_was() {
    let import = import(
        "Les Gardiens [100 pts],\nWarhammer: The Old World, Marais, Guerre Ouverte\n\n\
         Unités de base [100 pts],\n20 Piquiers [100 pts] \n(Boucliers)\n,\n\
         [Reed Pike] M(4) CC(3) CT(3) F(3) E(3) PV(1) I(3) A(1) Cd(7),",
    );
    assert_eq!(import.headline(), "Les Gardiens: 100 points, 1 units, 20 models");
    assert!(import.force.units[0].profile.shield && !import.force.units[0].profile.character);
}

#[test]
fn the_builders_own_files_translate_the_rest_and_give_its_synonyms() {
    let folder = tempfile::tempdir().unwrap();
    let named = |english, french| json!({ "name_en": english, "name_fr": french });
    let mut reeve = named("Reeve", "Bailli");
    reeve["equipment"] = json!([named("Hand weapon, Flail", "Arme de base, Battoir")]);
    reeve["mounts"] = json!([named("Mud Wyrm", "Ver de vase")]);
    reeve["specialRules"] = named("Stubborn, Fear", "Tenace, Peur");
    for (name, text) in [
        (Index::FILE, index_file()),
        ("skaven.json", json!({ "characters": [reeve] }).to_string()),
        ("rules-map.js", "export const synonyms = {\n  \"mud wyrm\": \"mud dragon\",\n};".into()),
        (
            "name-map.js",
            "  fog: {\n    name_en: \"Fog Magic\",\n    name_fr: \"Brume\",\n  },".into(),
        ),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let list = "++ Personnages ++\nBailli [300 pts]\n- Arme de base\n- Battoir\n- Général\n\
        - Sorcier [Level 1 Wizard]\n- Ver de vase\n- Brume\nRègles spéciales: Tenace, Peur";
    let read = || {
        let index = Index::open(&folder.path().join(Index::FILE)).unwrap();
        crate::import::import(list.as_bytes(), &index, &library())
    };
    let reeve = read().unwrap().force.units.remove(0).profile;
    assert_eq!((&reeve.name[..], reeve.is_called("Reeve"), reeve.stats.0[5]), ("Bailli", true, 7));
    assert_eq!((reeve.weapons.len(), &reeve.reminders[..]), (1, &[][..]));
    assert!(reeve.rules.contains(&crate::content::Special::Stubborn));
    assert!(names(&reeve.stand_ins).contains(&"Fog Magic"));

    fs::write(folder.path().join("skaven.json"), "{\"core\": [").unwrap();
    assert!(read().map(drop).unwrap_err().to_string().contains("skaven.json"));
}
