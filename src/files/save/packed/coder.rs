//! A binary arithmetic coder: a bit that was expected takes far less than a bit to write.

/// Chances are counted out of this.
pub const CERTAIN: u32 = 1 << 16;

/// Writing and reading look alike, so that one piece of code can drive both.
pub trait Coder {
    /// A writer takes `bit` and gives it back. A reader ignores it, and gives the one that it has
    /// read. `chance` is that of a 1, and neither 0 nor certain.
    fn code(&mut self, bit: bool, chance: u32) -> bool;

    /// Whether it has gone past the end of its bytes.
    fn has_run_out(&self) -> bool;
}

/// The numbers that could still stand for the bits so far. Both ends are included.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last number that stands for a 1.
    fn split(&self, chance: u32) -> u32 {
        self.low + (u64::from(self.high - self.low) * u64::from(chance) / u64::from(CERTAIN)) as u32
    }

    fn narrow(&mut self, bit: bool, split: u32) {
        if bit { self.high = split } else { self.low = split + 1 }
    }

    /// Takes off the top byte, once both ends agree on it.
    fn take_settled(&mut self) -> Option<u8> {
        let top = self.low >> 24;
        (top == self.high >> 24).then(|| {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            top as u8
        })
    }
}

pub struct Writer {
    interval: Interval,
    bytes: Vec<u8>,
    most_bytes: usize,
}

impl Writer {
    pub fn new(most_bytes: usize) -> Self {
        Self { interval: Interval::WHOLE, bytes: Vec::new(), most_bytes }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Writer {
    fn code(&mut self, bit: bool, chance: u32) -> bool {
        self.interval.narrow(bit, self.interval.split(chance));
        self.bytes.extend(std::iter::from_fn(|| self.interval.take_settled()));
        bit
    }

    fn has_run_out(&self) -> bool {
        self.bytes.len() > self.most_bytes
    }
}

pub struct Reader<'a> {
    interval: Interval,
    bytes: &'a [u8],
    /// How many bytes have entered `number`, which has the last four.
    taken: usize,
    number: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self { interval: Interval::WHOLE, bytes, taken: 0, number: 0 };
        (0..4).for_each(|_| reader.take_byte());
        reader
    }

    fn take_byte(&mut self) {
        self.number = self.number << 8 | self.bytes.get(self.taken).map_or(0, |&it| it.into());
        self.taken += 1;
    }
}

impl Coder for Reader<'_> {
    fn code(&mut self, _: bool, chance: u32) -> bool {
        let split = self.interval.split(chance);
        let bit = self.number <= split;
        self.interval.narrow(bit, split);
        while self.interval.take_settled().is_some() {
            self.take_byte();
        }
        bit
    }

    fn has_run_out(&self) -> bool {
        self.taken > self.bytes.len()
    }
}
