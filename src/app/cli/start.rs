//! The commands that set a user up: `init`, `schema` and `completions`.

use clap::CommandFactory;
use clap_complete::{Shell, generate};

use super::commands::Cli;
use super::terminal::{self, Outcome};
use super::text::all_files;
use crate::engine::jobs::init::starter;
use crate::engine::jobs::schema::layout_schema;
use crate::engine::output::store::store_starter;

pub(super) fn init(template: &str) -> Outcome {
    let starter = starter(template)?;
    let written = all_files(&store_starter(&starter.files)?);

    let layout = starter.layout.display();
    terminal::say(&format!(
        "Wrote {written}.\n\
         See it with `punchboard preview {layout}`, and print it with `punchboard build {layout}`."
    ))
}

pub(super) fn schema() -> Outcome {
    terminal::say(&format!("{:#}", layout_schema()))
}

pub(super) fn completions(shell: Shell) -> Outcome {
    // The script is not written straight out, as clap_complete would panic on a closed pipe.
    let mut script = Vec::new();
    generate(shell, &mut Cli::command(), "punchboard", &mut script);
    terminal::print(|out| out.write_all(&script))
}
