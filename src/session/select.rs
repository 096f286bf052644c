//! Changing the selection, and stepping through the boxes that detection was unsure of.

use super::effect::{Effect, ViewRequest};
use super::preview::PreviewAction;
use crate::base::language::{t, tr};
use crate::document::doubts::{self, Doubt};
use crate::document::{Content, ImageId, Selection};

pub enum SelectAction {
    Set(Vec<ImageId>),
    Add(Vec<ImageId>),
    Toggle(ImageId),
    /// Selects these images, and brings them into view.
    GoTo(Vec<ImageId>),
    NextUnsure,
}

#[derive(Default)]
pub struct Selecting {
    /// The unsure box that was shown last, even if it has been fixed since.
    last_unsure: Option<Doubt>,
}

impl Selecting {
    pub fn update(
        &mut self,
        action: SelectAction,
        selection: &mut Selection,
        content: &Content,
    ) -> Effect {
        let present = |ids: Vec<ImageId>| ids.into_iter().filter(|&id| content.has(id));
        match action {
            SelectAction::Set(ids) => selection.set(present(ids)),
            SelectAction::Add(ids) => selection.add(present(ids)),
            SelectAction::Toggle(id) => selection.toggle(id),
            SelectAction::GoTo(ids) => {
                if let Some(bounds) = content.bounds_of(&ids) {
                    selection.set(ids);
                    return Effect::View(ViewRequest::Reveal(bounds));
                }
            }
            SelectAction::NextUnsure => return self.next_unsure(selection, content),
        }
        Effect::None
    }

    fn next_unsure(&mut self, selection: &mut Selection, content: &Content) -> Effect {
        let doubts = doubts::in_order(content);
        let next = doubts.iter().position(|&doubt| Some(doubt) > self.last_unsure).unwrap_or(0);
        self.last_unsure = doubts.get(next).copied();
        let Some(Doubt { id, .. }) = self.last_unsure else {
            return Effect::tell(t("There are no unsure boxes."));
        };
        selection.set([id]);
        let (number, all) = (next + 1, doubts.len());
        Effect::tell(tr!(
            "Unsure box {number} of {all}. C gives fewer boxes, X more, and U goes to the next.",
            number,
            all
        ))
        .and(Effect::View(ViewRequest::Examine(content.rect_of(id).unwrap_or_default())))
        .and(PreviewAction::CloseRegrouping)
    }
}
