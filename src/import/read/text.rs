//! Lists as text: Old World Builder's regular, compact, minimalist and Markdown layouts, and the
//! points-first lines of tournament sites. A paste may have lost its bullets, indents and blank
//! lines, so none of those is relied on where the list has points to go by.

use super::check_game;
use crate::{
    content::{Checked, Flaw, Section, require},
    import::{
        list::{Choice, Format, List, ListedUnit, Role},
        stat_line::{Cell, StatLine},
        words,
    },
};

const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 5000;
const DEEPEST_BRACKETS: usize = 4;

/// How each section's heading begins, in the builder's languages.
const HEADINGS: [(Section, &[&str]); 6] = [
    (
        Section::Characters,
        &["character", "personnage", "charakter", "personaj", "personagg", "bohater"],
    ),
    (Section::Core, &["core", "base", "kern", "básic", "trupp", "podstaw"]),
    (Section::Special, &["special", "spécial", "elite", "especial", "specjal"]),
    (Section::Rare, &["rare", "selten", "singular", "raras", "rzadk"]),
    (Section::Mercenaries, &["mercen", "söldner", "najem"]),
    (Section::Allies, &["alli", "verbünd", "aliad", "allea", "sojusz"]),
];

pub fn read(text: &str) -> Checked<List> {
    let lines = text.lines().map(|line| line.trim_start_matches(['>', ' ']).trim_end()).zip(1..);
    let lines: Vec<_> = lines
        .filter(|(line, _)| line.contains(char::is_alphanumeric) || line.contains([')', ']']))
        .collect();
    require(lines.len() <= MOST_LINES, format!("a list has at most {MOST_LINES} lines"))?;
    if let Some(&(_, nth)) = lines.iter().find(|(line, _)| line.len() > LONGEST_LINE) {
        return Err(Flaw::on_line(nth, format!("longer than the limit of {LONGEST_LINE} bytes")));
    }
    let any = |test: fn(&str) -> bool| lines.iter().any(|(line, _)| test(line));
    let mut reader = Reader {
        list: List { format: Format::Text, ..List::default() },
        priced: any(|line| priced(line).is_some()),
        markdown: any(|line| line.starts_with("###") || line.starts_with("-#")),
        sectioned: any(|line| heading(line).is_some()),
        ..Reader::default()
    };
    let body = reader.header(&lines)?;
    require(
        reader.priced || reader.sectioned || body.len() < lines.len(),
        "this is not an army list from Old World Builder, New Recruit or BattleScribe",
    )?;
    body.iter().for_each(|&(line, nth)| reader.line(line, nth));
    Ok(reader.finish())
}

#[derive(Default)]
struct Reader {
    list: List,
    priced: bool,
    markdown: bool,
    sectioned: bool,
    past_a_heading: bool,
    section: Option<Section>,
    /// What the headings say that their sections cost.
    subtotals: Option<u32>,
    /// The unit being read, and its options so far. They are split only at its end, because the
    /// builder breaks lines at commas even within brackets.
    open: Option<(ListedUnit, Vec<String>)>,
}

