//! Runtime dispatch to AVX2, in a program that must also run on processors without it.

/// Runs a copy of `work` that may use AVX2 and POPCNT, if the processor has them. Results are the
/// same either way. The copy holds only what is inlined, so mark the closure `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
#[inline]
pub fn with_avx2<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}
