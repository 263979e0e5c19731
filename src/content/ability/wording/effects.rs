//! The words for each effect, with the ability's bearer or the spell's wizard as "it".

use super::changes;
use crate::content::{
    Amount, Effect, Harm, Haste, Measure, Moment, Stat, Targets, Until, Whom, words::listed,
};

pub(super) fn all(effects: &[Effect]) -> String {
    match effects {
        [] => "nothing happens".to_owned(),
        _ => effects.iter().map(words).collect::<Vec<_>>().join("; then "),
    }
}

fn words(effect: &Effect) -> String {
    let after = |link: &str, effects: &[Effect]| match effects {
        [] => String::new(),
        _ => format!("; {link}, {}", all(effects)),
    };
    let plain = match effect {
        Effect::Hits { on, count, harm, if_wounded } => &format!(
            "{} suffers {} {}{}",
            whom(*on),
            amount(*count, "hit"),
            harm.as_ref().map_or("from its own weapons".to_owned(), force),
            after("if any wounds", if_wounded),
        ),
        Effect::Blast { diameter, harm } => {
            &format!("a {diameter}\" blast hits the models round it {}", force(harm))
        }
        Effect::Wounds { on, count } => {
            &format!("{} loses {}, with no save", whom(*on), amount(*count, "wound"))
        }
        Effect::Heal => "it regains a wound",
        Effect::Restore { on, count } => {
            &format!("{} regains {}", whom(*on), amount(*count, "wound"))
        }
        Effect::Slay(on) => &format!("one model of {} is removed as a casualty", object(*on)),
        Effect::Flame(harm) => &format!("each model under a flame template is hit {}", force(harm)),
        Effect::Tests { on, count, against, fail } => &format!(
            "{} takes {} of {}{}",
            whom(*on),
            amount(*count, "test"),
            against.name(),
            after("if any fails", fail),
        ),
        Effect::Rouse(on) => &format!("{} tests again to shake off a stupor", whom(*on)),
        Effect::For { on, from_target, who, then } => {
            let units = match *on {
                Targets::One(scope) => scope.words("one"),
                Targets::Each(scope) => scope.words("each"),
            };
            let of = if *from_target { " of the target" } else { "" };
            let given: String = who.iter().map(|it| format!(", if {}", it.words())).collect();
            &format!("with {units}{of} as the target{given}, {}", all(then))
        }
        Effect::Alter { on, stats, by, down, pick, until } => {
            let stats: Vec<_> = stats.iter().map(|it| it.name().to_owned()).collect();
            let some = pick.map(|it| format!("{it} of ")).unwrap_or_default();
            let sign = if *down { '-' } else { '+' };
            &format!(
                "{}, for {}: {sign}{by} to {some}{}",
                until.words(),
                object(*on),
                listed(&stats)
            )
        }
        Effect::Leap { within, clear, .. } => &format!(
            "the target may be set down alone within {within}\", over {clear}\" from enemies"
        ),
        Effect::Conjure { count, within, .. } => {
            &format!("a new unit of {} appears within {within}\"", amount(*count, "model"))
        }
        Effect::Bomb { diameter, harm, scatter, spares_friends } => {
            let whose = if *spares_friends { "enemies " } else { "" };
            let drift = scatter.map(|it| format!(" scatters {it}\" and")).unwrap_or_default();
            &format!("a {diameter}\" blast on the target{drift} hits {whose}{}", force(harm))
        }
        Effect::Stumble(on) => {
            &format!("the front rank of {} tests for Dangerous Terrain", object(*on))
        }
        Effect::GiveGround(on) => &format!("{} gives ground", whom(*on)),
        Effect::FallBack(on) => &format!("{} falls back in good order", whom(*on)),
        Effect::Unleash(whirl) | Effect::Whirl(whirl) => &format!(
            "{} whirls {}\" in each turn, and whoever it meets suffers {} {}",
            if matches!(effect, Effect::Unleash(_)) { "one is let loose, and" } else { "it" },
            whirl.distance,
            amount(Amount::Dice(whirl.count), "hit"),
            force(&whirl.harm),
        ),
        Effect::Raise { who, within, clear } => &format!(
            "one friend in ambush, if {}, is set down within {within}\" of it and over {clear}\" from enemies",
            who.words(),
        ),
        Effect::Disorder(on) => &format!("the charge of {} is disordered", object(*on)),
        Effect::Halt(on) => &format!("{} does not count as having charged", whom(*on)),
        Effect::Momentum(on) => &format!("{} counts as having charged", whom(*on)),
        Effect::Quell { own: true } => "every spell that remains in play ends",
        Effect::Quell { own: false } => "every enemy spell that remains in play ends",
        Effect::ForEach(measure, effects) => {
            &format!("for each {}, {}", each(*measure), all(effects))
        }
        Effect::Single(effects) => {
            &format!("one of its models is picked as the target; {}", all(effects))
        }
        Effect::Jam(on) => &format!("{} cannot fire until the next round is over", whom(*on)),
        Effect::Retire => "it retires to the rear of its unit for the round",
        Effect::CallUp => "its side's ambushers roll again to arrive",
        Effect::Lift(on, name) => &format!("{name} ends for {}", object(*on)),
        Effect::Rally(on) => &format!("{} takes a Rally test", whom(*on)),
        Effect::Remove(on) => &format!("{} is removed as a casualty", whom(*on)),
        Effect::Test { on, against, pass, fail, .. } => &format!(
            "{} takes {} {} test{}{}",
            whom(*on),
            if matches!(against, Stat::I | Stat::A) { "an" } else { "a" },
            against.name(),
            after("on a pass", pass),
            after("on a failure", fail),
        ),
        Effect::Panic { on, leadership: 0, .. } => &format!("{} takes a Panic test", whom(*on)),
        Effect::Panic { on, leadership, .. } => {
            &format!("{} takes a Panic test at {leadership:+}", whom(*on))
        }
        Effect::Haunt(on) => &format!("{} takes a Panic test at an illusion", whom(*on)),
        Effect::Dismay => "every friend who can see it takes a Panic test",
        Effect::Modify { on, changes, until } => {
            &format!("{}, for {}: {}", until.words(), object(*on), changes::all(changes))
        }
        Effect::Cleanse { on, kind } => {
            &format!("every spell of the type {kind} on {} ends", object(*on))
        }
        Effect::MoveAgain(Haste::Walk) => "the target may move again, but not march",
        Effect::MoveAgain(Haste::March) => "the target may move again",
        Effect::MoveAgain(Haste::Step) => "the target must charge, flee or move",
        Effect::MoveAgain(Haste::Rolled(inches)) => &format!("the target moves up to {inches}\""),
        Effect::Push { distance, collision } => {
            &format!("the target is pushed {distance}\"{}", after("if it collides", collision))
        }
        Effect::Unmake => "the target loses the use of one magic item",
        Effect::Ray { length, harm, each, spares_friends } => &format!(
            "each {}model under a line of {length}\" towards the target is hit {}{}",
            if *spares_friends { "enemy " } else { "" },
            each.map(|it| format!("{it} times ")).unwrap_or_default(),
            force(harm)
        ),
        Effect::Flow { between: Some(kind), clear, .. } => &format!(
            "the target may go from within one {} to within another, over {clear}\" from enemies",
            kind.to_string().to_lowercase()
        ),
        Effect::Flow { within, clear, .. } => {
            &format!("the target may be set down within {within}\", over {clear}\" from enemies")
        }
        Effect::Roll { dice, rows } => {
            let row = |row: &crate::content::Row| {
                let totals: Vec<_> = row.on.iter().map(u8::to_string).collect();
                format!("on {}, {}", totals.join(" or "), all(&row.effects))
            };
            &format!("roll {dice} ({})", rows.iter().map(row).collect::<Vec<_>>().join("; "))
        }
        Effect::Offer { then, .. } => &format!("if its player wishes, {}", all(then)),
        Effect::If { when, then, otherwise } => &format!(
            "if {}, {}{}",
            when.words().replace("the foe", "the target"),
            all(then),
            after("otherwise", otherwise)
        ),
        Effect::Repeat(times, effects) => &format!("{times} times over, {}", all(effects)),
        Effect::Winds(by) => &format!("the Winds Strength changes by {by:+}"),
        Effect::Tell(line) => line,
        Effect::Describe(_) => "the players describe it",
        Effect::End => "this ends",
        Effect::Scorch(harm) => &format!("each model under the template is hit {}", force(harm)),
        Effect::Lightning { count, harm, .. } => {
            &format!("lightning makes {count} hits {}", force(harm))
        }
        Effect::Doppelganger { count, .. } => &format!("a double strikes {count} of its blows"),
        Effect::Place { until, .. } => &format!("a template is placed, {}", until.words()),
        Effect::Slide { strike, .. }
        | Effect::Drift { strike, .. }
        | Effect::Fly { strike, .. }
        | Effect::Swoop { strike, .. } => {
            &format!("the template moves{}", after("where it meets a unit", strike))
        }
        Effect::Scatter { distance, .. } => &format!("it is moved {distance}\" at random"),
        Effect::Expel => "it leaves its unit",
        Effect::Ascend => "it is set on the table's highest point",
        Effect::Crawl(distance) => &format!("the terrain in range moves {distance}\" away"),
        Effect::Square(inches) => &format!("the units within {inches}\" square up"),
        Effect::Mirror => "it is replaced by mirror images",
        Effect::Fade => "each mirror image vanishes on a 4+",
        Effect::RollOn(table) => &format!("roll on the table {table}"),
        Effect::Host { .. } | Effect::Summon(..) => "daemons appear",
        Effect::Possess(_) => "a daemon takes its place",
        Effect::Enlighten => "it gains a level and a spell",
        Effect::TradeStats => "it trades a point of one characteristic for another",
        Effect::ByAspect(_) => "the spell's aspect acts",
        Effect::Miscast | Effect::MiscastResult(_) => "it miscasts",
        Effect::Dispel => "the spell is dispelled",
        Effect::Foil => "the spell comes to nothing",
        Effect::Redirect(_) => "the spell takes another target",
        Effect::Singular(_) => "a rule of the system of magic acts",
    };
    plain.to_owned()
}

