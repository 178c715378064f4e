//! `compare`: one layout with some values varied.

use std::sync::Arc;

use serde_json::{Value, json};

use super::args::Compare;
use super::{Outcome, summary, terminal};
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Report, Result, Source};
use crate::base::length::{parse_number, rounded};
use crate::base::limits;
use crate::engine::document::Document;
use crate::engine::layout::{Layout, Origin};
use crate::model::page::sheets;
use crate::model::piece::{Piece, components};

/// From `PATH=A,B,C`, where each may be a range `FROM..TO` or `FROM..TO:STEP`.
fn variation(argument: &str) -> Result<(&str, Vec<String>)> {
    let bad = |message: &str| {
        let place = Place::text(
            &Source::argument(format!("--vary {argument}")),
            7..7 + argument.len(),
        );
        Diagnostic::error(Code::BadSetting, message)
            .at(&place)
            .hint("for example: board.main.side=30mm,34mm or board.main.side=30mm..40mm:2.5mm")
    };
    let (path, list) = argument
        .split_once('=')
        .ok_or_else(|| bad("--vary takes a path, = and values"))?;
    let mut values = Vec::new();
    for item in list.split(',').map(str::trim) {
        let Some((from, rest)) = item
            .split_once("..")
            .filter(|(from, _)| from.starts_with(|c: char| c.is_ascii_digit()))
        else {
            values.push(
                Some(item.to_owned())
                    .filter(|item| !item.is_empty())
                    .ok_or_else(|| bad("a value is missing"))?,
            );
            continue;
        };
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let parts = [from, to, step]
            .map(|part| part.split_at(part.find(char::is_alphabetic).unwrap_or(part.len())));
        let mut units = parts
            .iter()
            .map(|(_, unit)| *unit)
            .filter(|unit| !unit.is_empty());
        let unit = units.next().unwrap_or_default();
        match parts.map(|(number, _)| parse_number(number.trim())) {
            [Some(from), Some(to), Some(step)]
                if from <= to && step > 0.0 && units.all(|other| other == unit) =>
            {
                let count = ((to - from) / step + 1e-9).floor() + 1.0;
                limits::VARIANTS.check(count as u64, "this range")?;
                values.extend(
                    (0..count as u32)
                        .map(|n| format!("{}{unit}", rounded(from + step * f64::from(n), 6))),
                );
            }
            _ => return Err(bad("a range runs upward, in one unit")),
        }
    }
    Ok((path, values))
}

fn sheets_of(document: &Document, component: &Arc<str>) -> usize {
    sheets(
        document
            .pages
            .iter()
            .filter(|page| page.components.contains(component)),
    )
}

pub(super) fn compare(args: &Compare) -> Outcome {
    let variations = args
        .vary
        .iter()
        .map(|argument| variation(argument))
        .collect::<Result<Vec<_>>>()?;
    let mut choices: Vec<Vec<&String>> = vec![vec![]];
    for (_, values) in &variations {
        limits::VARIANTS.check(choices.len() * values.len(), "the number of combinations")?;
        choices = choices
            .iter()
            .flat_map(|chosen| {
                values
                    .iter()
                    .map(move |value| [&chosen[..], &[value]].concat())
            })
            .collect();
    }
    let (origin, paths) = (Origin::find(&args.query.layout)?, || {
        variations.iter().map(|(path, _)| *path)
    });
    let build = |values: &Vec<&String>| -> Result<(Layout, Document), Error> {
        let mut options = args.query.options();
        options.settings.extend(
            paths()
                .zip(values)
                .map(|(path, value)| ("--vary", format!("{path}={value}"))),
        );
        let layout = origin.load(&options)?;
        layout.build().map(|document| (layout, document))
    };
    let built = choices.iter().map(build).collect::<Result<Vec<_>, _>>()?;
    // What no value changes is left out, unless that is all.
    let facts = |document: &Document, name: &Arc<str>| {
        (
            document
                .pieces
                .iter()
                .find(|piece| piece.component == *name)
                .map(|piece| piece.size()),
            sheets_of(document, name),
        )
    };
    let varies = |name: &Arc<str>| {
        built
            .iter()
            .any(|(_, document)| facts(document, name) != facts(&built[0].1, name))
    };
    let any_varies = built[0]
        .0
        .chosen()
        .any(|component| varies(component.name()));
    let is_shown = |name: &Arc<str>| !any_varies || varies(name);
    let short = |path: &str| path.rsplit('.').next().unwrap_or(path).to_owned();
    let mut rows: Vec<Vec<String>> = vec![
        paths()
            .map(short)
            .chain(["component", "cell", "size", "sheets"].map(String::from))
            .collect(),
    ];
    let (mut answers, mut samples): (Vec<Value>, Vec<(String, Piece)>) = Default::default();
    for (values, (layout, document)) in choices.iter().zip(&built) {
        for piece in components(&document.pieces)
            .map(|kind| &kind[0])
            .filter(|piece| is_shown(&piece.component))
        {
            let cell = piece
                .cells
                .as_ref()
                .map_or(String::new(), |atlas| atlas.cell_size().to_string());
            let count = sheets_of(document, &piece.component);
            rows.push(
                values
                    .iter()
                    .map(ToString::to_string)
                    .chain([
                        piece.component.to_string(),
                        cell,
                        piece.size().to_string(),
                        count.to_string(),
                    ])
                    .collect(),
            );
            let settings: Vec<String> = paths()
                .zip(values)
                .map(|(path, value)| format!("{} = {value}", short(path)))
                .collect();
            samples.push((
                format!("{}: {}", piece.component, settings.join(", ")),
                piece.clone(),
            ));
        }
        let mut answer = summary::json(layout, &document.pages, document.warnings());
        answer["values"] = paths()
            .zip(values)
            .map(|(path, value)| (path.to_owned(), json!(value)))
            .collect();
        answers.push(answer);
    }
    let mut warnings = Report::default();
    warnings.extend(
        built
            .iter()
            .flat_map(|(_, document)| document.warnings())
            .cloned(),
    );
    terminal::diagnostics(&warnings.into_vec());
    let mut text = terminal::table(&rows);
    if let Some(path) = &args.output {
        super::build::needs_pdf(path, "a comparison")?;
        let layout = &built[0].0;
        let comparison = Document::made(layout, |document, _| {
            samples.sort_by_key(|(_, piece)| {
                layout
                    .chosen()
                    .position(|component| *component.name() == piece.component)
            });
            document.pages = layout.imposer().comparison(&samples)?;
            document.pieces = samples.into_iter().map(|(_, piece)| piece).collect();
            Ok(())
        })?;
        comparison.save(path)?;
        text += &format!(
            "\nWrote {}. Print it at 100% to try pieces on the cells.",
            path.display()
        );
    }
    if args.query.json {
        terminal::json(&answers)
    } else {
        terminal::say(&text)
    }
}
