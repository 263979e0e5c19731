//! Which faction a list is of, and whom its Hatred names.

use std::collections::BTreeMap;

use super::{list::List, pack::Pack, words};
use crate::content::{Condition, Faction, Kin};

/// The names by which lists and rules know a faction of the published game, and its own.
const FACTIONS: [(&str, &str); 18] = [
    ("chaos dwarfs", "Chaos Dwarfs"),
    ("beastmen brayherds, beastmen breyherds, beastmen, beasts of chaos", "Beastmen Brayherds"),
    ("daemons of chaos, daemons", "Daemons of Chaos"),
    ("warriors of chaos", "Warriors of Chaos"),
    ("dark elves", "Dark Elves"),
    ("high elf realms, high elves", "High Elf Realms"),
    ("wood elf realms, wood elves", "Wood Elf Realms"),
    ("dwarfen mountain holds, dwarfs, dwarves", "Dwarfen Mountain Holds"),
    ("empire of man, empire", "Empire of Man"),
    ("kingdom of bretonnia, bretonnia, bretonnians, bretonnian exiles", "Kingdom of Bretonnia"),
    ("grand cathay, cathay", "Grand Cathay"),
    ("lizardmen", "Lizardmen"),
    ("ogre kingdoms, ogres", "Ogre Kingdoms"),
    ("orc and goblin tribes, orcs and goblins", "Orc & Goblin Tribes"),
    ("skaven", "Skaven"),
    ("tomb kings of khemri, tomb kings", "Tomb Kings of Khemri"),
    ("vampire counts", "Vampire Counts"),
    ("realms of men, renegade crowns", "Realms of Men"),
];

const KIN: [(&str, Kin); 8] = [
    ("dwarfs, dwarfen mountain holds", Kin::Dwarf),
    ("elves", Kin::Elf),
    ("greenskins, orcs, goblins, goblin tribes", Kin::Greenskin),
    ("undead", Kin::Undead),
    ("daemons of khorne", Kin::Khorne),
    ("daemons of nurgle", Kin::Nurgle),
    ("daemons of tzeentch", Kin::Tzeentch),
    ("daemons of slaanesh", Kin::Slaanesh),
];

/// The faction that one piece of a heading is, as in `Wood Elf Realms - Host of Talsyn`.
pub fn named<'a>(heading: &str, pack: &'a Pack) -> Option<&'a str> {
    let heading = heading.replace(" - ", ",").replace(['(', ')', ':', '|'], ",");
    heading.split(',').find_map(|piece| {
        let mut packed = pack.factions().map(|it| it.name.as_str());
        let packed = packed.find(|it| *it != Faction::SHARED && words::same(it, piece));
        packed.or_else(|| words::exactly(piece, &FACTIONS))
    })
}

/// The one that the list names, or else the one that has most of its units. A title that merely
/// mentions a faction may be naming its enemy, so that comes last.
pub fn of_the_list<'a>(list: &List, pack: &'a Pack) -> Option<&'a str> {
    let voted = || {
        let mut votes = BTreeMap::<&str, usize>::new();
        for unit in &list.units {
            let lines = unit.lines.first().map(|line| line.name.as_str());
            let names = [unit.name.as_str()].into_iter().chain(lines);
            let found = names.map(|name| pack.units_called(name)).find(|it| !it.is_empty());
            let mut factions: Vec<_> = found.into_iter().flatten().map(|it| it.faction).collect();
            factions.dedup();
            factions.into_iter().for_each(|faction| *votes.entry(faction).or_default() += 1);
        }
        let most = *votes.values().max()?;
        let mut leaders = votes.into_iter().filter(|&(_, count)| count == most);
        let (first, second) = (leaders.next()?, leaders.next());
        (second.is_none() && most * 2 >= list.units.len()).then_some(first.0)
    };
    named(&list.faction, pack).or_else(voted).or_else(|| words::pick(&list.faction, &FACTIONS))
}

pub fn is_a_faction(name: &str) -> bool {
    words::exactly(name, &FACTIONS).is_some()
}

pub fn is_mentioned(text: &str) -> bool {
    words::pick(text, &FACTIONS).is_some()
}

/// Whether the list is of one of the builder's renegade variants, and not of the Renegade Crowns.
pub fn is_renegade(faction: &str) -> bool {
    words::has(faction, "renegade") && !words::has(faction, "renegade crowns")
}

/// The god whose daemon a rule makes its bearer.
pub fn patron(rule: &str) -> Option<Kin> {
    words::exactly(rule, &KIN[4..])
}

/// Those whom a Hatred names.
#[derive(Clone, Debug, Default)]
pub struct Hated {
    /// None for every enemy.
    pub foes: Vec<Condition>,
    /// Peoples that are not known, each with the kin that stands for it.
    pub widened: Vec<(String, Kin)>,
}

/// From `Warriors of Chaos & Daemonic models`, if all are known.
pub fn hated(list: &str, pack: &Pack) -> Option<Hated> {
    let mut hated = Hated::default();
    for foe in words::split(&list.replace(" and ", ",").replace(['&', '+'], ","), ',') {
        let is_idle = |word: &&str| matches!(&*words::key(word), "enemy" | "model" | "all" | "the");
        let foe = foe.split(' ').filter(|word| !is_idle(word)).collect::<Vec<_>>().join(" ");
        let called = |name: &str| Condition::Called(name.to_owned());
        let faction = words::exactly(&foe, &FACTIONS).or_else(|| pack.keyword(&foe));
        let foes = match (&*words::key(&foe), words::exactly(&foe, &KIN), faction) {
            ("", ..) => return Some(Hated::default()),
            ("character", ..) => vec![Condition::Character],
            ("wizard", ..) => vec![Condition::Wizard],
            // Those that a miscast summons have only their kin.
            ("daemonic" | "daemon", ..) => {
                let gods = KIN[4..].iter().map(|&(_, god)| Condition::Kin(god));
                [called("Daemonic"), called("Daemons of Chaos")].into_iter().chain(gods).collect()
            }
            (_, Some(kin), _) => vec![Condition::Kin(kin)],
            (_, _, Some(faction)) => vec![called(faction)],
            _ => {
                let kin = words::pick(&foe, &KIN)?;
                hated.widened.push((foe, kin));
                vec![Condition::Kin(kin)]
            }
        };
        hated.foes.extend(foes);
    }
    hated.foes.dedup();
    Some(hated)
}
