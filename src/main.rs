use std::process::ExitCode;

fn main() -> ExitCode {
    intutic::commands::main(std::env::args_os().collect())
}
