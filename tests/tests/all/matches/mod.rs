mod bots;
mod combat;
mod flags;
mod lifecycle;
