//! What a review says of its change, its model and its cost.

use serde_json::{Value, json};

use crate::support::Shell;
use crate::support::answers::{NONCE, answer};
use crate::support::repository::{changed, review};

fn usage_of(records: &[Value]) -> Value {
    let lines: Vec<String> = records.iter().map(Value::to_string).collect();
    let shell = Shell::new().stdin("a diff").file("reply", lines.join("\n"));
    let ran = shell.run(&format!("verdict ask Review --nonce {NONCE} --retries 0 --json -- cat reply"));
    let usage = &serde_json::from_str::<Value>(&ran.stdout).unwrap()["usage"];
    ["model", "input_tokens", "output_tokens", "cost_usd"].iter().map(|key| usage.get(key).unwrap().clone()).collect()
}

fn init(model: &str) -> Value {
    json!({"type": "system", "subtype": "init", "session_id": "s", "model": model})
}

fn result(text: &str, cost: Value, usage: Value) -> Value {
    json!({"type": "result", "subtype": "success", "is_error": false, "result": text, "total_cost_usd": cost, "usage": usage})
}

#[test]
fn each_cli_counts_its_cached_tokens_once() {
    let claude = json!({"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300, "output_tokens": 5});
    let qwen = json!({"input_tokens": 321, "cache_read_input_tokens": 20, "output_tokens": 5, "total_tokens": 326});
    let codex = json!({"type": "turn.completed", "usage": {"input_tokens": 321, "cached_input_tokens": 20, "output_tokens": 5}});
    let gemini = [
        json!({"type": "init", "timestamp": "t", "model": "m"}),
        json!({"type": "result", "timestamp": "t", "stats": {"input_tokens": 321, "cached": 20, "output_tokens": 2, "total_tokens": 326}}),
    ];
    let tokens = json!({"input": 1, "output": 2, "reasoning": 3, "cache": {"read": 20, "write": 300}});
    let step =
        json!({"type": "step_finish", "sessionID": "s", "timestamp": 1, "part": {"tokens": tokens, "cost": 0.1}});
    let turns = [result("", json!(0.25), claude.clone()), result("", json!(0.5), claude.clone())];
    let mut with_sub_agent = turns.clone();
    let counts =
        json!({"inputTokens": 1, "cacheReadInputTokens": 20, "cacheCreationInputTokens": 300, "outputTokens": 5});
    with_sub_agent
        .iter_mut()
        .for_each(|turn| turn["modelUsage"] = json!({"large": counts, "small": {"inputTokens": 1000}}));
    let auto = [
        json!({"type": "init", "timestamp": "t", "model": "auto"}),
        json!({"type": "result", "timestamp": "t", "stats": {"models": {"flash": {}, "pro": {}}}}),
    ];
    for (records, wanted) in [
        (&[init("m"), result("", json!(0.25), claude)][..], json!(["m", 321, 5, 0.25])),
        (&turns, json!([null, 642, 10, 0.5])),
        (&[init("m"), result("", Value::Null, qwen)], json!(["m", 321, 5, null])),
        (&with_sub_agent, json!(["large, small", 1321, 5, 0.5])),
        (&auto, json!(["flash, pro", null, null, null])),
        (&[codex], json!([null, 321, 5, null])),
        (&gemini, json!(["m", 321, 5, null])),
        (&[step.clone(), step.clone(), step], json!([null, 963, 15, 0.3])),
        (&[json!({"type": "assistant.message", "data": {"model": "m"}})], json!(["m", null, null, null])),
    ] {
        assert_eq!(usage_of(records), wanted, "{records:?}");
    }
}

#[test]
fn what_is_not_known_or_makes_no_sense_is_null() {
    let odd = result("", json!(-1), json!({"input_tokens": -5, "output_tokens": "many"}));
    let quoted = [json!("The log has"), result("", json!(1), json!({"input_tokens": 1}))];
    for records in [&[odd][..], &quoted, &[]] {
        assert_eq!(usage_of(records), json!([null, null, null, null]));
    }
    Shell::new().run("verdict ask Review --json -q -- cat | jq -c '.usage | map(.)'").prints("[null,null,null,null]");
}

#[test]
fn the_review_ends_with_the_change_and_the_sum_over_tries_and_parts() {
    let run = |text: &str| {
        let counts = json!({"input_tokens": 100, "output_tokens": 7});
        format!("{}\n{}", init("@large"), result(text, json!(0.1), counts))
    };
    let shell = changed("for name in a b c; do rows 2000 > $name.py; done; echo small > d.py")
        .file("../first", run("Looks good."))
        .file("../second", run(&answer("FAIL")))
        .program("keeper", "if grep -q 'EARLIER REPLY'; then cat ../second; else cat ../first; fi");
    let facts = "Change: `origin/main...`, 4 files in 3 parts.  \nUsage: model `@large`, 600 input tokens, 42 output tokens, 0.60 USD.\n";
    let ran = review(&shell, &format!("--nonce {NONCE} --summary ../page"));
    assert!(ran.fails().stderr.ends_with(&facts.replace('`', "").replace("  ", "")), "{ran:#?}");
    assert!(shell.read("../page").contains(facts), "{}", shell.read("../page"));
}

#[test]
fn a_summary_says_how_ask_decided_only_if_it_did_not_and_an_allowed_result_is_no_error() {
    let shell = changed("echo good > b.txt");
    let summary = |word: &str, options: &str| {
        let ran = shell.run(&format!(
            "WORD={word} verdict ask --diff origin/main --summary ../page --explain {options} -- keeper"
        ));
        ran.never_says("quote");
        (shell.read("../page"), ran)
    };
    assert!(["PASS", "FAIL"].iter().all(|word| !summary(word, "").0.contains("Why:")));
    let (page, ran) = summary("MEH", "--github");
    assert!(page.contains("\nWhy: the answer says") && !page.contains("<details>"), "{page}");
    ran.says("::error");
    summary("MEH", "--github --allow-insufficient").1.never_says("::error").says("::warning");
}
