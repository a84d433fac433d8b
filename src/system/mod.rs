//! What depends on the operating system.

pub mod private;
pub mod process;
pub mod watchdog;

pub fn terminal_width(stream: impl std::os::fd::AsFd) -> Option<usize> {
    terminal_size::terminal_size_of(stream).map(|(width, _)| width.0.into())
}
