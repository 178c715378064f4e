//! The `punchboard` command.

fn main() -> std::process::ExitCode {
    punchboard::run_command_line()
}
