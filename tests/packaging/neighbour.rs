//! Another Rust static library, with std's panic handler and unwinder.

#[unsafe(no_mangle)]
extern "C" fn neighbour_catches_panic() -> i32 {
    let panics = || std::panic::resume_unwind(Box::new(()));
    std::panic::catch_unwind(panics).is_err().into()
}
