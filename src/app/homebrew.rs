use bevy::prelude::*;
#[derive(Resource, Default, Deref)]
pub struct Homebrew(crate::content::Library);
