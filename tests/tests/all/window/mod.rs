mod editing;
mod forms;
mod journey;
