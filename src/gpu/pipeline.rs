//! Shaders, bound by the names of their resources.
//!
//! A kernel's bindings are known as soon as it has been parsed, which is all that planning needs.
//! It is compiled later: by any thread that gets to it, or else when it is first recorded.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use wgpu::{BindingResource, Buffer, ShaderSource};

use super::context::{Context, lock};
use super::shader::validate;
use super::uniform_copies::with_uniform_copies;
use crate::Result;

/// The uniform with this name holds one entry for each tick of a batch, this many bytes apart.
const PER_TICK: &str = "tick";
pub const TICK_STRIDE: u32 = 256;

/// The resources that some entry points use.
pub struct Bindings {
    layout: wgpu::BindGroupLayout,
    resources: Vec<Resource>,
}

struct Resource {
    name: String,
    binding: u32,
    /// The least that a buffer must have.
    #[cfg(feature = "wgpu-30")]
    bytes: u64,
    #[cfg(feature = "wgpu-30")]
    kind: wgpu::BindingType,
}

pub struct Pipeline {
    bindings: Bindings,
    /// Until it is compiled.
    recipe: Mutex<Option<Recipe>>,
    compiled: OnceLock<wgpu::ComputePipeline>,
    /// Nobody need wait for it any more.
    is_ready: AtomicBool,
    /// Locked while it is rehearsed, and true once a spare device has done that.
    #[cfg(feature = "app")]
    pub(super) rehearsal: Mutex<bool>,
}

struct Recipe {
    device: wgpu::Device,
    source: ShaderSource<'static>,
    entry_point: String,
    layout: wgpu::PipelineLayout,
    cache: Option<wgpu::PipelineCache>,
}

/// How many workgroups a call runs.
#[derive(Clone)]
pub enum Groups {
    Fixed(u32, u32),
    /// As a buffer says, at one offset on even ticks and another on odd ones.
    Indirect(Buffer, [u64; 2]),
}

impl Groups {
    /// The three sizes of an indirect dispatch, and a word for its owner.
    pub const HEADER_WORDS: u32 = 4;

    pub fn covering(items: u32, per_group: u32) -> Self {
        Self::Fixed(items.div_ceil(per_group), 1)
    }

    /// For a buffer that has a header for even ticks from word `start` on, and then one for odd
    /// ticks.
    pub fn by_parity(buffer: &Buffer, start: u32) -> Self {
        let offset = |parity| u64::from(start + parity * Self::HEADER_WORDS) * 4;
        Self::Indirect(buffer.clone(), [0, 1].map(offset))
    }
}

/// A kernel with its resources, ready to dispatch.
pub struct Call {
    pipeline: Arc<Pipeline>,
    bind_group: wgpu::BindGroup,
    pub groups: Groups,
}

impl Call {
    /// Dispatches for entry `position` of the batch, whose clock is `now`.
    pub fn record(&self, pass: &mut wgpu::ComputePass, position: u32, now: u32) {
        let per_tick = self.pipeline.uses(PER_TICK);
        pass.set_pipeline(self.pipeline.compile());
        self.pipeline.set_ready();
        pass.set_bind_group(
            0,
            &self.bind_group,
            per_tick.then_some(position * TICK_STRIDE).as_slice(),
        );
        match &self.groups {
            Groups::Fixed(across, down) => pass.dispatch_workgroups(*across, *down, 1),
            Groups::Indirect(buffer, offsets) => {
                pass.dispatch_workgroups_indirect(buffer, offsets[now as usize % 2])
            }
        }
    }
}

impl Recipe {
    fn compile(self) -> wgpu::ComputePipeline {
        let Self { device, source, entry_point, layout, cache } = self;
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(&entry_point),
            layout: Some(&layout),
            module: &shader_module(&device, source, &entry_point),
            entry_point: Some(&entry_point),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache: cache.as_ref(),
        })
    }
}

impl Pipeline {
    /// Compiles it, or waits for the thread that is doing so, unless that is done.
    pub(super) fn compile(&self) -> &wgpu::ComputePipeline {
        self.compiled.get_or_init(|| {
            let recipe = lock(&self.recipe).take();
            recipe.expect("an earlier attempt to compile it has panicked").compile()
        })
    }

    pub(super) fn is_compiled(&self) -> bool {
        self.compiled.get().is_some()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_ready.load(Ordering::Relaxed)
    }

    pub(super) fn set_ready(&self) {
        self.is_ready.store(true, Ordering::Relaxed);
    }

    pub fn uses(&self, name: &str) -> bool {
        self.bindings.resources.iter().any(|resource| resource.name == name)
    }

