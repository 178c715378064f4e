//! A board whose cells are no lattice: three circles of different sizes, linked in a chain.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape};

use super::art::BoardPainter;
use super::cells::RuledCells;
use super::keys::BoardKeys;
use crate::artwork::ImageCache;
use crate::base::diagnostics::{Diagnostic, Place, Report, Source};
use crate::base::length::{Length, Size};
use crate::design::element::DrawContext;
use crate::design::element::Parts;
use crate::design::select::select_cells;
use crate::geometry::grid::Address;
use crate::input::disk::DiskWorld;
use crate::input::table::PrintedTables;
use crate::input::toml::{FromNode, Reader, parse};
use crate::model::cells::{AddressSpace, CellSource};
use crate::model::frame::{ACCURACY, Frame, Item};
use crate::model::piece::FaceArt;
use crate::model::text::Fonts;

const BOARD: Rect = Rect::new(0.0, 0.0, 120.0, 80.0);

/// The cells of row 1. Each is a neighbour of the next.
struct Circles {
    removed: Vec<Address>,
}

fn circle(column: i32) -> Circle {
    match column {
        1 => Circle::new((20.0, 20.0), 10.0),
        2 => Circle::new((55.0, 55.0), 20.0),
        _ => Circle::new((100.0, 25.0), 15.0),
    }
}

impl CellSource for Circles {
    fn address_space(&self) -> AddressSpace {
        AddressSpace {
            rows: 1,
            columns: 3,
        }
    }

    fn has(&self, cell: Address) -> bool {
        self.in_shape(cell) && !self.removed.contains(&cell)
    }

    fn remove(&mut self, cell: Address) {
        self.removed.push(cell);
    }

    fn board_size(&self) -> Size {
        Size::from_rect(BOARD)
    }

    fn field(&self) -> Rect {
        BOARD
    }

    fn border(&self) -> Length {
        Length::ZERO
    }

    fn cell_size(&self) -> Size {
        self.inner_size(AddressSpace::FIRST)
    }

    fn center(&self, cell: Address) -> Point {
        circle(cell.column).center
    }

    fn corners(&self, _: Address) -> Vec<Point> {
        Vec::new()
    }

    fn trace(&self, cell: Address, path: &mut BezPath) {
        path.extend(circle(cell.column).path_elements(ACCURACY));
    }

    fn inner_size(&self, cell: Address) -> Size {
        Size::from_rect(circle(cell.column).bounding_box())
    }

    fn add_adjacent(&self, cell: Address, found: &mut Vec<Address>) {
        found.push(Address::new(1, cell.column - 1));
        found.push(Address::new(1, cell.column + 1));
    }
}

/// The circles, with a board's keys applied to them.
struct TestBoard {
    keys: BoardKeys,
    place: Place,
    ruled: RuledCells,
    report: Report,
}

impl TestBoard {
    fn new(toml: &str) -> TestBoard {
        let mut report = Report::default();
        let file = Source::file("board.toml", toml.to_owned());
        let table = parse(&file, BoardKeys::notation(), &mut report).unwrap();
        let keys = Reader::default().read(&table).unwrap();

        let source = Box::new(Circles {
            removed: Vec::new(),
        });
        let ruled = RuledCells::new(source, &keys, None, &table.place, &mut report).unwrap();
        TestBoard {
            keys,
            place: table.place,
            ruled,
            report,
        }
    }

    /// The board's whole face, or the errors in its keys.
    fn draw(mut self) -> Result<Drawing, Vec<Diagnostic>> {
        let fonts = Arc::new(Fonts::bundled());
        let context = DrawContext {
            reader: &Reader::default(),
            fonts: &fonts,
            images: &ImageCache::new(Arc::new(DiskWorld::built_in()), fonts.clone()),
            boards: &|_, _| unreachable!("no board is placed on this one"),
            tables: &PrintedTables::new(Arc::new(DiskWorld::built_in())),
            parts: &Parts::default(),
            continuation: None,
            embeds_pdf: false,
            is_draft: false,
            saves_ink: false,
            warns_of_cut_text: false,
            drawn_count: &AtomicU64::new(0),
        };
        let painter = BoardPainter {
            keys: &self.keys,
            place: &self.place,
            size: Size::from_rect(BOARD),
            ruled: Some(&self.ruled),
            bleed: Length::ZERO,
            context,
        };

        let art = painter.paint(&mut self.report);
        if self.report.has_errors() {
            return Err(self.report.into_vec());
        }

        let mut drawing = Drawing::default();
        drawing.add(&art.frame(BOARD), Affine::IDENTITY);
        Ok(drawing)
    }
}

