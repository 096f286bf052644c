//! XML snippets to paste into the game's looknfeels, layouts and animations, in the set's CEGUI
//! version.

use super::ImageTable;
use super::falagard::FRAME_PARTS;
use super::nine_slice::NineSlice;
use crate::imageset::{Format, Header};
use crate::xml::escape;

const WHOLE_AREA: &str = r#"    <Area>
        <Dim type="LeftEdge"><AbsoluteDim value="0" /></Dim>
        <Dim type="TopEdge"><AbsoluteDim value="0" /></Dim>
        <Dim type="Width"><UnifiedDim scale="1" type="Width" /></Dim>
        <Dim type="Height"><UnifiedDim scale="1" type="Height" /></Dim>
    </Area>
"#;

/// How a property's value refers to an image.
pub fn reference(header: &Header, image: &str) -> String {
    reference_in(header.format(), &header.name, image)
}

/// The same for a set that is not open.
pub fn reference_in(format: Format, set: &str, image: &str) -> String {
    match format {
        Format::V07 => format!("set:{set} image:{image}"),
        Format::V08 => format!("{set}/{image}"),
    }
}

/// The attributes by which a looknfeel's element refers to an image.
pub(super) fn image_attributes(header: &Header, image: &str) -> String {
    let (set, image) = (escape(&header.name), escape(image));
    match header.format() {
        Format::V07 => format!(r#"imageset="{set}" image="{image}""#),
        Format::V08 => format!(r#"name="{set}/{image}""#),
    }
}

/// The element for the part of a `FrameComponent` in this column and row.
pub(super) fn frame_image(header: &Header, [column, row]: [u8; 2], image: &str) -> String {
    let key = if header.format() == Format::V07 { "type" } else { "component" };
    let part = FRAME_PARTS[usize::from(3 * row + column)];
    format!(r#"<Image {key}="{part}" {} />"#, image_attributes(header, image))
}

/// The `FrameComponent` of a looknfeel that draws a nine-slice.
pub fn frame_component<Id: Copy>(
    images: &impl ImageTable<Id = Id>,
    slice: &NineSlice<Id>,
) -> String {
    let (header, mut text) = (images.header(), format!("<FrameComponent>\n{WHOLE_AREA}"));
    for (part, image) in slice.parts().iter().filter_map(|part| Some((part, images.get(part.id)?)))
    {
        text += &format!("    {}\n", frame_image(header, part.place, &image.name));
    }
    text + "</FrameComponent>\n"
}

/// An `AnimationDefinition` that loops through a window's `Image`, at `rate` frames a second.
pub fn animation(header: &Header, names: &[String], rate: u8) -> String {
    let seconds = |frames: usize| (frames as f64 * 1e4 / f64::from(rate.max(1))).round() / 1e4;
    let stem = names
        .first()
        .map(|it| it.trim_end_matches(|it: char| it.is_ascii_digit() || "_- ".contains(it)));
    let name = escape(stem.filter(|stem| !stem.is_empty()).unwrap_or("Animation"));
    let mut text = format!(
        "<AnimationDefinition name=\"{name}\" duration=\"{}\" replayMode=\"loop\">\n",
        seconds(names.len())
    );
    text += "    <Affector property=\"Image\" interpolator=\"String\">\n";
    // CEGUI sets nothing after the last key frame, so the last image is held by one more.
    for (at, image) in names.iter().chain(names.last()).enumerate() {
        let (position, value) = (seconds(at), reference(header, image));
        // The first has nothing to progress from, and CEGUI logs that.
        let progression = if at == 0 { "" } else { " progression=\"discrete\"" };
        text += &format!(
            "        <KeyFrame position=\"{position}\" value=\"{}\"{progression} />\n",
            escape(&value)
        );
    }
    text + "    </Affector>\n</AnimationDefinition>\n"
}
