//! How fine a picture must be for a press. The figures are the Ghent Workgroup's for sheet-fed
//! offset.

use crate::base::diagnostics::Severity;

/// Fewer pixels to the inch than this are an error.
const LEAST_PPI: f64 = 150.0;
/// Fewer pixels to the inch than this are worth a warning.
const GOOD_PPI: f64 = 225.0;

/// How bad a resolution of `ppi` pixels to the inch is, or `None` if it is good.
pub(crate) fn low_resolution_severity(ppi: f64) -> Option<Severity> {
    let ppi = ppi.round();

    if ppi < LEAST_PPI {
        Some(Severity::Error)
    } else if ppi < GOOD_PPI {
        Some(Severity::Warning)
    } else {
        None
    }
}
