//! Undo and redo.

use super::action::EditAction;
use crate::base::language::t;
use crate::document::{Direction, Document};
use crate::session::effect::Effect;
use crate::session::texture::{PreparedTexture, TextureAction};

/// Undo is -1, and redo 1.
pub fn step(document: &mut Document, by: isize) -> Effect {
    let position = document.steps().1;
    go_to(document, position.saturating_add_signed(by))
}

/// Goes to where `target` steps are in force. A step that changes pixels is a job.
pub fn go_to(document: &mut Document, target: usize) -> Effect {
    while target != document.steps().1 && target <= document.steps().0.len() {
        let direction =
            if target < document.steps().1 { Direction::Back } else { Direction::Forward };
        let Some((step, pixels)) = document.pixel_step(direction).zip(document.pixels().cloned())
        else {
            document.travel(direction, None);
            continue;
        };
        return Effect::document_job(t("Working"), move |now, _| {
            let texture = step.delta.applied_to(&pixels.texture).into();
            let prepared = PreparedTexture::of(texture, &now.settings);
            Effect::from(EditAction::StepWithPixels(direction, prepared.art.texture.clone()))
                .and(TextureAction::Painted(prepared))
                .and(Effect::ClearMessage)
                .and(EditAction::GoToStep(target))
        });
    }
    Effect::None
}
