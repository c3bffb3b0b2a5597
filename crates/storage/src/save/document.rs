//! A JSON object that carries its own checksum.

use serde_json::{Map, Value};

use crate::text;

const CHECKSUM: &str = "checksum";

/// The member that holds the id of the file that the save was written to. A mismatch shows that the
/// save is a copy or a restored backup.
pub(super) const FILE_ID: &str = "fileId";

/// An object as indented JSON, with its checksum as the last member.
pub(super) fn seal(mut json: Value) -> Vec<u8> {
    json[CHECKSUM] = checksum(&canonical(json.clone())).into();
    format!("{json:#}\n").into_bytes()
}

/// A document that has been read.
pub(super) struct Document {
    /// The object in canonical form, without its checksum.
    pub members: Map<String, Value>,
    /// Whether it had a checksum. If so a release of the game wrote it, and otherwise a person did.
    pub is_sealed: bool,
}

/// Parses a document and verifies its checksum. One without a checksum is accepted.
pub(super) fn open(bytes: &[u8]) -> Result<Document, String> {
    let text = text::decode(bytes).ok_or("it is not UTF-8 text")?;
    let mut object: Map<_, _> =
        serde_json::from_str(&text).map_err(|error| format!("it is not valid JSON: {error}"))?;
    let stated = object.remove(CHECKSUM);
    let (is_sealed, json) = (stated.is_some(), canonical(object.into()));
    if stated
        .is_some_and(|it| !it.as_str().is_some_and(|it| it.eq_ignore_ascii_case(&checksum(&json))))
    {
        return Err("its checksum does not match".into());
    }
    let members = serde_json::from_value(json).map_err(|error| error.to_string())?;
    Ok(Document { members, is_sealed })
}

fn checksum(canonical: &Value) -> String {
    format!("{:08x}", crc32fast::hash(canonical.to_string().as_bytes()))
}

/// Undoes what editors and formatters do without changing the meaning: members are sorted by name,
/// and `1.0` is `1`.
fn canonical(mut json: Value) -> Value {
    fn whole_numbers(json: &mut Value) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(whole_numbers),
            Value::Object(members) => members.values_mut().for_each(whole_numbers),
            Value::Number(number) if number.is_f64() => {
                if let Some(whole) =
                    number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15)
                {
                    *number = (whole as i64).into();
                }
            }
            _ => {}
        }
    }
    json.sort_all_objects();
    whole_numbers(&mut json);
    json
}
