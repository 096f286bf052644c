use super::piece::Piece;
use crate::detect::islands::Island;

/// Which pieces of a list are to become one.
pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// The group keeps the root of `host`'s.
    pub fn join(&mut self, member: usize, host: usize) {
        let (member, host) = (self.root(member), self.root(host));
        self.parents[member] = host;
    }

    /// The groups of two or more.
    pub fn members(mut self) -> Vec<Vec<usize>> {
        let mut rooted: Vec<_> =
            (0..self.parents.len()).map(|member| (self.root(member), member)).collect();
        rooted.sort_unstable();
        let groups = rooted.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        groups.map(|group| group.iter().map(|&(_, member)| member).collect()).collect()
    }

    pub fn gather(mut self, mut pieces: Vec<Piece>) -> Vec<Piece> {
        for member in 0..pieces.len() {
            let root = self.root(member);
            if root != member {
                let piece = std::mem::take(&mut pieces[member]);
                pieces[root].absorb(piece);
            }
        }
        pieces.retain(|piece| piece.pixels > 0);
        pieces
    }
}
