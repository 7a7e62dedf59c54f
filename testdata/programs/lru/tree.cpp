// An ordered map with an index by stamp, so ties go by name. It has lists but no hashes,
// and SET with EX but no EXPIRE. It aborts on what it lacks, losing its buffered output.
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

struct Entry {
    bool isList = false;
    std::vector<std::string> items;
    long stamp = 0, deadline = -1;
};

static std::map<std::string, Entry> store;
static std::set<std::pair<long, std::string>> byStamp;
static long now = 0;
static size_t limit = 0;

static bool dead(const Entry &entry) { return entry.deadline >= 0 && entry.deadline <= now; }

static void erase(std::string key) {
    byStamp.erase({store[key].stamp, key});
    store.erase(key);
}

static Entry *find(const std::string &key) {
    if (store.count(key) && dead(store[key])) erase(key);
    return store.count(key) ? &store[key] : nullptr;
}

static void purge() {
    for (auto it = store.begin(); it != store.end();) find(std::string(it++->first));
}

static Entry &use(const std::string &key) {
    if (!find(key) && limit && store.size() >= limit) {
        purge();
        while (store.size() >= limit) erase(byStamp.begin()->second);
    }
    Entry &entry = store[key];
    byStamp.erase({entry.stamp, key});
    byStamp.insert({entry.stamp = now, key});
    return entry;
}

static std::string bulk(const std::string &text) { return "$" + std::to_string(text.size()) + "\r\n" + text; }
static std::string integer(long n) { return ":" + std::to_string(n); }

static std::string run(const std::vector<std::string> &words) {
    const std::string &name = words[0], wrongType = "-WRONGTYPE Wrong kind of value";
    if (name == "WAIT") return now += std::stol(words[1]), "+OK";
    if (name == "MAXKEYS") return limit = std::stoul(words[1]), "+OK";
    if (name == "DBSIZE") return integer(store.size());
    if (name == "INFO") return purge(), bulk("keys:" + std::to_string(store.size()) + ",maxkeys:" + std::to_string(limit));
    if (name == "EXISTS") {
        long found = 0;
        for (size_t i = 1; i < words.size(); i++)
            if (find(words[i])) use(words[i]), found++;
        return integer(found);
    }
    const std::string &key = words.at(1);
    if (name == "TTL") {
        if (!store.count(key) || dead(store[key])) return ":-2";
        return integer(store[key].deadline < 0 ? -1 : (store[key].deadline - now + 999) / 1000);
    }
    Entry *entry = find(key);
    if (name == "SET") {
        entry = &use(key);
        *entry = {false, {words[2]}, now, words.size() == 5 ? now + 1000 * std::stol(words[4]) : -1};
        return "+OK";
    }
    if (name == "GET") return !entry ? "$-1" : entry->isList ? wrongType : bulk(use(key).items[0]);
    if (name == "LLEN") return !entry ? ":0" : !entry->isList ? wrongType : integer(use(key).items.size());
    if (name == "TYPE") return !entry ? "+none" : use(key).isList ? "+list" : "+string";
    if (name == "LPUSH" || name == "RPUSH") {
        if (entry && !entry->isList) return wrongType;
        entry = &use(key);
        entry->isList = true;
        entry->items.insert(name == "LPUSH" ? entry->items.begin() : entry->items.end(), words.begin() + 2, words.end());
        return integer(entry->items.size());
    }
    std::abort();
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::cout << run({std::istream_iterator<std::string>(words), {}}) << "\r\n";
    }
}
