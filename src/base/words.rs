//! Wording that messages share.

use super::language::{plural, tr};

/// "1 image", "2 images", "3 boxes".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if noun.ends_with('x') { "es" } else { "s" };
    let (one, many) = (format!("{{n}} {noun}"), format!("{{n}} {noun}{ending}"));
    plural(number, &one, &many)
}

/// "250,000".
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// "a, b, c, and 4 more".
pub fn first_few(items: &[String], separator: &str) -> String {
    const MOST: usize = 3;
    match items.split_at_checked(MOST) {
        Some((first, rest)) if !rest.is_empty() => {
            tr!("{}{separator}and {} more", first.join(separator), grouped(rest.len()), separator)
        }
        _ => items.join(separator),
    }
}
