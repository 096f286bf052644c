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
