use super::folder::ProjectFlag;
use super::output::tell;
use super::source::Source;
use super::values::EncodingFlag;
use super::{Failure, folder};
use crate::base::FileError;
use crate::base::words::count;
use crate::imageset::Imageset;
use crate::imageset::names::{self, NameFault};
use crate::project::{Renames, Rewrite, refuse_namesake};
use std::path::PathBuf;

/// Rename an image or a set, and every reference to it in the data folder
#[derive(clap::Args)]
#[command(after_help = "\
All the files change, or none.

Examples:
  atlasbox rename imagesets/Skin.imageset Arrow MouseArrow --dry-run
  atlasbox rename imagesets/Skin.imageset --set DarkSkin --project .")]
pub struct Rename {
    /// The imageset to change
    imageset: PathBuf,
    /// The image's name
    #[arg(required_unless_present = "set", requires = "new")]
    old: Option<String>,
    /// Its new name
    new: Option<String>,
    /// Give the set this name instead
    #[arg(long, value_name = "NEW", conflicts_with = "old")]
    set: Option<String>,
    #[command(flatten)]
    project: ProjectFlag,
    /// List the references, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Rename {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open(&self.imageset, self.encoding)?;
        let (set, renames) =
            self.renamed(&source.set).map_err(|it| FileError::new(&self.imageset, it))?;
        let (mut files, mut references, mut searched) = (Vec::new(), 0, String::new());
        if let Some(index) = self.project.search(&self.imageset, self.encoding)? {
            renames
                .new_set
                .iter()
                .try_for_each(|new| refuse_namesake(&index, new, &self.imageset))?;
            let rewrite = Rewrite::plan(&index, &self.imageset, &renames)?;
            folder::print_changes(&index, &rewrite)?;
            searched = format!(" under {}", index.root().display());
            (files, references) = (rewrite.files(|_| true), rewrite.changes.len());
        } else {
            folder::note_none_found(&self.imageset);
        }
        let summary = format!(
            "{} in {}{searched}",
            count(references, "reference"),
            count(files.len(), "file")
        );
        if self.dry_run {
            tell(format_args!("{summary} would follow. Nothing was changed."));
        } else {
            source.save_with(&set, files)?;
            tell(format_args!("Renamed, with {summary}."));
        }
        Ok(())
    }

    /// The error says why it can't be done.
    fn renamed(&self, set: &Imageset) -> Result<(Imageset, Renames), String> {
        let (mut set, format) = (set.clone(), set.header.format());
        let mut renames = Renames { set: set.header.name.clone(), ..Renames::default() };
        let refuse = |new: &str, fault: Option<NameFault>| {
            fault.map_or(Ok(()), |fault| Err(format!("\"{new}\" can't be used. {fault}")))
        };
        if let Some(new) = self.set.as_ref().filter(|new| **new != renames.set) {
            refuse(new, names::fault_of_set(new, format))?;
            (set.header.name, renames.new_set) = (new.clone(), Some(new.clone()));
        } else if let (Some(old), Some(new)) = (&self.old, &self.new) {
            let place = set.images.iter().position(|image| *image.name == **old);
            let place = place.ok_or(format!("it has no image \"{old}\""))?;
            let is_taken = set.images.iter().any(|image| *image.name == **new);
            refuse(new, names::fault(new, format).or(is_taken.then_some(NameFault::Taken)))?;
            set.images[place].name = new.as_str().into();
            renames.images.insert(old.clone(), new.clone());
        }
        Ok((set, renames))
    }
}
