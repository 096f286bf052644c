//! The property lists of cocos2d, formats 0 to 3. The keys say which, since the stated number can
//! be wrong.

use super::frame::{Frame, StatedPage};
use super::reader::{Pages, Reader, number, numbers};
use crate::base::language::{t, tr};
use crate::geometry::Turn;
use crate::xml::Element;
use std::path::Path;

pub static READERS: &[Reader] = &[
    Reader::Xml("plist", read),
    Reader::Binary(b"bplist", |_| {
        Err(t("this is a binary plist; convert it with `plutil -convert xml1`").into())
    }),
];

/// Keys and values take turns among its children.
#[derive(Clone, Copy)]
struct Dict<'a>(&'a Element);

impl<'a> Dict<'a> {
    fn entries(self) -> impl Iterator<Item = (&'a str, &'a Element)> {
        self.0.children.as_chunks().0.iter().map(|[key, value]| (key.text.as_str(), value))
    }

    /// The first of these that it has.
    fn get(self, keys: &[&str]) -> Option<&'a Element> {
        keys.iter()
            .find_map(|wanted| self.entries().find(|(key, _)| key == wanted))
            .map(|(_, value)| value)
    }

    fn numbers<const N: usize>(self, keys: &[&str]) -> Result<Option<[f64; N]>, String> {
        self.get(keys).map(|value| numbers(&value.text)).transpose()
    }

    fn pair(self, keys: [&str; 2]) -> Result<Option<[f64; 2]>, String> {
        let [x, y] = keys.map(|key| self.get(&[key]).map(|value| number(&value.text)).transpose());
        Ok(x?.zip(y?).map(Into::into))
    }
}

fn read(root: &Element, _: &Path) -> Pages {
    let file = root.first("dict").map(Dict);
    let (file, frames) = file
        .zip(file.and_then(|it| it.get(&["frames"])))
        .ok_or(t("this plist is no atlas: it has no \"frames\""))?;
    let mut page = StatedPage::on(
        file.get(&["metadata"]).and_then(|it| texture_name(Dict(it))).unwrap_or_default(),
    );
    for (name, value) in Dict(frames).entries() {
        let entry = Dict(value);
        let frame = frame(name, entry)
            .map_err(|cause| tr!("line {}: \"{name}\": {cause}", value.line, name, cause))?;
        page.loses(t("polygon outlines"), entry.get(&["vertices"]).is_some());
        let aliases = entry.get(&["aliases"]).into_iter().flat_map(|list| list.all("string"));
        let names =
            [name].into_iter().chain(aliases.map(|it| it.text.as_str()).filter(|it| *it != name));
        page.frames.extend(names.map(|name| Frame { name: name.into(), ..frame.clone() }));
    }
    Ok(vec![page])
}

fn texture_name(metadata: Dict<'_>) -> Option<String> {
    if let Some(name) = metadata.get(&["realTextureFileName", "textureFileName"]) {
        return Some(name.text.clone());
    }
    // As Zwoptex writes it.
    let target = Dict(metadata.get(&["target"])?);
    Some(
        target.get(&["textureFileName"])?.text.clone()
            + &target.get(&["textureFileExtension"])?.text,
    )
}

fn frame(name: &str, entry: Dict<'_>) -> Result<Frame, String> {
    let flag = entry.get(&["rotated", "textureRotated"]);
    let is_turned =
        flag.is_some_and(|it| it.tag.name() == "true" || matches!(it.text.trim(), "true" | "1"));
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
    let mut frame = Frame {
        name: name.into(),
        corner,
        size,
        turn,
        margin,
        untrimmed_size: whole,
        ..Frame::default()
    };
    if let Some([x, up]) = entry.numbers(&["anchor"])? {
        frame.pivot_at([x, 1.0 - up]);
    }
    Ok(frame)
}
