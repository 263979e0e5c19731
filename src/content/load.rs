//! Loading content with all that it refers to. Each fault names the file that it is in.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Abilities, ArmyOptions, At, Book, Camp, Checked, FileError, Flaw, Force, Item, ItemList, Kind,
    Library, Lore, MiscastTable, PlacedPiece, Profile, Scenario, ScenarioFile, Side, Terms,
    Terrain, all,
    amendment::Amendment,
    both, check, gather,
    muster::Lores,
    require, require_known,
    scenery::TerrainList,
    source::{Origin, Source},
};

const MISCASTS: &str = "winds-miscasts";
const DAEMONS: &str = "daemons";

/// Loads a scenario by built-in id or path, with no packs.
pub fn load_scenario(name: &str) -> Result<Scenario, FileError> {
    Library::default().scenario(name)
}

pub fn load_army(name: &str) -> Result<Force, FileError> {
    Library::default().army(name)
}

pub fn load_book(name: &str) -> Result<Book, FileError> {
    Library::default().book(name)
}

pub fn load_lore(name: &str) -> Result<Lore, FileError> {
    Library::default().lore(name)
}

/// Each of these takes an id or a path.
impl Library {
    pub fn scenario(&self, name: &str) -> Result<Scenario, FileError> {
        self.load(Kind::Scenario, name, Self::read_scenario)
    }

    pub fn army(&self, name: &str) -> Result<Force, FileError> {
        self.load(Kind::Army, name, |_, source| self.read_army(source, &mut Lores::new()))
    }

    pub fn book(&self, name: &str) -> Result<Book, FileError> {
        self.load(Kind::Book, name, Self::read_book)
    }

    pub fn lore(&self, name: &str) -> Result<Lore, FileError> {
        self.load(Kind::Lore, name, Self::read_lore)
    }

    /// Gives a side another army, if it fits the table. That army has no ready deployment.
    pub fn with_army(
        &self,
        mut scenario: Scenario,
        side: Side,
        name: &str,
    ) -> Result<Scenario, FileError> {
        self.load(Kind::Army, name, |_, source| {
            let force = self.read_army(source, &mut scenario.lores)?;
            *if side == Side::Red { &mut scenario.red } else { &mut scenario.blue } = force;
            check::scenario(&scenario).map(|()| scenario)
        })
    }

    pub(super) fn load<T>(
        &self,
        kind: Kind,
        name: &str,
        read: impl FnOnce(&Self, &Source) -> Checked<T>,
    ) -> Result<T, FileError> {
        let source = self.find(kind, name, None);
        source.and_then(|source| read(self, &source)).map_err(|flaw| flaw.in_file(name))
    }
}

impl Library {
    /// The items that any army can take: those of every item list.
    pub fn items(&self) -> Checked<BTreeMap<String, Item>> {
        self.common().map(|(items, _)| items)
    }

    /// The items and the abilities of every item list.
    pub(super) fn common(&self) -> Checked<(BTreeMap<String, Item>, Abilities)> {
        let built_in =
            Kind::ItemList.ids().into_iter().filter_map(|id| Source::built_in(Kind::ItemList, id));
        let lists =
            built_in.chain(self.packed(Kind::ItemList).cloned()).map(|it| self.read_items(&it));
        let (items, abilities): (Vec<_>, Vec<_>) =
            gather(lists)?.into_iter().map(|list| (list.items, list.abilities)).unzip();
        Ok((items.into_iter().flatten().collect(), abilities.into_iter().flatten().collect()))
    }

    /// Whether every ability that a book's profiles and mounts name is its own, or a common one.
    fn check_names(&self, book: &Book) -> Checked {
        // A flawed item list is reported by itself.
        let Ok((_, abilities)) = self.common() else { return Ok(()) };
        let common = ArmyOptions { abilities, ..ArmyOptions::default() };
        let known = |borne| common.write_out(&book.abilities, borne).map(drop);
        all([
            all(book.profiles.iter().map(|(key, it)| known(&it.abilities).at_key("profile", key)))
                .via("profiles"),
            all(book.mounts.iter().map(|(key, it)| known(&it.abilities).at_key("mount", key)))
                .via("mounts"),
        ])
    }

    pub(super) fn packed(&self, kind: Kind) -> impl Iterator<Item = &Source> {
        self.packs.iter().flat_map(move |pack| pack.of(kind))
    }

    /// The pieces of every terrain list, by key.
    pub fn pieces(&self) -> Checked<BTreeMap<String, Terrain>> {
        let lists =
            gather(self.packed(Kind::TerrainList).map(|list| self.read_terrain_list(list)))?;
        Ok(lists.into_iter().flatten().collect())
    }

    pub(super) fn read_scenario(&self, source: &Source) -> Checked<Scenario> {
        source.load(Kind::Scenario, |file| self.assemble(file, Some(source)))
    }

