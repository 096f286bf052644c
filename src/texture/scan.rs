//! Turns a row of pixels into bits, with the vector instructions that this processor has.

use super::{Interest, Pixel};

pub(super) fn row(interest: Interest, pixels: &[Pixel], bits: &mut [u64]) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, which is all that the function requires.
        return unsafe { avx2::row(interest, pixels, bits) };
    }
    portable_row(interest, pixels, bits);
}

/// Shaped so that the compiler vectorises it with the target's baseline: SSE2 or NEON.
fn portable_row(interest: Interest, pixels: &[Pixel], bits: &mut [u64]) {
    // Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (block, word) in pixels.chunks(64).zip(bits) {
        let mut flags = [0_u8; 64];
        for (flag, &pixel) in flags.iter_mut().zip(block) {
            *flag = u8::from(interest.includes(pixel));
        }
        *word = flags.as_chunks().0.iter().rfold(0, |word, &eight| {
            word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
        });
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Interest, Pixel, portable_row};
    use std::arch::x86_64::*;

    const PIXELS_AHEAD: usize = 512;

    #[target_feature(enable = "avx2")]
    pub(super) fn row(interest: Interest, pixels: &[Pixel], bits: &mut [u64]) {
        let (blocks, rest) = pixels.as_chunks::<64>();
        let threshold = _mm256_set1_epi32(interest.alpha.into());
        let is_visible = |eight| _mm256_cmpgt_epi32(_mm256_srli_epi32::<24>(eight), threshold);
        if let Some([r, g, b]) = interest.background {
            let key = _mm256_set1_epi32(i32::from_le_bytes([r, g, b, 0]));
            let allowed = [interest.tolerance, interest.tolerance, interest.tolerance, 255];
            let allowed = _mm256_set1_epi32(i32::from_le_bytes(allowed));
            pack(blocks, bits, |eight| {
                let distance =
                    _mm256_or_si256(_mm256_subs_epu8(eight, key), _mm256_subs_epu8(key, eight));
                let is_background =
                    _mm256_cmpeq_epi32(_mm256_subs_epu8(distance, allowed), _mm256_setzero_si256());
                _mm256_andnot_si256(is_background, is_visible(eight))
            });
        } else {
            pack(blocks, bits, is_visible);
        }
        portable_row(interest, rest, &mut bits[blocks.len()..]);
    }

    #[target_feature(enable = "avx2")]
    fn pack(blocks: &[[Pixel; 64]], bits: &mut [u64], test: impl Fn(__m256i) -> __m256i) {
        for (block, word) in blocks.iter().zip(bits) {
            let mut packed = 0;
            for (index, &eight) in block.as_chunks::<8>().0.iter().enumerate() {
                // The processor's own prefetcher stops at the end of each page.
                if index % 2 == 0 {
                    _mm_prefetch::<_MM_HINT_T0>(
                        block.as_ptr().wrapping_add(8 * index + PIXELS_AHEAD).cast(),
                    );
                }
                let passed = _mm256_castsi256_ps(test(bytemuck::cast(eight)));
                packed |= (_mm256_movemask_ps(passed) as u64) << (8 * index);
            }
            *word = packed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_agrees_with_the_test_of_one_pixel() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let length = random.usize(1..200);
            let mut level = || [0, 1, 2, 127, 128, 253, 254, 255][random.usize(..8)];
            let interest = Interest {
                alpha: level(),
                background: (level() > 2).then(|| [level(), level(), level()]),
                tolerance: level(),
            };
            let pixels: Vec<Pixel> =
                (0..length).map(|_| [level(), level(), level(), level()]).collect();
            let mut expected = [0; 4];
            for (x, &pixel) in pixels.iter().enumerate() {
                expected[x / 64] |= u64::from(interest.includes(pixel)) << (x % 64);
            }
            for path in [row, portable_row] {
                let mut bits = [0; 4];
                path(interest, &pixels, &mut bits);
                assert_eq!(bits, expected, "{interest:?}");
            }
        }
    }
}
