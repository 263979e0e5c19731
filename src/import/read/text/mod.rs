//! Lists as text. A paste may have lost its bullets, indents and blank lines, so none of those is
//! relied on where the list has points to go by. Within the list, every line must be understood.

mod detail;
mod heading;
mod points;
mod title;
mod unit_line;

use detail::Detail;
use heading::{Frame, frame};
use points::Style;

use super::Knows;
use crate::{
    content::{Checked, Flaw, Section, check, require},
    import::{
        list::{Choice, Format, List, ListedUnit, Role},
        words,
    },
};

const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 5000;

const NOT_A_LIST: &str = "this is not an army list from Old World Builder, New Recruit, Battle \
    Builder, BattleScribe or a tournament";
const SECRET: &str = "The list has no points, so every unit costs 0 and gives no victory points. \
    Export it with its points, or write each unit's `points` in the army file.";

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// Without a chat's quoting, or its bullet.
    text: &'a str,
    bullet: Option<&'static str>,
}

impl<'a> Line<'a> {
    fn of(line: &'a str, number: usize) -> Self {
        let line = line.trim_start_matches(['>', ' ']).trim_end();
        let bullets = ["-#", "- ", "* ", "•", "◦", "·", ". "];
        let bullet = bullets.into_iter().find(|bullet| line.starts_with(bullet));
        let mut text = line;
        while let Some(rest) = bullets.iter().find_map(|bullet| text.strip_prefix(bullet)) {
            text = rest.trim_start();
        }
        Self { number, text, bullet }
    }

    fn refusal(self, cause: &str) -> Flaw {
        let text = words::clipped(&words::shown(self.text), 60);
        Flaw::on_line(self.number, format!("`{text}` {cause}; correct the line, or remove it"))
    }

    fn is_not_understood(self) -> Flaw {
        self.refusal("is not a unit, a heading or a unit's option")
    }

    /// For what a chat has before or after a list.
    fn pass_over(self, list: &mut List) {
        let (number, text) = (self.number, words::clipped(&words::shown(self.text), 60));
        list.remarks.push(format!("Line {number} is not part of a unit, and is left out: {text}"));
    }
}

pub fn read(text: &str, knows: Knows) -> Checked<List> {
    let text = text.replace('：', ":");
    let lines = text.lines().zip(1..).map(|(line, number)| Line::of(line, number));
    let has_substance =
        |it: &Line| it.text.contains(char::is_alphanumeric) || it.text.contains([')', ']']);
    let lines: Vec<_> = lines.filter(has_substance).collect();
    require(lines.len() <= MOST_LINES, format!("a list has at most {MOST_LINES} lines"))?;
    if let Some(line) = lines.iter().find(|line| line.text.len() > LONGEST_LINE) {
        let cause = format!("longer than the limit of {LONGEST_LINE} bytes");
        return Err(Flaw::on_line(line.number, cause));
    }
    let style = Style::of(&lines);
    let mut list = List { format: format(style, &lines), ..List::default() };
    let body = title::read(&lines, style, knows, &mut list)?;
    let has_headings = body.iter().any(|it| matches!(frame(*it), Some(Frame::Heading { .. })));
    if style.is_none() && !has_headings && body.len() == lines.len() {
        return Err(lines
            .first()
            .map_or(Flaw::new(NOT_A_LIST), |it| Flaw::on_line(it.number, NOT_A_LIST)));
    }
    let mut reader = Reader {
        list,
        style,
        knows,
        has_headings,
        is_markdown: body.iter().any(|it| it.text.starts_with("###") || it.bullet == Some("-#")),
        marks_options: body.iter().any(|it| it.bullet.is_some() || it.text.starts_with('(')),
        section: None,
        is_allied: false,
        subtotals: None,
        open: None,
        has_ended: false,
    };
    body.iter().try_for_each(|&line| reader.line(line))?;
    reader.finish()
}

