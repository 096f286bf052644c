//! Named numbers for the networks.

/// Defines a struct of `f32`s and arrays of them, which a network takes in the order written.
macro_rules! features {
    ($(#[$about:meta])* $visible:vis struct $name:ident {
        $($(#[$note:meta])* $field:ident: $kind:ty,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Default)]
        $visible struct $name {
            $($(#[$note])* pub $field: $kind,)*
        }

        impl $name {
            /// As the model's file records them.
            pub const NAMES: &str = concat!(stringify!($name), $(" ", stringify!($field),)*);

            pub fn write(&self, inputs: &mut Vec<f32>) {
                $($crate::detect::features::Input::write(&self.$field, inputs);)*
            }
        }
    };
}

pub(super) use features;

pub(super) trait Input {
    fn write(&self, inputs: &mut Vec<f32>);
}

impl Input for f32 {
    /// As about `log2(1 + x)`, which keeps lengths and ratios in a network's range.
    fn write(&self, inputs: &mut Vec<f32>) {
        // A float's bits are a logarithm, and the same on every machine.
        let bits = (1.0 + self.abs()).to_bits() - 1.0_f32.to_bits();
        inputs.push((bits as f32 / (1 << 23) as f32).copysign(*self));
    }
}

impl<T: Input, const N: usize> Input for [T; N] {
    fn write(&self, inputs: &mut Vec<f32>) {
        self.iter().for_each(|value| value.write(inputs));
    }
}

/// The share of the items that pass. 0 if there are none.
pub(super) fn share_of<T>(items: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> f32 {
    let count = |(passed, all), item| (passed + u32::from(passes(item)), all + 1);
    let (passed, all) = items.into_iter().fold((0, 0), count);
    passed as f32 / all.max(1) as f32
}

/// The mean, and the mean distance from it.
pub(super) fn mean_and_spread(values: impl Iterator<Item = f32> + Clone) -> [f32; 2] {
    let count = values.clone().count().max(1) as f32;
    let mean = values.clone().sum::<f32>() / count;
    [mean, values.map(|value| (value - mean).abs()).sum::<f32>() / count]
}

pub(super) fn least_and_most([a, b]: [f32; 2]) -> [f32; 2] {
    [a.min(b), a.max(b)]
}
