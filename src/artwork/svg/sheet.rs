//! The rules in an SVG's `<style>` elements, and the elements that they select.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::css::{self, Declaration};

/// simplecss does not know `:root`, so it is asked for an attribute of this name instead.
const ROOT_ATTRIBUTE: &str = "is-the-root-element";

/// Parts of selectors for what a print never has, such as a pointer over it.
const INTERACTIVE_SELECTORS: [&str; 6] = ["::", ":host", ":hover", ":focus", ":active", ":target"];

/// What a reader may ask of a screen, and paper never has.
const SCREEN_PREFERENCES: [&str; 5] = [
    "(prefers-color-scheme:dark)",
    "(prefers-reduced-motion)",
    "(prefers-reduced-motion:reduce)",
    "(prefers-contrast:more)",
    "(forced-colors:active)",
];

/// Rules within more at-rules than this are not read.
const MAX_NESTING: usize = 16;

/// All the rules of one file, in their order.
#[derive(Default)]
pub(super) struct StyleSheet {
    rules: Vec<Rule>,
}

/// Declarations for the elements that one selector picks.
pub(super) struct Rule {
    selector: String,
    pub declarations: Vec<Declaration>,
    /// The selector or condition that cannot be worked out, if there is one. The rule is then not
    /// applied, and `selector` picks all that it might apply to.
    pub doubt: Option<String>,
}

/// The rules with their selectors parsed, from the weakest to the strongest.
pub(super) struct Matcher<'a>(Vec<(Selector<'a>, &'a Rule)>);

/// Whether the rules within an at-rule hold for a print.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Holds {
    No,
    Perhaps,
    Yes,
}

impl StyleSheet {
    pub fn of(xml: &Document) -> StyleSheet {
        let mut sheet = StyleSheet::default();

        for style in xml.descendants().filter(|node| is_style_sheet(*node)) {
            let text = style_text(style);
            let media = style.attribute("media").unwrap_or("all");
            sheet.add(&format!("@media {media} {{{text}}}"), None, 0);
        }

        sheet
    }

    pub fn matcher(&self) -> Matcher<'_> {
        let mut rules = Vec::new();
        for rule in &self.rules {
            let selector = Selector::parse(&rule.selector).or_else(|| Selector::parse("*"));
            rules.extend(selector.map(|selector| (selector, rule)));
        }

        rules.sort_by_key(|(selector, _)| selector.specificity());
        Matcher(rules)
    }

    fn add(&mut self, text: &str, doubt: Option<&str>, depth: usize) {
        if depth > MAX_NESTING {
            return;
        }

        for statement in css::statements(text) {
            let head = statement.head;
            if head.starts_with('@') {
                match at_rule_holds(&head.to_ascii_lowercase()) {
                    Holds::Yes => self.add(statement.body, doubt, depth + 1),
                    Holds::Perhaps => self.add(statement.body, Some(head), depth + 1),
                    Holds::No => {}
                }
                continue;
            }

            for selector in css::split(head, &[',']) {
                self.add_rule(selector, statement.body, doubt);
            }

            // A rule within a rule is not applied.
            for inner in css::statements(statement.body) {
                if !inner.body.is_empty() {
                    self.add_rule(head, inner.body, Some(inner.head));
                }
            }
        }
    }

    fn add_rule(&mut self, written: &str, body: &str, doubt: Option<&str>) {
        let mut rule = Rule {
            selector: written.replace(":root", &format!("[{ROOT_ATTRIBUTE}]")),
            declarations: css::declarations(body),
            doubt: doubt.map(str::to_owned),
        };

        if Selector::parse(&rule.selector).is_none() {
            let mut interactive = INTERACTIVE_SELECTORS.iter();
            if interactive.any(|part| written.contains(part)) {
                return;
            }

            rule.selector = widened(written);
            rule.doubt = Some(written.to_owned());
        }

        self.rules.push(rule);
    }
}

impl<'a> Matcher<'a> {
    /// The rules for `element`, from the weakest to the strongest.
    pub fn rules_for(&self, element: Node) -> Vec<&'a Rule> {
        self.0
            .iter()
            .filter(|(selector, _)| selector.matches(&Selectable(element)))
            .map(|(_, rule)| *rule)
            .collect()
    }
}

pub(super) fn is_style_sheet(node: Node) -> bool {
    let language = node.attribute("type").unwrap_or_default();
    node.has_tag_name("style") && (language.is_empty() || language.eq_ignore_ascii_case("text/css"))
}

/// The CSS in a `<style>`, without its comments.
pub(super) fn style_text(style: Node) -> String {
    let texts = style.children().filter(Node::is_text);
    let text: String = texts.filter_map(|node| node.text()).collect();

    css::without_comments(&text)
}

/// A simple selector that picks all that `selector` does, and perhaps more.
fn widened(selector: &str) -> String {
    // What is asked of earlier siblings is dropped, and a parent may be any ancestor.
    let runs = css::split(selector, &['+', '~']);
    let last_run = runs.last().copied().unwrap_or_default();

    let mut steps = Vec::new();
    for step in css::split(last_run, &[' ', '\n', '\t', '>']) {
        match step.split([':', '[']).next() {
            Some("") | None => steps.push("*"),
            Some(plain) => steps.push(plain),
        }
    }
    steps.join(" ")
}

fn at_rule_holds(head: &str) -> Holds {
    if let Some(queries) = head.strip_prefix("@media") {
        let answers = css::split(queries, &[',']).into_iter().map(query_holds);
        return answers.max().unwrap_or(Holds::Yes);
    }

    if let Some(condition) = head.strip_prefix("@supports") {
        let is_for_old_browsers = condition.trim_start().starts_with("not");
        return if is_for_old_browsers {
            Holds::No
        } else {
            Holds::Yes
        };
    }

    let may_hold_rules = ["@layer", "@container", "@scope"];
    if may_hold_rules.iter().any(|name| head.starts_with(name)) {
        return Holds::Perhaps;
    }
    Holds::No
}

/// Whether a media query describes white paper.
fn query_holds(query: &str) -> Holds {
    if let Some(opposite) = query.strip_prefix("not ") {
        return match query_holds(opposite.trim_start_matches("not ")) {
            Holds::Yes => Holds::No,
            Holds::Perhaps => Holds::Perhaps,
            Holds::No => Holds::Yes,
        };
    }

    let terms = css::words(query).into_iter();
    let answers = terms.map(|term| match term.replace(' ', "").as_str() {
        "only" | "and" | "all" | "print" | "(prefers-color-scheme:light)" => Holds::Yes,
        "screen" | "speech" => Holds::No,
        term if SCREEN_PREFERENCES.contains(&term) => Holds::No,
        _ => Holds::Perhaps,
    });
    answers.min().unwrap_or(Holds::Yes)
}

/// An element as simplecss looks at it.
struct Selectable<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Selectable)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Selectable)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        if name == ROOT_ATTRIBUTE {
            return self.0.parent_element().is_none();
        }

        let value = self.0.attribute(name);
        value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
