//! The open dialog: which kind answers a question, and showing it.

use super::batch_rename::BatchRename;
use super::folder::FolderBrowser;
use super::path::PathPrompt;
use super::picker::{Picked, Picker};
use super::references::ReferenceList;
use super::{encoding, questions, shortcuts};
use crate::session::{Answer, Question, Session};
use crate::ui::commands::{Outbox, Tab};
use crate::xml::Encoding;
use egui::Context;

/// What is on top of the window, and what has been typed or chosen in it so far.
pub enum Dialog {
    /// For a question that is only a text and buttons.
    Buttons,
    Encoding(Option<Encoding>),
    Path(PathPrompt),
    Picker(Picker),
    References(ReferenceList),
    Folder(Box<FolderBrowser>),
    Rename(Box<BatchRename>),
    Shortcuts,
}

impl Dialog {
    /// With no `system_dialog`, a path is typed.
    pub fn for_question(
        ctx: &Context,
        question: &Question,
        system_dialog: Option<&rfd::FileDialog>,
    ) -> Self {
        match (question, system_dialog) {
            (Question::Path { purpose, suggestion }, Some(dialog)) => {
                Self::Picker(Picker::start(ctx, dialog.clone(), *purpose, suggestion.clone()))
            }
            (Question::Path { purpose, suggestion }, None) => {
                Self::Path(PathPrompt::new(*purpose, suggestion))
            }
            (Question::Encoding { .. }, _) => Self::Encoding(None),
            (Question::References { rewrite, .. }, _) => {
                Self::References(ReferenceList::new(rewrite))
            }
            (Question::Folder(_), _) => Self::Folder(FolderBrowser::new().into()),
            _ => Self::Buttons,
        }
    }

    pub fn batch_rename(session: &Session) -> Self {
        Self::Rename(BatchRename::new(session).into())
    }

    /// Whether it has a field that is still to be given the keys, or may turn into one that has.
    pub fn is_opening(&self) -> bool {
        match self {
            Self::Path(prompt) => prompt.is_opening || prompt.is_completing(),
            Self::Picker(picker) => picker.may_be_missing(),
            Self::Rename(rename) => rename.is_opening,
            Self::Folder(browser) => browser.is_opening,
            Self::Buttons | Self::Encoding(_) | Self::References(_) | Self::Shortcuts => false,
        }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Rename(rename) if rename.is_busy())
            || matches!(self, Self::Folder(browser) if browser.is_busy())
    }

    /// Whether it stands for the workspace's question, which the answer is then for.
    pub fn is_for_question(&self) -> bool {
        !matches!(self, Self::Rename(_) | Self::Shortcuts)
    }

    /// An answer ends it.
    pub fn show(
        &mut self,
        ctx: &Context,
        question: Option<&Question>,
        tab: Option<Tab<'_>>,
        out: &mut Outbox,
    ) -> Option<Answer> {
        match self {
            Self::Buttons => questions::show(ctx, question?),
            Self::Encoding(chosen) => encoding::show(ctx, question?, chosen),
            Self::Path(prompt) => prompt.show(ctx),
            Self::Picker(picker) => match picker.poll(ctx)? {
                Picked::Answer(answer) => Some(answer),
                Picked::TypeInstead => {
                    *self = Self::for_question(ctx, question?, None);
                    ctx.request_repaint();
                    None
                }
            },
            Self::References(list) => list.show(ctx, question?),
            Self::Folder(browser) => browser.show(ctx, question?),
            Self::Rename(rename) => rename.show(ctx, tab?, out),
            Self::Shortcuts => shortcuts::show(ctx),
        }
    }
}