fn force(harm: &Harm) -> String {
    let piercing = (harm.ap != 0).then(|| format!("AP {}", harm.ap));
    let extras: Vec<_> =
        piercing.into_iter().chain(harm.rules.iter().map(ToString::to_string)).collect();
    let with = if extras.is_empty() { "" } else { " with " };
    format!("at Strength {}{with}{}", harm.strength, listed(&extras))
}

fn amount(amount: Amount, thing: &str) -> String {
    match amount {
        Amount::Dice(dice) if dice.span() == (1, 1) => format!("a {thing}"),
        Amount::Dice(dice) => format!("{dice} {thing}s"),
        Amount::WindsStrength => format!("a {thing} for each point of Winds Strength"),
        Amount::PerFile(most) => format!("a {thing} for each of its files, up to {most}"),
        Amount::FailedBy => format!("a {thing} for each point that it failed by"),
        Amount::Rolled => format!("as many {thing}s as were rolled"),
        Amount::Caused => format!("a {thing} for each wound or die that set this off"),
        Amount::Per(dice, measure) => {
            format!("{} for each {}", self::amount(Amount::Dice(dice), thing), each(measure))
        }
        Amount::Plus(dice, measure) if dice.span() == (0, 0) => {
            format!("a {thing} for each {}", each(measure))
        }
        Amount::Plus(dice, measure) => {
            format!(
                "{}, and one for each {}",
                self::amount(Amount::Dice(dice), thing),
                each(measure)
            )
        }
        Amount::OverLeadership(dice) => {
            format!("a {thing} for each point by which {dice} exceeds its Leadership")
        }
    }
}

