//! An encrypted PDF is taken if anyone may print it.

use lopdf::{Document, EncryptionVersion, Object, Permissions};

use super::sample::{Sample, expect_everywhere};
use crate::pixels::RED;
use crate::support::{Desk, assert_says};

fn encrypted(user_password: &str, permissions: Permissions) -> Document {
    let sample = Sample {
        content: "1 0 0 rg 0 0 100 100 re f",
        ..Sample::default()
    };
    let mut pdf = Document::load_mem(&sample.bytes()).unwrap();
    let id = Object::string_literal("0123456789abcdef");
    pdf.trailer.set("ID", vec![id; 2]);

    let encryption = EncryptionVersion::V2 {
        document: &pdf,
        owner_password: "owner",
        user_password,
        key_length: 128,
        permissions,
    };
    pdf.encrypt(&encryption.try_into().unwrap()).unwrap();
    pdf
}

fn desk_with(mut pdf: Document) -> Desk {
    let desk = Desk::new();
    pdf.save(desk.path("a.pdf")).unwrap();
    desk
}

#[test]
fn a_pdf_that_opens_without_a_password_and_allows_printing_is_tiled() {
    let desk = desk_with(encrypted("", Permissions::PRINTABLE));

    expect_everywhere(&desk, "--strict", &[(50.0, 50.0, RED)]);
}

#[test]
fn the_encryption_may_be_described_in_the_trailer_itself() {
    let mut pdf = encrypted("", Permissions::PRINTABLE);
    let description = pdf.get_encrypted().unwrap().clone();
    pdf.trailer.set("Encrypt", description);

    expect_everywhere(&desk_with(pdf), "--strict", &[(50.0, 50.0, RED)]);
}

#[test]
fn a_pdf_that_needs_a_password_is_refused() {
    let errors = desk_with(encrypted("secret", Permissions::all())).fails("tile a.pdf");

    assert_says(&errors, &["a.pdf is encrypted", "needs a password"]);
}

#[test]
fn a_pdf_that_forbids_printing_is_refused() {
    let errors = desk_with(encrypted("", Permissions::COPYABLE)).fails("tile a.pdf");

    assert_says(&errors, &["a.pdf is encrypted", "does not allow printing"]);
}
