//! A rule's name is a hyperlink, in any panel. egui reports a click on one with the rest of its
//! output, and it becomes a message here.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Context, OpenUrl, OutputCommand},
};

use super::UiSystems;
use crate::content::RuleId;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenRulebook>()
        .add_systems(EguiPrimaryContextPass, forward.after(UiSystems::Dialogs));
}

const SCHEME: &str = "rule:";

/// Opens the rulebook at a rule, or where it was left.
#[derive(Message, Clone)]
pub struct OpenRulebook(pub Option<RuleId>);

pub(super) fn follow(context: &Context, rule: &RuleId) {
    context.open_url(OpenUrl::same_tab(format!("{SCHEME}{}", rule.as_str())));
}

/// The rule whose link has been clicked in this pass, if any.
pub fn followed(context: &Context) -> Option<RuleId> {
    let rule = |command: &OutputCommand| match command {
        OutputCommand::OpenUrl(link) => Some(link.url.strip_prefix(SCHEME)?.to_owned().into()),
        _ => None,
    };
    context.output_mut(|output| {
        let clicked = output.commands.extract_if(.., |command| rule(command).is_some()).last();
        rule(&clicked?)
    })
}

fn forward(mut contexts: EguiContexts, mut requests: MessageWriter<OpenRulebook>) -> Result {
    requests.write_batch(followed(contexts.ctx_mut()?).map(|rule| OpenRulebook(Some(rule))));
    Ok(())
}
