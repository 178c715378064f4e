//! The command `calibrate`, which writes the sheet that measures a printer.

use super::args::CalibrateArgs;
use super::terminal::{self, Outcome};
use crate::engine::jobs::calibrate::calibration_sheet;
use crate::engine::origin::current_folder;
use crate::engine::output::files::ignore_progress;
use crate::engine::output::store::store;

pub(super) fn calibrate(args: &CalibrateArgs) -> Outcome {
    let world = current_folder();
    let files = calibration_sheet(&world, &args.paper, &args.output)?;
    store(files, &ignore_progress)?;

    terminal::say(&format!(
        "Wrote {}. Print it on both sides of one sheet, at 100%, and follow what it says.",
        args.output.display()
    ))
}
