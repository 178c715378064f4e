//! The `punchboard` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    punchboard::run_command_line()
}
