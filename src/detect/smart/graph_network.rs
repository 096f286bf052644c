//! A graph neural network over the candidates. In each round every box sends messages to the boxes
//! that it is linked to and to the groups that it is in, so that a sheet is read as a whole.

use super::candidate::Chances;
use crate::base::{Cancelled, Progress};
use crate::detect::network::Network;
use rayon::prelude::*;

/// Boxes round it, inside it, across it, much like it, beside it, and above or below it.
pub const RELATIONS: usize = 6;
/// The sheet, and the boxes of its size, of its source, in its row and in its column.
pub const GROUPINGS: usize = 5;
const ROUNDS: usize = 3;
/// The numbers in one message.
const MESSAGE: usize = 16;

/// For each relation and then each grouping.
type Messages = [[f32; MESSAGE]; RELATIONS + GROUPINGS];

pub struct Node {
    pub features: Vec<f32>,
    pub links: Vec<Link>,
    /// For each grouping its group, and its weight there. No two groupings share a number.
    pub groups: [(usize, f32); GROUPINGS],
}

/// From the node that a message comes from.
#[derive(Clone, Copy)]
pub struct Link {
    pub relation: usize,
    pub node: usize,
    pub weight: f32,
}

#[derive(Default)]
pub struct GraphNetwork {
    encode: Network,
    /// What makes a node's messages, and what changes its state by those that it gets.
    rounds: Vec<[Network; 2]>,
    decode: Network,
}

impl GraphNetwork {
    pub fn read(bytes: &mut &[u8]) -> Self {
        let encode = Network::read(bytes);
        let rounds = (0..ROUNDS).map(|_| [Network::read(bytes), Network::read(bytes)]).collect();
        Self { encode, rounds, decode: Network::read(bytes) }
    }

    pub fn is_empty(&self) -> bool {
        self.decode.is_empty()
    }

    pub fn run(&self, nodes: &[Node], progress: &Progress) -> Result<Vec<Chances>, Cancelled> {
        let mut states: Vec<_> = nodes.par_iter().map(|it| self.encode.run(&it.features)).collect();
        let groups = nodes.iter().flat_map(|node| node.groups).map(|(group, _)| group + 1).max();
        for [send, update] in &self.rounds {
            let messages_of = |state: &Vec<f32>| {
                let mut messages = Messages::default();
                for (number, output) in messages.as_flattened_mut().iter_mut().zip(send.run(state))
                {
                    *number = output.max(0.0);
                }
                messages
            };
            let sent: Vec<_> = states.par_iter().map(messages_of).collect();
            let mut pooled = vec![[0.0; MESSAGE]; groups.unwrap_or(0)];
            for (node, messages) in nodes.iter().zip(&sent) {
                for (&(group, weight), message) in node.groups.iter().zip(&messages[RELATIONS..]) {
                    add_weighted(&mut pooled[group], message, weight);
                }
            }
            states.par_iter_mut().zip(nodes).try_for_each(|(state, node)| {
                let mut received = Messages::default();
                for &Link { relation, node, weight } in &node.links {
                    add_weighted(&mut received[relation], &sent[node][relation], weight);
                }
                received[RELATIONS..].copy_from_slice(&node.groups.map(|(group, _)| pooled[group]));
                let changes = update.run(&[state, received.as_flattened()].concat());
                state.iter_mut().zip(changes).for_each(|(number, change)| *number += change);
                progress.check()
            })?;
        }
        Ok(states.par_iter().map(|state| Chances::of(&self.decode.run(state))).collect())
    }
}

fn add_weighted(sum: &mut [f32; MESSAGE], message: &[f32; MESSAGE], weight: f32) {
    sum.iter_mut().zip(message).for_each(|(sum, number)| *sum += weight * number);
}
