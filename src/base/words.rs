//! Wording that messages share.

/// "1 image", "2 images", "3 boxes".
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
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
            format!("{}{separator}and {} more", first.join(separator), grouped(rest.len()))
        }
        _ => items.join(separator),
    }
}
