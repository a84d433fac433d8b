//! What depends on the operating system.

pub mod private;
pub mod process;
pub mod watchdog;
