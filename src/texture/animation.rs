//! The frames of an animated GIF, PNG or WebP.

use super::fault::{Fault, check_frames, without_panic};
use super::{FileKind, Texture};
use crate::base::{FileError, limits};
use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, ImageDecoder, ImageFormat};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// In milliseconds. Browsers show a frame for this long if it asks for no time.
const USUAL_DURATION: f64 = 100.0;

/// The whole picture at one moment.
#[derive(Clone)]
pub struct Frame {
    pub pixels: Texture,
    /// In milliseconds.
    pub duration: u32,
}

/// What a file says before any pixels are decoded.
struct Outline {
    format: ImageFormat,
    frames: usize,
    size: [u32; 2],
}

pub fn is_animated(path: &Path) -> bool {
    outline(path).is_some()
}

/// `None` unless the file is an animation of several frames, at 8 bits a channel.
pub fn open(path: &Path) -> Result<Option<Vec<Frame>>, FileError> {
    let is_decodable = |_: &Outline| !FileKind::of(path).is_some_and(FileKind::has_16_bits);
    let Some(outline) = outline(path).filter(is_decodable) else { return Ok(None) };
    without_panic(|| decode(path, &outline)).map(Some).map_err(|fault| fault.in_file(path))
}

/// `None` for a still picture, and for a file whose fault will show when it is read as one.
fn outline(path: &Path) -> Option<Outline> {
    // A pipe can be read only once.
    let format = FileKind::of(Some(path).filter(|it| it.is_file())?)?.format;
    let source = BufReader::new(File::open(path).ok()?);
    let (frames, size) = match format {
        ImageFormat::Png => {
            let reader = png::Decoder::new(source).read_info().ok()?;
            (reader.info().animation_control?.num_frames as usize, reader.info().size().into())
        }
        ImageFormat::WebP => {
            let decoder = image_webp::WebPDecoder::new(source).ok()?;
            // A still may hold frame chunks, and the decoder panics if they are read.
            let frames = if decoder.is_animated() { decoder.num_frames() } else { 1 };
            (frames as usize, decoder.dimensions().into())
        }
        ImageFormat::Gif => {
            let mut options = gif::DecodeOptions::new();
            options.skip_frame_decoding(true);
            let mut decoder = options.read_info(source).ok()?;
            let frames = std::iter::from_fn(|| decoder.next_frame_info().ok()?.map(|_| ()));
            let frames = frames.take(limits::FRAMES + 1).count();
            (frames, [decoder.width(), decoder.height()].map(u32::from))
        }
        _ => return None,
    };
    (frames > 1).then_some(Outline { format, frames, size })
}

fn decode(path: &Path, outline: &Outline) -> Result<Vec<Frame>, Fault> {
    let [width, height] = outline.size;
    check_frames(outline.frames, width, height)?;
    let source = BufReader::new(File::open(path)?);
    let decoded = match outline.format {
        ImageFormat::Png => PngDecoder::new(source)?.apng()?.into_frames(),
        ImageFormat::WebP => WebPDecoder::new(source)?.into_frames(),
        _ => {
            // A GIF's frame may claim to be larger than its canvas.
            let mut allowance = image::Limits::default();
            allowance.max_alloc = Some(12 * u64::from(width) * u64::from(height) + (1 << 20));
            let mut decoder = GifDecoder::new(source)?;
            decoder.set_limits(allowance)?;
            decoder.into_frames()
        }
    };
    let (mut frames, mut elapsed) = (Vec::new(), 0.0_f64);
    // One more, since that is where a file that was cut off between frames fails.
    for frame in decoded.take(outline.frames + 1) {
        let frame = frame?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let delay = f64::from(numerator) / f64::from(denominator);
        // Rounding the times, not the delays, keeps a rate such as 60 frames a second.
        let start = elapsed.round();
        elapsed += if delay < 1.0 { USUAL_DURATION } else { delay };
        let pixels = Texture::from_rgba(width, height, frame.into_buffer().into_raw());
        let duration = (elapsed.round() - start) as u32;
        frames.push(Frame { pixels: pixels.ok_or(Fault::CutOff)?, duration });
    }
    if frames.len() < outline.frames { Err(Fault::CutOff) } else { Ok(frames) }
}
