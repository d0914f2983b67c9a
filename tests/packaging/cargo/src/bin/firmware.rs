//! Cortex-M0 firmware with its own panic handler, which reports through semihosting.
#![no_std]
#![no_main]

const SYS_EXIT: u32 = 0x18;
const SUCCEEDED: u32 = 0x20026;
const FAILED: u32 = 0x20023;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    assert!(matches!(game::answers_are_right(), Ok(true)));
    exit(SUCCEEDED)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(FAILED)
}

fn exit(reason: u32) -> ! {
    // SAFETY: the emulator stops at this request.
    unsafe { core::arch::asm!("bkpt 0xab", in("r0") SYS_EXIT, in("r1") reason, options(noreturn)) }
}
