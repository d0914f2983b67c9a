//! The two changes to object files that would otherwise need the target's own tools.

use crate::Result;

/// Makes the `.note.GNU-stack` section of a 32-bit ELF object inactive. Compilers for bare metal
/// write none, and GNU ld warns of an executable stack when only some objects have one.
pub fn drop_stack_note(object: &mut [u8]) {
    const SECTION_BYTES: usize = 40;
    const X86: usize = 3;
    if !object.starts_with(b"\x7FELF\x01") {
        return;
    }
    let number = |at: usize, bytes: usize| {
        let (digits, shift_in) = (object[at..][..bytes].iter(), |n, &d| n << 8 | usize::from(d));
        if object[5] == 2 { digits.fold(0, shift_in) } else { digits.rfold(0, shift_in) }
    };
    let (machine, table, count) = (number(18, 2), number(32, 4), number(48, 2));
    let section = |index: usize| table + index * SECTION_BYTES;
    let names = number(section(number(50, 2)) + 16, 4);
    let is_note = |&at: &usize| object[names + number(at, 4)..].starts_with(b".note.GNU-stack\0");
    // Kernels for x86 are mostly compiled by a desktop's compiler, which does write one.
    if let Some(note) = (0..count).map(section).find(is_note).filter(|_| machine != X86) {
        object[note..][..SECTION_BYTES].fill(0);
    }
}

/// Joins files, one for the processor of each of these Mach-O objects, as Apple's `lipo` does.
pub fn universal(objects: &[Vec<u8>], files: &[Vec<u8>]) -> Result<Vec<u8>> {
    const ALIGNMENT: usize = 1 << 14;
    if let [file] = files {
        return Ok(file.clone());
    }
    let (mut header, mut joined) = (vec![0xCAFE_BABE, files.len() as u32], vec![0; ALIGNMENT]);
    for (object, file) in objects.iter().zip(files) {
        let [[_, 0xFA, 0xED, 0xFE], cpu, variant, ..] = *object.as_chunks().0 else {
            return Err("only Apple's targets can share one archive".into());
        };
        joined.resize(joined.len().next_multiple_of(ALIGNMENT), 0);
        header.extend([cpu, variant].map(u32::from_le_bytes));
        header.extend([joined.len() as u32, file.len() as u32, ALIGNMENT.ilog2()]);
        joined.extend(file);
    }
    let header: Vec<u8> = header.into_iter().flat_map(u32::to_be_bytes).collect();
    joined[..header.len()].copy_from_slice(&header);
    Ok(joined)
}
