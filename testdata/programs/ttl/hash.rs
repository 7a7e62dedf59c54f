// A HashMap, so LIST comes in another order on every run. Times are unsigned.
use std::collections::HashMap;
use std::io::{self, BufRead};

fn main() {
    let mut store: HashMap<String, (String, Option<u64>)> = HashMap::new();
    let mut now: u64 = 0;
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split_whitespace().collect();
        let alive = move |deadline: Option<u64>| deadline.map_or(true, |at| now < at);
        match words[..] {
            ["NOW", time] => {
                now = time.parse().unwrap();
                println!("OK");
            }
            ["PUT", key, value, ..] => {
                let deadline = words.get(3).map(|ttl| now + ttl.parse::<u64>().unwrap());
                store.insert(key.to_string(), (value.to_string(), deadline));
                println!("OK");
            }
            [name @ ("GET" | "TTL"), key] => match store.get(key) {
                Some((value, deadline)) if alive(*deadline) => match (name, deadline) {
                    ("GET", _) => println!("{value}"),
                    (_, Some(at)) => println!("{}", at - now),
                    (_, None) => println!("-1"),
                },
                _ => {
                    store.remove(key);
                    println!("<nil>");
                }
            },
            ["LIST"] => {
                store.retain(|_, entry| alive(entry.1));
                for (key, (value, _)) in &store {
                    println!("{key}={value}");
                }
            }
            ["EXPIRE-COUNT"] => {
                let before = store.len();
                store.retain(|_, entry| alive(entry.1));
                println!("{}", before - store.len());
            }
            _ => println!("error: unknown command"),
        }
    }
}
