//! A unit's people, base and miniature, from its troop type, its weapons and the words in its name.

use super::Draft;
use crate::{
    content::{
        Armour, Body, Build, Category, Figure, Head, Held, Kin, Livery, Profile, Shield, Special,
        Steed, TroopType, Wings,
    },
    import::{list::ListedUnit, words},
};

const PEOPLES: [(&str, (Kin, Build)); 8] = [
    ("elf, elven", (Kin::Elf, Build::Elf)),
    ("orc, goblin", (Kin::Greenskin, Build::Orc)),
    ("vampire, tomb, undead", (Kin::Undead, Build::Skeleton)),
    ("daemon", (Kin::Chaos, Build::Daemon)),
    ("chaos dwarf", (Kin::Chaos, Build::Man)),
    ("dwarf, dwarfen", (Kin::Dwarf, Build::Man)),
    ("chaos", (Kin::Chaos, Build::Man)),
    ("beastmen, lizardmen, ogre, skaven", (Kin::Other, Build::Orc)),
];

const BUILDS: [(&str, Build); 8] = [
    ("tree, treeman, dryad", Build::Tree),
    ("troll, ogre, minotaur", Build::Brute),
    ("giant, colossus", Build::Giant),
    ("goblin", Build::Goblin),
    ("ghoul, zombie", Build::Ghoul),
    ("wraith, banshee, spirit, ghost", Build::Wraith),
    ("vampire, necromancer, priest", Build::Man),
    ("daemon", Build::Daemon),
];

/// Words for beasts, their miniatures, and whether they fly.
const BEASTS: [(&str, (Steed, bool)); 14] = [
    ("bone dragon, zombie dragon", (Steed::BoneDragon, true)),
    ("dragon, wyvern, drake", (Steed::Dragon, true)),
    ("griffon, hippogryph, manticore, chimera", (Steed::Griffon, true)),
    ("pegasus", (Steed::Pegasus, true)),
    ("eagle, hawk, warhawk, phoenix", (Steed::Eagle, true)),
    ("bat", (Steed::Bat, true)),
    ("skeletal steed, nightmare", (Steed::BoneHorse, false)),
    ("horse, warhorse, steed, unicorn", (Steed::Horse, false)),
    ("stag", (Steed::Stag, false)),
    ("wolf", (Steed::Wolf, false)),
    ("hound, warhound, lion, cat", (Steed::Hound, false)),
    ("boar", (Steed::Boar, false)),
    ("bear", (Steed::Bear, false)),
    ("spider, scorpion", (Steed::Spider, false)),
];

/// Whether a name ends in a beast, as a `Dragon Helm` and a `Charm of the Wolf` do not.
pub fn is_a_beast(name: &str) -> bool {
    let key = words::key(words::bracketed(name).0);
    let last = key.rsplit(' ').next().unwrap_or_default();
    !words::has(&key, "of") && (last == "chariot" || words::pick(last, &BEASTS).is_some())
}

pub fn flies(name: &str) -> bool {
    is_a_beast(name) && words::pick(name, &BEASTS).is_some_and(|(_, flies)| flies)
}

pub fn livery(faction: &str) -> Livery {
    let (tan, pale) = ((224, 172, 132), (238, 208, 182));
    let liveries = [
        ("wood", ((58, 112, 62), (196, 160, 84), pale)),
        ("dark", ((86, 48, 128), (190, 196, 206), pale)),
        ("elf", ((70, 130, 200), (236, 238, 242), pale)),
        ("orc, goblin", ((150, 52, 36), (52, 44, 42), (96, 150, 62))),
        ("vampire, tomb, undead", ((104, 28, 48), (168, 132, 72), (226, 216, 186))),
        ("lizardmen", ((204, 120, 36), (230, 196, 90), (64, 148, 176))),
        ("beastmen, skaven", ((110, 120, 56), (140, 96, 52), (136, 98, 70))),
        ("chaos", ((56, 52, 62), (196, 150, 70), tan)),
    ];
    let (main, trim, skin) =
        words::pick(faction, &liveries).unwrap_or(((36, 120, 124), (232, 214, 150), tan));
    Livery { main, trim, skin }
}

