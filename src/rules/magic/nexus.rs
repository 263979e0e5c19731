//! The places and persons that the Winds gather round (WIND-NEXUS). They are derived afresh
//! whenever they are asked for, so they follow terrain and wizards as these move.

use strum::IntoEnumIterator;

use crate::{
    content::{Change, HouseRule, Lore, RuleId, Spell, Tag, Terrain, Wind},
    geometry::{Facing, Shape, TOLERANCE},
    rules::{Id, Table, Unit, Well, rule},
};

const ARCHMAGE: u8 = 4;
/// From this round the dead make the whole table a nexus of Shyish.
const DUSK: u8 = 4;
/// Terrain this many inches from anything built is wild.
const WILDERNESS: f64 = 27.0;
const TALL: f64 = 5.0;
/// So many buildings, each within so many inches of the next, make alleys.
const ALLEYS: (usize, f64) = (3, 3.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Nexus {
    pub name: String,
    pub winds: Vec<Wind>,
    /// What its reach is measured from. With nothing, it is the whole table.
    pub ground: Vec<Shape>,
    /// The wizard that it is.
    pub wizard: Option<Id>,
}

impl Nexus {
    /// The inches within which a wizard draws on it.
    pub const REACH: f64 = 3.0;
    pub const POINTS: u8 = 2;

    fn new(name: impl Into<String>, winds: Vec<Wind>, ground: Vec<Shape>) -> Self {
        Self { name: name.into(), winds, ground, wizard: None }
    }

    /// Whether its points can pay for a spell, in any of its aspects.
    pub fn feeds(&self, spell: &Spell) -> bool {
        spell.every_wind().any(|wind| self.winds.contains(&wind))
    }

    pub fn is_of_every_wind(&self) -> bool {
        Wind::iter().all(|wind| self.winds.contains(&wind))
    }

    /// Where the manual explains it.
    pub fn rule(&self) -> RuleId {
        RuleId::new(match self.winds[..] {
            _ if self.is_of_every_wind() => "WIND-NEXUS-ALL",
            [Wind::Aqshy] => "WIND-NEXUS-AQSHY",
            [Wind::Shyish] => "WIND-NEXUS-SHYISH",
            [Wind::Ghur] => "WIND-NEXUS-GHUR",
            [Wind::Chamon] => "WIND-NEXUS-CHAMON",
            [Wind::Hysh] => "WIND-NEXUS-HYSH",
            [Wind::Ulgu] => "WIND-NEXUS-ULGU",
            [Wind::Ghyran] => "WIND-NEXUS-GHYRAN",
            [Wind::Azyr] => "WIND-NEXUS-AZYR",
            [Wind::Dhar] => "WIND-NEXUS-DHAR",
            [Wind::Qhaysh] => "WIND-NEXUS-QHAYSH",
            [Wind::Chaos] => "WIND-NEXUS-CHAOS",
            [Wind::Waaagh] => "WIND-NEXUS-WAAAGH",
            _ => return rule::WIND_NEXUS,
        })
    }

    fn is_within(&self, inches: f64, shape: &Shape) -> bool {
        self.ground.is_empty() || self.ground.iter().any(|it| it.within(inches, shape))
    }

    pub(super) fn well(self) -> Well {
        Well { name: self.name, winds: self.winds, points: Self::POINTS }
    }
}

/// Every nexus on the table.
pub fn nexi(table: &Table) -> Vec<Nexus> {
    let everywhere = [
        (table.status.clock.round >= DUSK, "The fallen", Wind::Shyish),
        (table.scenario.terms.mountains, "The mountains", Wind::Azyr),
    ];
    let everywhere = everywhere.into_iter().filter(|&(holds, ..)| holds);
    let mut nexi = landmarks(table);
    nexi.extend(alleys(table));
    nexi.extend(upsurges(table));
    nexi.extend(archmages(table));
    nexi.extend(everywhere.map(|(_, name, wind)| Nexus::new(name, vec![wind], Vec::new())));
    nexi
}

/// Those that a wizard would draw on by channelling now.
pub fn nexi_near(table: &Table, wizard: &Unit) -> Vec<Nexus> {
    let (base, own) = (wizard.footprint(), wizard.image_of.unwrap_or(wizard.id));
    let counts = |it: &Nexus| it.wizard != Some(own) || table.scenario.plays(HouseRule::OwnNexus);
    let mut near = nexi(table);
    near.retain(|nexus| counts(nexus) && nexus.is_within(Nexus::REACH, &base));
    let sky = || Nexus::new("The open sky", vec![Wind::Azyr], vec![base]);
    near.extend(table.flight(wizard).map(|_| sky()));
    near
}

/// The name and bearing of the closest nexus of a template's winds, unless it is on one
/// (WIND-EDGE-SPIRIT).
pub fn lure(table: &Table, effect: Id) -> Option<(String, Facing)> {
    let (form, source) = (&table.template(effect)?.form, &table.lasting(effect)?.source);
    let winds = table.scenario.spell(&source.rule)?.winds(source.casting?.aspect);
    let mut nexi = nexi(table);
    nexi.retain(|nexus| nexus.winds.iter().any(|wind| winds.contains(wind)));
    if nexi.iter().any(|nexus| form.shapes().iter().any(|part| nexus.is_within(0.0, part))) {
        return None;
    }
    let grounds = nexi.iter().flat_map(|nexus| nexus.ground.iter().map(move |it| (nexus, it)));
    let (nexus, ground) = grounds.min_by(|a, b| form.gap(a.1).total_cmp(&form.gap(b.1)))?;
    Some((nexus.name.clone(), Facing::along(ground.nearest(form.centre()) - form.centre())))
}

fn terrain<'a>(table: &Table<'a>) -> impl Iterator<Item = &'a Terrain> {
    table.features.iter().map(|feature| &feature.terrain)
}

