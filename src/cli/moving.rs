use super::folder::ProjectFlag;
use super::output::tell;
use super::source::with_advice;
use super::values::EncodingFlag;
use super::{Failure, folder};
use crate::base::Progress;
use crate::base::words::count;
use crate::document::moving::Move;
use std::path::PathBuf;
use std::sync::Arc;

/// Move images to another set, with their pixels and every reference to them
#[derive(clap::Args)]
#[command(after_help = "\
All the files change, or none.

Examples:
  atlasbox move imagesets/Menu.imageset Cross Tick --to imagesets/Hud.imageset --dry-run")]
pub struct MoveImages {
    /// The set that has the images
    imageset: PathBuf,
    /// An image's name, or a nine-slice's for all its parts
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<String>,
    /// The set that gets them
    #[arg(long, value_name = "IMAGESET")]
    to: PathBuf,
    #[command(flatten)]
    project: ProjectFlag,
    /// List the references, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl MoveImages {
    pub(super) fn run(self) -> Result<(), Failure> {
        let index = self.project.search(&self.imageset, self.encoding)?.map(Arc::new);
        let sets = [&*self.imageset, &*self.to];
        let planned = Move::plan(
            sets,
            &self.images,
            index.clone(),
            self.encoding.encoding,
            &Progress::default(),
        );
        let planned = planned.map_err(with_advice)?;
        match index.as_ref().zip(planned.rewrite.as_ref()) {
            Some((index, rewrite)) => folder::print_changes(index, rewrite)?,
            None => folder::note_none_found(&self.imageset),
        }
        planned.notes.iter().for_each(|text| tell(format_args!("warning: {text}")));
        let references =
            count(planned.rewrite.as_ref().map_or(0, |it| it.changes.len()), "reference");
        let images = count(planned.images, "image");
        if self.dry_run {
            tell(format_args!("{images} would move, with {references}. Nothing was changed."));
        } else {
            planned.commit(|_| true)?;
            tell(format_args!("Moved {images}, with {references}."));
        }
        Ok(())
    }
}
