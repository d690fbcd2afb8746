//! Makes a species safe to put into the arena's shader: it ends soon, and shares no name.
//!
//! The user's text is never pasted. What runs is written out from the checked syntax tree.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Block, Expression, Function, Handle, Module, Span, Statement};

use super::script::Mistake;
use crate::{Error, Result};

/// Drivers inline every call, so a few lines could otherwise grow without bound.
const MAX_INLINED_EXPRESSIONS: usize = 20_000;
const MAX_TYPE_BYTES: u32 = 1024;

/// What the loops' budget is called, after the prefix.
pub const BUDGET: &str = "loop_budget";

pub fn member_name(index: usize) -> String {
    format!("member{index}x")
}

/// Naga's writer changes names that end in a digit.
pub fn variable_name(prefix: &str, variable: Handle<naga::GlobalVariable>) -> String {
    format!("{prefix}variable{}x", variable.index())
}

fn inner_blocks(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}

fn visit(block: &mut Block, action: &mut impl FnMut(&mut Statement)) {
    for statement in block.iter_mut() {
        inner_blocks(statement).into_iter().for_each(|inner| visit(inner, action));
        action(statement);
    }
}

fn callees(function: &Function) -> Vec<Handle<Function>> {
    let mut callees = Vec::new();
    visit(&mut function.body.clone(), &mut |statement| {
        if let Statement::Call { function, .. } = statement {
            callees.push(*function);
        }
    });
    callees
}

pub fn is_called(module: &Module, handle: Handle<Function>) -> bool {
    module.functions.iter().any(|(_, function)| callees(function).contains(&handle))
}

/// Refuses what a species has no use for, and what is too large.
pub fn check(module: &Module) -> Result<(), Mistake> {
    if let Some(entry) = module.entry_points.first() {
        let spans = entry.function.body.span_iter().map(|(_, span)| *span).collect();
        return Err(Mistake(
            spans,
            format!("`{}` is an entry point, and a species has none", entry.name),
        ));
    }
    if let Some((handle, _)) = module.overrides.iter().next() {
        return Err(Mistake::at(module.overrides.get_span(handle), "use `const`, not `override`"));
    }
    let too_large = |ty: Handle<naga::Type>| {
        module.types[ty].inner.try_size(module.to_ctx()).is_none_or(|bytes| bytes > MAX_TYPE_BYTES)
    };
    if let Some((ty, _)) = module.types.iter().find(|&(ty, _)| too_large(ty)) {
        let variables = module.global_variables.iter().filter(|(_, it)| it.ty == ty);
        let mut spans: Vec<_> =
            variables.map(|(it, _)| module.global_variables.get_span(it)).collect();
        for (_, function) in module.functions.iter() {
            let locals = function.local_variables.iter().filter(|(_, it)| it.ty == ty);
            spans.extend(locals.map(|(it, _)| function.local_variables.get_span(it)));
        }
        spans.push(module.types.get_span(ty));
        return Err(Mistake(spans, format!("a value may take at most {MAX_TYPE_BYTES} bytes")));
    }
    // A function comes after those that it calls.
    let mut sizes: Vec<usize> = Vec::new();
    for (handle, function) in module.functions.iter() {
        let span = module.functions.get_span(handle);
        let mut is_plain =
            !function.expressions.iter().any(|(_, it)| matches!(it, Expression::Derivative { .. }));
        visit(&mut function.body.clone(), &mut |statement| {
            use Statement::{Block, Break, Call, Continue, Emit, If, Loop, Return, Store, Switch};
            is_plain &= matches!(
                statement,
                Emit(_)
                    | Block(_)
                    | If { .. }
                    | Switch { .. }
                    | Loop { .. }
                    | Break
                    | Continue
                    | Return { .. }
                    | Store { .. }
                    | Call { .. }
            );
        });
        if !is_plain {
            return Err(Mistake::at(
                span,
                "a species cannot use barriers, derivatives or `discard`",
            ));
        }
        let locals = function
            .local_variables
            .iter()
            .map(|(_, it)| module.types[it.ty].inner.size(module.to_ctx()) as usize / 4);
        let called = callees(function).into_iter().map(|callee| sizes[callee.index()]);
        let size = 1 + function.expressions.len() + locals.sum::<usize>() + called.sum::<usize>();
        if size > MAX_INLINED_EXPRESSIONS {
            let limit = format!(
                "with all that it calls, this function is over {MAX_INLINED_EXPRESSIONS} operations long"
            );
            return Err(Mistake::at(span, limit));
        }
        sizes.push(size);
    }
    Ok(())
}

