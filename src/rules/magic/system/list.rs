//! What is made from the list of systems: their names, the way from a name to its system, and one
//! kind of step for the agenda.

/// Takes a line `Name: system, Step;` for each system. The step is optional.
macro_rules! list {
    ($($name:ident: $system:expr $(, $step:ty)?;)*) => {
        use $crate::{
            content::{MagicSystem, Spell, SystemList},
            rules::{
                Play, agenda,
                magic::system::{Resolve, System},
            },
        };

        impl SystemList for MagicSystem {
            const NAMES: &[&str] = &[$(stringify!($name)),*];

            fn largest_die_of(system: MagicSystem) -> u8 {
                system.largest_die()
            }

            fn prints(system: MagicSystem) -> bool {
                system.keeps_to_the_book()
            }

            fn own_spells_of(system: MagicSystem) -> &'static [Spell] {
                system.own_spells()
            }
        }

        impl std::ops::Deref for MagicSystem {
            type Target = dyn System;

            fn deref(&self) -> &Self::Target {
                const SYSTEMS: &[&dyn System] = &[$(&$system),*];
                SYSTEMS[self.index()]
            }
        }

        /// The unfinished work of any system.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum Step {
            $($($name($step),)?)*
        }

        $($(impl From<$step> for agenda::Step {
            fn from(step: $step) -> Self {
                Step::$name(step).into()
            }
        })?)*

        pub fn resolve(task: agenda::Task<Step>, mut play: Play) {
            let (step, answer) = task.0;
            match step {
                $($(Step::$name(step) => <$step as Resolve>::resolve(step, &mut play, answer),)?)*
            };
        }

        #[cfg(test)]
        enum Index {
            $($name,)*
        }

        /// Only tests may name a system.
        #[cfg(test)]
        #[allow(non_upper_case_globals, dead_code)]
        impl MagicSystem {
            $(pub const $name: Self = Self::nth(Index::$name as u8);)*
        }
    };
}

pub(in crate::rules::magic) use list;
