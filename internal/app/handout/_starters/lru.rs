// A small Redis. Your job: when it is full, evict the key
// that has gone unused for longest.
use std::collections::BTreeMap;
use std::io::{self, BufRead};

#[derive(Default)]
struct Store {
    values: BTreeMap<String, String>,
    now: i64,     // milliseconds
    limit: usize, // 0 means no limit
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
            "MAXKEYS" => {
                // MAXKEYS count
                self.limit = args[0].parse().unwrap();
                reply("+OK");
            }
            "SET" if args.len() > 2 => reply("-ERR unknown option"),
            "SET" => {
                // SET key value
                // TODO: make room for a new key, and note the access.
                self.values.insert(args[0].to_string(), args[1].to_string());
                reply("+OK");
            }
            "GET" => {
                // GET key
                // TODO: note the access.
                match self.values.get(args[0]) {
                    Some(value) => bulk(value),
                    None => reply("$-1"),
                }
            }
            "DBSIZE" => {
                reply(&format!(":{}", self.values.len()));
            }
            "INFO" => {
                // INFO memory
                let count = self.values.len();
                bulk(&format!("keys:{count},maxkeys:{}", self.limit));
            }
            _ => {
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
