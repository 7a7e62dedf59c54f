// A vector in order of use: only the required commands and SET with EX. It panics on the rest.
use std::io::{self, Read};

struct Entry {
    key: String,
    value: String,
    deadline: u64,
}

fn bulk(text: &str) -> String {
    format!("${}\r\n{}", text.len(), text)
}

fn take(queue: &mut Vec<Entry>, key: &str, clock: u64) -> Option<Entry> {
    let at = queue.iter().position(|entry| entry.key == key)?;
    Some(queue.remove(at)).filter(|entry| clock < entry.deadline)
}

fn main() {
    let mut script = String::new();
    io::stdin().read_to_string(&mut script).unwrap();
    let mut queue: Vec<Entry> = Vec::new();
    let (mut clock, mut limit): (u64, usize) = (0, 0);
    for line in script.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let reply = match words[0] {
            "SET" => {
                if take(&mut queue, words[1], clock).is_none() && limit > 0 && queue.len() >= limit {
                    queue.remove(0);
                }
                let deadline = words.get(4).map_or(u64::MAX, |s| clock + 1000 * s.parse::<u64>().unwrap());
                queue.push(Entry { key: words[1].into(), value: words[2].into(), deadline });
                "+OK".into()
            }
            "GET" => match take(&mut queue, words[1], clock) {
                Some(entry) => {
                    let reply = bulk(&entry.value);
                    queue.push(entry);
                    reply
                }
                None => "$-1".into(),
            },
            "WAIT" => {
                clock += words[1].parse::<u64>().unwrap();
                "+OK".into()
            }
            "MAXKEYS" => {
                limit = words[1].parse().unwrap();
                "+OK".into()
            }
            "DBSIZE" => {
                queue.retain(|entry| clock < entry.deadline);
                format!(":{}", queue.len())
            }
            "INFO" => {
                let live = queue.iter().filter(|entry| clock < entry.deadline).count();
                bulk(&format!("keys:{live},maxkeys:{limit}"))
            }
            other => unimplemented!("{other}"),
        };
        print!("{reply}\r\n");
    }
}
