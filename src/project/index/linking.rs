//! Sorting the names that the files mention by the set that each refers to.

use super::{Index, last_part};
use crate::base::files::file_name;
use crate::project::contents::Root;
use crate::project::data_file::SetFile;
use crate::project::locate::is_named_for_widgets;
use crate::project::mention::{Built, FontSource, Named, Sureness};
use crate::project::reference::Reference;
use crate::project::spaced::name_ends;
use crate::xml::Encoding;
use std::collections::HashSet;
use std::path::Path;

impl Index {
    pub(super) fn link(&mut self) {
        let files = self.files.clone();
        for (place, file) in files.iter().enumerate() {
            if let Some(set) = &file.set {
                self.sets_by_name.entry(set.name.clone()).or_default().push(place);
                self.sets_by_file_name
                    .entry(file_name(&set.path).to_lowercase())
                    .or_default()
                    .push(place);
            } else if matches!(file.root, Some(Root::Scheme | Root::Looknfeel | Root::Layout)) {
                let inside = file.path.ancestors().take_while(|it| *it != self.root);
                let part =
                    inside.filter(|it| is_named_for_widgets(it)).last().unwrap_or(&file.path);
                self.homes.extend(part.ancestors().skip(1).map(Path::to_owned));
            }
        }
        self.widgets = files.iter().flat_map(|it| &it.contents.widgets).cloned().collect();
        let pictures = files.iter().flat_map(|it| &it.contents.pictures);
        let pictures: HashSet<_> = pictures.map(|picture| &*picture.name).collect();
        let defined = files.iter().flat_map(|it| &it.contents.defined_images);
        let defined: HashSet<_> = defined.map(|name| &**name).collect();
        let for_images: HashSet<_> =
            files.iter().flat_map(|it| &it.contents.image_properties).collect();
        for file in &files {
            for (place, mention) in file.contents.mentions.iter().enumerate() {
                let split = self.split_of(&mention.named);
                let mut reference =
                    Reference { file: file.clone(), mention: place, split, is_made: false };
                reference.is_made = reference.image().is_some_and(|it| defined.contains(it));
                let set = match &mention.named {
                    Named::Pair { set, .. }
                    | Named::Spaced { set, .. }
                    | Named::Set(set)
                    | Named::Built(Built::InSet { set, .. }) => Some(&*set.text)
                        .filter(|set| !pictures.contains(set) || reference.image().is_some()),
                    Named::Joined(word) => {
                        let is_sure = mention.sureness == Sureness::Certain
                            || mention.property.as_ref().is_some_and(|it| for_images.contains(it));
                        let set = &word.text[..split];
                        let is_picture = pictures.contains(&*word.text)
                            && !reference.image().is_some_and(|image| self.has_image(set, image));
                        Some(set).filter(|_| {
                            !is_picture && (is_sure || !self.widgets.contains(&word.text))
                        })
                    }
                    Named::Built(Built::Start(word)) => Some(&word.text[..split]),
                    Named::Built(Built::End(_)) => {
                        let (image, _) = reference.known_part().unwrap_or_default();
                        self.by_image_name.entry(image.into()).or_default().push(reference);
                        continue;
                    }
                    Named::Glyph { from, .. } if let FontSource::Set(set) = &**from => Some(&**set),
                    Named::Font(_) => {
                        self.to_fonts.push(reference);
                        continue;
                    }
                    Named::Glyph { .. } | Named::FontName { .. } | Named::Loaded { .. } => {
                        let key = last_part(reference.file_named().unwrap_or_default());
                        self.by_file_name.entry(key).or_default().push(reference);
                        continue;
                    }
                    Named::File(_) => None,
                };
                match set.map(|set| (set, self.by_set_name.get_mut(set))) {
                    Some((_, Some(references))) => references.push(reference),
                    Some((set, None)) => _ = self.by_set_name.insert(set.into(), vec![reference]),
                    None => {}
                }
            }
        }
    }

    /// See [`Reference::split`].
    fn split_of(&self, named: &Named) -> usize {
        match named {
            Named::Joined(word) | Named::Built(Built::Start(word)) => self.slash_in(&word.text),
            // The longest name that an image has, or else the shortest.
            Named::Spaced { set, image } => {
                let exists = |&end: &usize| self.has_image(&set.text, &image.text[..end]);
                let ends = || name_ends(&image.text);
                // Chinese and Japanese go on with no space.
                let before_prose = || image.text.find(|it: char| !it.is_ascii()).filter(exists);
                ends().rfind(exists).or_else(before_prose).or(ends().next()).unwrap_or_default()
            }
            _ => 0,
        }
    }

    /// Where an image exists, or else a set, or else the first. With none, the text's end.
    fn slash_in(&self, joined: &str) -> usize {
        let slashes = || joined.match_indices('/').map(|(at, _)| at);
        let (first, has_several) =
            (slashes().next().unwrap_or(joined.len()), slashes().nth(1).is_some());
        let has_image = |&at: &usize| self.has_image(&joined[..at], &joined[at + 1..]);
        let has_set = |&at: &usize| self.sets_by_name.contains_key(&joined[..at]);
        let best =
            has_several.then(|| slashes().find(has_image).or_else(|| slashes().find(has_set)));
        best.flatten().unwrap_or(first)
    }
}

/// The encoding of the files that are not UTF-8 and declare none, as far as the sets show it.
pub(super) fn legacy_encoding(index: &Index) -> Option<Encoding> {
    const MOST_TRIED: usize = 500;
    let shows_it = |set: &&SetFile| {
        Some(set.encoding) == index.encodings.named || set.images.iter().any(|it| !it.is_ascii())
    };
    let mut of_sets = index.sets().filter(shows_it).map(|set| set.encoding);
    // A name of unknown encoding was read as windows-1252, which gives its bytes back.
    let reading_of = |(set, image): (&str, &str)| {
        let bytes = Encoding::WINDOWS_1252.encode(image)?;
        let mut common = Encoding::COMMON.into_iter().map(|(encoding, _)| encoding);
        common.find(|it| *it != Encoding::UTF_8 && index.has_image(set, &it.decode_lossily(&bytes)))
    };
    of_sets.find(|it| *it != Encoding::UTF_8 && !it.is_utf16()).or_else(|| {
        let named = index.sets().filter(|set| shows_it(set)).flat_map(|set| {
            let references = index.by_set_name.get(&set.name).into_iter().flatten();
            references.filter_map(|reference| Some((&*set.name, reference.word_of_image()?)))
        });
        let garbled =
            named.filter(|(set, image)| !image.is_ascii() && !index.has_image(set, image));
        garbled.take(MOST_TRIED).find_map(reading_of)
    })
}
