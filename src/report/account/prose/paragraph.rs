//! Sentences that stand alone, run together so that they read as a story.

use super::{Line, capitalised, listed};
use crate::report::account::{Episode, Names};

pub fn paragraph(episodes: &[Episode], names: &Names) -> Vec<Line> {
    let mut lines: Vec<_> = episodes.iter().flat_map(|episode| episode.lines.clone()).collect();
    gather_futile_shots(&mut lines);
    let (mut told, mut subject, mut may_join) = (Vec::<Line>::new(), None, false);
    for mut line in lines {
        let before = std::mem::replace(&mut subject, names.subject(&line.text).map(|it| it.0));
        let again = names.subject(&line.text).filter(|it| Some(it.0) == before);
        match (again, told.last_mut()) {
            (Some((_, deed)), Some(last)) if may_join && !deed.contains(',') => {
                last.text.pop();
                last.text += &format!(", and {deed}");
                (last.gloss, may_join) = (line.gloss, false);
                continue;
            }
            (Some((unit, deed)), _) if names.is_plural(unit) => {
                line.text = capitalised(&format!("they {deed}"));
            }
            _ => {}
        }
        may_join = line.gloss.is_empty()
            && [" and ", ", with ", ", but "].iter().all(|it| !line.text.contains(it));
        told.push(line);
    }
    told
}

fn gather_futile_shots(lines: &mut Vec<Line>) {
    let idle: Vec<_> = lines.iter().filter_map(|line| line.futile.clone()).collect();
    if idle.len() > 1 {
        let (event, who) = (lines[0].event, listed(&idle));
        lines.retain(|line| line.futile.is_none());
        let words = match event % 4 {
            0 => format!("{who} shot to no effect"),
            1 => format!("nothing came of the shooting of {who}"),
            2 => format!("{who} had nothing to show for their shooting"),
            _ => format!("{who} wasted their shots"),
        };
        lines.push(Line { event, ..Line::new(0, words) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::load_scenario, report::account::episode::divide, rules::Tableau};

    #[test]
    fn a_subject_is_not_named_twice_running() {
        let names = Names::of(&Tableau::muster(&load_scenario("open-battle").unwrap()), &[]);
        let mut episodes = divide(&[]);
        episodes[0].lines = Vec::from(
            [
                "the Field Cannon misfired",
                "the Field Cannon was put out of action",
                "the Toll Guard broke and fled",
                "the Toll Guard fled the field",
                "the Toll Guard and the Field Cannon stood firm",
            ]
            .map(|words| Line::new(0, words)),
        );
        let told: Vec<_> = paragraph(&episodes, &names).into_iter().map(|it| it.text).collect();
        assert_eq!(
            told.join(" "),
            "The Field Cannon misfired, and was put out of action. The Toll Guard broke and fled. \
             They fled the field. The Toll Guard and the Field Cannon stood firm."
        );
    }
}
