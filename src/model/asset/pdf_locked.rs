//! Encrypted PDFs that anyone may open and print.

use lopdf::{Document, IncrementalDocument, Object, Permissions};

use super::damaged::damaged;
use super::pdf_file::load_pdf;
use crate::base::diagnostics::{Code, Diagnostic, Result};

/// Opens a PDF for printing. An encrypted one is taken if a viewer would print it without asking
/// for a password.
pub(crate) fn open_printable_pdf(bytes: &[u8], name: &str) -> Result<Document> {
    let mut document = load_pdf(bytes, name)?;

    if let Ok(Object::Dictionary(_)) = document.trailer.get(b"Encrypt") {
        let updated = with_encryption_as_object(bytes, document, name)?;
        document = load_pdf(&updated, name)?;
    }

    // lopdf takes this entry away once the empty password has opened the file.
    if document.trailer.has(b"Encrypt") {
        return Err(needs_password(name));
    }
    if let Some(encryption) = &document.encryption_state
        && !encryption.permissions().contains(Permissions::PRINTABLE)
    {
        return Err(forbids_printing(name));
    }

    Ok(document)
}

/// The file with an update that moves the description of its encryption out of the trailer. lopdf
/// finds it only in an object of its own.
fn with_encryption_as_object(bytes: &[u8], document: Document, name: &str) -> Result<Vec<u8>> {
    let mut file = IncrementalDocument::create_from(bytes.to_vec(), document);

    let update = &mut file.new_document;
    if let Some(encryption) = update.trailer.remove(b"Encrypt") {
        let id = update.add_object(encryption);
        update.trailer.set("Encrypt", id);
    }

    let mut updated = Vec::new();
    file.save_to(&mut updated)
        .map_err(|error| damaged(name, &error))?;
    Ok(updated)
}

fn needs_password(name: &str) -> Diagnostic {
    let message = format!("{name} is encrypted, and needs a password to open");
    Diagnostic::error(Code::EncryptedPdf, message).hint("export it again without a password")
}

fn forbids_printing(name: &str) -> Diagnostic {
    let message = format!("{name} is encrypted, and does not allow printing");
    Diagnostic::error(Code::EncryptedPdf, message)
        .hint("export it again with printing allowed, or ask its maker for such a copy")
}
