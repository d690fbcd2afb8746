mod classic;
mod moves;
