//! Kills the server at 100 seeded moments, the studio's commands at 200, and an upgrade at 100.

use arena_tests::crashes;

fn main() {
    let beside =
        |name: &str| std::env::current_exe().unwrap().with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    println!("The studio: {:?}", crashes::kill_the_studio(&beside("studio-under-test"), 200));
    println!("An upgrade: {:?}", crashes::kill_an_upgrade(&beside("studio-under-test"), 100));
    println!("The server: {:?}", crashes::kill_the_server(&beside("runtime-under-test"), 100));
}
