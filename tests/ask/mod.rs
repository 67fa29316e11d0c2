//! `verdict ask`. The agents here are shell scripts.

mod basics;
mod cache;
mod changes;
mod command_lines;
mod context;
mod encodings;
mod every_line;
mod known_agents;
mod parts;
mod patterns;
mod process;
mod reading;
mod recipes;
mod retries;
mod task_files;
mod terminal;
mod unexamined;
mod usage;
mod working_tree;
