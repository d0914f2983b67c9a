//! Every vector back end, through `fearless_simd`. What that lacks on x86 is in `x86.rs`.

use super::{Cpu, IdRange, Portable};
use crate::bits::{WORD_BITS, Word, first_bits};
#[cfg(avx)]
use fearless_simd::Level;
use fearless_simd::{
    i8x16, i8x64, i16x8, i32x4, prelude::*, u8x16, u8x32, u8x64, u16x16, u32x8, u64x4,
};

impl<S: Simd> Cpu for S {
    /// The compiler merges functions that have the same instructions, whatever they are marked, and
    /// their stack frames with them. This one has none of its own.
    #[inline(never)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.vectorize(kernel)
    }

    #[inline(always)]
    fn in_range<const WIDTH: usize>(self, cells: &[[u8; WIDTH]], ids: IdRange) -> Word {
        let bytes = cells.as_flattened();
        #[cfg(avx)]
        if let (Level::Avx512(avx512), 1, ..WORD_BITS) = (self.level(), WIDTH, bytes.len()) {
            return super::x86::few_bytes_in_range(avx512, bytes, ids);
        }
        // Adding this makes the range's first id the least signed number, so one comparison does.
        let least = 1_u32 << (8 * WIDTH - 1);
        let (bias, most) = (least.wrapping_sub(ids.first), least.wrapping_add(ids.span));
        macro_rules! inside {
            ($lane:ty, $native:ty, $short:ty) => {{
                let (mask, first) = (ids.mask as $lane, ids.first as $lane);
                let test = Test {
                    mask,
                    first,
                    range: (WIDTH > 1 || ids.span != 0).then_some([bias as $lane, most as $lane]),
                };
                match bytes.len() {
                    ..8 => return Portable.in_range(cells, ids),
                    ..16 => inside_halves::<S, $short>(self, bytes, test),
                    len if len < S::u8s::LEN => inside::<S, $short>(self, bytes, test),
                    _ => inside::<S, $native>(self, bytes, test),
                }
            }};
        }
        match WIDTH {
            1 => inside!(i8, S::i8s, i8x16<S>),
            2 => inside!(i16, S::i16s, i16x8<S>),
            _ => inside!(i32, S::i32s, i32x4<S>),
        }
    }

    #[inline(always)]
    fn planes(self, bytes: &[u8; WORD_BITS]) -> [Word; 8] {
        let (mut planes, mut bytes) =
            ([0; 8], u8x64::load_array_ref(self, bytes).bitcast::<i8x64<S>>());
        unrolled!(bit in [7, 6, 5, 4, 3, 2, 1, 0] => {
            planes[bit] = bytes.simd_lt(0).to_bitmask();
            bytes += bytes;
        });
        planes
    }

    #[inline(always)]
    fn column(self, rows: &[Word], col: usize) -> Word {
        let (mut column, lanes) = (0, S::u64s::LEN);
        let Some(last) = rows.len().min(WORD_BITS).checked_sub(lanes) else {
            return Portable.column(rows, col);
        };
        for first in (0..WORD_BITS / lanes).map(|group| (group * lanes).min(last)) {
            let words = S::u64s::from_slice(self, known!(part(rows, first, lanes)));
            column |= (words << (63 - col as u32)).cast_signed().simd_lt(0).to_bitmask() << first;
        }
        column
    }

    #[inline(always)]
    fn fill_runs(self, open: Word, left: Word) -> Word {
        #[cfg(avx)]
        if let Some(avx2) = self.level().as_avx2() {
            return super::x86::fill_runs(avx2, open, left);
        }
        Portable.fill_runs(open, left)
    }

    #[inline(always)]
    fn transpose(self, square: &mut [Word; WORD_BITS]) {
        #[cfg(avx)]
        if let Level::Avx512(avx512) = self.level() {
            return super::x86::transpose(avx512, square);
        }
        // As in `bits::transpose`. Rows that are one or two apart first go to vectors of their own.
        let bands: &mut [[Word; 4]; 16] = known!(square.as_chunks_mut().0.first_chunk_mut());
        for group in 0..4 {
            let first = 4 * group;
            let mut rows = swap_vectors_and_lanes(load_four(self, bands, first, 1));
            swap_quarters(&mut rows, 1);
            rows = swap_vectors_and_lanes(rows);
            swap_quarters(&mut rows, 4);
            unrolled!(at in [0, 1, 2, 3] => bands[first + at] = rows[at].into());
        }
        for first in 0..4 {
            let mut rows = load_four(self, bands, first, 4);
            swap_quarters(&mut rows, 16);
            unrolled!(at in [0, 1, 2, 3] => bands[first + 4 * at] = rows[at].into());
        }
    }
}

