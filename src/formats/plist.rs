//! The property lists of cocos2d, formats 0 to 3. The keys say which, since the stated number can
//! be wrong.

use super::atlas_frame::{AtlasFrame, StatedPage};
use super::reader::{Pages, Reader, number, numbers};
use crate::base::language::{t, tr};
use crate::base::limits;
use crate::geometry::Turn;
use crate::xml::Element;
use plist::stream::{BinaryReader, Event};
use plist::{Dictionary, Value};
use std::io::Cursor;

pub static READERS: &[Reader] = &[
    Reader::Xml("plist", |root, _| read(root.first("dict").map(value_of).as_ref())),
    Reader::Binary(b"bplist", |bytes| read(Some(&parse_binary(bytes)?))),
];

/// Numbers stay text, since writers put decimals in an `integer`, which cocos2d takes.
fn value_of(element: Element<'_>) -> Value {
    match element.name() {
        "dict" => {
            let children = Vec::from_iter(element.children());
            let pairs = children.as_chunks().0.iter();
            Value::Dictionary(pairs.map(|&[key, value]| (key.text(), value_of(value))).collect())
        }
        "array" => Value::Array(element.children().map(value_of).collect()),
        "true" => Value::Boolean(true),
        _ => Value::String(element.text()),
    }
}

fn parse_binary(bytes: &[u8]) -> Result<Value, String> {
    // A value can be referred to any number of times, so a small file may unfold to any size.
    const LEAST_AS_XML: usize = 16;
    let mut unfolded = 0;
    let events = BinaryReader::new(Cursor::new(bytes)).take_while(|event| {
        unfolded += LEAST_AS_XML
            + match event {
                Ok(Event::String(text)) => text.len(),
                Ok(Event::Data(data)) => data.len(),
                _ => 0,
            };
        unfolded as u64 <= limits::IMAGESET_BYTES
    });
    let parsed = Value::from_events(events);
    if unfolded as u64 > limits::IMAGESET_BYTES {
        let limit = limits::IMAGESET_BYTES >> 20;
        return Err(tr!("the file is larger than the limit of {limit} MiB; split it", limit));
    }
    parsed.map_err(|error| tr!("this binary plist is damaged or cut off ({error})", error))
}

#[derive(Clone, Copy)]
struct Dict<'a>(Option<&'a Dictionary>);

impl<'a> Dict<'a> {
    /// Empty if `value` is anything else.
    fn of(value: Option<&'a Value>) -> Self {
        Self(value.and_then(Value::as_dictionary))
    }

    /// The first of these that it has.
    fn get(self, keys: &[&str]) -> Option<&'a Value> {
        keys.iter().find_map(|key| self.0?.get(key))
    }

    /// A string, or a number as one.
    fn text(self, keys: &[&str]) -> Option<String> {
        Some(match self.get(keys)? {
            Value::String(text) => text.clone(),
            Value::Integer(number) => number.to_string(),
            Value::Real(number) => number.to_string(),
            Value::Boolean(flag) => flag.to_string(),
            _ => String::new(),
        })
    }

    fn is_true(self, keys: &[&str]) -> bool {
        self.text(keys).is_some_and(|it| matches!(it.trim(), "true" | "1"))
    }

    fn numbers<const N: usize>(self, keys: &[&str]) -> Result<Option<[f64; N]>, String> {
        self.text(keys).map(|text| numbers(&text)).transpose()
    }

    fn pair(self, keys: [&str; 2]) -> Result<Option<[f64; 2]>, String> {
        let [x, y] = keys.map(|key| self.text(&[key]).map(|text| number(&text)).transpose());
        Ok(x?.zip(y?).map(Into::into))
    }
}

