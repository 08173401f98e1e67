use arena_studio::commands::Arguments;
use clap::Parser;
fn main() -> std::process::ExitCode {
    let a = Arguments::parse();
    arena_runtime::terminal::finish(a.command.unwrap().run(), a.json)
}
