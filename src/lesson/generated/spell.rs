//! The lesson of one spell: what it needs, the casting roll, and what it does.

use strum::IntoEnumIterator;

use super::{Known, ORCS, SHAMAN, SWORDSMEN, Sources, WIZARD, caster, lines, say, sequel, staging};
use crate::{
    content::{
        Checked, Era, Flaw, MagicSystem, Purpose, Range, Requirement, Side, SpellKind, SubPhase,
        Tier, require,
    },
    geometry::Vector,
    lesson::{
        Choices, Lesson, Listing, Subject, Variant,
        claim::Claim,
        rehearsal::Rehearsal,
        script::{Cue, Pinned, Step},
    },
    report::film::Mark,
    rules::{Aim, Answer, Cast, Id, Leg, referee::Act, rule},
};

/// Of the archmage, and of the shaman whom a counterspell answers.
const LEVEL: u8 = 4;
/// The best casting roll that brings no miscast.
const BEST_ROLL: u8 = 11;
const USUAL_GAP: f64 = 8.0;
/// Where a template is best put, from the middle of the enemy.
const AHEAD: Vector = Vector::new(0.0, 5.0);

pub fn listing(Known { lore, spell, is_printed }: Known, sources: &Sources) -> Listing {
    let values: Vec<_> = match is_printed {
        true => vec![format!("{}+ by the book", spell.tiers[0].value - 1)],
        false => spell.tiers.iter().map(|tier| format!("{}+", tier.value)).collect(),
    };
    let lore = sources.bare.lores.get(lore).map_or(lore, |lore| &lore.name);
    let aspects = spell.aspects.iter();
    Listing {
        id: spell.id.as_str().to_lowercase(),
        title: spell.name.clone(),
        subject: Subject::Spells,
        summary: format!("{lore}: {}, cast on {}.", spell.kind, values.join(" / ")),
        rules: [&spell.id].into_iter().chain(aspects.clone().map(|it| &it.id)).cloned().collect(),
        choices: Choices {
            tiers: if is_printed { 0 } else { spell.tiers.len() as u8 },
            printed: spell.printed.is_some(),
            aspects: aspects.map(|aspect| aspect.name.clone()).collect(),
            tested: spell
                .forms()
                .flat_map(|it| &it.tiers)
                .any(|tier| sequel::any(&tier.effects, &sequel::is_a_test)),
        },
    }
}

pub fn perform(
    sources: &Sources,
    listing: &Listing,
    known: Known,
    variant: Variant,
) -> Checked<Lesson> {
    let in_print = known.spell.in_print().filter(|_| variant.printed);
    let (is_printed, tiered) = (known.is_printed || in_print.is_some(), known);
    let known = Known { spell: in_print.unwrap_or(known.spell), is_printed, ..known };
    let variant =
        if is_printed { Variant { passes: variant.passes, ..Variant::default() } } else { variant };
    let (spell, missile) = (known.spell, sources.missile()?);
    let tier = spell.tier(variant.tier).ok_or_else(|| Flaw::new("a spell has tiers 1 to 3"))?;
    let aspect = spell.aspects.get(usize::from(variant.aspect));
    require(aspect.is_some() || variant.aspect == 0, "the spell has no such form")?;
    let (counters, assails) = (spell.kind == SpellKind::Counterspell, tier.range == Range::Combat);
    let opens = match spell.kind {
        SpellKind::Enchantment | SpellKind::Hex => SubPhase::Conjuration,
        SpellKind::Conveyance => SubPhase::RemainingMoves,
        SpellKind::Assailment => SubPhase::DeclareCharges,
        SpellKind::MagicMissile | SpellKind::Formulation | SpellKind::Counterspell => {
            SubPhase::Shooting
        }
    };
    let gap = tier.range.inches().filter(|_| tier.template().is_none());
    let gap = gap.map_or(USUAL_GAP, |range| (range - 1.0).clamp(1.5, USUAL_GAP));
    let joined = assails || tier.range == Range::Caster || spell.kind == SpellKind::Assailment;
    let short = sources.bare.lores.get(known.lore).filter(|lore| !lore.is_full());
    let own = caster("archmage", if short.is_some() { missile } else { known });
    let mut setting = lines(opens, gap, [own, caster("great-shaman", missile)], joined);
    setting.terms.era = if variant.tier == 1 { Era::Limited } else { Era::Flowing };
    let mut practice = setting.scenario(listing, sources)?;
    short.into_iter().for_each(|lore| staging::teach(&mut practice, tiered, lore));
    staging::fit(&mut practice, tier)?;
    let book = MagicSystem::iter().find(|it| is_printed && it.plays_the_printed());
    book.into_iter().for_each(|book| practice.terms.adopt(book));
    let magic = practice.terms.magic;
    let (value, bonus) = (magic.demand(tier.value), if is_printed { LEVEL / 2 } else { LEVEL });
    let mut pinned = sequel::dice(variant);
    if counters {
        practice.terms.opening.iter_mut().for_each(|opening| opening.side = Side::Blue);
        pin_a_cast(&mut pinned, missile.spell.tier(variant.tier).map_or(0, |it| it.value), LEVEL);
    }
    pin_a_cast(&mut pinned, value, bonus);
    let mut rehearsal = Rehearsal::begin(&practice, pinned)?;
    if is_printed && spell.kind != SpellKind::Assailment {
        rehearsal.play(Step { until: Some(Cue::Question), ..Step::default() })?;
    }

    let show: Vec<_> = reach(tier).into_iter().map(|range| Mark::Range(WIZARD, range)).collect();
    let (name, kind) = (&spell.name, spell.kind);
    let form =
        if is_printed { "By the book it".to_owned() } else { format!("Tier {}", variant.tier) };
    let terms = format!("{name} ({kind}). {form} is cast on {value}+, {}.", range(tier));
    rehearsal.play(Step { show, ..say(terms) })?;
    staging::hurt(&mut rehearsal, tier)?;
    prepare(&mut rehearsal, known, tier, missile, variant)?;
    let points = value.saturating_sub(bonus + BEST_ROLL);
    if points > 0 {
        let answers = vec![Answer::Referee(Act::Points { wizard: WIZARD, points })];
        rehearsal.play(Step { answers, ..Step::default() })?;
    }
    let cast = aimed(&rehearsal, WIZARD, variant)?;
    let spent =
        if points > 0 { format!(" and {points} Channelling Points") } else { String::new() };
    rehearsal.play(Step {
        answers: vec![Answer::Cast(Cast { points, ..cast })],
        until: Some(Cue::Roll(Purpose::Casting)),
        claims: vec![Claim::Needs(Purpose::Casting, value.into())],
        ..say(format!("The Archmage rolls 2D6, and adds {bonus} for level{spent}."))
    })?;
    let text = aspect.map_or(tier.text.clone(), |aspect| format!("{} {}", tier.text, aspect.text));
    let until = Some(if assails { Cue::Before(rule::COMBAT_ORDER) } else { Cue::Lull });
    rehearsal.play(Step { until, ..say(if text.is_empty() { name.clone() } else { text }) })?;
    sequel::play(&mut rehearsal)?;
    rehearsal.finish(listing.clone(), practice)
}

