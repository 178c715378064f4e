//! The command `calibrate`, which writes the sheet that measures a printer.

use super::args::CalibrateArgs;
use super::file_lines::earlier_file_lines;
use super::terminal::{self, Outcome};
use super::text::all_files;
use crate::engine::jobs::calibrate::calibration_sheet;
use crate::engine::origin::current_folder;
use crate::engine::output::files::ignore_progress;
use crate::engine::output::store::store;

pub(super) fn calibrate(args: &CalibrateArgs) -> Outcome {
    let world = current_folder();
    let files = calibration_sheet(&world, &args.paper, args.output.as_deref())?;
    let saved = store(files, &ignore_progress)?;

    let mut lines = vec![format!(
        "Wrote {}. Print it on both sides of one sheet, at 100%, and follow what it says.",
        all_files(&saved.written)
    )];
    lines.extend(earlier_file_lines(&saved));
    terminal::say(&lines.join("\n"))
}
