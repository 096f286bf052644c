//! Finding the name that a wrong one was probably meant to be.

/// Among more names than this, only those next to the wrong one in the alphabet are compared.
const MOST_CANDIDATES: usize = 32;

pub fn nearest<T>(
    wanted: &str,
    others: impl Iterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let wanted = wanted.to_lowercase();
    let distance = |name: &str| -strsim::normalized_levenshtein(&wanted, &name.to_lowercase());
    let scored = others.map(|other| (distance(name_of(&other)), other));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}

/// The part of `sorted`, which is by name, that is worth comparing with `wanted`.
pub fn candidates<'a, T>(
    wanted: &str,
    sorted: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> &'a [T] {
    let middle =
        sorted.binary_search_by(|other| name_of(other).cmp(wanted)).unwrap_or_else(|at| at);
    let end = (middle + MOST_CANDIDATES / 2).max(MOST_CANDIDATES).min(sorted.len());
    &sorted[end.saturating_sub(MOST_CANDIDATES)..end]
}
