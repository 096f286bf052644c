//! A naming run: naming one image after another, without the mouse.

use super::candidates::{is_unnamed, only_selected, to_name};
use crate::base::language::t;
use crate::document::{Content, ImageId, Selection};
use crate::session::list::ImageList;
use std::collections::HashSet;
use std::sync::Arc;

pub struct NamingRun {
    /// A frame is in it by its first part. It is fixed, so a list sorted by name can't reorder it.
    pub order: Vec<ImageId>,
    pub at: usize,
    pub only_unnamed: bool,
    /// The look-alikes of the current image, which would be its other states.
    pub states: Vec<ImageId>,
    pub(super) takes_states: bool,
    /// The user has ticked the states for a name that would go to the current image alone.
    pub(super) insists_on_states: bool,
    /// What follows the last name, for the next image that has none.
    pub(super) suggestion: Option<String>,
    /// The run selects each image in turn, and then gives these back.
    pub(super) selected_before: Arc<Vec<ImageId>>,
}

impl NamingRun {
    /// A run over the selected images if there are several, or else on from the selected one. The
    /// error says why there is nothing to name.
    pub(super) fn new(
        content: &Content,
        selection: &Selection,
        list: &ImageList,
        only_unnamed: bool,
    ) -> Result<Self, &'static str> {
        let mut order = to_name(list, selection);
        if order.is_empty() {
            return Err(t("The filter hides every image."));
        }
        let first = only_selected(list.frames(), selection);
        let is_wanted = |id: &ImageId| !only_unnamed || is_unnamed(content, list.frames(), *id);
        let start = order.iter().position(|&id| Some(id) == first).unwrap_or(0);
        let before = order[..start].iter().copied().filter(is_wanted).count();
        order.retain(is_wanted);
        Ok(Self {
            at: before.checked_rem(order.len()).ok_or(t("Every image has a name."))?,
            order,
            only_unnamed,
            states: Vec::new(),
            takes_states: true,
            insists_on_states: false,
            suggestion: None,
            selected_before: if first.is_some() { Arc::default() } else { selection.shared() },
        })
    }

    pub fn current(&self) -> ImageId {
        self.order[self.at]
    }

    /// Moves the `named` images up, so that Back still reaches them, and gives the index after them.
    pub(super) fn pass(&mut self, named: &[ImageId]) -> usize {
        let named: HashSet<_> = named.iter().collect();
        let rest = &mut self.order[self.at..];
        rest.sort_by_key(|id| !named.contains(id));
        self.at + rest.iter().take_while(|id| named.contains(id)).count()
    }
}
