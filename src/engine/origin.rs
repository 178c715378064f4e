//! Where a layout comes from: a file, a text or the binary itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::limits;
use crate::design::layout::{Layout, LoadOptions, load_file};
use crate::input::built_in::built_in_layouts;
use crate::input::disk::DiskWorld;
use crate::input::given::GivenFiles;
use crate::input::world::{Bytes, World};

/// What messages call a layout that is given as a text.
const UNNAMED_LAYOUT: &str = "layout.toml";

/// A layout's path, and the world that it and the files that it names are read from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub path: PathBuf,
    pub world: Arc<DiskWorld>,
}

impl Origin {
    pub fn file(path: &Path) -> Origin {
        let folder = path.parent().unwrap_or(Path::new(""));
        Origin {
            path: path.to_owned(),
            world: Arc::new(DiskWorld::on_disk(folder)),
        }
    }

    /// The origin of a layout that has no file, and whose paths start from `folder`.
    pub fn unnamed(folder: &Path) -> Origin {
        Origin {
            path: UNNAMED_LAYOUT.into(),
            world: Arc::new(DiskWorld::on_disk(folder)),
        }
    }

    pub fn built_in(name: &str) -> Result<Origin> {
        let Some(known) = built_in_layouts().find(|known| known.eq_ignore_ascii_case(name)) else {
            return Err(unknown_layout(name));
        };

        Ok(Origin {
            path: format!("{known}.toml").into(),
            world: Arc::new(DiskWorld::built_in()),
        })
    }

    /// A file if there is one of that name, with or without `.toml`, and else a built-in layout.
    pub fn find(name: &Path) -> Result<Origin> {
        for path in [name, &name.with_added_extension("toml")] {
            if path.exists() && !path.is_dir() {
                return Ok(Origin::file(path));
            }
        }

        // A missing file or a folder is taken as it is, since reading it says what is wrong.
        let Some(word) = name.to_str().filter(|name| is_bare_word(name)) else {
            return Ok(Origin::file(name));
        };
        match Origin::built_in(word) {
            Err(_) if name.is_dir() => Ok(Origin::file(name)),
            built_in => built_in,
        }
    }

    /// The same origin, from which no file outside `root` can be read.
    pub fn within(self, root: Option<&Path>) -> Result<Origin> {
        Ok(Origin {
            world: Arc::new(self.world.afresh().within(root)?),
            path: self.path,
        })
    }

    /// The same origin, which has these `files` in the place of the disk.
    pub fn with_given(self, files: GivenFiles) -> Origin {
        Origin {
            world: Arc::new(self.world.afresh().with_given(files)),
            path: self.path,
        }
    }

    /// The same origin, whose layout file holds `text`.
    pub fn with_text(self, text: &str) -> Origin {
        let file = [(self.path.clone(), text.into())];
        Origin {
            world: Arc::new(self.world.afresh().with_unsaved(file.into())),
            path: self.path,
        }
    }

    /// The same origin with nothing read from it yet.
    pub fn afresh(&self) -> Origin {
        Origin {
            path: self.path.clone(),
            world: Arc::new(self.world.afresh()),
        }
    }

    /// Fails for a layout inside the binary.
    pub fn check_is_editable(&self) -> Result<()> {
        if !self.world.is_built_in() {
            return Ok(());
        }
        let name = self.path.file_stem().unwrap_or_default().display();
        let message = "a built-in layout cannot be changed";
        Err(Diagnostic::error(Code::UnwritableOutput, message)
            .hint(format!("`punchboard init {name}` gives you a copy")))
    }

    /// The bytes of the layout file.
    pub fn read(&self) -> Result<Bytes> {
        self.world.read_path(&self.path, &limits::LAYOUT_BYTES)
    }

    pub fn load(&self, options: &LoadOptions) -> Result<Layout, Error> {
        load_file(&self.path, &self.read()?, self.world.clone(), options)
    }

    /// Loads the layout as if its file held `text`.
    pub fn load_text(&self, text: &str, options: &LoadOptions) -> Result<Layout, Error> {
        load_file(&self.path, text.as_bytes(), self.world.clone(), options)
    }
}

/// The world of a file that the command line names: its paths start from the current folder.
pub(crate) fn current_folder() -> DiskWorld {
    DiskWorld::on_disk("")
}

/// Whether `name` has neither an ending nor a folder.
fn is_bare_word(name: &str) -> bool {
    !name.contains(['.', '/', '\\'])
}

fn unknown_layout(name: &str) -> Diagnostic {
    let names: Vec<&str> = built_in_layouts().collect();
    let message = format!("there is no file or built-in layout \"{name}\"");
    Diagnostic::error(Code::MissingFile, message).suggest(name, &names, "built-in layouts")
}
