//! Characters taking their places in a unit, and moving through its ranks (CHAR-JOIN, CHAR-MELEE).

use std::cmp::Reverse;

use super::{
    Step,
    fighters::{fighting_rank, keeps_out},
};
use crate::{
    content::RuleId,
    geometry::Face,
    rules::{Answer, Condition, Id, Play, Topic, Unit, What, rule},
};

/// A character in a formed unit, and that unit.
fn in_the_ranks(play: &Play, id: Id) -> Option<(Unit, Unit)> {
    let character = play.unit(id).filter(|it| !keeps_out(&play.table(), it))?;
    let host = play.unit(character.company.host?).filter(Unit::has_flanks)?;
    Some((character, host))
}

pub(super) fn send(play: &mut Play, character: Id, station: Face, rule: RuleId) {
    play.emit(rule, What::Stationed { character, station, file: None });
}

/// Lets the player place a character who has joined a unit, or whose unit has a new front rank.
pub(in crate::rules) fn line_up(play: &mut Play, character: Id) {
    play.then(Step::File(character));
}

pub(super) fn choose_file(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some((character, host)) = in_the_ranks(play, id) else { return };
    let (now, place) = (host.place_of(id), |file| host.with_character_at(id, file).place_of(id));
    if let Some(Answer::File(file)) = answer {
        if place(file) != now {
            let moved = What::Stationed { character: id, station: Face::Front, file: Some(file) };
            play.emit(rule::CHAR_JOIN, moved);
        }
        return;
    }
    // Of the ways to ask for one place, the nearest to the middle is kept.
    let reach = if host.has_in_its_ranks(id) { host.frontage() as i16 / 2 + 1 } else { 1 };
    let mut files: Vec<_> = (-reach..=reach).map(|file| (file, place(file))).collect();
    files
        .sort_by_key(|(file, place)| (*place != now, place.map(|it| Reverse(it.file)), file.abs()));
    files.dedup_by_key(|(_, place)| *place);
    let options = files.into_iter().map(|(file, _)| Answer::File(file)).collect();
    let question = format!("where in the front rank does {} stand?", character.name);
    play.offer(&character, (Topic::File, rule::CHAR_JOIN), question, options);
}

/// A character who is not in a fighting rank may move to any side on which its unit is fighting.
pub(super) fn join_the_fight(play: &mut Play, id: Id, answer: Option<Answer>) {
    let Some((character, host)) = in_the_ranks(play, id) else { return };
    let Some(guest) = host.company.guests.iter().find(|it| it.id == id) else { return };
    match answer {
        Some(Answer::Side(station)) if station != guest.station => {
            send(play, id, station, rule::CHAR_MELEE);
        }
        Some(_) => {}
        None if fighting_rank(&play.table(), &host).contains(&Some(id)) => {}
        None => {
            let fought = |face| host.engagement.contacts.iter().any(|contact| contact.face == face);
            let mut faces: Vec<_> = Face::ALL
                .into_iter()
                .filter(|&face| face == guest.station || fought(face))
                .collect();
            // A fighter usually goes to the fight, and a wizard stays out of it.
            let bold = play.wizard(id).is_none();
            faces.sort_by_key(|&face| (bold && !fought(face), face != guest.station));
            let question = format!("where does {} stand?", character.name);
            let options = faces.into_iter().map(Answer::Side).collect();
            play.offer(&character, (Topic::Station, rule::CHAR_MELEE), question, options);
        }
    }
}

/// For this round of combat.
pub(in crate::rules) fn retire(play: &mut Play, character: Id, words: &str) {
    play.set_condition(rule::CHAR_MELEE, character, Condition::Retired(true));
    play.tell(rule::CHAR_MELEE, character, words);
    send(play, character, Face::Rear, rule::CHAR_MELEE);
}

/// Characters retire until they no longer outnumber the rank and file of the fighting rank.
pub(super) fn thin_out(play: &mut Play, id: Id, answer: Option<Answer>) {
    let is_crowded =
        |unit: &Unit| unit.company.guests.len() > 1 && unit.has_flanks() && unit.ranks() > 1;
    let Some(unit) = play.unit(id).filter(is_crowded) else { return };
    if let Some(Answer::Pick(character)) = answer {
        retire(play, character, "has no room to fight, and retires");
        return play.then(Step::ThinOut(id));
    }
    let table = play.table();
    let rank = fighting_rank(&table, &unit);
    let heroes = rank.iter().flatten().filter(|&&hero| hero != id);
    let mut characters: Vec<_> = heroes.filter_map(|&hero| table.unit(hero)).collect();
    if characters.len() > (rank.len() - characters.len()).max(1) {
        characters.sort_by_key(|it| (it.general || it.battle_standard, it.points));
        let options = characters.iter().map(|it| Answer::Pick(it.id)).collect();
        let question = format!("{} have too many characters to fight. Who retires?", unit.name);
        play.offer(&unit, (Topic::Retire, rule::CHAR_MELEE), question, options);
    }
}
