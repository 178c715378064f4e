//! The command line.

mod args;
mod build;
mod cells;
mod check;
mod compare;
mod fit;
mod list;
mod start;
mod summary;
mod terminal;
mod tools;

use std::process::ExitCode;

use clap::Parser;

use self::args::{Cli, Command, Query};
use crate::base::diagnostics::Error;
use crate::engine::layout::{Layout, Origin};

type Outcome = Result<(), Error>;

/// Runs `punchboard` with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    let command = Cli::parse().command;
    if !matches!(command, Command::Preview(_)) {
        // The preview's first thread waits for requests, and so cannot be one of the workers.
        crate::base::parallel::own_process();
    }
    let (outcome, json) = match &command {
        Command::Build(args) => (build::build(args), args.query.json),
        Command::Info(args) => (build::info(args), args.json),
        Command::Cells(args) => (cells::cells(args), args.json),
        Command::Locate(args) => (cells::locate(args), args.query.json),
        Command::Schema => (start::schema(), false),
        Command::Init { template } => (start::init(template), false),
        Command::Completions { shell } => (start::completions(*shell), false),
        Command::Fit(args) => (fit::fit(args), args.query.json),
        Command::Compare(args) => (compare::compare(args), args.query.json),
        Command::Preview(args) => (tools::preview(args), false),
        Command::Tile(args) => (tools::tile(args), args.json),
        Command::Calibrate(args) => (tools::calibrate(args), false),
        Command::Check(args) => (check::check(args), args.json),
        Command::List(args) => (list::list(args), args.json),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    terminal::diagnostics(error.diagnostics());
    if json && !error.diagnostics().is_empty() {
        // The error is on standard error already, so a failure to repeat it adds nothing.
        _ = terminal::json(&summary::failure(&error));
    }
    ExitCode::FAILURE
}

impl Query {
    fn load(&self) -> Result<Layout, Error> {
        Origin::find(&self.layout)?.load(&self.options())
    }
}
