//! A text as its difference from an older one.
//!
//! A difference is a list of pieces. Each is three `u32`: how many new bytes follow them, and the
//! start and the length of the part of the old text that comes after those.

use std::collections::HashMap;

/// A shorter part of the old text takes more to name than to spell.
const SHORTEST_COPY: usize = 24;
/// A shorter line is in too many places to look at them all.
const SHORTEST_LINE: usize = 8;

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn count_alike<'a>(
    one: impl Iterator<Item = &'a u8>,
    other: impl Iterator<Item = &'a u8>,
) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

pub fn between(old: &[u8], new: &[u8]) -> Vec<u8> {
    let (mut starts, mut start) = (HashMap::<_, Vec<_>>::new(), 0);
    for line in lines(old) {
        if line.len() >= SHORTEST_LINE {
            starts.entry(line).or_default().push(start);
        }
        start += line.len();
    }
    let mut difference = Vec::new();
    let mut add_piece = |added: &[u8], start: usize, length: usize| {
        difference
            .extend([added.len(), start, length].map(|it| (it as u32).to_le_bytes()).concat());
        difference.extend(added);
    };
    // What lies between the two has no counterpart in the old text.
    let (mut done, mut at) = (0, 0);
    while let Some(line) = lines(&new[at..]).next() {
        let copies = starts.get(line).into_iter().flatten();
        let longest =
            copies.map(|&start| (count_alike(old[start..].iter(), new[at..].iter()), start)).max();
        let Some((length, start)) = longest.filter(|&(length, _)| length >= SHORTEST_COPY) else {
            at += line.len();
            continue;
        };
        let before = count_alike(old[..start].iter().rev(), new[done..at].iter().rev());
        add_piece(&new[done..at - before], start - before, before + length);
        at += length;
        done = at;
    }
    add_piece(&new[done..], 0, 0);
    difference
}

/// The new text. None if the difference makes no sense, or the text would be longer than `most`.
pub fn apply(old: &[u8], mut difference: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut new = Vec::new();
    while !difference.is_empty() {
        let numbers: [u32; 3] = bytemuck::pod_read_unaligned(difference.split_off(..12)?);
        let [added, start, length] = numbers.map(|it| u32::from_le(it) as usize);
        new.extend(difference.split_off(..added)?);
        new.extend(old.get(start..)?.get(..length)?);
        if new.len() > most {
            return None;
        }
    }
    Some(new)
}
