//! AMD's compiler, on a machine that has no such card. With `RADV_FORCE_FAMILY` set, Mesa's driver
//! offers a *null device*, which compiles but cannot run. wgpu cannot open that, so this does with
//! plain Vulkan what wgpu's Vulkan back end would.

use std::collections::BTreeMap;
use std::ffi::CString;

use ash::khr::pipeline_executable_properties as executables;
use ash::vk;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::ModuleInfo;
use naga::{AddressSpace, GlobalVariable, ImageClass, Module, TypeInner};

/// What the compiler says of a kernel, by the names that it uses.
pub type Statistics = BTreeMap<String, u64>;

/// Nothing that it makes is freed before the process ends.
pub struct Radv {
    pub name: String,
    device: ash::Device,
    executables: executables::Device,
    _library: ash::Entry,
}

impl Radv {
    pub fn open() -> Self {
        // SAFETY: the library outlives the device, and each structure outlives its call.
        unsafe {
            let library = ash::Entry::load().unwrap();
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let wanted = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = library.create_instance(&wanted, None).unwrap();
            let adapters = instance.enumerate_physical_devices().unwrap_or_default();
            let adapter = *adapters.first().expect("RADV offers no device");
            let properties = instance.get_physical_device_properties(adapter);
            let name = properties.device_name_as_c_str().unwrap().to_string_lossy().into_owned();
            assert!(name.contains("RADV"), "{name} is not AMD's driver");

            // wgpu leaves the bounds of buffers and textures to a driver that has these.
            let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
            let mut robustness = vk::PhysicalDeviceRobustness2FeaturesEXT::default()
                .robust_buffer_access2(true)
                .robust_image_access2(true);
            let mut statistics =
                vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default()
                    .pipeline_executable_info(true);
            let extensions = [executables::NAME.as_ptr(), ash::ext::robustness2::NAME.as_ptr()];
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let wanted = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&extensions)
                .enabled_features(&features)
                .push_next(&mut robustness)
                .push_next(&mut statistics);
            let device = instance.create_device(adapter, &wanted, None).unwrap();
            let executables = executables::Device::new(&instance, &device);
            Self { name, device, executables, _library: library }
        }
    }

    /// Compiles the `nth` entry point of a module.
    pub fn compile(&self, module: &Module, info: &ModuleInfo, nth: usize) -> Statistics {
        let name = &module.entry_points[nth].name;
        let (code, name) = (spirv(module, info, name), CString::new(name.as_str()).unwrap());
        let used = module.global_variables.iter().filter_map(|(handle, global)| {
            binding_of(module, global).filter(|_| !info.get_entry_point(nth)[handle].is_empty())
        });
        let bindings = Vec::from_iter(used);
        // SAFETY: naga has validated the module, and the layout has all that the kernel uses.
        unsafe {
            let set = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let sets = [self.device.create_descriptor_set_layout(&set, None).unwrap()];
            let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
            let shader = vk::ShaderModuleCreateInfo::default().code(&code);
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(self.device.create_shader_module(&shader, None).unwrap())
                .name(&name);
            let wanted = vk::ComputePipelineCreateInfo::default()
                .flags(vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR)
                .layout(self.device.create_pipeline_layout(&layout, None).unwrap())
                .stage(stage);
            let made = self.device.create_compute_pipelines(Default::default(), &[wanted], None);
            let pipeline = made.unwrap_or_else(|(_, error)| panic!("{name:?}: {error}"))[0];
            let executable = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline);
            let all = self.executables.get_pipeline_executable_statistics(&executable).unwrap();
            let named = all.iter().map(|it| {
                (it.name_as_c_str().unwrap().to_string_lossy().into_owned(), it.value.u64)
            });
            named.collect()
        }
    }
}

/// With the checks that wgpu adds on this driver, less those that `gpu/pipeline.rs` turns off.
fn spirv(module: &Module, info: &ModuleInfo, entry_point: &str) -> Vec<u32> {
    let options = spv::Options {
        lang_version: (1, 6),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Unchecked,
            image_load: BoundsCheckPolicy::Unchecked,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        emit_int_div_checks: true,
        force_loop_bounding: false,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        ..Default::default()
    };
    let shader_stage = naga::ShaderStage::Compute;
    let kernel = spv::PipelineOptions { shader_stage, entry_point: entry_point.into() };
    spv::write_vec(module, info, &options, Some(&kernel)).unwrap()
}

fn binding_of(
    module: &Module,
    global: &GlobalVariable,
) -> Option<vk::DescriptorSetLayoutBinding<'static>> {
    let kind = match (global.space, &module.types[global.ty].inner) {
        (AddressSpace::Storage { .. }, _) => vk::DescriptorType::STORAGE_BUFFER,
        (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => {
            vk::DescriptorType::STORAGE_IMAGE
        }
        (_, TypeInner::Image { .. }) => vk::DescriptorType::SAMPLED_IMAGE,
        _ if global.name.as_deref() == Some("tick") => vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
        _ => vk::DescriptorType::UNIFORM_BUFFER,
    };
    let binding = vk::DescriptorSetLayoutBinding::default()
        .binding(global.binding?.binding)
        .descriptor_type(kind)
        .descriptor_count(1)
        .stage_flags(vk::ShaderStageFlags::COMPUTE);
    Some(binding)
}
