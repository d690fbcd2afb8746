//! Declaring kernels. None depends on a table of materials or on a world, so each is compiled once
//! for a device.

use std::fmt::Write;
use std::marker::PhantomData;

use super::Context;
use super::binding::Named;
use super::pipeline::{Call, Groups};
use super::shader::Source;
use super::tuning::Tuning;
use crate::Result;

/// What a shader does with the planes, if it uses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Reads materials.
    Look,
    /// Reads materials and shades.
    Read,
    /// Changes all layers at once. Each word has one writer.
    Write,
    /// Changes one layer, whatever that has in it, and is called for each.
    Layer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Plain,
    /// It fills worklists.
    Listing,
    /// As `crowded.rs` describes.
    Crowded,
}

/// The members that a kernel adds to its uniform, which is `call` in WGSL. Use [`arguments!`].
pub trait Arguments {
    const MEMBERS: &'static [&'static str];

    fn words(&self) -> Vec<u32>;
}

impl Arguments for () {
    const MEMBERS: &'static [&'static str] = &[];

    fn words(&self) -> Vec<u32> {
        Vec::new()
    }
}

/// Declares a struct of [`Arguments`]. Each member is a `u32` in WGSL, where `true` is 1.
macro_rules! arguments {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $member:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        struct $name {
            $($(#[$note])* $member: $type,)*
        }

        impl $crate::gpu::kit::Arguments for $name {
            const MEMBERS: &'static [&'static str] = &[$(stringify!($member)),*];

            fn words(&self) -> Vec<u32> {
                vec![$(u32::from(self.$member)),*]
            }
        }
    };
}

/// Declares kernels as statics, and `KERNELS`, which lists them for their system.
macro_rules! kernels {
    ($($(#[$doc:meta])* $name:ident $(($arguments:ty))? = $kernel:expr;)*) => {
        $($(#[$doc])* static $name: $crate::gpu::kit::Kernel<$($arguments)?> = $kernel;)*
        pub static KERNELS: &[&$crate::gpu::kit::Program] = &[$(&$name.program),*];
    };
}
pub(crate) use {arguments, kernels};

/// The members that every kernel has in its uniform, which the plan fills in.
#[derive(Clone, Copy, Default)]
pub struct Header {
    /// The worklist that it runs over, or fills.
    pub list: u32,
    /// It runs over the second list of a pair.
    pub is_second_list: bool,
    /// For a kernel that fills lists: the second of a pair, or else `list` again.
    pub second_list: u32,
    /// For the same: the items that a workgroup will take.
    pub per_workgroup: u32,
    /// For a mover: this call is its first. What must happen once, such as waking tiles, does now.
    pub is_first_layer: bool,
    /// The planes are those of a carried field, and not of the cells.
    pub is_field: bool,
    /// Which bit the first plane is: of a cell, or of a particle's `Carried`. With
    /// `Plan::call_for_each_layer`, it is counted within the field.
    pub first_bit: u32,
}

impl Header {
    pub fn members(self, role: Role) -> Vec<(&'static str, u32)> {
        match role {
            Role::Listing => vec![
                ("list", self.list),
                ("second_list", self.second_list),
                ("per_workgroup", self.per_workgroup),
            ],
            Role::Plain | Role::Crowded => vec![
                ("list", self.list),
                ("is_second_list", self.is_second_list.into()),
                ("is_first_layer", self.is_first_layer.into()),
                ("is_field", self.is_field.into()),
                ("first_bit", self.first_bit),
            ],
        }
    }
}

/// All that decides a kernel's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    file: &'static str,
    /// The text of a file that is not under `shaders/`.
    text: Option<&'static str>,
    pub entry_point: &'static str,
    pub access: Access,
    /// A mover's, when it carries a field.
    field_access: Option<Access>,
    pub role: Role,
    switches: &'static [(&'static str, bool)],
    members: &'static [&'static str],
}

/// An entry point of a shader, which takes the arguments `A`. Those of one file take the same.
pub struct Kernel<A = ()> {
    pub program: Program,
    arguments: PhantomData<fn(A)>,
}

