//! `init`, `schema` and `completions`.

use std::path::Path;

use clap::CommandFactory;
use serde_json::json;

use super::args::Cli;
use super::{Outcome, terminal};
use crate::base::diagnostics::{Code, Diagnostic, listed};
use crate::engine::layout::{LayoutKeys, Options, Origin};
use crate::engine::save::Outputs;
use crate::input::built_in;
use crate::input::disk;

/// Copies a built-in layout, and each file that building it reads, into the current folder.
pub(super) fn init(template: &str) -> Outcome {
    let origin = Origin::built_in(template)?;
    origin.load(&Options::new())?.build()?;
    let wanted: Vec<(String, &[u8])> = origin
        .files
        .built_in_inputs()
        .into_iter()
        .filter_map(|name| Some((name.clone(), built_in::built_in_file(&name)?)))
        .collect();
    // Art that another template has put there already is no obstacle.
    let is_there = |name: &str| Path::new(name).symlink_metadata().is_ok();
    let is_in_the_way = |(name, bytes): &&(String, &[u8])| {
        is_there(name)
            && (name.ends_with(".toml") || std::fs::read(name).ok().as_deref() != Some(bytes))
    };
    let taken: Vec<&String> = wanted
        .iter()
        .filter(is_in_the_way)
        .map(|(name, _)| name)
        .collect();
    if !taken.is_empty() {
        return Err(Diagnostic::error(
            Code::AlreadyThere,
            format!("this would overwrite {}", listed(taken, "and")),
        )
        .hint("run it in an empty folder")
        .into());
    }
    let mut outputs = Outputs::new(&[]);
    for (name, bytes) in wanted.iter().filter(|(name, _)| !is_there(name)) {
        // If the folder cannot be made, writing the file says why.
        _ = std::fs::create_dir_all(disk::folder_of(Path::new(name)));
        outputs.add(Path::new(name), bytes)?;
    }
    let (names, layout) = (
        listed(
            outputs.commit()?.iter().map(|path| path.to_string_lossy()),
            "and",
        ),
        origin.path.display(),
    );
    terminal::say(&format!(
        "Wrote {names}.\nSee it with `punchboard preview {layout}`, and print it with `punchboard build {layout}`."
    ))
}

pub(super) fn schema() -> Outcome {
    let mut schema = schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<LayoutKeys>()
        .to_value();
    // What a table needs may come from a style or from extends.
    for name in ["Element", "EdgeRule", "Shop"] {
        schema["definitions"][name]
            .as_object_mut()
            .into_iter()
            .for_each(|table| _ = table.remove("required"));
    }
    for key in schema["definitions"]["Element"]["properties"]
        .as_object_mut()
        .into_iter()
        .flat_map(|keys| keys.values_mut())
    {
        *key = json!({ "description": key["description"].clone(), "anyOf": [key.take(), { "type": "string", "pattern": "\\{" }] });
    }
    terminal::say(&format!("{schema:#}"))
}

pub(super) fn completions(shell: clap_complete::Shell) -> Outcome {
    // clap_complete would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "punchboard", &mut script);
    terminal::print(|out| out.write_all(&script))
}