pub fn choose_looks(unit: &ListedUnit, faction: &str, draft: &mut Draft) {
    let is_hired = words::has(faction, "renown") || draft.profile.is_mercenary();
    let own = words::pick(&unit.name, &PEOPLES).filter(|_| is_hired);
    let people = own.or_else(|| words::pick(faction, &PEOPLES));
    let (kin, build) = people.unwrap_or_default();
    let profile = &mut draft.profile;
    // A daemon's rules have named its god already.
    if profile.kin == Kin::default() {
        profile.kin = kin;
    }
    profile.figure = figure(&unit.name, build, draft.entry.general, profile);
    let listed = unit
        .mount
        .as_ref()
        .filter(|_| profile.mount.is_some())
        .map_or(unit.base, |mount| mount.base);
    let fitting =
        listed.filter(|&(width, depth)| [width, depth].iter().all(|it| (10..=200).contains(it)));
    profile.base = fitting.unwrap_or_else(|| base(profile));
    if let Some((width, depth)) = listed.filter(|_| fitting.is_none()) {
        draft.stand_in(
            "Base size",
            &format!("{width} by {depth} mm cannot be played, so its `base` is a usual one."),
        );
    }
}

fn base(profile: &Profile) -> (u16, u16) {
    use TroopType::{HeavyInfantry, MonstrousCreature};
    let slight = matches!(profile.kin, Kin::Human | Kin::Elf | Kin::Undead);
    match (profile.troop, profile.figure.steed) {
        (HeavyInfantry, _) if slight => (25, 25),
        (MonstrousCreature, Steed::OnFoot | Steed::Eagle) => (50, 50),
        (troop, _) => troop.usual_base(),
    }
}

fn figure(name: &str, people: Build, general: bool, profile: &Profile) -> Figure {
    let (troop, named) = (profile.troop, words::pick(name, &BUILDS));
    let flies = profile.rules.iter().any(|rule| matches!(rule, Special::Fly(_)));
    let monster = troop.category() == Category::Monster;
    let steed =
        |name: &str, usual| match words::pick(name, &BEASTS).map_or(usual, |(steed, _)| steed) {
            Steed::Horse if profile.barding => Steed::BardedHorse,
            steed => steed,
        };
    let usual = match (flies, monster || troop == TroopType::MonstrousCavalry) {
        (true, true) => Steed::Griffon,
        (true, false) => Steed::Eagle,
        (false, true) => Steed::Bear,
        (false, false) if profile.mount.is_some() => Steed::Horse,
        (false, false) => Steed::Hound,
    };
    let beastly = troop.category() == Category::Cavalry
        || (!troop.is_line_infantry() && !profile.character && is_a_beast(name))
        || (monster && (is_a_beast(name) || (named.is_none() && !profile.character)));
    let (build, steed) = match &profile.mount {
        Some(mount) => (named.unwrap_or(people), steed(&mount.name, usual)),
        None if beastly => {
            return Figure {
                build: Build::Riderless,
                steed: steed(name, usual),
                ..Figure::default()
            };
        }
        None if troop == TroopType::MonstrousInfantry => {
            (named.unwrap_or(Build::Brute), Steed::OnFoot)
        }
        None => (named.unwrap_or(people), Steed::OnFoot),
    };
    let wild =
        matches!(build, Build::Tree | Build::Brute | Build::Giant | Build::Ghoul | Build::Daemon);
    let (body, head) = match profile.armour {
        _ if build == Build::Tree => (Body::Naked, Head::Boughs),
        _ if wild => (Body::Rags, Head::Bald),
        _ if profile.wizard.is_some() || build == Build::Wraith => (Body::Robe, Head::Hood),
        Armour::Unarmoured => (Body::Tunic, Head::Bare),
        Armour::LightArmour => (Body::Tunic, helmet(profile.kin, Head::KettleHat)),
        Armour::HeavyArmour => (Body::Mail, helmet(profile.kin, Head::KettleHat)),
        Armour::FullPlate => (Body::Plate, helmet(profile.kin, Head::GreatHelm)),
    };
    Figure {
        build,
        body,
        head: if general && !wild { Head::Crown } else { head },
        holds: held(profile, wild),
        shield: if profile.shield { Shield::Round } else { Shield::Unshielded },
        wings: if flies && steed == Steed::OnFoot && profile.wizard.is_none() {
            Wings::Leathery
        } else {
            Wings::Wingless
        },
        steed,
        ..Figure::default()
    }
}

fn helmet(kin: Kin, usual: Head) -> Head {
    match kin {
        Kin::Elf => Head::TallHelm,
        Kin::Chaos | Kin::Greenskin => Head::HornedHelm,
        Kin::Dwarf | Kin::Other => Head::Crest,
        _ => usual,
    }
}

fn held(profile: &Profile, wild: bool) -> Held {
    match Held::fitting(profile) {
        Some(Held::GreatSword) if wild => Held::GreatAxe,
        None if wild => Held::Club,
        held => held.unwrap_or_default(),
    }
}
