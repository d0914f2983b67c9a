//! Builds and loads benches/native: the peers, and gridpath's archive as a C program calls it.

use std::ffi::{CStr, CString, c_char, c_void};
use std::marker::PhantomData;
use std::process::Command;

use gridpath::{Cell, CpuLevel, ffi};

use super::Layout;
use super::task::{Call, Contender, MODULUS, Query, Task};

const OUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/native");

#[repr(C)]
struct NativeTask {
    grid: ffi::gp_grid,
    layout: Layout,
    call: Call,
    moves: u32,
    max_steps: u32,
    modulus: u32,
    steps: *const u32,
    barriers: *const Cell,
    barrier_count: usize,
    scratch_len: usize,
    output_len: usize,
}

type Handle = *mut c_void;

#[derive(Clone, Copy)]
pub struct Native {
    library: Handle,
    run: unsafe extern "C" fn(Handle, *const Query, usize, *mut u32) -> u64,
    finish: unsafe extern "C" fn(Handle, u64, *mut u32) -> u64,
    delete: unsafe extern "C" fn(Handle),
    set_cpu_level: extern "C" fn(u32) -> i32,
}

/// # Safety
/// `library` is loaded, and `F` is a pointer to a function of the symbol's type.
unsafe fn symbol<F>(library: Handle, name: &str) -> F {
    // SAFETY: the caller's promise, and the address is checked before it is used.
    unsafe {
        let address = libc::dlsym(library, CString::new(name).unwrap().as_ptr());
        assert!(!address.is_null(), "benches/native does not export {name}");
        std::mem::transmute_copy(&address)
    }
}

fn make(args: &[&str]) -> crate::Result<()> {
    match Command::new("make").arg("-s").args(args).status()?.success() {
        true => Ok(()),
        false => Err("make failed: docs/performance.md lists the packages it needs".into()),
    }
}

impl Native {
    pub fn build() -> crate::Result<Native> {
        make(&[])?;
        make(&["-f", "benches/native/Makefile", &format!("OUT={OUT}")])?;
        let path = CString::new(format!("{OUT}/contenders.so"))?;
        // SAFETY: the library is the one just built, and the fields' types match its functions.
        unsafe {
            let library = libc::dlopen(path.as_ptr(), libc::RTLD_NOW);
            if library.is_null() {
                return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into());
            }
            Ok(Native {
                library,
                run: symbol(library, "contender_run"),
                finish: symbol(library, "contender_finish"),
                delete: symbol(library, "contender_delete"),
                set_cpu_level: symbol(library, "gp_set_cpu_level"),
            })
        }
    }

    pub fn versions(&self) -> String {
        // SAFETY: that is the function's type, and it returns a static string.
        let versions = unsafe {
            let versions: extern "C" fn() -> *const c_char = symbol(self.library, "peer_versions");
            CStr::from_ptr(versions())
        };
        versions.to_string_lossy().into()
    }

    /// Sets the archive's level, which is apart from the Rust crate's. False if the CPU lacks it.
    pub fn select(&self, level: CpuLevel) -> bool {
        (self.set_cpu_level)(level as u32) == ffi::GP_OK
    }

    pub(super) fn archive<'a>(&self, task: &'a Task, level: CpuLevel) -> Box<dyn Contender + 'a> {
        Box::new(self.create("archive", task, Some(level)))
    }

    pub(super) fn contender<'a>(&self, name: &str, task: &'a Task) -> Box<dyn Contender + 'a> {
        Box::new(self.create(name, task, None))
    }

    fn create<'a>(&self, name: &str, task: &'a Task, level: Option<CpuLevel>) -> Loaded<'a> {
        let description = NativeTask {
            grid: task.stored.c_grid(),
            layout: task.stored.layout,
            call: task.call,
            moves: task.moves.bits(),
            max_steps: task.max_steps(),
            modulus: MODULUS,
            steps: task.steps.as_ptr(),
            barriers: task.barriers.as_ptr(),
            barrier_count: task.barriers.len(),
            scratch_len: task.scratch_len(),
            output_len: task.output_len,
        };
        // SAFETY: every constructor has this type. It copies the description, whose pointers stay
        // valid for as long as `Loaded` borrows the task.
        let handle = unsafe {
            let new: unsafe extern "C" fn(&NativeTask) -> Handle = symbol(self.library, name);
            new(&description)
        };
        assert!(!handle.is_null(), "{name} is not compiled for this task");
        Loaded { native: *self, handle, level, task: PhantomData }
    }
}

struct Loaded<'a> {
    native: Native,
    handle: Handle,
    level: Option<CpuLevel>,
    task: PhantomData<&'a Task<'a>>,
}

impl Contender for Loaded<'_> {
    fn run(&mut self, queries: &[Query], output: &mut [u32]) -> u64 {
        assert!(self.level.is_none_or(|level| self.native.select(level)));
        // SAFETY: the handle is live, the queries lie in the grid and the output has the task's length.
        unsafe {
            (self.native.run)(self.handle, queries.as_ptr(), queries.len(), output.as_mut_ptr())
        }
    }

    fn finish(&mut self, number: u64, output: &mut [u32]) -> u64 {
        // SAFETY: as in `run`.
        unsafe { (self.native.finish)(self.handle, number, output.as_mut_ptr()) }
    }
}

impl Drop for Loaded<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (self.native.delete)(self.handle) }
    }
}
