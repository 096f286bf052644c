//! What the art does at a box's four sides.

use super::summary::SheetSummary;
use crate::detect::features::{features, least_and_most};
use crate::geometry::{Axis, Rect};

/// The distances at which the next art is looked for.
const PROBES: [i32; 19] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 52, 68, 90, 120];

features! {
    /// Of the two sides along one axis. Each is the lesser and the greater value.
    pub struct SideFeatures {
        own_art: [f32; 2],
        other_art: [f32; 2],
        art_on_both: [f32; 2],
        continuity: [f32; 2],
        continuity_of_own: [f32; 2],
        faint_steps: [f32; 2],
        plain_steps: [f32; 2],
        sharp_steps: [f32; 2],
        against_near_lines: [f32; 2],
        against_far_lines: [f32; 2],
        past_the_corners: [f32; 2],
        one_line_in: [f32; 2],
        two_lines_in: [f32; 2],
        one_line_out: [f32; 2],
        two_lines_out: [f32; 2],
        gap: [f32; 2],
        gap_to_short_side: [f32; 2],
        gap_to_inner_gap: [f32; 2],
        at_sheets_edge: [f32; 2],
    }
}

/// `inner_gap` is the widest gap inside the box along this axis.
pub fn of(summary: &SheetSummary<'_>, rect: Rect, axis: Axis, inner_gap: f32) -> SideFeatures {
    let (lines, span, across) = (&summary.lines, axis.span(rect), axis.other().span(rect));
    let (length, short_side) = (across.len() as f32, rect.width.min(rect.height));
    let (edges, outwards) = ([span.start, span.end], [-1, 1]);
    let crossing = |side: usize, steps_out: i32| {
        lines.crossing(axis, edges[side] + steps_out * outwards[side], across.clone())
    };
    let both = |measure: &dyn Fn(usize) -> f32| least_and_most([measure(0), measure(1)]);
    let here = [0, 1].map(|side| crossing(side, 0));
    let (own, other) = ([here[0].after, here[1].before], [here[0].before, here[1].after]);
    let continuity = here.map(|crossing| crossing.continuity());
    // A border, or an edge that a packer has repeated outwards, has its seam a line or two off.
    let [second_in, first_in, first_out, second_out] =
        [-2, -1, 1, 2].map(|steps| [0, 1].map(|side| crossing(side, steps).continuity()));
    let gaps = [0, 1].map(|side| {
        let line = |steps: i32| [span.start - 1 - steps, span.end + steps][side];
        let mut probes = PROBES.into_iter().take_while(|&steps| steps <= (2 * short_side).max(40));
        probes.find(|&steps| lines.count(axis, line(steps), across.clone()) > 0).unwrap_or(160)
            as f32
    });
    let if_touching = |measure: &dyn Fn(usize) -> f32| {
        both(&|side| if here[side].both == 0.0 { 0.0 } else { measure(side) })
    };
    let steps = |kind: usize| if_touching(&|side| here[side].steps[kind] / here[side].both);
    let against = |side: usize, a: f32, b: f32| (continuity[side] / a.min(b).max(0.1)).min(8.0);
    SideFeatures {
        own_art: both(&|side| own[side] / length),
        other_art: both(&|side| other[side] / length),
        art_on_both: both(&|side| here[side].both / length),
        continuity: both(&|side| continuity[side] / length),
        continuity_of_own: both(&|side| continuity[side] / own[side].max(1.0)),
        faint_steps: steps(0),
        plain_steps: steps(1),
        sharp_steps: steps(2),
        against_near_lines: if_touching(&|side| against(side, first_in[side], first_out[side])),
        against_far_lines: if_touching(&|side| {
            against(side, crossing(side, 3).continuity(), crossing(side, -3).continuity())
        }),
        // A true seam often goes on past the box's corners, or else ends in nothing.
        past_the_corners: if_touching(&|side| {
            let reach = across.len().min(32) as i32;
            let past = [across.start - reach..across.start, across.end..across.end + reach];
            let past = past.map(|past| lines.crossing(axis, edges[side], past).continuity());
            (past[0] + past[1]) / (2 * reach) as f32
        }),
        one_line_in: both(&|side| first_in[side] / length),
        two_lines_in: both(&|side| second_in[side] / length),
        one_line_out: both(&|side| first_out[side] / length),
        two_lines_out: both(&|side| second_out[side] / length),
        gap: least_and_most(gaps),
        gap_to_short_side: both(&|side| 4.0 * gaps[side] / short_side as f32),
        gap_to_inner_gap: both(&|side| gaps[side] / (inner_gap + 1.0)),
        at_sheets_edge: both(&|side| {
            f32::from(edges[side] == [0, axis.length(lines.bounds)][side])
        }),
    }
}
