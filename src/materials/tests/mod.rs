mod adding;
mod claims;
mod file;
mod layers;
mod likeness;
