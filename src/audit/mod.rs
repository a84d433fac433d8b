//! Lifecycle moves, the gates before them, their commits, and the checks on the trail that they leave.

mod change;
mod files;
pub mod gates;
pub mod history;
mod journal;
pub mod moves;
mod promotion;
pub mod resolve;
mod session;
pub mod trail;
pub mod verify;

pub use self::change::{Grounds, Move};
pub use self::promotion::Promotion;
pub use self::session::{MOVE_VARIABLE, Session};
