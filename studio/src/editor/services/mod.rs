//! Background work, and what the window reads from the store and the user's folders.

pub mod checklists;
pub mod file_picker;
pub mod folders;
pub mod hosting;
pub mod jobs;
pub mod lab_job;
pub mod notices;
pub mod pending;
pub mod preferences;
pub mod quiet_run;
pub mod saved_runs;
pub mod store_info;
pub mod studies;
