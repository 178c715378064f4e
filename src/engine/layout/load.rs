//! The steps from a file's bytes to a [`Layout`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::keys::{FORMAT, LayoutKeys, Scale};
use super::{Layout, Options};
use crate::artwork::ImageCache;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Report, Result, Source};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::board::Board;
use crate::design::component::Component;
use crate::design::deck::Deck;
use crate::input::built_in;
use crate::input::disk::DiskWorld;
use crate::input::encoding;
use crate::input::toml::FromNode;
use crate::input::toml::{self, Entry, Node, Reader, Setting, Value};
use crate::input::world::World;
use crate::model::piece::PieceKind;
use crate::model::settings::{Backs, Paper, PrintSettings, Shop};

/// Where a layout comes from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub path: PathBuf,
    pub files: Arc<DiskWorld>,
    /// Stands in for the file's contents.
    pub text: Option<String>,
}

impl Origin {
    pub fn file(path: &Path) -> Origin {
        let folder = path.parent().unwrap_or(Path::new(""));
        Origin {
            path: path.to_owned(),
            files: Arc::new(DiskWorld::on_disk(folder)),
            text: None,
        }
    }

    pub fn text(name: &str, text: &str, folder: &Path) -> Origin {
        Origin {
            path: name.into(),
            files: Arc::new(DiskWorld::on_disk(folder)),
            text: Some(text.to_owned()),
        }
    }

    /// A layout that a command wrote for itself. Its lines mean nothing to the user, so no message shows them.
    pub fn made_up(text: &str) -> Origin {
        Origin::text("", text, Path::new(""))
    }

    /// The same place, to be read again.
    pub fn afresh(&self) -> Origin {
        Origin {
            files: Arc::new(self.files.afresh()),
            ..self.clone()
        }
    }

    pub fn built_in(name: &str) -> Result<Origin> {
        let Some(name) =
            built_in::built_in_layouts().find(|known| known.eq_ignore_ascii_case(name))
        else {
            let names: Vec<_> = built_in::built_in_layouts().collect();
            return Err(Diagnostic::error(
                Code::MissingFile,
                format!("there is no file or built-in layout \"{name}\""),
            )
            .suggest(name, &names, "built-in layouts"));
        };
        Ok(Origin {
            path: format!("{name}.toml").into(),
            files: Arc::new(DiskWorld::built_in()),
            text: None,
        })
    }

    /// A file if there is one of that name, with or without `.toml`, and else a built-in layout.
    pub fn find(name: &Path) -> Result<Origin> {
        let with_ending = name.with_added_extension("toml");
        if let Some(path) = [name, &with_ending]
            .into_iter()
            .find(|path| path.exists() && !path.is_dir())
        {
            return Ok(Origin::file(path));
        }
        match name
            .to_str()
            .filter(|name| !name.contains(['.', '/', '\\']))
        {
            Some(word) => Origin::built_in(word).or_else(|e| {
                if name.is_dir() {
                    Ok(Origin::file(name))
                } else {
                    Err(e)
                }
            }),
            None => Ok(Origin::file(name)),
        }
    }

    pub fn load(&self, options: &Options) -> Result<Layout, Error> {
        let mut report = Report::default();
        let layout = self
            .tree(options, &mut report)
            .and_then(|root| self.read(&root, options, &mut report));
        match layout {
            Some(layout) if !report.has_errors() => Ok(Layout {
                warnings: report.into_vec(),
                ..layout
            }),
            _ => Err(report.error()),
        }
    }

    fn source(&self, report: &mut Report) -> Result<Arc<Source>> {
        let name = self.path.display().to_string();
        let bytes = match &self.text {
            Some(text) => text.clone().into_bytes().into(),
            None => self.files.read_path(&self.path, &limits::LAYOUT_BYTES)?,
        };
        if bytes.starts_with(b"%PDF") {
            return Err(Diagnostic::error(Code::Encoding, format!("{name} is a PDF, not a layout"))
                .hint("give the .toml file; for a PDF, there are `punchboard check` and `punchboard tile`"));
        }
        let (text, warning) = encoding::decode(&bytes, &name)?;
        report.extend(warning);
        Ok(Source::file(name, text))
    }

    /// The file's values, with those of the command line laid over them.
    fn tree(&self, options: &Options, report: &mut Report) -> Option<Node> {
        let source = self.source(report);
        let mut root = toml::parse(&report.check(source)?, LayoutKeys::notation(), report)?;
        let settings = options
            .settings
            .iter()
            .map(|(flag, assignment)| Setting::parse(flag, assignment, LayoutKeys::notation()));
        for setting in settings.chain(
            options
                .flags
                .iter()
                .map(|(name, value)| Setting::flag("print", name, value, LayoutKeys::notation())),
        ) {
            root = report
                .check(setting.and_then(|setting| {
                    check_component_exists(&setting, &root).and_then(|()| setting.apply(&root))
                }))
                .unwrap_or(root);
        }
        report.check(check_format(&root))?;
        Some(root)
    }

