mod bundles;
mod checklist;
mod import;
mod layout;
pub mod linking;
mod placing;
mod records;
mod store;
