//! One icon in several pieces: a crosshair, a word, or a body with sparks.
//!
//! Nearness alone joins nothing, since separate icons can be 1 px apart. The pieces must also be
//! unlike whole icons, and stand apart from everything else.

use super::groups::Groups;
use super::piece::Piece;
use crate::geometry::{Axis, Rect, RectIndex};

/// Anything else must be this many times as far away as the pieces are from one another.
const APART: i32 = 2;
const MOST_LETTERS: usize = 24;

/// `usual` is the longer side of a usual icon on the sheet.
pub fn join(pieces: Vec<Piece>, usual: i32) -> Vec<Piece> {
    let pieces = apply(pieces, crosshairs);
    let pieces = apply(pieces, |pieces, index| words(pieces, index, usual));
    apply(pieces, |pieces, index| sparks(pieces, index, usual))
}

/// Joins whatever has at most `gap` pixels between its boxes.
pub fn join_within(pieces: Vec<Piece>, gap: i32) -> Vec<Piece> {
    let index = RectIndex::new(pieces.iter().map(|piece| piece.rect));
    let mut groups = Groups::new(pieces.len());
    for (number, piece) in pieces.iter().enumerate().filter(|_| gap > 0) {
        index.overlapping(piece.rect.grown(gap + 1)).for_each(|other| groups.join(other, number));
    }
    groups.gather(pieces)
}

/// A piece, and the one that it joins.
type Link = (usize, usize);

fn apply(mut pieces: Vec<Piece>, rule: impl Fn(&[Piece], &RectIndex) -> Vec<Link>) -> Vec<Piece> {
    pieces.iter_mut().for_each(Piece::sort);
    let mut groups = Groups::new(pieces.len());
    for (part, host) in rule(&pieces, &RectIndex::new(pieces.iter().map(|piece| piece.rect))) {
        groups.join(part, host);
        pieces[host].unsure = true;
    }
    groups.gather(pieces)
}

/// The empty pixels between two boxes; less than 0 if they overlap.
fn gap(a: Rect, b: Rect) -> i32 {
    (a.x - b.right()).max(b.x - a.right()).max(a.y - b.bottom()).max(b.y - a.bottom())
}

/// Four like arms that point at one centre. The edges of a frame lie across that direction.
fn crosshairs(pieces: &[Piece], index: &RectIndex) -> Vec<Link> {
    let arms_with = |(number, left): (usize, &Piece)| {
        let Rect { x, y, width: length, height: thickness } = left.rect;
        let find = |wanted: Rect| {
            let is_there = |rect: Rect| {
                Axis::BOTH.into_iter().all(|axis| {
                    let (a, b) = (axis.span(rect), axis.span(wanted));
                    (a.start - b.start).abs() <= 1 && (a.end - b.end).abs() <= 1
                })
            };
            index.overlapping(wanted).find(|&other| is_there(pieces[other].rect))
        };
        let beyond = Rect::new(x + length, y, 3 * length, thickness);
        let opposite =
            (2 * length >= 3 * thickness && length >= 3).then(|| index.overlapping(beyond))?;
        opposite.into_iter().find_map(|right| {
            let span = pieces[right].rect.right() - x;
            let top = Rect::new(
                x + (span - thickness) / 2,
                y + (thickness - span) / 2,
                thickness,
                length,
            );
            let others =
                [left.rect.moved(span - length, 0), top, top.moved(0, span - length)].map(find);
            let is_alone = || index.overlapping(Rect::new(x, top.y, span, span)).count() <= 5;
            let [Some(right), Some(top), Some(bottom)] = others else { return None };
            is_alone().then_some([right, top, bottom].map(|arm| (arm, number)))
        })
    };
    pieces.iter().enumerate().filter_map(arms_with).flatten().collect()
}

/// Small pieces, mostly strokes, that huddle together.
fn words(pieces: &[Piece], index: &RectIndex, usual: i32) -> Vec<Link> {
    let is_small = |piece: &Piece| !piece.is_whole && 3 * piece.rect.longer_side() <= 2 * usual;
    let mut groups = Groups::new(pieces.len());
    let mut widest = vec![0; pieces.len()];
    for (number, piece) in pieces.iter().enumerate().filter(|(_, piece)| is_small(piece)) {
        let reach = 1 + piece.rect.longer_side() / 3;
        let near = index.overlapping(piece.rect.grown(reach + 1));
        let near = near.filter(|&other| other != number && is_small(&pieces[other]));
        let gaps = near
            .inspect(|&other| groups.join(other, number))
            .map(|other| gap(piece.rect, pieces[other].rect));
        widest[number] = gaps.min().unwrap_or(0);
    }
    let is_word = |members: &Vec<usize>| {
        let strokes = members.iter().filter(|&&member| !pieces[member].is_chunky()).count();
        let Some(bounds) = Rect::around(members.iter().map(|&member| pieces[member].rect)) else {
            return false;
        };
        let clearing = 3 + APART * members.iter().map(|&member| widest[member]).fold(0, i32::max);
        members.len() <= MOST_LETTERS
            && 2 * strokes > members.len()
            && bounds.width.min(bounds.height) <= usual
            && index.overlapping(bounds.grown(clearing)).count() == members.len()
    };
    let words = groups.members().into_iter().filter(is_word);
    words
        .flat_map(|members| Vec::from_iter(members[1..].iter().map(|&member| (member, members[0]))))
        .collect()
}

/// A small piece that is no block, close to one far larger body and to no other.
fn sparks(pieces: &[Piece], index: &RectIndex, usual: i32) -> Vec<Link> {
    let host_of = |(number, spark): (usize, &Piece)| {
        let side = spark.rect.longer_side();
        if spark.is_whole || 2 * side > usual || spark.fill() > 0.9 && side > 3 {
            return None;
        }
        let reach = 2 + side.max(usual / 8);
        let is_body = |&other: &usize| pieces[other].pixels > 2 * spark.pixels;
        let bodies = || index.overlapping(spark.rect.grown(APART * reach + 1)).filter(is_body);
        let distance = |other: usize| gap(spark.rect, pieces[other].rect).max(0);
        let host = bodies().min_by_key(|&other| (distance(other), other))?;
        let body = &pieces[host];
        let is_close =
            body.reaches(spark.rect.grown(1 + reach.min(2 + body.rect.longer_side() / 12)));
        let is_minor = if spark.is_chunky() { 3 } else { 2 } * side <= body.rect.longer_side()
            && 8 * spark.pixels <= body.pixels;
        // Beside a panel or a button, a small thing is an icon of its own.
        let is_figure = body.fill() < 0.9;
        let is_apart =
            bodies().all(|other| other == host || distance(other) > APART * distance(host) + 2);
        (is_close && is_minor && is_figure && is_apart).then_some((number, host))
    };
    pieces.iter().enumerate().filter_map(host_of).collect()
}
