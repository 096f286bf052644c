//! Our own files: JSON objects with a `version`.

use super::language::tr;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Unread {}

pub fn write(content: &impl Serialize, version: u32) -> String {
    let text = serde_json::to_string_pretty(&Versioned { version, content });
    text.expect("our files hold only strings, numbers and lists") + "\n"
}

pub fn is_newer(text: &str, newest: u32) -> bool {
    serde_json::from_str::<Versioned<Unread>>(text).is_ok_and(|file| file.version > newest)
}

/// Refuses a version above `newest`, whose meaning can't be known.
pub fn read<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error| tr!("the file is damaged ({error})", error);
    let version = serde_json::from_str::<Versioned<Unread>>(text).map_err(damaged)?.version;
    if version > newest {
        return Err(tr!("the file has version {version}; update atlasbox to read it", version));
    }
    Ok(serde_json::from_str::<Versioned<T>>(text).map_err(damaged)?.content)
}
