//! What one file says about images and sets, before it is known which of those exist.

use super::quoting::Quoting;
use std::ops::Range;
use std::sync::Arc;

/// A name, and where it is written in its file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: Box<str>,
    pub span: Range<usize>,
    pub quoting: Quoting,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Named {
    /// In two attributes or two arguments.
    Pair {
        set: Word,
        image: Word,
    },
    /// `set:S image:I`, which ends each name at white space.
    Spaced {
        set: Word,
        image: Word,
    },
    /// `S/I`. Either name may hold a `/` itself.
    Joined(Word),
    /// An image of the set that a pixmap font loads.
    Glyph {
        from: Arc<FontSource>,
        image: Word,
    },
    Set(Word),
    /// The name of a 0.8 pixmap font, which must be that of the set in `file`.
    FontName {
        file: Box<str>,
        name: Word,
    },
    /// A font's name where it is used.
    Font(Word),
    /// A scheme's entry. Only 0.7 heeds its name.
    Loaded {
        file: Word,
        name: Option<Word>,
        heeds_name: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum FontSource {
    File(Box<str>),
    Set(Box<str>),
}

/// `S/I` may as well be a widget's type or a file's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sureness {
    Certain,
    /// An image if `S` is a set, unless a widget has that name.
    Likely,
    /// An image only if there is one of that name, and no widget.
    Possible,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Mention {
    pub named: Named,
    pub sureness: Sureness,
    /// It is in `[image='…']` or `[font='…']`.
    pub is_in_tag: bool,
    /// The widget, look or animation that it is in.
    pub owner: Option<Arc<str>>,
    /// The property that holds it, where its name doesn't tell what that is for.
    pub property: Option<Box<str>>,
}

impl Mention {
    pub fn certain(named: Named) -> Self {
        Self { named, sureness: Sureness::Certain, is_in_tag: false, owner: None, property: None }
    }

    /// The name that says most, whose place is the mention's.
    pub fn word(&self) -> &Word {
        match &self.named {
            Named::Pair { image, .. }
            | Named::Spaced { image, .. }
            | Named::Glyph { image, .. } => image,
            Named::Joined(word) | Named::Set(word) | Named::Font(word) => word,
            Named::FontName { name, .. } => name,
            Named::Loaded { file, name, .. } => name.as_ref().unwrap_or(file),
        }
    }
}