    /// Binds it to those of `resources` that it names, and asks for it to be compiled.
    pub fn call_with(
        self: &Arc<Self>,
        context: &Context,
        resources: &[(&str, BindingResource)],
        groups: Groups,
    ) -> Call {
        context.ask_for(self);
        Call { bind_group: self.bindings.bind(context, resources), pipeline: self.clone(), groups }
    }

    /// As [`Self::call_with`].
    #[cfg(feature = "wgpu-30")]
    pub fn call(
        self: &Arc<Self>,
        context: &Context,
        buffers: &[(&str, &Buffer)],
        textures: &[(&str, &wgpu::TextureView)],
        groups: Groups,
    ) -> Call {
        let buffers = buffers.iter().map(|&(name, buffer)| (name, buffer.as_entire_binding()));
        let textures =
            textures.iter().map(|&(name, view)| (name, BindingResource::TextureView(view)));
        self.call_with(context, &buffers.chain(textures).collect::<Vec<_>>(), groups)
    }

    /// Dispatches no workgroups. Some drivers finish compiling only at a kernel's first dispatch.
    #[cfg(feature = "wgpu-30")]
    pub(super) fn rehearse(
        self: &Arc<Self>,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::UNIFORM;
        let blank =
            |it: &Resource| context.buffer("blank", it.bytes.max(TICK_STRIDE.into()), usage);
        let is_buffer = |it: &&Resource| matches!(it.kind, wgpu::BindingType::Buffer { .. });
        let wanted = self.bindings.resources.iter().filter(is_buffer);
        let blanks = wanted.clone().map(blank).collect::<Result<Vec<_>>>()?;
        // lavapipe 22 folds uniforms into a shader, and with zeros it would compile next to
        // nothing.
        blanks.iter().for_each(|it| context.initialize(it, 0, &[64u32; TICK_STRIDE as usize / 4]));
        let buffers: Vec<_> = wanted.map(|it| it.name.as_str()).zip(&blanks).collect();
        let views = self.bindings.resources.iter().filter(|it| !is_buffer(it)).map(|it| {
            let view = match it.kind {
                wgpu::BindingType::StorageTexture { format, .. } => {
                    context.array_texture("blank", format, 1)?.create_view(&Default::default())
                }
                _ => context.table(vec![[0; 4]])?,
            };
            Ok((it.name.as_str(), view))
        });
        let views = views.collect::<Result<Vec<_>>>()?;
        let textures: Vec<_> = views.iter().map(|(name, view)| (*name, view)).collect();
        let call = self.call(context, &buffers, &textures, Groups::Fixed(0, 0));
        call.record(&mut encoder.begin_compute_pass(&Default::default()), 0, 0);
        Ok(())
    }
}

impl Bindings {
    /// `resources` may contain more than the shader needs.
    pub fn bind(
        &self,
        context: &Context,
        resources: &[(&str, BindingResource)],
    ) -> wgpu::BindGroup {
        let entry = |Resource { name, binding, .. }: &Resource| {
            let mut found = resources.iter().filter(|(offered, _)| offered == name);
            let (Some((_, resource)), None) = (found.next(), found.next()) else {
                panic!("exactly one thing must be bound to `{name}`")
            };
            let mut resource = resource.clone();
            if let (PER_TICK, BindingResource::Buffer(binding)) = (name.as_str(), &mut resource) {
                binding.size = wgpu::BufferSize::new(TICK_STRIDE.into());
            }
            wgpu::BindGroupEntry { binding: *binding, resource }
        };
        let entries: Vec<_> = self.resources.iter().map(entry).collect();
        context.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}

fn binding_type(module: &naga::Module, global: &naga::GlobalVariable) -> wgpu::BindingType {
    let buffer = |ty| wgpu::BindingType::Buffer {
        ty,
        has_dynamic_offset: global.name.as_deref() == Some(PER_TICK),
        min_binding_size: None,
    };
    match (global.space, &module.types[global.ty].inner) {
        (naga::AddressSpace::Storage { access }, _) => buffer(wgpu::BufferBindingType::Storage {
            read_only: !access.contains(naga::StorageAccess::STORE),
        }),
        (_, naga::TypeInner::Sampler { .. }) => {
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)
        }
        (_, naga::TypeInner::Image { class: naga::ImageClass::Storage { format, .. }, .. }) => {
            wgpu::BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                format: match format {
                    naga::StorageFormat::R32Uint => wgpu::TextureFormat::R32Uint,
                    naga::StorageFormat::Rg32Uint => wgpu::TextureFormat::Rg32Uint,
                    _ => wgpu::TextureFormat::Rgba32Uint,
                },
                view_dimension: wgpu::TextureViewDimension::D2,
            }
        }
        (_, naga::TypeInner::Image { class, .. }) => wgpu::BindingType::Texture {
            sample_type: match class {
                naga::ImageClass::Sampled { kind: naga::ScalarKind::Uint, .. } => {
                    wgpu::TextureSampleType::Uint
                }
                _ => wgpu::TextureSampleType::Float { filterable: true },
            },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        _ => buffer(wgpu::BufferBindingType::Uniform),
    }
}

