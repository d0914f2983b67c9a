// Appended to a copy of src/lib.rs, in place of its panic handler.

#[panic_handler]
fn fail_to_link(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

#[unsafe(no_mangle)]
extern "C" fn can_panic(bytes: &[u8; 4], index: usize) -> u8 {
    bytes[index]
}
