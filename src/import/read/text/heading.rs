//! The lines that frame a list's units: headings, its total and its footer.

use super::{
    Line,
    points::{self, Style},
};
use crate::{content::Section, import::words};

/// In English, and then in the builder's other languages, with its misspellings.
const HEADINGS: [(Section, &str, &str); 6] = [
    (
        Section::Characters,
        "characters, named characters, lords, heroes",
        "charaktere, personnages, personajes, personaggi, postacie, 角色",
    ),
    (
        Section::Core,
        "core, core units",
        "kerneinheiten, unités de base, unidades básicas, truppa, jednostki podsawowe, \
         jednostki podstawowe, 核心单位",
    ),
    (
        Section::Special,
        "special, special units",
        "eliteeinheiten, unités spéciales, unidades especiales, speciali, jednostki specialne, \
         jednostki specjalne, 特殊单位",
    ),
    (
        Section::Rare,
        "rare, rare units",
        "seltene einheiten, unités rares, unidades singulares, jednostki rzadkie, 稀有单位",
    ),
    (
        Section::Mercenaries,
        "mercenaries, mercenary units",
        "söldner, mercenaires, mercenarios, mercenari, najemnicy, 佣兵",
    ),
    (
        Section::Allies,
        "allies, allied units",
        "verbündete, alliés, aliados, alleati, sprzymierzeńcy, 盟军",
    ),
];

const FORCES: &str = "main force, open war, grand melee, combined arms, battle march, allied";
const FOREIGN_FOOTERS: &str = "erstellt mit, créé avec, creado con, creato con, stworzone z";

pub enum Frame<'a> {
    Heading {
        section: Section,
        points: Option<u32>,
        is_foreign: bool,
    },
    /// New Recruit's and BattleScribe's heading for a whole army or its allies.
    Force {
        name: &'a str,
    },
    /// It is marked as a heading, of no section that is known.
    Unknown,
    Total {
        points: u32,
        limit: Option<u32>,
    },
    Footer {
        is_a_rosters: bool,
        is_foreign: bool,
    },
}

pub fn frame(line: Line<'_>) -> Option<Frame<'_>> {
    footer(line.text).or_else(|| total(line.text)).or_else(|| heading(line))
}

fn footer(text: &str) -> Option<Frame<'_>> {
    let plain = words::plain(text).replace(' ', "");
    let names = |programs: &[&str]| programs.iter().any(|it| plain.contains(it));
    let is_a_rosters = names(&["newrecruit", "battlescribe"]);
    let is_a_footer =
        is_a_rosters || names(&["oldworldbuilder", "withbattlebuilder", "oldworldranking"]);
    (is_a_footer && !points::are_mentioned(text)).then(|| {
        let is_foreign = words::has_any(text, FOREIGN_FOOTERS);
        Frame::Footer { is_a_rosters, is_foreign }
    })
}

/// `Total: 190 / 200 pts` or `++ Total: [190 pts] ++`.
fn total(text: &str) -> Option<Frame<'_>> {
    let (label, figures) = text.split_at(text.find(|it: char| it.is_ascii_digit())?);
    if !words::is_any(label, "total, total points, points, army total, total cost, grand total") {
        return None;
    }
    let number = |text: &str| Some(points::priced(text.trim_matches([' ', '+', ']', ')', '*']))?.0);
    Some(match figures.split_once('/') {
        Some((points, limit)) => {
            Frame::Total { points: number(points)?, limit: Some(number(limit)?) }
        }
        None => Frame::Total { points: number(figures)?, limit: None },
    })
}

fn heading(line: Line<'_>) -> Option<Frame<'_>> {
    let marks = ['+', '#', '*', '=', '-', ':', ',', '_', ' '];
    let text = line.text.trim_matches(marks);
    let tag = [Style::Square, Style::Round].into_iter().find_map(|it| points::tag(text, it));
    let last = || {
        text.rsplit_once([':', '-'])
            .and_then(|(name, it)| Some((name, points::priced(it.trim())?.0)))
    };
    let priced = tag
        .filter(|it| it.0.end == text.len())
        .map(|(place, points)| (&text[..place.start], points));
    let (name, points) = priced.or_else(last).map_or((text, None), |(name, it)| (name, Some(it)));
    // `Core (25%)` and `Core (3 units)`.
    let plain = words::plain(words::bracketed(name).0);
    let is_among = |names: &str| names.split(", ").any(|it| words::plain(it) == plain);
    let known = HEADINGS.iter().find(|(_, english, others)| is_among(english) || is_among(others));
    match known {
        Some(&(section, english, _)) if line.bullet.is_none() => {
            Some(Frame::Heading { section, points, is_foreign: !is_among(english) })
        }
        _ if line.text.starts_with("# ++")
            || (line.text.starts_with(['#', '+'])
                && !line.text.starts_with("##")
                && words::has_any(name, FORCES))
            || (line.text.starts_with("++") && name.contains('(')) =>
        {
            Some(Frame::Force { name: name.trim_matches(marks) })
        }
        _ if line.text.starts_with("++") || line.text.starts_with("###") => Some(Frame::Unknown),
        _ => None,
    }
}