fn format(style: Option<Style>, lines: &[Line]) -> Format {
    let is_a_rosters = |line: &Line| {
        matches!(frame(*line), Some(Frame::Footer { is_a_rosters: true, .. }))
            || (["]:", " - ["].iter().any(|it| line.text.contains(it))
                && points::tag(line.text, Style::Square).is_some())
    };
    // The builder's minimalist layout has bare figures.
    let is_typed = |line: &Line| {
        points::split(line.text, Style::Last).is_some() && points::are_mentioned(line.text)
    };
    match style {
        Some(Style::First) => Format::TournamentText,
        Some(Style::Last) if lines.iter().any(is_typed) => Format::TournamentText,
        Some(Style::Round) => Format::BattleBuilderText,
        Some(Style::Square) if lines.iter().any(is_a_rosters) => Format::RosterText,
        _ => Format::BuilderText,
    }
}

struct Reader<'a> {
    list: List,
    /// None for a list that keeps its points secret.
    style: Option<Style>,
    knows: Knows<'a>,
    has_headings: bool,
    is_markdown: bool,
    /// Its options still have their bullets or brackets, so a line with neither is not one.
    marks_options: bool,
    section: Option<Section>,
    /// The headings are those of an allied force.
    is_allied: bool,
    /// What the headings say that their sections cost.
    subtotals: Option<u32>,
    open: Option<OpenUnit<'a>>,
    /// Its footer or its total has been read.
    has_ended: bool,
}

