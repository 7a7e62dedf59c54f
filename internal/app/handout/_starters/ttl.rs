// A key-value store. Your job: make its keys expire.
use std::collections::BTreeMap;
use std::io::{self, BufRead};

#[derive(Default)]
struct Store {
    values: BTreeMap<String, String>,
    now: i64, // seconds
}

fn reply(line: &str) {
    println!("{line}");
}

impl Store {
    fn handle(&mut self, command: &str, args: &[&str]) {
        match command {
            "NOW" => {
                // NOW seconds
                self.now = args[0].parse().unwrap();
                reply("OK");
            }
            "PUT" => {
                // PUT key value [ttl]
                // TODO: store now + ttl, for GET and TTL to read. No ttl, no deadline.
                self.values.insert(args[0].to_string(), args[1].to_string());
                reply("OK");
            }
            "GET" => {
                // GET key
                // TODO: a dead key is removed, and reads as missing.
                match self.values.get(args[0]) {
                    Some(value) => reply(value),
                    None => reply("<nil>"),
                }
            }
            "TTL" => {
                // TTL key
                // TODO: the seconds left, or <nil> if the key is dead.
                match self.values.get(args[0]) {
                    Some(_) => reply("-1"),
                    None => reply("<nil>"),
                }
            }
            "LIST" => {
                // TODO: remove the dead keys first.
                for (key, value) in &self.values {
                    reply(&format!("{key}={value}"));
                }
            }
            "EXPIRE-COUNT" => {
                // TODO: remove the dead keys, and print how many that was.
                reply("0");
            }
            _ => {
                reply(&format!("ERR unknown command '{command}'"));
            }
        }
    }
}

fn main() {
    let mut store = Store::default();
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split_whitespace().collect();
        if let Some((command, args)) = words.split_first() {
            store.handle(command, args);
        }
    }
}
