mod built_in;
mod conditions;
mod lava;
mod sight;
mod sinking;
mod sources;