fn each(measure: Measure) -> &'static str {
    match measure {
        Measure::Models => "of the bearer's models",
        Measure::Level => "of the bearer's levels of wizardry",
        Measure::TargetsModels => "of its models",
        Measure::TargetsRanks => "of its ranks",
        Measure::Touching => "of its models in base contact",
        Measure::Caused => "wound or die that set this off",
    }
}

fn object(on: Whom) -> String {
    if on == Whom::Caster { "itself".to_owned() } else { whom(on) }
}

fn whom(on: Whom) -> String {
    let plain = match on {
        Whom::Target => "the target",
        Whom::TargetsUnit => "the target's unit",
        Whom::Caster => "it",
        Whom::CastersUnit => "its unit",
        Whom::CastersUnitOrNearest => "its unit, or else the nearest friend",
        Whom::EveryWizard => "every wizard",
        Whom::FriendlyWizards => "every friendly wizard",
        Whom::Within(dice) => &format!("every unit within {dice}\""),
        Whom::InRange => "every unit in range",
        Whom::FriendsInRange => "every friend in range",
        Whom::UnderTemplate => "every unit under the template",
        Whom::Everyone => "every unit",
    };
    plain.to_owned()
}

impl Until {
    fn words(self) -> String {
        match self {
            Self::Next(moment) => format!("until {}", moment.words()),
            Self::RemainsInPlay => "while it remains in play".to_owned(),
            Self::Unbound => "until it is unbound".to_owned(),
            Self::OutFromUnder => "while under the template".to_owned(),
            Self::EndOfGame => "for the rest of the battle".to_owned(),
        }
    }
}

impl Moment {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Beginning => "its beginning",
            Self::Ending => "its end",
            Self::Crossed => "a unit's crossing of it",
            Self::Neared(_) => "the end of a move near it",
            Self::StartOfRound => "the start of the next round",
            Self::StartOfAnyTurn => "the start of the next turn",
            Self::StartOfOwnTurn => "the start of its next turn",
            Self::StartOfTargetsTurn => "the start of the target's next turn",
            Self::OwnWindsPhase => "its next Winds phase",
            Self::AnyCommand => "the next Command sub-phase",
            Self::OwnCharges => "its next charges",
            Self::AnyCompulsoryMoves => "the next compulsory moves",
            Self::EndOfOwnMoves => "the end of its moves",
            Self::EndOfAnyTurn => "the end of the turn",
            Self::EndOfOwnTurn => "the end of its next turn",
            Self::EndOfAttempt => "the end of this attempt to cast",
            Self::AfterCasting => "its next spell",
        }
    }
}
