//! A shop's product by its name, as in "game-crafter:poker".

use super::product::Product;
use super::shop::Shop;
use crate::base::diagnostics::{Code, Diagnostic, Result, nearest};

/// The product that `text` names as `SHOP:PRODUCT`.
pub(crate) fn find_product<'a>(text: &str, shops: &'a [Shop]) -> Result<&'a Product> {
    let Some((shop_name, name)) = text.split_once(':') else {
        let message = format!("\"{text}\" does not say whose product it is");
        return Err(Diagnostic::error(Code::UnknownName, message)
            .hint("write a shop and its product, as in \"game-crafter:poker\""));
    };
    let shop = Shop::find(shops, shop_name.trim())?;

    let wanted = letters_of(name);
    let found = shop.products.iter().find(|product| {
        let letters = letters_of(&product.name);
        wanted == letters || wanted == letters + "deck"
    });
    found.ok_or_else(|| no_such_product(name.trim(), shop))
}

/// "Quad-fold board" and "QuadFoldBoard" are the same name.
fn letters_of(name: &str) -> String {
    name.to_lowercase()
        .replace(|sign: char| !sign.is_alphanumeric(), "")
}

fn no_such_product(name: &str, shop: &Shop) -> Diagnostic {
    let message = format!("we know no product \"{name}\" of {}", shop.name);
    let names = shop.products.iter().map(|product| product.name.as_str());

    let mut error = Diagnostic::error(Code::UnknownName, message);
    if shop.products.is_empty() {
        return error.hint("we know none of its products; give a size instead");
    }
    if let Some(nearest) = nearest(&name.replace("round", "circle"), names) {
        error = error.hint(format!("did you mean \"{nearest}\"?"));
    }
    error.hint(format!(
        "`punchboard list products {}` names those that we know",
        shop.name
    ))
}
