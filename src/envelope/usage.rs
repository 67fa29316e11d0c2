//! What a run cost, as far as its CLI says. It is read apart from the answer, so it can change no result.

use super::node::Node;

const MOST_MODELS: usize = 4;

#[derive(Clone, Default)]
pub struct Usage {
    pub models: Vec<String>,
    /// Cached tokens count once.
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub cost_usd: Option<f64>,
}

impl Usage {
    pub fn add(&mut self, other: &Self) {
        other.models.iter().for_each(|model| self.add_model(model));
        self.add_tokens(&[other.input_tokens], &[other.output_tokens]);
        self.add_cost(other.cost_usd);
    }

    pub(super) fn add_model(&mut self, name: &str) {
        if !name.is_empty() && self.models.len() < MOST_MODELS && self.models.iter().all(|known| known != name) {
            self.models.push(name.to_owned());
        }
    }

    /// Each list holds counts that do not overlap.
    pub(super) fn add_tokens(&mut self, input: &[Option<u64>], output: &[Option<u64>]) {
        self.input_tokens = sum(input.iter().copied().chain([self.input_tokens]));
        self.output_tokens = sum(output.iter().copied().chain([self.output_tokens]));
    }

    pub(super) fn add_cost(&mut self, dollars: Option<f64>) {
        // Rounding keeps 0.1 and 0.2 from adding up to 0.30000000000000004.
        let total = dollars.map(|dollars| ((self.cost_usd.unwrap_or(0.0) + dollars) * 1e9).round() / 1e9);
        self.cost_usd = total.filter(|total| total.is_finite()).or(self.cost_usd);
    }
}

pub(super) fn dollars(node: Node) -> Option<f64> {
    node.text().parse().ok().filter(|dollars: &f64| dollars.is_finite() && *dollars >= 0.0)
}

/// None if no count is known.
fn sum(counts: impl IntoIterator<Item = Option<u64>>) -> Option<u64> {
    counts.into_iter().flatten().reduce(u64::saturating_add)
}