#[inline(always)]
fn load_four<S: Simd>(
    simd: S,
    bands: &[[Word; 4]; 16],
    first: usize,
    step: usize,
) -> [u64x4<S>; 4] {
    let mut rows = [u64x4::splat(simd, 0); 4];
    unrolled!(at in [0, 1, 2, 3] => rows[at] = u64x4::load_array_ref(simd, &bands[first + step * at]));
    rows
}

/// Two rounds of a transpose, on rows that are `side` apart from one vector to the next.
#[inline(always)]
fn swap_quarters<S: Simd>(rows: &mut [u64x4<S>; 4], side: u32) {
    unrolled!(pair in [(0, 1), (2, 3), (0, 2), (1, 3)] => {
        let (upper, lower) = pair;
        let side = side * (lower - upper) as u32;
        let differing = (rows[upper] >> side ^ rows[lower]) & (Word::MAX / ((1 << side) + 1));
        rows[upper] ^= differing << side;
        rows[lower] ^= differing;
    });
}

/// An [`IdRange`] in lanes.
#[derive(Clone, Copy)]
struct Test<T> {
    mask: T,
    first: T,
    /// A bias, and the most that an id plus that may be. With none, it must equal the first.
    range: Option<[T; 2]>,
}

/// A bit for each lane of `bytes`, set where it passes the test.
#[inline(always)]
fn inside<S: Simd, V: SimdInt<S>>(simd: S, bytes: &[u8], test: Test<V::Element>) -> Word {
    in_groups(
        bytes,
        size_of::<V::Element>(),
        V::LEN,
        #[inline(always)]
        |group| {
            let ids = V::from_bytes(V::ByteVector::from_slice(simd, group)) & test.mask;
            match test.range {
                None => ids.simd_eq(test.first).to_bitmask(),
                Some([bias, most]) => (ids + bias).simd_gt(most).to_bitmask() ^ first_bits(V::LEN),
            }
        },
    )
}

/// The same for half a vector of them or more, as two halves that overlap.
#[inline(always)]
fn inside_halves<S: Simd, V: SimdInt<S>>(simd: S, bytes: &[u8], test: Test<V::Element>) -> Word {
    let halves = [*known!(bytes.first_chunk::<8>()), *known!(bytes.last_chunk())];
    let (both, half) = (inside::<S, V>(simd, halves.as_flattened(), test), V::LEN / 2);
    both & first_bits(half) | both >> half << (bytes.len() / size_of::<V::Element>() - half)
}

/// Joins the bits that `test` gives for each `group` of cells of `width` bytes. There must be a
/// group's worth of them, and the last overlaps the one before it rather than pass their end.
#[inline(always)]
fn in_groups(bytes: &[u8], width: usize, group: usize, test: impl Fn(&[u8]) -> Word) -> Word {
    let last = known!((bytes.len() / width).min(WORD_BITS).checked_sub(group));
    let mut word = test(known!(part(bytes, last * width, group * width))) << last;
    for first in (0..WORD_BITS / group - 1).map(|index| index * group) {
        if first < last {
            word |= test(known!(part(bytes, first * width, group * width))) << first;
        }
    }
    word
}

/// So many `values` from the `first`, with a length that the compiler can see.
#[inline(always)]
fn part<T>(values: &[T], first: usize, len: usize) -> Option<&[T]> {
    values.get(first..)?.get(..len)
}

/// A set of tile ids as bits, in pages that a shuffle can look up.
pub(crate) struct BitSet {
    pages: [[u8; 16]; Self::MOST_IDS / 128],
    len: usize,
}

