//! The "Show me" buttons of the log and the rulebook, which lead to lessons.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Screen, messages::OpenLesson};
use crate::lesson::Listing;

#[derive(Resource, Default, Deref)]
pub struct LessonList(pub Vec<Listing>);

#[derive(SystemParam)]
pub struct LessonLinks<'w, 's> {
    lessons: Res<'w, LessonList>,
    screen: Res<'w, State<Screen>>,
    commands: Commands<'w, 's>,
}

impl LessonLinks<'_, '_> {
    /// Gives a panel the lessons that it may offer, and opens the one that it returns.
    pub fn offer(&mut self, panel: impl FnOnce(&[Listing]) -> Option<&Listing>) {
        // Any other screen may hold work that leaving it would lose.
        let may_leave = matches!(**self.screen, Screen::Menu | Screen::Battle | Screen::Lessons);
        if let Some(listing) = panel(if may_leave { &self.lessons.0 } else { &[] }) {
            self.commands.write_message(OpenLesson::new(&listing.id));
        }
    }
}
