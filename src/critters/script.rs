//! A species file, checked alone against the prelude. Mistakes are told by the file's own lines.

use std::fmt::Write;
use std::path::Path;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Function, Handle, Module, Scalar, Span, Type, TypeInner};

use super::species::MEMORY_WORDS;
use super::{Attack, Me, Move, confine, nesting};
use crate::{Error, Result, names};

pub const MAX_BYTES: usize = 32 << 10;
/// The compiler recurses into expressions, and the longest file can be one expression.
const COMPILER_STACK_BYTES: usize = 256 << 20;
/// The rounds that all loops together get for one answer.
pub const LOOP_BUDGET: u32 = 1000;

/// Each behaviour's name, and the signature that it must have.
const BEHAVIOURS: [(&str, &str); 6] = [
    ("born", "fn born()"),
    ("eat", "fn eat() -> bool"),
    ("fight", "fn fight(opponent: u32) -> u32"),
    ("walk", "fn walk() -> u32"),
    ("color", "fn color() -> u32"),
    ("glyph", "fn glyph() -> u32"),
];

/// What the compiler says of a beginner's usual mistakes, and what to do about each.
const HINTS: [(&str, &str); 4] = [
    ("`move`", "call the behaviour `walk`"),
    ("address space Handle", "write `var<private>`"),
    ("expression None", "every path must end in a `return` with a value"),
    ("found \"'\"", "a glyph is written like `CHAR_W`"),
];

/// The numbers that species and the arena both go by.
pub fn answers() -> [(&'static str, u32); 11] {
    [
        ("NORTH", Move::North as u32),
        ("EAST", Move::East as u32),
        ("SOUTH", Move::South as u32),
        ("WEST", Move::West as u32),
        ("STAY", Move::Stay as u32),
        ("ROAR", Attack::Roar as u32),
        ("SCRATCH", Attack::Scratch as u32),
        ("POUNCE", Attack::Pounce as u32),
        ("FORFEIT", Attack::Forfeit as u32),
        ("EMPTY", Me::EMPTY.into()),
        ("FOOD", Me::FOOD.into()),
    ]
}

fn prelude() -> String {
    let glyphs = ('A'..='Z').chain('a'..='z').chain('0'..='9');
    let constants = answers().map(|(name, value)| (name.to_owned(), value));
    let mut prelude = String::from(include_str!("../../shaders/critters/prelude.wgsl"));
    for (name, value) in
        constants.into_iter().chain(glyphs.map(|it| (format!("CHAR_{it}"), it.into())))
    {
        _ = writeln!(prelude, "const {name}: u32 = {value}u;");
    }
    prelude
}

/// One word of a critter's memory.
pub struct Word {
    pub variable: Handle<naga::GlobalVariable>,
    /// From the variable to the scalar, like `[2]`. Members go by the names that `confine` gives.
    pub path: String,
    /// What the file calls it, like `home.x`.
    pub name: String,
    pub kind: naga::ScalarKind,
}

pub struct Script {
    pub(super) module: Module,
    pub(super) words: Vec<Word>,
}

/// What is wrong, and the places that have to do with it, the best first.
pub struct Mistake(pub Vec<Span>, pub String);

impl Mistake {
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self(vec![span], message.into())
    }
}

