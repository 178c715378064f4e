//! A folder to work in, the command, and seeded random numbers.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

use crate::reader::Pdf;

pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// A desk with `layout` as `game.toml`.
    pub fn with(layout: &str) -> Desk {
        let desk = Desk::new();
        desk.write("game.toml", layout);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Puts the project's `layouts/` on the desk.
    pub fn copy_layouts(&self) {
        let mut folders = vec![PathBuf::new()];
        while let Some(folder) = folders.pop() {
            for entry in project("layouts")
                .join(&folder)
                .read_dir()
                .unwrap()
                .map(Result::unwrap)
            {
                let name = folder.join(entry.file_name());
                if entry.path().is_dir() {
                    folders.push(name);
                } else {
                    self.write(name.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
                }
            }
        }
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<String> = entries
            .map(|e| e.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `punchboard` with the words of `line`, in which `~` stands for a space inside a word.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_punchboard"));
        command
            .args(line.split_whitespace().map(|word| word.replace('~', " ")))
            .current_dir(self.0.path());
        command.env("SOURCE_DATE_EPOCH", "1700000000");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Standard error of a run that must end with status 1.
    #[track_caller]
    pub fn fails(&self, line: &str) -> String {
        let output = self.run(line);
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {errors}");
        errors
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The codes of the warnings of `info` with these arguments.
    #[track_caller]
    pub fn warnings(&self, arguments: &str) -> Vec<String> {
        let info = self.json(&format!("info {arguments}"));
        list(&info["warnings"])
            .iter()
            .map(|warning| warning["code"].as_str().unwrap().to_owned())
            .collect()
    }

    /// The PDF that `build` writes with these arguments.
    #[track_caller]
    pub fn pdf(&self, arguments: &str) -> Pdf {
        self.ok(&format!("build {arguments} -o out.pdf"));
        Pdf::new(self.read("out.pdf"))
    }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn numbers(value: &Value) -> Vec<f64> {
    list(value)
        .iter()
        .map(|number| number.as_f64().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = actual
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(
        is_near && actual.len() == expected.len(),
        "{actual:?} is not {expected:?}"
    );
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no \"{part}\" in:\n{text}");
    }
}

/// A linear congruential generator, so that a failing case comes back.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn whole(&mut self, low: usize, high: usize) -> usize {
        self.between(low as f64, high as f64 + 1.0) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.whole(0, items.len() - 1)]
    }

    /// The keys of a board of any grid and shape, with cells between the two sizes in millimetres.
    pub fn board(&mut self, small: f64, large: f64) -> String {
        let grid = self.pick(&["'hex'", "'hex'\ntop = 'flat'", "'triangle'", "'square'"]);
        let shapes: &[&str] = if grid == "'square'" {
            &["rectangle"]
        } else {
            &["rectangle", "rhombus", "hexagon", "triangle"]
        };
        let shape = self.pick(shapes);
        let mut counts = match shape {
            "hexagon" | "triangle" => format!("per-side = {}", self.whole(2, 6)),
            _ => format!(
                "rows = {}\ncolumns = {}",
                self.whole(1, 11),
                self.whole(1, 11)
            ),
        };
        if shape == "rectangle" && grid.contains("hex") {
            counts += self.pick(&["\nshift = 'odd'", "\nshift = 'even'"]);
        }
        let (width, height, border) = (
            self.between(small, large),
            self.between(small, large),
            self.pick(&[0, 0, 7]),
        );
        format!(
            "[board.b]\ngrid = {grid}\nshape = '{shape}'\n{counts}\ncell-width = '{width:.2}mm'\n\
             cell-height = '{height:.2}mm'\nborder = '{border}mm'\n"
        )
    }
}
