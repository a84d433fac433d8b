//! SHA-256 in lower-case hex, as SOP files and ledgers hold it.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

pub fn of_bytes(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Of the canonical form (RFC 8785).
pub fn of_json(object: &Map<String, Value>) -> String {
    of_bytes(
        serde_json_canonicalizer::to_vec(object)
            .expect("a JSON value has string keys and finite numbers"),
    )
}
