//! The expressions of `test-condition` and `--require`.

use proptest::array::uniform3;
use proptest::sample::select;

use crate::support::random::for_all;
use crate::support::{Ran, verdict};

fn test(expression: &str, object: &str) -> Ran {
    verdict("test-condition").arg(expression).reads(object)
}

#[test]
fn numbers_compare_exactly_however_they_are_spelled() {
    let ascending: [&[&str]; 10] = [
        &["-1e999"],
        &["-10", "-1e1"],
        &["-0.5"],
        &["0", "-0", "0.000", "0e9"],
        &["1e-999"],
        &["0.69999999999999999999"],
        &["0.7", "0.70", "7e-1", "70E-2", "0.007e+2"],
        &["9007199254740992"],
        &["9007199254740993"],
        &["1e999"],
    ];
    let numbers =
        || ascending.iter().enumerate().flat_map(|(rank, equals)| equals.iter().map(move |number| (rank, number)));
    for ((left_rank, left), (right_rank, right)) in numbers().flat_map(|left| numbers().map(move |right| (left, right)))
    {
        let order = left_rank.cmp(&right_rank);
        let truths = [order.is_lt(), order.is_le(), order.is_eq(), order.is_ne(), order.is_ge(), order.is_gt()];
        for (operator, truth) in ["<", "<=", "==", "!=", ">=", ">"].into_iter().zip(truths) {
            test(&format!("n {operator} {right}"), &format!("{{\"n\":{left}}}")).answers(&truth.to_string());
        }
    }
}

#[test]
fn logic_has_three_values_and_and_binds_tighter() {
    // With false < unknown < true, `and` is the minimum and `or` the maximum.
    let operands = [(0, "n == 0"), (1, "absent != 0"), (2, "n == 1")];
    for_all(100, uniform3(select(operands.to_vec())), |[(a, first), (b, second), (c, third)]| {
        for (truth, expression) in [
            (a.max(b.min(c)), format!("{first} or {second} and {third}")),
            (a.max(b).min(c), format!("({first} or {second}) and {third}")),
        ] {
            let ran = test(&expression, r#"{"n":1}"#);
            if truth == 1 {
                ran.falls_back("false", "no-field")
            } else {
                ran.answers(&(truth == 2).to_string())
            };
        }
    });
}

#[test]
fn types_never_mix_except_with_null() {
    let object = r#"{"s":"it's \u00e9","t":true,"z":null}"#;
    test(r#"s == 'it\'s é' and s > "it" and t != false and z == null and s != null"#, object).answers("true");
    test("t == null or t == false", object).answers("false");
    for expression in ["s != 1", "t != 'true'", "z != 0"] {
        test(expression, object).falls_back("false", "invalid");
    }
}

#[test]
fn a_bad_expression_points_at_the_place() {
    test("a == 1 && b == 2", "{}").is_usage_error("column 8\n\n  | a == 1 && b == 2\n  |        ^");
    for (expression, column) in
        [("a = 1", 3), ("a == PASS", 6), ("a == 'x", 6), ("(a == 1", 8), ("a < true", 5), ("a == 1 or", 10)]
    {
        test(expression, "{}").is_usage_error(&format!("column {column}\n"));
    }
}

#[test]
fn nesting_is_limited_and_length_is_not() {
    let nested = |depth: usize| format!("{}a == 1{}", "(".repeat(depth), ")".repeat(depth));
    test(&nested(64), r#"{"a":1}"#).answers("true");
    test(&nested(65), r#"{"a":1}"#).is_usage_error("nested");
    test(&vec![nested(1); 10_000].join(" and "), r#"{"a":1}"#).answers("true");
}
