mod bulk;
mod file;
mod layers;
mod moves;
mod reactions;
