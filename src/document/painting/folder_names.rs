//! Telling apart the images of files with one name, such as `walk/01.png` and `jump/01.png`.

use crate::base::FileError;
use crate::base::files::folder_of;
use crate::base::language::tr;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

/// For each file and the names of its images, what has to come before those names: nothing, or as
/// many of its folders as make them unlike all others.
pub fn prefixes(files: &[(&Path, Vec<&str>)]) -> Result<Vec<String>, FileError> {
    let (mut depths, mut prefixes) = (vec![0; files.len()], vec![String::new(); files.len()]);
    loop {
        let (mut owners, mut clashing) = (HashMap::new(), vec![false; files.len()]);
        for (at, (path, names)) in files.iter().enumerate() {
            for name in names {
                let other = *owners.entry(format!("{}{name}", prefixes[at])).or_insert(at);
                if other == at {
                    continue;
                }
                let [own, others] = [at, other].map(|it| folders_of(files[it].0));
                if own == others || depths[at] >= own.len() && depths[other] >= others.len() {
                    let cause = tr!(
                        "it and {} would both give the image \"{name}\"; rename one",
                        files[other].0.display(),
                        name
                    );
                    return Err(FileError::new(path, cause));
                }
                (clashing[at], clashing[other]) = (true, true);
            }
        }
        if !clashing.contains(&true) {
            return Ok(prefixes);
        }
        for at in (0..files.len()).filter(|&at| clashing[at]) {
            let folders = folders_of(files[at].0);
            depths[at] = folders.len().min(depths[at] + 1);
            prefixes[at] =
                folders[folders.len() - depths[at]..].iter().map(|it| format!("{it}_")).collect();
        }
    }
}

/// From the root down.
fn folders_of(file: &Path) -> Vec<String> {
    let folder = dunce::canonicalize(folder_of(file)).unwrap_or_else(|_| PathBuf::new());
    let names = folder.components().filter(|it| matches!(it, Component::Normal(_)));
    names.map(|it| it.as_os_str().to_string_lossy().into_owned()).collect()
}
