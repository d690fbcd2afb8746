mod bulk;
mod file;
mod moves;
mod reactions;
