mod editing;
mod forms;
mod journey;
mod lab;
mod lanes;
mod mapping;
mod playing;
mod sharing;
