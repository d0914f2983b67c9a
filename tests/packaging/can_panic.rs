// Appended to a copy of src/lib.rs.

#[unsafe(no_mangle)]
extern "C" fn can_panic(bytes: &[u8; 4], index: usize) -> u8 {
    bytes[index]
}
