//! `check`.

use kurbo::Rect;
use serde_json::{Value, json};

use super::args::Check;
use super::{Outcome, summary, terminal};
use crate::base::diagnostics::{Error, Report, counted, listed};
use crate::base::length::{Size, rounded};
use crate::base::limits;
use crate::engine::layout::{Options, Origin};
use crate::input::disk;
use crate::input::toml::Reader;
use crate::model::settings::Shop;
use crate::press::preflight::file::{self, Facts};

pub(super) fn check(args: &Check) -> Outcome {
    let (mut report, name) = (Report::default(), args.file.display().to_string());
    let shops = match &args.layout {
        Some(layout) => Origin::find(layout)?.load(&Options::new())?.shops(),
        None => Shop::all(&[], &Reader::default(), &mut report),
    };
    let shop = args
        .shop
        .as_deref()
        .map(|name| Shop::find(&shops, name))
        .transpose()?;
    let facts = file::check(
        &disk::read(&args.file, &limits::PDF_BYTES)?,
        &name,
        shop,
        &mut report,
    )?;
    let (all, is_passed) = (report.error(), report.conclude(args.strict).is_ok());
    terminal::diagnostics(all.diagnostics());
    if args.json {
        let mut answer = as_json(&facts);
        answer
            .as_object_mut()
            .into_iter()
            .zip(summary::failure(&all).as_object())
            .for_each(|(answer, more)| answer.extend(more.clone()));
        answer["passed"] = is_passed.into();
        terminal::json(&answer)?;
    } else {
        terminal::say(&format!(
            "{}\n{name} {}.",
            as_text(&facts),
            if is_passed {
                "passes these checks"
            } else {
                "fails"
            }
        ))?;
    }
    if is_passed {
        Ok(())
    } else {
        Err(Error::reported())
    }
}

fn as_text(facts: &Facts) -> String {
    let or_none = |text: String| {
        if text.is_empty() {
            "none".to_owned()
        } else {
            text
        }
    };
    let claim = facts
        .claim
        .as_ref()
        .map_or(String::new(), |claim| format!(", and claims {claim}"));
    let mut rows = vec![vec![
        "Version".to_owned(),
        format!("PDF {}{claim}", facts.version),
    ]];
    let mut kinds: Vec<(String, usize)> = Vec::new();
    for boxes in &facts.pages {
        let named = [("trim", boxes.trim), ("bleed", boxes.bleed)].map(|(name, own)| {
            own.map_or(String::new(), |own| {
                format!(", {name} {}", Size::from_rect(own))
            })
        });
        let kind = format!("{}{}", Size::from_rect(boxes.media), named.concat());
        match kinds.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, count)) => *count += 1,
            None => kinds.push((kind, 1)),
        }
    }
    rows.extend(
        kinds
            .into_iter()
            .map(|(kind, count)| vec![counted(count, "page"), kind]),
    );
    let fonts = facts.fonts.iter().map(|(name, is_embedded)| {
        format!(
            "{name}{}",
            if *is_embedded { "" } else { " (not embedded)" }
        )
    });
    let lowest = |(ppi, page): (f64, usize)| {
        format!(
            "{}, the coarsest with {ppi:.0} pixels to the inch, on page {page}",
            facts.images
        )
    };
    let lines = [
        ("Fonts", listed(fonts, "and")),
        ("Colour spaces", listed(facts.spaces.keys(), "and")),
        ("Spot colours", listed(&facts.spots, "and")),
        ("Images", facts.lowest_ppi.map(lowest).unwrap_or_default()),
        (
            "Most CMYK ink",
            facts
                .peak_ink
                .map(|(ink, page)| format!("{ink:.0}%, on page {page}"))
                .unwrap_or_default(),
        ),
    ];
    rows.extend(lines.map(|(name, value)| vec![name.to_owned(), or_none(value)]));
    terminal::table(&rows)
}

fn as_json(facts: &Facts) -> Value {
    let page = |boxes: &file::Boxes| {
        let media = boxes.media;
        let placed = |own: Option<Rect>| {
            own.map(|own| {
                [
                    own.x0 - media.x0,
                    media.y1 - own.y1,
                    own.width(),
                    own.height(),
                ]
                .map(|mm| rounded(mm, 3))
            })
        };
        json!({ "size_mm": [rounded(media.width(), 3), rounded(media.height(), 3)], "trim_mm": placed(boxes.trim), "bleed_mm": placed(boxes.bleed) })
    };
    json!({
        "version": facts.version,
        "standard": facts.claim,
        "pages": facts.pages.iter().map(page).collect::<Value>(),
        "fonts": facts.fonts.iter().map(|(name, is_embedded)| json!({ "name": name, "embedded": is_embedded })).collect::<Value>(),
        "color_spaces": facts.spaces.keys().collect::<Vec<_>>(),
        "spot_colors": facts.spots,
        "images": facts.images,
        "lowest_ppi": facts.lowest_ppi.map(|(ppi, _)| rounded(ppi, 1)),
        "peak_ink_percent": facts.peak_ink.map(|(ink, _)| rounded(ink.into(), 1)),
    })
}
