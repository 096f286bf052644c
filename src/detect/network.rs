//! Small neural networks, as `training/networks.py` writes them.
//!
//! Only sums and products in a fixed order are used, so every machine gets the same result.

use crate::base::with_avx2;

/// This many outputs are summed side by side.
const BLOCK: usize = 32;

/// A matrix and a bias.
struct Layer {
    outputs: usize,
    /// For each block of outputs, a row for each input and then the bias.
    blocks: Vec<Vec<[f32; BLOCK]>>,
}

/// Layers with ReLU between them.
#[derive(Default)]
pub struct Network(Vec<Layer>);

impl Network {
    /// Takes one from the start of `bytes`: its number of layers, and for each the numbers of inputs
    /// and outputs, a row of weights for each input, and the bias. All are little-endian `f32`.
    /// With too few bytes, it has no layers.
    pub fn read(bytes: &mut &[u8]) -> Self {
        let mut next = || Some(f32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?));
        let count = next().unwrap_or(0.0) as usize;
        let layer = |_| {
            let (inputs, outputs) = (next()? as usize, next()? as usize);
            let mut blocks = vec![vec![[0.0; BLOCK]; inputs + 1]; outputs.div_ceil(BLOCK)];
            for at in 0..(inputs + 1) * outputs {
                let (row, output) = (at / outputs, at % outputs);
                blocks[output / BLOCK][row][output % BLOCK] = next()?;
            }
            Some(Layer { outputs, blocks })
        };
        Self((0..count).map_while(layer).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn run(&self, inputs: &[f32]) -> Vec<f32> {
        let Some((first, others)) = self.0.split_first() else { return Vec::new() };
        with_avx2(
            #[inline(always)]
            || {
                let mut values = first.run(inputs);
                for layer in others {
                    values.iter_mut().for_each(|value| *value = value.max(0.0));
                    values = layer.run(&values);
                }
                values
            },
        )
    }
}

impl Layer {
    #[inline(always)]
    fn run(&self, inputs: &[f32]) -> Vec<f32> {
        let mut outputs = Vec::with_capacity(self.blocks.len() * BLOCK);
        for rows in &self.blocks {
            assert_eq!(rows.len(), inputs.len() + 1, "the model was trained on other features");
            let mut sums = rows[inputs.len()];
            for (weights, input) in rows.iter().zip(inputs) {
                for at in 0..BLOCK {
                    sums[at] += weights[at] * input;
                }
            }
            outputs.extend(sums);
        }
        outputs.truncate(self.outputs);
        outputs
    }
}

/// The system's `exp` differs in its last digits from one machine to the next.
pub fn exp(power: f32) -> f32 {
    (0..10).fold(1.0 + f64::from(power.clamp(-30.0, 30.0)) / 1024.0, |it, _| it * it) as f32
}

/// From a network's output to a chance.
pub fn sigmoid(logit: f32) -> f32 {
    let odds = exp(logit);
    odds / (1.0 + odds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_is_read_row_by_row_and_has_relu_between_its_layers() {
        let hidden = [2.0, 2.0, 1.0, -1.0, 2.0, -2.0, 0.5, 0.5];
        let last = [2.0, 1.0, 10.0, 100.0, -1.0];
        let numbers: Vec<f32> = [&[2.0][..], &hidden, &last].concat();
        let bytes = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
        assert_eq!(Network::read(&mut &bytes[..]).run(&[1.0, 3.0]), [74.0]);
    }
}
