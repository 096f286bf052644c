//! File names from a user's text.

use std::collections::{HashMap, HashSet};

/// Leaves room for a counter and an extension within the usual 255, and for Windows' short paths.
const MOST_BYTES: usize = 120;

/// Hands out stems that are one plain file on every system, and distinct even where the file
/// system ignores letter case or how accents are encoded.
#[derive(Default)]
pub struct SafeNames {
    taken: HashSet<String>,
    last_suffix: HashMap<String, usize>,
}

impl SafeNames {
    pub fn take(&mut self, text: &str) -> String {
        let stem = safe_stem(text);
        let mut name = stem.clone();
        while !self.taken.insert(folded(&name)) {
            let suffix = self.last_suffix.entry(folded(&stem)).or_insert(1);
            *suffix += 1;
            name = format!("{stem}_{suffix}");
        }
        name
    }
}

fn folded(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    name.to_uppercase().to_lowercase().nfd().collect()
}

fn safe_stem(text: &str) -> String {
    let text = &text[..text.floor_char_boundary(MOST_BYTES)];
    let stem = text.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "_");
    let base = stem.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = base.strip_prefix("COM").or(base.strip_prefix("LPT"));
    let is_device = matches!(base.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|port| port.chars().count() == 1 && port.chars().all(char::is_numeric));
    // A leading dot hides a file, and Explorer drops a leading space.
    if is_device || stem.is_empty() || stem.starts_with(['.', ' ']) {
        format!("_{stem}")
    } else {
        stem
    }
}
