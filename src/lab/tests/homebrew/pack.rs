//! A whole pack: a lore, miscast rows and tables, a daemon, items, and a small battle for them.

use std::{collections::BTreeMap, fs, path::Path, sync::LazyLock};

use rand::seq::SliceRandom;
use serde::Serialize;
use strum::IntoEnumIterator;

use super::{author::Author, effects::Nest};
use crate::content::{
    Aspect, Book, DiceExpr, Effect, EffectDiscriminants, ItemKindDiscriminants, ItemList, Lore,
    Range, RangeDiscriminants, Row, RuleId, Spell, SpellKind, Tier, VERSION, load_book,
};

pub const LORE: &str = "brew";
pub const SCENARIO: &str = "trial";
/// The pack's own, and then the built-in ones.
pub const TABLES: [&str; 6] = ["own", "own-too", "lesser", "doubles", "characters", "greater"];

static DAEMONS: LazyLock<Book> = LazyLock::new(|| load_book("daemons").unwrap());

pub fn spell_id(nth: usize) -> RuleId {
    format!("BREW-{nth}").into()
}

/// The text of each file, by its id.
pub struct Pack(BTreeMap<&'static str, String>);

fn text(value: &impl Serialize) -> String {
    ron::to_string(value).unwrap()
}

impl Pack {
    pub fn generate(seed: u64) -> Self {
        let mut author = Author::new(seed);
        author.daemons = DAEMONS.profiles.keys().cloned().collect();
        author.daemons.extend(["stranger"; 8].map(String::from));
        let (rows, stranger) = (author.miscast_rows(), text(&author.stranger()));
        let tables = [TABLES[0], TABLES[1]].map(|key| (key, author.named_table()));
        let miscasts = format!("rows: {}, tables: {}", text(&rows), text(&BTreeMap::from(tables)));
        let amendment = |id, fields| format!("(version: {VERSION}, amends: \"{id}\", {fields})");
        let items = ItemKindDiscriminants::iter().map(|it| (format!("{it:?}"), author.item(it)));
        let items =
            ItemList { version: VERSION, items: items.collect(), abilities: Default::default() };
        let results: Vec<_> = rows.iter().flat_map(|row| row.on.clone()).collect();
        let (scenario, [red, blue]) = author.battle(seed, &results);
        Self(BTreeMap::from([
            (LORE, text(&author.lore())),
            ("miscasts", amendment("winds-miscasts", miscasts)),
            ("stranger", amendment("daemons", format!("profiles: {{\"stranger\": {stranger}}}"))),
            ("items", text(&items)),
            ("red", text(&red)),
            ("blue", text(&blue)),
            (SCENARIO, text(&scenario)),
        ]))
    }

    pub fn write(&self, folder: &Path) {
        for (id, text) in &self.0 {
            fs::write(folder.join(format!("{id}.ron")), text).unwrap();
        }
    }
}

impl Author {
    /// A spell of each kind.
    fn lore(&mut self) -> Lore {
        let mut kinds: Vec<_> = SpellKind::iter().collect();
        kinds.shuffle(&mut self.rng);
        let [signature, spells @ ..] =
            std::array::from_fn::<_, 7, _>(|nth| self.spell(nth, kinds[nth]));
        let plain = DAEMONS.profiles["furies"].clone();
        let (signature, conjures) = (Some(signature), [("stranger".to_owned(), plain)].into());
        Lore { version: VERSION, name: "Brew".into(), signature, spells: spells.into(), conjures }
    }

    fn spell(&mut self, nth: usize, kind: SpellKind) -> Spell {
        let aspect = |author: &mut Self| Aspect {
            id: "BREW-ASPECT".to_owned().into(),
            name: "An aspect".into(),
            winds: author.several(0..=2, Self::any),
            text: String::new(),
        };
        let aspects = if self.chance(0.2) { self.several(2..=2, aspect) } else { Vec::new() };
        let (winds, tiers) = (self.several(0..=3, Self::any), [(); 3].map(|()| self.tier(kind)));
        Spell {
            id: spell_id(nth),
            name: format!("Brew {nth}"),
            kind,
            winds,
            aspects,
            tiers,
            printed: None,
        }
    }

    fn tier(&mut self, kind: SpellKind) -> Tier {
        let ((range, needs), words) = self.noting(|author| {
            author.note(kind);
            let needs = author.chance(0.2).then(|| author.pick());
            (author.range(kind), Vec::from_iter(needs))
        });
        let mut effects = vec![Effect::Tell(words)];
        // Most spells do what their kind is for, among other things.
        if self.chance(0.7) {
            effects.extend(self.usual_effect(kind).into_iter().flatten());
        }
        effects.extend(self.effects(Nest::default()));
        let value = if self.slips() { 31 } else { self.value(&[2, 4, 6, 7], &[12, 30]) };
        Tier { value, range, text: "A brew.".into(), needs, who: Vec::new(), effects }
    }

    fn usual_effect(&mut self, kind: SpellKind) -> Option<[Effect; 2]> {
        use EffectDiscriminants::*;
        let usual = match kind {
            SpellKind::Enchantment | SpellKind::Hex => return None,
            SpellKind::Conveyance => [MoveAgain, Flow],
            SpellKind::MagicMissile => [Hits, Push],
            SpellKind::Formulation => [Place, Place],
            SpellKind::Assailment => [Hits, Doppelganger],
            SpellKind::Counterspell => [Dispel, Redirect],
        };
        let usual = self.one_of(&usual);
        Some(self.told(|author| author.effect_of(usual, Nest { depth: 1, ..Nest::default() })))
    }

    fn range(&mut self, kind: SpellKind) -> Range {
        use RangeDiscriminants::*;
        let usual = if kind == SpellKind::Assailment { Combat } else { Inches };
        let range = if self.chance(0.4) { usual } else { self.any() };
        let inches = self.value(&[6.0, 12.0, 24.0], &[1.0, 240.0]);
        match self.note(range) {
            Caster => Range::Caster,
            Combat => Range::Combat,
            Inches => Range::Inches(inches),
            Around => Range::Around(inches),
            WholeTable => Range::WholeTable,
        }
    }

    /// They take a few results of the D66, and leave the others to the built-in rows.
    fn miscast_rows(&mut self) -> Vec<Row> {
        let mut results = self.several(2..=5, Self::result);
        results.sort();
        results.dedup();
        let nest = Nest { miscast: true, ..Nest::default() };
        results.into_iter().map(|result| self.row(vec![result], nest)).collect()
    }

    fn named_table(&mut self) -> Vec<Row> {
        let nest = Nest { depth: 2, miscast: true, ..Nest::default() };
        let mut rows = self.rows(DiceExpr::d6(1), nest);
        rows[0].effects.extend(self.told(|it| it.effect_of(EffectDiscriminants::Summon, nest)));
        rows
    }
}