    fn read(&self, root: &Node, options: &Options, report: &mut Report) -> Option<Layout> {
        let keys: Option<LayoutKeys> = report.check_all(Reader::default().read(root));
        let reader = reader(root, report);
        let printing = printing(root, &reader, report);
        let (mut entries, mut read): (Vec<Entry>, Vec<Component>) = (Vec::new(), Vec::new());
        for (word, kind) in [
            ("board", PieceKind::Board),
            ("deck", PieceKind::Card),
            ("tokens", PieceKind::Token),
        ] {
            for entry in components(root, word, report) {
                if let Some(other) = entries.iter().find(|other| other.key == entry.key) {
                    let twice = Diagnostic::error(
                        Code::DuplicateKey,
                        format!("two components are called \"{}\"", entry.key),
                    );
                    report.add(
                        twice
                            .at(&entry.place)
                            .note(format!("the other is at {}", other.place))
                            .hint("rename one"),
                    );
                }
                read.extend(match kind {
                    PieceKind::Board => Board::read(&entry, &reader, &*self.files, report)
                        .map(|board| Component::Board(board.into())),
                    _ => Deck::read(&entry, kind, &read, &reader, &*self.files, report)
                        .map(|deck| Component::Deck(deck.into())),
                });
                entries.push(entry);
                let cells = |one: &Component| Some(one.as_board()?.cells()?.address_count());
                let all = limits::ALL_CELLS
                    .check(read.iter().filter_map(cells).sum::<usize>(), "this layout");
                report.check(all.map_err(|error| error.at(&entries[entries.len() - 1].place)))?;
            }
        }
        read.sort_by_cached_key(|one| {
            entries
                .iter()
                .find(|entry| entry.key == *one.name())
                .map(|entry| entry.place.line().unwrap_or(usize::MAX))
        });
        if entries.is_empty() && !report.has_errors() {
            report.add(
                Diagnostic::error(Code::EmptyLayout, "this layout has nothing to print")
                    .at(&root.place)
                    .hint("add a [board.NAME], [deck.NAME] or [tokens.NAME] table; `punchboard list` names examples"),
            );
        }
        let names: Vec<&str> = entries.iter().map(|entry| &*entry.key).collect();
        for name in options
            .only
            .iter()
            .filter(|name| !names.contains(&name.as_str()))
        {
            let place = Place::text(
                &Source::argument(format!("--only {name}")),
                7..7 + name.len(),
            );
            let unknown = Diagnostic::error(
                Code::UnknownName,
                format!("the layout has nothing called \"{name}\""),
            );
            let unknown = unknown.at(&place);
            report.add(if name.contains(',') {
                unknown.hint("give --only once for each name")
            } else {
                unknown.suggest(name, &names, "names")
            });
        }
        let fonts = Arc::new(keys.as_ref()?.load_fonts(&*self.files, report));
        let (print, shop) = printing?;
        Some(Layout {
            stem: self
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            title: keys?.title,
            print,
            shop,
            root: root.clone(),
            is_strict: options.is_strict,
            components: read,
            is_draft: options.is_draft,
            reader,
            only: options.only.clone(),
            images: ImageCache::new(self.files.clone(), fonts.clone()),
            fonts,
            files: self.files.clone(),
            warnings: vec![],
        })
    }
}

/// A misspelt name in a setting would start a new component, and the error would be about that.
fn check_component_exists(setting: &Setting, root: &Node) -> Result<()> {
    if let [kind, name, _, ..] = setting.path()
        && matches!(&*kind.value, "board" | "deck" | "tokens")
        && root.get(kind).and_then(|all| all.get(name)).is_none()
    {
        let names: Vec<_> = root
            .get(kind)
            .iter()
            .flat_map(|all| all.entries())
            .map(|e| &e.key)
            .collect();
        return Err(Diagnostic::error(
            Code::UnknownName,
            format!("the layout has no [{}.{}]", kind.value, name.value),
        )
        .at(&name.place)
        .suggest(name, &names, "names"));
    }
    Ok(())
}

/// Before all else, as a newer file's keys would be reported as mistakes.
fn check_format(root: &Node) -> Result<()> {
    let Some(node) = root.get("format") else {
        return Ok(());
    };
    match node.value {
        Value::Integer(1..=FORMAT) => Ok(()),
        Value::Integer(format) if format > FORMAT => Err(Diagnostic::error(
            Code::NewerFormat,
            "this layout was made for a newer punchboard",
        )
        .at(&node.place)
        .note(format!(
            "it has format {format}, and this version reads format {FORMAT}"
        ))
        .hint("update punchboard")),
        _ => Err(node.mismatch("1")),
    }
}

