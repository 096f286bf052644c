//! `atlasbox add`: puts pictures on a set's texture.

use super::Failure;
use super::output::{note, tell};
use super::source::{Source, with_advice};
use super::values::EncodingFlag;
use crate::base::files::{file_name, same_file};
use crate::base::words::count;
use crate::base::{FileError, Progress};
use crate::detect::{Settings, art_on};
use crate::document::painting::Surface;
use crate::document::painting::gather::Gathering;
use crate::document::painting::place::{Placed, namesakes, place};
use crate::document::{Document, Obstacle, SaveFailure, TextureChoice};
use crate::project::{DependentSearch, Index, find_data_folder};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Put pictures into an imageset's texture
#[derive(clap::Args)]
#[command(after_help = "\
No other image moves. If there is no free space, the texture grows. A texture that can't be
written again without loss, such as a JPEG, stays as it is, and the set gets a PNG beside it.

Examples:
  atlasbox add Icons.imageset sword.png shield.png
  atlasbox add Icons.imageset sword.png --replace")]
pub struct Add {
    /// The imageset to change, together with its texture
    imageset: PathBuf,
    /// Each gives an image with its file's stem as the name
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// Give an image that has such a name the new picture, and keep its offset
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Add {
    pub(super) fn run(self) -> Result<(), Failure> {
        let source = Source::open(&self.imageset, self.encoding)?;
        let (texture_path, texture) = source.texture()?;
        let (format, progress) = (source.set.header.format(), Progress::default());
        let gathering = Gathering {
            format,
            encoding: self.encoding.encoding,
            skipped: Some(&texture_path),
            trim: None,
        };
        let gathered = gathering.run(&self.pictures, &progress).map_err(with_advice)?;
        if self.pictures.iter().any(|picture| same_file(picture, &texture_path)) {
            return Err(FileError::new(&texture_path, "this is the set's own texture").into());
        }
        let mut document = Document::new(source.set, self.imageset.clone(), source.stamps);
        let content = document.content().clone();
        let name_of = |id| content.get(id).map_or("", |image| &image.name);
        let targets = namesakes(&content, &gathered.art);
        if let Some(&id) = targets.values().min().filter(|_| !self.replace) {
            let cause = format!(
                "it has an image \"{}\" already; add --replace to replace its picture",
                name_of(id)
            );
            return Err(FileError::new(&self.imageset, cause).into());
        }

        let encoding = self.encoding.encoding;
        let index = find_data_folder(&self.imageset)
            .and_then(|root| Index::of(&root, encoding, &progress).ok().map(Arc::new));
        let own = Some(self.imageset.clone());
        let search = DependentSearch { own, index: index.clone(), atlas: None, encoding };
        let art = art_on(texture.into(), &Settings::default());
        let surface = Surface::new(&art, content.images(), &search.run(&texture_path));
        let placed = place(&content, &surface, gathered.art, &targets, &progress);
        let Placed { edit, shared } =
            placed.map_err(|cause| FileError::new(&texture_path, cause))?;
        let added = edit.added.len();
        if document.apply(edit).map_err(|cause| FileError::new(&self.imageset, cause))? {
            self.save(&document, &texture_path, index)?;
        }

        gathered.notes.iter().for_each(|note| tell(format_args!("note: {note}")));
        for name in shared.into_iter().map(name_of) {
            note(
                &self.imageset,
                format_args!(
                    "another box shares the old pixels of \"{name}\", so they stay, and it has a new place"
                ),
            );
        }
        let size = document
            .pixels()
            .map(|it| it.texture.size())
            .filter(|size| *size != art.texture.size());
        let growth = size.map_or(String::new(), |[width, height]| {
            format!("; the texture is now {width}×{height}")
        });
        tell(format_args!(
            "added {}, and replaced {}{growth}",
            count(added, "image"),
            targets.len()
        ));
        Ok(())
    }

    fn save(
        &self,
        document: &Document,
        texture: &Path,
        index: Option<Arc<Index>>,
    ) -> Result<(), FileError> {
        let run = |choice| {
            let mut request = document.save_request(&self.imageset, Some(texture));
            (request.texture_choice, request.index) = (choice, index.clone());
            request.run()
        };
        let outcome = match run(TextureChoice::Ask) {
            Err(SaveFailure::Texture {
                obstacle: obstacle @ Obstacle::Format(_), beside, ..
            }) => {
                let text =
                    format!("{obstacle}; it stays, and the set now uses {}", file_name(&beside));
                run(TextureChoice::Beside).inspect(|_| note(texture, text))
            }
            outcome => outcome,
        };
        outcome.map(|_| ()).map_err(|failure| match failure {
            SaveFailure::File(error) => error,
            SaveFailure::Texture { file, obstacle, .. } => FileError::new(&file, obstacle),
            SaveFailure::Changed(file) | SaveFailure::Exists(file) => {
                FileError::new(&file, "it has been changed meanwhile; try again")
            }
        })
    }
}
