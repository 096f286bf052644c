//! The references inside a longer text: `set:S image:I` wherever it stands, and formatting tags.

use super::mention::{Built, Mention, Named, Sureness};
use super::value::{Holds, LONGEST_NAME, Value};
use std::collections::HashMap;

/// What a format string fills in starts with one of these.
pub const PLACEHOLDERS: [char; 3] = ['%', '{', '$'];

/// What a script joins to the end of a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joined {
    Nothing,
    /// A string that starts with a space or a separator, and so ends the last name.
    Separator,
    Anything,
}

/// By their place. `alone` is how sure a `set:S image:I` is that is the whole value.
pub fn inside(value: Value<'_>, alone: Sureness, joined: Joined) -> Vec<Mention> {
    let (mut found, mut tags) = (Vec::new(), HashMap::new());
    for (tag, holds) in value.tags() {
        let mention = tag.whole(holds, alone).map(|it| Mention { is_in_tag: true, ..it });
        found.extend(mention.map(|it| Mention { sureness: alone, ..it }));
        if holds == Holds::Image {
            tags.insert(tag.written.trim_ascii_start().as_ptr(), tag);
        }
    }
    for (at, _) in value.written.match_indices("set:") {
        let mentions = match tags.get(&value.written[at..].as_ptr()) {
            Some(&tag) => {
                let at = tag.written.len() - tag.written.trim_ascii_start().len();
                let in_tag = |mention| Mention { is_in_tag: true, ..mention };
                spaced_at(tag, at, alone, Joined::Nothing).into_iter().map(in_tag).collect()
            }
            None => spaced_at(value, at, alone, joined),
        };
        found.extend(mentions);
    }
    found.sort_by_key(|mention| mention.word().span.start);
    found
}

/// Where a name may end in `word`, first place first: at a separator, or with the word.
pub fn name_ends(word: &str) -> impl DoubleEndedIterator<Item = usize> {
    let ends = |&(at, character): &(usize, char)| {
        at > 0 && (is_separator(character) || character == '.' && at + 1 == word.len())
    };
    word.char_indices().filter(ends).map(|(at, _)| at).chain([word.len()])
}

/// Whether a longer value can go on with this character after a name.
pub fn is_separator(character: char) -> bool {
    let is_in_name = character.is_alphanumeric() || "_-./+@~".contains(character);
    !is_in_name && !PLACEHOLDERS.contains(&character)
}

/// What the `set:` at `at` starts.
fn spaced_at(value: Value<'_>, at: usize, alone: Sureness, joined: Joined) -> Vec<Mention> {
    let (before, rest) = (&value.written[..at], &value.written[at + "set:".len()..]);
    let (set, after_set) = next_word(rest);
    let in_set = |start: &str| {
        Mention::built(Built::InSet { set: value.part(set).word(), start: start.into() })
    };
    let Some(rest) = after_set.trim_ascii_start().strip_prefix("image:") else {
        let is_set_whole = match joined {
            Joined::Nothing => false,
            Joined::Separator => true,
            Joined::Anything => !after_set.is_empty(),
        };
        let is_last = after_set.trim_ascii_start().is_empty();
        return Vec::from_iter((is_set_whole && is_last && !set.is_empty()).then(|| in_set("")));
    };
    let (written, after) = next_word(rest);
    let image = value.part(written).word();
    let name = &image.text[..name_ends(&image.text).next().unwrap_or_default()];
    let is_all_name = name.len() == image.text.len();
    if name.starts_with(['"', '\'']) || name.is_empty() {
        return vec![in_set("")];
    } else if joined == Joined::Anything && after.is_empty() && is_all_name {
        return vec![in_set(name)];
    } else if joined == Joined::Anything && after.is_empty() && written.ends_with(['#', '(', '[']) {
        // As in `Frame#2`.
        return vec![in_set(&image.text)];
    }
    let built = match (set.contains(PLACEHOLDERS), name.find(PLACEHOLDERS)) {
        (false, None) => None,
        (false, Some(placeholder)) => Some(in_set(&name[..placeholder])),
        (true, _) => Some(Mention::built(Built::End(image.clone()))),
    };
    let is_alone = before.trim_ascii().is_empty() && after.trim_ascii().is_empty() && is_all_name;
    // As in `offset:`.
    let is_in_a_word = before.ends_with(|it: char| it.is_ascii_alphabetic());
    let sureness = match () {
        () if built.is_some() || is_in_a_word => Sureness::Possible,
        () if is_alone => alone,
        () => Sureness::Likely,
    };
    let spaced = Mention::new(Named::Spaced { set: value.part(set).word(), image }, sureness);
    [spaced].into_iter().chain(built).collect()
}

/// Past any white space and up to the next, and what follows it.
fn next_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    let near = &text[..text.floor_char_boundary(LONGEST_NAME)];
    text.split_at(near.find(|it: char| it.is_ascii_whitespace()).unwrap_or(near.len()))
}
