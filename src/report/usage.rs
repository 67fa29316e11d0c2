//! The model, the tokens and the cost of a review, in words.

use crate::envelope::Usage;

pub fn model(usage: &Usage) -> Option<String> {
    (!usage.models.is_empty()).then(|| usage.models.join(", "))
}

/// None if nothing is known. `as_code` sets the model's name, which comes from the agent's output.
pub fn sentence(usage: &Usage, as_code: impl Fn(&str) -> String) -> Option<String> {
    let facts = [
        model(usage).map(|model| format!("model {}", as_code(&model))),
        usage.input_tokens.map(|count| format!("{count} input tokens")),
        usage.output_tokens.map(|count| format!("{count} output tokens")),
        // With a dollar sign, GitHub could take the words up to the next one for a formula.
        usage.cost_usd.map(|cost| format!("{cost:.0$} USD", if cost < 0.1 { 4 } else { 2 })),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten());
    (!facts.is_empty()).then(|| format!("Usage: {}.", facts.join(", ")))
}
