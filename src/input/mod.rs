//! Bytes in, one clean string out.

mod clean;
mod decode;
mod material;

pub use clean::clean;
pub use decode::{Input, check_size, read};
pub use material::{Material, holds_escape, read_material};
