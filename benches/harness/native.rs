//! Builds and loads benches/native: the peers, and gridpath's archive as a C program calls it.

use std::ffi::{CStr, CString, c_char, c_void};
use std::marker::PhantomData;
use std::path::Path;
use std::process::Command;

use gridpath::{Cell, CpuLevel, ffi};

use super::task::{Contender, MODULUS, Query, Task};
use super::{Call, Layout};
use crate::support::c::view::View;

const OUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/native");

#[repr(C)]
struct NativeTask {
    grid: ffi::gp_grid,
    second: ffi::gp_grid,
    layout: Layout,
    call: Call,
    moves: u32,
    max_steps: u32,
    modulus: u32,
    steps: *const u32,
    crowds: *const Cell,
    barriers: *const Cell,
    barrier_count: usize,
    output_len: usize,
}

type Handle = *mut c_void;
type SetCpuLevel = extern "C" fn(u32) -> i32;

/// One shared object of contenders.
#[derive(Clone, Copy)]
pub struct Library {
    handle: Handle,
    run: unsafe extern "C" fn(Handle, *const Query, usize, *mut u32) -> u64,
    finish: unsafe extern "C" fn(Handle, u64, *mut u32) -> u64,
    delete: unsafe extern "C" fn(Handle),
}

#[derive(Clone, Copy)]
pub struct Native {
    pub peers: Library,
    pub archive: Library,
    pub baseline: Option<Library>,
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
    pub fn build(baseline: Option<&Path>) -> crate::Result<Native> {
        make(&[])?;
        let baseline_flag = format!("BASELINE={}", baseline.unwrap_or(Path::new("")).display());
        make(&["-f", "benches/native/Makefile", &format!("OUT={OUT}"), &baseline_flag])?;
        Ok(Native {
            peers: Library::load("peers")?,
            archive: Library::load("archive")?,
            baseline: baseline.map(|_| Library::load("baseline")).transpose()?,
        })
    }

    pub fn versions(&self) -> String {
        // SAFETY: that is the function's type, and it returns a static string.
        let versions = unsafe {
            let versions: extern "C" fn() -> *const c_char =
                symbol(self.peers.handle, "peer_versions");
            CStr::from_ptr(versions())
        };
        versions.to_string_lossy().into()
    }
}

impl Library {
    fn load(name: &str) -> crate::Result<Library> {
        let path = CString::new(format!("{OUT}/{name}.so"))?;
        // SAFETY: the library is the one just built, and the fields' types match its functions.
        unsafe {
            // Lazily, so that a baseline may lack the functions that the chosen cases do not call.
            let handle = libc::dlopen(path.as_ptr(), libc::RTLD_LAZY);
            if handle.is_null() {
                return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into());
            }
            Ok(Library {
                handle,
                run: symbol(handle, "contender_run"),
                finish: symbol(handle, "contender_finish"),
                delete: symbol(handle, "contender_delete"),
            })
        }
    }

    fn set_cpu_level(&self) -> SetCpuLevel {
        // SAFETY: that is the function's type.
        unsafe { symbol(self.handle, "gp_set_cpu_level") }
    }

    /// Sets an archive's level, which is apart from the Rust crate's. False if the CPU lacks it.
    pub fn select(&self, level: CpuLevel) -> bool {
        self.set_cpu_level()(level as u32) == ffi::GP_OK
    }

    /// A baseline may be older than a call. Walls came with `gp_scratch`.
    pub(super) fn can_answer(&self, task: &Task) -> bool {
        let needed = match task.call {
            Call::Nearest => c"gp_nearest",
            Call::Closest => c"gp_closest_reachable",
            Call::CellsWithin => c"gp_cells_within",
            Call::Chokepoints => c"gp_chokepoints",
            Call::FromLayers => c"gp_grid_from_layers",
            Call::ForFootprint => c"gp_grid_for_footprint",
            _ if task.layout == Layout::Walled => c"gp_scratch",
            _ => return true,
        };
        // SAFETY: the library is loaded.
        !unsafe { libc::dlsym(self.handle, needed.as_ptr()) }.is_null()
    }

    pub(super) fn gridpath<'a>(
        &self,
        task: &'a Task,
        call: Call,
        level: CpuLevel,
    ) -> Box<dyn Contender + 'a> {
        Box::new(self.create("archive", task, call, Some((self.set_cpu_level(), level))))
    }

    pub(super) fn peer<'a>(&self, name: &str, task: &'a Task) -> Box<dyn Contender + 'a> {
        Box::new(self.create(name, task, task.call, None))
    }

    fn create<'a>(
        &self,
        name: &str,
        task: &'a Task,
        call: Call,
        level: Option<(SetCpuLevel, CpuLevel)>,
    ) -> Loaded<'a> {
        let to_c = |view: &View, cells: &[u8]| {
            let table =
                |table: &[u8]| if table.is_empty() { std::ptr::null() } else { table.as_ptr() };
            view.to_c(cells.as_ptr(), table(&view.set), table(&view.walls))
        };
        let description = NativeTask {
            grid: to_c(&task.view, &task.view.cells),
            second: to_c(&task.second, task.second_cells()),
            layout: task.layout,
            call,
            moves: task.moves.bits(),
            max_steps: task.max_steps,
            modulus: MODULUS,
            steps: task.steps.as_ptr(),
            crowds: task.crowds.as_ptr(),
            barriers: task.barriers.as_ptr(),
            barrier_count: task.barriers.len(),
            output_len: task.output_len,
        };
        // SAFETY: every constructor has this type. It copies the description, whose pointers stay
        // valid for as long as `Loaded` borrows the task.
        let handle = unsafe {
            let new: unsafe extern "C" fn(&NativeTask) -> Handle = symbol(self.handle, name);
            new(&description)
        };
        assert!(!handle.is_null(), "{name} is not compiled for this task");
        Loaded { library: *self, handle, level, task: PhantomData }
    }
}

struct Loaded<'a> {
    library: Library,
    handle: Handle,
    level: Option<(SetCpuLevel, CpuLevel)>,
    task: PhantomData<&'a Task<'a>>,
}

impl Contender for Loaded<'_> {
    fn run(&mut self, queries: &[Query], output: &mut [u32]) -> u64 {
        assert!(self.level.is_none_or(|(set, level)| set(level as u32) == ffi::GP_OK));
        // SAFETY: the handle is live, the queries lie in the grid and the output has the task's length.
        unsafe {
            (self.library.run)(self.handle, queries.as_ptr(), queries.len(), output.as_mut_ptr())
        }
    }

    fn finish(&mut self, number: u64, output: &mut [u32]) -> u64 {
        // SAFETY: as in `run`.
        unsafe { (self.library.finish)(self.handle, number, output.as_mut_ptr()) }
    }
}

impl Drop for Loaded<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (self.library.delete)(self.handle) }
    }
}