/// Starts every round of every loop with `if budget == 0 { break; } budget -= 1;`.
fn add_budget(module: &mut Module) -> Handle<naga::GlobalVariable> {
    let word = naga::Type { name: None, inner: naga::TypeInner::Scalar(naga::Scalar::U32) };
    let budget = naga::GlobalVariable {
        name: None,
        space: naga::AddressSpace::Private,
        binding: None,
        ty: module.types.insert(word, Span::UNDEFINED),
        init: None,
        memory_decorations: naga::MemoryDecorations::empty(),
    };
    let budget = module.global_variables.append(budget, Span::UNDEFINED);
    for (_, Function { body, expressions, .. }) in module.functions.iter_mut() {
        visit(body, &mut |statement| {
            let Statement::Loop { body, .. } = statement else { return };
            let first_emitted = expressions.len() + 3;
            let mut add = |expression| expressions.append(expression, Span::UNDEFINED);
            let pointer = add(Expression::GlobalVariable(budget));
            let [zero, one] = [0, 1].map(|n| add(Expression::Literal(naga::Literal::U32(n))));
            let left = add(Expression::Load { pointer });
            let condition =
                add(Expression::Binary { op: naga::BinaryOperator::Equal, left, right: zero });
            let value =
                add(Expression::Binary { op: naga::BinaryOperator::Subtract, left, right: one });
            let toll = vec![
                Statement::Emit(expressions.range_from(first_emitted)),
                Statement::If {
                    condition,
                    accept: Block::from_vec(vec![Statement::Break]),
                    reject: Block::new(),
                },
                Statement::Store { pointer, value },
            ];
            body.splice(0..0, Block::from_vec(toll));
        });
    }
    budget
}

/// The module as WGSL in which every global name starts with `prefix`. Behaviours and the
/// prelude's senses keep their names after it.
pub fn isolated(module: &Module, prefix: &str, kept_names: &[&str]) -> Result<String> {
    let mut module = module.clone();
    let budget = add_budget(&mut module);
    let rename = |name: &mut Option<String>, other: String| {
        let kept = name.as_deref().filter(|name| kept_names.contains(name));
        *name = Some(kept.map_or(other, |name| format!("{prefix}{name}")));
    };
    for (handle, function) in module.functions.iter_mut() {
        rename(&mut function.name, format!("{prefix}function{}x", handle.index()));
        function.arguments.iter_mut().for_each(|argument| argument.name = None);
        function.local_variables.iter_mut().for_each(|(_, local)| local.name = None);
        function.named_expressions.values_mut().for_each(|name| *name = "value".into());
    }
    for (handle, variable) in module.global_variables.iter_mut() {
        rename(&mut variable.name, variable_name(prefix, handle));
    }
    module.global_variables[budget].name = Some(format!("{prefix}{BUDGET}"));
    for (handle, constant) in module.constants.iter_mut() {
        constant.name = Some(format!("{prefix}constant{}x", handle.index()));
    }
    for (handle, mut ty) in module.types.iter().map(|(it, ty)| (it, ty.clone())).collect::<Vec<_>>()
    {
        let is_predeclared =
            module.special_types.predeclared_types.values().any(|&it| it == handle);
        if let (naga::TypeInner::Struct { members, .. }, false) = (&mut ty.inner, is_predeclared) {
            members
                .iter_mut()
                .enumerate()
                .for_each(|(n, member)| member.name = Some(member_name(n)));
            rename(&mut ty.name, format!("{prefix}Type{}x", handle.index()));
            module.types.replace(handle, ty);
        }
    }
    let failed = |error: &dyn ToString| Error::Gpu(error.to_string());
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|e| failed(&e))?;
    naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty())
        .map_err(|e| failed(&e))
}
