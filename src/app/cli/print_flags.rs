//! The flags that stand for keys of `[print]`. Their doc comments are the text of `--help`.

use clap::Args;

use crate::design::layout::PrintFlag;

/// Declares each flag as `field = "name" "VALUE"`. Its value is kept as a text, to be read just as
/// the key's is. If a flag is given twice, the last one counts.
macro_rules! print_flags {
    ($($(#[$attribute:meta])* $field:ident = $name:literal $value_name:literal,)*) => {
        #[derive(Args)]
        #[command(next_help_heading = "Printing")]
        pub(super) struct PrintFlags {
            $(
                $(#[$attribute])*
                #[arg(long = $name, value_name = $value_name, overrides_with = stringify!($field))]
                $field: Option<String>,
            )*
        }

        impl PrintFlags {
            /// The flags that are on the command line.
            pub fn given(&self) -> Vec<PrintFlag> {
                let mut given = Vec::new();
                $(
                    if let Some(value) = &self.$field {
                        given.push(PrintFlag { name: $name, value: value.clone() });
                    }
                )*
                given
            }
        }
    };
}

print_flags! {
    /// Write the files that this shop asks for (see `punchboard list shops`), or home
    shop = "for" "SHOP",
    /// A4, Letter or another name, a size such as 330mmx483mm, or fit [default: A4]
    paper = "paper" "PAPER",
    /// auto, portrait, landscape or mixed [default: auto]
    orientation = "orientation" "WAY",
    /// From the paper's edge to the outermost cut [default: auto]
    #[arg(allow_hyphen_values = true)]
    margin = "margin" "LENGTH",
    /// The glue strip on a tiled board [default: 10mm]
    #[arg(allow_hyphen_values = true)]
    overlap = "overlap" "LENGTH",
    /// straight, or cells to cut along the cells' edges [default: straight]
    seams = "seams" "WAY",
    /// Add an assembly page before each tiled board
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    guide = "guide" "BOOL",
    /// full, or low for a pale draft [default: full]
    ink = "ink" "AMOUNT",
    /// Reduce finer pictures to this resolution, or keep [default: keep, and 300 for a shop]
    image_dpi = "image-dpi" "DPI",
    /// What the calibration sheet's lines measured, such as 100mm,99.5mm
    scale_correction = "scale-correction" "ACROSS,DOWN",
    /// crop, crosses, outlines or none [default: crop]
    marks = "marks" "STYLE",
    /// Draw the cuts in a spot colour of this name, such as CutContour
    die_line = "die-line" "NAME",
    /// auto, fronts, backs or both [default: auto]
    marks_on = "marks-on" "SIDES",
    /// Between cards or tokens; across and down as 3mmx0 [default: 0]
    #[arg(allow_hyphen_values = true)]
    gap = "gap" "LENGTH",
    /// silhouette, to add that cutting machine's marks [default: none]
    registration = "registration" "MACHINE",
    /// once, to cut a line that two pieces share only once [default: twice]
    shared_cuts = "shared-cuts" "HOW_OFTEN",
    /// Print cards and tokens on these pre-cut sheets (see `punchboard list stock`), or none
    stock = "stock" "NAME",
    /// Start at this label of the first sheet, counted along the rows [default: 1]
    stock_start = "stock-start" "NUMBER",
    /// long-edge, short-edge, fold, separate or none [default: long-edge]
    backs = "backs" "WAY",
    /// Move the backs, as read from the calibration sheet, such as 1.5mm,-0.5mm
    #[arg(allow_hyphen_values = true)]
    back_offset = "back-offset" "RIGHT,DOWN",
}