fn gathers(piece: &Terrain, wind: Wind) -> bool {
    let tags: &[_] = match wind {
        Wind::Aqshy => &[Tag::Burning],
        Wind::Shyish => &[Tag::Ruin, Tag::Graveyard, Tag::CharnelPit],
        Wind::Chamon => &[Tag::Metal],
        Wind::Hysh => &[Tag::Desert],
        Wind::Ulgu => &[Tag::Swamp],
        Wind::Ghyran => &[Tag::Forest, Tag::River, Tag::Farmland],
        Wind::Dhar => &[Tag::CharnelPit, Tag::Atrocity],
        Wind::Qhaysh => &[Tag::Waystone],
        Wind::Chaos => &[Tag::ChaosIdol],
        Wind::Waaagh => &[Tag::GreenIdol],
        Wind::Ghur | Wind::Azyr => &[],
    };
    tags.iter().chain([&Tag::Sorcerous]).any(|&tag| piece.is(tag))
        || (wind == Wind::Azyr && piece.height() > TALL)
}

/// Pieces that share a name are one feature, and so one nexus.
fn landmarks(table: &Table) -> Vec<Nexus> {
    let built: Vec<_> = terrain(table).filter(|it| it.is(Tag::Built)).map(Terrain::shape).collect();
    let firsts = terrain(table).enumerate();
    let firsts =
        firsts.filter(|&(nth, it)| terrain(table).take(nth).all(|old| old.name != it.name));
    let features = firsts.map(|(_, first)| {
        let pieces = || terrain(table).filter(|piece| piece.name == first.name);
        let ground: Vec<_> = pieces().map(Terrain::shape).collect();
        let is_remote =
            |it: &Shape| built.iter().all(|wall| wall.gap(it) >= WILDERNESS - TOLERANCE);
        let wild = ground.iter().all(is_remote);
        let winds = Wind::iter()
            .filter(|&wind| (wild && wind == Wind::Ghur) || pieces().any(|it| gathers(it, wind)));
        Nexus::new(&first.name, winds.collect(), ground)
    });
    features.filter(|nexus| !nexus.winds.is_empty()).collect()
}

fn alleys(table: &Table) -> impl Iterator<Item = Nexus> {
    let mut clusters: Vec<Vec<&Terrain>> = Vec::new();
    for building in terrain(table).filter(|piece| piece.kind.is_building()) {
        let is_near = |other: &&Terrain| other.shape().within(ALLEYS.1, &building.shape());
        let linked = clusters.extract_if(.., |cluster| cluster.iter().any(is_near));
        let cluster = linked.flatten().chain([building]).collect();
        clusters.push(cluster);
    }
    clusters.into_iter().filter(|cluster| cluster.len() >= ALLEYS.0).map(|cluster| {
        let ground = cluster.iter().map(|building| building.shape()).collect();
        Nexus::new(format!("The alleys by {}", cluster[0].name), vec![Wind::Ulgu], ground)
    })
}

/// MISCAST-64.
fn upsurges(table: &Table) -> impl Iterator<Item = Nexus> {
    table.templates.iter().filter_map(|template| {
        let lasting = table.lasting(template.id)?;
        let own = lasting.changes.iter().find_map(|change| match change {
            Change::Nexus(winds) => Some(winds),
            _ => None,
        })?;
        let lore =
            table.wizard(lasting.source.wizard).and_then(|it| table.scenario.lores.get(&it.lore));
        let listed = || lore.into_iter().flat_map(Lore::all).flat_map(Spell::every_wind);
        let winds =
            Wind::iter().filter(|wind| own.contains(wind) || listed().any(|it| it == *wind));
        Some(Nexus::new(&lasting.source.name, winds.collect(), template.form.shapes()))
    })
}

/// A wizard's mirror images are one nexus between them.
fn archmages(table: &Table) -> impl Iterator<Item = Nexus> {
    let mighty = table.wizards.iter().filter(|wizard| wizard.level >= ARCHMAGE);
    mighty.filter_map(|wizard| {
        let unit = table.any_unit(wizard.id).filter(|unit| unit.image_of.is_none())?;
        let selves = table.selves(unit.id).into_iter().filter_map(|id| table.unit(id));
        let nexus =
            Nexus::new(&*unit.name, Wind::iter().collect(), selves.map(Unit::footprint).collect());
        (!nexus.ground.is_empty()).then_some(Nexus { wizard: Some(unit.id), ..nexus })
    })
}
