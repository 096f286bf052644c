//! The set of the greatest weight in which no two members conflict.

use rustc_hash::FxHashMap;

/// The exact search gives up after this many subsets of one component.
const MOST_SUBSETS: usize = 4000;

/// `conflicts` lists each member's. It is exact for each connected component that is not too large
/// to search. In one that is, the earliest members are taken first, until the rest can be searched.
pub fn heaviest(weights: &[f32], conflicts: &[Vec<usize>]) -> Vec<usize> {
    let (mut chosen, mut is_open) = (Vec::new(), vec![true; weights.len()]);
    let mut waiting = components(&Vec::from_iter(0..weights.len()), conflicts, &mut is_open);
    while let Some(members) = waiting.pop() {
        if let Some(best) = Search::run(&members, weights, conflicts) {
            chosen.extend(best);
            continue;
        }
        members.iter().for_each(|&member| is_open[member] = true);
        for &member in &members[..members.len().div_ceil(8)] {
            if std::mem::take(&mut is_open[member]) {
                chosen.push(member);
                conflicts[member].iter().for_each(|&other| is_open[other] = false);
            }
        }
        waiting.extend(components(&members, conflicts, &mut is_open));
    }
    chosen
}

/// Of the open ones among `members`, which it closes. Each is sorted.
fn components(
    members: &[usize],
    conflicts: &[Vec<usize>],
    is_open: &mut [bool],
) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for &first in members {
        let mut component = Vec::from_iter(std::mem::take(&mut is_open[first]).then_some(first));
        let mut visited = 0;
        while let Some(&member) = component.get(visited) {
            component
                .extend(conflicts[member].iter().filter(|&&it| std::mem::take(&mut is_open[it])));
            visited += 1;
        }
        component.sort_unstable();
        all.extend((!component.is_empty()).then_some(component));
    }
    all
}

/// Sets of one component's members are bits.
struct Search {
    weights: Vec<f32>,
    conflicts: Vec<u128>,
    known: FxHashMap<u128, (f32, u128)>,
}

impl Search {
    fn run(members: &[usize], weights: &[f32], conflicts: &[Vec<usize>]) -> Option<Vec<usize>> {
        let all = u128::MAX >> (u128::BITS as usize).checked_sub(members.len())?;
        let as_bits = |others: &Vec<usize>| {
            others
                .iter()
                .filter_map(|it| members.binary_search(it).ok())
                .fold(0, |set, at| set | 1 << at)
        };
        let mut search = Self {
            weights: members.iter().map(|&member| weights[member]).collect(),
            conflicts: members.iter().map(|&member| as_bits(&conflicts[member])).collect(),
            known: FxHashMap::default(),
        };
        Some(bits(search.best(all)?.1).map(|at| members[at]).collect())
    }

    fn best(&mut self, set: u128) -> Option<(f32, u128)> {
        if set.count_ones() <= 1 {
            return Some((bits(set).map(|at| self.weights[at]).sum(), set));
        } else if let Some(&known) = self.known.get(&set) {
            return Some(known);
        } else if self.known.len() > MOST_SUBSETS {
            return None;
        }
        let (mut part, mut before) = (1 << set.trailing_zeros(), 0);
        while part != before {
            (part, before) =
                (bits(part).fold(part, |part, at| part | self.conflicts[at] & set), part);
        }
        let best = if part != set {
            let (a, b) = (self.best(part)?, self.best(set & !part)?);
            (a.0 + b.0, a.1 | b.1)
        } else {
            // A whole conflicts with all its parts, so deciding on it first leaves small problems.
            let whole = bits(set).max_by_key(|&at| (self.conflicts[at] & set).count_ones())?;
            let without = self.best(set & !(1 << whole))?;
            let rest = self.best(set & !(1 << whole) & !self.conflicts[whole])?;
            let with = (rest.0 + self.weights[whole], rest.1 | 1 << whole);
            if with.0 >= without.0 { with } else { without }
        };
        self.known.insert(set, best);
        Some(best)
    }
}

fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_trying_every_set_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let weights = Vec::from_iter((0..10).map(|_| f32::from(random.u8(1..50))));
            let mut conflicts = vec![Vec::new(); 10];
            for (a, b) in
                (0..14).map(|_| (random.usize(..10), random.usize(..10))).filter(|(a, b)| a != b)
            {
                conflicts[a].push(b);
                conflicts[b].push(a);
            }
            let weight = |set: &[usize]| {
                let is_free = set.iter().all(|&a| conflicts[a].iter().all(|b| !set.contains(b)));
                if is_free { set.iter().map(|&at| weights[at]).sum() } else { 0.0 }
            };
            let best = (0..1024).map(|set| weight(&Vec::from_iter(bits(set)))).fold(0.0, f32::max);
            assert_eq!(weight(&heaviest(&weights, &conflicts)), best);
        }
    }
}
