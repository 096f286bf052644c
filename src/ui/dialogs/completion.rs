//! Completing a path that is being typed.

use crate::imageset::names::sort_key;
use std::path::{MAIN_SEPARATOR_STR, Path};

/// The names in `folder` that start with `typed` in any case. A folder's ends in a separator.
pub fn entries_for(folder: &Path, typed: &str) -> Vec<String> {
    let (entries, typed) =
        (folder.read_dir().into_iter().flatten().flatten(), typed.to_lowercase());
    let named = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry)));
    let matching = named.filter(|(name, _)| {
        name.to_lowercase().starts_with(&typed) && (!name.starts_with('.') || !typed.is_empty())
    });
    let mut names =
        Vec::from_iter(matching.map(|(name, entry)| {
            if entry.path().is_dir() { name + MAIN_SEPARATOR_STR } else { name }
        }));
    names.sort_by_cached_key(|name| sort_key(name));
    names
}

/// The longest common prefix, ignoring case, as the first name spells it.
pub fn common_start(names: &[String]) -> Option<String> {
    let first = names.first()?;
    let shared = |name: &String| {
        first
            .chars()
            .zip(name.chars())
            .take_while(|(a, b)| a.to_lowercase().eq(b.to_lowercase()))
            .count()
    };
    Some(first.chars().take(names.iter().map(shared).min()?).collect())
}
