//! A lesson for every spell and miscast, made from what the content says of it.

mod miscast;
mod sequel;
mod spell;
mod staging;

use super::{
    Lesson, Listing, Subject, Variant,
    script::{Setting, Step},
};
use crate::{
    content::{
        Checked, Entry, FileError, Flaw, Kind, Library, Post, Row, RuleId, Scenario, Spell,
        SpellKind, SubPhase,
    },
    geometry::{Facing, Pose},
    rules::Id,
};

const WIZARD: Id = Id(0);
const SWORDSMEN: Id = Id(1);
const ARCHERS: Id = Id(2);
const SHAMAN: Id = Id(3);
const ORCS: Id = Id(4);
const GOBLINS: Id = Id(5);

/// The content that lessons draw on.
pub struct Sources {
    /// It has every lore, and its armies and terms are to be replaced.
    pub bare: Scenario,
}

/// A spell, and the key of its lore.
#[derive(Clone, Copy)]
struct Known<'a> {
    lore: &'a str,
    spell: &'a Spell,
    /// It is a printed spell that has an id of its own.
    is_printed: bool,
}

impl Sources {
    pub fn gather(library: &Library) -> Result<Self, FileError> {
        let lores =
            library.ids(Kind::Lore).into_iter().map(|id| Ok((id.clone(), library.lore(&id)?)));
        let lores = lores.collect::<Result<_, FileError>>()?;
        Ok(Self { bare: Scenario { lores, ..library.scenario("first-battle")? } })
    }

    pub fn listings(&self) -> impl Iterator<Item = Listing> {
        let spells = self.spells().map(|known| spell::listing(known, self));
        spells
            .chain(self.miscasts().map(|(id, row)| miscast::listing(id, row, &self.bare.miscasts)))
    }

    pub fn perform(&self, listing: &Listing, variant: Variant) -> Checked<Lesson> {
        let is_it = |id: &RuleId| listing.rules.first() == Some(id);
        let lesson = match listing.subject {
            Subject::Spells => self
                .spells()
                .find(|known| is_it(&known.spell.id))
                .map(|known| spell::perform(self, listing, known, variant)),
            _ => self
                .miscasts()
                .find(|(id, _)| is_it(id))
                .map(|(_, row)| miscast::perform(self, listing, row, variant)),
        };
        lesson.unwrap_or_else(|| Err(Flaw::new("there is no such spell or miscast")))
    }

    fn spells(&self) -> impl Iterator<Item = Known<'_>> {
        let lores = self.bare.lores.iter();
        let tiered = lores.flat_map(|(key, lore)| lore.all().map(move |spell| (&key[..], spell)));
        tiered.flat_map(|(lore, spell)| {
            let apart = spell.in_print().filter(|it| it.id != spell.id);
            let apart = apart.map(|spell| Known { lore, spell, is_printed: true });
            std::iter::once(Known { lore, spell, is_printed: false }).chain(apart)
        })
    }

    /// A row with no id of its own is known by its first result.
    fn miscasts(&self) -> impl Iterator<Item = (RuleId, &Row)> {
        self.bare.miscasts.rows.iter().filter_map(|row| {
            let numbered = RuleId::from(format!("MISCAST-{}", row.on.first()?));
            Some((row.id.clone().unwrap_or(numbered), row))
        })
    }

    /// The id of the row that a name such as `miscast-13` falls in, since a row may span results.
    pub fn miscast_named(&self, name: &str) -> Option<RuleId> {
        let result = name.to_lowercase().strip_prefix("miscast-")?.parse().ok()?;
        self.miscasts().find(|(_, row)| row.on.contains(&result)).map(|(id, _)| id)
    }

    /// A plain spell, for a lesson about something else.
    fn missile(&self) -> Checked<Known<'_>> {
        let missiles =
            self.spells().filter(|it| it.spell.kind == SpellKind::MagicMissile && !it.is_printed);
        let plainest = missiles.min_by_key(|known| known.spell.id.as_str() != "BATTLE-BLAST");
        plainest.ok_or_else(|| Flaw::new("this lesson needs a Magic Missile, and no lore has one"))
    }
}

/// A wizard and two regiments a side, their fronts so many inches apart.
fn lines(opens: SubPhase, gap: f64, [wizard, shaman]: [Entry; 2], joined: bool) -> Setting {
    let red = |x: f64| Post::At(Pose::new((x, -gap / 2.0), Facing::NORTH));
    let blue = |x: f64| Post::At(Pose::new((x, gap / 2.0), Facing::SOUTH));
    let (wizards_post, swordsmen) = if joined {
        (Post::With("Swordsmen".to_owned()), troops("swordsmen", 14))
    } else {
        (red(4.0), troops("swordsmen", 15))
    };
    Setting {
        opens: Some(opens),
        red: vec![(wizard, wizards_post), (swordsmen, red(0.0)), (troops("archers", 10), red(8.0))],
        blue: vec![
            (shaman, blue(-4.0)),
            (troops("orcs", 20), blue(2.0)),
            (troops("goblin-archers", 10), blue(9.0)),
        ],
        ..Setting::default()
    }
}

fn troops(profile: &str, models: u16) -> Entry {
    Entry { profile: profile.to_owned(), models, files: models.min(5), ..Entry::default() }
}

fn caster(profile: &str, known: Known) -> Entry {
    Entry {
        lore: Some(known.lore.to_owned()),
        spells: vec![known.spell.id.clone()],
        ..troops(profile, 1)
    }
}

fn say(caption: impl Into<String>) -> Step {
    Step { say: caption.into(), ..Step::default() }
}
