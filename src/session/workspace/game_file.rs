//! What opening one of a game's other files leads to: a set with a font or an animation, or a folder.

use crate::base::language::tr;
use crate::base::{FileError, Progress};
use crate::cegui::{SetReference, animation_file, font_file};
use crate::imageset::OpenError;
use crate::project::{Neighbours, Root, data_folder_around, root_of};
use crate::session::preferences::Places;
use crate::session::preview::PreviewAction;
use crate::xml::{Encoding, Source};
use std::path::{Path, PathBuf};

/// What to open in the place of `path`, and what to show once it is open. Any other kind of file
/// stands for itself. `name` chooses among the file's fonts or animations.
pub fn resolve(
    path: PathBuf,
    name: Option<&str>,
    encoding: Option<Encoding>,
    places: &Places,
    progress: &Progress,
) -> Result<(PathBuf, Option<PreviewAction>), OpenError> {
    let chosen = || Some(places.data_folder_of(&path)).filter(|it| it.1).and_then(|it| it.0);
    let is_font = match root_of(&path) {
        Root::Scheme | Root::Looknfeel | Root::Layout => {
            return Ok((chosen().unwrap_or_else(|| data_folder_around(&path)), None));
        }
        Root::Font => true,
        Root::Animations => false,
        _ => return Ok((path, None)),
    };
    let whole = std::path::absolute(&path).map_err(|error| FileError::reading(&path, &error))?;
    let source = Source::read(&whole, encoding)?;
    let is_wanted = |own: &str| name.is_none_or(|name| name == own);
    let mut candidates = Vec::new();
    if is_font {
        for font in
            font_file::read(&source)?.into_iter().filter(|it| is_wanted(&it.definition.name))
        {
            candidates.push((font.set.clone(), PreviewAction::OpenFont(font.into())));
        }
    } else {
        for animation in animation_file::read(&source)? {
            let first = animation.key_frames.iter().find_map(|it| it.image.clone());
            let set = first.filter(|_| is_wanted(&animation.definition.name));
            let action = PreviewAction::OpenAnimation(animation.into());
            candidates.extend(set.map(|(set, _)| (SetReference::Name(set), action)));
        }
    }
    let neighbours = Neighbours::of(&whole, chosen().as_deref(), progress);
    let missing = not_found(&path, candidates.first().map(|(set, _)| set), name);
    let found = candidates.into_iter().find_map(|(set, action)| {
        Some((neighbours.set(&set, source.encoding())?.to_owned(), Some(action)))
    });
    Ok(found.ok_or(missing)?)
}

fn not_found(path: &Path, set: Option<&SetReference>, name: Option<&str>) -> FileError {
    let cause = match set {
        Some(SetReference::File(set) | SetReference::Name(set)) => {
            tr!("its imageset \"{set}\" is neither beside it nor in its data folder", set)
        }
        None => tr!("it no longer defines \"{name}\"", name = name.unwrap_or_default()),
    };
    FileError::new(path, cause)
}
