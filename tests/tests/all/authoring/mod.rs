mod bundles;
mod checklist;
mod import;
mod placing;
mod records;
mod store;
