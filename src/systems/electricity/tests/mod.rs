mod circuits;
mod machines;
