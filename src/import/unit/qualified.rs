//! Rules that a list limits to some foes, to one weapon or to part of a model.

use strum::IntoEnumIterator;

use super::Draft;
use crate::{
    content::{
        Ability, Change, Condition, Kin, MeleeWeapon, MissileWeapon, Part, Profile, Special, check,
    },
    import::words,
};

/// The names by which lists and rules know a people, and the keyword that it is given.
const PEOPLES: [(&str, &str); 16] = [
    ("chaos dwarfs", "Chaos Dwarfs"),
    ("beastmen, beastmen brayherds, beasts of chaos, minotaur blood herd", "Beastmen"),
    ("daemons of chaos, daemons, daemonic", "Daemons"),
    ("warriors of chaos", "Warriors of Chaos"),
    ("dark elves", "Dark Elves"),
    ("high elves, high elf realms", "High Elves"),
    ("wood elves, wood elf realms", "Wood Elves"),
    ("empire, empire of man", "Empire"),
    ("bretonnia, bretonnians", "Bretonnians"),
    ("cathay, grand cathay", "Cathay"),
    ("lizardmen", "Lizardmen"),
    ("ogres, ogre kingdoms", "Ogres"),
    ("skaven", "Skaven"),
    ("tomb kings, tomb kings of khemri", "Tomb Kings"),
    ("vampire counts", "Vampire Counts"),
    ("realms of men", "Realms of Men"),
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

/// What another army's Hatred knows this faction by.
pub fn keyword(faction: &str) -> Option<String> {
    words::pick(faction, &PEOPLES).map(str::to_owned)
}

/// The value of the row that has just this name.
fn exactly<T: Copy>(name: &str, rows: &[(&str, T)]) -> Option<T> {
    let fits = |names: &str| names.split(", ").any(|it| words::key(it) == words::key(name));
    rows.iter().find(|(names, _)| fits(names)).map(|&(_, value)| value)
}

/// Those whom `Hatred (Warriors of Chaos & Daemonic models)` names, if all are known.
pub fn hated(list: &str) -> Option<Vec<Condition>> {
    let list = list.replace(" and ", ",").replace('&', ",");
    let foes = words::split(&list, ',').into_iter().map(|foe| {
        let is_idle = |word: &&str| matches!(&*words::key(word), "enemy" | "model" | "all" | "the");
        let foe = foe.split(' ').filter(|word| !is_idle(word)).collect::<Vec<_>>().join(" ");
        Some(match (&*words::key(&foe), exactly(&foe, &KIN), exactly(&foe, &PEOPLES)) {
            ("character", ..) => Condition::Character,
            ("wizard", ..) => Condition::Wizard,
            (_, Some(kin), _) => Condition::Kin(kin),
            (_, _, Some(keyword)) => Condition::Called(keyword.to_owned()),
            _ => return None,
        })
    });
    let mut foes: Vec<_> = foes.collect::<Option<_>>()?;
    foes.dedup();
    Some(foes)
}

/// Whether words in brackets say whom or what a rule is for.
pub fn is_a_limit(words: &str) -> bool {
    words::key(words).ends_with(" only") || words::has(words, "does not apply to")
}

/// What `Javelins only` or `does not apply to its mount` asks, if the profile has such a thing.
pub fn limit(limit: &str, profile: &Profile) -> Option<Condition> {
    let unmounted = Condition::Not(Box::new(Condition::Part(Part::Mount)));
    if words::has(limit, "does not apply to") {
        return words::has(limit, "mount").then_some(unmounted);
    }
    let key = words::key(limit);
    let key = key.strip_suffix(" only")?;
    let is = |name: &str| words::key(name) == key;
    let names = |line: &str| words::has(line, key) || words::has(key, line);
    let missile = MissileWeapon::iter().find(|it| is(&it.to_string())).map(Condition::Firing);
    let melee = MeleeWeapon::iter().find(|it| is(&it.to_string())).map(Condition::Wielding);
    missile.or(melee).or_else(|| match (&profile.mount, &profile.champion) {
        (Some(mount), _) if is("mount") || is(&mount.name) => Some(Condition::Part(Part::Mount)),
        (_, Some(champion)) if is(&champion.name) => Some(Condition::Part(Part::Champion)),
        _ if is("rider") || is("crew") || is(&profile.name) => Some(unmounted),
        (Some(mount), _) if names(&mount.name) && !names(&profile.name) => {
            Some(Condition::Part(Part::Mount))
        }
        _ => None,
    })
}

impl Draft {
    /// Returns whether it has the rule now. Only a rule that goes with each attack can be limited.
    pub(super) fn grant_if(&mut self, name: &str, rule: Special, given: Vec<Condition>) -> bool {
        use Special::*;
        let goes_with_attacks = matches!(rule, ArmourBane(_) | ExtraAttacks(_) | MultipleWounds(_))
            || matches!(rule, FlamingAttacks | MagicalAttacks | PoisonedAttacks | FuriousCharge)
            || matches!(rule, KillingBlow | MonsterSlayer | StrikeFirst | StrikeLast | Hatred);
        let does = vec![Change::If(given, vec![Change::Grant(rule)])];
        let ability = Ability { name: words::clipped(name, 80), does, ..Ability::default() };
        let is_sound = goes_with_attacks && check::ability(&ability).is_ok();
        let (borne, abilities) = (ability.into(), &mut self.profile.abilities);
        if is_sound && !abilities.contains(&borne) && abilities.len() < check::MOST_ABILITIES {
            abilities.push(borne.clone());
        }
        abilities.contains(&borne)
    }
}
