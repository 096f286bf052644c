use super::Failure;
use super::output::{Output, clear_for_imageset, note, print, refuse_existing, tell};
use super::values::{self, ArtFlags, Cegui};
use crate::base::files::{file_stem, folder_of, relative_path, write_atomically};
use crate::base::{FileError, Guard, Progress};
use crate::detect::{Cells, Detector, Fit, Grid, Method, Settings};
use crate::geometry::Rect;
use crate::imageset::export::{json, pictures};
use crate::imageset::{Format, Imageset, convert, locate, names, store, to_bytes};
use crate::texture::{Art, Texture};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Box the art on textures
#[derive(clap::Args)]
#[command(after_help = "\
With several textures, OUT is a folder that gets one file for each. Without it, JSON is printed
as one line for each texture, in the order given.

Examples:
  atlasbox detect icons.png -o icons.imageset
  atlasbox detect old.bmp --method merge --background ff00ff --format json
  atlasbox detect tiles.png --cell 32x32 --spacing 1 --preview seen.png
  atlasbox detect art/*.png -o imagesets")]
pub struct Detect {
    /// PNG, TGA, BMP, JPEG, GIF, WebP or DDS files
    #[arg(required = true, value_name = "TEXTURE")]
    textures: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// How boxes are found [default: smart, or grid with --cell or --count]
    #[arg(long)]
    method: Option<MethodName>,
    /// What a box goes round, with smart or grid
    #[arg(long, default_value = "auto")]
    fit: FitName,
    #[command(flatten)]
    art: ArtFlags,
    /// Join pieces with at most this many pixels between them, 0 to 255
    #[arg(long, value_name = "N")]
    gap: Option<u8>,
    /// Drop boxes whose sides are both shorter than this
    #[arg(long, value_name = "N")]
    min_size: Option<u16>,
    /// Search only this part of the texture
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::area)]
    area: Option<Rect>,
    /// The size of a grid's cells [default: guessed]
    #[arg(long, value_name = "WxH", value_parser = values::size, group = "cells")]
    cell: Option<[u16; 2]>,
    /// The number of a grid's cells, instead of their size
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = values::size, group = "cells")]
    count: Option<[u16; 2]>,
    /// The pixels before a grid's first column and row
    #[arg(long, value_name = "XxY", value_parser = values::pair, requires = "cells")]
    margin: Option<[u16; 2]>,
    /// The pixels between a grid's cells
    #[arg(long, value_name = "XxY", value_parser = values::pair, requires = "cells")]
    spacing: Option<[u16; 2]>,
    /// Also fit each image with a rotated box, in the JSON or in a file beside the imageset
    #[arg(long)]
    oriented: bool,
    /// Also save a PNG of the texture with its boxes in red
    #[arg(long, value_name = "FILE")]
    preview: Option<PathBuf>,
    /// What to write
    #[arg(long, default_value = "imageset")]
    format: Target,
    /// The CEGUI version to write for
    #[arg(long, default_value = "0.8")]
    cegui: Cegui,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MethodName {
    /// One box for each icon, word, window or glyph, chosen by a small trained model
    Smart,
    /// Exactly the merge algorithm
    Merge,
    /// One box for each group of touching pixels
    Islands,
    /// Equal cells, less the empty ones
    Grid,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum FitName {
    /// Whole cells where the sheet is clearly a grid, and otherwise the art
    Auto,
    /// The art alone
    Art,
    /// Whole cells of the likeliest grid
    Cells,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Imageset,
    Json,
}

impl Detect {
    pub(super) fn run(self) -> Result<(), Failure> {
        let settings = self.settings()?;
        self.check_side_outputs()?;
        let destinations = self.destinations()?;
        let mut guard = Guard::of(&self.textures, "the texture");
        if let Some(preview) = &self.preview {
            guard.allows(preview)?;
            refuse_existing(preview, self.output.force)?;
            guard.protect(preview, "the preview");
        }
        // indicatif draws nothing unless standard error is a terminal.
        let bar = indicatif::ProgressBar::new(self.textures.len() as u64);
        bar.tick();
        let jobs = self.textures.par_iter().zip(&destinations);
        let outcomes: Vec<_> = jobs
            .map(|(texture, destination)| {
                self.process(texture, destination.as_deref(), &settings, &guard)
            })
            .inspect(|_| bar.inc(1))
            .collect();
        bar.finish_and_clear();

        let mut verdict = Ok(());
        for (texture, outcome) in self.textures.iter().zip(outcomes) {
            match outcome {
                Ok(Outcome { boxes, guess, printed }) => {
                    if let Some(grid) = guess.filter(|_| boxes > 0) {
                        note(texture, format_args!("the grid is {}", as_flags(grid)));
                    }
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

    fn settings(&self) -> Result<Settings, Failure> {
        let grid = self.cell.map(Cells::Size).or(self.count.map(Cells::Count)).map(|cells| Grid {
            cells,
            margin: self.margin.unwrap_or_default(),
            spacing: self.spacing.unwrap_or_default(),
        });
        let method = match (self.method, grid) {
            (Some(MethodName::Grid), _) | (None, Some(_)) => Method::Grid,
            (Some(_), Some(_)) => {
                return Err(Failure::Usage("--cell and --count go with --method grid"));
            }
            (Some(MethodName::Smart) | None, None) => Method::Smart,
            (Some(MethodName::Merge), None) => Method::Merge,
            (Some(MethodName::Islands), None) => Method::Islands,
        };
        let fit = match (self.fit, method) {
            (FitName::Cells, Method::Merge | Method::Islands) => {
                return Err(Failure::Usage("--fit cells goes with --method smart or grid"));
            }
            (FitName::Auto, _) => Fit::Auto,
            (FitName::Art, _) => Fit::Art,
            (FitName::Cells, _) => Fit::Cells,
        };
        let Self { gap, min_size, area, .. } = *self;
        Ok(Settings { method, fit, gap, min_size, area, grid, ..self.art.settings() })
    }

    fn check_side_outputs(&self) -> Result<(), Failure> {
        if self.preview.is_some() && self.textures.len() > 1 {
            Err(Failure::Usage("--preview names one file, so it takes one texture"))
        } else if self.preview.is_some() && self.preview == self.output.path {
            Err(Failure::Usage("--preview and -o need different files"))
        } else if self.oriented && self.format == Target::Imageset && self.output.path.is_none() {
            Err(Failure::Usage(
                "an imageset can't hold oriented boxes: add --format json, or -o FILE to get them beside it",
            ))
        } else {
            Ok(())
        }
    }

    /// The file for each texture's result; `None` is standard output.
    fn destinations(&self) -> Result<Vec<Option<PathBuf>>, Failure> {
        let several = self.textures.len() > 1;
        let folder = match &self.output.path {
            None if several && self.format == Target::Imageset => {
                return Err(Failure::Usage("several imagesets need a folder: add -o FOLDER"));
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
        guard: &Guard,
    ) -> Result<Outcome, FileError> {
        if let Some(file) = destination {
            guard.allows(file)?;
            refuse_existing(file, self.output.force)?;
        }
        let mut set = self.empty_set(path, destination)?;
        let texture = Arc::new(Texture::open(path)?);
        let detector = Detector::new(&texture, settings);
        let (boxes, guess) = detector
            .run(settings.area, &Progress::default())
            .map_err(|cause| FileError::new(path, cause))?;
        set.images = names::for_detected(&boxes);
        if self.oriented {
            let art = Art { texture: texture.clone(), rule: detector.art_rule() };
            for image in &mut set.images {
                image.oriented = art.oriented_content(image.rect);
            }
        }
        let printed = match (self.format, destination) {
            (Target::Imageset, None) => {
                to_bytes(&set).map_err(|cause| FileError::new(path, cause))?
            }
            (Target::Json, None) => json::write(&set.images).into(),
            (Target::Imageset, Some(file)) => {
                clear_for_imageset(&set, file, guard, self.output.force)?;
                store::save(&set, file, None).map(|_| Vec::new())?
            }
            (Target::Json, Some(file)) => {
                write_atomically(file, json::write(&set.images).as_bytes()).map(|()| Vec::new())?
            }
        };
        if let Some(preview) = &self.preview {
            pictures::save_preview(preview, &texture, boxes.iter().map(|found| found.rect))?;
        }
        Ok(Outcome { boxes: boxes.len(), guess, printed })
    }

    fn empty_set(&self, texture: &Path, destination: Option<&Path>) -> Result<Imageset, FileError> {
        let folder = folder_of(destination.unwrap_or(texture));
        let imagefile = match self.format {
            Target::Json => String::new(),
            Target::Imageset => locate::as_imagefile(&relative_path(texture, folder))
                .map_err(|cause| FileError::new(texture, cause))?,
        };
        let mut set = Imageset::new(&file_stem(texture), &imagefile);
        if Format::from(self.cegui) == Format::V07 {
            set.header.name = set.header.name.replace(char::is_whitespace, "_");
            set = convert(&set, Format::V07).0;
        }
        Ok(set)
    }
}

fn as_flags(grid: Grid) -> String {
    let pair = |[across, down]: [u16; 2]| format!("{across}x{down}");
    let cells = match grid.cells {
        Cells::Size(size) => format!("--cell {}", pair(size)),
        Cells::Count(counts) => format!("--count {}", pair(counts)),
    };
    format!("{cells} --margin {} --spacing {}", pair(grid.margin), pair(grid.spacing))
}

struct Outcome {
    boxes: usize,
    guess: Option<Grid>,
    printed: Vec<u8>,
}
