//! The states of one widget: pictures that look alike, and names that differ in their endings.

use super::Art;
use crate::geometry::{Axis, Rect};
use crate::texture::premultiplied;
use glam::Vec2;
use std::collections::HashMap;

/// For each state, what skins call it. The first is the default.
const ENDINGS: [&[&str]; 4] = [
    &["Normal", "Idle", "Default", "Up"],
    &["Hover", "Highlight", "Over", "Hot"],
    &["Pushed", "Pressed", "Down", "Active"],
    &["Disabled", "Inactive"],
];
/// A longer row of look-alikes is an animation or a palette.
const MOST_STATES: usize = 6;
/// Of the correlation of two pictures' edges. A pushed state is often shaded and shifted, and so
/// counts at less once another state is sure.
const SURE: f32 = 0.8;
const LIKELY: f32 = 0.55;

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

/// One for each state, as most of `names` have them.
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

/// Those of `others` that follow `first` in a row or a column, and look like it. There are none if
/// it is not the first of them.
pub fn look_alikes<T: Copy>(
    first: Rect,
    others: impl Iterator<Item = (T, Rect)>,
    art: &Art,
) -> Vec<T> {
    let is_near = |side: i32, wanted: i32| (side - wanted).abs() <= 1 + wanted / 40;
    let is_as_large =
        |rect: &Rect| is_near(rect.width, first.width) && is_near(rect.height, first.height);
    let others = Vec::from_iter(others.filter(|(_, rect)| is_as_large(rect)));
    let chain_along = |axis: Axis| {
        let is_in_line = |rect: Rect| {
            (axis.other().span(rect).start - axis.other().span(first).start).abs() <= 1
        };
        let in_line = || others.iter().filter(|(_, rect)| is_in_line(*rect));
        // Another image may lie between two states.
        let widest_gap = axis.length(first) * 3 / 2 + 4;
        let is_just_before = |rect: Rect| {
            (-1..=widest_gap).contains(&(axis.span(first).start - axis.span(rect).end))
        };
        if in_line().any(|&(_, rect)| is_just_before(rect) && look_alike(art, first, rect)) {
            return Vec::new();
        }
        let mut line = Vec::from_iter(
            in_line().filter(|(_, rect)| axis.span(*rect).start >= axis.span(first).end - 1),
        );
        line.sort_by_key(|(_, rect)| axis.span(*rect).start);
        let (mut chain, mut last) = (Vec::new(), first);
        for &(other, rect) in line {
            if axis.span(rect).start - axis.span(last).end > widest_gap
                || chain.len() == MOST_STATES
            {
                break;
            } else if let Some(likeness) = likeness(art, first, rect) {
                chain.push((other, likeness));
                last = rect;
            }
        }
        // Such as a green potion and a purple one.
        if chain.len() == 1 && hue(art, first).dot(hue(art, last)) < 0.0 {
            chain.clear();
        }
        chain
    };
    let surest = |chain: &[(T, f32)]| chain.iter().map(|(_, it)| *it).fold(0.0, f32::max);
    let chains = Axis::BOTH.map(chain_along).into_iter();
    let chains = chains.filter(|chain| chain.len() < MOST_STATES && surest(chain) >= SURE);
    let best = chains.max_by(|a, b| surest(a).total_cmp(&surest(b)));
    best.into_iter().flatten().map(|(other, _)| other).collect()
}

pub fn look_alike(art: &Art, a: Rect, b: Rect) -> bool {
    likeness(art, a, b).is_some_and(|it| it >= SURE)
}

/// States differ in their colours, and have their edges in the same places. `None` if these don't.
fn likeness(art: &Art, a: Rect, b: Rect) -> Option<f32> {
    let (width, height) = (a.width.min(b.width), a.height.min(b.height));
    // A box can be larger on either side, as where a shadow is shared with a neighbour.
    let top_left = |rect: Rect| Rect { width, height, ..rect };
    let bottom_right =
        |rect: Rect| Rect::new(rect.right() - width, rect.bottom() - height, width, height);
    let tries = [[a, b].map(top_left), [a, b].map(bottom_right)];
    let correlations = tries.into_iter().filter_map(|[a, b]| correlation(art, a, b));
    // Two flat patches give no number, and have nothing to say that they belong together.
    correlations.filter(|&it| it >= LIKELY).reduce(f32::max)
}

/// Of the edges in two rectangles of one size.
fn correlation(art: &Art, a: Rect, b: Rect) -> Option<f32> {
    let (a, b) = (centred(edges(art, a)?), centred(edges(art, b)?));
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    Some(dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt())
}

/// The direction of its mean colour on the colour wheel, or zero if that is near grey.
fn hue(art: &Art, rect: Rect) -> Vec2 {
    let (mut colour, mut weight) = (Vec2::ZERO, 0.0);
    let inside = rect.intersection(art.bounds()).unwrap_or_default();
    for (x, y) in samples(inside, step_for(rect)) {
        let [red, green, blue, alpha] = premultiplied(art.texture.pixel(x, y)).map(f32::from);
        colour += Vec2::new(red - green, (red + green) / 2.0 - blue);
        weight += alpha;
    }
    if colour.length() > 0.1 * weight { colour.normalize() } else { Vec2::ZERO }
}

/// It gives at most 48 samples a side.
fn step_for(rect: Rect) -> i32 {
    rect.longer_side() / 48 + 1
}

fn samples(rect: Rect, step: i32) -> impl Iterator<Item = (i32, i32)> {
    let rows = rect.rows().step_by(step as usize);
    rows.flat_map(move |y| rect.columns().step_by(step as usize).map(move |x| (x, y)))
}

/// How much each of a grid of samples differs from the next two.
fn edges(art: &Art, rect: Rect) -> Option<Vec<f32>> {
    let step = step_for(rect);
    let inner = Rect { width: rect.width - step, height: rect.height - step, ..rect };
    let pixel = |x, y| premultiplied(art.texture.pixel(x, y));
    let change = |(x, y)| {
        let channels = [pixel(x + step, y), pixel(x, y + step)]
            .into_iter()
            .flat_map(|next| next.into_iter().zip(pixel(x, y)));
        // The root lets a faint edge count beside a strong one.
        channels.map(|(a, b)| f32::from(a.abs_diff(b))).sum::<f32>().sqrt()
    };
    art.bounds().encloses(rect).then(|| samples(inner, step).map(change).collect())
}

fn centred(mut values: Vec<f32>) -> Vec<f32> {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}
