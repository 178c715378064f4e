//! `fit`: the largest cells, or the most, that a board has room for.

use super::args::Fit;
use super::cells::sole_board;
use super::summary::{self, mm};
use super::{Outcome, terminal};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result, listed};
use crate::base::length::{Length, Size, rounded};
use crate::engine::layout::{Editor, Layout, Options, Origin, Purpose};
use crate::geometry::grid::GridShape;
use crate::model::settings::{ProductKind, Shop};

/// Keys of the board, and their new values.
type Changes = Vec<(&'static str, String)>;

#[derive(Clone, Copy)]
enum Room {
    Sheets(usize),
    Within(Size),
    /// Either way round.
    Paper(Size),
    /// A shop's board, which may be turned, and how far the cells keep from its edge.
    Product(Size, Length),
}

struct Search {
    origin: Origin,
    options: Options,
    board: String,
    room: Room,
}

pub(super) fn fit(args: &Fit) -> Outcome {
    let layout = args.query.load()?;
    let board = sole_board(&layout)?.0;
    let refuse = |message: String, hint: &str| {
        Err(Diagnostic::error(Code::CannotFit, message)
            .at(&board.place)
            .hint(hint)
            .into())
    };
    let Some(plan) = board
        .cells()
        .and_then(|atlas| atlas.lattice())
        .map(|grid| grid.spec())
    else {
        return refuse(
            format!("\"{}\" has no cells", board.name),
            "name a board with a grid",
        );
    };
    let room = match &args.within {
        Some(text) => within(&layout, text)?,
        None => Room::Sheets(args.sheets.unwrap_or(1) as usize),
    };
    let is_fixed = plan.canvas.is_some_and(|(size, _)| match room {
        Room::Sheets(_) => true,
        Room::Within(room) => !size.fits(room),
        Room::Paper(room) => !size.fits(room) && !size.fits(room.turned()),
        Room::Product(..) => false,
    });
    if is_fixed {
        return refuse(
            format!("this board's width and height fix it at {}", board.size),
            "remove width, height and offset",
        );
    }
    let search = Search {
        origin: Origin::find(&args.query.layout)?,
        options: args.query.options(),
        board: board.name.to_string(),
        room,
    };
    let found = if !args.keep_cell_size {
        search.largest(&board.size_keys())
    } else if board.has_map() {
        return refuse(
            "this board's map decides its rows and columns".into(),
            "leave out --keep-cell-size",
        );
    } else {
        search.most(&layout, plan.region)
    };
    let Some(mut changes) = found else {
        return refuse(
            "not even the smallest board fits".into(),
            "allow more room, or use a narrower border",
        );
    };
    if let Room::Product(product, _) = room {
        let field = search.field(&search.load(&changes)?).unwrap_or_default();
        let size = if (field.width > field.height) == (product.width > product.height) {
            product
        } else {
            product.turned()
        };
        let offset = [size.width - field.width, size.height - field.height]
            .map(|spare| format!("{}mm", rounded(spare.mm() / 2.0, 2)));
        changes.extend([
            ("width", format!("{}mm", mm(size.width))),
            ("height", format!("{}mm", mm(size.height))),
            ("offset", format!("{offset:?}")),
        ]);
    }
    let fitted = search.load(&changes)?;
    let document = fitted.build()?;
    terminal::diagnostics(document.warnings());
    let lines: Vec<String> = changes
        .iter()
        .map(|(key, value)| {
            format!(
                "{key} = {}",
                if value.ends_with("mm") {
                    format!("\"{value}\"")
                } else {
                    value.clone()
                }
            )
        })
        .collect();
    let mut text = format!(
        "{}\n{}",
        summary::text(&fitted, &document),
        lines.join("\n")
    );
    if args.write {
        let mut editor = Editor::open(search.origin.clone())?;
        changes
            .iter()
            .try_for_each(|(key, value)| editor.set(Some(&search.board), key, value))?;
        editor.load(&search.options)?;
        // The file must still work as a whole, and without this run's flags.
        let plain = Options::new().draft(args.query.draft);
        if search
            .origin
            .load(&plain)
            .and_then(|before| before.build())
            .is_ok()
            && let Err(error) = editor.load(&plain).and_then(|after| after.build())
        {
            terminal::diagnostics(error.diagnostics());
            return refuse(
                format!(
                    "with {}, the layout would fail as above, so it is left as it was",
                    listed(&lines, "and")
                ),
                "mend that first, or make the change by hand",
            );
        }
        text += &format!("\nWrote this into {}.", editor.save()?.display());
        if !args.query.set.is_empty() || !args.query.print.given().is_empty() {
            text += " What --set and the print flags changed is not written: give them again when you build.";
        }
    }
    let mut answer = summary::json(&fitted, &document.pages, document.warnings());
    if let Some(grid) = sole_board(&fitted)?
        .0
        .cells()
        .and_then(|atlas| atlas.lattice())
    {
        answer["side_mm"] = mm(grid.spec().tiling.side(grid.spec().cell)).into();
        (answer["rows"], answer["columns"]) = (grid.rows().into(), grid.columns().into());
    }
    let as_json =
        |value: &String| serde_json::from_str(value).unwrap_or_else(|_| serde_json::json!(value));
    answer["values"] = changes
        .iter()
        .map(|(key, value)| (format!("board.{}.{key}", search.board), as_json(value)))
        .collect();
    if args.query.json {
        terminal::json(&answer)
    } else {
        terminal::say(&text)
    }
}

/// A size, a paper, or a shop's board as `SHOP:BOARD`.
fn within(layout: &Layout, text: &str) -> Result<Room> {
    if let Some(size) = layout.reader.size(text) {
        return size.map(Room::Within);
    }
    if let Some((_, paper)) =
        crate::model::settings::papers().find(|(name, _)| name.eq_ignore_ascii_case(text))
    {
        return Ok(Room::Paper(paper));
    }
    let (name, wanted) = text.split_once(':').unwrap_or((text, ""));
    let shops = layout.shops();
    let shop = Shop::find(&shops, name)
        .map_err(|error| error.hint("or give a size, as in --within 500mmx500mm"))?;
    let boards = || {
        shop.products
            .iter()
            .filter(|product| product.kind == ProductKind::Board)
    };
    match boards()
        .filter(|product| product.name.starts_with(wanted))
        .collect::<Vec<_>>()[..]
    {
        [product] => Ok(Room::Product(product.size(), shop.safe.0)),
        _ if boards().next().is_none() => Err(Diagnostic::error(
            Code::NotSold,
            format!("we know no board sizes of {name}"),
        )
        .hint("give a size, as in 500mmx500mm")),
        _ => {
            let names = boards().map(|product| {
                format!(
                    "{name}:{} ({})",
                    product.name.split(' ').next().unwrap_or_default(),
                    product.size()
                )
            });
            Err(Diagnostic::error(
                Code::UnknownName,
                format!("say which of {name}'s boards is meant"),
            )
            .hint(format!("use {}", listed(names, "or"))))
        }
    }
}

/// The greatest number from `least` that passes, looking up to `most`. The first few may fail without ending the
/// search, as tiny cells can fail for other reasons.
fn greatest(least: u32, most: u32, passes: impl Fn(u32) -> bool) -> Option<u32> {
    let doublings = std::iter::successors(Some(least), |n| Some(n * 2)).take_while(|&n| n <= most);
    let mut good = doublings
        .skip_while(|&n| !passes(n) && n < least * 512 && most > 10_000)
        .take_while(|&n| passes(n))
        .last()?;
    let mut bad = good * 2;
    while bad > good + 1 {
        let middle = good.midpoint(bad);
        if passes(middle) {
            good = middle
        } else {
            bad = middle
        }
    }
    Some(good)
}

impl Search {
    fn load(&self, changes: &Changes) -> Result<Layout, Error> {
        let set = |options: Options, (key, value): &(&str, String)| {
            options.set(&format!("board.\"{}\".{key}", self.board), value)
        };
        self.origin.load(
            &changes
                .iter()
                .fold(self.options.clone().only(&self.board), set),
        )
    }

    /// The cells with their border.
    fn field(&self, layout: &Layout) -> Option<Size> {
        let grid = layout.board(&self.board)?.0.cells()?.lattice()?;
        Some(Size::from_rect(grid.field()).grown(grid.spec().border))
    }

    fn is_on_board(&self, layout: &Layout) -> bool {
        let grid = layout
            .board(&self.board)
            .and_then(|board| board.0.cells())
            .and_then(|atlas| atlas.lattice());
        grid.is_some_and(|grid| {
            grid.size()
                .rect()
                .inset(Length::TOLERANCE.mm())
                .contains_rect(grid.field())
        })
    }

    fn fits(&self, changes: &Changes) -> bool {
        let Ok(layout) = self.load(changes) else {
            return false;
        };
        match (self.room, self.field(&layout)) {
            (_, None) => false,
            // Cells that run off a board of a fixed size would be cut.
            (Room::Within(_) | Room::Paper(_), Some(_)) if !self.is_on_board(&layout) => false,
            (Room::Within(room), Some(size)) => size.fits(room),
            (Room::Paper(room), Some(size)) => size.fits(room) || size.fits(room.turned()),
            (Room::Product(room, safe), Some(size)) => {
                size.grown(safe).fits(room) || size.grown(safe).fits(room.turned())
            }
            (Room::Sheets(most), _) => {
                // What is wrong with the artwork at this size is told once the size is found.
                let pieces = layout.pieces(Purpose::Home, &mut Report::default());
                pieces
                    .iter()
                    .filter(|piece| *piece.component == *self.board)
                    .all(|piece| {
                        layout
                            .imposer()
                            .count(piece)
                            .is_some_and(|sheets| sheets <= most)
                    })
            }
        }
    }

    /// In steps of 0.1 mm of the first of the board's size keys. A second keeps its proportion.
    fn largest(&self, keys: &[(&'static str, Length)]) -> Option<Changes> {
        // A triangle's side grows faster than its height.
        let step = if keys.len() == 1 && keys[0].0 == "cell-height" {
            0.05
        } else {
            0.1
        };
        let sized = |steps: u32| -> Changes {
            let value = |length: Length| {
                ((f64::from(steps) * step * (length / keys[0].1)) * 100.0 + 1e-6).floor() / 100.0
            };
            keys.iter()
                .map(|&(key, length)| (key, format!("{}mm", value(length))))
                .collect()
        };
        greatest(1, 1_000_000, |steps| self.fits(&sized(steps))).map(sized)
    }

    fn most(&self, layout: &Layout, region: GridShape) -> Option<Changes> {
        // Rules name cells, which a board that is being tried, or one that extends it, may lack.
        let mut options = self.options.clone();
        for board in layout
            .root
            .get("board")
            .iter()
            .flat_map(|all| all.entries())
        {
            for key in ["cells", "edges", "vertices", "paths"] {
                options = options.set(&format!("board.\"{}\".{key}", board.key), "[]");
            }
        }
        let bare = Search {
            options,
            origin: self.origin.clone(),
            board: self.board.clone(),
            room: self.room,
        };
        let fits = |changes: Changes| bare.fits(&changes);
        if matches!(
            region,
            GridShape::Hexagon { .. } | GridShape::Triangle { .. }
        ) {
            let sided = |count: u32| vec![("per-side", count.to_string())];
            return greatest(1, 4096, |count| fits(sided(count))).map(sided);
        }
        let block = |(rows, columns): (u32, u32)| {
            vec![("rows", rows.to_string()), ("columns", columns.to_string())]
        };
        // Each corner of the staircase of boards that fit, from the widest to the tallest.
        let corner = |rows: u32| {
            let columns = greatest(2, 4096, |columns| fits(block((rows, columns))))?;
            Some((
                greatest(rows, 4096, |rows| fits(block((rows, columns))))?,
                columns,
            ))
        };
        let corners = std::iter::successors(corner(2), |&(rows, _)| corner(rows + 1));
        corners
            .max_by_key(|&(rows, columns)| (rows * columns, rows.min(columns)))
            .map(block)
    }
}
