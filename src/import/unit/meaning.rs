//! What a name in a list means: something of a pack's, a universal rule or common gear.

use super::{
    gear::{self, Gear},
    qualified::Qualified,
    rule,
};
use crate::{
    content::{Faction, FormationKind, Special, Stat, TroopType},
    import::{
        Index,
        list::Role,
        pack::{Known, Pack, Shelf, What},
        people::{self, Hated},
        words,
    },
};

/// Where one unit's names are looked up.
pub struct Vocabulary<'a> {
    pub pack: &'a Pack,
    pub index: &'a Index,
    /// Its own faction, and then its army's.
    pub homes: Vec<&'a str>,
    /// Its name in the pack.
    pub unit: &'a str,
    pub is_renegade: bool,
}

#[derive(Clone, Debug)]
pub enum Meaning<'a> {
    Packed(Known<'a>),
    Gear(Gear),
    ArmourValue(u8),
    Rule(Special),
    Hatred(Hated),
    Formation(FormationKind),
    Troop(TroopType),
    /// A characteristic is dice, which its stat line gives.
    Rolled(Stat),
}

#[derive(Clone, Debug, Default)]
pub struct Reading<'a> {
    /// None if it only says that nothing was taken, or is dealt with elsewhere.
    pub meanings: Vec<Meaning<'a>>,
    pub limit: Option<String>,
    pub aside: Option<String>,
    /// How it is played, if that is not the whole of it.
    pub shortfall: Option<String>,
}

