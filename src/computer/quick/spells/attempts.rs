//! The spells that a wizard could attempt, and what each way of attempting one would gain.

use super::{super::worth, A_POINT, appraisal::remaining, knows_a_missile, variety};
use crate::{
    computer::Caution,
    content::{Effect, Range, Spell, SpellKind, Until},
    odds,
    rules::{
        Aim, Cast, Formula, Gambit, Table, Unit,
        magic::{
            self, Occasion,
            system::advice::{Effort, MISCAST_COST, Stakes},
        },
    },
};

/// How many aims of a spell have their odds worked out. The best may be the harder to cast at.
const AIMS: usize = 2;
/// A spell in play is not given up for one that is less than this much better.
const A_RELEASE: f64 = 5.0;

/// A spell of one wizard's, and the ways to cast it that gain anything.
pub struct Prospect<'a> {
    pub wizard: &'a Unit,
    pub spell: &'a Spell,
    pub ways: Vec<(Cast, Effort)>,
}

impl Prospect<'_> {
    pub fn best(&self) -> f64 {
        self.ways.iter().map(|(_, effort)| effort.gain).fold(0.0, f64::max)
    }
}

/// What a wizard could cast on an occasion from where they stand.
pub fn prospects<'a>(
    table: &Table<'a>,
    caution: Caution,
    wizard: &'a Unit,
    occasion: Occasion,
) -> Vec<Prospect<'a>> {
    weigh(table, caution, wizard, occasion, magic::casts(table, wizard.id, occasion).collect())
}

/// The same for the Shooting phase, before the wizard has moved.
pub fn prospects_after_moving<'a>(
    table: &Table<'a>,
    caution: Caution,
    wizard: &'a Unit,
) -> Vec<Prospect<'a>> {
    let occasion = Occasion::Shooting;
    let mut casts: Vec<_> = magic::casts(table, wizard.id, occasion).collect();
    let (base, step) = (wizard.footprint(), f64::from(table.pace(table.body(wizard))));
    let missiles = magic::repertoire(table, wizard.id).into_iter();
    let missiles = missiles.filter(|spell| spell.kind == SpellKind::MagicMissile);
    for (spell, tier) in missiles.flat_map(|spell| [1, 2, 3].map(|tier| (spell, tier))) {
        let Ok((_, terms)) = magic::check_spell(table, wizard.id, &spell.id, tier, occasion) else {
            continue;
        };
        let Range::Inches(range) = terms.range else { continue };
        let just_beyond = table.enemies_of(wizard.side).filter(|enemy| {
            (range..=range + step).contains(&base.gap(&enemy.footprint()))
                && !enemy.is_engaged()
                && table.check_sees(wizard, enemy).is_ok()
        });
        let formula = Formula { spell: spell.id.clone(), tier, aspect: 0 };
        casts.extend(just_beyond.map(|enemy| formula.cast(wizard.id, Aim::Unit(enemy.id))));
    }
    casts.sort_by(|a, b| (&a.spell, a.tier, a.aspect).cmp(&(&b.spell, b.tier, b.aspect)));
    weigh(table, caution, wizard, occasion, casts)
}

/// The casts of each spell, and of each of its formulae, must come together.
fn weigh<'a>(
    table: &Table<'a>,
    caution: Caution,
    wizard: &'a Unit,
    occasion: Occasion,
    casts: Vec<Cast>,
) -> Vec<Prospect<'a>> {
    let each = casts.chunk_by(|a, b| a.spell == b.spell).filter_map(|casts| {
        let (spell, mut ways) = (table.scenario.spell(&casts[0].spell)?, Vec::new());
        for aims in casts.chunk_by(|a, b| (a.tier, a.aspect) == (b.tier, b.aspect)) {
            let released = release(table, &aims[0]);
            let prized = aims.iter().filter(|cast| !is_redundant(table, wizard, cast));
            let prized =
                prized.map(|it| (variety::prize(table, it, occasion.threat()) - released, it));
            let mut prized: Vec<_> = prized.filter(|(prize, _)| *prize > 0.0).collect();
            prized.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (prize, cast) in prized.into_iter().take(AIMS) {
                ways.extend(ways_to(table, caution, wizard, (cast, prize), occasion));
            }
        }
        ways.retain(|(_, effort)| effort.gain > 0.0);
        (!ways.is_empty()).then_some(Prospect { wizard, spell, ways })
    });
    each.collect()
}

