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
    /// `set:S image:I`. The image's word runs to the next white space, so in a longer value only
    /// its start may be the name.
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
    /// A looknfeel's or a font's file that a scheme loads.
    File(Word),
    Built(Built),
}

/// The known part of a name that is built at run time.
#[derive(Debug, PartialEq, Eq)]
pub enum Built {
    /// As in `"set:S image:Item" .. n`, where `start` is `Item`.
    InSet { set: Word, start: Box<str> },
    /// As in `"S/Item" .. n`, which may as well be a widget's type or a file's path.
    Start(Word),
    /// The image's name, as in `skin .. "/I"`.
    End(Word),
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

    pub fn new(named: Named, sureness: Sureness) -> Self {
        Self { sureness, ..Self::certain(named) }
    }

    pub fn built(built: Built) -> Self {
        Self::new(Named::Built(built), Sureness::Possible)
    }

    /// The name that says most, whose place is the mention's.
    pub fn word(&self) -> &Word {
        match &self.named {
            Named::Pair { image, .. }
            | Named::Spaced { image, .. }
            | Named::Glyph { image, .. } => image,
            Named::Joined(word) | Named::Set(word) | Named::Font(word) | Named::File(word) => word,
            Named::Built(
                Built::InSet { set: word, .. } | Built::Start(word) | Built::End(word),
            ) => word,
            Named::FontName { name, .. } => name,
            Named::Loaded { file, name, .. } => name.as_ref().unwrap_or(file),
        }
    }
}
