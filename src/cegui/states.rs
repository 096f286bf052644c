//! Widget states in image names: endings such as `Normal`, `Hover` and `Pushed`.

use std::collections::HashMap;

/// For each state, what skins call it. The first is the default.
pub(super) const ENDINGS: [&[&str]; 4] = [
    &["Normal", "Idle", "Default", "Up"],
    &["Hover", "Highlight", "Over", "Hot"],
    &["Pushed", "Pressed", "Down", "Active"],
    &["Disabled", "Inactive"],
];
/// The state's ending with what joins it on, such as `Hover` or `_hover`, and which state it is.
fn split(name: &str) -> Option<(&str, usize)> {
    let known = ENDINGS
        .iter()
        .enumerate()
        .flat_map(|(state, words)| words.iter().map(move |word| (state, word)));
    known.into_iter().find_map(|(state, word)| {
        let (stem, ending) = name.split_at_checked(name.len().checked_sub(word.len())?)?;
        let is_joined = stem.ends_with(['_', '-', '.']);
        let is_a_word = is_joined || ending == *word && !stem.is_empty();
        (is_a_word && ending.eq_ignore_ascii_case(word))
            .then(|| (&name[stem.len() - usize::from(is_joined)..], state))
    })
}

pub fn ending_of(name: &str) -> Option<&str> {
    split(name).map(|(ending, _)| ending)
}

/// `name` without its state.
pub fn stem_of(name: &str) -> &str {
    &name[..name.len() - ending_of(name).map_or(0, str::len)]
}

/// Whether a name that is being typed says which state it is. Most endings are ordinary words too,
/// as in `ArrowDown` and `GameOver`, and count only if they are among the set's `endings`.
pub fn names_a_state(name: &str, endings: &str) -> bool {
    const ONLY_STATES: [&str; 6] =
        ["Normal", "Hover", "Highlight", "Pushed", "Pressed", "Disabled"];
    ending_of(name).is_some_and(|ending| {
        let word = ending.trim_start_matches(['_', '-', '.']);
        ONLY_STATES.iter().any(|it| it.eq_ignore_ascii_case(word))
            || !is_a_direction(ending) && listed_in(endings).any(|it| it == ending)
    })
}

fn is_a_direction(ending: &str) -> bool {
    ["up", "down"].iter().any(|it| ending.to_lowercase().ends_with(it))
}

/// The endings in a text that the user can edit.
pub fn listed_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim)
}

/// One ending for each state, spelled as most of `names` spell it.
pub fn endings_among<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut by_stem = HashMap::<_, Vec<_>>::new();
    for (name, found) in names.filter_map(|name| Some((name, split(name)?))) {
        by_stem.entry(stem_of(name)).or_default().push(found);
    }
    // `ArrowUp` and `ArrowDown` are no states, unless there is an `ArrowOver`.
    let families = by_stem
        .into_values()
        .filter(|found| !found.iter().all(|(ending, _)| is_a_direction(ending)));
    let mut counts = HashMap::<_, usize>::new();
    families.flatten().for_each(|found| *counts.entry(found).or_default() += 1);
    let commonest = |state: Option<usize>| {
        let of_state = counts.iter().filter(|((_, it), _)| state.is_none_or(|state| state == *it));
        of_state.max_by_key(|&(found, count)| (count, found)).map(|((ending, _), _)| *ending)
    };
    let in_style = |word: &str| match commonest(None)
        .map(|it| it.split_at(usize::from(it.starts_with(['_', '-', '.']))))
    {
        Some((joint, model)) if model.starts_with(char::is_lowercase) => {
            format!("{joint}{}", word.to_lowercase())
        }
        model => format!("{}{word}", model.map_or("", |(joint, _)| joint)),
    };
    (0..ENDINGS.len())
        .map(|state| commonest(Some(state)).map_or_else(|| in_style(ENDINGS[state][0]), Into::into))
        .collect()
}
