//! Solutions and the names of rules: print then parse is the identity.
#![no_main]

use puzzlekit_blocks::{Plan, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(rules) = text.parse::<Rules>().map_or_else(|unknown| unknown.suggestion(), Some) {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
    if !puzzlekit_fuzz::may_be_huge(text) {
        match text.parse::<Plan>() {
            Ok(plan) => assert_eq!(plan.to_string().parse(), Ok(plan)),
            Err(error) => assert!(error.place.line <= text.split(['\n', '\r']).count()),
        }
    }
});