    pub(super) fn assemble(
        &self,
        file: ScenarioFile,
        source: Option<&Source>,
    ) -> Checked<Scenario> {
        let mut lores = Lores::new();
        let mut force = |camp: &Camp| {
            let found = self.find(Kind::Army, &camp.army, source).at_field("army")?;
            deployed(self.read_army(&found, &mut lores)?, camp).at_field("ready")
        };
        let forces = both(force(&file.red).at_field("red"), force(&file.blue).at_field("blue"));
        let terms = self.terms_with_scenery(file.terms, &file.scenery);
        let (terms, (red, blue)) = both(terms, forces)?;
        let daemons = self.read_book(&self.find(Kind::Book, DAEMONS, None)?);
        let (miscasts, daemons) = both(self.miscasts(), daemons)?;
        let (name, description) = (file.name, file.description);
        let scenario = Scenario { name, description, terms, red, blue, lores, miscasts, daemons };
        check::scenario(&scenario).map(|()| scenario)
    }

    /// The terms, with the pieces from terrain lists added to their own.
    pub(super) fn terms_with_scenery(
        &self,
        mut terms: Terms,
        scenery: &[PlacedPiece],
    ) -> Checked<Terms> {
        let pieces = self.pieces()?;
        let own = check::terms(&terms).at_field("terms");
        let set = check::each("scenery", scenery, |PlacedPiece { piece, at, facing }| {
            let missing = || Flaw::unknown("piece", piece, pieces.keys());
            let piece = pieces.get(piece).ok_or_else(missing)?;
            let terrain = Terrain { at: *at, facing: *facing, ..piece.clone() };
            check::terrain(&terms, &terrain).map(|()| terms.terrain.push(terrain))
        });
        both(own, set.via("scenery")).map(|_| terms)
    }

    pub fn miscasts(&self) -> Checked<MiscastTable> {
        self.read_miscasts(&self.find(Kind::MiscastTable, MISCASTS, None)?)
    }

    /// The daemons unchecked, for their names. Checking their items could lead back to the lore
    /// or table that is asking.
    fn known_daemons(&self) -> Checked<Book> {
        let source = self.find(Kind::Book, DAEMONS, None)?;
        self.amended(Kind::Book, &source, source.load(Kind::Book, Ok)?, |_, book, amendment| {
            amendment.book(book);
            Ok(())
        })
    }

    pub(super) fn read_book(&self, source: &Source) -> Checked<Book> {
        let book = source.load(Kind::Book, |mut book: Book| {
            let figures = self.find_figures(source, &mut book.profiles);
            all([figures, self.check_book(&book), self.check_names(&book)]).map(|()| book)
        })?;
        let mut book = self.amended(Kind::Book, source, book, Self::amend_book)?;
        // A daemon is summoned straight from its book, and never mustered.
        let abilities = self.common().map(|(_, common)| common).unwrap_or_default();
        let common = ArmyOptions { abilities, ..ArmyOptions::default() };
        for profile in book.profiles.values_mut().filter(|it| !it.abilities.is_empty()) {
            let written = common.write_out(&book.abilities, &profile.abilities)?;
            Arc::make_mut(profile).abilities = written;
        }
        Ok(book)
    }

