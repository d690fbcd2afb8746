//! What the check found, in words for someone to pass on.

use std::sync::Arc;

use super::{Form, Outcome};

#[derive(Clone)]
pub struct Report {
    pub adapter: Arc<wgpu::AdapterInfo>,
    pub forms: Vec<Form>,
    pub outcomes: Vec<Outcome>,
}

impl Outcome {
    pub fn verdict(&self) -> &'static str {
        if self.failure.is_none() { "passed" } else { "FAILED" }
    }
}

/// A browser may keep these to itself.
fn or_unknown(text: &str) -> &str {
    Some(text.trim()).filter(|it| !it.is_empty()).unwrap_or("unknown")
}

impl Report {
    fn failed(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.failure.is_some())
    }

    pub fn has_passed(&self) -> bool {
        self.failed().next().is_none()
    }

    /// Where each system that failed went wrong, if any did.
    pub fn failures(&self) -> Option<String> {
        let told =
            self.failed().filter_map(|it| Some(format!("{}: {}", it.system, it.failure.as_ref()?)));
        Some(told.collect::<Vec<_>>().join("\n")).filter(|_| !self.has_passed())
    }

    /// A few lines to paste into a report.
    pub fn summary(&self) -> Vec<String> {
        let wgpu::AdapterInfo { name, backend, device_type, driver, driver_info, .. } =
            &*self.adapter;
        #[cfg(target_family = "wasm")]
        let platform = crate::browser::platform();
        #[cfg(not(target_family = "wasm"))]
        let platform = std::env::consts::OS;
        let failed: Vec<_> = self.failed().map(|outcome| outcome.system).collect();
        let only =
            if let [form] = self.forms[..] { format!(", with {form}") } else { String::new() };
        let verdict = match self.has_passed() {
            true => format!("passed (all {} systems{only})", self.outcomes.len()),
            false => format!("FAILED ({})", failed.join(", ")),
        };
        vec![
            format!("Sandsweep {} on {platform}", env!("CARGO_PKG_VERSION")),
            format!("Adapter: {} ({device_type:?}, {backend:?})", or_unknown(name)),
            format!("Driver: {}", or_unknown(&format!("{driver} {driver_info}"))),
            format!("GPU against CPU: {verdict}"),
        ]
    }
}
