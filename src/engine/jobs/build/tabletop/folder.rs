//! The folder of pictures, and the URLs by which the saved object finds them.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use crate::engine::output::printout::{DrawArea, Part, PartContents};
use crate::engine::save::FileNames;
use crate::export::png::Canvas;

/// The most pixels that the game takes along either side of a picture.
pub(super) const MOST_PIXELS: f64 = 4096.0;

/// The pictures that have been made so far.
#[derive(Default)]
pub(super) struct PictureFolder {
    parts: Vec<Part>,
    names: FileNames,
    /// The component whose pictures are being added.
    component: Option<Arc<str>>,
}

impl PictureFolder {
    /// Says which component the pictures that follow belong to.
    pub fn begin_component(&mut self, component: &Arc<str>) {
        self.component = Some(component.clone());
    }

    /// Adds a picture and gives its file's name. In the saved object, that name stands for the
    /// picture's URL until the folder's path is known.
    pub fn add(&mut self, name: &str, canvas: Canvas, draw: DrawArea) -> String {
        let file_name = self.names.unique(name) + ".png";
        self.parts.push(Part {
            name: file_name.clone(),
            component: self.component.clone(),
            contents: PartContents::Png { canvas, draw },
        });
        file_name
    }

    /// All files: the pictures, and then the `saved_object`.
    pub fn finish(mut self, title: &str, saved_object: Value) -> Vec<Part> {
        self.parts.push(Part {
            name: self.names.unique(title) + ".json",
            component: None,
            contents: PartContents::Text(Box::new(move |folder| write(&saved_object, folder))),
        });
        self.parts
    }
}

fn write(saved_object: &Value, folder: &Path) -> String {
    // On Windows, a full path starts with \\?\ and has backslashes.
    let folder = folder.to_string_lossy();
    let folder = folder.trim_start_matches(r"\\?\").replace('\\', "/");

    let mut saved_object = saved_object.clone();
    fill_in_urls(&mut saved_object, folder.trim_start_matches('/'));
    format!("{saved_object:#}\n")
}

/// Turns the file name under each key such as `FaceURL` into the URL of that file in `folder`.
fn fill_in_urls(value: &mut Value, folder: &str) {
    match value {
        Value::Array(items) => {
            for item in items {
                fill_in_urls(item, folder);
            }
        }
        Value::Object(entries) => {
            for (key, value) in entries {
                match value {
                    Value::String(name) if key.ends_with("URL") => *name = file_url(folder, name),
                    _ => fill_in_urls(value, folder),
                }
            }
        }
        _ => {}
    }
}

/// The game writes a local address with its spaces and letters as they are.
fn file_url(folder: &str, name: &str) -> String {
    let folder = folder
        .replace('%', "%25")
        .replace('#', "%23")
        .replace('?', "%3F");
    format!("file:///{folder}/{name}")
}
