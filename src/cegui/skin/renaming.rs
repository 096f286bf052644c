//! A skin's looknfeels and scheme under another name, for a variant of its set.

use crate::cegui::falagard::values::image_name;
use crate::xml;
use std::collections::{HashMap, HashSet};

pub struct Renaming<'a> {
    /// The old and the new name of the set.
    set: [&'a str; 2],
    /// The looks and the widget types, from their old names to their new ones.
    widgets: HashMap<String, String>,
    /// From the old names of the files, in lower case, to the new ones.
    files: HashMap<String, String>,
}

impl<'a> Renaming<'a> {
    /// `texts` are those of the scheme and of the looknfeels that are copied. `files` pairs the
    /// old and the new names of the imageset and of those looknfeels.
    pub fn new(set: [&'a str; 2], texts: &[&str], files: &[[String; 2]]) -> Self {
        let (mut widgets, mut taken) = (HashMap::new(), HashSet::new());
        for text in texts {
            xml::with_values(text, |element, key, old| {
                let is_defined = matches!(
                    (element, &*key.to_lowercase()),
                    ("WidgetLook", "name")
                        | ("FalagardMapping", "windowtype")
                        | ("WindowAlias", "alias")
                );
                if is_defined && !widgets.contains_key(old) {
                    // `A/Button` and `B/Button` can't both become `New/Button`.
                    let short = old.split_once('/').map_or(old, |(_, rest)| rest);
                    let rest = if taken.insert(short.to_owned()) { short } else { old };
                    widgets.insert(old.to_owned(), format!("{}/{rest}", set[1]));
                }
                None
            });
        }
        Self {
            set,
            widgets,
            files: files.iter().map(|[old, new]| (old.to_lowercase(), new.clone())).collect(),
        }
    }

    /// A scheme or a looknfeel with the new names.
    pub fn apply(&self, text: &str) -> String {
        let [old, new] = self.set;
        xml::with_values(text, |element, key, value| match (element, &*key.to_lowercase()) {
            ("GUIScheme", "name") => Some(new.into()),
            ("Imageset", "name") | (_, "imageset") => (value == old).then(|| new.into()),
            (_, "filename") => {
                let (folder, file) =
                    value.split_at(value.rfind(['/', '\\']).map_or(0, |at| at + 1));
                Some(format!("{folder}{}", self.files.get(&file.to_lowercase())?))
            }
            ("Image" | "ImageDim", "name") | (_, "value" | "initialvalue") => self.image(value),
            ("WidgetLook", _)
            | ("FalagardMapping", "windowtype" | "looknfeel")
            | ("WindowAlias", _)
            | ("Child", "type")
            | (_, "look") => self.widgets.get(value).cloned(),
            _ => None,
        })
    }

    /// A property may also name a type, as `TabButtonType` does.
    fn image(&self, value: &str) -> Option<String> {
        let ([old, new], name) = (self.set, image_name(value));
        match name.strip_prefix(old).and_then(|rest| rest.strip_prefix('/')) {
            Some(image) if name == value => Some(format!("{new}/{image}")),
            Some(image) => Some(format!("set:{new} image:{image}")),
            None => self.widgets.get(value).cloned(),
        }
    }
}
