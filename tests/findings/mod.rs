//! The problems that an agent lists.

mod lists;
