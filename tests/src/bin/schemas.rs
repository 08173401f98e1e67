//! Writes the `schemas/` folder afresh: `cargo run -p arena-tests --bin schemas`.

use arena_tests::schemas;

fn main() -> std::io::Result<()> {
    _ = std::fs::remove_dir_all(schemas::folder());
    for (name, text) in schemas::all() {
        let file = schemas::folder().join(name);
        std::fs::create_dir_all(arena_content::files::folder_of(&file))?;
        std::fs::write(file, text)?;
    }
    Ok(())
}
