//! A short battle between a few units of any kind, which stand close enough to cast and to fight.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use strum::IntoEnumIterator;

use super::{
    author::Author,
    pack::{LORE, spell_id},
};
use crate::{
    content::{
        Army, Book, Camp, Entry, HouseRule, Kind, MagicSystem, Officer, Opening, Post, Profile,
        Purpose, ScenarioFile, Side, SubPhase, Terms, Terrain, VERSION, load_book,
    },
    geometry::{Facing, Pose},
};

static BOOKS: LazyLock<Vec<(&str, Book)>> = LazyLock::new(|| {
    let ids = Kind::Book.ids().into_iter().filter(|&id| id != "daemons");
    ids.map(|id| (id, load_book(id).unwrap())).collect()
});

impl Author {
    /// `results` are those of the pack's own miscast rows.
    pub fn battle(&mut self, seed: u64, results: &[u8]) -> (ScenarioFile, [Army; 2]) {
        let armies = [(); 2].map(|()| self.army());
        let scenario = ScenarioFile {
            version: VERSION,
            name: "Trial".into(),
            description: String::new(),
            terms: self.terms(seed, results),
            scenery: Vec::new(),
            red: self.camp(Side::Red, &armies[0]),
            blue: self.camp(Side::Blue, &armies[1]),
        };
        (scenario, armies)
    }

    /// A daemon that is troops of any kind, at any price.
    pub fn stranger(&mut self) -> Profile {
        let (_, book) = &BOOKS[self.number(0..=BOOKS.len() - 1)];
        let mut profile = Profile::clone(self.profile(book, |_| true).1);
        profile.points = self.value(&[profile.points], &[0, Profile::MOST_POINTS]);
        profile
    }

    fn terms(&mut self, seed: u64, results: &[u8]) -> Terms {
        // Half are under the Winds, which alone have tiers, counterspells and the miscast table.
        let others: Vec<_> = MagicSystem::iter().skip(1).collect();
        let other = others[(seed / 2) as usize % others.len()];
        let magic = if seed.is_multiple_of(2) { MagicSystem::Winds } else { other };
        let result = |it: &mut Self| if it.chance(0.5) { it.one_of(results) } else { it.result() };
        let miscast = self.chance(0.4).then(|| result(self));
        let side = self.one_of(&Side::PLAYERS);
        let mut pinned = BTreeMap::new();
        if magic == MagicSystem::Winds {
            // One cast in four has a double that miscasts.
            let casts = self.several(8..=8, |it| it.one_of(&[[6, 6], [3, 4], [4, 5], [5, 6]]));
            let miscasts =
                self.several(3..=3, result).into_iter().flat_map(|it| [it / 10, it % 10]);
            pinned.insert(Purpose::Casting, casts.concat());
            pinned.insert(Purpose::Miscast, miscasts.collect());
        }
        Terms {
            table: (36.0, 28.0),
            rounds: 2,
            magic,
            era: self.any(),
            house_rules: HouseRule::iter()
                .filter(|&rule| rule != HouseRule::RandomLength && self.chance(0.2))
                .collect(),
            terrain: self.several(0..=3, Self::feature),
            opening: Some(Opening { side, sub_phase: SubPhase::StartOfTurn, winds: 4, miscast }),
            pinned,
            ..Terms::default()
        }
    }

    fn feature(&mut self) -> Terrain {
        let kind = self.any();
        let at = (self.number(-16.0..=16.0), self.number(-12.0..=12.0)).into();
        let size = (self.number(1.0..=5.0), self.number(1.0..=4.0));
        let facing = Facing::degrees(self.number(0.0..=180.0));
        Terrain { name: format!("{kind:?}"), kind, at, facing, size, ..Terrain::default() }
    }

    fn profile<'a>(
        &mut self,
        book: &'a Book,
        wanted: impl Fn(&Profile) -> bool,
    ) -> (&'a String, &'a Arc<Profile>) {
        self.one_of(&book.profiles.iter().filter(|(_, it)| wanted(it)).collect::<Vec<_>>())
    }

    /// Two regiments, the first of foot, and one or two wizards.
    fn army(&mut self) -> Army {
        let (id, book) = &BOOKS[self.number(0..=BOOKS.len() - 1)];
        let mut units = vec![
            self.regiment(book, |it| it.base.0 == it.base.1 && it.troop.is_infantry_or_cavalry()),
            self.regiment(book, |_| true),
        ];
        units.extend(self.several(1..=2, |author| author.wizard(book)));
        units[2].general = true;
        let mut abilities = BTreeMap::new();
        for (nth, unit) in units.iter_mut().enumerate() {
            for (own, ability) in self.several(0..=2, Self::ability).into_iter().enumerate() {
                unit.abilities.push(format!("knack-{nth}-{own}"));
                abilities.insert(format!("knack-{nth}-{own}"), Arc::new(ability));
            }
            unit.name = Some(format!("Unit {nth}"));
        }
        let (book, profiles) = (Some((*id).to_owned()), BTreeMap::new());
        Army {
            factions: Vec::new(),
            version: VERSION,
            name: "Coven".into(),
            book,
            livery: None,
            limit: None,
            units,
            profiles,
            abilities,
        }
    }

    fn regiment(&mut self, book: &Book, wanted: impl Fn(&Profile) -> bool) -> Entry {
        let (key, profile) = self.profile(book, |it| !it.character && wanted(it));
        let models = if profile.troop.is_infantry_or_cavalry() { self.number(3..=10) } else { 1 };
        let led = models > 1 && self.chance(0.5);
        Entry {
            profile: key.clone(),
            models,
            files: self.number(3..=5),
            command: if led { vec![Officer::Champion, Officer::Standard] } else { Vec::new() },
            items: Vec::from_iter(led.then(|| "Banner".into())),
            ..Entry::default()
        }
    }

    fn wizard(&mut self, book: &Book) -> Entry {
        let (key, profile) = self.profile(book, |it| it.wizard.is_some() && it.can_lead());
        let mounts: Vec<_> = book.mounts.keys().cloned().collect();
        let rides = profile.can_take_a_mount() && self.chance(0.2);
        let items =
            ["Weapon", "Missile", "Armour", "Talisman", "Bound", "Scroll"].map(String::from);
        Entry {
            profile: key.clone(),
            models: 1,
            files: 1,
            mount: rides.then(|| self.one_of(&mounts)),
            items: items.into_iter().filter(|_| self.chance(0.2)).collect(),
            lore: Some(LORE.into()),
            spells: if self.chance(0.8) { (0..7).map(spell_id).collect() } else { Vec::new() },
            ..Entry::default()
        }
    }

    fn camp(&mut self, side: Side, army: &Army) -> Camp {
        let (sign, facing) =
            if side == Side::Red { (-1.0, Facing::NORTH) } else { (1.0, Facing::SOUTH) };
        let ready = army.units.iter().enumerate().map(|(nth, unit)| {
            let at = (self.number(-8.0..=8.0), sign * self.number(1.0..=5.0));
            let joins = nth >= 2 && self.chance(0.6);
            let post =
                if joins { Post::With("Unit 0".into()) } else { Post::At(Pose::new(at, facing)) };
            (unit.name.clone().unwrap(), post)
        });
        Camp { army: side.to_string().to_lowercase(), ready: ready.collect() }
    }
}