impl Reader {
    /// Takes the title and the line that names the game, and returns the lines after them.
    fn header<'a, 'b>(&mut self, lines: &'b [(&'a str, usize)]) -> Checked<&'b [(&'a str, usize)]> {
        let names_the_game = |line: &str| {
            let key = words::key(line);
            (key.starts_with("warhammer") || key.starts_with("the old world"))
                && priced(line).is_none()
        };
        let opening = lines.iter().take_while(|(line, _)| heading(line).is_none()).take(12);
        let games = opening.enumerate().filter(|(_, (line, _))| names_the_game(line));
        let Some((nth, &(line, _))) = games.last() else { return Ok(self.bare_title(lines)) };
        let (game, faction) = line.split_once(',').unwrap_or((line, ""));
        check_game(game)?;
        self.list.faction = faction.to_owned();
        if let Some((&(title, _), before)) = lines[..nth].split_last() {
            let title = title.trim_matches(['#', '=', ' ']);
            let (title, total) =
                tagged(title).map_or((title, None), |(it, total)| (it, Some(total)));
            (self.list.name, self.list.total) = (title.to_owned(), total);
            before.iter().for_each(|&(line, nth)| self.pass_over(line, nth));
        }
        Ok(&lines[nth + 1..])
    }

    /// With no game named, a first line is a title if it alone has its points in brackets.
    fn bare_title<'a, 'b>(&mut self, lines: &'b [(&'a str, usize)]) -> &'b [(&'a str, usize)] {
        let [(first, _), rest @ ..] = lines else { return lines };
        let stands_out = !self.sectioned
            && rest.iter().all(|(line, _)| tagged(line).is_none())
            && rest.iter().any(|(line, _)| priced(line).is_some());
        let Some((title, total)) = tagged(first).filter(|_| stands_out) else { return lines };
        (self.list.name, self.list.total) = (title.to_owned(), Some(total));
        match rest {
            [(faction, _), units @ ..] if priced(faction).is_none() => {
                self.list.faction = (*faction).to_owned();
                units
            }
            _ => rest,
        }
    }

    fn line(&mut self, line: &str, nth: usize) {
        let bare = unbulleted(line);
        if words::has(line, "old world builder") {
            self.close();
            if line.contains('"') && !words::has(line, "created with") {
                self.list.remarks.push(NOT_ENGLISH.to_owned());
            }
        } else if let Some((section, points)) = heading(line) {
            self.close();
            (self.section, self.past_a_heading) = (section, true);
            self.subtotals = points.map(|it| it.saturating_add(self.subtotals.unwrap_or(0)));
        } else if let Some((unit, row)) = self.open.as_mut().map(|it| &mut it.0).zip(stat_row(bare))
        {
            unit.lines.extend(row);
        } else if let Some((unit, choices)) =
            self.open.as_mut().map(|it| &mut it.0).zip(labelled(bare))
        {
            unit.choices.extend(choices);
        } else if self.sectioned && !self.past_a_heading {
            match tagged(line).filter(|_| self.list.name.is_empty()) {
                Some((title, total)) => {
                    (self.list.name, self.list.total) = (title.into(), Some(total))
                }
                None => self.pass_over(line, nth),
            }
        } else if let Some((text, points)) = self.unit_line(line) {
            self.begin(text, points);
        } else if let Some((_, options)) = &mut self.open {
            let wrapped = bare.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
            options.push(wrapped.unwrap_or(bare).to_owned());
        } else if self.list.units.is_empty() && self.list.name.is_empty() && !self.sectioned {
            (self.list.name, self.list.faction) = (line.to_owned(), line.to_owned());
        } else {
            self.pass_over(line, nth);
        }
    }

    fn pass_over(&mut self, line: &str, nth: usize) {
        let line = words::clipped(&words::shown(line), 60);
        self.list
            .remarks
            .push(format!("Line {nth} is not part of a unit, and is left out: {line}"));
    }

    fn unit_line<'a>(&self, line: &'a str) -> Option<(&'a str, u32)> {
        let bare = unbulleted(line);
        let begins_a_unit = match (self.priced, self.markdown) {
            (true, _) => return priced(line),
            (false, true) => bare != line && !line.starts_with("-#") && !bare.starts_with('('),
            (false, false) => bare == line && !line.starts_with('('),
        };
        begins_a_unit.then_some((bare, 0))
    }

    fn begin(&mut self, text: &str, points: u32) {
        self.close();
        // Where there are no sections, a unit's options follow its name on the same line.
        let one_line = text.split_once(',').filter(|_| !self.sectioned);
        let (text, options) = one_line.unwrap_or((text, ""));
        let (models, name) =
            words::counted(text).map_or((None, text), |(count, name)| (Some(count), name));
        let character = match self.section {
            None | Some(Section::Allies | Section::Mercenaries) => None,
            Some(section) => Some(section == Section::Characters),
        };
        let unit = ListedUnit {
            name: name.to_owned(),
            section: self.section,
            character,
            models,
            points,
            ..ListedUnit::default()
        };
        self.open = Some((unit, vec![options.to_owned()]));
    }

    fn close(&mut self) {
        if let Some((mut unit, options)) = self.open.take() {
            let options = options.join(", ");
            unit.choices.extend(words::split(&options, ',').into_iter().map(|it| choice(it, 0)));
            self.list.units.push(unit);
        }
    }

    fn finish(mut self) -> List {
        self.close();
        self.list.total = self.list.total.or(self.subtotals);
        if !self.priced {
            self.list.remarks.push(SECRET.to_owned());
        }
        if !self.sectioned {
            self.list.remarks.push(NO_SECTIONS.to_owned());
        }
        self.list
    }
}

const NOT_ENGLISH: &str = "The list is not in English, so its equipment and rules are not \
    recognised. Export it as JSON, which has the English names.";
const SECRET: &str = "The list has no points, so every unit costs 0 and gives no victory points. \
    Export it with its points, or write each unit's `points` in the army file.";
const NO_SECTIONS: &str = "The list has no sections, so characters were told by their options and \
    troop types, and every other unit counts as Core.";

fn unbulleted(line: &str) -> &str {
    let bare = ["-#", "- ", "* ", "•", "·"].iter().find_map(|bullet| line.strip_prefix(bullet));
    bare.map_or(line, |bare| bare.trim_start_matches([' ', '-']))
}

