//! Has a kernel read its uniforms once, at its start.
//!
//! Inside a loop or a branch, lavapipe fetches a uniform lane by lane, which makes a tick up to a
//! tenth slower. Mending that here keeps it out of the shaders.

use naga::valid::ModuleInfo;
use naga::{AddressSpace, Block, Expression, GlobalVariable, Module, Span, Statement, TypeInner};

/// An array costs more to copy than its fetches do.
fn has_only_scalars(module: &Module, global: &GlobalVariable) -> bool {
    let TypeInner::Struct { members, .. } = &module.types[global.ty].inner else { return false };
    members.iter().all(|member| matches!(module.types[member.ty].inner, TypeInner::Scalar(_)))
}

/// The same shader, with the same binding numbers, in which each uniform of scalars has become a
/// private variable that `entry_point` fills first. Written as WGSL, it would lose each `@align`.
pub fn with_uniform_copies(mut module: Module, info: &ModuleInfo, entry_point: &str) -> Module {
    let nth = module.entry_points.iter().position(|entry| entry.name == entry_point);
    let nth = nth.expect("the kernel names one of its file's entry points");
    let uniforms = module.global_variables.iter().filter(|(handle, global)| {
        let is_used = !info.get_entry_point(nth)[*handle].is_empty();
        global.space == AddressSpace::Uniform && is_used && has_only_scalars(&module, global)
    });
    let uniforms = Vec::from_iter(uniforms.map(|(handle, _)| handle));

    let mut entry = module.entry_points.swap_remove(nth);
    let (expressions, mut body) = (&mut entry.function.expressions, Block::new());
    for copy in uniforms {
        let uniform = module.global_variables[copy].clone();
        module.global_variables[copy] =
            GlobalVariable { space: AddressSpace::Private, binding: None, ..uniform.clone() };
        let uniform = module.global_variables.append(uniform, Span::UNDEFINED);
        let [from, to] = [uniform, copy]
            .map(|global| expressions.append(Expression::GlobalVariable(global), Span::UNDEFINED));
        let value = expressions.append(Expression::Load { pointer: from }, Span::UNDEFINED);
        body.push(Statement::Emit(naga::Range::new_from_bounds(value, value)), Span::UNDEFINED);
        body.push(Statement::Store { pointer: to, value }, Span::UNDEFINED);
    }
    body.extend_block(entry.function.body);
    entry.function.body = body;
    module.entry_points = vec![entry];
    module
}
