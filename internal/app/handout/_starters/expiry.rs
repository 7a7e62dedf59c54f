// A small Redis. Your job: make its keys expire.
use std::collections::BTreeMap;
use std::io::{self, BufRead};

#[derive(Default)]
struct Store {
    values: BTreeMap<String, String>,
    now: i64, // milliseconds
}

fn reply(line: &str) {
    print!("{line}\r\n");
}

fn bulk(text: &str) {
    reply(&format!("${}", text.len()));
    reply(text);
}

impl Store {
    fn handle(&mut self, command: &str, args: &[&str]) {
        match command {
            "WAIT" => {
                // WAIT milliseconds
                self.now += args[0].parse::<i64>().unwrap();
                reply("+OK");
            }
            "SET" if args.len() != 2 && args.len() != 4 => reply("-ERR unknown option"),
            "SET" => {
                // SET key value [EX seconds | PX milliseconds]
                // TODO: with EX or PX, store a deadline for GET to read. Else clear it.
                self.values.insert(args[0].to_string(), args[1].to_string());
                reply("+OK");
            }
            "GET" => {
                // GET key
                // TODO: a dead key reads as missing.
                match self.values.get(args[0]) {
                    Some(value) => bulk(value),
                    None => reply("$-1"),
                }
            }
            _ => {
                // Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
                reply(&format!("-ERR unknown command '{command}'"));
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
