//! Records of the table. [`record!`] declares one, and both the Rust that packs it and the WGSL
//! that reads it follow from that.
//!
//! For `record! { struct LampRecord as "lamp" { glow: 8, … } }`, a shader writes
//! `#import records/lamp`, and then `lamp_record(slot).glow`.

use std::fmt::Write;

/// One texel of the table.
pub type Entry = [u32; 4];

pub struct Layout {
    /// In Rust and in WGSL.
    pub type_name: &'static str,
    pub name: &'static str,
    pub members: &'static [Member],
}

pub struct Member {
    pub name: &'static str,
    pub bits: u32,
    pub is_flag: bool,
}

/// Declares a record of up to four words. Each member is `bool`, or a number of so many bits.
macro_rules! record {
    (@type bool) => { bool };
    (@type $bits:literal) => { u32 };
    (@member $name:ident bool) => {
        $crate::gpu::kit::Member { name: stringify!($name), bits: 1, is_flag: true }
    };
    (@member $name:ident $bits:literal) => {
        $crate::gpu::kit::Member { name: stringify!($name), bits: $bits, is_flag: false }
    };
    (
        $(#[$doc:meta])*
        struct $type:ident as $name:literal { $($(#[$note:meta])* $member:ident: $bits:tt,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        struct $type {
            $($(#[$note])* $member: $crate::gpu::kit::record!(@type $bits),)*
        }

        impl $type {
            const LAYOUT: $crate::gpu::kit::Layout = $crate::gpu::kit::Layout {
                type_name: stringify!($type),
                name: $name,
                members: &[$($crate::gpu::kit::record!(@member $member $bits)),*],
            };

            fn packed(self) -> $crate::gpu::kit::Entry {
                Self::LAYOUT.pack(&[$(u32::from(self.$member)),*])
            }
        }
    };
}
pub(crate) use record;

impl Layout {
    /// Each member with its word and its lowest bit. None straddles two words.
    fn places(&self) -> impl Iterator<Item = (&Member, usize, u32)> {
        self.members.iter().scan(0u32, |next, member| {
            let fits = *next % 32 + member.bits <= 32;
            let start = if fits { *next } else { next.next_multiple_of(32) };
            *next = start + member.bits;
            Some((member, start as usize / 32, start % 32))
        })
    }

    pub fn pack(&self, values: &[u32]) -> Entry {
        let mut entry = Entry::default();
        for ((member, word, shift), &value) in self.places().zip(values) {
            let (record, name) = (self.name, member.name);
            assert!(u64::from(value) >> member.bits == 0, "{record}.{name} cannot be {value}");
            entry[word] |= value << shift;
        }
        entry
    }

    /// The struct, and the function that reads it from the table's entry `index`. That is an
    /// expression in `parameter`.
    pub fn wgsl(&self, parameter: &str, index: &str) -> String {
        let Self { type_name, name, .. } = self;
        let (mut members, mut values) = (String::new(), String::new());
        for (member, word, shift) in self.places() {
            let bits = format!("(words[{word}] >> {shift}u) & {}u", u32::MAX >> (32 - member.bits));
            let (kind, value) = match member.is_flag {
                true => ("bool", format!("(words[{word}] & {}u) != 0u", 1u32 << shift)),
                false => ("u32", bits),
            };
            _ = writeln!(members, "    {}: {kind},", member.name);
            _ = writeln!(values, "        ({value}),");
        }
        format!(
            "#import table\n\
             struct {type_name} {{\n{members}}}\n\
             fn {name}_record({parameter}: u32) -> {type_name} {{\n    \
                 let words = table_entry({index});\n    \
                 return {type_name}(\n{values}    );\n\
             }}\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    record! {
        struct Sample as "sample" {
            low: 20,
            is_set: bool,
            high: 16,
        }
    }

    #[test]
    fn a_member_that_does_not_fit_its_word_starts_the_next() {
        let entry: Entry = Sample { low: 5, is_set: true, high: 7 }.packed();
        assert_eq!(entry, [5 | 1 << 20, 7, 0, 0]);
        let wgsl = Sample::LAYOUT.wgsl("index", "index");
        assert!(wgsl.contains("(words[0] & 1048576u) != 0u"), "{wgsl}");
        assert!(wgsl.contains("(words[1] >> 0u) & 65535u"), "{wgsl}");
    }

    #[test]
    #[should_panic(expected = "sample.high cannot be 65536")]
    fn a_value_that_is_too_large_for_its_member_is_refused() {
        Sample { high: 1 << 16, ..Sample::default() }.packed();
    }
}
