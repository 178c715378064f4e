//! The lines of text on a page, put together from where their glyphs and icons lie.

use kurbo::Point;

use crate::fixtures::EM;
use crate::reader::{Glyph, Page};
use crate::support::Desk;

/// How an icon reads in a line.
pub const ICON: &str = "@";

/// The picture of the icon `:gem:`, which is one red square.
const GEM: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>
    <rect width='10' height='10' fill='red'/></svg>";

/// The glyphs and icons of one line, from left to right. They are measured from the piece's corner.
pub struct TextLine {
    pub glyphs: Vec<Glyph>,
}

impl TextLine {
    pub fn text(&self) -> String {
        let glyphs = self.glyphs.iter();
        glyphs.map(|glyph| glyph.letters.as_str()).collect()
    }

    /// Where its first glyph that is no space starts.
    pub fn left(&self) -> f64 {
        self.inked().next().unwrap().start.x
    }

    /// Where its last glyph that is no space ends.
    pub fn right(&self) -> f64 {
        self.inked().last().unwrap().end.x
    }

    fn inked(&self) -> impl Iterator<Item = &Glyph> {
        let glyphs = self.glyphs.iter();
        glyphs.filter(|glyph| !glyph.letters.trim().is_empty())
    }
}

/// A desk with `layout`, which may use the icon `:gem:`.
pub fn desk_with_gem(layout: &str) -> Desk {
    let desk = Desk::with(&format!("{layout}\n[icons]\ngem = 'gem.svg'"));
    desk.write("gem.svg", GEM);
    desk
}

/// The lines of a card with one text, which has these keys and starts 5 mm from the left.
pub fn lines_of_text(keys: &str) -> Vec<TextLine> {
    let desk = desk_with_gem(&format!(
        "[deck.d]
        front = [{{ kind = 'text', markup = true, x = '5mm', y = '5mm', {keys} }}]"
    ));
    lines_on(&desk.first_piece("game"))
}

/// What each of `lines` reads, without the spaces at its ends.
pub fn wording(lines: &[TextLine]) -> Vec<String> {
    let texts = lines.iter().map(TextLine::text);
    texts.map(|text| text.trim().to_owned()).collect()
}

/// The lines of 10 pt text on `page`, from the top down.
pub fn lines_on(page: &Page) -> Vec<TextLine> {
    let mut glyphs = icons_on(page);
    for run in &page.texts {
        glyphs.extend(run.glyphs.iter().cloned());
    }

    let corner = page.trim.origin().to_vec2();
    for glyph in &mut glyphs {
        glyph.start -= corner;
        glyph.end -= corner;
    }
    glyphs.sort_by(|a, b| a.start.y.total_cmp(&b.start.y));

    let mut lines = Vec::new();
    for line in glyphs.chunk_by(|glyph, next| next.start.y - glyph.start.y < 0.5 * EM) {
        let mut glyphs = line.to_vec();
        glyphs.sort_by(|a, b| a.start.x.total_cmp(&b.start.x));
        lines.push(TextLine { glyphs });
    }
    lines
}

fn icons_on(page: &Page) -> Vec<Glyph> {
    let mut icons = Vec::new();
    for square in page.fills().filter(|fill| fill.color == [1.0, 0.0, 0.0]) {
        let area = square.bounds();
        icons.push(Glyph {
            letters: ICON.to_owned(),
            start: Point::new(area.x0, area.y1),
            end: Point::new(area.x1, area.y1),
        });
    }
    icons
}
