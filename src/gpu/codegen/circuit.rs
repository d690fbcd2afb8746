//! Turns questions about materials into bitwise WGSL over the planes.
//!
//! Equal subexpressions are built once and constants are folded, so a question costs a few
//! instructions for 32 cells. Only numbers reach the shader, never text from a materials file.

use std::collections::HashMap;
use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(usize);

pub const NO: Wire = Wire(0);
pub const YES: Wire = Wire(1);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Gate {
    /// WGSL in which `{0}` and `{1}` stand for the wires.
    Code(String, Vec<Wire>),
    Not(Wire),
}

pub struct Circuit {
    gates: Vec<Gate>,
    known: HashMap<Gate, Wire>,
}

impl Circuit {
    /// `zero` is the WGSL for no bits, in the type of the wires.
    pub fn new(zero: &str) -> Self {
        let mut circuit = Self { gates: Vec::new(), known: HashMap::new() };
        circuit.input(zero);
        circuit.add(Gate::Not(NO));
        circuit
    }

    fn add(&mut self, gate: Gate) -> Wire {
        *self.known.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            Wire(self.gates.len() - 1)
        })
    }

    pub fn input(&mut self, wgsl: &str) -> Wire {
        self.apply(wgsl, &[])
    }

    pub fn apply(&mut self, wgsl: &str, operands: &[Wire]) -> Wire {
        self.add(Gate::Code(wgsl.to_owned(), operands.to_vec()))
    }

    pub fn not(&mut self, a: Wire) -> Wire {
        match self.gates[a.0] {
            Gate::Not(inner) => inner,
            Gate::Code(..) => self.add(Gate::Not(a)),
        }
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (NO, _) => NO,
            (YES, other) => other,
            (a, b) if a == b => a,
            (a, b) => self.apply("{0} & {1}", &[a, b]),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (NO, other) => other,
            (YES, _) => YES,
            (a, b) if a == b => a,
            (a, b) => self.apply("{0} | {1}", &[a, b]),
        }
    }

    pub fn and_not(&mut self, a: Wire, b: Wire) -> Wire {
        let not_b = self.not(b);
        self.and(a, not_b)
    }

    pub fn choose(&mut self, condition: Wire, if_set: Wire, if_clear: Wire) -> Wire {
        match (if_set, if_clear) {
            _ if if_set == if_clear => if_set,
            (YES, _) => self.or(condition, if_clear),
            (_, YES) => {
                let clear = self.not(condition);
                self.or(clear, if_set)
            }
            _ => {
                let (set, clear) = (self.and(condition, if_set), self.and_not(if_clear, condition));
                self.or(set, clear)
            }
        }
    }

    /// The answer for the number that `bits` spell, lowest first. Where `answers` has `None`, or
    /// has run out, either answer will do.
    pub fn lookup(&mut self, bits: &[Wire], answers: &[Option<bool>]) -> Wire {
        let Some((&top, rest)) = bits.split_last() else {
            return if answers.first() == Some(&Some(true)) { YES } else { NO };
        };
        let (low, high) = answers.split_at(answers.len().min(1 << rest.len()));
        let high_at = |n: usize| high.get(n).copied().flatten();
        if low
            .iter()
            .enumerate()
            .all(|(n, answer)| answer.zip(high_at(n)).is_none_or(|(a, b)| a == b))
        {
            let merged: Vec<_> =
                low.iter().enumerate().map(|(n, answer)| answer.or(high_at(n))).collect();
            return self.lookup(rest, &merged);
        }
        let (if_set, if_clear) = (self.lookup(rest, high), self.lookup(rest, low));
        self.choose(top, if_set, if_clear)
    }

    /// Whether one number is below another, both as bits, lowest first.
    pub fn less(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        (0..a.len().max(b.len())).fold(NO, |less, n| {
            let [a, b] = [a, b].map(|bits| bits.get(n).copied().unwrap_or(NO));
            let (both, either) = (self.and(less, b), self.or(less, b));
            self.choose(a, both, either)
        })
    }

    /// A function that fills the named members of its result. The name "" is the whole result.
    pub fn function(&self, header: &str, result: &str, outputs: &[(String, Wire)]) -> String {
        let mut needed = vec![false; self.gates.len()];
        for (_, wire) in outputs {
            needed[wire.0] = true;
        }
        let mut lines = Vec::new();
        for (n, gate) in self.gates.iter().enumerate().rev() {
            let (code, operands) = match gate {
                _ if !needed[n] => continue,
                Gate::Code(code, operands) => (code.as_str(), operands.as_slice()),
                Gate::Not(operand) => ("~{0}", std::slice::from_ref(operand)),
            };
            let mut code = code.to_owned();
            for (position, operand) in operands.iter().enumerate() {
                needed[operand.0] = true;
                code = code.replace(&format!("{{{position}}}"), &format!("w{}", operand.0));
            }
            lines.push(format!("    let w{n} = {code};\n"));
        }
        let mut wgsl = format!("fn {header} -> {result} {{\n    var result: {result};\n");
        wgsl.extend(lines.into_iter().rev());
        for (member, wire) in outputs {
            let dot = if member.is_empty() { "" } else { "." };
            _ = writeln!(wgsl, "    result{dot}{member} = w{};", wire.0);
        }
        wgsl + "    return result;\n}\n"
    }
}