impl<'a> Vocabulary<'a> {
    /// Its own factions' entries come first, then the shared ones, the universal ones, and last
    /// those of other factions.
    pub fn read(&self, name: &str, role: Role) -> Option<Reading<'a>> {
        // Some of the builder's synonyms only lead to the page on which a rule is printed.
        let synonym = self.index.synonym(name).filter(|it| {
            words::has(it, name)
                || strsim::normalized_levenshtein(&words::key(it), &words::key(name)) > 0.7
        });
        let kindred = || {
            let (gear, like) = gear::kindred(name).filter(|_| role == Role::Option)?;
            let shortfall = Some(format!("It is played as a common {like}."));
            Some(Reading { meanings: vec![Meaning::Gear(gear)], shortfall, ..Reading::default() })
        };
        self.as_written(name, role)
            .or_else(|| self.as_written(synonym?, role).filter(Reading::is_packed))
            .or_else(|| self.in_pieces(name, role))
            .or_else(kindred)
    }

    /// What its faction has, or all share, that is spelt nearly so.
    pub fn respelt(&self, name: &str) -> Option<&'a str> {
        let homes = self.homes.iter().copied().chain([Faction::SHARED]);
        homes.filter_map(|home| self.pack.shelf(home)).find_map(|shelf| shelf.nearest(name))
    }

    /// Whether the army has its own version of a rule, and no pack has that.
    pub fn lacks_the_variant(&self, name: &str) -> bool {
        self.is_renegade
            && words::tags(name) == "renegade"
            && !self.is_packed(&words::with_tags(name))
    }

    /// Whether any pack has just this name.
    pub fn is_packed(&self, name: &str) -> bool {
        self.pack.shelves().any(|shelf| !shelf.entries(name, self.unit).is_empty())
    }

    /// An ability for so many of something, such as `Rune of Might (2)`.
    pub fn for_several(&self, name: &str, count: u32) -> Option<Reading<'a>> {
        let names = [format!("{name} ({count})"), format!("{name} (x{count})")];
        names.iter().find(|it| self.is_packed(it)).and_then(|it| self.as_written(it, Role::Option))
    }

    fn as_written(&self, name: &str, role: Role) -> Option<Reading<'a>> {
        let parsed = Qualified::parse(name);
        let homes = self.homes.iter().copied().chain([Faction::SHARED]);
        let near: Vec<_> = homes.filter_map(|home| self.pack.shelf(home)).collect();
        let far: Vec<_> = self.pack.shelves().filter(|it| !self.is_near(it)).collect();
        let qualified = |meanings| {
            let (limit, aside) = (parsed.limit.clone(), parsed.aside.clone());
            Reading { meanings, limit, aside, shortfall: None }
        };
        let universal =
            || self.universal(name, &parsed).filter(|_| role != Role::Item).map(qualified);
        // No ability can give a formation, so a pack's entry for one says nothing more.
        let is_a_formation = |it: &Reading| matches!(it.meanings[..], [Meaning::Formation(_)]);
        // A special rule is an item only if no rule has its name.
        let as_a_rule = || {
            let mut found = near.iter().filter_map(|shelf| self.whole(name, &parsed, &[*shelf]));
            found.find(|it| !it.packed().all(|it| matches!(it, What::Item(_)))).or_else(universal)
        };
        universal()
            .filter(is_a_formation)
            .or_else(|| (role == Role::Rule).then(as_a_rule).flatten())
            .or_else(|| self.whole(name, &parsed, &near))
            .or_else(universal)
            .or_else(|| self.by_stem(&parsed, &near).map(qualified))
            .or_else(|| self.whole(name, &parsed, &far))
            .or_else(|| self.by_stem(&parsed, &far).map(qualified))
    }

    fn is_near(&self, shelf: &Shelf) -> bool {
        shelf.faction.name == Faction::SHARED || self.homes.contains(&&*shelf.faction.name)
    }

    /// What another faction's aliases stand for is true only of its own units.
    fn entries(&self, name: &str, shelf: &'a Shelf) -> Option<Vec<Meaning<'a>>> {
        let mut found = shelf.entries(name, self.unit);
        let stem = words::bracketed(name).0;
        found.retain(|it| {
            self.is_near(shelf) || words::same(words::bracketed(it.what.name()).0, stem)
        });
        (!found.is_empty()).then(|| found.into_iter().map(Meaning::Packed).collect())
    }

    /// The whole name, or a form of it that tells it from a namesake.
    fn whole(&self, name: &str, parsed: &Qualified, shelves: &[&'a Shelf]) -> Option<Reading<'a>> {
        let tags = words::tags(name);
        let has_a_variant = tags == "renegade";
        let tagged = Some(words::with_tags(name)).filter(|_| self.is_renegade || !has_a_variant);
        let own = (!name.contains('(')).then(|| format!("{} ({})", parsed.stem, self.unit));
        let names =
            tagged.filter(|_| !tags.is_empty()).into_iter().chain(own).chain([words::shown(name)]);
        let names: Vec<_> = names.collect();
        let named = |shelf: &&'a Shelf| names.iter().find_map(|name| self.entries(name, shelf));
        Some(Reading { meanings: shelves.iter().find_map(named)?, ..Reading::default() })
    }

    /// Without its limit or remark, and without its value if the pack has no others for it.
    fn by_stem(
        &self,
        Qualified { stem, value, .. }: &Qualified,
        shelves: &[&'a Shelf],
    ) -> Option<Vec<Meaning<'a>>> {
        let find = |name: &str| shelves.iter().find_map(|shelf| self.entries(name, shelf));
        let Some(value) = value else { return find(stem) };
        let has_values = || self.pack.shelves().any(|shelf| shelf.has_values_for(stem));
        find(&format!("{stem} ({value})")).or_else(|| find(stem).filter(|_| !has_values()))
    }

    fn universal(&self, name: &str, parsed: &Qualified) -> Option<Vec<Meaning<'a>>> {
        let (stem, value) = (parsed.stem.as_str(), parsed.value.as_deref());
        let idle = "none, on foot, formation, wizard, ranged weapon, no daemonic alignment, magic standard, standard runes, unit options";
        if words::key(stem).is_empty()
            || words::is_any(stem, idle)
            || words::wizard_level(name).is_some()
        {
            return Some(Vec::new());
        }
        let gear = gear::exactly(stem).or_else(|| gear::exactly(parsed.aside.as_deref()?));
        let meaning = match (&*words::key(stem), value) {
            ("close order", _) => Meaning::Formation(FormationKind::CloseOrder),
            ("open order", _) => Meaning::Formation(FormationKind::OpenOrder),
            ("skirmisher", _) => Meaning::Formation(FormationKind::Skirmish),
            ("lance formation", _) => Meaning::Formation(FormationKind::Lance),
            ("heavy infantry", _) => Meaning::Troop(TroopType::HeavyInfantry),
            ("random movement", None) => Meaning::Rolled(Stat::M),
            ("random attack", None) => Meaning::Rolled(Stat::A),
            ("hatred", Some(foes)) => Meaning::Hatred(people::hated(foes, self.pack)?),
            _ => gear
                .map(Meaning::Gear)
                .or_else(|| gear::armour_value(name).map(Meaning::ArmourValue))
                .or_else(|| rule::special(stem, value).map(Meaning::Rule))?,
        };
        Some(vec![meaning])
    }

    /// `Javelins and Shields`, or `Great weapon for Captain only`.
    fn in_pieces(&self, name: &str, role: Role) -> Option<Reading<'a>> {
        if let Some((thing, whose)) = name.rsplit_once(" for ") {
            return Some(Reading {
                limit: Some(whose.to_owned()),
                ..self.as_written(thing, role)?
            });
        }
        let name = name.replace(" and ", "&");
        let pieces = Some(words::split(&name, '&')).filter(|it| it.len() > 1)?;
        let readings = pieces.into_iter().map(|piece| self.as_written(piece, role));
        let meanings = readings.map(|it| it.filter(|it| it.limit.is_none()).map(|it| it.meanings));
        Some(Reading {
            meanings: meanings.collect::<Option<Vec<_>>>()?.concat(),
            ..Reading::default()
        })
    }
}

impl Reading<'_> {
    fn packed(&self) -> impl Iterator<Item = What<'_>> {
        self.meanings
            .iter()
            .filter_map(|it| if let Meaning::Packed(it) = it { Some(it.what) } else { None })
    }

    pub fn is_packed(&self) -> bool {
        self.packed().next().is_some()
    }

    pub fn is_an_ability(&self) -> bool {
        self.is_packed() && self.packed().all(|it| matches!(it, What::Ability(_)))
    }

    pub fn is_an_item(&self) -> bool {
        self.packed().any(|it| matches!(it, What::Item(_)))
    }

    pub fn is_a_melee_weapon(&self) -> bool {
        self.packed().any(|it| matches!(it, What::Weapon(weapon) if weapon.is_for_melee()))
            || self.meanings.iter().any(|it| matches!(it, Meaning::Gear(Gear::Melee(_))))
    }

    pub fn is_a_missile(&self) -> bool {
        self.meanings.iter().any(|it| matches!(it, Meaning::Gear(Gear::Missile(_))))
    }

    /// Whether none of it is left to the players.
    pub fn is_automated(&self) -> bool {
        self.shortfall.is_none() && self.packed().all(What::is_automated)
    }
}
