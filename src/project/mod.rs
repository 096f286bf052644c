//! A CEGUI data folder: which of its files refer to which image, and rewriting those references.

mod data_file;
mod findings;
mod index;
mod literals;
mod locate;
mod markup;
mod mention;
mod quoting;
mod reference;
mod rewrite;
mod script;
mod value;
mod walk;

pub use data_file::SetFile;
pub use findings::{
    FolderFinding, MissingImage, findings_beside_images, missing_from, missing_on_disk,
};
pub use index::Index;
pub use locate::find_data_folder;
pub use reference::Reference;
pub use rewrite::{LineChange, Renames, Rewrite, refuse_taken};