fn shader_module(device: &wgpu::Device, source: ShaderSource, label: &str) -> wgpu::ShaderModule {
    let descriptor = wgpu::ShaderModuleDescriptor { label: Some(label), source };
    let checks = wgpu::ShaderRuntimeChecks {
        force_loop_bounding: false,
        ..wgpu::ShaderRuntimeChecks::checked()
    };
    // SAFETY: every loop in our shaders ends, and loops in users' species are given a budget
    // before they get here. Bounds checks stay on.
    unsafe { device.create_shader_module_trusted(descriptor, checks) }
}

impl Context {
    /// The layout of what `entry_points` use of a shader.
    #[cfg(feature = "wgpu-30")]
    pub(crate) fn layout_for(
        &self,
        wgsl: &str,
        entry_points: &[&str],
    ) -> Result<(wgpu::PipelineLayout, Bindings)> {
        let (module, info) = validate(wgsl)?;
        Ok(self.reflect(&module, &info, entry_points))
    }

    fn reflect(
        &self,
        module: &naga::Module,
        info: &naga::valid::ModuleInfo,
        entry_points: &[&str],
    ) -> (wgpu::PipelineLayout, Bindings) {
        let (mut resources, mut entries) = (Vec::new(), Vec::new());
        for (handle, global) in module.global_variables.iter() {
            let Some(binding) = global.binding.as_ref().map(|place| place.binding) else {
                continue;
            };
            let users = module.entry_points.iter().enumerate().filter(|(index, entry)| {
                entry_points.contains(&entry.name.as_str())
                    && !info.get_entry_point(*index)[handle].is_empty()
            });
            let visibility: wgpu::ShaderStages = users
                .map(|(_, entry)| match entry.stage {
                    naga::ShaderStage::Vertex => wgpu::ShaderStages::VERTEX,
                    naga::ShaderStage::Fragment => wgpu::ShaderStages::FRAGMENT,
                    _ => wgpu::ShaderStages::COMPUTE,
                })
                .collect();
            if !visibility.is_empty() {
                resources.push(Resource {
                    name: global.name.clone().unwrap_or_default(),
                    binding,
                    #[cfg(feature = "wgpu-30")]
                    bytes: module.types[global.ty].inner.size(module.to_ctx()).into(),
                    #[cfg(feature = "wgpu-30")]
                    kind: binding_type(module, global),
                });
                entries.push(wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility,
                    ty: binding_type(module, global),
                    count: None,
                });
            }
        }
        let label = entry_points.last().copied();
        let layout = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label,
            entries: &entries,
        });
        let pipeline_layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        });
        (pipeline_layout, Bindings { layout, resources })
    }

    #[cfg(feature = "wgpu-30")]
    pub(crate) fn shader_module(&self, source: ShaderSource, label: &str) -> wgpu::ShaderModule {
        shader_module(&self.device, source, label)
    }

    /// Parses a kernel, and leaves it to be compiled with `cache`.
    pub(super) fn pipeline(
        &self,
        wgsl: &str,
        entry_point: &str,
        cache: Option<wgpu::PipelineCache>,
    ) -> Result<Arc<Pipeline>> {
        let (mut module, info) = validate(wgsl)?;
        let (layout, bindings) = self.reflect(&module, &info, &[entry_point]);
        if self.tuning.copies_uniforms {
            module = with_uniform_copies(module, &info, entry_point);
        }
        let source = match cfg!(target_family = "wasm") {
            true => ShaderSource::Wgsl(wgsl.to_owned().into()),
            false => ShaderSource::Naga(Cow::Owned(module)),
        };
        let (device, entry_point) = (self.device.clone(), entry_point.into());
        Ok(Arc::new(Pipeline {
            bindings,
            recipe: Mutex::new(Some(Recipe { device, source, entry_point, layout, cache })),
            compiled: OnceLock::new(),
            is_ready: AtomicBool::new(false),
            #[cfg(feature = "app")]
            rehearsal: Mutex::default(),
        }))
    }
}
