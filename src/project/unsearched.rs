//! Stopping a rename whose old name is in a file that could not be searched.

use super::contents::Root;
use super::data_file::extension_of;
use super::index::Index;
use super::value::LONGEST_NAME;
use crate::base::FileError;
use crate::base::language::tr;
use crate::xml::Encoding;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A compiler makes these again from the sources that are changed.
const BUILT_ENDINGS: [&str; 13] =
    ["exe", "dll", "so", "dylib", "a", "lib", "o", "obj", "pdb", "ilk", "pch", "class", "pyc"];
const CHUNK: u64 = 1 << 20;

/// `images` are the old names, with all of the set's if `is_set_renamed`.
pub fn refuse_holders(
    index: &Index,
    set: &str,
    images: &[&str],
    is_set_renamed: bool,
) -> Result<(), FileError> {
    let known = [index.encodings.named, index.encodings.of_sets].into_iter().flatten();
    let encodings = Vec::from_iter([Encoding::UTF_8, Encoding::UTF_16LE].into_iter().chain(known));
    let holds = |path: &Path, name: &str, goes_on: &dyn Fn(&str) -> bool| {
        // What can't be read may hold anything.
        holds(path, name, &encodings, goes_on).unwrap_or(true)
    };
    for failure in index.unsearched() {
        let has = |name: &str| holds(failure.path(), name, &ends_name);
        // A font names its set only by its file.
        let is_font = || {
            index.files.iter().any(|it| it.path == failure.path() && it.root == Some(Root::Font))
        };
        let has_set = has(set);
        if has_set && is_set_renamed || (has_set || is_font()) && images.iter().any(|it| has(it)) {
            let cause = tr!(
                "{}. It may hold the old name, so fix it or move it out of the folder",
                failure.cause()
            );
            return Err(FileError::new(failure.path(), cause));
        }
    }
    let names_image = |rest: &str| {
        let image = rest.strip_prefix('/').or(rest.strip_prefix(" image:")).unwrap_or_default();
        images.iter().any(|name| image.strip_prefix(name).is_some_and(ends_name))
    };
    let holds_reference = |path: &Path| {
        // Compiled Lua keeps each string by itself, and may go on with any byte.
        let has = |name: &str| holds(path, name, &|_| true);
        match magic_of(path).starts_with(b"\x1bL") {
            true => has(set) && (is_set_renamed || images.iter().any(|image| has(image))),
            false => holds(path, set, &names_image),
        }
    };
    let binaries = index.files.iter().filter(|file| file.is_binary && !is_built(&file.path));
    match binaries.into_iter().find(|file| holds_reference(&file.path)) {
        Some(file) => Err(FileError::new(
            &file.path,
            tr!(
                "it refers to \"{set}\" by the old name, and is no text that could be changed; \
                 move it out of the folder, and make it again afterwards",
                set
            ),
        )),
        None => Ok(()),
    }
}

fn ends_name(rest: &str) -> bool {
    !rest.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '_')
}

fn magic_of(path: &Path) -> [u8; 4] {
    let mut magic = [0; 4];
    _ = File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    magic
}

fn is_built(path: &Path) -> bool {
    // Programs for Linux and macOS have no ending.
    matches!(&magic_of(path), b"\x7fELF" | b"\xcf\xfa\xed\xfe")
        || BUILT_ENDINGS.contains(&&*extension_of(path))
}

/// Whether `name` is in the file, before a text that `goes_on` accepts. The file may be huge.
fn holds(
    path: &Path,
    name: &str,
    encodings: &[Encoding],
    goes_on: &dyn Fn(&str) -> bool,
) -> io::Result<bool> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    while (&file).take(CHUNK).read_to_end(&mut bytes)? > 0 {
        for encoding in encodings {
            let Some(spelled) = encoding.encode(name) else { continue };
            let is_accepted = |at: usize| {
                let rest = &bytes[at + spelled.len()..];
                goes_on(&encoding.decode_lossily(&rest[..rest.len().min(LONGEST_NAME)]))
            };
            if memchr::memmem::find_iter(&bytes, &spelled).any(is_accepted) {
                return Ok(true);
            }
        }
        // A reference may lie across two chunks.
        bytes.drain(..bytes.len().saturating_sub(2 * LONGEST_NAME));
    }
    Ok(false)
}