    /// A figure's path starts from the file that names it, and cannot leave a pack.
    pub(super) fn find_figures(
        &self,
        source: &Source,
        profiles: &mut BTreeMap<String, Arc<Profile>>,
    ) -> Checked {
        all(profiles.iter_mut().map(|(key, profile)| {
            let Some(name) = profile.figure_file.clone() else { return Ok(()) };
            let path = source.path.with_file_name("").join(&name);
            let path = path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path);
            let strays = match source.origin {
                Origin::Pack(nth) => {
                    let pack = self.packs[nth].folder.canonicalize();
                    path.exists() && !pack.is_ok_and(|pack| path.starts_with(pack))
                }
                _ => false,
            };
            Arc::make_mut(profile).figure_file = Some(path);
            let outside =
                format!("`{}` is outside the pack; copy it into the pack", name.display());
            require(!strays, outside).via("figure_file").at_key("profile", key).via("profiles")
        }))
    }

    pub(super) fn read_lore(&self, source: &Source) -> Checked<Lore> {
        let lore = source.load(Kind::Lore, |lore: Lore| self.check_lore(&lore).map(|()| lore))?;
        self.amended(Kind::Lore, source, lore, Self::amend_lore)
    }

    pub(super) fn read_miscasts(&self, source: &Source) -> Checked<MiscastTable> {
        let table = source.load(Kind::MiscastTable, |table: MiscastTable| {
            let ids = Kind::MiscastTable.ids();
            let used = source.origin == Origin::Disk || ids.contains(&source.id().as_str());
            let unused =
                format!("no battle would use it; name the file {}.ron", ids.join(".ron or "));
            both(require(used, unused), self.check_miscasts(&table)).map(|_| table)
        })?;
        self.amended(Kind::MiscastTable, source, table, Self::amend_miscasts)
    }

    fn read_items(&self, source: &Source) -> Checked<ItemList> {
        source.load(Kind::ItemList, |list: ItemList| check::item_list(&list).map(|()| list))
    }

    /// An item list, with the spells that it binds looked up.
    pub(super) fn read_item_list(&self, source: &Source) -> Checked<BTreeMap<String, Item>> {
        source.load(Kind::ItemList, |list: ItemList| {
            both(check::item_list(&list), self.check_bindings(&list.items)).map(|_| list.items)
        })
    }

    pub(super) fn read_terrain_list(&self, source: &Source) -> Checked<BTreeMap<String, Terrain>> {
        source.load(Kind::TerrainList, |scenery: TerrainList| {
            let pieces = scenery.pieces.into_iter().map(|(key, piece)| (key, piece.into()));
            let pieces: BTreeMap<String, Terrain> = pieces.collect();
            check::keyed("piece", &pieces, check::feature).map(|()| pieces)
        })
    }

    fn check_book(&self, book: &Book) -> Checked {
        all([check::book(book), self.check_bindings(&book.items)])
    }

    pub(super) fn check_bindings(&self, items: &BTreeMap<String, Item>) -> Checked {
        check::keyed("item", items, |item| {
            let Some(bound) = item.bound_spell() else { return Ok(()) };
            require_known("lore", &bound.lore, self.ids(Kind::Lore))?;
            let lore = self.read_lore(&self.find(Kind::Lore, &bound.lore, None)?)?;
            check::spell_in(bound.spell.as_str(), lore.all())
        })
    }

    fn check_lore(&self, lore: &Lore) -> Checked {
        // Few lores name a daemon or a table, and looking those up is most of the work.
        let alone = check::lore_references(lore, &MiscastTable::default(), &Book::default());
        let references = alone
            .or_else(|_| check::lore_references(lore, &self.miscasts()?, &self.known_daemons()?));
        all([check::lore(lore), check::lore_gaps(lore), references])
    }

    fn check_miscasts(&self, table: &MiscastTable) -> Checked {
        let references = check::miscast_references(table, &self.known_daemons()?);
        all([check::miscasts(table), check::miscast_gaps(table), references])
    }

    fn amend_book(&self, book: &mut Book, amendment: Amendment) -> Checked {
        amendment.book(book);
        all([self.check_book(book), self.check_names(book)])
    }

    fn amend_lore(&self, lore: &mut Lore, amendment: Amendment) -> Checked {
        all([amendment.lore(lore), self.check_lore(lore)])
    }

    fn amend_miscasts(&self, table: &mut MiscastTable, amendment: Amendment) -> Checked {
        amendment.miscasts(table);
        self.check_miscasts(table)
    }

    /// Applies the amendments of the pack that a file is in, and of later packs.
    fn amended<T>(
        &self,
        kind: Kind,
        source: &Source,
        mut content: T,
        amend: fn(&Self, &mut T, Amendment) -> Checked,
    ) -> Checked<T> {
        let first = match source.origin {
            Origin::BuiltIn => 0,
            Origin::Pack(nth) => nth,
            Origin::Disk => return Ok(content),
        };
        for file in self.packs[first..].iter().flat_map(|pack| pack.of(Kind::Amendment)) {
            // Its faults of spelling are reported when its pack is added.
            let Some(mut amendment) = file.peek::<Amendment>() else { continue };
            if amendment.amends == source.id() && amendment.kind() == Ok(kind) {
                file.locate(self.find_figures(file, &mut amendment.profiles))?;
                file.locate(amend(self, &mut content, amendment))?;
            }
        }
        Ok(content)
    }

    /// Checks an amendment against what it changes, and returns the id of that.
    pub(super) fn try_amendment(&self, source: &Source) -> Checked<String> {
        source.load(Kind::Amendment, |amendment: Amendment| {
            let (kind, id) = (amendment.kind()?, amendment.amends.clone());
            require_known(&kind.to_string(), &id, self.ids(kind))?;
            let mut before = self.clone();
            for pack in &mut before.packs {
                pack.files.retain(|(_, file)| file.path != source.path);
            }
            let target = before.find(kind, &id, None)?;
            match kind {
                Kind::Book => self.amend_book(&mut before.read_book(&target)?, amendment),
                Kind::Lore => self.amend_lore(&mut before.read_lore(&target)?, amendment),
                _ => self.amend_miscasts(&mut before.read_miscasts(&target)?, amendment),
            }?;
            Ok(id)
        })
    }
}

/// The army at its ready deployment.
fn deployed(mut force: Force, camp: &Camp) -> Checked<Force> {
    let posts = camp.ready.iter().map(|(name, post)| {
        check::named(&force, name).map(|nth| force.units[nth].post = Some(post.clone()))
    });
    all(posts).map(|()| force)
}
