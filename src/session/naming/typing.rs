//! A text field that is being typed in. Its text becomes an edit when it is confirmed, or when the user moves on.

use crate::cegui::nine_slice::{NineSlice, NineSlices};
use crate::document::edits::rename;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::names::{self, NameFault};
use crate::session::data_folder::Usage;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    NameInList(ImageId),
    NameInPanel(ImageId),
    NameInRun(ImageId),
    SetName,
    Imagefile,
}

impl Field {
    pub fn image(self) -> Option<ImageId> {
        match self {
            Self::NameInList(id) | Self::NameInPanel(id) | Self::NameInRun(id) => Some(id),
            Self::SetName | Self::Imagefile => None,
        }
    }

    /// `frames` has the frame that it names in its image's place, if it does.
    pub fn stored_text(self, content: &Content, frames: Option<&NineSlices<ImageId>>) -> String {
        let Some(id) = self.image() else {
            let header = content.header();
            return if self == Self::SetName { &header.name } else { &header.imagefile }.clone();
        };
        let frame = frames.and_then(|frames| frames.with_part(id)).map(NineSlice::name);
        frame.or_else(|| Some(content.get(id)?.name.to_string())).unwrap_or_default()
    }
}

pub struct Typing {
    pub field: Field,
    pub text: String,
    /// What is wrong with the text, or with a character that the last keystroke tried to add.
    pub fault: Option<NameFault>,
    /// What the user has typed, before any completion.
    typed: String,
    /// The field is still to get the focus, with its text selected.
    pub wants_focus: bool,
    /// The text is only offered, and is dropped unless it is confirmed.
    pub is_suggested: bool,
    /// If it names a whole frame.
    frames: Option<Arc<NineSlices<ImageId>>>,
}

impl Typing {
    pub(super) fn start(
        field: Field,
        content: &Content,
        frames: Option<Arc<NineSlices<ImageId>>>,
    ) -> Self {
        let text = field.stored_text(content, frames.as_deref());
        Self {
            field,
            text,
            typed: String::new(),
            fault: None,
            wants_focus: true,
            is_suggested: false,
            frames,
        }
    }

    pub(super) fn with_text(self, mut text: String, content: &Content) -> Self {
        let refused = names::unstorable(&text);
        text.retain(|character| names::unstorable(character.encode_utf8(&mut [0; 4])).is_none());
        let typing = Self {
            typed: text.to_lowercase(),
            text,
            fault: None,
            wants_focus: false,
            is_suggested: false,
            ..self
        };
        Self { fault: refused.or_else(|| typing.edit(content).err()), ..typing }
    }

    pub fn is_changed(&self, content: &Content) -> bool {
        self.text != self.field.stored_text(content, self.frames.as_deref())
    }

    /// The names that the data folder asks for and the set lacks, with those first that start so.
    pub fn completions<'a>(&self, usage: &'a Usage) -> Vec<&'a str> {
        let names = usage.missing.iter().map(|missing| missing.name.as_str());
        let placed =
            names.filter_map(|name| Some((name.to_lowercase().find(&self.typed)? > 0, name)));
        let mut placed: Vec<_> = placed.collect();
        placed.sort_unstable();
        placed.into_iter().map(|(_, name)| name).collect()
    }

    /// Replaces the text with the next of its completions.
    pub(super) fn complete(&mut self, usage: &Usage) {
        let names = self.completions(usage);
        let next = names.iter().position(|name| *name == self.text).map_or(0, |at| at + 1);
        if let Some(name) = names.get(next).or(names.first()) {
            (self.text, self.fault, self.wants_focus) = (name.to_string(), None, true);
        }
    }

    /// `None` if the text is as it was.
    pub(super) fn edit(&self, content: &Content) -> Result<Option<Edit>, NameFault> {
        let text = &self.text;
        Ok(Some(match self.field {
            _ if !self.is_changed(content) => return Ok(None),
            Field::NameInList(id) | Field::NameInPanel(id) | Field::NameInRun(id) => {
                let frames = self.frames.clone().unwrap_or_default();
                rename::each(content, &frames, &[(id, text.clone())]).map_err(|(_, fault)| fault)?
            }
            Field::SetName => {
                names::fault_of_set(text, content.header().format()).map_or(Ok(()), Err)?;
                Edit::of_header(EditKind::RenameSet, content, |set| set.name.clone_from(text))
            }
            Field::Imagefile if text.is_empty() => return Err(NameFault::Empty),
            Field::Imagefile => Edit::of_header(EditKind::ChangeTexture, content, |set| {
                set.imagefile.clone_from(text)
            }),
        }))
    }
}
