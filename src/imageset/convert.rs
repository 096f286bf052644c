//! Between the two formats.

use super::fields::number;
use super::format::{Element, Format, Key};
use super::model::{AutoScale, Header, Imageset};
use super::names;
use super::tag::Tag;
use crate::base::words::count;

/// The set in `target`'s format, and a note on each thing that changed meaning or was lost.
pub fn convert(set: &Imageset, target: Format) -> (Imageset, Vec<String>) {
    let source = set.header.format;
    let mut conversion = Conversion { source, target, notes: Vec::new() };
    let mut root = conversion.tag(&set.header.current_tag(), Element::Set);
    if target == Format::V08 {
        root.set(Key::Version.spelled(target), "2");
    } else if root.get(Key::Name.spelled(target)).is_none() {
        // The older format has no version, and is known by this spelling.
        root.set(Key::Name.spelled(target), "");
    }
    let mut images = Vec::with_capacity(set.images.len());
    for image in &set.images {
        let tag = conversion.tag(&image.current_tag(source), Element::Image);
        let image = image.reread(tag, target);
        if let Some(fault) = names::fault(&image.name, target).filter(|_| target == Format::V07) {
            conversion.note(format!("\"{}\" needs another name. {fault}", image.name));
        }
        images.push(image);
    }
    let notes = conversion.notes.into_iter().map(|(note, times)| match times {
        1 => note,
        _ => format!("{note} ({})", count(times, "time")),
    });
    (set.with(Header::read(root, target), images), notes.collect())
}

struct Conversion {
    source: Format,
    target: Format,
    notes: Vec<(String, usize)>,
}

impl Conversion {
    fn tag(&mut self, original: &Tag, element: Element) -> Tag {
        let (source, target) = (self.source, self.target);
        let mut tag = original.clone();
        let mut kept = Vec::new();
        // Of two spellings of one attribute, the one that was in force wins.
        let mut known: Vec<_> = original
            .attributes()
            .filter_map(|attribute| {
                Some((Key::meant_by(attribute.key, element.keys())?, attribute))
            })
            .collect();
        known.sort_by_key(|(key, attribute)| attribute.key != key.spelled(source));
        for (key, attribute) in known {
            let written = attribute.key;
            if !element.holds(key, target) {
                tag.remove(written);
                if key != Key::Version {
                    let owner =
                        if element == Element::Set { "the set's" } else { "an image's own" };
                    self.note(format!("{target} can't hold {owner} {written}, so it is left out"));
                }
            } else if kept.iter().any(|(earlier, _)| *earlier == key) {
                tag.remove(written);
                self.note(format!("{written} repeats {}, so it is left out", key.spelled(source)));
            } else {
                kept.push((key, attribute));
            }
        }
        for (key, attribute) in kept {
            let spelled = key.spelled(target);
            if attribute.key != key.spelled(source) {
                self.note(format!(
                    "{}, which {source} ignored, is now in force as {spelled}",
                    attribute.key
                ));
            }
            tag.rename(attribute.key, spelled);
            if let Some(value) = self.value(key, &attribute.value) {
                tag.set(spelled, &value);
            }
        }
        tag
    }

    /// The value to write instead, if the target can't read this one.
    fn value(&mut self, key: Key, value: &str) -> Option<String> {
        let target = self.target;
        if key == Key::AutoScaled && AutoScale::read(value, target).is_none() {
            let mode = AutoScale::meant_by(value, target);
            if AutoScale::read(value, self.source) != Some(mode) {
                self.note(format!(
                    "{target} has no auto-scaling \"{value}\", so it becomes \"{}\"",
                    mode.word()
                ));
            }
            return Some(mode.word().into());
        }
        let is_decimal =
            || value.trim().parse::<i64>().is_err() && value.trim().parse::<f64>().is_ok();
        if key.is_number() && target == Format::V08 && is_decimal() {
            self.note(format!(
                "{target} refuses decimals, so they are cut to whole numbers as 0.7 did"
            ));
            return Some(number(value).to_string());
        }
        None
    }

    fn note(&mut self, note: String) {
        // More than a screenful helps nobody, and `check` lists every case.
        const MOST_NOTES: usize = 30;
        if let Some((_, times)) = self.notes.iter_mut().find(|(earlier, _)| *earlier == note) {
            *times += 1;
        } else if self.notes.len() < MOST_NOTES {
            self.notes.push((note, 1));
        }
    }
}
