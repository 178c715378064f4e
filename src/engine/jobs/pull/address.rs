//! From a link as people copy it to the address that gives the data.

use crate::base::diagnostics::{Code, Diagnostic, Result};

/// What the path of every Google Sheet has.
const SHEETS: &str = "/spreadsheets/";

/// The address to ask for a data file with this `ending`, such as `csv`.
pub(super) fn download_address(link: &str, ending: &str) -> Result<String> {
    let link = with_scheme(link.trim())?.replace(' ', "%20");
    let (before_fragment, fragment) = link.split_once('#').unwrap_or((&link, ""));
    let (path, query) = before_fragment
        .split_once('?')
        .unwrap_or((before_fragment, ""));
    let Some(sheet) = SheetLink::parse(path) else {
        return Ok(before_fragment.to_owned());
    };

    // The fragment follows the tab that is open, while the query keeps the one that was opened first.
    let tab = parameter(fragment, "gid").or_else(|| parameter(query, "gid"));
    if tab.is_none() && parameter(query, "sheet").is_some() {
        return Err(tab_by_name());
    }
    let format = if matches!(ending, "xlsx" | "ods" | "tsv") {
        ending
    } else {
        "csv"
    };
    // A workbook holds all the tabs.
    let tab = tab.filter(|_| matches!(format, "csv" | "tsv"));

    let SheetLink {
        site,
        id,
        is_published,
    } = sheet;
    Ok(match (is_published, tab) {
        (true, Some(tab)) => {
            format!("{site}{SHEETS}d/e/{id}/pub?gid={tab}&single=true&output={format}")
        }
        (true, None) => format!("{site}{SHEETS}d/e/{id}/pub?output={format}"),
        (false, Some(tab)) => format!("{site}{SHEETS}d/{id}/export?format={format}&gid={tab}"),
        (false, None) => format!("{site}{SHEETS}d/{id}/export?format={format}"),
    })
}

/// The parts of a Google Sheet's link.
struct SheetLink<'a> {
    /// The scheme and host, with the folder of an organisation if there is one.
    site: &'a str,
    id: &'a str,
    /// Whether it is published to the web, and not just shared.
    is_published: bool,
}

impl SheetLink<'_> {
    fn parse(path: &str) -> Option<SheetLink<'_>> {
        let (site, rest) = path.split_once(SHEETS)?;
        let steps: Vec<&str> = rest.split('/').collect();
        // Someone with several accounts has the number of one in each link.
        let steps = match &steps[..] {
            ["u", _, rest @ ..] => rest,
            all => all,
        };
        match *steps {
            ["d", "e", id, ..] => Some(SheetLink {
                site,
                id,
                is_published: true,
            }),
            ["d", id, ..] => Some(SheetLink {
                site,
                id,
                is_published: false,
            }),
            _ => None,
        }
    }
}

fn parameter<'a>(parameters: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = parameters
        .split(['&', '?', ';'])
        .filter_map(|pair| pair.split_once('='));
    pairs
        .find(|(key, value)| *key == name && !value.is_empty())
        .map(|(_, value)| value)
}

/// Browsers leave `https://` out of the address that they show.
fn with_scheme(link: &str) -> Result<String> {
    match link.split_once("://") {
        Some((scheme, rest)) if matches!(&*scheme.to_lowercase(), "http" | "https") => {
            Ok(format!("{}://{rest}", scheme.to_lowercase()))
        }
        None if link
            .split_once('/')
            .is_some_and(|(host, _)| host.trim_matches('.').contains('.')) =>
        {
            Ok(format!("https://{link}"))
        }
        _ => Err(Diagnostic::error(
            Code::BadSource,
            format!("\"{link}\" is no address on the web"),
        )
        .hint("copy the whole link, which starts with https://")),
    }
}

fn tab_by_name() -> Diagnostic {
    Diagnostic::error(
        Code::BadSource,
        "this link names its tab in a way that loses cells",
    )
    .hint("open that tab in the browser, and copy the address, which ends in gid= and a number")
}

#[cfg(test)]
mod tests {
    use super::download_address;

    #[test]
    fn links_as_people_copy_them_lead_to_the_data() {
        let site = "https://sheets.example/spreadsheets";
        for (link, ending, address) in [
            ("d/ID/edit?usp=sharing", "csv", "d/ID/export?format=csv"),
            ("d/ID/edit#gid=7", "csv", "d/ID/export?format=csv&gid=7"),
            (
                "d/ID/edit?gid=0#gid=7&range=A1",
                "csv",
                "d/ID/export?format=csv&gid=7",
            ),
            (
                "u/1/d/ID/htmlview?gid=3",
                "txt",
                "d/ID/export?format=csv&gid=3",
            ),
            ("d/ID", "tsv", "d/ID/export?format=tsv"),
            ("d/ID/edit#gid=7", "xlsx", "d/ID/export?format=xlsx"),
            (
                "d/ID/gviz/tq?tqx=out:csv&gid=5",
                "csv",
                "d/ID/export?format=csv&gid=5",
            ),
            ("d/e/2PACX/pubhtml", "csv", "d/e/2PACX/pub?output=csv"),
            (
                "d/e/2PACX/pubhtml?gid=9&single=true",
                "csv",
                "d/e/2PACX/pub?gid=9&single=true&output=csv",
            ),
        ] {
            assert_eq!(
                download_address(&format!(" {site}/{link}\n"), ending).unwrap(),
                format!("{site}/{address}")
            );
        }
    }

    #[test]
    fn other_addresses_are_kept() {
        assert_eq!(
            download_address("data.example/my cards.csv?v=2#top", "csv").unwrap(),
            "https://data.example/my%20cards.csv?v=2"
        );
    }

    #[test]
    fn what_is_no_web_address_is_refused() {
        for link in [
            "",
            "cards.csv",
            "../cards.csv",
            "file:///cards.csv",
            "https://s.example/spreadsheets/d/ID/gviz/tq?sheet=Spells",
        ] {
            assert_eq!(
                download_address(link, "csv").unwrap_err().code(),
                "bad-source",
                "{link}"
            );
        }
    }
}
