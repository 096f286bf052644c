//! Proposes groups of islands, by joining the nearest ones step by step.

use crate::geometry::{Rect, RectIndex};
use rayon::prelude::*;

/// How many neighbours of each island are considered.
const NEIGHBOURS: usize = 6;
/// A large group is proposed again only when it has grown by this much, which keeps this linear.
const GROWTH: f32 = 1.25;
const SMALL_GROUP: u32 = 8;
/// A group is also proposed if its next link costs this many times its last, as after a word.
const JUMP: f32 = 1.15;

#[derive(Clone, Copy)]
pub struct Join {
    pub rect: Rect,
    /// The gap that its last step bridged.
    pub gap: i32,
}

#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    /// Across and down. Where the boxes overlap, it is negative.
    gaps: [i32; 2],
}

impl Link {
    fn gap(self) -> i32 {
        self.gaps[0].max(self.gaps[1])
    }
}

pub fn propose(islands: &[Rect], index: &RectIndex) -> Vec<Join> {
    let links = links(islands, index);
    let side = |island: usize| islands[island].area().isqrt() as f32;
    let smaller = |link: &Link| side(link.ends[0]).min(side(link.ends[1]));
    // Sparks join a body, letters a word, and a shadow its figure, each in another order.
    let orders: [&(dyn Fn(&Link) -> f32 + Sync); 4] = [
        &|link| link.gap() as f32,
        &|link| (link.gap() as f32 + 2.0) * smaller(link),
        &|link| link.gaps[0].max(4 * link.gaps[1] + 4) as f32,
        &|link| link.gaps[1].max(4 * link.gaps[0] + 4) as f32,
    ];
    let groups = orders.par_iter().flat_map_iter(|cost| step_by_step(islands, &links, cost));
    let mut joins: Vec<_> = groups.collect();
    let is_close = |link: &&Link| 2.0 * link.gap() as f32 <= smaller(link);
    let is_uneven = |link: &&Link| smaller(link) < 0.8 * side(link.ends[0]).max(side(link.ends[1]));
    joins.extend(links.iter().filter(is_close).filter(is_uneven).map(|link| Join {
        rect: islands[link.ends[0]].union(islands[link.ends[1]]),
        gap: link.gap(),
    }));
    joins
}

fn links(islands: &[Rect], index: &RectIndex) -> Vec<Link> {
    let of_island = |(own, &rect): (usize, &Rect)| {
        index.nearest(rect).filter(move |&other| other != own).take(NEIGHBOURS).map(move |other| {
            let near = islands[other];
            let across = (near.x - rect.right()).max(rect.x - near.right());
            let down = (near.y - rect.bottom()).max(rect.y - near.bottom());
            Link { ends: [own.min(other), own.max(other)], gaps: [across, down] }
        })
    };
    let mut links: Vec<_> = islands.par_iter().enumerate().flat_map_iter(of_island).collect();
    links.sort_unstable_by_key(|link| link.ends);
    links.dedup_by_key(|link| link.ends);
    links
}

fn step_by_step(islands: &[Rect], links: &[Link], cost: impl Fn(&Link) -> f32) -> Vec<Join> {
    #[derive(Clone, Copy)]
    struct Group {
        parent: usize,
        rect: Rect,
        members: u32,
        proposed_area: i64,
        /// The cost and the gap of its last link.
        last: (f32, i32),
    }
    fn root(groups: &mut [Group], mut member: usize) -> usize {
        while groups[member].parent != member {
            groups[member].parent = groups[groups[member].parent].parent;
            member = groups[member].parent;
        }
        member
    }
    let group = |(parent, &rect): (usize, &Rect)| Group {
        parent,
        rect,
        members: 1,
        proposed_area: 0,
        last: (0.0, 0),
    };
    let mut groups: Vec<_> = islands.iter().enumerate().map(group).collect();
    let mut costed: Vec<_> = links.iter().map(|link| (cost(link), link)).collect();
    costed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut joins = Vec::new();
    // Links of one cost are taken together, as the steps between them mean nothing.
    for level in costed.chunk_by(|a, b| a.0 == b.0) {
        let mut changed = Vec::new();
        for &(cost, link) in level {
            let [a, b] = link.ends.map(|end| root(&mut groups, end));
            if a != b {
                let is_due = |group: &Group| {
                    group.members > 1
                        && group.rect.area() > group.proposed_area
                        && cost > JUMP * group.last.0
                };
                let due = [groups[a], groups[b]].into_iter().filter(is_due);
                joins.extend(due.map(|group| Join { rect: group.rect, gap: group.last.1 }));
                let other = groups[b];
                groups[b].parent = a;
                let group = &mut groups[a];
                (group.rect, group.members) =
                    (group.rect.union(other.rect), group.members + other.members);
                group.proposed_area = group.proposed_area.max(other.proposed_area);
                group.last = (cost, link.gap());
                changed.push((a, link.gap()));
            }
        }
        for (member, gap) in changed {
            let member = root(&mut groups, member);
            let group = &mut groups[member];
            let least = if group.members <= SMALL_GROUP { 1.0 } else { GROWTH };
            if group.rect.area() as f32 > least * group.proposed_area as f32 {
                group.proposed_area = group.rect.area();
                joins.push(Join { rect: group.rect, gap });
            }
        }
    }
    let ends = groups.iter().enumerate().filter(|(number, group)| {
        group.parent == *number && group.members > 1 && group.rect.area() > group.proposed_area
    });
    joins.extend(ends.map(|(_, group)| Join { rect: group.rect, gap: group.last.1 }));
    joins
}