impl BitSet {
    /// A sixteenth page would hold the index that all larger ids are clamped to.
    const MOST_IDS: usize = 15 * 128;
    /// The fewest cells that [`Self::contains`] takes.
    pub const GROUP: usize = 32;

    /// The ids whose byte in `table` is not zero, if that is short enough and the CPU has a shuffle.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, table: &[u8]) -> Option<Self> {
        has_shuffle(simd).then_some(())?;
        let mut set = Self { pages: [[0; 16]; _], len: table.len().div_ceil(128) };
        let words = set.pages.get_mut(..set.len)?.as_flattened_mut().as_chunks_mut().0;
        for (word, ids) in words.iter_mut().zip(table.as_chunks::<1>().0.chunks(WORD_BITS)) {
            *word = simd
                .in_range(ids, IdRange { mask: 0xFF, first: 1, span: 0xFE, ones: 0xFF })
                .to_le_bytes();
        }
        Some(set)
    }

    /// A bit for each of up to a word of `cells`, set where `cell & mask` is in the set.
    #[inline(always)]
    pub fn contains<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        cells: &[[u8; WIDTH]],
        mask: u32,
    ) -> Word {
        in_groups(
            cells.as_flattened(),
            WIDTH,
            Self::GROUP,
            #[inline(always)]
            |group| {
                let (mut byte, bit) = split_ids::<S, WIDTH>(simd, group, mask);
                let mut found = u8x32::splat(simd, 0);
                for page in self.pages.iter().take(self.len) {
                    found |= look_up(u8x16::load_array_ref(simd, page), byte);
                    byte -= 16;
                }
                let bit = look_up(u8x16::from_fn(simd, |bit| 1 << (bit % 8)), bit);
                (found & bit).simd_eq(bit).to_bitmask()
            },
        )
    }
}

/// Turns 32 ids into `min(id / 8, 255)` and `id % 8`.
#[inline(always)]
fn split_ids<S: Simd, const WIDTH: usize>(
    simd: S,
    cells: &[u8],
    mask: u32,
) -> (u8x32<S>, u8x32<S>) {
    let mut vectors = [u8x32::splat(simd, 0); 4];
    for (vector, bytes) in vectors.iter_mut().zip(cells.as_chunks().0) {
        *vector = u8x32::load_array_ref(simd, bytes);
    }
    if WIDTH == 1 {
        let ids = vectors[0] & mask as u8;
        return (ids >> 3, ids & 7);
    }
    let mut halves = [u16x16::splat(simd, 0); 2];
    unrolled!(half in [0, 1] => halves[half] = match WIDTH {
        2 => vectors[half].bitcast::<u16x16<S>>() & mask as u16,
        _ => (vectors[2 * half].bitcast::<u32x8<S>>() & mask)
            .saturating_narrow(vectors[2 * half + 1].bitcast::<u32x8<S>>() & mask),
    });
    let [low, high] = halves;
    ((low >> 3).saturating_narrow(high >> 3), (low & 7).relaxed_narrow(high & 7))
}

/// The byte of `table` at each of `ids & mask`, or 0 past its end, if the CPU has a shuffle.
#[inline(always)]
pub(crate) fn entries<S: Simd>(
    simd: S,
    table: &[u8],
    ids: &[u8; WORD_BITS],
    mask: u8,
) -> Option<[u8; WORD_BITS]> {
    has_shuffle(simd).then_some(())?;
    let (pages, rest) = table.get(..=mask.into()).unwrap_or(table).as_chunks();
    let (mut halves, mut found) =
        ((u8x64::load_array_ref(simd, ids) & mask).split(), u8x64::splat(simd, 0));
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    for page in pages.iter().chain((!rest.is_empty()).then_some(&last)) {
        let page = u8x16::load_array_ref(simd, page);
        found |= look_up(page, halves.0).combine(look_up(page, halves.1));
        halves = (halves.0 - 16, halves.1 - 16);
    }
    Some(found.into())
}

#[inline(always)]
fn has_shuffle<S: Simd>(_simd: S) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => _simd.level().as_avx2().is_some(),
        _ => true,
    }
}

