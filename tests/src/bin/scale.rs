//! The CPU time and peak memory of the studio's commands on a project of 98,000 items, as GNU time reports them.
//!
//! An argument names another build of the studio to measure.

use arena_tests::scale;
use std::process::{Command, Stdio};

fn main() {
    let own = std::env::current_exe().unwrap().with_file_name("studio-under-test");
    let studio = std::env::args_os().nth(1).map_or(own, |given| std::path::absolute(given).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    scale::write_folder(&file("git"), 98_000);
    std::fs::write(file("item.json"), scale::ITEM).unwrap();
    let measure = |(label, arguments): (&str, &str)| {
        let mut time = Command::new("time");
        time.args(["-f", "%U %S %M", "-o", "spent"]).arg(&studio).args(arguments.split(' '));
        let status = time.current_dir(&folder).stdout(Stdio::null()).status().expect("GNU time must be installed");
        assert!(status.success(), "{arguments}: {status}");
        let spent = std::fs::read_to_string(file("spent")).unwrap();
        let spent: Vec<f64> = spent.split_whitespace().map(|number| number.parse().unwrap()).collect();
        println!("{label:<20} {:>6.2} s {:>6.0} MB", spent[0] + spent[1], spent[2] * 1024.0 / 1e6);
    };
    scale::COMMANDS.into_iter().for_each(measure);
    std::fs::copy(file("game.arena"), file("copy.arena")).unwrap();
    measure(("put, on a new copy", "put copy.arena item item.json"));
}
