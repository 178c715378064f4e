//! Just enough reading of Rust to tell which modules a file imports.

use std::collections::{BTreeMap, BTreeSet};

/// The path of a module below the crate's root, such as `["model", "frame", "text"]`.
pub type Module = Vec<String>;

/// Each module of a crate, with its code as a list of words and signs.
pub struct Crate(BTreeMap<Module, Vec<String>>);

impl Crate {
    /// `files` pairs each path below `src/` with its text.
    pub fn new(files: &[(String, String)]) -> Crate {
        let mut modules = BTreeMap::new();
        for (path, text) in files {
            let mut module: Module = path
                .trim_end_matches(".rs")
                .split('/')
                .map(String::from)
                .collect();
            module.retain(|name| name != "mod");

            // Unit tests may use anything, and the crate's root only passes things on.
            if module.iter().any(|name| name == "tests") || module == ["lib"] || module == ["main"]
            {
                continue;
            }
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
            modules.insert(module, tokens(code));
        }
        Crate(modules)
    }

    /// Every pair of a module and another that it imports from.
    pub fn imports(&self) -> BTreeSet<(Module, Module)> {
        let mut imports = BTreeSet::new();
        for (module, tokens) in &self.0 {
            for path in paths(tokens) {
                if let Some(target) = self.resolve(module, &path)
                    && target != *module
                {
                    imports.insert((module.clone(), target));
                }
            }
        }
        imports
    }

    /// Every `impl Type` in a module that does not declare that type.
    pub fn stray_impls(&self) -> Vec<String> {
        let mut strays = Vec::new();
        for (module, tokens) in &self.0 {
            for name in inherent_impls(tokens) {
                let is_declared = tokens
                    .windows(2)
                    .any(|pair| ["struct", "enum"].contains(&pair[0].as_str()) && pair[1] == name);
                if !is_declared {
                    strays.push(format!("{name} in {}", module.join("::")));
                }
            }
        }
        strays
    }

    /// The innermost of our modules that `path` leads through, as seen from the module `from`.
    fn resolve(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut module = from.clone();
        for (position, step) in path.iter().enumerate() {
            match step.as_str() {
                "crate" => module.clear(),
                "self" => {}
                "super" => _ = module.pop(),
                _ => {
                    let child = [&module[..], std::slice::from_ref(step)].concat();
                    if self.0.contains_key(&child) {
                        module = child;
                    } else if position == 0 {
                        return None;
                    } else {
                        break;
                    }
                }
            }
        }
        Some(module)
    }
}

/// The words and signs of `code`, without its comments and the insides of its literals.
fn tokens(code: &str) -> Vec<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();

    while let Some(first) = rest.chars().next() {
        let length = if let Some(skipped) = comment_or_literal(rest) {
            skipped
        } else {
            let length = match first {
                _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
                _ if rest.starts_with("::") => 2,
                _ => first.len_utf8(),
            };
            tokens.push(rest[..length].to_owned());
            length
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the comment, string or quote character that `code` starts with, if it does.
fn comment_or_literal(code: &str) -> Option<usize> {
    let until = |start: usize, end: &str| Some(start + code[start..].find(end)? + end.len());

    if code.starts_with("//") {
        return until(2, "\n").or(Some(code.len()));
    }
    if code.starts_with("'\"'") {
        return Some(3);
    }
    if code.starts_with("r#\"") {
        return until(3, "\"#");
    }
    if code.starts_with("r\"") {
        return until(2, "\"");
    }

    let mut characters = code.strip_prefix('"')?.char_indices();
    while let Some((position, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => return Some(position + 2),
            _ => {}
        }
    }
    None
}

/// Every path with a `::` in it. `a::{b, c}` gives two.
fn paths(tokens: &[String]) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut position = 0;
    while position < tokens.len() {
        if tokens[position] == "(" && tokens[position + 1] == "in" {
            // The path in `pub(in …)` imports nothing.
            position = read_path(tokens, position + 2, Vec::new(), &mut Vec::new());
        } else if tokens.get(position + 1).is_some_and(|next| next == "::") {
            position = read_path(tokens, position, Vec::new(), &mut paths);
        } else {
            position += 1;
        }
    }
    paths
}

/// Adds the paths that go on from `prefix` at `position`, and gives the position after them.
fn read_path(
    tokens: &[String],
    mut position: usize,
    mut prefix: Vec<String>,
    paths: &mut Vec<Vec<String>>,
) -> usize {
    if tokens[position] == "{" {
        position += 1;
        while tokens[position] != "}" {
            position = match tokens[position].as_str() {
                "," => position + 1,
                "as" => position + 2,
                _ => read_path(tokens, position, prefix.clone(), paths),
            };
        }
        return position + 1;
    }

    prefix.push(tokens[position].clone());
    if tokens.get(position + 1).is_some_and(|next| next == "::") {
        return read_path(tokens, position + 2, prefix, paths);
    }
    paths.push(prefix);
    position + 1
}

/// The types that have an `impl` block of their own, as opposed to one for a trait.
fn inherent_impls(tokens: &[String]) -> Vec<&str> {
    let mut names = Vec::new();
    for (position, pair) in tokens.windows(2).enumerate() {
        // Elsewhere, `impl` stands in the type of an argument or a result.
        let starts_item = ["}", ";", "]"].contains(&pair[0].as_str());
        if !starts_item || pair[1] != "impl" {
            continue;
        }

        let heading = tokens[position + 2..].split(|token| token == "{").next();
        let heading = heading.unwrap_or_default();
        if !heading.iter().any(|token| token == "for") {
            names.extend(first_outside_brackets(heading));
        }
    }
    names
}

fn first_outside_brackets(tokens: &[String]) -> Option<&str> {
    let mut depth = 0;
    for token in tokens {
        match token.as_str() {
            "<" => depth += 1,
            ">" => depth -= 1,
            "$" => return None,
            name if depth == 0 => return Some(name),
            _ => {}
        }
    }
    None
}
