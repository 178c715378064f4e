//! The command line. Each command reads its arguments, calls a job of the engine, and prints.

mod args;
mod build;
mod calibrate;
mod cards;
mod cells;
mod check;
mod commands;
mod compare;
mod counts;
mod desktop;
mod file_lines;
mod fit;
mod info;
mod json;
mod list;
mod preview;
mod print_flags;
mod pull;
mod start;
mod terminal;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use self::commands::{Cli, Command};
use self::desktop::DesktopStart;
use self::json::ProblemsJson;
use self::terminal::Outcome;
use crate::base::parallel;

/// Runs `punchboard` with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    let Some(start) = DesktopStart::of_this_process() else {
        return run_and_report(&Cli::parse().command);
    };

    let status = match start.layout() {
        Ok(layout) => {
            let words = ["punchboard", "preview", "--"].map(PathBuf::from);
            run_and_report(&Cli::parse_from(words.into_iter().chain([layout])).command)
        }
        Err(error) => {
            terminal::diagnostics(error.diagnostics());
            ExitCode::FAILURE
        }
    };
    desktop::wait_to_close();
    status
}

fn run_and_report(command: &Command) -> ExitCode {
    // The preview's first thread waits for requests, and so cannot be one of the workers.
    if !matches!(command, Command::Preview(_)) {
        parallel::own_process();
    }

    let Err(error) = run(command) else {
        return ExitCode::SUCCESS;
    };

    let diagnostics = error.diagnostics();
    terminal::diagnostics(diagnostics);
    if command.answers_in_json() && !diagnostics.is_empty() {
        // The error is on standard error already, so a failure to repeat it adds nothing.
        _ = terminal::json(&ProblemsJson::new(diagnostics));
    }
    ExitCode::FAILURE
}

fn run(command: &Command) -> Outcome {
    match command {
        Command::Build(args) => build::build(args),
        Command::Preview(args) => preview::preview(args),
        Command::Init { template } => start::init(template),
        Command::Fit(args) => fit::fit(args),
        Command::Compare(args) => compare::compare(args),
        Command::Info(args) => info::info(args),
        Command::Cells(args) => cells::cells(args),
        Command::Locate(args) => cells::locate(args),
        Command::Check(args) => check::check(args),
        Command::Tile(args) => build::tile(args),
        Command::Cards(args) => cards::cards(args),
        Command::Pull(args) => pull::pull(args),
        Command::Calibrate(args) => calibrate::calibrate(args),
        Command::List(args) => list::list(args),
        Command::Schema => start::schema(),
        Command::Completions { shell } => start::completions(*shell),
    }
}
