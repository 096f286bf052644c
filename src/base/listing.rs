//! Finding a file by its name in any letter case.

use super::files::Signature;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A smaller folder is listed each time.
const LARGE: usize = 256;

/// A folder's names, by their lower case.
type Listing = HashMap<String, Vec<String>>;

thread_local! {
    /// Otherwise each of a game's thousands of sets would list the same folder again.
    static LARGE_FOLDERS: RefCell<HashMap<PathBuf, (Option<Signature>, Listing)>> =
        RefCell::default();
}

/// The name in `folder` that is `name`, or else differs from it only in case.
pub fn true_name(folder: &Path, name: &str) -> Option<String> {
    let best_in = |listing: &Listing| {
        let names = listing.get(&name.to_lowercase())?;
        names.iter().min_by_key(|it| (*it != name, *it)).cloned()
    };
    let signature = Signature::of(folder);
    LARGE_FOLDERS.with_borrow_mut(|folders| {
        if let Some((_, listing)) = folders.get(folder).filter(|(known, _)| *known == signature) {
            // A folder's time may not show a file that was added just now.
            return best_in(listing).or_else(|| folder.join(name).exists().then(|| name.into()));
        }
        let mut listing = Listing::new();
        // Only listing the folder shows the true case on Windows.
        for entry in folder.read_dir().ok()?.flatten() {
            if let Ok(name) = entry.file_name().into_string() {
                listing.entry(name.to_lowercase()).or_default().push(name);
            }
        }
        let best = best_in(&listing);
        if listing.len() >= LARGE {
            folders.insert(folder.to_owned(), (signature, listing));
        }
        best
    })
}