/// A kernel with the values of its arguments.
#[derive(Clone)]
pub struct Invocation {
    pub program: Program,
    pub arguments: Vec<u32>,
}

impl<A: Arguments> Kernel<A> {
    /// `file` is under `shaders/`, and has no extension.
    pub const fn new(file: &'static str, entry_point: &'static str, access: Access) -> Self {
        let program = Program {
            file,
            text: None,
            entry_point,
            access,
            field_access: None,
            role: Role::Plain,
            switches: &[],
            members: A::MEMBERS,
        };
        Self { program, arguments: PhantomData }
    }

    /// One that fills worklists, for `Plan::fill`.
    pub const fn listing(file: &'static str, entry_point: &'static str) -> Self {
        let mut kernel = Self::new(file, entry_point, Access::Look);
        kernel.program.role = Role::Listing;
        kernel
    }

    /// One that changes cells and a field of 16 bits together, for `Plan::call_crowded`.
    pub const fn crowded(file: &'static str, entry_point: &'static str) -> Self {
        let mut kernel = Self::new(file, entry_point, Access::Write);
        kernel.program.role = Role::Crowded;
        kernel
    }

    /// Makes it a *mover*, for `Plan::carry`, which has this access to each carried field.
    pub const fn carrying_fields(mut self, access: Access) -> Self {
        self.program.field_access = Some(access);
        self
    }

    /// Gives the switches that its files test with `#if`. One that is left out is an error there.
    pub const fn switched(mut self, switches: &'static [(&'static str, bool)]) -> Self {
        self.program.switches = switches;
        self
    }

    /// Gives the text of its file, which then need not be under `shaders/`.
    #[cfg(all(test, feature = "app"))]
    pub const fn written_as(mut self, text: &'static str) -> Self {
        self.program.text = Some(text);
        self
    }

    pub fn with(&self, arguments: A) -> Invocation {
        Invocation { program: self.program, arguments: arguments.words() }
    }
}

impl Kernel {
    /// For one that reads nothing of a world but `buffers`.
    pub fn bound(&self, context: &Context, groups: Groups, buffers: &[&Named]) -> Result<Call> {
        let resources = buffers.iter().map(|it| (it.name, it.buffer.as_entire_binding()));
        Ok(context.program(self.program)?.call_with(context, &Vec::from_iter(resources), groups))
    }
}

impl From<&Kernel> for Invocation {
    fn from(kernel: &Kernel) -> Self {
        kernel.with(())
    }
}

impl Program {
    /// The form in which a mover carries a field.
    pub fn for_fields(self) -> Option<Self> {
        self.field_access.map(|access| Self { access, ..self })
    }

    /// Those of every system, in every form.
    #[cfg(feature = "wgpu-30")]
    pub fn all() -> Vec<Self> {
        let declared = crate::systems::all().flat_map(|system| system.kernels).copied().flatten();
        let other_form = |it: Self| it.for_fields().filter(|&other| other != it);
        declared.flat_map(|&&it| [Some(it), other_form(it)]).flatten().collect()
    }

    pub fn source(self, tuning: Tuning) -> Result<String> {
        let header = Header::default().members(self.role).into_iter().map(|(name, _)| name);
        let mut uniform = String::from("struct Call {\n");
        for member in header.chain(self.members.iter().copied()) {
            _ = writeln!(uniform, "    {member}: u32,");
        }
        uniform += "}\n@resource var<uniform> call: Call;\n";

        let mut source = Source::for_world(self.access, tuning)
            .constant("LISTING", self.role == Role::Listing)
            .constant("CROWDED", self.role == Role::Crowded)
            .constant("DISPATCH_WIDTH", tuning.dispatch_width)
            .constant("LANES", tuning.lanes)
            .constant("SUBGROUPS", tuning.subgroups)
            .file("call", uniform);
        for &(name, is_on) in self.switches {
            source = source.constant(name, is_on);
        }
        if let Some(text) = self.text {
            source = source.file(self.file, text.into());
        }
        source.compose_all(&[self.file, "call"])
    }
}
