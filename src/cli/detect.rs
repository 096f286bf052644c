use super::Failure;
use super::output::{Output, note, print, refuse_existing, tell, write_file};
use super::values::{self, Cegui};
use crate::base::FileError;
use crate::base::files::{file_name, file_stem, folder_of, relative_reference, same_file};
use crate::detect::{Method, Settings, detect};
use crate::geometry::Rect;
use crate::imageset::{Format, Imageset, convert, json, render};
use crate::texture::{Background, Texture};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Box the art on textures
#[derive(clap::Args)]
#[command(after_help = "\
With several textures, OUT is a folder that gets one file for each. Without it, JSON is printed
as one line for each texture, in the order given.

Examples:
  atlasbox detect icons.png -o icons.imageset
  atlasbox detect old.bmp --method merge --background ff00ff --format json
  atlasbox detect art/*.png -o imagesets")]
pub struct Detect {
    /// PNG, TGA, BMP, JPEG, GIF, WebP or DDS files
    #[arg(required = true, value_name = "TEXTURE")]
    textures: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// How boxes are found
    #[arg(long, default_value = "merge")]
    method: MethodName,
    /// The colour that is not art. auto is none on a texture with transparency, and otherwise
    /// the border's main colour
    #[arg(long, default_value = "auto", value_name = "auto|none|RRGGBB", value_parser = values::background)]
    background: Background,
    /// How far a channel may be from the background's, 0 to 255
    #[arg(long, value_name = "N")]
    tolerance: Option<u8>,
    /// Art has an alpha above this, 0 to 255
    #[arg(long, value_name = "N")]
    alpha: Option<u8>,
    /// Join pieces with at most this many pixels between them, 0 to 255
    #[arg(long, value_name = "N")]
    gap: Option<u8>,
    /// Drop boxes whose sides are both shorter than this
    #[arg(long, value_name = "N")]
    min_size: Option<u16>,
    /// Search only this part of the texture
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::area)]
    area: Option<Rect>,
    /// What to write
    #[arg(long, default_value = "imageset")]
    format: Target,
    /// The CEGUI version to write for
    #[arg(long, default_value = "0.8")]
    cegui: Cegui,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MethodName {
    /// Exactly the merge algorithm
    Merge,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Imageset,
    Json,
}

impl Detect {
    pub(super) fn run(self) -> Result<(), Failure> {
        let settings = self.settings();
        let destinations = self.destinations()?;
        // indicatif draws nothing unless standard error is a terminal.
        let bar = indicatif::ProgressBar::new(self.textures.len() as u64);
        bar.tick();
        let jobs = self.textures.par_iter().zip(&destinations);
        let outcomes: Vec<_> = jobs
            .map(|(texture, destination)| self.process(texture, destination.as_deref(), &settings))
            .inspect(|_| bar.inc(1))
            .collect();
        bar.finish_and_clear();

        let mut verdict = Ok(());
        for (texture, outcome) in self.textures.iter().zip(outcomes) {
            match outcome {
                Ok(Outcome { boxes, printed }) => {
                    if boxes == 0 {
                        note(
                            texture,
                            "no art was found; try another --background or a lower --alpha",
                        );
                    }
                    print(&printed)?;
                }
                Err(error) => {
                    tell(format_args!("error: {error}"));
                    verdict = Err(Failure::Reported);
                }
            }
        }
        verdict
    }

    fn settings(&self) -> Settings {
        Settings {
            method: match self.method {
                MethodName::Merge => Method::Merge,
            },
            background: self.background,
            tolerance: self.tolerance,
            alpha: self.alpha,
            gap: self.gap,
            min_size: self.min_size,
            area: self.area,
        }
    }

    /// The file for each texture's result; `None` is standard output.
    fn destinations(&self) -> Result<Vec<Option<PathBuf>>, Failure> {
        let several = self.textures.len() > 1;
        let folder = match &self.output.path {
            None if several && self.format == Target::Imageset => {
                return Err(Failure::Usage(
                    "several imagesets need a folder: add -o FOLDER".into(),
                ));
            }
            Some(folder) if several || folder.is_dir() => folder,
            path => return Ok(vec![path.clone(); self.textures.len()]),
        };
        let extension = match self.format {
            Target::Imageset => "imageset",
            Target::Json => "json",
        };
        let mut owners = HashMap::new();
        let mut destinations = Vec::new();
        for texture in &self.textures {
            let name = format!("{}.{extension}", file_stem(texture));
            if let Some(other) = owners.insert(name.to_lowercase(), texture) {
                let cause = format!(
                    "it and {} would both be written to {name}; run them apart",
                    other.display()
                );
                return Err(FileError::new(texture, cause).into());
            }
            destinations.push(Some(folder.join(name)));
        }
        std::fs::create_dir_all(folder).map_err(|error| FileError::writing(folder, &error))?;
        Ok(destinations)
    }

    fn process(
        &self,
        path: &Path,
        destination: Option<&Path>,
        settings: &Settings,
    ) -> Result<Outcome, FileError> {
        if let Some(destination) = destination {
            if same_file(destination, path) {
                return Err(FileError::new(
                    path,
                    "this is the texture itself; choose another file for -o",
                ));
            }
            refuse_existing(destination, self.output.force)?;
        }
        let texture = Texture::open(path)?;
        let boxes = detect(&texture, settings).map_err(|cause| FileError::new(path, cause))?;
        drop(texture);
        let imagefile = match destination {
            Some(destination) => relative_reference(path, folder_of(destination)),
            None => file_name(path),
        };
        let mut set = Imageset::new(&file_stem(path), &imagefile);
        if Format::from(self.cegui) == Format::V07 {
            set.header.name = set.header.name.replace(char::is_whitespace, "_");
            set = convert(&set, Format::V07).0;
        }
        set.add_detected(&boxes);
        let mut printed = match self.format {
            Target::Imageset => render(&set).text,
            Target::Json => json::write(&set.images),
        };
        if let Some(destination) = destination {
            write_file(destination, std::mem::take(&mut printed).as_bytes(), self.output.force)?;
        }
        Ok(Outcome { boxes: boxes.len(), printed })
    }
}

struct Outcome {
    boxes: usize,
    printed: String,
}
