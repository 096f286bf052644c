//! Going through the history.

use super::snapshot::Snapshot;
use super::state::Session;
use super::texture::PreparedTexture;
use crate::base::Progress;
use crate::base::language::t;
use crate::document::Direction;

/// Undo is -1, and redo 1.
pub fn step(session: &mut Session, by: isize) {
    let (count, position) = (session.document.steps().0.len(), session.document.steps().1);
    go_to(session, position.saturating_add_signed(by).min(count));
}

/// To where this many steps are in force. One that changes pixels is a job.
pub fn go_to(session: &mut Session, target: usize) {
    loop {
        let direction =
            if target < session.document.steps().1 { Direction::Back } else { Direction::Forward };
        if target == session.document.steps().1 || target > session.document.steps().0.len() {
            return;
        }
        let Some((step, pixels)) =
            session.document.pixel_step(direction).zip(session.document.pixels().cloned())
        else {
            session.document.travel(direction, None);
            continue;
        };
        let work = move |now: &Snapshot, _: &Progress| {
            PreparedTexture::of(step.delta.applied_to(&pixels.texture).into(), &now.settings)
        };
        return session.start_for_revision(t("Working"), work, move |session, decoded| {
            session.document.travel(direction, Some(decoded.art.texture.clone()));
            session.texture.repaint(decoded);
            session.message = None;
            go_to(session, target);
        });
    }
}
