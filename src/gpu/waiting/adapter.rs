//! Choosing an adapter.

use std::sync::OnceLock;

use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

use crate::{Error, Result};

pub fn instance() -> &'static wgpu::Instance {
    static INSTANCE: OnceLock<wgpu::Instance> = OnceLock::new();
    INSTANCE.get_or_init(|| {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // Our own shaders write every indirect call, and checking each would cost a pass.
        descriptor.flags = wgpu::InstanceFlags::empty();
        wgpu::Instance::new(descriptor.with_env())
    })
}

/// The best adapter whose name contains `name`, and that can present to `surface`.
pub async fn pick(
    name: Option<&str>,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter> {
    if cfg!(target_family = "wasm") {
        // A browser lists no adapters, and offers its weakest unless it is told otherwise.
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        return instance().request_adapter(&options).await.map_err(|_| Error::NoAdapter);
    }
    let mut adapters = instance().enumerate_adapters(wgpu::Backends::all()).await;
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DiscreteGpu => 0,
        IntegratedGpu => 1,
        Cpu => 3,
        _ => 2,
    });
    let presents =
        |adapter: &wgpu::Adapter| surface.is_none_or(|it| adapter.is_surface_supported(it));
    let offers: Vec<_> = adapters.iter().map(|it| (it.get_info().name, presents(it))).collect();
    Ok(adapters.swap_remove(first_fit(&offers, name.unwrap_or(""))?))
}

/// `offers` are the adapters' names, with whether each can present.
fn first_fit(offers: &[(String, bool)], wanted: &str) -> Result<usize> {
    let is_named = |name: &str| name.to_lowercase().contains(&wanted.to_lowercase());
    let names: Vec<&str> = offers.iter().map(|(name, _)| name.as_str()).collect();
    let found = offers.iter().position(|(name, presents)| is_named(name) && *presents);
    found.ok_or_else(|| {
        let problem = match names.iter().find(|name| is_named(name)) {
            _ if names.is_empty() => return Error::NoAdapter,
            Some(name) => format!("{name} cannot draw on this display"),
            None => format!("no adapter is named `{wanted}`"),
        };
        Error::Invalid(format!("{problem}; this machine has: {}", names.join("; ")))
    })
}

#[test]
fn an_adapter_that_cannot_present_is_passed_over_unless_it_was_named() {
    let offers = [("Tesla".to_owned(), false), ("Iris".to_owned(), true)];
    assert_eq!(first_fit(&offers, "").unwrap(), 1);
    assert!(first_fit(&offers, "tesla").unwrap_err().to_string().starts_with("Tesla cannot draw"));
    assert!(matches!(first_fit(&[], ""), Err(Error::NoAdapter)));
}
