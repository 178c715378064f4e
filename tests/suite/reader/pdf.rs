//! A whole file: its bytes, its objects and its pages.

use lopdf::{Dictionary, Document, Object};

use super::content::read_page;
use super::objects::{dictionary, floats, follow, has_name};
use super::page::Page;

/// A PDF that has been read back.
pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: Document,
    pub pages: Vec<Page>,
}

impl Pdf {
    pub fn new(bytes: Vec<u8>) -> Pdf {
        let document = Document::load_mem(&bytes).unwrap();
        let ids = document.page_iter();
        let pages = ids.map(|id| read_page(&document, id)).collect();

        Pdf {
            bytes,
            document,
            pages,
        }
    }

    /// The object reached from the trailer through `keys`.
    pub fn get(&self, keys: &[&str]) -> Option<&Object> {
        follow(&self.document, &self.document.trailer, keys)
    }

    /// The name reached from the trailer through `keys`.
    pub fn name(&self, keys: &[&str]) -> &str {
        let name = self.get(keys).unwrap().as_name().unwrap();
        str::from_utf8(name).unwrap()
    }

    /// The text string reached from the trailer through `keys`.
    pub fn string(&self, keys: &[&str]) -> String {
        lopdf::decode_text_string(self.get(keys).unwrap()).unwrap()
    }

    pub fn page_dictionary(&self, page: usize) -> &Dictionary {
        self.document.get_dictionary(self.pages[page].id).unwrap()
    }

    /// A page's box as written: in points, with y up.
    pub fn raw_box(&self, page: usize, name: &str) -> Vec<f64> {
        floats(self.page_dictionary(page), name)
    }

    /// Every dictionary, a stream's included, whose `key` is the name `value`.
    pub fn all(&self, key: &str, value: &str) -> Vec<&Dictionary> {
        let dictionaries = self.document.objects.values().filter_map(dictionary);
        dictionaries
            .filter(|dictionary| has_name(dictionary, key, value))
            .collect()
    }

    /// How many images the file stores. A mask counts as one.
    pub fn stored_images(&self) -> usize {
        self.all("Subtype", "Image").len()
    }

    /// The unpacked samples of the first image that is in CMYK.
    pub fn cmyk_samples(&self) -> Vec<u8> {
        let objects = self.document.objects.values();
        let mut streams = objects.filter_map(|object| object.as_stream().ok());
        let image = streams.find(|stream| has_name(&stream.dict, "ColorSpace", "DeviceCMYK"));
        image.unwrap().decompressed_content().unwrap()
    }

    /// The text of each page.
    pub fn page_texts(&self) -> Vec<String> {
        self.pages.iter().map(Page::text).collect()
    }

    /// Whether `part` stands in the file as it is.
    pub fn holds_bytes(&self, part: &[u8]) -> bool {
        self.bytes.windows(part.len()).any(|window| window == part)
    }
}
