//! Text that becomes an edit when it is confirmed, or when the user moves on.

use super::usage::Usage;
use crate::document::edits::rename;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::names::{self, NameFault};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    NameInList(ImageId),
    NameInPanel(ImageId),
    NameInRun(ImageId),
    SetName,
    Imagefile,
}

impl Field {
    pub fn stored_text(self, content: &Content) -> &str {
        match self {
            Self::NameInList(id) | Self::NameInPanel(id) | Self::NameInRun(id) => {
                content.get(id).map_or("", |image| &image.name)
            }
            Self::SetName => &content.header().name,
            Self::Imagefile => &content.header().imagefile,
        }
    }
}

pub struct Typing {
    pub field: Field,
    pub text: String,
    /// What is wrong with the text, or with a character that the last keystroke tried to add.
    pub fault: Option<NameFault>,
    /// What the user has typed, before any completion.
    typed: String,
    /// The field is still to be given the keys, with its text selected.
    pub wants_keys: bool,
}

impl Typing {
    pub(super) fn start(field: Field, content: &Content) -> Self {
        Self {
            field,
            text: field.stored_text(content).into(),
            typed: String::new(),
            fault: None,
            wants_keys: true,
        }
    }

    pub(super) fn with_text(field: Field, mut text: String, content: &Content) -> Self {
        let refused = names::unstorable(&text);
        text.retain(|character| names::unstorable(character.encode_utf8(&mut [0; 4])).is_none());
        let typing =
            Self { field, typed: text.to_lowercase(), text, fault: None, wants_keys: false };
        Self { fault: refused.or_else(|| typing.edit(content).err()), ..typing }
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

    /// `None` if the text is as it was.
    pub(super) fn edit(&self, content: &Content) -> Result<Option<Edit>, NameFault> {
        let text = &self.text;
        Ok(Some(match self.field {
            field if text == field.stored_text(content) => return Ok(None),
            Field::NameInList(id) | Field::NameInPanel(id) | Field::NameInRun(id) => {
                rename::one(content, id, text)?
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
