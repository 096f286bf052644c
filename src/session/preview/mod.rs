//! Previews: starting an operation, keeping its result up to date, and applying it.

mod action;
mod animation;
mod detection;
mod font;
mod nine_slice;
mod operation;
mod pixels;
mod result;
mod start_font;

pub use action::PreviewAction;
pub use animation::Animation;
pub use detection::Detection;
pub use font::FontDraft;
pub use nine_slice::Slicing;
pub use operation::Operation;
pub use pixels::{KeyColour, current_packing};
pub use result::PreviewResult;

use super::clipboard::copy_text;
use super::data_folder::Usage;
use super::edit::{EditRequest, Snapshot};
use super::effect::{Effect, ViewRequest};
use super::event::Event;
use super::export::ExportAction;
use super::jobs::Cached;
use super::link::LinkAction;
use super::list::ImageList;
use super::naming::endings;
use super::notices::Banner;
use super::preferences::ToRemember;
use super::save::SaveAction;
use super::select::SelectAction;
use super::texture::TextureAction;
use crate::base::language::t;
use crate::document::edits::example::Offer;
use crate::document::edits::regroup::Regrouper;
use crate::document::{Document, Selection};
use crate::pack::Packing;
use operation::NOTHING_ALIKE;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;

/// What previews read of the rest of the session.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub now: &'a Snapshot,
    pub document: &'a Document,
    pub data_folder: Option<&'a Path>,
    pub selection: &'a Selection,
    pub list: &'a ImageList,
    pub usage: Option<&'a Usage>,
    pub edited_endings: Option<&'a str>,
    pub linked_packing: Option<Packing>,
}

/// The operation, the revisions of the document and the texture, and that of the selection.
type Key = (Operation, (u64, u64), u64);

#[derive(Default)]
pub struct Previews {
    operation: Option<Operation>,
    result: Cached<Key, PreviewResult>,
    /// Keeps the detections with fewer and with more boxes, since each is slow.
    regrouper: Option<Arc<Regrouper>>,
    /// The other places where the last edit could be repeated.
    offer: Cached<(u64, u64), Option<Offer>>,
    /// The font file that was opened in this tab, which Apply saves to without asking.
    font_file: Option<PathBuf>,
}

impl Previews {
    pub fn operation(&self) -> Option<&Operation> {
        self.operation.as_ref()
    }

    /// The last result, which may be for earlier settings.
    pub fn result(&self) -> Option<&PreviewResult> {
        self.result.get().filter(|_| self.operation.is_some())
    }

    pub fn progress(&self) -> Option<f32> {
        self.result.progress()
    }

    pub fn offer(&self, revisions: (u64, u64)) -> Option<&Offer> {
        self.offer.get_for(&revisions)?.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.progress().is_some() || self.offer.progress().is_some()
    }

    pub fn invalidate(&mut self) {
        self.result.invalidate();
    }

