//! Two people edit, pull, check out, restore and get killed, in an order drawn from a seed.

use crate::teammate::Teammate;
use arena_content::{Catalog, Document, Project, Rng, Store};
use serde_json::json;
use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::{Duration, Instant};

const STEPS: u32 = 70;

struct Team {
    people: [Teammate; 2],
    /// Each item that nobody has deleted: whose it is, and the tier that they last gave it.
    items: BTreeMap<String, (usize, u32)>,
    /// About how long a command takes, so that a kill can land anywhere in one.
    command_time: Duration,
    rng: Rng,
}

impl Team {
    fn new(seed: u64) -> Team {
        let items: Vec<_> =
            (0..40).map(|number| Document::new("item", json!({ "name": format!("Stock{number}") }))).collect();
        let first = Teammate::first(&Project::empty(Catalog::standard()).with_documents(&items).unwrap());
        // An early branch, from before there were any records.
        first.git("checkout -b early").git("rm -r items").commit().git("checkout main");
        let second = first.join();
        second.git("branch early origin/early");
        let start = Instant::now();
        first.json("sync p.arena");
        let (command_time, people) = (start.elapsed(), [first, second]);
        people.iter().for_each(|person| person.copy("p.arena", "older"));
        let items = (0..40).map(|number| (format!("Stock{number}"), (number % 2, 1))).collect();
        Team { people, items, command_time, rng: Rng::new(seed, 0) }
    }

    /// It may or may not have got its work done.
    fn kill(&mut self, who: usize, line: &str) {
        let mut child = self.people[who].command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(self.command_time.mul_f32(self.rng.unit() * 1.5));
        child.kill().and_then(|()| child.wait()).unwrap();
    }

    /// Each person changes only their own items, so git never has a conflict to settle.
    fn step(&mut self, step: u32) {
        let (who, tier) = (self.rng.below(2) as usize, 1 + self.rng.below(20));
        let own: Vec<String> =
            self.items.iter().filter(|(_, (whose, _))| *whose == who).map(|(name, _)| name.clone()).collect();
        let (old, new) = (self.rng.pick(&own).unwrap().clone(), format!("Item{step}"));
        let person = &self.people[who];
        match self.rng.below(12) {
            choice @ 0..3 => {
                let name = if choice == 0 { old } else { new };
                person.put("item", json!({ "name": name, "tier": tier }));
                self.items.insert(name, (who, tier));
            }
            3 => {
                person.json(&format!("remove p.arena item {old}"));
                self.items.remove(&old);
            }
            4 => _ = person.commit(),
            5 | 6 => _ = person.pull(),
            7 => {
                person.json("sync p.arena");
                person.commit().git("checkout early").is_refused("sync p.arena", "--force");
                if self.rng.chance(0.5) {
                    person.json("sync p.arena --force");
                }
                person.git("checkout main");
            }
            8 => {
                person.json("sync p.arena");
                person.copy("p.arena", "older");
            }
            9 => person.copy("older", "p.arena"),
            10 => {
                self.kill(who, "sync p.arena");
                // Opening it plays back any journal, which must not outlive the file that it belongs to.
                self.people[who].stored("item", &old, "tier");
            }
            _ => {
                let line = person.putting("item", json!({ "name": new, "tier": tier }));
                self.kill(who, &line);
                if self.people[who].stored("item", &new, "tier") == tier {
                    self.people[who].json("sync p.arena");
                    self.items.insert(new, (who, tier));
                }
            }
        }
    }
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn no_record_is_lost_that_nobody_deleted() {
    for seed in 1..=3 {
        let mut team = Team::new(seed);
        (0..STEPS).for_each(|step| team.step(step));
        for person in team.people.iter().cycle().take(4) {
            person.json("sync p.arena");
            person.pull().json("sync p.arena");
            person.commit();
        }
        let expected: BTreeMap<_, _> = team.items.iter().map(|(name, (_, tier))| (name.clone(), json!(tier))).collect();
        for person in &team.people {
            let store = Store::open(&person.path("p.arena"), Catalog::standard()).unwrap();
            let found = store.project().entries("item").map(|entry| (entry.name.clone(), entry.body["tier"].clone()));
            assert_eq!(found.collect::<BTreeMap<_, _>>(), expected, "seed {seed}");
        }
    }
}
