//! Turns rows of pixels into bits, with the vector instructions that this processor has.

use super::{ArtRule, Pixel};
use crate::texture::mask::word_from;

/// `rows` are of one length, and each has an equal share of `bits`, which start clear.
pub(super) fn band(rule: ArtRule, rows: &[&[Pixel]], bits: &mut [u64]) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, which is all that the function requires.
        return unsafe { avx2::band(rule, rows, bits) };
    }
    portable_band(rule, rows, bits);
}

fn portable_band(rule: ArtRule, rows: &[&[Pixel]], bits: &mut [u64]) {
    for (bits, row) in bits.chunks_mut(bits.len() / rows.len()).zip(rows) {
        portable_row(rule, row, bits);
    }
}

/// With the target's baseline: SSE2 or NEON.
fn portable_row(rule: ArtRule, pixels: &[Pixel], bits: &mut [u64]) {
    for (block, word) in pixels.chunks(64).zip(bits) {
        *word = word_from(block, |pixel| rule.includes(pixel));
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{ArtRule, Pixel, portable_row};
    use std::arch::x86_64::*;

    const PIXELS_AHEAD: usize = 128;

    #[target_feature(enable = "avx2")]
    pub(super) fn band(rule: ArtRule, rows: &[&[Pixel]], bits: &mut [u64]) {
        let threshold = _mm256_set1_epi32(rule.alpha.into());
        let is_visible = |eight| _mm256_cmpgt_epi32(_mm256_srli_epi32::<24>(eight), threshold);
        if let Some([r, g, b]) = rule.background {
            let key = _mm256_set1_epi32(i32::from_le_bytes([r, g, b, 0]));
            let allowed = [rule.tolerance, rule.tolerance, rule.tolerance, 255];
            let allowed = _mm256_set1_epi32(i32::from_le_bytes(allowed));
            pack(rows, bits, |eight| {
                let distance =
                    _mm256_or_si256(_mm256_subs_epu8(eight, key), _mm256_subs_epu8(key, eight));
                let is_background =
                    _mm256_cmpeq_epi32(_mm256_subs_epu8(distance, allowed), _mm256_setzero_si256());
                _mm256_andnot_si256(is_background, is_visible(eight))
            });
        } else {
            pack(rows, bits, is_visible);
        }
        for (bits, row) in bits.chunks_mut(bits.len() / rows.len()).zip(rows) {
            let (blocks, rest) = row.as_chunks::<64>();
            portable_row(rule, rest, &mut bits[blocks.len()..]);
        }
    }

    /// Goes along all the rows at once, in whole blocks of 64 pixels.
    #[target_feature(enable = "avx2")]
    fn pack(rows: &[&[Pixel]], bits: &mut [u64], test: impl Fn(__m256i) -> __m256i) {
        let stride = bits.len() / rows.len();
        for column in 0..rows[0].len() / 64 {
            for (line, row) in rows.iter().enumerate() {
                let block = &row.as_chunks::<64>().0[column];
                // The processor's own prefetcher stops at the end of each page.
                for ahead in (PIXELS_AHEAD..PIXELS_AHEAD + 64).step_by(16) {
                    _mm_prefetch::<_MM_HINT_T0>(block.as_ptr().wrapping_add(ahead).cast());
                }
                let eights: [__m256i; 8] = bytemuck::cast(*block);
                // Much of an atlas is clear, and that is quicker to see than to pack.
                let any = eights.iter().fold(eights[0], |any, &eight| _mm256_or_si256(any, eight));
                if _mm256_testz_si256(any, _mm256_set1_epi32(0xFF << 24)) == 1 {
                    continue;
                }
                let word = eights.iter().rfold(0, |word, &eight| {
                    word << 8 | _mm256_movemask_ps(_mm256_castsi256_ps(test(eight))) as u64
                });
                bits[line * stride + column] = word;
            }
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
            let rule = ArtRule {
                alpha: level(),
                background: (level() > 2).then(|| [level(), level(), level()]),
                tolerance: level(),
            };
            let pixels: Vec<Pixel> =
                (0..3 * length).map(|_| [level(), level(), level(), level()]).collect();
            let mut expected = [0; 12];
            for (index, &pixel) in pixels.iter().enumerate() {
                let x = index / length * 256 + index % length;
                expected[x / 64] |= u64::from(rule.includes(pixel)) << (x % 64);
            }
            for path in [band, portable_band] {
                let mut bits = [0; 12];
                path(rule, &Vec::from_iter(pixels.chunks(length)), &mut bits);
                assert_eq!(bits, expected, "{rule:?}");
            }
        }
    }
}