/// The boxes of a frame's shapes, and its texts with where they start, in the order of painting.
#[derive(Debug, Default)]
struct Drawing {
    filled: Vec<Rect>,
    stroked: Vec<Rect>,
    texts: Vec<(String, Point)>,
}

impl Drawing {
    fn add(&mut self, frame: &Frame, transform: Affine) {
        for item in frame.items() {
            match item {
                Item::Group(group) => self.add(&group.frame, transform * group.transform),
                Item::Text(run) => self.texts.push((run.text(), transform * run.at)),
                Item::Shape(shape) if !shape.figure.path.is_empty() => {
                    let bounds = transform.transform_rect_bbox(shape.figure.path.bounding_box());
                    match shape.fill {
                        Some(_) => self.filled.push(bounds.round()),
                        None => self.stroked.push(bounds.round()),
                    }
                }
                _ => {}
            }
        }
    }
}

fn drawing(toml: &str) -> Drawing {
    TestBoard::new(toml).draw().unwrap()
}

/// The labels of the cells that a rule with these keys chooses.
fn selected(rule: &str) -> Vec<String> {
    let board = TestBoard::new(&format!("labels = '{{column}}'\ncells = [{{ {rule} }}]"));
    let rule = &board.keys.cells[0].0;
    let cells = &board.ruled.cells;

    let selected = select_cells(cells, rule.at.as_deref(), rule.conditions.as_deref()).unwrap();
    selected.into_iter().map(|cell| cells.label(cell)).collect()
}

#[test]
fn cells_are_selected_by_label_and_by_their_links() {
    assert_eq!(selected("at = '2:3'"), ["2", "3"]);
    assert_eq!(selected("where = { near = '1' }"), ["1", "2"]);
    assert_eq!(selected("where = { near = '1', distance = 2 }"), ["3"]);
    assert_eq!(selected("where = { outer = true }"), ["1", "3"]);
    assert_eq!(selected("where = { ring = 0 }"), ["2"]);
}

#[test]
fn a_removed_cell_is_neither_a_neighbour_nor_under_a_point() {
    let board = TestBoard::new("cells = [{ at = 'C1', remove = true }]");
    let cells = &board.ruled.cells;

    assert_eq!(cells.count(), 2);
    assert_eq!(cells.neighbors(Address::new(1, 2)), [Address::new(1, 1)]);
    assert_eq!(cells.locate(circle(2).center), Some(Address::new(1, 2)));
    assert_eq!(cells.locate(circle(3).center), None);
}

#[test]
fn each_cell_is_filled_and_stroked_along_its_own_outline() {
    let drawing = drawing("cells = [{ at = 'A1', fill = 'red' }, { at = 'C1', stroke = 'blue' }]");
    let first_two = circle(1).bounding_box().union(circle(2).bounding_box());

    assert_eq!(drawing.filled, [circle(1).bounding_box()]);
    assert_eq!(drawing.stroked, [first_two, circle(3).bounding_box()]);
}

#[test]
fn labels_and_text_lie_in_their_cells() {
    let drawing = drawing("labels = 'A1'\ncells = [{ at = 'B1', text = 'in {cell.label}' }]");
    let expected = [("A1", 1), ("B1", 2), ("C1", 3), ("in B1", 2)];

    assert_eq!(drawing.texts.len(), expected.len());
    for ((text, start), (expected_text, column)) in drawing.texts.iter().zip(expected) {
        assert_eq!(text, expected_text);
        assert!(circle(column).contains(*start), "{text} is at {start}");
    }
}

#[test]
fn contents_take_the_size_of_each_cell() {
    let drawing = drawing("cells = [{ dot = '100%' }]");
    assert_eq!(
        drawing.filled,
        [1, 2, 3].map(|column| circle(column).bounding_box())
    );
}

#[test]
fn paths_and_lines_join_centres() {
    let drawing = drawing("lines = 'centers'\npaths = [{ through = ['A1', 'C1'] }]");
    let path = Rect::from_points(circle(1).center, circle(3).center);

    assert_eq!(drawing.stroked, [path.union_pt(circle(2).center), path]);
}

#[test]
fn keys_that_need_a_lattice_are_errors() {
    for toml in [
        "edges = [{ stroke = 'red' }]",
        "vertices = [{ dot = true }]",
    ] {
        let errors = TestBoard::new(toml).draw().unwrap_err();
        assert_eq!(errors[0].code(), "misplaced-key", "{toml}");
    }
}
