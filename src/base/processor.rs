//! Using what this processor can do, in a program that must also run on old ones.

/// Runs a copy of `work` that may use AVX2 and POPCNT, if the processor has them. Results are the
/// same either way. The copy holds only what is inlined, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn with_modern_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,popcnt")]
        fn modern<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both, which is all that the function requires.
            return unsafe { modern(work) };
        }
    }
    work()
}
