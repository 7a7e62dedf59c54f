// An ordered map with an index by deadline. Times are doubles. It has DELETE and COUNT too.
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>

struct Entry {
    std::string value;
    std::optional<double> deadline;
};

static std::map<std::string, Entry> store;
static std::set<std::pair<double, std::string>> byDeadline;
static double now = 0;

static void erase(std::string key) {
    auto it = store.find(key);
    if (it == store.end()) return;
    if (it->second.deadline) byDeadline.erase({*it->second.deadline, key});
    store.erase(it);
}

static const Entry *live(const std::string &key) {
    auto it = store.find(key);
    if (it == store.end() || (it->second.deadline && *it->second.deadline <= now)) return nullptr;
    return &it->second;
}

static int sweep() {
    int removed = 0;
    for (; !byDeadline.empty() && byDeadline.begin()->first <= now; removed++) erase(byDeadline.begin()->second);
    return removed;
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string name, key, value;
        words >> name >> key >> value;
        if (name == "NOW") {
            now = std::stod(key);
            std::cout << "OK\n";
        } else if (name == "PUT") {
            erase(key);
            store[key].value = value;
            if (double ttl; words >> ttl) {
                store[key].deadline = now + ttl;
                byDeadline.insert({now + ttl, key});
            }
            std::cout << "OK\n";
        } else if (name == "GET") {
            const Entry *entry = live(key);
            if (!entry) erase(key);
            std::cout << (entry ? entry->value : "<nil>") << "\n";
        } else if (name == "TTL") {
            const Entry *entry = live(key);
            if (!entry) std::cout << "<nil>\n";
            else std::cout << (entry->deadline ? static_cast<long long>(*entry->deadline - now) : -1) << "\n";
        } else if (name == "LIST") {
            sweep();
            for (const auto &[k, entry] : store) std::cout << k << "=" << entry.value << "\n";
        } else if (name == "EXPIRE-COUNT") {
            std::cout << sweep() << "\n";
        } else if (name == "DELETE") {
            erase(key);
            std::cout << "OK\n";
        } else if (name == "COUNT") {
            sweep();
            std::cout << store.size() << "\n";
        } else {
            std::cerr << "unknown command " << name << "\n";
        }
    }
}