/// A number of points, with or without a separator of thousands.
fn amount(text: &str) -> Option<u32> {
    let digits: String = text.chars().filter(|letter| !", .'".contains(*letter)).collect();
    digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']))
}

/// Splits `Name [90 pts]`, whatever the language of `pts`.
fn tagged(line: &str) -> Option<(&str, u32)> {
    let (text, tag) = line.trim_end_matches([',', ' ', '*']).strip_suffix(']')?.rsplit_once('[')?;
    let (number, unit) = tag.split_at(tag.find(char::is_alphabetic).unwrap_or(tag.len()));
    let in_points =
        !unit.trim().contains(' ') && (unit.starts_with(['p', 'P']) || !unit.is_ascii());
    Some((text.trim(), amount(number).filter(|_| in_points)?))
}

/// A unit's line without its points, and those.
fn priced(line: &str) -> Option<(&str, u32)> {
    let last = || line.rsplit_once(" - ").and_then(|(text, it)| Some((text, amount(it)?)));
    let first = || line.split_once(" - ").and_then(|(it, text)| Some((text, amount(it)?)));
    let bare = unbulleted(line);
    tagged(bare).or_else(|| last().or_else(first).filter(|_| bare == line))
}

/// A heading's section, if that is known, and its points.
fn heading(line: &str) -> Option<(Option<Section>, Option<u32>)> {
    let text = line.trim_matches(['+', '#', '*', ' ']);
    let (text, points) = tagged(text).map_or((text, None), |(text, points)| (text, Some(points)));
    let text = words::plain(text);
    let named = HEADINGS.iter().find(|(_, stems)| {
        text.split(' ').any(|word| stems.iter().any(|stem| word.starts_with(stem)))
    });
    let section = named.map(|&(section, _)| section);
    // A chat that shows Markdown as headings loses the marks when it is copied.
    let unmarked = section.is_some_and(|section| {
        unbulleted(line) == line
            && text.trim_end_matches(" units") == section.to_string().to_lowercase()
    });
    (line.starts_with("++") || line.starts_with("###") || unmarked).then_some((section, points))
}

/// `[Name] M(4) WS(3) ...`, with the cells in their usual order. The inner none is a blank row.
fn stat_row(line: &str) -> Option<Option<StatLine>> {
    let named = line.strip_prefix('[').and_then(|it| it.split_once(']'));
    let (name, rest) = named.unwrap_or(("", line));
    let rest = rest.replace("( )", "()");
    let cell = |word: &str| Some(Cell::read(word.split_once('(')?.1.strip_suffix(')')?));
    let cells: Vec<_> = rest.split_whitespace().map(cell).collect::<Option<_>>()?;
    let cells: [Cell; 9] = cells.try_into().ok()?;
    Some((cells != [Cell::Dash; 9]).then(|| StatLine::new(name, cells)))
}

/// `Special Rules: ...` or `Note: ...`.
fn labelled(line: &str) -> Option<Vec<Choice>> {
    let (label, text) = line.split_once(':').filter(|(label, _)| label.len() < 30)?;
    let text = text.trim_matches(['_', '*', ' ']);
    if words::has(label, "special rules") {
        return Some(
            words::split(text, ',').into_iter().map(|it| Choice::new(Role::Rule, it)).collect(),
        );
    }
    words::has(label, "note")
        .then(|| vec![Choice { text: text.to_owned(), ..Choice::new(Role::Note, "Note") }])
}

/// `2x Name [Part + Part] [Book p. 12]`.
fn choice(text: &str, depth: usize) -> Choice {
    let counted = words::counted(text).filter(|_| {
        !text.split(' ').next().is_some_and(|it| it.ends_with(|it: char| it.is_ascii_digit()))
    });
    let (count, mut name) = counted.map_or((None, text), |(count, name)| (Some(count), name));
    let is_page =
        |inner: &str| inner.contains("p. ") && inner.ends_with(|it: char| it.is_ascii_digit());
    if let Some((before, inner)) = name.strip_suffix(']').and_then(|it| it.rsplit_once('['))
        && is_page(inner)
    {
        name = before.trim();
    }
    let nested = name.strip_suffix(']').and_then(|it| it.split_once('['));
    let (name, parts) = nested.filter(|_| depth < DEEPEST_BRACKETS).unwrap_or((name, ""));
    let parts = words::split(parts, '+').into_iter().flat_map(|it| words::split(it, ','));
    let parts = parts.map(|part| choice(part, depth + 1)).collect();
    Choice { count, parts, ..Choice::new(Role::Option, name.trim()) }
}