fn read(root: Option<&Value>) -> Pages {
    let file = Dict::of(root);
    let [frames, metadata, texture] =
        ["frames", "metadata", "texture"].map(|key| Dict::of(file.get(&[key])));
    let frames = frames.0.ok_or(t("this plist is no atlas: it has no \"frames\""))?;
    let mut page = StatedPage::on(texture_name(metadata).unwrap_or_default());
    // cocos2d needs neither size, so one that can't be read is no fault.
    let sizes = [metadata.numbers(&["size"]), texture.pair(["width", "height"])];
    page.size = sizes.into_iter().find_map(|size| size.ok()?);
    page.set_pixel_format(metadata.text(&["pixelFormat"]).as_deref());
    page.extras.is_premultiplied = [metadata, Dict::of(metadata.get(&["target"]))]
        .iter()
        .any(|it| it.is_true(&["premultiplyAlpha", "premultipliedAlpha"]));
    for (name, value) in frames {
        let entry = Dict::of(Some(value));
        let frame = frame(entry).map_err(|cause| format!("\"{name}\": {cause}"))?;
        page.loses(t("polygon outlines"), entry.get(&["vertices"]).is_some());
        let aliases = entry.get(&["aliases"]).and_then(Value::as_array).into_iter().flatten();
        let aliases = aliases.filter_map(Value::as_string).filter(|it| it != name);
        let names = [name.as_str()].into_iter().chain(aliases);
        page.frames.extend(names.map(|name| AtlasFrame { name: name.into(), ..frame.clone() }));
    }
    Ok(vec![page])
}

fn texture_name(metadata: Dict<'_>) -> Option<String> {
    if let Some(name) = metadata.text(&["realTextureFileName", "textureFileName"]) {
        return Some(name);
    }
    // As Zwoptex writes it.
    let target = Dict::of(metadata.get(&["target"]));
    Some(target.text(&["textureFileName"])? + &target.text(&["textureFileExtension"])?)
}

fn frame(entry: Dict<'_>) -> Result<AtlasFrame, String> {
    let is_turned = entry.is_true(&["rotated", "textureRotated"]);
    let (corner, stated) = match entry.numbers(&["frame", "textureRect"])? {
        Some([x, y, width, height]) => ([x, y], [width, height]),
        None => entry
            .pair(["x", "y"])?
            .zip(entry.pair(["width", "height"])?)
            .ok_or(t("it has no place or no size"))?,
    };
    let whole = entry
        .numbers(&["sourceSize", "spriteSourceSize"])?
        .or(entry.pair(["originalWidth", "originalHeight"])?);
    // Some writers of format 0 make it negative.
    let whole = whole.map(|it| it.map(f64::abs)).filter(|it| !it.contains(&0.0));
    let swapped = [stated[1], stated[0]];
    let fits =
        |size: [f64; 2]| whole.is_some_and(|whole| size[0] <= whole[0] && size[1] <= whole[1]);
    let is_stated_as_turned =
        entry.numbers(&["spriteSize"])? == Some(swapped) || fits(swapped) && !fits(stated);
    let size = if is_turned && is_stated_as_turned { swapped } else { stated };

    // From the whole's centre to the part's, with y up.
    let shift = entry.numbers(&["offset", "spriteOffset"])?.or(entry.pair(["offsetX", "offsetY"])?);
    let ([right, up], [width, height]) = (shift.unwrap_or_default(), whole.unwrap_or(size));
    let mut margin = [(width - size[0]) / 2.0 + right, (height - size[1]) / 2.0 - up];
    // Writers round the shift, and this says which way.
    if let Some([x, y, _, _]) = entry.numbers(&["sourceColorRect", "spriteColorRect"])? {
        for (margin, exact) in
            margin.iter_mut().zip([x, y]).filter(|(it, exact)| (**it - exact).abs() < 1.0)
        {
            *margin = exact;
        }
    }
    let turn = is_turned.then_some(Turn::Clockwise);
    let mut frame = AtlasFrame {
        corner,
        size,
        turn,
        margin,
        untrimmed_size: Some([width, height]),
        ..AtlasFrame::default()
    };
    if let Some([x, up]) = entry.numbers(&["anchor"])? {
        frame.pivot_at([x, 1.0 - up]);
    }
    Ok(frame)
}
