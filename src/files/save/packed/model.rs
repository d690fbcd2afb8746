//! Guessing each bit of a section from the bytes to its left and above it.
//!
//! A *clue* is some combination of those bytes. Each has a weight, which says how much it speaks for
//! a 1, and the weights of a bit's clues add up to the logarithm of its odds. They are learnt on the
//! way, by writer and reader alike. So every number and operation here is part of the format, and
//! only those of floating point that round alike on every machine are used.

use super::coder::{CERTAIN, Coder};

/// So many bytes that repeat the row above are coded as one bit, which makes empty space quick.
const BLOCK: usize = 32;
/// The most blocks that do not. It bounds the time that a link takes to open.
const MOST_BLOCKS: usize = 1 << 16;
const WEIGHT_BITS: u32 = 20;
const FOLLOWER_BITS: u32 = 16;
const LEARNING_RATE: f32 = 0.17;
/// Keeps a weight's first steps from being as long as the rate, however small the error.
const FIRST_ERRORS: f32 = 0.03;

/// How many bytes back the same part of the value to the left is, and of the value above.
#[derive(Clone, Copy)]
pub struct Layout {
    pub step: u32,
    pub row: u32,
}

#[derive(Clone, Copy)]
struct Weight {
    value: f32,
    /// The sum of their squares. The more there have been, the less the next one changes it.
    errors: f32,
}

/// The byte that last came after some others, and how often in a row it did, up to 3.
#[derive(Clone, Copy, Default)]
struct Follower {
    byte: u8,
    streak: u8,
}

pub struct Model<C> {
    pub coder: C,
    weights: Vec<Weight>,
    followers: Vec<Follower>,
    blocks: usize,
}

fn hash(parts: &[u32]) -> u32 {
    parts.iter().fold(1, |hash: u32, &part| (hash.rotate_left(13) ^ part).wrapping_mul(0x9e37_79b1))
}

/// `(1 + x/256)^256` stands in for `exp`, whose last digit differs between machines.
fn chance_of(log_odds: f32) -> f32 {
    let odds = (0..8).fold(1.0 + log_odds.clamp(-12.0, 12.0) / 256.0, |power, _| power * power);
    odds / (1.0 + odds)
}

/// The sign and the length in bits of `guess - middle`, for bytes that wrap around.
fn rough_difference(guess: u32, middle: u32) -> u32 {
    let difference = guess.wrapping_sub(middle) as i8;
    2 * difference.unsigned_abs().leading_zeros() + u32::from(difference < 0)
}

impl<C: Coder> Model<C> {
    pub fn new(coder: C) -> Self {
        let weights = vec![Weight { value: 0.0, errors: FIRST_ERRORS }; 1 << WEIGHT_BITS];
        Self { coder, weights, followers: vec![Follower::default(); 1 << FOLLOWER_BITS], blocks: 0 }
    }

    fn code_bit(&mut self, bit: bool, clues: &[u32]) -> bool {
        let places = clues.iter().map(|clue| (clue >> (32 - WEIGHT_BITS)) as usize);
        let chance = chance_of(places.clone().map(|place| self.weights[place].value).sum());
        let bit = self.coder.code(bit, ((chance * CERTAIN as f32) as u32).clamp(1, CERTAIN - 1));
        let error = f32::from(bit) - chance;
        for place in places {
            let weight = &mut self.weights[place];
            weight.errors += error * error;
            weight.value += LEARNING_RATE * error / weight.errors.sqrt();
        }
        bit
    }

