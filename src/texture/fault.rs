//! Why a file gives no pixels.

use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::base::{FileError, limits};
use image::ImageError;
use std::io;
use std::path::Path;

#[derive(Debug)]
pub(super) enum Fault {
    Io(io::Error),
    Empty,
    UnknownFormat,
    CutOff,
    TooLarge { width: u32, height: u32 },
    TooManyFrames,
    TooManyPixels,
    Tilemap(String),
    NoMemory,
    Damaged(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutOff,
            _ => Self::Io(error),
        }
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl Fault {
    pub fn in_file(self, path: &Path) -> FileError {
        let side = limits::TEXTURE_SIDE;
        let cause = match self {
            Self::Io(error) => return FileError::reading(path, &error),
            Self::Empty => t("the file is empty; export it again").into(),
            Self::UnknownFormat => {
                t("this is not a PNG, TGA, BMP, JPEG, GIF, WebP or DDS texture").into()
            }
            Self::CutOff => t("the file is cut off; copy or export it again").into(),
            Self::TooLarge { width, height } => tr!(
                "the texture is {width}×{height}, and the limit is {side}×{side}; split it or scale it down",
                width,
                height,
                side
            ),
            Self::TooManyFrames => {
                tr!("it has more than the limit of {} frames; split it", grouped(limits::FRAMES))
            }
            Self::TooManyPixels => tr!(
                "its frames have more than the limit of {} pixels; split it or scale it down",
                grouped(limits::ANIMATION_PIXELS as usize)
            ),
            Self::Tilemap(layer) => tr!(
                "the layer \"{layer}\" is a tilemap; convert it to a normal layer in Aseprite",
                layer
            ),
            Self::NoMemory => t("there is not enough memory for its pixels").into(),
            Self::Damaged(cause) => tr!(
                "the texture is damaged, cut off or of an unsupported kind ({}); export it again",
                cause.trim()
            ),
        };
        FileError::new(path, cause)
    }
}

pub(super) fn pixel_count(width: u32, height: u32) -> Result<usize, Fault> {
    if width.max(height) > limits::TEXTURE_SIDE {
        return Err(Fault::TooLarge { width, height });
    }
    match width as usize * height as usize {
        0 => Err(Fault::Damaged(t("it has no pixels").into())),
        pixels => Ok(pixels),
    }
}

pub(super) fn zeroed(length: usize) -> Result<Vec<u8>, Fault> {
    bytemuck::try_zeroed_vec(length).map_err(|()| Fault::NoMemory)
}

pub(super) fn check_frames(frames: usize, width: u32, height: u32) -> Result<(), Fault> {
    let pixels = pixel_count(width, height)? as u64;
    if frames > limits::FRAMES {
        Err(Fault::TooManyFrames)
    } else if frames as u64 * pixels > limits::ANIMATION_PIXELS {
        Err(Fault::TooManyPixels)
    } else {
        Ok(())
    }
}

/// A decoder that panics on a file has found it damaged.
pub(super) fn without_panic<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    result.unwrap_or_else(|_| Err(Fault::Damaged(t("its decoder failed").into())))
}
