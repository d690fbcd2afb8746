//! Declaring kernels. None depends on a table of materials or on a world, so each is compiled once
//! for a device's small worlds, and once for its large ones.

use std::fmt::Write;
use std::marker::PhantomData;

use super::Context;
use super::binding::Named;
use super::items::{Choice, EACH, Items, Test};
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
    /// Changes one layer at a time, whatever that has in it.
    Layer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Plain,
    /// It fills or empties worklists.
    Listing,
    /// It also copies them to where a crowded kernel can read them.
    Copying,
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
    (
        $(#[$doc:meta])* $scope:vis struct $name:ident {
            $($(#[$note:meta])* $member_scope:vis $member:ident: $type:ty,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        $scope struct $name {
            $($(#[$note])* $member_scope $member: $type,)*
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

arguments! {
    /// The members that every kernel has in its uniform, which the plan fills in.
    pub struct Header {
        /// The worklist that it runs over or fills, and where the items of that start.
        pub list: u32,
        pub first_item: u32,
        /// For a kernel that fills lists: the same for the second of a pair, or the first again.
        pub second_list: u32,
        pub second_first_item: u32,
        /// For the same: the items that a workgroup will take.
        pub batch: u32,
        /// How many there are to test, and the sides that it takes of those that pass.
        pub candidates: u32,
        pub sides: u32,
        /// In a small world, those that share the candidates.
        pub workgroups: u32,
        /// For a mover with a bundle, as `bundle.wgsl` describes.
        pub layers: u32,
        /// For a mover without: the planes are those of a carried field, and not of the cells.
        pub is_field: bool,
        /// With `Plan::call_with_layers_of`, which bit of the field the first plane is.
        pub first_bit: u32,
    }
}

/// All that decides a kernel's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    file: &'static str,
    /// The text of a file that is not under `shaders/`.
    text: Option<&'static str>,
    pub function: &'static str,
    pub access: Access,
    pub items: Items,
    pub role: Role,
    switches: &'static [(&'static str, bool)],
    members: &'static [&'static str],
}

/// A function of a shader, which takes the arguments `A`. Those of one file take the same.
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
    /// `file` is under `shaders/`, and has no extension. `function` takes an item. If several
    /// invocations share one, it also takes the index of its own within the workgroup.
    pub const fn new(
        file: &'static str,
        function: &'static str,
        access: Access,
        items: Items,
    ) -> Self {
        let (role, switches, members) = (Role::Plain, &[], A::MEMBERS);
        let program =
            Program { file, text: None, function, access, items, role, switches, members };
        Self { program, arguments: PhantomData }
    }

    /// One that fills or empties worklists.
    pub const fn listing(file: &'static str, function: &'static str) -> Self {
        let mut kernel = Self::new(file, function, Access::Look, EACH);
        kernel.program.role = Role::Listing;
        kernel
    }

    /// One that changes cells and a field of 16 bits together, for `Plan::call_crowded`.
    pub const fn crowded(file: &'static str, function: &'static str, items: Items) -> Self {
        let mut kernel = Self::new(file, function, Access::Write, items);
        kernel.program.role = Role::Crowded;
        kernel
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
    /// The kernel that lists what passes a test.
    pub(super) fn listing(test: Test, role: Role) -> Self {
        let plain = Kernel::<()>::listing(test.file, "list_items").program;
        Self { role, members: test.members, ..plain }
    }

    /// Those of every system, and those that list their items.
    #[cfg(feature = "wgpu-30")]
    pub fn all() -> Vec<Self> {
        let declared = crate::systems::all().flat_map(|system| system.kernels).copied().flatten();
        let mut all = Vec::from_iter(declared.map(|&&program| program));
        for program in all.clone() {
            let role = if program.role == Role::Crowded { Role::Copying } else { Role::Listing };
            let listing = program.items.test().map(|test| Self::listing(test, role));
            all.extend(listing.filter(|it| !all.contains(it)));
        }
        all
    }

    pub fn entry_point(self) -> String {
        format!("run_{}", self.function)
    }

    pub fn source(self, tuning: Tuning) -> Result<String> {
        let test = self.items.test();
        let members = [Header::MEMBERS, test.map_or(&[], |it| it.members), self.members];
        let mut uniform = String::from("struct Call {\n");
        for member in members.concat() {
            _ = writeln!(uniform, "    {member}: u32,");
        }
        uniform += "}\n@resource var<uniform> call: Call;\n";

        let has_lists = tuning.lists_tiles || self.role == Role::Crowded;
        let is_searching = test.is_some() && !has_lists;
        let mut source = Source::for_world(self.access, tuning)
            .variable("function", self.function)
            .constant("BATCH", self.items.batch)
            .constant("SHARING", self.items.sharing(tuning))
            .constant("TESTS", self.items.tests(tuning))
            .constant("HAND", self.items.hand(tuning))
            .constant("LISTED", has_lists && self.items.choice != Choice::All)
            .constant("SEARCHING", is_searching)
            .constant("LISTING", [Role::Listing, Role::Copying].contains(&self.role))
            .constant("COPYING", self.role == Role::Copying)
            .constant("CROWDED", self.role == Role::Crowded)
            .constant("IS_LARGE", tuning.lists_tiles)
            .constant("TAKES_ROUNDS", tuning.takes_rounds)
            .constant("FLOODS_PRIVATELY", tuning.floods_privately)
            .constant("SHUFFLING", tuning.shuffles_workgroups)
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
        let mut files = vec![self.file, "call", "gpu/entry"];
        files.extend(test.filter(|_| is_searching).map(|test| test.file));
        files.extend((self.function == "list_items").then_some("gpu/list_items"));
        source.compose_all(&files)
    }
}
