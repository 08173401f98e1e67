mod abilities;
mod bots;
mod combat;
mod door;
mod flags;
mod lifecycle;
mod prizes;
mod watching;
