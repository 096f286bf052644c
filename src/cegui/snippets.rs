//! XML snippets to paste into the game's looknfeels and layouts, in the set's CEGUI version.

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