    pub fn update(&mut self, action: PreviewAction, inputs: Inputs) -> Effect {
        let Inputs { now, selection, list, .. } = inputs;
        let operation = match action {
            PreviewAction::Show(operation) => Some(operation),
            PreviewAction::Detect(scope) => Some(Operation::Detect(match self.operation.take() {
                Some(Operation::Detect(shown)) => Detection { scope, ..shown },
                _ => Detection { scope, ..Detection::with(now.settings.clone()) },
            })),
            PreviewAction::Divide => {
                selection.primary().and_then(|id| now.content.rect_of(id)).map(Operation::divide)
            }
            PreviewAction::Slice { suffixes, are_parts } => {
                let guessed = Slicing::of(now, list.frames(), suffixes, are_parts);
                guessed.map(|slicing| self.with_names(slicing, inputs))
            }
            PreviewAction::Animate => Some(Operation::Animate(Animation::of(
                &now.content,
                list.selected_or_all(selection),
            ))),
            PreviewAction::KeyOut => now
                .art
                .as_ref()
                .map(|art| Operation::KeyOut(KeyColour::of(art, now.settings.background))),
            PreviewAction::Regroup(by) => Some(Operation::Regroup(self.steps(inputs) + by)),
            PreviewAction::Repack => return start_repack(now, inputs.linked_packing),
            PreviewAction::Font => {
                return start_font::start(
                    inputs.document,
                    inputs.data_folder,
                    self.font_file.clone(),
                );
            }
            PreviewAction::OpenFont(found) => {
                self.font_file = Some(found.definition.file.clone());
                return start_font::open(*found, inputs.document);
            }
            PreviewAction::OpenAnimation(found) => {
                let (animation, notice) = Animation::opened(*found, inputs.document);
                self.operation = Some(Operation::Animate(animation));
                return notice.map_or(Effect::ClearMessage, Effect::Tell);
            }
            PreviewAction::Choose(file, name) => {
                return Effect::Workspace(Event::OpenDefinition(file, name));
            }
            PreviewAction::RepeatExample => return self.repeat_example(now),
            PreviewAction::Apply => {
                let save = self.animation().and_then(|it| it.changes(&now.content));
                let save = save.map(|it| save_set_and(ExportAction::AnimationChanges(it)));
                return self.apply(inputs, save.unwrap_or_default());
            }
            PreviewAction::CopyAnimation => {
                let Some(animation) = self.animation() else { return Effect::None };
                let text = animation.flipbook(&now.content).to_definition(now.content.header());
                return self.apply(inputs, copy_text(text));
            }
            PreviewAction::SaveAnimation => {
                let Some(animation) = self.animation() else { return Effect::None };
                let save = ExportAction::Animation(animation.flipbook(&now.content));
                return self.apply(inputs, save_set_and(save));
            }
            PreviewAction::Close => self.operation.take().and(None),
            PreviewAction::CloseRegrouping => {
                self.operation.take().filter(|it| !matches!(it, Operation::Regroup(_)))
            }
        };
        self.operation = operation.or(self.operation.take());
        Effect::None
    }

    /// Starts computing whatever is out of date.
    pub fn refresh(&mut self, waker: &Waker, now: &Snapshot, selection: &Selection) -> Effect {
        self.regrouper = now.art.as_ref().map(|art| {
            let kept = self.regrouper.take().filter(|it| it.are_of(&art.texture, &now.settings));
            kept.unwrap_or_else(|| Regrouper::new(art.texture.clone(), now.settings.clone()).into())
        });
        match now.example.as_ref().zip(now.art.as_ref()) {
            Some((example, art)) => {
                _ = self.offer.update(waker, now.revisions(), || {
                    let (content, example, art) =
                        (now.content.clone(), example.clone(), art.clone());
                    move |progress: &_| example.offer(&content, &art, progress)
                })
            }
            None => self.offer = Cached::default(),
        }
        let Some(key) = self.key(now, selection) else {
            self.result = Cached::default();
            return Effect::None;
        };
        self.result.update(waker, key.clone(), || {
            let (operation, now, regrouper) = (key.0, now.clone(), self.regrouper.clone());
            move |progress: &_| operation.preview(&now, regrouper.as_deref(), progress)
        });
        let failed = Effect::tell(t("The preview failed because of a bug."));
        failed.and(PreviewAction::Close).only_if(self.result.has_failed())
    }

    fn animation(&self) -> Option<&Animation> {
        match self.operation.as_ref()? {
            Operation::Animate(animation) => Some(animation),
            _ => None,
        }
    }

    fn key(&self, now: &Snapshot, selection: &Selection) -> Option<Key> {
        Some((self.operation.clone()?, now.revisions(), selection.revision()))
    }