    fn code_byte(&mut self, byte: u8, earlier: &[u8], kind: u32, layout: Layout) -> u8 {
        let back = |distance: u32| {
            let place = earlier.len().checked_sub(distance as usize);
            place.and_then(|place| earlier.get(place)).map_or(0, |&byte| u32::from(byte))
        };
        let Layout { step, row } = layout;
        let [left, far_left, above] = [step, step.wrapping_mul(2), row].map(back);
        let [above_left, above_right] = [row.wrapping_add(step), row.wrapping_sub(step)].map(back);
        // A field's row has its low bytes, and then its high ones.
        let [low, next_low] = [row / 2, (row / 2).wrapping_sub(step)].map(back);
        let low_step = low.wrapping_sub(back((row / 2).wrapping_add(step))) as u8;
        let part = hash(&[kind, (earlier.len() as u32).checked_rem(step).unwrap_or(0)]);
        // The two lowest bits of a cell are its shade, which tells nothing.
        let patterns = [
            hash(&[0]),
            hash(&[1, part]),
            hash(&[2, part, left]),
            hash(&[3, part, left >> 2, above >> 2]),
            hash(&[4, part, left >> 2, above >> 2, above_left >> 2, above_right >> 2]),
            hash(&[5, part, left >> 2, far_left >> 2, above_right >> 2]),
            hash(&[6, part, back(1)]),
            hash(&[7, part, back(1), back(2), back(3)]),
        ];
        // Numbers that it may be near, each with a sign of how far to trust it.
        let guesses = [
            (left, u32::from(left == far_left)),
            (left, u32::from(low_step >> 5) << 2 | low >> 6),
            (above, u32::from(left == above_left)),
            ((2 * left).wrapping_sub(far_left), 0),
            ((left + above).wrapping_sub(above_left), 0),
            (next_low, 0),
        ];
        let recalled = [
            hash(&[part, back(1), back(2)]),
            hash(&[part, back(1), back(2), back(3), back(4), back(5)]),
        ]
        .map(|hash| (hash >> (32 - FOLLOWER_BITS)) as usize);
        let [short, long] = recalled.map(|place| self.followers[place]);
        let was_alike = back(1) == back(step.wrapping_add(1));
        // Bytes that it may equal, likewise.
        let twins = [
            (left, u32::from(left == far_left) + 2 * u32::from(was_alike)),
            (short.byte.into(), short.streak.into()),
            (long.byte.into(), long.streak.into()),
        ];
        let (mut known, mut clues) = (0, Vec::with_capacity(32));
        for place in (0..8).rev() {
            // The least value that has the known bits and then a 1.
            let middle = known | 1 << place;
            clues.clear();
            clues.extend(patterns.map(|pattern| hash(&[pattern, middle])));
            for (guess, trust) in guesses {
                let side = rough_difference(guess, middle);
                clues.push(hash(&[clues.len() as u32, part, place, side, trust]));
            }
            for (twin, trust) in twins {
                // 0 or 1 is its next bit, and 2 says that it has differed already.
                let next = ((twin ^ known) >> place).min(2);
                clues.push(hash(&[clues.len() as u32, kind, next, trust]));
            }
            if self.code_bit(byte >> place & 1 == 1, &clues) {
                known = middle;
            }
        }
        let byte = known as u8;
        for place in recalled {
            let last = self.followers[place];
            let streak = if last.byte == byte { last.streak.min(2) + 1 } else { 1 };
            self.followers[place] = Follower { byte, streak };
        }
        byte
    }

    /// Writes `bytes`, or reads into them. Each `kind` of section learns for itself. None if the
    /// coder has run out, or it has all taken too long.
    pub fn code(&mut self, bytes: &mut [u8], kind: u32, layout: Layout) -> Option<()> {
        let row = layout.row as usize;
        let mut repeats = vec![false; bytes.len().div_ceil(BLOCK)];
        for (block, start) in (0..bytes.len()).step_by(BLOCK).enumerate() {
            let end = bytes.len().min(start + BLOCK);
            if (BLOCK..=start).contains(&row) {
                let above = start - row..end - row;
                let [left, up, next_up] =
                    [block - 1, above.start / BLOCK, (above.start / BLOCK + 1).min(block - 1)]
                        .map(|block| u32::from(repeats[block]));
                let is_blank = bytes[above.clone()].iter().all(|&byte| byte == 0);
                let around = hash(&[left, up, next_up, is_blank.into()]);
                let clues = [around, hash(&[around, kind]), hash(&[kind, is_blank.into()])];
                repeats[block] = self.code_bit(bytes[above.clone()] == bytes[start..end], &clues);
                if repeats[block] {
                    bytes.copy_within(above, start);
                    continue;
                }
            }
            for place in start..end {
                bytes[place] = self.code_byte(bytes[place], &bytes[..place], kind, layout);
            }
            self.blocks += 1;
            if self.blocks > MOST_BLOCKS || self.coder.has_run_out() {
                return None;
            }
        }
        Some(())
    }
}
