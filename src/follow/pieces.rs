//! The old texture, cut into the pieces that are looked for.

use crate::geometry::{Rect, RectIndex};
use crate::texture::Art;
use std::collections::HashMap;

/// One rectangle, with all the names that share it.
pub struct Piece {
    pub rect: Rect,
    /// Round its art. Margins are left out, as repacking puts neighbours in them.
    pub art: Option<Rect>,
    /// The indices of its boxes. Empty for art that had no box.
    pub ids: Vec<usize>,
    /// The pieces whose art touches this one's.
    pub neighbours: Vec<usize>,
    pub cluster: usize,
}

/// The pieces of the old texture, and their connected components.
pub struct Pieces {
    pub list: Vec<Piece>,
    /// Pieces joined by touching: a nine-slice's parts, or a row of tiles.
    pub clusters: Vec<Vec<usize>>,
}

impl Pieces {
    pub fn is_unnamed(&self, members: &[usize]) -> bool {
        members.iter().all(|&member| self.list[member].ids.is_empty())
    }

    pub fn cut(boxes: &[Option<Rect>], old: &Art, unboxed: impl Iterator<Item = Rect>) -> Self {
        let piece = |rect| Piece {
            rect,
            art: old.content(rect),
            ids: Vec::new(),
            neighbours: Vec::new(),
            cluster: 0,
        };
        let mut list = Vec::new();
        let mut by_rect = HashMap::new();
        // A name for the whole texture stays the whole texture.
        let is_whole = |rect: Rect| boxes.len() > 1 && rect.encloses(old.bounds());
        for (id, rect) in boxes.iter().enumerate() {
            let Some(rect) = rect.filter(|&rect| !is_whole(rect)) else { continue };
            let index = *by_rect.entry(rect).or_insert_with(|| {
                list.push(piece(rect));
                list.len() - 1
            });
            list[index].ids.push(id);
        }
        list.extend(unboxed.map(piece));

        // A nine-slice's empty middle has no art, and touches its neighbours by its box.
        let bodies: Vec<_> = list.iter().map(|piece| piece.art.unwrap_or(piece.rect)).collect();
        let index = RectIndex::new(bodies.iter().copied());
        for (own, body) in bodies.iter().enumerate().filter(|(_, body)| !body.is_empty()) {
            // Art with no box may be dropped or repacked apart, so it links no pieces.
            let is_linked = |&other: &usize| {
                other != own && !list[own].ids.is_empty() && !list[other].ids.is_empty()
            };
            list[own].neighbours = index.overlapping(body.grown(1)).filter(is_linked).collect();
        }
        let clusters = connected_components(&mut list);
        Self { list, clusters }
    }
}

/// Groups the pieces that touch into clusters, and sets each piece's `cluster`.
fn connected_components(list: &mut [Piece]) -> Vec<Vec<usize>> {
    let mut clusters = Vec::new();
    let mut seen = vec![false; list.len()];
    for first in 0..list.len() {
        let (mut members, mut waiting) = (Vec::new(), vec![first]);
        while let Some(member) = waiting.pop() {
            if !std::mem::replace(&mut seen[member], true) {
                list[member].cluster = clusters.len();
                members.push(member);
                waiting.extend(&list[member].neighbours);
            }
        }
        clusters.extend((!members.is_empty()).then_some(members));
    }
    clusters
}
