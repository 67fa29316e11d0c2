//! Reads output files and logs by the rules of GitHub's runner.

use std::collections::BTreeMap;

/// Whichever of `=` and `<<` comes first decides a line's form, and the last value of a name wins.
pub fn outputs(file: &str) -> BTreeMap<String, String> {
    let (mut lines, mut outputs) = (file.split('\n'), BTreeMap::new());
    while let Some(line) = lines.find(|line| !line.is_empty()) {
        let (name, value) = match line.split_once("<<").filter(|(name, _)| !name.contains('=')) {
            Some((name, delimiter)) => {
                assert!(lines.clone().any(|line| line == delimiter), "a block never closes: {file:?}");
                (name, lines.by_ref().take_while(|line| *line != delimiter).collect::<Vec<_>>().join("\n"))
            }
            None => line.split_once('=').map(|(name, value)| (name, value.to_owned())).expect("a line with = or <<"),
        };
        outputs.insert(name.to_owned(), value);
    }
    outputs
}

#[derive(Debug)]
pub struct Annotation {
    pub level: String,
    pub properties: BTreeMap<String, String>,
    pub message: String,
}

/// The `::` commands in a log. It must hold none of the older kinds, which work anywhere in a line.
pub fn commands(log: &str) -> Vec<Annotation> {
    assert!(!log.contains("##[") && !log.contains("##vso["), "{log:?}");
    log.split(['\n', '\r']).filter_map(command).collect()
}

fn command(line: &str) -> Option<Annotation> {
    let (head, message) = line.trim_start().strip_prefix("::")?.split_once("::")?;
    let (level, properties) = head.split_once(' ').unwrap_or((head, ""));
    let property =
        |(name, value): (&str, &str)| (name.to_owned(), unescape(&value.replace("%3A", ":").replace("%2C", ",")));
    let properties = properties.split(',').filter_map(|pair| pair.split_once('=')).map(property).collect();
    Some(Annotation { level: level.to_lowercase(), properties, message: unescape(message) })
}

fn unescape(text: &str) -> String {
    text.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%")
}
