//! A CEGUI data folder: which of its files refer to which image, rewriting those references, and
//! who depends on which texture.

mod contents;
mod data_file;
mod dependents;
mod elements;
mod file_text;
mod findings;
mod index;
mod line_change;
mod locate;
mod markup;
mod mention;
mod neighbours;
mod plain_text;
mod quoting;
mod reference;
mod rewrite;
mod script;
mod similar;
mod spaced;
mod taken_names;
mod tokens;
mod unsearched;
mod value;
mod versions;
mod walk;

pub use contents::Root;
pub use data_file::SetFile;
pub use dependents::{Dependent, DependentSearch, refuse_needed_textures};
pub use findings::{
    FolderFinding, MissingImage, findings_beside_images, missing_from, missing_on_disk,
};
pub use index::Index;
pub use line_change::{LineChange, Renames};
pub use locate::find_data_folder;
pub use neighbours::{Neighbours, data_folder_around, root_of};
pub use reference::Reference;
pub use rewrite::Rewrite;
pub use taken_names::refuse_namesake;
