//! Converting an imageset between the CEGUI 0.7 and 0.8 formats.

use super::format::{Element, Format, Key};
use super::model::{AutoScale, Imageset};
use super::{names, numbers};
use crate::base::language::{t, tr};
use crate::xml::Tag;
use std::collections::HashSet;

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
    match (source, target) {
        (_, Format::V07) => {
            if let Some(fault) = names::fault_of_set(&set.header.name, target) {
                conversion.note(tr!("the set needs another name. {fault}", fault));
            }
        }
        (Format::V07, Format::V08) => conversion.note(
            t("CEGUI 0.8 has no implicit full_image; if the game uses it, box the whole texture under that name").into(),
        ),
        (Format::V08, Format::V08) => {}
    }
    let mut images = Vec::with_capacity(set.images.len());
    for image in &set.images {
        let mut tag = image.current_tag(source);
        if source == Format::V08 && target == Format::V07 && !image.is_on_other_texture {
            tag.remove(Key::Texture.spelled(source));
        }
        let tag = conversion.tag(&tag, Element::Image);
        let image = image.reread(tag, target);
        if let Some(fault) = names::fault(&image.name, target).filter(|_| target == Format::V07) {
            conversion.note(tr!("\"{}\" needs another name. {fault}", image.name, fault));
        }
        images.push(image);
    }
    let notes = conversion.notes.into_iter().map(|(note, times)| match times {
        1 => note,
        _ => tr!("{note} ({n} time)" | "{note} ({n} times)" % times, note),
    });
    (set.with(set.header.reread(root, target), images), notes.collect())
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
        let (mut kept, mut dropped) = (Vec::new(), HashSet::new());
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
                dropped.insert(written);
                if key != Key::Version {
                    self.note(match element {
                        Element::Set => tr!(
                            "{target} can't hold the set's {written}, so it is left out",
                            target,
                            written
                        ),
                        Element::Image => tr!(
                            "{target} can't hold an image's own {written}, so it is left out",
                            target,
                            written
                        ),
                    });
                }
            } else if !element.holds(key, source) && key != Key::Version {
                dropped.insert(written);
                self.note(tr!(
                    "{source} ignored {written} here, so it is left out",
                    source,
                    written
                ));
            } else if kept.iter().any(|(earlier, _)| *earlier == key) {
                dropped.insert(written);
                self.note(tr!(
                    "{written} repeats {}, so it is left out",
                    key.spelled(source),
                    written
                ));
            } else {
                kept.push((key, attribute));
            }
        }
        tag.retain(|written| !dropped.contains(written));
        for (key, attribute) in kept {
            let spelled = key.spelled(target);
            if attribute.key != key.spelled(source) {
                self.note(tr!(
                    "{}, which {source} ignored, is now in force as {spelled}",
                    attribute.key,
                    source,
                    spelled
                ));
            }
            tag.rename(attribute.key, spelled);
            let value = match key {
                Key::AutoScaled => self.mode(&attribute.value).map(|mode| mode.word().to_owned()),
                _ if key.is_number() => {
                    self.number(&attribute.value, element).map(|n| n.to_string())
                }
                _ => None,
            };
            if let Some(value) = value {
                tag.set(spelled, &value);
            }
        }
        tag
    }

    /// The mode to write instead, if the target reads this one otherwise or not at all.
    fn mode(&mut self, value: &str) -> Option<AutoScale> {
        let (source, target) = (self.source, self.target);
        let (before, after) = (AutoScale::read(value, source), AutoScale::read(value, target));
        if after.is_some() && before == after {
            return None;
        }
        if before.is_none() && (source, target) == (Format::V08, Format::V07) {
            self.note(tr!(
                "{source} read auto-scaling \"{value}\" as off, so it stays off",
                source,
                value
            ));
            return Some(AutoScale::Off);
        }
        let mode = AutoScale::meant_by(value, target);
        if before != Some(mode) {
            let word = mode.word();
            self.note(tr!(
                "auto-scaling \"{value}\" becomes \"{word}\" in {target}",
                value,
                word,
                target
            ));
        }
        Some(mode)
    }

    /// The number to write instead, if the target reads this one otherwise or not at all.
    fn number(&mut self, value: &str, element: Element) -> Option<i32> {
        let target = self.target;
        let meant = numbers::meant(value, self.source)?;
        if numbers::as_read(value, element, target) == Some(meant) {
            return None;
        }
        if numbers::is_decimal(value) {
            self.note(tr!(
                "decimals are cut to whole numbers for {target}, as 0.7 read them",
                target
            ));
        } else if value.trim() != meant.to_string() {
            self.note(tr!("\"{value}\" is written as {meant} for {target}", value, meant, target));
        }
        Some(meant)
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
