//! The limits on a scenario: its terms, and whether its armies fit its table.

use std::fmt;

use super::{
    book, each, field_within, force, lore, lore_references, magic::is_d66, miscast_references,
    miscasts, name, named, text, within,
};
use crate::{
    content::{
        At, Checked, Flaw, Force, FormationKind, Lore, Muster, Opening, Post, SKIRMISH_GAP,
        Scenario, Side, Special, Spell, SubPhase, Terms, Terrain, all, require,
    },
    geometry::{Point, Vector, inches},
};

/// The longest side of a table.
pub const MOST_INCHES: f64 = 240.0;
pub const MOST_LORES: usize = 48;
pub const MOST_ROUNDS: u8 = 30;
pub const MOST_WINDS: u8 = 9;
/// Of a scenario with all its content. A battle's file must hold that several times over.
const MOST_MEBIBYTES: usize = 32;

pub fn scenario(scenario: &Scenario) -> Checked {
    let Scenario { lores, miscasts: table, daemons, .. } = scenario;
    within("the number of lores", lores.len(), 0..=MOST_LORES)?;
    let spells = || lores.values().flat_map(Lore::all);
    let twins = spells().map(|spell| {
        let shares =
            |other: &Spell| other.forms().any(|it| spell.forms().any(|own| own.id == it.id));
        require(
            spells().filter(|other| shares(other)).all(|other| other == spell),
            format_args!("two lores have different spells with the id `{}`", spell.id),
        )
    });
    let terms = terms(&scenario.terms).at_field("terms");
    let army = |side, army: &Force| {
        force(army, lores)?;
        super::detachments(army)?;
        if terms.is_ok() { deployment(&scenario.terms, side, army) } else { Ok(()) }
    };
    all([
        name(&scenario.name).at_field("name"),
        text(&scenario.description).at_field("description"),
        terms.clone(),
        all([miscasts(table), miscast_references(table, daemons)]).at_field("miscasts"),
        book(daemons).at_field("daemons"),
        each("lore", lores.values(), |it| all([lore(it), lore_references(it, table, daemons)])),
        all(twins),
        army(Side::Red, &scenario.red).at_field("red"),
        army(Side::Blue, &scenario.blue).at_field("blue"),
    ])?;
    storable(scenario)
}

/// A battle too large to save is refused before it begins.
fn storable(scenario: &Scenario) -> Checked {
    let mut bytes = ByteCount(0);
    ron::ser::to_writer(&mut bytes, scenario)
        .map_err(|error| Flaw::new(format!("the battle could not be saved: {error}")))?;
    require(
        bytes.0 <= MOST_MEBIBYTES << 20,
        format_args!(
            "the battle is too large for its file: its armies and other content come to {} MiB, \
             and the limit is {MOST_MEBIBYTES}; every unit stores its own `reminders`, so shorten \
             those or field fewer units",
            bytes.0.div_ceil(1 << 20)
        ),
    )
}

struct ByteCount(usize);

