//! The JSON Schema of types that read themselves, which editors use to complete a layout.

/// Gives a type its schema. The JSON may use the generator to refer to the schemas of other types.
macro_rules! schema {
    ($type:ident $(<$parameter:ident>)?, |$generator:pat_param| $json:tt) => {
        impl $(<$parameter: schemars::JsonSchema>)? schemars::JsonSchema for $type $(<$parameter>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($json)
            }
        }
    };
}

pub(crate) use schema;
