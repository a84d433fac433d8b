//! Puts policies to the test: on fixtures, and on recorded traffic.

mod expect;
mod fixture;
mod plan;
pub mod replay;
mod report;
mod run;
mod suite;
pub mod update;

pub use self::expect::{Expect, Expected};
pub use self::fixture::{Case, Fixture, FixtureSchema, MAX_FIXTURE_BYTES};
pub use self::plan::{Plan, Planner};
pub use self::report::{CaseResult, Report, Status, Summary};
pub use self::run::{Options, run};
pub use self::suite::Suite;
