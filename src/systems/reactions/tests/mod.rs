mod built_in;
mod conditions;
mod sinking;
