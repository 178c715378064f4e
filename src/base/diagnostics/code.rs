//! The kinds of problem. Scripts rely on their names, so a name never changes or goes away.

/// Declares each code beside its name, so that neither can lack the other.
macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        /// What kind of problem a diagnostic is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[Code] = &[$(Code::$code,)*];

            /// The name that JSON answers and the library give.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    // Reading a file
    MissingFile = "missing-file",
    UnreadableFile = "unreadable-file",
    OutsideRoot = "outside-root",
    Encoding = "encoding",
    Syntax = "syntax",
    NewerFormat = "newer-format",
    Limit = "limit",

    // Keys
    UnknownKey = "unknown-key",
    MissingKey = "missing-key",
    DuplicateKey = "duplicate-key",
    ConflictingKeys = "conflicting-keys",
    MisplacedKey = "misplaced-key",

    // Values
    WrongType = "wrong-type",
    UnknownWord = "unknown-word",
    OutOfRange = "out-of-range",
    ShortList = "short-list",
    BadLength = "bad-length",
    BareNumber = "bare-number",
    AmbiguousComma = "ambiguous-comma",
    NoScale = "no-scale",
    BadColor = "bad-color",
    BadGradient = "bad-gradient",
    BadPathData = "bad-path-data",
    BadShape = "bad-shape",

    // Names
    UnknownName = "unknown-name",
    MissingName = "missing-name",
    ExtendsCycle = "extends-cycle",
    BoardCycle = "board-cycle",
    PartCycle = "part-cycle",
    VariableCycle = "variable-cycle",
    EmptyLayout = "empty-layout",

    // Boards
    BadAddress = "bad-address",
    BadLabels = "bad-labels",
    BadMap = "bad-map",
    BadLegend = "bad-legend",
    NoLegend = "no-legend",
    NoCells = "no-cells",
    NoMatch = "no-match",
    TightBend = "tight-bend",
    Overlap = "overlap",
    AcrossFold = "across-fold",
    BackSize = "back-size",

    // Data
    BadData = "bad-data",
    BadCopies = "bad-copies",
    BadTemplate = "bad-template",
    BadFormula = "bad-formula",
    UnknownField = "unknown-field",
    SeveralSheets = "several-sheets",
    RepeatedHeader = "repeated-header",
    TotalRow = "total-row",
    MergedRow = "merged-row",
    BlankRow = "blank-row",
    UnitsRow = "units-row",
    BadSource = "bad-source",
    PullFailed = "pull-failed",

    // Text
    BadFont = "bad-font",
    MissingFontStyle = "missing-font-style",
    MissingCharacter = "missing-character",
    BadMarkup = "bad-markup",
    Overflow = "overflow",
    NoHyphenation = "no-hyphenation",
    Untranslated = "untranslated",
    EmojiCredit = "emoji-credit",

    // Images
    BadImage = "bad-image",
    EncryptedPdf = "encrypted-pdf",
    NoPage = "no-page",
    MorePages = "more-pages",
    PageBox = "page-box",
    NotPrinted = "not-printed",
    PdfAnnotation = "pdf-annotation",
    NoSize = "no-size",
    TwoSizes = "two-sizes",
    OblongPixels = "oblong-pixels",
    OwnBleed = "own-bleed",
    OtherProportions = "other-proportions",
    PassedOver = "passed-over",
    Guessed = "guessed",
    SvgFeature = "svg-feature",
    SvgFont = "svg-font",
    Rasterized = "rasterized",

    // Room
    NoRoom = "no-room",
    OffPiece = "off-piece",
    CrowdedTrack = "crowded-track",
    SmallMargin = "small-margin",
    CellTooLarge = "cell-too-large",
    CannotFit = "cannot-fit",
    TurnedOffset = "turned-offset",
    StraightSeams = "straight-seams",
    SeparateBack = "separate-back",
    MarkedLine = "marked-line",
    SplitBox = "split-box",
    StockSize = "stock-size",

    // Commands
    BadSetting = "bad-setting",
    IdleFlag = "idle-flag",
    NoBoard = "no-board",
    SeveralBoards = "several-boards",
    SeveralDecks = "several-decks",
    NoFingerprints = "no-fingerprints",
    NotCompared = "not-compared",
    OtherInk = "other-ink",
    OtherPaper = "other-paper",
    NoPort = "no-port",
    EditedMeanwhile = "edited-meanwhile",
    AlreadyThere = "already-there",

    // Writing
    UnknownOutput = "unknown-output",
    OutputIsInput = "output-is-input",
    UnwritableOutput = "unwritable-output",
    SeveralFiles = "several-files",
    PdfWriter = "pdf-writer",
    PngWriter = "png-writer",

    // Shops
    NotSold = "not-sold",
    NoBack = "no-back",
    NoDieLine = "no-die-line",
    ForbiddenMarks = "forbidden-marks",
    BadProfile = "bad-profile",
    BadDate = "bad-date",

    // Preflight
    LowResolution = "low-resolution",
    LargePictures = "large-pictures",
    FontLicense = "font-license",
    UnsafeText = "unsafe-text",
    ShortBleed = "short-bleed",
    Hairline = "hairline",
    TinyText = "tiny-text",
    MultiInkText = "multi-ink-text",
    TooMuchInk = "too-much-ink",

    // Checking a PDF
    FontNotEmbedded = "font-not-embedded",
    BadBoxes = "bad-boxes",
    WhiteOverprint = "white-overprint",
    WrongFormat = "wrong-format",
    ColorSpace = "color-space",
    Transparency = "transparency",
    LiveText = "live-text",
    PageCount = "page-count",

    // PDF/X
    PdfxUnchecked = "pdfx-unchecked",
    PdfxClaim = "pdfx-claim",
    PdfxTooNew = "pdfx-too-new",
    PdfxTitle = "pdfx-title",
    PdfxDates = "pdfx-dates",
    PdfxTrapped = "pdfx-trapped",
    PdfxFileId = "pdfx-file-id",
    PdfxOutputIntent = "pdfx-output-intent",
    PdfxTrimBox = "pdfx-trim-box",
    PdfxCropBox = "pdfx-crop-box",
    PdfxTransferCurve = "pdfx-transfer-curve",
    PdfxLzw = "pdfx-lzw",
    PdfxActions = "pdfx-actions",
    PdfxAnnotations = "pdfx-annotations",
    PdfxLayers = "pdfx-layers",
    PdfxObjectStreams = "pdfx-object-streams",
    PdfxXmp = "pdfx-xmp",
    PdfxXmpMismatch = "pdfx-xmp-mismatch",
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn the_manual_lists_every_code_and_no_other() {
        let page = include_str!("../../../docs/codes.md");
        let mut documented = Vec::new();
        for row in page.lines().filter(|line| line.starts_with("| ")) {
            documented.extend(row.split('`').skip(1).step_by(2));
        }

        let declared: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        assert_eq!(documented, declared);
    }
}
