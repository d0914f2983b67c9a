//! Each vector operation against its scalar twin, on every back end that this CPU has.

use super::*;
use fastrand::Rng;
use fearless_simd::{prelude::*, u64x8};
use std::vec::Vec;

fn bits_where(len: usize, is_set: impl Fn(usize) -> bool) -> Word {
    (0..len).filter(|&at| is_set(at)).map(|at| 1 << at).sum()
}

fn check_cells<S: Simd, const WIDTH: usize>(simd: S, rng: &mut Rng) {
    let (ones, len) = (u32::MAX >> (32 - 8 * WIDTH), rng.usize(1..=WORD_BITS));
    let near = rng.choice([0, 127, 255, 1900, 32_767, 65_535, 1 << 31, u32::MAX]).unwrap();
    let mut id = || near.wrapping_add_signed(rng.i32(-20..20)) & ones;
    let (ids, first) = (Vec::from_iter((0..len).map(|_| id())), id());
    let cells =
        Vec::from_iter(ids.iter().map(|id| *id.to_le_bytes().first_chunk::<WIDTH>().unwrap()));
    let mask = rng.choice([ones, ones, ones >> 1, 0x3FF & ones]).unwrap();
    let range =
        IdRange { mask, first, ones, span: rng.choice([0, 0, 9, ones >> 1, ones]).unwrap() };
    let expected = bits_where(len, |at| range.contains(ids[at]));
    assert_eq!(
        (simd.in_range(&cells, range), Portable.in_range(&cells, range)),
        (expected, expected)
    );

    let table = Vec::from_iter((0..rng.usize(..2000)).map(|_| rng.u8(..) & 0x80));
    if let (Some(set), BitSet::GROUP..) = (BitSet::new(simd, &table), len) {
        let is_listed =
            |at: usize| table.get((ids[at] & mask) as usize).is_some_and(|&byte| byte != 0);
        assert_eq!(set.contains(simd, &cells, mask), bits_where(len, is_listed));
    }
}

fn check_words<S: Simd>(simd: S, rng: &mut Rng) {
    let square: [Word; WORD_BITS] = core::array::from_fn(|_| rng.u64(..) | rng.u64(..));
    let (rows, col) = (&square[..rng.usize(..=WORD_BITS)], rng.usize(..WORD_BITS));
    assert_eq!(simd.column(rows, col), Portable.column(rows, col));
    let mut transposed = square;
    simd.transpose(&mut transposed);
    assert_eq!(transposed, core::array::from_fn(|col| Portable.column(&square, col)));
    let rows: [_; 8] = core::array::from_fn(|row| u64x8::from_slice(simd, &square[8 * row..][..8]));
    let cols = swap_vectors_and_lanes(rows);
    assert!((0..WORD_BITS).all(|at| cols[at % 8][at / 8] == square[at]));
    let (open, left) = (square[0], square[0] & square[1]);
    assert_eq!(simd.fill_runs(open, left), Portable.fill_runs(open, left));

    let bytes = square.map(|word| word as u8);
    let planes = core::array::from_fn(|bit| bits_where(WORD_BITS, |at| bytes[at] >> bit & 1 != 0));
    assert_eq!((simd.planes(&bytes), Portable.planes(&bytes)), (planes, planes));

    let table = Vec::from_iter((0..rng.usize(..300)).map(|_| rng.u8(..)));
    let mask = rng.choice([0xFF, 0xFF, 0x3C, 0x03]).unwrap();
    if let Some(found) = entries(simd, &table, &bytes, mask) {
        assert_eq!(
            found,
            bytes.map(|id| table.get(usize::from(id & mask)).map_or(0, |&entry| entry))
        );
    }
}

fn check_bytes<S: Simd>(simd: S, rng: &mut Rng) {
    let floor = rng.choice([0, 255]).unwrap();
    let vectors = core::array::from_fn(|_| S::u8s::from_fn(simd, |_| rng.u8(floor..)));
    let bytes = vectors.iter().flat_map(|vector| vector.as_slice());
    assert_eq!(sum_bytes(simd, &vectors), bytes.map(|&byte| u32::from(byte)).sum());

    let (low, high) = zip_blocks(simd, vectors[0], vectors[1]);
    for at in 0..S::u8s::LEN {
        let (source, from) = (vectors[at % 2], at / 16 * 16 + at % 16 / 2);
        assert_eq!((low[at], high[at]), (source[from], source[from + 8]));
    }
    let (counts, open) = (vectors[2].bitcast::<S::u32s>(), S::u32s::from_fn(simd, |_| rng.u32(..)));
    let bit = rng.u32(..32);
    let kept = keep_where_bit::<S, _>(counts, open, bit);
    assert!((0..S::u32s::LEN).all(|at| kept[at] == counts[at] * (open[at] >> bit & 1)));
    let set = rng.usize(..2 * S::u8s::LEN);
    assert_eq!(is_zero(S::u8s::from_fn(simd, |at| u8::from(at == set))), set >= S::u8s::LEN);
}

#[test]
fn every_operation_matches_its_scalar_twin() {
    let rng = &mut Rng::with_seed(1);
    for bytes in [16, 32, 64] {
        dispatch!(Token::current().at_most(bytes), simd => for _ in 0..2000 {
            check_cells::<_, 1>(simd, rng);
            check_cells::<_, 2>(simd, rng);
            check_cells::<_, 4>(simd, rng);
            check_words(simd, rng);
            check_bytes(simd, rng);
        }, else unreachable!("the target has vectors"));
    }
}
