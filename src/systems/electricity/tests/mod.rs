mod circuits;
mod costs;
mod machines;
