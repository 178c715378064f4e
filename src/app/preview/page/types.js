// The shapes of what the server sends and takes. Every distance is in millimetres.

/** @typedef {[number, number]} Pair A point, a step, a size, or a cell's row and column. */
/** @typedef {[number, number, number, number]} Edges The left, top, right and bottom. */
/** @typedef {[number, number, number, number]} Rgba */
/** @typedef {"error" | "warning" | "note"} Severity */

/**
 * @typedef {object} State
 * @property {string} session
 * @property {number} version
 * @property {number} outside_edits
 * @property {string} file
 * @property {string[]} unsaved
 * @property {boolean} is_saved
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {string | null} notice
 * @property {string | null} why_no_save
 * @property {string | null} why_no_download
 * @property {Problem[]} failure
 * @property {Question | null} lost_cells
 * @property {Scene | null} scene
 */

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {Component[]} components
 * @property {{name: string, size: Pair}[]} pages
 * @property {number} sheets
 * @property {string} paper
 * @property {Control[]} variables
 * @property {Control[]} print
 * @property {{name: string, description: string}[]} shops
 * @property {Swatch[]} colors
 * @property {Problems} problems
 * @property {boolean} can_pull
 */

/**
 * @typedef {object} Component
 * @property {string} name
 * @property {string} noun
 * @property {Pair} size
 * @property {string} size_text
 * @property {string} contents
 * @property {number} sheets
 * @property {number} piece_count
 * @property {boolean} has_backs
 * @property {boolean} can_have_backs
 * @property {boolean} has_elements
 * @property {Control[]} controls
 * @property {Board | null} board
 */

/**
 * @typedef {object} Board
 * @property {number} cell_count
 * @property {boolean} has_places
 * @property {boolean} can_fit
 * @property {string | null} map_file
 * @property {string[]} map_sharers
 * @property {Swatch[]} swatches
 * @property {{name: string, outline: string, corner: Pair}[]} seams
 */

/** @typedef {{with: "terrain" | "fill" | "style", value: string} | {with: "eraser"}} Paint */
/** @typedef {{name: string, paint: Paint, rgba: Rgba | null}} Swatch */

/**
 * @typedef {object} Cell
 * @property {Pair} address
 * @property {string} label
 * @property {string} outline
 * @property {Edges} bounds
 * @property {Pair} center
 * @property {string | null} terrain
 * @property {Pair[]} links
 */

/**
 * @typedef {object} Control
 * @property {string} key
 * @property {"words" | "name" | "length" | "color" | "choice" | "switch" | "other"} input
 * @property {string} value
 * @property {string} usual
 * @property {string[]} choices
 * @property {string} help
 * @property {string | null} source
 * @property {boolean} is_locked
 * @property {Rgba | null} rgba
 */

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {number} row
 * @property {string} place
 * @property {number} copies
 * @property {Pair} size
 * @property {number | null} back
 * @property {string[]} cells
 */

/** @typedef {{columns: string[], cards: Card[]}} Cards */
/** @typedef {{component: string, piece: number, is_back: boolean}} FaceName */

/**
 * @typedef {object} Face
 * @property {Pair} size
 * @property {number} bleed
 * @property {string} cut_line
 * @property {string} bleed_line
 * @property {string} safe_line
 * @property {number} safe_margin
 * @property {FaceElement[]} elements
 */

/**
 * @typedef {object} FaceElement
 * @property {string} id
 * @property {string} path
 * @property {string} kind
 * @property {string} label
 * @property {number} depth
 * @property {string} place
 * @property {string} source
 * @property {string | null} sharing
 * @property {Control[]} controls
 * @property {Handle | null} handle
 */

/**
 * @typedef {object} Handle
 * @property {Edges} area
 * @property {number[]} to_piece
 * @property {"box" | "size" | "points" | "none"} grip
 * @property {boolean} keeps_proportions
 */

/**
 * @typedef {object} Problems
 * @property {Problem[]} list
 * @property {number} errors
 * @property {number} warnings
 * @property {number} notes
 * @property {Record<string, Record<number, Severity> | undefined>} marks By component and row. Row 0 stands for all.
 */

/**
 * @typedef {object} Problem
 * @property {Severity} severity
 * @property {string} message
 * @property {string | null} place
 * @property {string | null} excerpt
 * @property {string[]} notes
 * @property {string[]} hints
 * @property {(FaceName & {element: string | null}) | null} lead
 */

/** @typedef {{text: string, choices: {answer: string, label: string}[]}} Question */
/** @typedef {"copy" | "earlier" | "later" | "delete"} Arrangement */

/**
 * @typedef {{of: "variables" | "print"}
 *   | {of: "component", name: string}
 *   | {of: "element", face: FaceName, id: string}} Owner
 */

/**
 * @typedef {{do: "set", owner: Owner, key: string, value: string}
 *   | {do: "fit", board: string, sheets: number}
 *   | {do: "reshape", face: FaceName, id: string, by: Edges}
 *   | {do: "add", face: FaceName, kind: string}
 *   | {do: "arrange", face: FaceName, id: string, how: Arrangement}
 *   | {do: "paint", board: string, cells: Pair[], paint: Paint, is_bucket: boolean}
 *   | {do: "move-place", board: string, cell: Pair, by: Pair}} Edit
 */

/** @typedef {{state: State, selected: string | null, lines: string[]}} Done */
/** @typedef {{file: string | null, lines: string[], warnings: Problem[]}} Prepared */

export {};
