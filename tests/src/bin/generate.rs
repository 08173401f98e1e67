//! Writes `schemas/` and `docs/reference/` afresh.

fn main() -> std::io::Result<()> {
    arena_tests::generated().into_iter().try_for_each(|(path, text)| {
        std::fs::create_dir_all(arena_content::files::folder_of(&path)).and_then(|()| std::fs::write(path, text))
    })
}
