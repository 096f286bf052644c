use super::Failure;
use super::output::{print, tell};
use super::source::with_advice;
use super::values::EncodingFlag;
use crate::base::{FileError, Progress};
use crate::document::painting::link::{ChangeKind, DiskSync, Link};
use std::path::PathBuf;

/// Bring an atlas that was packed with --link up to date with its pictures
#[derive(clap::Args)]
#[command(after_help = "\
Unchanged images keep their places, and no image changes its page. All the files change, or none.

Examples:
  atlasbox sync imagesets/Icons.imageset
  atlasbox sync imagesets/Icons.imageset --check")]
pub struct Sync {
    /// Any of the atlas's pages
    imageset: PathBuf,
    /// Change nothing, and exit with 1 if a sync would
    #[arg(long)]
    check: bool,
    /// The data folder, in which an image may be in use [default: the one beside or just above the imageset]
    #[arg(long, value_name = "FOLDER")]
    project: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Sync {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Some((link, _)) =
            Link::of(&self.imageset)?.filter(|(link, _)| !link.sources.is_empty())
        else {
            return Err(FileError::new(
                &self.imageset,
                "it is linked to no pictures; pack it with --link",
            )
            .into());
        };
        let sync = DiskSync::plan(
            &link,
            self.project.as_deref(),
            self.encoding.encoding,
            &Progress::default(),
        );
        let sync = sync.map_err(with_advice)?;
        if !self.check {
            sync.commit()?;
        }
        let lines = sync.changes.iter().map(|change| {
            let what = match change.kind {
                ChangeKind::Added => "add",
                ChangeKind::Replaced => "replace",
                ChangeKind::Removed => "remove",
                ChangeKind::Kept => "keep, since it is in use:",
            };
            format!("{what} {} ({})\n", change.name, change.file)
        });
        print(String::from_iter(lines))?;
        sync.notes.iter().for_each(|note| tell(format_args!("note: {note}")));
        let files = Vec::from_iter(sync.files().map(|path| path.display().to_string())).join(", ");
        match (files.is_empty(), self.check) {
            (true, _) => tell("up to date"),
            (false, false) => tell(format_args!("wrote {files}")),
            (false, true) => {
                tell(format_args!("out of date; a sync would write {files}"));
                return Err(Failure::Reported);
            }
        }
        Ok(())
    }
}
