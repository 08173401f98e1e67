mod editing;
mod forms;
mod journey;
mod lanes;
mod playing;