/// The byte of `table` at each index, or 0 past its end.
#[inline(always)]
fn look_up<S: Simd>(table: u8x16<S>, indices: u8x32<S>) -> u8x32<S> {
    #[cfg(avx)]
    if let Some(avx2) = table.simd.level().as_avx2() {
        return super::x86::look_up(avx2, table.into(), indices.into()).simd_into(table.simd);
    }
    let (low, high) = indices.split();
    table.swizzle_dyn_precise(low).combine(table.swizzle_dyn_precise(high))
}

#[inline(always)]
pub(crate) fn is_zero<S: Simd, V: SimdBase<S>>(vector: V) -> bool {
    let bytes = vector.to_bytes();
    #[cfg(avx)]
    if let (Some(avx2), Ok(bytes)) = (bytes.token().level().as_avx2(), bytes.as_slice().try_into())
    {
        return super::x86::is_zero(avx2, bytes);
    }
    bytes.simd_eq(0).all_true()
}

/// Mirrors a square of lanes about its diagonal. Zipping each vector with the one half the square away moves one
/// bit of the index from vectors to lanes.
#[inline(always)]
pub(crate) fn swap_vectors_and_lanes<S: Simd, V: SimdBase<S>, const N: usize>(
    mut vectors: [V; N],
) -> [V; N] {
    const { assert!(N == V::LEN && N <= 8) };
    unrolled!(bit in [1, 2, 4] => if bit < N {
        let before = vectors;
        unrolled!(i in [0, 1, 2, 3] => if i < N / 2 {
            (vectors[2 * i % N], vectors[(2 * i + 1) % N]) = before[i].interleave(before[(i + N / 2) % N]);
        });
    });
    vectors
}

/// The sum of every byte of sixteen vectors.
#[inline(always)]
pub(crate) fn sum_bytes<S: Simd>(simd: S, vectors: &[S::u8s; 16]) -> u32 {
    let mut sums = S::u16s::splat(simd, 0);
    for &vector in vectors {
        sums += pair_sums::<S>(simd, vector);
    }
    let pairs = sums.bitcast::<S::u32s>();
    ((pairs & 0xFFFF) + (pairs >> 16)).reduce_sum()
}

/// Sums of neighbouring bytes, each of eight at most, that cover them all.
#[inline(always)]
fn pair_sums<S: Simd>(simd: S, bytes: S::u8s) -> S::u16s {
    #[cfg(avx)]
    if let Some(sums) = super::x86::sum_eights(simd, bytes) {
        return sums.bitcast();
    }
    let _ = simd;
    let pairs = bytes.bitcast::<S::u16s>();
    (pairs & 0xFF) + (pairs >> 8)
}

/// Alternates the bytes of two vectors within each 16: first from the low 8, then from the high.
#[inline(always)]
pub(crate) fn zip_blocks<S: Simd>(simd: S, one: S::u8s, other: S::u8s) -> (S::u8s, S::u8s) {
    #[cfg(avx)]
    if let Some(zipped) = super::x86::zip_blocks(simd, one, other) {
        return zipped;
    }
    let _ = simd;
    one.interleave(other)
}

/// Zeroes each lane of `counts` unless the same lane of `open` has `bit` set, in each 32 bits of it.
#[inline(always)]
pub(crate) fn keep_where_bit<S: Simd, V: SimdInt<S, Element: From<u32>, ByteVector = S::u8s>>(
    counts: V,
    open: V,
    bit: u32,
) -> V {
    let simd = counts.token();
    // Masks at a lane's own width merge with the operation before them, but only AVX-512 has those.
    if S::u8s::LEN == 64 {
        let zero = V::splat(simd, 0.into());
        return (open & V::splat(simd, (1 << bit).into())).simd_ne(zero).select(counts, zero);
    }
    let probed = open.bitcast::<S::u32s>() & 1 << bit;
    #[cfg(avx)]
    if let (Some(avx2), Ok(values), Ok(flags), ..31) = (
        simd.level().as_avx2(),
        counts.to_bytes().as_slice().try_into(),
        probed.to_bytes().as_slice().try_into(),
        bit,
    ) {
        return V::from_bytes(S::u8s::from_slice(
            simd,
            &super::x86::keep_flagged(avx2, values, flags),
        ));
    }
    counts & probed.simd_eq(1 << bit).to_vector().bitcast::<V>()
}
