//! Boosted decision trees, as `training/train.py` writes them.
//!
//! A file is a list of forests. Each has a `u16` number of trees, and each tree is complete:
//! a byte for the feature of each fork, then the forks' thresholds and the leaves' values, as
//! little-endian `f32`. Only comparisons and sums are used, so every machine gets the same result.

const DEPTH: u32 = 6;
const LEAVES: usize = 1 << DEPTH;
const FORKS: usize = LEAVES - 1;

struct Tree {
    features: [u8; FORKS],
    thresholds: [f32; FORKS],
    leaves: [f32; LEAVES],
}

#[derive(Default)]
pub struct Forest(Vec<Tree>);

impl Forest {
    /// Takes one from the start of `bytes`. With too few bytes, it has no trees.
    pub fn read(bytes: &mut &[u8]) -> Self {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        fn floats<const N: usize>(bytes: &mut &[u8]) -> Option<[f32; N]> {
            let chunks = bytes.split_off(..4 * N)?.as_chunks().0;
            Some(std::array::from_fn(|n| f32::from_le_bytes(chunks[n])))
        }
        let count = take(bytes).map_or(0, u16::from_le_bytes);
        let tree = |_| {
            Some(Tree {
                features: take(bytes)?,
                thresholds: floats(bytes)?,
                leaves: floats(bytes)?,
            })
        };
        Self((0..count).map_while(tree).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// From 0 to 1.
    pub fn chance(&self, evidence: &[f32]) -> f32 {
        /// Trees that are walked side by side wait for memory together.
        const TOGETHER: usize = 8;
        let mut padded = [0.0; 256];
        padded[..evidence.len()].copy_from_slice(evidence);
        let mut sum = 0.0;
        for trees in self.0.chunks(TOGETHER) {
            let mut forks = [0; TOGETHER];
            for _ in 0..DEPTH {
                for (fork, tree) in forks.iter_mut().zip(trees) {
                    let value = padded[usize::from(tree.features[*fork])];
                    *fork = 2 * *fork + 1 + usize::from(value > tree.thresholds[*fork]);
                }
            }
            sum +=
                forks.iter().zip(trees).map(|(fork, tree)| tree.leaves[fork - FORKS]).sum::<f32>();
        }
        // The system's `exp` differs in its last digits from one machine to the next.
        let odds = (0..10).fold(1.0 + f64::from(sum.clamp(-30.0, 30.0)) / 1024.0, |it, _| it * it);
        (odds / (1.0 + odds)) as f32
    }
}
