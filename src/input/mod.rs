//! Bytes in, one clean string out.

mod clean;
mod decode;
mod material;

pub use clean::clean;
pub use decode::{Input, read};
pub use material::{Material, holds_escape, read_material};
