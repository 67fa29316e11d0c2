//! `gate --each` beside the shell loop that it replaces.

use std::path::Path;

use crate::inputs;
use crate::process::{Contender, time_in_turns};

pub const NAME: &str = "1,000 saved reviews of 2 to 20 KB";
const REVIEWS: usize = 1000;
const ROUNDS: usize = 11;
const GUARD: f64 = 1.0 / 3.0;

/// Prints one table, and says whether its guard holds.
pub fn measure(verdict: &str, folder: &Path) -> bool {
    let reviews = folder.join("reviews");
    std::fs::create_dir(&reviews).expect("room for the reviews");
    for number in 0..REVIEWS {
        let review = inputs::review(2_000 + 18 * number);
        std::fs::write(reviews.join(format!("{number}.md")), review).expect("room for the reviews");
    }
    let (reviews, nothing) = (reviews.display().to_string(), Path::new("/dev/null"));
    let script = |name, script| Contender::new(name, &[&["bash", "-c", script, verdict, &reviews]], None);
    let heat = [
        script("shell loop", r#"for file in "$1"/*; do "$0" gate --prose "$file"; done"#),
        script("gate --each", r#""$0" gate --prose --each "$1"/*"#),
    ];
    for contender in &heat {
        assert_eq!(
            contender.output(nothing).matches(crate::PASS).count(),
            REVIEWS,
            "the answers of {}",
            contender.name
        );
    }
    let medians = time_in_turns(&heat, ROUNDS, nothing);
    let ratio = medians[1] / medians[0];
    println!("\n{NAME} (median of {ROUNDS})");
    println!("  {:14} {:9.3} ms", heat[0].name, medians[0] * 1e3);
    let note = if ratio <= GUARD { "holds" } else { "BROKEN" };
    println!("  {:14} {:9.3} ms {ratio:8.3} x loop  guard {GUARD:.2}: {note}", heat[1].name, medians[1] * 1e3);
    ratio <= GUARD
}
