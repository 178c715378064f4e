//! Pictures that outlast their layout, for a program that loads the layout again and again.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use time::OffsetDateTime;

use super::choice::ImageKey;
use super::loaded::Artwork;
use crate::base::diagnostics::Result;
use crate::base::limits::Limit;
use crate::base::parallel::lock;
use crate::input::world::{Bytes, World};

/// The pictures that have been loaded, each with what it was made from.
#[derive(Default)]
pub(crate) struct ImageMemory(Mutex<HashMap<ImageKey, Remembered>>);

#[derive(Clone)]
struct Remembered {
    loaded: LoadedImage,
    /// Its own file and those that it links to.
    files: Vec<StampedFile>,
    /// Tells the fonts that any text in it was set in.
    fonts_id: u64,
}

/// A picture that has been loaded from a file.
#[derive(Clone)]
pub(super) struct LoadedImage {
    pub artwork: Artwork,
    /// The length of the file, if it is a PNG or JPEG.
    pub bitmap_bytes: usize,
}

#[derive(Clone)]
struct StampedFile {
    path: PathBuf,
    stamp: Option<u64>,
}

impl StampedFile {
    fn new(path: &Path, world: &dyn World) -> StampedFile {
        StampedFile {
            path: path.to_owned(),
            stamp: world.stamp(path),
        }
    }

    fn is_unchanged(&self, world: &dyn World) -> bool {
        self.stamp.is_some() && world.stamp(&self.path) == self.stamp
    }
}

impl ImageMemory {
    /// The picture for `key`, unless anything that it was made from has changed.
    pub(super) fn recall(
        &self,
        key: &ImageKey,
        world: &dyn World,
        fonts_id: u64,
    ) -> Option<LoadedImage> {
        let known = lock(&self.0).get(key)?.clone();
        let is_unchanged = known.files.iter().all(|file| file.is_unchanged(world));
        (is_unchanged && known.fonts_id == fonts_id).then_some(known.loaded)
    }

    /// Remembers what `load` makes of the files of `world`.
    pub(super) fn learn(
        &self,
        key: ImageKey,
        world: &dyn World,
        fonts_id: u64,
        load: impl FnOnce(&dyn World) -> Result<LoadedImage>,
    ) -> Result<LoadedImage> {
        // A PDF that is open already is not read for its next page, but still counts.
        let own_file = StampedFile::new(&world.locate(&key.path), world);
        let witness = Witness {
            world,
            files: Mutex::new(vec![own_file]),
        };

        let loaded = load(&witness)?;
        let remembered = Remembered {
            loaded: loaded.clone(),
            files: lock(&witness.files).clone(),
            fonts_id,
        };
        lock(&self.0).insert(key, remembered);
        Ok(loaded)
    }
}

impl fmt::Debug for ImageMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ImageMemory").finish_non_exhaustive()
    }
}

/// A world that notes which files are read through it.
struct Witness<'a> {
    world: &'a dyn World,
    files: Mutex<Vec<StampedFile>>,
}

impl World for Witness<'_> {
    fn locate(&self, written: &str) -> PathBuf {
        self.world.locate(written)
    }

    fn read_path(&self, path: &Path, limit: &Limit) -> Result<Bytes> {
        lock(&self.files).push(StampedFile::new(path, self.world));
        self.world.read_path(path, limit)
    }

    fn now(&self) -> Result<OffsetDateTime> {
        self.world.now()
    }
}
