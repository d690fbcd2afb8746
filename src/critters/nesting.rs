//! Finding what in a species is nested too deeply.
//!
//! Written out from its tree, each `else if` is a block inside a block and each operator has its
//! brackets. So text that the compiler read easily may come out deeper than it will read again.

use naga::{Block, Expression, Module, Span, Statement};

use super::confine;
use super::script::Mistake;
use crate::Error;

/// The arena's shader takes about half as many.
const LONGEST_CHAIN: usize = 400;
const TOO_LONG: &str = "this expression is too long; give its parts names with `let`";

/// The compiler recurses once for each operator of a chain, and in a browser it cannot be given
/// more stack. So there a statement that could be too long is refused before it is compiled.
pub fn check_chains(source: &str, file: &str) -> crate::Result<()> {
    // The operators so far, in the innermost bracket and in each around it.
    let mut chains = vec![0];
    for (index, line) in source.lines().enumerate() {
        for character in line.split("//").next().unwrap_or_default().chars() {
            let innermost = chains.len() - 1;
            match character {
                ';' | '{' => chains = vec![0],
                ',' => chains[innermost] = 0,
                '(' => chains.push(1),
                ')' if innermost > 0 => chains.truncate(innermost),
                _ => chains[innermost] += usize::from("+-*/%&|^.[".contains(character)),
            }
            if chains.iter().sum::<usize>() > LONGEST_CHAIN {
                return Err(Error::syntax(file, index + 1, TOO_LONG));
            }
        }
    }
    Ok(())
}

/// Refuses a species that would not compile inside the arena's shader.
pub fn check(module: &Module) -> Result<(), Mistake> {
    let written = confine::isolated(module, "species_", &[])
        .map_err(|error| Mistake(Vec::new(), error.to_string()))?;
    let Err(error) = naga::front::wgsl::parse_str(&written) else { return Ok(()) };
    let functions = module.functions.iter().map(|(_, function)| function);
    let by_depth = |&(depth, _): &(usize, Span)| depth;
    let (place, advice) = if error.message().contains("nesting") {
        let deepest = functions.map(|function| deepest_block(&function.body)).max_by_key(by_depth);
        (deepest, "blocks and `else if`s go too deep here; a `switch` may have any number of cases")
    } else {
        let deepest = functions.filter_map(deepest_expression).max_by_key(by_depth);
        (deepest, TOO_LONG)
    };
    Err(Mistake(place.map(|(_, span)| span).into_iter().collect(), advice.into()))
}

fn deepest_block(block: &Block) -> (usize, Span) {
    let of_statement = |(statement, &span): (&Statement, &Span)| {
        let inner = match statement {
            Statement::Block(block) => vec![block],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            _ => Vec::new(),
        };
        let (depth, within) = inner.into_iter().map(deepest_block).max_by_key(|it| it.0)?;
        Some((depth + 1, if within.is_defined() { within } else { span }))
    };
    block.span_iter().filter_map(of_statement).max_by_key(|it| it.0).unwrap_or_default()
}

fn deepest_expression(function: &naga::Function) -> Option<(usize, Span)> {
    // An expression comes after its operands.
    let mut depths: Vec<(usize, Span)> = Vec::new();
    for (handle, expression) in function.expressions.iter() {
        let operands = match *expression {
            Expression::Binary { left, right, .. } => vec![left, right],
            Expression::Unary { expr, .. } | Expression::As { expr, .. } => vec![expr],
            Expression::Math { arg, arg1, .. } => [arg].into_iter().chain(arg1).collect(),
            Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
            _ => Vec::new(),
        };
        let inline = operands.iter().filter(|&it| !function.named_expressions.contains_key(it));
        let below = inline.map(|operand| depths[operand.index()].0).max().unwrap_or(0);
        depths.push((below + 1, function.expressions.get_span(handle)));
    }
    depths.into_iter().max_by_key(|it| it.0)
}

#[test]
fn a_long_chain_is_refused_by_its_line_and_a_long_list_is_not() {
    let check =
        |item: &str| check_chains(&format!("// a\nconst A = f({}1);", item.repeat(500)), "a");
    assert!(check("(1) + ").unwrap_err().to_string().starts_with("a: line 2: this expression"));
    assert!(check("-1.5, ").is_ok());
}
