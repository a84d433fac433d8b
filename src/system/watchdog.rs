//! What it takes to watch a process from inside: a timer on its CPU time, and memory that its parent can read.

use std::io;
use std::ops::Deref;
use std::ptr::{NonNull, null_mut};
use std::time::Duration;

/// A value in memory that a fork shares and does not copy.
pub struct Shared<T>(NonNull<T>);

impl<T: Sync> Shared<T> {
    pub fn new(value: T) -> io::Result<Self> {
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANON);
        // SAFETY: a new anonymous mapping aliases nothing.
        let address = unsafe { libc::mmap(null_mut(), size_of::<T>(), access, kind, -1, 0) };
        let pointer = NonNull::new(address.cast::<T>()).filter(|_| address != libc::MAP_FAILED);
        let pointer = pointer.ok_or_else(io::Error::last_os_error)?;
        // SAFETY: the mapping is page-aligned and large enough.
        unsafe { pointer.write(value) };
        Ok(Self(pointer))
    }

    pub fn leak(self) -> &'static T {
        // SAFETY: the mapping is never removed.
        unsafe { std::mem::ManuallyDrop::new(self).0.as_ref() }
    }

    /// The forked child's own handle, which is its own to leak.
    ///
    /// # Safety
    /// This process must never drop `self`.
    pub unsafe fn inherited(&self) -> Self {
        Self(self.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: it was written in `new`, and stays mapped until `drop`.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Drop for Shared<T> {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made, and no reference to it outlives `self`.
        unsafe { libc::munmap(self.0.as_ptr().cast(), size_of::<T>()) };
    }
}

/// Calls `tick`, as a signal handler, each time this process has used `interval` of CPU time.
pub fn on_cpu_ticks(interval: Duration, tick: extern "C" fn(libc::c_int)) -> io::Result<()> {
    let period = libc::timeval { tv_sec: 0, tv_usec: interval.subsec_micros() as _ };
    // SAFETY: all-zero is a valid `sigaction`, and every pointer is to a live local.
    let failed = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = tick as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaddset(&mut action.sa_mask, libc::SIGPROF);
        libc::sigaction(libc::SIGPROF, &action, null_mut()) != 0
            // Whoever started us may have left the signal blocked.
            || libc::sigprocmask(libc::SIG_UNBLOCK, &action.sa_mask, null_mut()) != 0
            || libc::setitimer(libc::ITIMER_PROF, &libc::itimerval { it_interval: period, it_value: period }, null_mut()) != 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub struct Usage {
    pub cpu: Duration,
    pub peak_resident_bytes: u64,
    pub parent: u32,
}

impl Usage {
    /// Safe to call in a signal handler.
    pub fn now() -> Self {
        // SAFETY: all-zero is a valid `rusage`, and the call only fills it in.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage
        };
        let duration = |time: libc::timeval| {
            Duration::from_micros(time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64)
        };
        Self {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_resident_bytes: usage.ru_maxrss as u64
                * if cfg!(target_os = "macos") { 1 } else { 1024 },
            parent: std::os::unix::process::parent_id(),
        }
    }
}
