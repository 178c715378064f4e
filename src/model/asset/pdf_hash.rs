//! A hash of what one page of a PDF draws with, whatever its objects are numbered.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use percent_encoding::percent_decode;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::pdf_file::{inherited, unpacked};

/// These entries lead to other pages or to an editor's private data, and draw nothing.
pub(crate) const KEYS_THAT_DO_NOT_DRAW: [&[u8]; 3] = [b"Parent", b"PieceInfo", b"Metadata"];

/// These entries number a form's place among the tags of the whole document.
const TAG_KEYS: [&[u8]; 2] = [b"StructParent", b"StructParents"];

/// The colour spaces that a drawing uses without naming them.
const DEFAULT_SPACES: [&[u8]; 3] = [b"DefaultGray", b"DefaultRGB", b"DefaultCMYK"];

/// The bytes that end a name.
const DELIMITERS: &[u8] = b"\0\t\n\x0c\r ()<>[]{}%";

/// The hash of a page's `content`, of the resources that it names, and of its `placement`.
pub(super) fn hash_page(
    document: &Document,
    page: ObjectId,
    content: &[u8],
    placement: &[f64],
) -> u64 {
    let mut hasher = PageHasher {
        document,
        page_resources: inherited(document, page, b"Resources"),
        hash: Xxh3::new(),
        order: FxHashMap::default(),
        waiting: Vec::new(),
    };

    for number in placement {
        hasher.hash.update(&number.to_le_bytes());
    }
    hasher.drawing(content, hasher.page_resources);
    if let Some(group) = inherited(document, page, b"Group") {
        hasher.object(group);
    }

    hasher.finish()
}

/// What a reference leads to is hashed later, from a list, so that neither a circle nor a long
/// chain of references can exhaust the stack.
struct PageHasher<'a> {
    document: &'a Document,
    page_resources: Option<&'a Object>,
    hash: Xxh3,
    /// The order in which objects were first met, which stands in for their numbers.
    order: FxHashMap<ObjectId, usize>,
    waiting: Vec<ObjectId>,
}

impl<'a> PageHasher<'a> {
    fn finish(mut self) -> u64 {
        while let Some(id) = self.waiting.pop() {
            self.object(self.document.objects.get(&id).unwrap_or(&Object::Null));
        }
        self.hash.digest()
    }

    /// Hashes `content` and the resources that it names. Many pages may share one list of them.
    fn drawing(&mut self, content: &[u8], resources: Option<&'a Object>) {
        self.bytes(b'c', content);

        let Some(resources) = resources.and_then(|object| self.dictionary_at(object)) else {
            return;
        };
        let names = names_in(content);

        for (kind, list) in sorted(resources) {
            let Some(list) = self.dictionary_at(list) else {
                continue;
            };
            for (name, resource) in sorted(list) {
                if names.contains(name) || DEFAULT_SPACES.contains(&name) {
                    self.bytes(b'k', kind);
                    self.bytes(b'k', name);
                    self.object(resource);
                }
            }
        }
    }

    fn object(&mut self, object: &'a Object) {
        match object {
            Object::Null => self.bytes(b'0', &[]),
            Object::Boolean(value) => self.bytes(b'b', &[u8::from(*value)]),
            Object::Integer(value) => self.bytes(b'n', &(*value as f64).to_le_bytes()),
            // Stored fingerprints were made from numbers of single precision.
            Object::Real(value) => self.bytes(b'n', &f64::from(*value as f32).to_le_bytes()),
            Object::Name(name) => self.bytes(b'/', name),
            Object::String(text, _) => self.bytes(b'(', text),
            Object::Array(items) => {
                self.count(b'[', items.len());
                for item in items {
                    self.object(item);
                }
            }
            Object::Dictionary(entries) => self.dictionary(entries),
            Object::Stream(stream) => self.stream(stream),
            Object::Reference(id) => self.reference(*id),
        }
    }

    fn dictionary(&mut self, entries: &'a Dictionary) {
        self.entries(entries, &[]);

        // The glyphs of such a font are drawings, which may use any resource of the page.
        let borrows_resources = entries.has(b"CharProcs") && !entries.has(b"Resources");
        if borrows_resources && let Some(resources) = self.page_resources.take() {
            self.object(resources);
        }
    }

    fn stream(&mut self, stream: &'a Stream) {
        let is_form_or_pattern = stream.dict.has(b"BBox") && !stream.dict.has(b"ShadingType");

        if is_form_or_pattern && let Ok(content) = unpacked(stream, "") {
            let own_resources = stream.dict.get(b"Resources").ok();
            self.entries(&stream.dict, &[b"Length", b"Resources"]);
            self.drawing(&content, own_resources.or(self.page_resources));
        } else {
            self.entries(&stream.dict, &[b"Length"]);
            self.bytes(b's', &stream.content);
        }
    }

    fn entries(&mut self, entries: &'a Dictionary, left_out: &[&[u8]]) {
        self.bytes(b'<', &[]);
        for (key, value) in sorted(entries) {
            let is_idle = KEYS_THAT_DO_NOT_DRAW.contains(&key) || TAG_KEYS.contains(&key);
            if !is_idle && !left_out.contains(&key) {
                self.bytes(b'k', key);
                self.object(value);
            }
        }
        self.bytes(b'>', &[]);
    }

    fn reference(&mut self, id: ObjectId) {
        let next = self.order.len();
        let position = *self.order.entry(id).or_insert(next);
        if position == next {
            self.waiting.push(id);
        }
        self.count(b'R', position);
    }

    fn dictionary_at(&self, object: &'a Object) -> Option<&'a Dictionary> {
        let (_, target) = self.document.dereference(object).ok()?;
        target.as_dict().ok()
    }

    fn bytes(&mut self, tag: u8, bytes: &[u8]) {
        self.count(tag, bytes.len());
        self.hash.update(bytes);
    }

    fn count(&mut self, tag: u8, count: usize) {
        self.hash.update(&[tag]);
        self.hash.update(&(count as u64).to_le_bytes());
    }
}

fn sorted(entries: &Dictionary) -> Vec<(&[u8], &Object)> {
    let mut list = Vec::with_capacity(entries.len());
    for (key, value) in entries {
        list.push((key.as_slice(), value));
    }

    list.sort_by_key(|&(key, _)| key);
    list
}

/// All that looks like a name in `content`. One too many, from a string or a picture, does no harm.
fn names_in(content: &[u8]) -> BTreeSet<Vec<u8>> {
    let mut names = BTreeSet::new();

    for rest in content.split(|&byte| byte == b'/').skip(1) {
        let written = rest.iter().take_while(|byte| !DELIMITERS.contains(byte));

        // A name escapes a byte as an address does, but with `#` for `%`.
        let escaped: Vec<u8> = written
            .map(|&byte| if byte == b'#' { b'%' } else { byte })
            .collect();
        names.insert(percent_decode(&escaped).collect());
    }

    names
}