impl Script {
    /// As [`Self::compile`], for text that may be as deep as it is long.
    pub fn of_user(source: &str, path: &Path) -> Result<Self> {
        let file = path.display().to_string();
        if source.len() > MAX_BYTES {
            return Err(Error::unreadable(&file, format!("it is over {} KiB", MAX_BYTES >> 10)));
        }
        if cfg!(target_family = "wasm") {
            nesting::check_chains(source, &file)?;
            return Self::compile(source, &file);
        }
        std::thread::scope(|scope| {
            let compiler = std::thread::Builder::new().stack_size(COMPILER_STACK_BYTES);
            let compiler = compiler.spawn_scoped(scope, || Self::compile(source, &file));
            let compiled = compiler.map_err(Error::io(path))?.join();
            compiled.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    pub fn compile(source: &str, file: &str) -> Result<Self> {
        let source = &names::with_unix_line_ends(source);
        // The prelude goes last, so that offsets into the whole are offsets into the user's text.
        Self::check(&format!("{source}\n{}", prelude()), source.len()).map_err(
            |Mistake(spans, message)| {
                let mut starts = spans.iter().filter_map(|span| Some(span.to_range()?.start));
                let (offset, message) = match starts.find(|&start| start < source.len()) {
                    Some(offset) => (offset, message),
                    None if message.starts_with("expected") => (
                        source.trim_end().len(),
                        "the file ends early: is a `}` or `;` missing?".into(),
                    ),
                    None => (source.trim_end().len(), message),
                };
                let line =
                    source.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
                let message = crate::names::one_line(&message);
                let hint = HINTS.iter().find(|(sign, _)| message.contains(sign));
                Error::syntax(
                    file,
                    line,
                    hint.map_or(message.clone(), |(_, hint)| format!("{message}; {hint}")),
                )
            },
        )
    }

    fn check(text: &str, own_bytes: usize) -> Result<Self, Mistake> {
        let module = naga::front::wgsl::parse_str(text).map_err(|error| {
            Mistake(error.labels().map(|(span, _)| span).collect(), error.message().to_owned())
        })?;
        confine::check(&module)?;
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(
            |error| {
                let innermost =
                    std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |it| {
                        it.source()
                    })
                    .last();
                let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                spans.reverse();
                // Naga's numbers for expressions and types, like `Some([3])`, mean nothing to a
                // user.
                let message = innermost.map(ToString::to_string).unwrap_or_default();
                let words = message
                    .split(' ')
                    .filter(|word| !word.trim_start_matches("Some(").starts_with('['));
                Mistake(spans, words.collect::<Vec<_>>().join(" "))
            },
        )?;

        let is_own = |span: Span| span.to_range().is_some_and(|range| range.start < own_bytes);
        let mut words = Vec::new();
        for (variable, global) in module.global_variables.iter() {
            let span = module.global_variables.get_span(variable);
            if global.space != AddressSpace::Private {
                return Err(Mistake::at(span, "a species keeps its state in `var<private>` only"));
            }
            let scalars =
                if is_own(span) { scalars_of(&module, global.ty) } else { Some(Vec::new()) };
            words.extend(scalars.iter().flatten().cloned().map(|(path, written, kind)| Word {
                variable,
                path,
                name: global.name.clone().unwrap_or_default() + &written,
                kind,
            }));
            if scalars.is_none() || words.len() > MEMORY_WORDS {
                let limit = format!(
                    "a critter remembers at most {MEMORY_WORDS} values of u32, i32, f32 or bool"
                );
                return Err(Mistake::at(span, limit));
            }
        }
        for (handle, function) in module.functions.iter() {
            check_behaviour(&module, handle, function)?;
        }
        nesting::check(&module)?;
        Ok(Self { module, words })
    }

    pub fn memory_words(&self) -> usize {
        self.words.len()
    }

    pub fn has_behaviour(&self) -> bool {
        BEHAVIOURS.iter().any(|(behaviour, _)| self.defines(behaviour))
    }

    pub fn defines(&self, behaviour: &str) -> bool {
        self.module
            .functions
            .iter()
            .any(|(_, function)| function.name.as_deref() == Some(behaviour))
    }
}

/// The path to each, by the names that `confine` gives and as the file would write it.
fn scalars_of(
    module: &Module,
    ty: Handle<Type>,
) -> Option<Vec<(String, String, naga::ScalarKind)>> {
    let below = |step: String, written_step: String, ty| {
        let scalars = scalars_of(module, ty)?.into_iter();
        Some(
            scalars
                .map(|(path, written, kind)| {
                    (format!("{step}{path}"), format!("{written_step}{written}"), kind)
                })
                .collect::<Vec<_>>(),
        )
    };
    let parts: Option<Vec<_>> = match &module.types[ty].inner {
        TypeInner::Scalar(scalar) => {
            return Some(vec![(String::new(), String::new(), scalar.kind)]);
        }
        TypeInner::Vector { size, scalar } => {
            let axes = (0..*size as u8).zip("xyzw".chars());
            return Some(
                axes.map(|(n, it)| (format!("[{n}]"), format!(".{it}"), scalar.kind)).collect(),
            );
        }
        TypeInner::Array { base, size: naga::ArraySize::Constant(length), .. } => {
            (0..length.get()).map(|n| below(format!("[{n}]"), format!("[{n}]"), *base)).collect()
        }
        TypeInner::Struct { members, .. } => {
            let member = |(n, it): (usize, &naga::StructMember)| {
                let written = format!(".{}", it.name.as_deref().unwrap_or_default());
                below(format!(".{}", confine::member_name(n)), written, it.ty)
            };
            members.iter().enumerate().map(member).collect()
        }
        _ => None,
    };
    Some(parts?.concat())
}

/// Catches a wrong signature, and a misspelt behaviour, which would silently never be asked.
fn check_behaviour(
    module: &Module,
    handle: Handle<Function>,
    function: &Function,
) -> Result<(), Mistake> {
    let (name, span) = (function.name.as_deref().unwrap_or(""), module.functions.get_span(handle));
    let type_name = |ty: Handle<Type>| match module.types[ty].inner {
        TypeInner::Scalar(Scalar::U32) => "u32",
        TypeInner::Scalar(Scalar::BOOL) => "bool",
        _ => "?",
    };
    let arguments: String =
        function.arguments.iter().map(|it| format!("opponent: {}", type_name(it.ty))).collect();
    let result: String =
        function.result.iter().map(|it| format!(" -> {}", type_name(it.ty))).collect();
    for (behaviour, signature) in BEHAVIOURS {
        if name == behaviour && format!("fn {name}({arguments}){result}") != signature {
            return Err(Mistake::at(span, format!("`{name}` must be declared as `{signature}`")));
        }
        let resembles =
            name != behaviour && strsim::damerau_levenshtein(&name.to_lowercase(), behaviour) <= 1;
        if resembles && !confine::is_called(module, handle) {
            return Err(Mistake::at(
                span,
                format!("nothing calls `{name}`; did you mean `{behaviour}`?"),
            ));
        }
    }
    Ok(())
}
