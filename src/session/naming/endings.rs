//! The endings that name a widget's states, such as `Normal, Hover, Pushed`.

use crate::cegui::nine_slice::{NineSlice, NineSlices};
use crate::cegui::states;
use crate::document::Content;
use crate::document::ImageId;
use crate::imageset::names;
use crate::session::data_folder::Usage;

/// The endings that the set uses, or that its data folder asks for, with commas between them.
pub fn in_use(content: &Content, frames: &NineSlices<ImageId>, usage: Option<&Usage>) -> String {
    let own = content.images().map(|image| &*image.name).filter(|name| !names::is_default(name));
    let wanted = usage.into_iter().flat_map(|it| &it.missing).map(|it| it.name.as_str());
    let of_frames = Vec::from_iter(frames.all().iter().map(NineSlice::name));
    states::endings_among(own.chain(wanted).chain(of_frames.iter().map(String::as_str))).join(", ")
}
