//! Elements are added, copied, reordered and deleted with their comments, in any style of list.

use serde_json::{Value, json};

use super::server::{Server, front};

fn arrange(number: usize, how: &str) -> Value {
    json!({ "do": "arrange", "face": front(), "id": format!("deck.d.front.{number}"), "how": how })
}

/// In both texts, each of A, B and C stands for the keys of an element.
fn assert_becomes(before: &str, edit: Value, after: &str) {
    let spelt_out = |text: &str| {
        let kinds = [("A", "rect"), ("B", "ellipse"), ("C", "group")];
        let replace = |text: String, (letter, kind): (&str, &str)| {
            text.replace(letter, &format!("kind = '{kind}'"))
        };
        format!(
            "[deck.d]\n{}",
            kinds.into_iter().fold(text.to_owned(), replace)
        )
    };
    let server = Server::of(&spelt_out(before));
    server.edit(edit);
    assert_eq!(server.save(), spelt_out(after));
}

#[test]
fn a_list_on_one_line_stays_on_it() {
    let list = "front = [{ A }, { B }] # all\n";
    assert_becomes(list, arrange(1, "later"), "front = [{ B }, { A }] # all\n");
    assert_becomes(
        list,
        arrange(1, "copy"),
        "front = [{ A }, { A }, { B }] # all\n",
    );
    assert_becomes(list, arrange(1, "delete"), "front = [{ B }] # all\n");
    assert_becomes(list, arrange(2, "delete"), "front = [{ A }] # all\n");
    assert_becomes("front = [{ A }]\n", arrange(1, "delete"), "front = []\n");
}

#[test]
fn comments_in_brackets_go_with_their_elements_unless_they_stand_apart() {
    let list = "front = [ # top\n  # apart\n\n  # of a\n  { A }, # by a\n  { B } # by b\n]\n";
    assert_becomes(
        list,
        arrange(2, "earlier"),
        "front = [ # top\n  # apart\n\n  { B }, # by b\n  # of a\n  { A } # by a\n]\n",
    );
    assert_becomes(
        list,
        arrange(1, "delete"),
        "front = [ # top\n  # apart\n\n  { B } # by b\n]\n",
    );
    assert_becomes(
        list,
        arrange(2, "delete"),
        "front = [ # top\n  # apart\n\n  # of a\n  { A } # by a\n]\n",
    );
    assert_becomes(
        list,
        arrange(2, "copy"),
        &list.replace("{ B } # by b", "{ B }, # by b\n  { B }"),
    );
    assert_becomes(
        "front = [{ A }, # by a\n  { B }]\n",
        arrange(1, "later"),
        "front = [{ B },\n  { A } # by a\n]\n",
    );
}

#[test]
fn tables_under_headers_move_with_all_that_is_inside_them() {
    let rect = "\n# of a\n[[deck.d.front]]\nA # by a\n";
    let group = "\n[[deck.d.front]]\nC\n\n[[deck.d.front.draw]]\nB\n";
    let end = "\n[print]\npaper = 'fit'\n";
    let list = [rect, group, end].concat();

    assert_becomes(&list, arrange(1, "later"), &[group, rect, end].concat());
    assert_becomes(
        &list,
        arrange(2, "copy"),
        &[rect, group, group, end].concat(),
    );
    assert_becomes(&list, arrange(2, "delete"), &[rect, end].concat());
    assert_becomes(
        &format!("\n# apart\n{rect}{group}"),
        arrange(1, "delete"),
        &format!("\n# apart\n{group}"),
    );
    assert_becomes(rect, arrange(1, "delete"), "front = []\n");
}

#[test]
fn a_new_element_is_written_in_the_style_and_the_unit_of_the_others() {
    let add = json!({ "do": "add", "face": front(), "kind": "line" });
    let before = "size = '5in'\n\n[[deck.d.front]]\nA\nx = '1in'\n";
    let line = "\n[[deck.d.front]]\nkind = \"line\"\nfrom = [\"1in\", \"2.5in\"]\nto = [\"4in\", \"2.5in\"]\n";
    assert_becomes(before, add.clone(), &format!("{before}{line}"));

    let line = r#"{ kind = "line", from = ["10mm", "25mm"], to = ["40mm", "25mm"] }"#;
    assert_becomes(
        "size = '5cm'\n",
        add,
        &format!("size = '5cm'\nfront = [\n  {line},\n]\n"),
    );
}