/// A part that is at fault gets a stand-in, so that its uses are not reported as well.
fn reader(root: &Node, report: &mut Report) -> Reader {
    let mut reader = Reader::default();
    if let Some(node) = root.get("scale") {
        let scale: Option<Scale> = report.check_all(reader.read(node));
        let pixel = scale
            .and_then(|scale| report.check(scale.pixel().map_err(|error| error.at(&node.place))));
        reader.pixel = pixel.or(Some(Length::from_mm(1.0)));
    }
    for entry in root.get("colors").map_or(&[][..], Node::entries) {
        let color = report
            .check_all(reader.read(&entry.node))
            .unwrap_or(Color::BLACK);
        Arc::make_mut(&mut reader.colors).insert(entry.key.to_string(), color);
    }
    let icon = |entry: &Entry| Some((entry.key.to_string(), reader.read(&entry.node).ok()?));
    reader.icons = Arc::new(
        root.get("icons")
            .map_or(&[][..], Node::entries)
            .iter()
            .filter_map(icon)
            .collect(),
    );
    let styles = root.get("style").map_or(&[][..], Node::entries);
    reader.styles = Arc::new(
        styles
            .iter()
            .map(|entry| (entry.key.to_string(), entry.node.clone()))
            .collect(),
    );
    reader
}

/// How to print, and for which shop. For a shop, only the command line's print settings count.
fn printing(
    root: &Node,
    reader: &Reader,
    report: &mut Report,
) -> Option<(PrintSettings, Option<Shop>)> {
    let table = root
        .get("print")
        .cloned()
        .unwrap_or_else(|| Node::table(vec![], &root.place));
    let print: PrintSettings = report.check_all(reader.read(&table))?;
    let name = print
        .shop
        .as_ref()
        .filter(|name| toml::normalize(name) != "home");
    if name.is_none() && root.get("shop").is_none() {
        return Some((print, None));
    }
    let shops = Shop::all(root.get("shop").map_or(&[], Node::entries), reader, report);
    let Some(name) = name.filter(|_| !report.has_errors()) else {
        return Some((print, None));
    };
    let shop = report.check(Shop::find(&shops, name).map_err(|error| error.at(&name.place)))?;
    let flags = table.retaining(|entry| entry.node.place.file().is_none());
    let print: PrintSettings = report.check_all(reader.read(&flags))?;
    let is_imposed =
        shop.format.is_pdf() && print.given_paper().is_some_and(|paper| paper != Paper::Fit);
    let for_press: &[&str] = if shop.format.is_pdf() {
        &["marks", "die-line", "paper"]
    } else {
        &[]
    };
    let is_used = |entry: &&Entry| {
        is_imposed && &*entry.key != "ink"
            || ["for"]
                .iter()
                .chain(for_press)
                .any(|key| **key == *entry.key)
            || &*entry.key == "backs" && print.backs == Backs::None
    };
    for entry in flags.entries().iter().filter(|entry| !is_used(entry)) {
        let idle = Diagnostic::warning(
            Code::IdleFlag,
            format!(
                "{} changes nothing in the files for {}",
                entry.key, shop.name
            ),
        );
        report.add(
            idle.at(&entry.node.place)
                .hint("leave it out; with --paper, a PDF for a shop is laid out on sheets"),
        );
    }
    Some((print, Some(shop.clone())))
}

/// The tables `[kind.NAME]`, each with what it extends.
fn components(root: &Node, kind: &str, report: &mut Report) -> Vec<Entry> {
    let entries = root.get(kind).map_or(&[][..], Node::entries);
    if report
        .check(
            limits::NAMED
                .check(entries.len(), "this layout")
                .map_err(|error| error.at(&root.place)),
        )
        .is_none()
    {
        return vec![];
    }
    if let Some(stray) = entries.iter().find(|entry| !entry.node.is_table()) {
        let is_list = stray
            .node
            .as_list()
            .is_some_and(|items| items.iter().all(Node::is_table));
        report.add(if is_list {
            stray.node.mismatch("a table")
        } else {
            Diagnostic::error(Code::MissingName, format!("this [{kind}] needs a name"))
                .at(&stray.place)
                .hint(format!("write its header as [{kind}.main]"))
        });
        return vec![];
    }
    toml::resolve_extends(
        kind,
        entries,
        ((LayoutKeys::notation().under)(kind).under)(""),
        report,
    )
}
