#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| pegwise_fuzz::states(input));
