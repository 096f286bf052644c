//! Text fields whose text becomes an edit when it is confirmed, or when the user moves on.

use super::widgets;
use super::workspace::{Mode, Workspace};
use crate::document::edits::rename;
use crate::document::{Edit, ImageId};
use crate::imageset::names::{self, NameFault};
use egui::{Context, Id, Ui};

/// A field that hasn't been drawn after this many frames is not going to be.
const FRAMES_TO_APPEAR: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    NameInList(ImageId),
    NameInPanel(ImageId),
    NameInRun(ImageId),
    SetName,
    Imagefile,
}

impl Field {
    fn id(self) -> Id {
        Id::unique(("field", self))
    }

    fn image(self) -> Option<ImageId> {
        match self {
            Self::NameInList(id) | Self::NameInPanel(id) | Self::NameInRun(id) => Some(id),
            Self::SetName | Self::Imagefile => None,
        }
    }
}

pub struct Typing {
    pub field: Field,
    text: String,
    /// Above 0 until the field has been drawn and given the keys.
    frames_to_appear: u8,
    /// A character that was refused by the last keystroke.
    refused: Option<NameFault>,
}

impl Typing {
    pub fn is_starting(&self) -> bool {
        self.frames_to_appear > 0
    }
}

impl Workspace {
    fn stored_text(&self, field: Field) -> String {
        match (field, field.image()) {
            (_, Some(id)) => self
                .document
                .content()
                .get(id)
                .map(|image| image.name.to_string())
                .unwrap_or_default(),
            (Field::SetName, _) => self.document.header().name.clone(),
            _ => self.document.header().imagefile.clone(),
        }
    }

    /// Gives the field the keys, with its text selected.
    pub fn start_typing(&mut self, field: Field) {
        self.finish_typing();
        self.typing = Some(Typing {
            field,
            text: self.stored_text(field),
            frames_to_appear: FRAMES_TO_APPEAR,
            refused: None,
        });
    }

    /// Gives the keys back to `field` once nothing else needs them.
    pub fn keep_typing(&mut self, ctx: &Context, field: Field) {
        if self.typing.as_ref().is_none_or(|typing| typing.field != field) {
            self.start_typing(field);
        } else if ctx.memory(|memory| memory.focused().is_none())
            && !ctx.any_popup_open()
            && !ctx.input(|input| input.pointer.any_down())
        {
            ctx.memory_mut(|memory| memory.request_focus(field.id()));
        }
    }

    fn typed_edit(&self, Typing { field, text, .. }: &Typing) -> Result<Edit, NameFault> {
        let content = self.document.content();
        match (field, field.image()) {
            _ if *text == self.stored_text(*field) => Ok(Edit::default()),
            (_, Some(id)) => rename::one(content, id, text),
            (Field::SetName, _) => match names::fault_of_set(text, content.header().format()) {
                None => Ok(Edit::of_header("Rename the Set", content, |header| {
                    header.name.clone_from(text)
                })),
                Some(fault) => Err(fault),
            },
            _ if text.is_empty() => Err(NameFault::Empty),
            _ => Ok(Edit::of_header("Change the Texture", content, |header| {
                header.imagefile.clone_from(text)
            })),
        }
    }

    /// Makes the typed edit. With a fault it returns false, and the field stays open.
    pub fn commit_typing(&mut self) -> bool {
        match self.typing.as_ref().map(|typing| self.typed_edit(typing)) {
            None => return true,
            Some(Ok(edit)) => _ = self.apply(edit),
            Some(Err(_)) => return false,
        }
        self.typing = None;
        true
    }

    pub fn confirm_typing(&mut self, ctx: &Context) {
        if self.commit_typing() {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
    }

    /// The user has moved on: what is sound is kept, and what is not is explained.
    pub fn finish_typing(&mut self) {
        if !self.commit_typing()
            && let Some(typing) = self.typing.take()
            && let Err(fault) = self.typed_edit(&typing)
        {
            self.tell(format_args!("\"{}\" was not used. {fault}", typing.text));
        }
    }

    pub fn watch_typing(&mut self, ctx: &Context) {
        let Some(typing) = &mut self.typing else { return };
        if typing.is_starting() {
            typing.frames_to_appear -= 1;
            ctx.request_repaint();
        } else if !ctx.memory(|memory| memory.has_focus(typing.field.id()))
            && !self.is_locked
            && !matches!(self.mode, Mode::Naming(_))
        {
            self.finish_typing();
        }
    }

    /// Draws the field, and under it what is wrong with its text.
    pub fn text_field(&mut self, ui: &mut Ui, field: Field, label: &str) {
        let mut typing = self.typing.take_if(|typing| typing.field == field);
        let mut text =
            typing.as_ref().map_or_else(|| self.stored_text(field), |typing| typing.text.clone());
        if let Some(typing) =
            typing.as_mut().filter(|typing| typing.is_starting() && !ui.is_sizing_pass())
        {
            typing.frames_to_appear = 0;
            widgets::focus_and_select(ui.ctx(), field.id(), &text);
        }
        let edit = egui::TextEdit::singleline(&mut text).id(field.id()).return_key(None);
        let response = ui.add(edit.desired_width(ui.available_width())).accessible_name(label);
        if typing.is_none() && response.has_focus() {
            self.finish_typing();
            typing = Some(Typing { field, text: text.clone(), frames_to_appear: 0, refused: None });
        }
        let Some(mut typing) = typing else { return };
        if response.changed() {
            typing.refused = names::unstorable(&text);
            text.retain(|character| {
                names::unstorable(character.encode_utf8(&mut [0; 4])).is_none()
            });
            typing.text = text;
        }
        if let Some(fault) = typing.refused.or_else(|| self.typed_edit(&typing).err()) {
            widgets::fault_under(&response, &fault.to_string());
        }
        self.typing = Some(typing);
    }
}
