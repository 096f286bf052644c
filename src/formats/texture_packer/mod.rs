//! TexturePacker's JSON, which Aseprite writes too. It is written as "JSON (Hash)".

mod aseprite;
mod read;
mod shapes;
mod write;

use super::extra::Extra;
use super::format::AtlasFormat;
use super::reader::Reader;
use crate::base::language::mark;
use crate::geometry::Turn;
use image::ImageFormat::{Jpeg, Png, WebP};
use read::read;
use write::write;

pub static FORMAT: AtlasFormat = AtlasFormat {
    id: "texturepacker",
    title: "TexturePacker JSON",
    used_by: mark("PixiJS and Phaser"),
    extension: "json",
    has_pages_in_one_file: false,
    loader: ("PixiJS", &[Png, Jpeg, WebP]),
    turns: &[Turn::Clockwise],
    avoided_turn: None,
    extras: &[
        Extra::PixelFormat,
        Extra::Scale,
        Extra::Animations,
        Extra::Durations,
        Extra::Borders,
    ],
    write,
};

pub static READERS: &[Reader] = &[Reader::Json("frames", read), Reader::Json("textures", read)];
