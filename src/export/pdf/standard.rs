//! What a PDF for a press says about itself: PDF/X, the output intent, dates and XMP.

use lopdf::{Dictionary, Document, Stream, dictionary, text_string};

use super::deflated;
use crate::base::color::PressProfile;
use crate::base::diagnostics::Result;
use crate::export::svg::escape;
use crate::input::world::World;
use crate::model::settings::Format;

#[derive(Clone)]
pub(crate) struct PressStandard {
    pub format: Format,
    pub profile: PressProfile,
}

impl PressStandard {
    pub(super) fn version(&self) -> &'static str {
        if self.format == Format::PdfX1a {
            "1.4"
        } else {
            "1.6"
        }
    }

    /// `id` is the file's identity.
    pub(super) fn declare(
        &self,
        pdf: &mut Document,
        catalog: &mut Dictionary,
        info: &mut Dictionary,
        title: &str,
        id: u128,
        world: &dyn World,
    ) -> Result<()> {
        let now = world.now()?;
        let (date, (hour, minute, second)) = (now.date(), now.time().as_hms());
        let now = format!("{date}T{hour:02}:{minute:02}:{second:02}");
        let stamp = format!("D:{}+00'00'", now.replace(['-', 'T', ':'], ""));
        for (key, value) in [
            ("CreationDate", stamp.as_str()),
            ("ModDate", &stamp),
            ("Creator", super::finish::PRODUCER),
        ] {
            info.set(key, text_string(value));
        }
        info.set("Trapped", "False");
        let intent = dictionary! {
            "Type" => "OutputIntent",
            "S" => "GTS_PDFX",
            "OutputConditionIdentifier" => text_string(&self.profile.condition),
            "RegistryName" => text_string("http://www.color.org"),
            "Info" => text_string(&self.profile.description),
            "DestOutputProfile" => pdf.add_object(deflated(dictionary! { "N" => 4 }, &self.profile.icc)),
        };
        catalog.set("OutputIntents", vec![intent.into()]);
        if self.format != Format::Pdf {
            info.set("GTS_PDFXVersion", text_string(self.format.name()));
        }
        if self.format == Format::PdfX1a {
            info.set("GTS_PDFXConformance", text_string(self.format.name()));
        }
        if self.format == Format::PdfX4 {
            let packet = xmp(title, &format!("{now}+00:00"), id);
            catalog.set(
                "Metadata",
                pdf.add_object(Stream::new(
                    dictionary! { "Type" => "Metadata", "Subtype" => "XML" },
                    packet.into(),
                )),
            );
        }
        Ok(())
    }
}

fn xmp(title: &str, date: &str, id: u128) -> String {
    let (title, tool, hex) = (escape(title), super::finish::PRODUCER, format!("{id:032x}"));
    let uuid = [
        &hex[..8],
        &hex[8..12],
        &hex[12..16],
        &hex[16..20],
        &hex[20..],
    ]
    .join("-");
    format!(
        r#"<?xpacket begin="{}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdf:Producer>{tool}</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<xmp:CreatorTool>{tool}</xmp:CreatorTool>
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
<?xpacket end="w"?>"#,
        '\u{feff}'
    )
}
