//! `<think>` and `<answer>` blocks, and `\boxed{…}`.

use std::ops::Range;

use super::items::{Marker, Zone};

const THINK: &[&str] = &["think", "thinking"];
const ANSWER: &[&str] = &["answer"];
const BOX: &str = "\\boxed{";

/// The parts of a text, without the tags and braces between them.
pub struct Zones {
    pub thoughts: Vec<Range<usize>>,
    /// The rest, in order.
    pub parts: Vec<(Range<usize>, Zone)>,
    pub unclosed_tags: Vec<&'static str>,
}

impl Zones {
    pub fn of(text: &str) -> Self {
        let (mut thoughts, mut opened) = (Vec::new(), None);
        for (tag, closes) in tags(text, 0..text.len(), THINK) {
            match (closes, opened.take()) {
                (false, earlier) => opened = earlier.or(Some(tag.start)),
                (true, Some(start)) => thoughts.push(start..tag.end),
                // The opening tag was part of the prompt.
                (true, None) => thoughts = Vec::from_iter(Some(0..tag.end)),
            }
        }
        let mut unclosed_tags = Vec::from_iter(opened.map(|_| "<think>"));

        let (mut parts, mut at, mut blocks) = (Vec::new(), 0, 0);
        // Where the parts of an open block begin.
        let (mut opened, mut is_abandoned) = (None, false);
        for thought in thoughts.iter().cloned().chain(Some(text.len()..text.len())) {
            for (tag, closes) in tags(text, at..thought.start, ANSWER) {
                push_boxed(text, at..tag.start, &mut parts);
                if !closes {
                    is_abandoned |= opened.replace(parts.len()).is_some();
                } else if let Some(first) = opened.take() {
                    blocks += 1;
                    parts[first..].iter_mut().for_each(|(_, zone)| zone.tag = blocks);
                }
                at = tag.end;
            }
            push_boxed(text, at..thought.start, &mut parts);
            at = thought.end;
        }
        unclosed_tags.extend((is_abandoned || opened.is_some()).then_some("<answer>"));
        Self { thoughts, parts, unclosed_tags }
    }
}

/// Adds a stretch of the text, cut at the edges of its boxes.
fn push_boxed(text: &str, mut rest: Range<usize>, parts: &mut Vec<(Range<usize>, Zone)>) {
    while let Some(found) = text[rest.clone()].find(BOX) {
        let (inside, mut depth) = (rest.start + found + BOX.len(), 1);
        let bytes = &text.as_bytes()[inside..rest.end];
        // A box that is never closed ends with its paragraph.
        let length = (0..bytes.len()).find(|&at| {
            depth += i32::from(bytes[at] == b'{') - i32::from(bytes[at] == b'}');
            depth == 0 || bytes[at..].starts_with(b"\n\n") || bytes[at..].starts_with(b"\n\r\n")
        });
        let end = inside + length.unwrap_or(bytes.len());
        let zone = Zone { tag: 0, marker: Marker::Boxed, bracket: Some(inside as u32) };
        parts.extend([(rest.start..rest.start + found, Zone::default()), (inside..end, zone)]);
        rest.start = end + usize::from(depth == 0);
    }
    parts.push((rest, Zone::default()));
}

/// Where each tag with one of these names is, in any letter case, and whether it is a closing one.
fn tags(
    text: &str,
    within: Range<usize>,
    names: &'static [&str],
) -> impl Iterator<Item = (Range<usize>, bool)> {
    let text = text.as_bytes();
    memchr::memchr_iter(b'<', &text[within.clone()]).filter_map(move |found| {
        let start = within.start + found;
        let closes = text.get(start + 1) == Some(&b'/');
        let rest = &text[start + 1 + usize::from(closes)..];
        let name = names.iter().find(|name| {
            rest.get(name.len()) == Some(&b'>')
                && rest[..name.len()].eq_ignore_ascii_case(name.as_bytes())
        })?;
        Some((start..start + name.len() + 2 + usize::from(closes), closes))
    })
}