/// Whatever must happen before the spell can be cast.
fn prepare(
    rehearsal: &mut Rehearsal,
    known: Known,
    tier: &Tier,
    missile: Known,
    variant: Variant,
) -> Checked {
    match known.spell.kind {
        SpellKind::Assailment => {
            rehearsal.play(Step {
                answers: vec![Answer::Charge { unit: SWORDSMEN, target: ORCS }],
                until: Some(Cue::Start(Side::Red, SubPhase::Combat)),
                ..say("It is cast in a melee, at the wizard's Initiative. So first, a charge.")
            })?;
            rehearsal.play(Step { until: Some(Cue::Question), ..Step::default() })?;
            // The Swordsmen may be asked small things first.
            rehearsal.wait_for(WIZARD)
        }
        SpellKind::Counterspell => {
            let cast = aimed(rehearsal, SHAMAN, Variant { aspect: 0, ..variant })?;
            let caption =
                format!("It answers an enemy's spell. The Shaman casts {}.", missile.spell.name);
            rehearsal.play(Step { answers: vec![Answer::Cast(cast)], ..say(caption) })
        }
        _ if tier.needs.contains(&Requirement::HasMoved) => rehearsal.play(Step {
            answers: vec![Answer::Move { unit: SWORDSMEN, legs: vec![Leg::Advance(2.0)] }],
            ..say("Its target must have moved already, so the Swordsmen advance.")
        }),
        _ => Ok(()),
    }
}

/// A wizard's legal cast, at a regiment in the middle of the line or just ahead of it.
pub fn aimed(rehearsal: &Rehearsal, wizard: Id, variant: Variant) -> Checked<Cast> {
    let candidates = rehearsal.waiting().map(|battle| battle.candidates()).unwrap_or_default();
    let casts = candidates.into_iter().filter_map(|answer| match answer {
        Answer::Cast(cast) if (cast.wizard, cast.points) == (wizard, 0) => Some(cast),
        _ => None,
    });
    let table = rehearsal.table();
    let orcs = table.unit(ORCS).map(|orcs| orcs.footprint());
    let remoteness = |cast: &Cast| match &cast.aim {
        Aim::Unit(target) => f64::from(![ORCS, SWORDSMEN].contains(target)),
        Aim::Template(form) => orcs.map_or(0.0, |orcs| (form.centre() - orcs.spot(AHEAD)).length()),
    };
    casts
        .filter(|cast| (cast.tier, cast.aspect) == (variant.tier, variant.aspect))
        .min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
        .ok_or_else(|| Flaw::new("the lesson's table has no legal target for the spell"))
}

/// Dice that just reach a casting number.
fn pin_a_cast(pinned: &mut Pinned, value: u8, bonus: u8) {
    let total = value.saturating_sub(bonus).clamp(3, BEST_ROLL);
    pinned.entry(Purpose::Casting).or_default().extend([total.div_ceil(2), total / 2]);
}

fn reach(tier: &Tier) -> Option<f64> {
    tier.range.inches().filter(|_| tier.range != Range::WholeTable)
}

fn range(tier: &Tier) -> String {
    match tier.range {
        Range::Caster => "on the wizard".to_owned(),
        Range::Combat => "on a unit that the wizard is fighting".to_owned(),
        Range::Inches(inches) => format!("with a range of {inches}\""),
        Range::Around(inches) => format!("with a reach of {inches}\" all round"),
        Range::WholeTable if tier.is_targetless() => "on the whole table".to_owned(),
        Range::WholeTable => "at any range".to_owned(),
    }
}
