//! What a PDF for a press says about itself: PDF/X, the output intent, dates and XMP.

use lopdf::{Dictionary, Document, Object, Stream, dictionary, text_string};

use super::compress::compressed_stream;
use super::identity::{Identity, PRODUCER};
use crate::base::color::PressProfile;
use crate::base::diagnostics::Result;
use crate::export::markup::escape_xml;
use crate::input::world::World;
use crate::model::settings::Format;

/// An XMP packet starts with this, by which a reader knows its encoding.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The kind of PDF that a shop takes, and the press that its inks are meant for.
#[derive(Clone)]
pub(crate) struct PressStandard {
    pub format: Format,
    pub profile: PressProfile,
}

impl PressStandard {
    /// The version of PDF that the standard builds on.
    pub(super) fn version(&self) -> &'static str {
        match self.format {
            Format::PdfX1a => "1.4",
            _ => "1.6",
        }
    }

    /// Adds all that the standard asks for to a file's `catalog` and `info`.
    pub(super) fn declare(
        &self,
        pdf: &mut Document,
        catalog: &mut Dictionary,
        info: &mut Dictionary,
        identity: &Identity,
        world: &dyn World,
    ) -> Result<()> {
        let now = Timestamp::now(world)?;
        info.set("CreationDate", now.to_pdf());
        info.set("ModDate", now.to_pdf());
        info.set("Creator", text_string(PRODUCER));
        info.set("Trapped", "False");

        catalog.set("OutputIntents", vec![self.output_intent(pdf)]);

        if self.format != Format::Pdf {
            info.set("GTS_PDFXVersion", text_string(self.format.name()));
        }
        if self.format == Format::PdfX1a {
            info.set("GTS_PDFXConformance", text_string(self.format.name()));
        }
        if self.format == Format::PdfX4 {
            catalog.set("Metadata", pdf.add_object(xmp_stream(identity, &now)));
        }

        Ok(())
    }

    /// Adds the press's profile to `pdf`, and gives the dictionary that names it.
    fn output_intent(&self, pdf: &mut Document) -> Object {
        let four_inks = dictionary! { "N" => 4 };
        let icc = pdf.add_object(compressed_stream(four_inks, &self.profile.icc));

        let mut intent = dictionary! {
            "Type" => "OutputIntent",
            "S" => "GTS_PDFX",
            "OutputConditionIdentifier" => text_string(&self.profile.condition),
            "Info" => text_string(&self.profile.description),
            "DestOutputProfile" => icc,
        };
        if self.profile.condition != PressProfile::UNNAMED {
            intent.set("RegistryName", text_string("http://www.color.org"));
        }
        intent.into()
    }
}

/// A second in UTC, written as 2026-01-31T23:59:59.
struct Timestamp(String);

impl Timestamp {
    fn now(world: &dyn World) -> Result<Timestamp> {
        let now = world.now()?;
        let date = now.date();
        let (hour, minute, second) = now.time().as_hms();

        let text = format!("{date}T{hour:02}:{minute:02}:{second:02}");
        Ok(Timestamp(text))
    }

    fn to_pdf(&self) -> Object {
        let digits = self.0.replace(['-', 'T', ':'], "");
        text_string(&format!("D:{digits}+00'00'"))
    }

    fn to_xmp(&self) -> String {
        format!("{}+00:00", self.0)
    }
}

/// The metadata of PDF/X-4. It stays uncompressed, so that programs that know no PDF can find it.
fn xmp_stream(identity: &Identity, now: &Timestamp) -> Stream {
    let entries = dictionary! { "Type" => "Metadata", "Subtype" => "XML" };
    Stream::new(entries, xmp_packet(identity, now).into())
}

fn xmp_packet(identity: &Identity, now: &Timestamp) -> String {
    let title = escape_xml(identity.title);
    let uuid = identity.uuid();
    let date = now.to_xmp();

    // The odd id is the same in every packet, and is what a program searches a file for.
    format!(
        r#"<?xpacket begin="{BYTE_ORDER_MARK}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdf:Producer>{PRODUCER}</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<xmp:CreatorTool>{PRODUCER}</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>uuid:{uuid}</xmpMM:DocumentID>
<xmpMM:InstanceID>uuid:{uuid}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"#
    )
}