    /// Keeps the name that was typed into the slicing that is showing.
    fn with_names(&self, mut slicing: Slicing, inputs: Inputs) -> Operation {
        if let Some(Operation::Slice(shown)) = &self.operation {
            slicing.stem.clone_from(&shown.stem);
        }
        let in_use = || endings::in_use(&inputs.now.content, inputs.list.frames(), inputs.usage);
        slicing.endings = inputs.edited_endings.map_or_else(in_use, str::to_owned);
        Operation::Slice(slicing)
    }

    /// How many steps the preview has regrouped, which may be less than was asked for.
    fn steps(&self, Inputs { now, selection, .. }: Inputs) -> i32 {
        let Some(key @ (Operation::Regroup(asked), ..)) = self.key(now, selection) else {
            return 0;
        };
        self.result.get_for(&key).and_then(|it| it.as_ref().ok()).map_or(asked, |it| it.steps)
    }

    fn repeat_example(&self, now: &Snapshot) -> Effect {
        if now.example.is_none() {
            Effect::tell(t("First draw, resize, join or cut one box, as an example."))
        } else if matches!(self.offer.get_for(&now.revisions()), Some(None)) {
            Effect::tell(t(NOTHING_ALIKE))
        } else {
            PreviewAction::Show(Operation::RepeatExample).into()
        }
    }

    /// Waits for the result, if Enter came before it did.
    fn apply(&mut self, Inputs { now, selection, .. }: Inputs, on_success: Effect) -> Effect {
        let Some(key) = self.key(now, selection) else { return Effect::None };
        match self.result.get_for(&key) {
            // The preview's bar goes on showing why it can't be applied.
            Some(Err(_)) => Effect::None,
            Some(Ok(_)) => {
                let result = self.result.take_for(&key);
                result.map_or(Effect::None, |result| commit(key.0, result, now, on_success))
            }
            None => {
                let regrouper = self.regrouper.clone();
                Effect::document_job(t("Working"), move |now, progress| {
                    let result = key.0.preview(now, regrouper.as_deref(), progress);
                    commit(key.0, result, now, on_success)
                })
            }
        }
    }
}

fn start_repack(now: &Snapshot, linked: Option<Packing>) -> Effect {
    let Some(packing) = linked.or_else(|| current_packing(now)) else { return Effect::None };
    Effect::View(ViewRequest::Whole).and(PreviewAction::Show(Operation::Repack(packing)))
}

/// A font or an animation names the set's images, so those are saved first.
fn save_set_and(export: ExportAction) -> Effect {
    SaveAction::SaveThen(export.into()).into()
}

/// Closes the preview, and applies its edit.
fn commit(
    operation: Operation,
    result: PreviewResult,
    now: &Snapshot,
    on_success: Effect,
) -> Effect {
    let Ok(preview) = result else { return Effect::None };
    let remember = |what| Effect::Workspace(Event::Remember(what));
    let (first, on_success) = match (operation, preview.rule, preview.font) {
        (Operation::Detect(Detection { settings, .. }), Some(rule), _) => {
            let remembered = remember(ToRemember::Settings(settings.clone()));
            (remembered.and(TextureAction::UseSettings(settings, rule)), on_success)
        }
        (Operation::Slice(slicing), ..) => {
            // A part that came out as it was still belongs to the selected frame.
            let keep = Effect::from(SelectAction::Add(now.selected.to_vec()));
            (remember(ToRemember::Suffixes(slicing.suffixes)), keep.only_if(!slicing.keeps_whole))
        }
        (Operation::Repack(packing), ..) => (
            Effect::None,
            Effect::HideBanners(|it| matches!(it, Banner::Turned(_) | Banner::Misdrawn))
                .and(LinkAction::Repacked(packing)),
        ),
        (Operation::Font(draft), _, Some(font)) => {
            (Effect::None, save_set_and(ExportAction::Font(font, draft.origin())))
        }
        _ => (Effect::None, on_success),
    };
    first.and(PreviewAction::Close).and(Effect::compute(|now| {
        EditRequest::with_texture(now, preview.edit, preview.texture).on_success(on_success).into()
    }))
}
