mod conduction;
mod phases;
