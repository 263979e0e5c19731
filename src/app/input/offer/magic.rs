//! What steering, channelling, templates and the choices of miscasts offer.

use super::{Offer, fine_percent, percent};
use crate::{
    odds,
    rules::{Answer, Ask, Id, Table, magic::scroll::Victim},
};

pub fn steering(table: &Table, wizard: Id) -> Option<Offer> {
    let level = table.wizard(wizard)?.level;
    let chance = percent(odds::steering(level).at_least(1));
    let terms = format!(
        "{chance} to move them{}",
        if level > 1 { format!(", by up to {level}") } else { String::new() }
    );
    Some(Offer::new(format!("{} steers", table.name(wizard)), terms).briefly(chance))
}

pub fn shifting(by: i8) -> Offer {
    match by {
        0 => Offer::new("Leave them", ""),
        _ => Offer::new(format!("{} by {}", if by > 0 { "Raise" } else { "Lower" }, by.abs()), ""),
    }
}

pub fn channelling(table: &Table, wizard: Id, amount: u8) -> Option<Offer> {
    let gamble = odds::channelling(table, table.unit(wizard)?, amount);
    let (gain, miscast) = (percent(gamble.success), fine_percent(gamble.miscast));
    Some(
        Offer::new(format!("Channel {amount}"), format!("{gain} gain · {miscast} miscast"))
            .briefly(miscast),
    )
}

pub fn wielding_a_template(table: &Table, ask: &Ask, answer: &Answer) -> Option<Offer> {
    Some(match (answer, ask) {
        (Answer::Slide(_), Ask::Slide { distance, .. }) => Offer::new(
            "Move it this way",
            format!("{distance}\" · it strikes every unit that it touches, friend or enemy"),
        ),
        (Answer::Reshape(form), Ask::Slide { longest, .. }) => {
            Offer::new("Reshape it", format!("{:.1}\" of {longest}\"", form.length()))
        }
        (Answer::Fly(to), Ask::Fly { effect, most }) => {
            let flown = table.template(*effect)?.form.centre().distance(to.vector());
            Offer::new(
                "Fly it there",
                format!("{flown:.1}\" of {most}\" · it passes over friend and enemy alike"),
            )
        }
        _ => return None,
    })
}

pub fn reading(table: &Table, ask: &Ask, reader: Id) -> Option<Offer> {
    let Ask::Counter { threat, .. } = ask else { return None };
    let victim = Victim::of(table, threat.wizard, &threat.spell, threat.casting)?;
    Some(Offer::new(
        "Read the scroll",
        format!("{} tries to make a frog of {}", table.name(reader), victim.name),
    ))
}

pub fn suffering(table: &Table, result: u8) -> Option<Offer> {
    let row = table.scenario.miscasts.rows.iter().find(|row| row.on.contains(&result))?;
    Some(Offer::new(&row.name, &row.text))
}
