//! Forms and images, encoded on all cores and then added to the file in order.

use lopdf::{Document, Object, ObjectId, Stream, dictionary};

use super::registry::{FormKind, PendingXObject, Registry, XObjectSource};
use super::scratch::DetachedObject;
use super::values::rectangle;
use super::{content, images};
use crate::base::diagnostics::Result;
use crate::base::length::Length;
use crate::base::parallel;
use crate::model::frame::Frame;

/// Encodes `xobjects`, and stores each in `pdf` under its number.
pub(super) fn add(
    xobjects: &[PendingXObject],
    registry: &Registry,
    pdf: &mut Document,
) -> Result<()> {
    // One picture can take seconds, so threads are worth starting at once.
    if xobjects.iter().any(is_image) {
        parallel::start();
    }
    let results = parallel::map(xobjects, |xobject| encode(&xobject.source, registry));

    for (xobject, encoded) in xobjects.iter().zip(results) {
        let object = match encoded? {
            EncodedXObject::Form(form) => Object::Stream(form),
            EncodedXObject::Image { image, profile } => attach_image(image, profile, pdf),
        };
        pdf.objects.insert(xobject.id, object);
    }
    Ok(())
}

fn is_image(xobject: &PendingXObject) -> bool {
    matches!(xobject.source, XObjectSource::Image { .. })
}

/// A form or image that has been made without touching the file.
enum EncodedXObject {
    Form(Stream),
    Image {
        image: DetachedObject,
        /// The object in the file that holds its colour profile.
        profile: Option<ObjectId>,
    },
}

fn encode(source: &XObjectSource, registry: &Registry) -> Result<EncodedXObject> {
    match source {
        XObjectSource::Form { frame, kind } => {
            let form = encode_form(frame, *kind, registry)?;
            Ok(EncodedXObject::Form(form))
        }
        XObjectSource::Image { bitmap, profile } => Ok(EncodedXObject::Image {
            image: images::encode(bitmap)?,
            profile: *profile,
        }),
    }
}

fn encode_form(frame: &Frame, kind: FormKind, registry: &Registry) -> Result<Stream> {
    // A form keeps the origin of its frame.
    let height = Length::ZERO;
    let content = content::encode(frame, height, registry)?;
    let bounds = frame.bounds().unwrap_or_default().expand();

    let mut form = content.stream;
    form.dict.set("Subtype", "Form");
    form.dict.set("BBox", rectangle(bounds, height));
    form.dict.set("Resources", content.resources);

    if kind == FormKind::TransparencyGroup {
        let mut group = dictionary! { "S" => "Transparency" };
        if registry.setup().is_for_press() {
            group.set("CS", "DeviceCMYK");
        }
        form.dict.set("Group", group);
    }

    Ok(form)
}

fn attach_image(image: DetachedObject, profile: Option<ObjectId>, pdf: &mut Document) -> Object {
    let mut object = image.attach(pdf);

    if let Some(profile) = profile
        && let Object::Stream(stream) = &mut object
    {
        let color_space = vec!["ICCBased".into(), profile.into()];
        stream.dict.set("ColorSpace", color_space);
    }
    object
}