/// Its side has that spell on the target already.
fn is_redundant(table: &Table, wizard: &Unit, cast: &Cast) -> bool {
    let target = cast.aim.unit().and_then(|id| table.unit(id));
    target.into_iter().flat_map(|unit| table.effects_on(unit)).any(|it| {
        it.source.rule == cast.spell
            && it.source.side == wizard.side
            && it.until != Until::EndOfGame
    })
}

/// What a cast would give up, since a wizard keeps only one spell in play.
fn release(table: &Table, cast: &Cast) -> f64 {
    let tier = table.scenario.spell(&cast.spell).and_then(|spell| spell.tier(cast.tier));
    let remains = tier.into_iter().flat_map(|tier| &tier.effects).any(|effect| {
        matches!(effect, Effect::Modify { until, .. } | Effect::Place { until, .. } if *until == Until::RemainsInPlay)
    });
    let own = table.lastings.iter().filter(|it| it.source.wizard == cast.wizard);
    let held = own.filter(|it| remains && it.until == Until::RemainsInPlay);
    held.map(|lasting| remaining(table, lasting) + A_RELEASE).sum()
}

/// Each way to make a cast that would win this prize.
pub fn ways_to(
    table: &Table,
    caution: Caution,
    wizard: &Unit,
    (cast, prize): (&Cast, f64),
    occasion: Occasion,
) -> Vec<(Cast, Effort)> {
    let gambits = magic::efforts(table, cast);
    if !gambits.is_empty() {
        let each = gambits.iter().filter_map(|it| effort(table, caution, wizard, it, prize));
        let efforts = table.magic().expected_efforts(each.collect());
        return efforts.into_iter().map(|effort| (cast.clone(), effort)).collect();
    }
    // Points that are not spent by the Shooting phase mostly lapse.
    let early = matches!(occasion, Occasion::Conjuration | Occasion::Moves)
        && knows_a_missile(table, wizard);
    let (price, stake) = (if early { A_POINT / 2.0 } else { 0.01 }, worth(table, wizard));
    let each = (0..=magic::most_points(table, cast, occasion)).map(|points| {
        let cast = Cast { points, ..cast.clone() };
        let odds::Gamble { success, miscast } = odds::cast(table, &cast);
        let gain =
            success * prize - miscast * caution.miscast_cost() * stake - price * f64::from(points);
        (cast, Effort { cost: 0, success, gain })
    });
    each.collect()
}

/// What one of a system's efforts would gain for a spell with this prize, its risks allowed for.
pub fn effort(
    table: &Table,
    caution: Caution,
    wizard: &Unit,
    gambit: &Gambit,
    prize: f64,
) -> Option<Effort> {
    let odds::Gamble { success, miscast } = odds::gambit(table, gambit)?;
    let stakes = Stakes { wizard, worth: worth(table, wizard), prize, success };
    let effort = table.magic().weigh_effort(table, gambit, stakes)?;
    Some(Effort { gain: effort.gain - risk(table, caution, wizard, gambit, miscast)?, ..effort })
}

/// What the mishaps of a roll are likely to cost, given the chance of any.
pub fn risk(
    table: &Table,
    caution: Caution,
    wizard: &Unit,
    gambit: &Gambit,
    miscast: f64,
) -> Option<f64> {
    let share = table.magic().mishap_cost(table, wizard, gambit, miscast)?;
    Some(share * worth(table, wizard) * caution.miscast_cost() / MISCAST_COST)
}
