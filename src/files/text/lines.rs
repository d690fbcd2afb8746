//! The lines of a text of any length.

use std::io::{self, BufReader, Read};
use std::iter::Peekable;

use crate::world::MAX_SIDE;

/// A full row of four-byte characters.
pub const MAX_LINE_BYTES: usize = 4 * MAX_SIDE as usize;
/// Comments and blank lines included, so that endless input ends.
pub const MAX_LINES: usize = 1 << 20;

/// Splits as [`crate::names::with_unix_line_ends`] does, and cuts off a line that is too long.
pub struct Lines<R: Read> {
    bytes: Peekable<io::Bytes<BufReader<R>>>,
    /// Blank lines that have been read and not yet given out.
    blank: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { bytes: BufReader::new(input).bytes().peekable(), blank: 0 }
    }

    fn skips(&mut self, byte: u8) -> bool {
        self.bytes.next_if(|next| next.as_ref().is_ok_and(|&next| next == byte)).is_some()
    }

    pub fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        if self.blank > 0 {
            self.blank -= 1;
            return Ok(Some(line));
        }
        while line.len() <= MAX_LINE_BYTES {
            match self.bytes.next().transpose()? {
                None if line.is_empty() => return Ok(None),
                None | Some(b'\n') => break,
                Some(b'\r') => {
                    let more = (0..MAX_LINES).take_while(|_| self.skips(b'\r')).count();
                    self.blank = if self.skips(b'\n') { 0 } else { more };
                    break;
                }
                Some(byte) => line.push(byte),
            }
        }
        Ok(Some(line))
    }
}
