mod balls;
mod blasts;
mod collapse;
mod electricity;
mod flow;
mod heat;
mod passages;
mod pressure;
mod reactions;
mod sweeps;
#[cfg(all(test, feature = "app"))]
mod tests;
