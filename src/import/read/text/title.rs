//! What a text list says before its first heading or unit: its name, faction and total.

use super::{
    Line,
    heading::{Frame, frame},
    points::{self, Style},
    unit_line,
};
use crate::{
    content::Checked,
    import::{
        list::{Format, List},
        people,
        read::{Knows, check_game},
        words,
    },
};

/// The title and the game are within so many lines of the top, if at all.
const LONGEST_HEADER: usize = 12;

/// Returns the lines that follow it.
pub fn read<'a, 'b>(
    lines: &'b [Line<'a>],
    style: Option<Style>,
    knows: Knows,
    list: &mut List,
) -> Checked<&'b [Line<'a>]> {
    let is_a_heading = |it: &Line| matches!(frame(*it), Some(Frame::Heading { .. }));
    let first_heading = lines.iter().position(is_a_heading);
    let opening = &lines[..first_heading.unwrap_or(lines.len())];
    let game = opening.iter().take(LONGEST_HEADER).rposition(|it| names_the_game(it.text));
    let is_a_unit = |&(nth, line): &(usize, &Line)| {
        let Some((text, points)) = style.and_then(|style| points::split(line.text, style)) else {
            return false;
        };
        let rest = &lines[nth + 1..];
        let may_be_the_title = nth < LONGEST_HEADER;
        frame(*line).is_none()
            && !(may_be_the_title
                && is_a_title(&text, points, (rest, style), first_heading.is_some(), knows))
    };
    let after_the_game = game.map_or(0, |nth| nth + 1);
    let first_unit = opening.iter().enumerate().skip(after_the_game).find(is_a_unit);
    let end = match (first_unit, first_heading) {
        (Some((nth, _)), _) | (None, Some(nth)) => nth,
        (None, None) if style.is_some() => lines.len(),
        (None, None) => after_the_game,
    };
    let (header, body) = lines.split_at(end);

    let is_priced = |line: &Line| frame(*line).is_none() && price(line.text).is_some();
    let before_the_game = game.and_then(|nth| nth.checked_sub(1));
    let title = before_the_game.or_else(|| header.iter().position(is_priced));
    for (nth, &line) in header.iter().enumerate() {
        if Some(nth) == title {
            take_title(line.text, list);
        } else if Some(nth) == game {
            let (game, faction) = line.text.split_once(',').unwrap_or((line.text, ""));
            check_game(game)?;
            list.faction = faction.to_owned();
        } else {
            take_other(line, title.is_some(), knows, list)?;
        }
    }
    Ok(body)
}

fn names_the_game(text: &str) -> bool {
    let key = words::key(text);
    (key.starts_with("warhammer") || key.starts_with("the old world")) && price(text).is_none()
}

fn price(text: &str) -> Option<(String, u32)> {
    Style::ALL.into_iter().rev().find_map(|style| points::split(text, style))
}

/// Whether a line that is priced as the units are is the list's title instead.
fn is_a_title(
    text: &str,
    points: u32,
    (rest, style): (&[Line], Option<Style>),
    has_headings: bool,
    knows: Knows,
) -> bool {
    let Some((options, unit)) = unit_line::read(text, false, knows) else { return true };
    let known = knows(&unit.name);
    if text.ends_with(" -") || (text.contains(" - ") && known != Some(true) && options.is_empty()) {
        return true;
    }
    let units = rest.iter().filter(|it| frame(**it).is_none() && !is_counted_with_an_x(it.text));
    let others = units.filter_map(|line| points::split(line.text, style?));
    let others = others.fold(0, |sum: u32, (_, points)| sum.saturating_add(points));
    let is_the_sum = others > 0 && points >= others;
    let is_bare = options.is_empty() && unit.models.is_none() && known != Some(true);
    let has_details =
        rest.first().is_some_and(|it| it.bullet.is_some() || it.text.starts_with('('));
    if has_headings {
        return is_the_sum || is_bare;
    }
    is_bare && !has_details && is_the_sum && (known == Some(false) || points == others)
}

fn is_counted_with_an_x(text: &str) -> bool {
    words::counted(text).is_some() && text.split(' ').next().is_some_and(|it| it.ends_with('x'))
}

fn take_title(text: &str, list: &mut List) {
    let text = text.trim_matches(['#', '=', '*', ' ']);
    let (title, total) =
        price(text).map_or((text.to_owned(), None), |(it, total)| (it, Some(total)));
    list.total = list.total.or(total);
    let title = title.trim_end_matches([' ', '-', ',']);
    let (name, faction) = match list.format {
        Format::BuilderText if !text.contains(" - [") => None,
        Format::BattleBuilderText => title.split_once(" - "),
        _ => title.rsplit_once(" - ").map(|(faction, name)| (name, faction)),
    }
    .unwrap_or((title, ""));
    list.name = name.to_owned();
    add_faction(faction, list);
}

/// A line of the header that is neither the title nor the game's.
fn take_other(line: Line, has_a_title: bool, knows: Knows, list: &mut List) -> Checked {
    let labels = [
        ("faction, army, army composition, composition, army of infamy", Label::Faction),
        ("list, list name, name, army name, roster", Label::Name),
        ("player, player name, team, club, event, tournament", Label::Other),
    ];
    let labelled = line.text.split_once(':');
    let labelled =
        labelled.and_then(|(label, text)| Some((words::exactly(label, &labels)?, text.trim())));
    let limit = points::priced(line.text).filter(|it| it.1).map(|it| it.0);
    match (frame(line), labelled) {
        (Some(Frame::Total { points, limit }), _) => {
            (list.total, list.limit) = (Some(points), limit)
        }
        (Some(Frame::Force { name }), _) => add_faction(name, list),
        (Some(Frame::Unknown), _) => return Err(line.refusal("is not the heading of any section")),
        (Some(_), _) | (_, Some((Label::Other, _))) => {}
        (_, Some((Label::Faction, text))) => add_faction(text, list),
        (_, Some((Label::Name, text))) => list.name = text.to_owned(),
        _ if limit.is_some() => list.limit = limit,
        _ if price(line.text).is_some() || begins_like_a_unit(line.text, knows) => {
            return Err(line.is_not_understood());
        }
        _ if !has_a_title && list.name.is_empty() && !line.text.ends_with([':', '!']) => {
            list.name = line.text.trim_matches(['#', '=', '*', ' ']).to_owned();
            add_faction(line.text, list);
        }
        _ if list.faction.is_empty() && has_a_title && !list.name.is_empty() => {
            add_faction(line.text, list)
        }
        _ if people::is_mentioned(line.text) => add_faction(line.text, list),
        _ => line.pass_over(list),
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Label {
    Faction,
    Name,
    Other,
}

/// As `20 Spearmen, Shields` does, which has lost its points.
fn begins_like_a_unit(text: &str, knows: Knows) -> bool {
    unit_line::read(text, false, knows).is_some_and(|(options, unit)| {
        let has_an_office = words::has_any(&options, "general, wizard, bearer, musician");
        let signs = [
            !options.is_empty(),
            has_an_office,
            unit.models.is_some(),
            knows(&unit.name) == Some(true),
        ];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    })
}

fn add_faction(faction: &str, list: &mut List) {
    if !faction.is_empty() {
        let gap = if list.faction.is_empty() { "" } else { ", " };
        list.faction = format!("{}{gap}{faction}", list.faction);
    }
}
