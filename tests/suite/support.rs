//! A folder to work in, the command, and ways to check what it answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::reader::{Page, Pdf};

/// A temporary folder in which the command runs.
pub struct Desk(TempDir);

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

    /// Writes a file, and makes its folder if need be.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn read_pdf(&self, name: &str) -> Pdf {
        Pdf::new(self.read(name))
    }

    /// Puts the project's `layouts/` on the desk.
    pub fn copy_layouts(&self) {
        self.copy_from("layouts");
    }

    /// Puts all that a folder of the project holds on the desk.
    pub fn copy_from(&self, folder: &str) {
        copy_folder(&project(folder), self.0.path());
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in self.path(folder).read_dir().unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }

        names.sort();
        names
    }

    /// The number of the first line of `game.toml` that holds `words`.
    #[track_caller]
    pub fn line_of(&self, words: &str) -> usize {
        let layout = self.read_text("game.toml");
        let index = layout.lines().position(|line| line.contains(words));
        index.unwrap() + 1
    }

    /// How a message points at the first line of `game.toml` that holds `words`.
    #[track_caller]
    pub fn place_of(&self, words: &str) -> String {
        format!("game.toml:{}", self.line_of(words))
    }

    /// `punchboard` with the words of `line`, in which `~` stands for a space inside a word.
    pub fn command(&self, line: &str) -> Command {
        let words = line.split_whitespace().map(|word| word.replace('~', " "));

        let mut command = Command::new(env!("CARGO_BIN_EXE_punchboard"));
        command.args(words);
        command.current_dir(self.0.path());
        command.env("SOURCE_DATE_EPOCH", "1700000000");
        command.env("NO_PROXY", "127.0.0.1");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        let errors = String::from_utf8_lossy(&output.stderr);

        assert!(output.status.success(), "{line}: {errors}");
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

    /// The answer of a run with `--json` that must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The answer of a run with `--json` that must end with status 1.
    #[track_caller]
    pub fn failure_json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));

        assert_eq!(output.status.code(), Some(1), "{line}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The codes of the warnings of `info` with these arguments.
    #[track_caller]
    pub fn warnings(&self, arguments: &str) -> Vec<String> {
        let info = self.json(&format!("info {arguments}"));
        texts_of(&info["warnings"], "code")
    }

    /// The PDF that `build` writes with these arguments.
    #[track_caller]
    pub fn pdf(&self, arguments: &str) -> Pdf {
        self.ok(&format!("build {arguments} -o out.pdf"));
        self.read_pdf("out.pdf")
    }

    /// The first page that `build` writes with these arguments.
    #[track_caller]
    pub fn first_page(&self, arguments: &str) -> Page {
        self.pdf(arguments).pages.remove(0)
    }

    /// The first piece, on a page of its own without marks.
    #[track_caller]
    pub fn first_piece(&self, arguments: &str) -> Page {
        self.first_page(&format!("{arguments} --paper fit --marks none"))
    }
}

fn copy_folder(source: &Path, target: &Path) {
    fs::create_dir_all(target).unwrap();

    for entry in source.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let copy = target.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_folder(&path, &copy);
        } else {
            fs::write(copy, fs::read(path).unwrap()).unwrap();
        }
    }
}

/// Where a file of the repository is.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of a file, with the same line endings however Git checked it out.
pub fn read_text(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(number).collect()
}

/// The text that each of a list of `objects` has under `key`.
pub fn texts_of(objects: &Value, key: &str) -> Vec<String> {
    let texts = list(objects).iter().map(|object| string(&object[key]));
    texts.map(String::from).collect()
}

/// The width and height in millimetres of the first component in an answer.
pub fn component_size(answer: &Value) -> [f64; 2] {
    let component = &answer["components"][0];
    [
        number(&component["width_mm"]),
        number(&component["height_mm"]),
    ]
}

/// Checks that each number is within `tolerance` of its counterpart.
#[track_caller]
pub fn assert_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    let mut pairs = actual.iter().zip(expected);
    let is_near = pairs.all(|(a, b)| (a - b).abs() <= tolerance);

    assert!(
        is_near && actual.len() == expected.len(),
        "{actual:?} is not {expected:?}"
    );
}

/// Checks that one number is within `tolerance` of another.
#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert_near(&[actual], &[expected], tolerance);
}

/// Checks that `text` holds each of `parts`.
#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no \"{part}\" in:\n{text}");
    }
}
