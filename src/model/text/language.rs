//! The language of a text, and the way that it is written.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::toml::{FromNode, Node, Reader, read_with_serde, schema};

const RIGHT_TO_LEFT_LANGUAGES: [&str; 11] = [
    "ar", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "ug", "ur", "yi",
];
const RIGHT_TO_LEFT_SCRIPTS: [&str; 6] = ["Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"];

// Which side a paragraph starts on. A doc comment here would go into the schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    #[serde(alias = "left-to-right")]
    Ltr,
    #[serde(alias = "right-to-left")]
    Rtl,
}

read_with_serde!(Direction);

/// A language by its code, such as `de` or `pt-BR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Language(pub(super) parley::Language);

impl Language {
    pub fn code(&self) -> &str {
        self.0.as_str()
    }

    /// The code without a script or a region.
    pub fn base_code(&self) -> &str {
        self.0.language()
    }

    pub fn is_right_to_left(self) -> bool {
        match self.0.script() {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
            None => RIGHT_TO_LEFT_LANGUAGES.contains(&self.base_code()),
        }
    }
}

impl FromNode for Language {
    fn from_node(node: &Node, _: &Reader) -> Result<Language, Error> {
        let code = node.text("the code of a language, such as \"de\"")?.trim();
        let is_plain = code
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));

        let language = parley::Language::parse(code).ok().filter(|_| is_plain);
        language.map(Language).ok_or_else(|| {
            let message = format!("\"{code}\" is not the code of a language");
            let hint = "write two or three letters, such as \"de\" for German, or \"pt-BR\"";
            Diagnostic::error(Code::UnknownWord, message)
                .hint(hint)
                .into()
        })
    }
}

schema!(Language, |generator| { "allOf": [generator.subschema_for::<String>()] });
