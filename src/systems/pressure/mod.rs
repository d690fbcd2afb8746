#[cfg(all(test, feature = "app"))]
mod tests;