struct OpenUnit<'a> {
    unit: ListedUnit,
    line: Line<'a>,
    /// They are split only at the unit's end, because the builder breaks lines at commas even
    /// within brackets.
    options: Vec<String>,
    /// How many brackets those leave open.
    depth: usize,
    /// The last line was a note, which may run on.
    is_in_a_note: bool,
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Line<'a>) -> Checked {
        let total = points::priced(line.text).filter(|&(_, has_a_unit)| has_a_unit);
        if let Some(frame) =
            frame(line).or(total.map(|(points, _)| Frame::Total { points, limit: None }))
        {
            self.close()?;
            return self.take_frame(frame, line);
        }
        if self.has_ended {
            if points::are_mentioned(line.text)
                || self.unit_line(line).is_some_and(|it| it.1.points > 0)
            {
                return Err(line.refusal("comes after the end of the list"));
            }
            line.pass_over(&mut self.list);
            return Ok(());
        }
        let format = self.list.format;
        if let Some(open) = &mut self.open
            && let Some(detail) = detail::read(line, format)
        {
            open.is_in_a_note = matches!(detail, Detail::Note(_));
            match detail {
                Detail::Stats(row) => open.unit.lines.extend(row),
                Detail::Choices(choices) => open.unit.choices.extend(choices),
                Detail::Note(text) => {
                    open.unit.choices.push(Choice { text, ..Choice::new(Role::Note, "Note") });
                }
            }
            self.list.is_foreign |= detail::is_foreign(line);
            return Ok(());
        }
        match self.unit_line(line) {
            Some((options, unit)) => {
                self.close()?;
                let open =
                    OpenUnit { unit, line, options: Vec::new(), depth: 0, is_in_a_note: false };
                self.open.insert(open).add(&options);
                Ok(())
            }
            None => self.option_line(line),
        }
    }

    fn take_frame(&mut self, frame: Frame, line: Line) -> Checked {
        match frame {
            Frame::Heading { section, points, is_foreign } => {
                if self.has_ended {
                    return Err(line.refusal("comes after the end of the list"));
                }
                self.section = Some(section);
                self.subtotals = points.map(|it| it.saturating_add(self.subtotals.unwrap_or(0)));
                self.list.is_foreign |= is_foreign;
            }
            Frame::Force { name } => {
                (self.section, self.is_allied) = (None, words::has_any(name, "allies, allied"));
            }
            Frame::Unknown => return Err(line.refusal("is not the heading of any section")),
            Frame::Total { points, limit } => {
                (self.list.total, self.list.limit) = (Some(points), limit.or(self.list.limit));
                self.has_ended |= !self.list.units.is_empty();
            }
            Frame::Footer { is_foreign, .. } => {
                self.list.is_foreign |= is_foreign;
                self.has_ended |= !self.list.units.is_empty();
            }
        }
        Ok(())
    }

    /// The options on the line, and the unit.
    fn unit_line(&self, line: Line) -> Option<(String, ListedUnit)> {
        let is_within_a_unit = self.open.as_ref().is_some_and(|it| it.line.bullet.is_none());
        let is_wrapped = line.text.starts_with('(') || line.bullet == Some("-#");
        let (text, points) = match self.style {
            Some(Style::Square) if self.list.format == Format::BuilderText => {
                points::split(line.text, Style::Square)?
            }
            Some(_) if line.bullet.is_some() && is_within_a_unit => return None,
            Some(style) => points::split(line.text, style)?,
            None if is_wrapped || line.bullet.is_some() != self.is_markdown => return None,
            None if self.open.as_ref().is_some_and(OpenUnit::runs_on) => return None,
            None => (line.text.to_owned(), 0),
        };
        // Under headings, the builder puts options on lines of their own.
        let stands_alone = self.list.format == Format::BuilderText
            && self.has_headings
            && self.style != Some(Style::Last);
        let (options, unit) = unit_line::read(&text, stands_alone, self.knows)?;
        let character = match self.section {
            None | Some(Section::Allies | Section::Mercenaries) => None,
            Some(section) => Some(section == Section::Characters),
        };
        let section = if self.is_allied { Some(Section::Allies) } else { self.section };
        Some((options, ListedUnit { section, character, points, ..unit }))
    }

    fn option_line(&mut self, line: Line) -> Checked {
        let is_the_builders = self.list.format == Format::BuilderText;
        let takes_bare_lines =
            is_the_builders && !self.marks_options && self.style != Some(Style::Last);
        let Some(open) = &mut self.open else { return Err(line.is_not_understood()) };
        let is_marked = line.bullet.is_some() || line.text.starts_with('(');
        let is_priced = points::are_mentioned(line.text);
        if open.is_in_a_note && !is_priced {
            let note = open.unit.choices.last_mut().map(|it| &mut it.text);
            note.into_iter().for_each(|note| *note = format!("{note} {}", line.text));
            return Ok(());
        }
        let may_be_priced = self.list.format == Format::RosterText;
        if (is_priced && !may_be_priced) || !(is_marked || takes_bare_lines || open.runs_on()) {
            return Err(line.is_not_understood());
        }
        // Copying from a chat may leave a comma after each line.
        let text = line.text.trim_end_matches([',', ' ']);
        let wrapped = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        open.add(wrapped.unwrap_or(line.text));
        Ok(())
    }

    fn close(&mut self) -> Checked {
        let Some(OpenUnit { mut unit, line, options, .. }) = self.open.take() else {
            return Ok(());
        };
        let options = detail::choices(&options.join(", "));
        unit.choices.splice(..0, options);
        let is_bare = unit.models.is_none() && unit.choices.is_empty() && unit.lines.is_empty();
        if is_bare && !self.list.is_foreign && (self.knows)(&unit.name) == Some(false) {
            return Err(line.refusal(
                "is not a known unit, and has no count or options to show that it is one",
            ));
        }
        self.list.units.push(unit);
        check::army_size(self.list.units.len())
    }

    fn finish(mut self) -> Checked<List> {
        self.close()?;
        self.list.total = self.list.total.or(self.subtotals);
        if self.style.is_none() {
            self.list.remarks.push(SECRET.to_owned());
        }
        Ok(self.list)
    }
}

impl OpenUnit<'_> {
    fn add(&mut self, options: &str) {
        let count = |marks: [char; 2]| options.matches(marks).count();
        self.depth = (self.depth + count(['(', '['])).saturating_sub(count([')', ']']));
        self.options.push(options.to_owned());
    }

    /// Whether its last line was broken before its end.
    fn runs_on(&self) -> bool {
        self.depth > 0 || self.options.last().is_some_and(|it| it.ends_with(','))
    }
}
