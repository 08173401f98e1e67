mod editing;
mod forms;
mod journey;
mod playing;