impl fmt::Write for ByteCount {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

pub fn terms(terms: &Terms) -> Checked {
    let table = all([
        within("the table's width", terms.table.0, 12.0..=MOST_INCHES).via("table"),
        within("the table's depth", terms.table.1, 12.0..=MOST_INCHES).via("table"),
    ]);
    // A battle that opens in mid-turn has no zones, so the usual gap must not stop it.
    let widest_gap = if terms.opening.is_some() { MOST_INCHES } else { terms.table.1 / 2.0 - 2.0 };
    let on_the_table = || {
        within("the number of `terrain` features", terms.terrain.len(), 0..=100).via("terrain")?;
        let features =
            each("terrain", &terms.terrain, |feature| terrain(terms, feature)).via("terrain");
        all([field_within("zone_gap", terms.zone_gap, 0.0..=widest_gap), features])
    };
    let pinned = terms.pinned.iter().map(|(purpose, faces)| {
        let sides = terms.magic.highest_face(*purpose);
        within("the number of dice", faces.len(), 0..=1000)
            .and_then(|()| faces.iter().try_for_each(|&face| within("a face", face, 1..=sides)))
            .at(format_args!("pinned {purpose:?}"))
            .via("pinned")
    });
    all([
        table.and_then(|()| on_the_table()),
        field_within("rounds", terms.rounds, 1..=MOST_ROUNDS),
        super::caster::omens(terms).at_field("omens"),
        terms.opening.map_or(Ok(()), opening).at_field("opening"),
        all(pinned),
    ])
}

pub fn terrain(terms: &Terms, terrain: &Terrain) -> Checked {
    all([feature(terrain), on_table(terms, terrain.at).via("at")])
}

pub fn feature(feature: &Terrain) -> Checked {
    all([
        name(&feature.name).via("name"),
        within("its width", feature.size.0, 0.25..=MOST_INCHES).via("size"),
        within("its depth", feature.size.1, 0.25..=MOST_INCHES).via("size"),
        within("its height", feature.height(), 0.0..=24.0).via("height"),
    ])
}

fn opening(opening: Opening) -> Checked {
    require(opening.side != Side::Neutral, "`side` must be Red or Blue").via("side")?;
    require(opening.sub_phase >= SubPhase::StartOfTurn, "`sub_phase` must be part of a turn")
        .via("sub_phase")?;
    require(opening.miscast.is_none_or(is_d66), "`miscast` must be a result of a D66")
        .via("miscast")?;
    field_within("winds", opening.winds, 0..=MOST_WINDS)
}

fn on_table(terms: &Terms, at: Point) -> Checked {
    let (at, half) = (at.vector(), Vector::from(terms.table) / 2.0);
    within("x, measured from the table's centre,", at.x, -half.x..=half.x)?;
    within("y, measured from the table's centre,", at.y, -half.y..=half.y)
}

fn deployment(terms: &Terms, side: Side, army: &Force) -> Checked {
    let (width, depth) = terms.table;
    let depth = if terms.opening.is_some() { depth } else { depth / 2.0 - terms.zone_gap };
    let area: f64 = army.units.iter().map(|unit| tray(unit).element_product()).sum();
    let units = army.units.iter().map(|unit| {
        let size = tray(unit);
        let fits = require(
            size.x <= width && size.y <= depth,
            format_args!(
                "it is {:.1}\" wide and {:.1}\" deep, and has {width}\" by {depth}\" to deploy in; \
                 change its `files`",
                size.x, size.y
            ),
        );
        fits.and_then(|()| post(terms, side, army, unit).at("ready"))
            .at(unit.name())
            .via(unit.name())
    });
    all(units)?;
    require(area <= width * depth, "the army covers more ground than it has to deploy in")
}

pub(super) fn tray(unit: &Muster) -> Vector {
    let (models, (width, depth)) = (unit.entry.models, unit.profile.base);
    let files = unit.entry.files.min(models);
    let gap = if unit.profile.formation == FormationKind::Skirmish { SKIRMISH_GAP } else { 0.0 };
    let cells = Vector::new(files.into(), models.div_ceil(files).into());
    cells * (Vector::new(inches(width), inches(depth)) + gap) - gap
}

fn post(terms: &Terms, side: Side, army: &Force, unit: &Muster) -> Checked {
    match &unit.post {
        None => Ok(()),
        Some(Post::InAmbush) => require(
            unit.profile.rules.contains(&Special::Ambushers),
            "only Ambushers can wait `InAmbush`",
        ),
        Some(Post::With(host)) => {
            require(unit.profile.character, "only a character can stand `With` a unit")?;
            let host = &army.units[named(army, host)?];
            require(!host.profile.character, "characters cannot join each other")
        }
        Some(Post::At(pose)) => place(terms, side, pose.at),
    }
}

/// Whether a ready deployment may put a unit there.
pub fn place(terms: &Terms, side: Side, at: Point) -> Checked {
    on_table(terms, at)?;
    let (gap, edge) = (terms.zone_gap, terms.table.1 / 2.0);
    let zone = if side == Side::Red { -edge..=-gap } else { gap..=edge };
    match terms.opening {
        Some(_) => Ok(()),
        None => within("y, to be in its deployment zone,", at.vector().y, zone),
    }
}
