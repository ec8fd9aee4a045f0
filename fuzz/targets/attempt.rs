#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| pegwise_fuzz::attempt(input));
