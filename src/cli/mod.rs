//! The command line: one file for each subcommand.

mod add;
mod check;
mod completions;
mod convert;
mod detect;
mod extract;
mod folder;
mod moving;
mod obb;
mod output;
mod pack;
mod rename;
mod render;
mod skin;
mod source;
mod sync;
mod update;
mod uses;
mod values;
mod voxels;
mod waste;

use crate::base::FileError;
use clap::{CommandFactory, Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;

/// Boxes the icons on a texture and saves them as a CEGUI imageset.
#[derive(Parser)]
#[command(
    name = "atlasbox",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  atlasbox icons.png        edit the boxes on a texture
  atlasbox Skin.imageset    edit an imageset
  atlasbox help detect      a subcommand's options and examples"
)]
pub struct Arguments {
    /// Textures, imagesets or other atlases to open in the editor, each in a tab, or a data folder
    #[arg(value_name = "FILE|FOLDER", value_hint = clap::ValueHint::AnyPath)]
    pub files: Vec<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Open the editor on the built-in sample atlas
    #[arg(long, conflicts_with = "files")]
    pub sample: bool,
}

impl Arguments {
    /// A misspelled subcommand would pass for the first of several files, and open a window.
    pub fn refuse_unknown_subcommand(&self) {
        if let [first, _, ..] = &self.files[..]
            && first.extension().is_none()
            && !first.exists()
        {
            let message = format!("'{}' is neither a subcommand nor a file", first.display());
            Self::command().error(clap::error::ErrorKind::InvalidSubcommand, message).exit()
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    Detect(detect::Detect),
    Check(check::Check),
    Uses(uses::Uses),
    Rename(rename::Rename),
    Move(moving::MoveImages),
    Waste(waste::FindWaste),
    Convert(convert::Convert),
    Update(update::Update),
    Extract(extract::Extract),
    Pack(pack::Pack),
    Sync(sync::Sync),
    Add(add::Add),
    Skin(skin::Skin),
    Render(render::Render),
    Obb(obb::Obb),
    Voxels(voxels::Voxels),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> ExitCode {
        let outcome = match self {
            Self::Detect(detect) => detect.run(),
            Self::Check(check) => check.run(),
            Self::Uses(uses) => uses.run(),
            Self::Rename(rename) => rename.run(),
            Self::Move(moving) => moving.run(),
            Self::Waste(waste) => waste.run(),
            Self::Convert(convert) => convert.run(),
            Self::Update(update) => update.run(),
            Self::Extract(extract) => extract.run(),
            Self::Pack(pack) => pack.run(),
            Self::Sync(sync) => sync.run(),
            Self::Add(add) => add.run(),
            Self::Skin(skin) => skin.run(),
            Self::Render(render) => render.run(),
            Self::Obb(obb) => obb.run(),
            Self::Voxels(voxels) => voxels.run(),
            Self::Completions(completions) => completions.run(),
        };
        match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(Failure::Reported) => ExitCode::FAILURE,
            Err(Failure::File(error)) => {
                output::tell(format_args!("error: {error}"));
                ExitCode::FAILURE
            }
            Err(Failure::Usage(message)) => {
                Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
            }
        }
    }
}

enum Failure {
    File(FileError),
    Usage(&'static str),
    /// The causes have been printed already.
    Reported,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
