//! Finding images that look like states of one widget: the same edges in other colours.

use crate::geometry::{Axis, Rect};
use crate::texture::{Art, premultiplied};
use glam::Vec2;

/// A longer row of look-alikes is an animation or a palette.
const MOST_STATES: usize = 6;
/// Thresholds for the correlation of two pictures' edges. A pushed state is often shaded and
/// shifted, so `LIKELY` is enough once another state is sure.
const SURE: f32 = 0.8;
const LIKELY: f32 = 0.55;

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

/// Whether two boxes surely hold states of one widget.
pub fn look_alike(art: &Art, a: Rect, b: Rect) -> bool {
    likeness(art, a, b).is_some_and(|it| it >= SURE)
}

/// The correlation of two boxes' edges, or `None` if it is below `LIKELY`.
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

/// The normalised cross-correlation of the edges in two rectangles of one size.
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

/// The sampling step that gives at most 48 samples a side.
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
