use super::Failure;
use super::output::{Output, tell};
use super::source::Source;
use super::values::ArtFlags;
use crate::base::words::count;
use crate::base::{FileError, Progress};
use crate::document::follow::{self, Change, Kind};
use crate::document::{Content, Document};
use crate::texture::Texture;
use std::path::PathBuf;
use std::sync::Arc;

/// Make an imageset follow its repainted or repacked texture
#[derive(clap::Args)]
#[command(after_help = "\
With --previous, each image is found again by its pixels and keeps its name. Without it, the
boxes stay where they are. Either way new art gets boxes, and no image is deleted.

Examples:
  atlasbox update Skin.imageset --previous old/Skin.png -o Skin.imageset --force
  atlasbox update Icons.imageset -o Icons-new.imageset")]
pub struct Update {
    /// The imageset, whose texture has changed
    imageset: PathBuf,
    /// The texture as it was when the boxes were right
    #[arg(long, value_name = "OLD_TEXTURE")]
    previous: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    art: ArtFlags,
}

impl Update {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open(&self.imageset)?;
        let (new, old) =
            rayon::join(|| source.texture(), || self.previous.as_ref().map(Texture::open));
        let (texture_path, new) = new?;
        let settings = self.art.settings();
        let art = |texture| settings.art(Arc::new(texture));
        let mut document = Document::new(source.set.clone(), self.imageset.clone(), None);
        let before = document.content().clone();
        let changes = match old.transpose()? {
            Some(old) => {
                follow::changes(&before, &art(old), &art(new), &settings, &Progress::default())
            }
            None => follow::new_art(&before, &art(new), &settings),
        };
        let changes = changes.map_err(|cause| FileError::new(&texture_path, cause))?;
        let accepted: Vec<_> = changes.iter().filter(|change| change.kind != Kind::Gone).collect();
        let edit = follow::accept(&before, &accepted);
        document.apply(edit).map_err(|cause| FileError::new(&self.imageset, cause))?;
        source.write(&document.content().to_imageset(), &self.output)?;
        summarise(&changes, &before);
        Ok(())
    }
}

fn summarise(changes: &[Change], content: &Content) {
    for change in changes {
        let remark = match change.kind {
            Kind::Gone => "its art is gone; the box stays until you delete it",
            _ if change.is_doubtful => "the match is doubtful; check it",
            _ => continue,
        };
        for image in change.images.iter().filter_map(|&(id, _)| content.get(id)) {
            tell(format_args!("warning: \"{}\": {remark}", image.name));
        }
    }
    if let [Change { kind: Kind::Scaled(factor), images, .. }] = changes {
        return tell(format_args!("{} scaled by {factor}", count(images.len(), "image")));
    }
    let [moved, resized, gone, new] =
        [Kind::Moved, Kind::Resized, Kind::Gone, Kind::New].map(|kind| {
            let of_kind = changes.iter().filter(|change| change.kind == kind);
            of_kind.map(|change| change.images.len().max(1)).sum::<usize>()
        });
    let unchanged = content.len() - moved - resized - gone;
    tell(format_args!(
        "{moved} moved, {resized} resized, {new} new, {gone} gone, {unchanged} unchanged"
    ));
}
