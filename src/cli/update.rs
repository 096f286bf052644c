//! `atlasbox update`: moves the boxes of a set to match its changed texture.

use super::Failure;
use super::output::{Output, tell};
use super::source::Source;
use super::values::{ArtFlags, EncodingFlag};
use crate::base::words::count;
use crate::base::{FileError, Guard, Progress};
use crate::detect::art_on;
use crate::document::edits::follow::{self, Change, Kind};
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
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Update {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open(&self.imageset, self.encoding)?;
        let (new, old) =
            rayon::join(|| source.texture(), || self.previous.as_ref().map(Texture::open));
        let (texture_path, new) = new?;
        let settings = self.art.settings();
        let art = |texture| art_on(Arc::new(texture), &settings);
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
        let inputs = Guard::of(&self.previous, "the previous texture");
        source.write(&document.content().to_imageset(), &self.output, inputs)?;
        summarise(&changes, &before);
        Ok(())
    }
}

fn summarise(changes: &[Change], content: &Content) {
    for change in changes {
        let remark = match change.kind {
            Kind::Gone => "its art is gone; the box stays until you delete it",
            Kind::Turned(_) => "a packer has turned its art, and CEGUI will draw it turned",
            Kind::Repainted => "other art is in its place, so the match is doubtful; check it",
            _ if change.is_doubtful => "the match is doubtful; check it",
            _ => continue,
        };
        for image in change.images.iter().filter_map(|&(id, _)| content.get(id)) {
            tell(format_args!("warning: \"{}\": {remark}", image.name));
        }
    }
    let tally = |is_counted: fn(Kind) -> bool| {
        let of_kind = changes.iter().filter(|change| is_counted(change.kind));
        of_kind.map(|change| change.images.len().max(1)).sum::<usize>()
    };
    let (new, gone) = (tally(|kind| kind == Kind::New), tally(|kind| kind == Kind::Gone));
    if let [Change { kind: Kind::Scaled(factor), images, .. }, ..] = changes {
        let images = count(images.len(), "image");
        return tell(format_args!("{images} scaled by {factor}, {new} new, {gone} gone"));
    }
    let moved = tally(|kind| matches!(kind, Kind::Moved | Kind::Turned(_)));
    let resized = tally(|kind| kind == Kind::Resized);
    let unchanged = content.len() - moved - resized - gone;
    tell(format_args!(
        "{moved} moved, {resized} resized, {new} new, {gone} gone, {unchanged} unchanged"
    ));
}
