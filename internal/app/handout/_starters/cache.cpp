// A cache. Your job: when it is full, evict the key that has
// gone unused for longest, and let each key die after its ttl.
// std::chrono::steady_clock::now() gives the time.
#include <chrono>
#include <optional>
#include <string>
#include <unordered_map>

class LRUCache {
public:
    LRUCache(int capacity, int ttl_seconds) : capacity(capacity), ttl(ttl_seconds) {}

    void put(const std::string& key, int value) {
        // TODO: make room for a new key, and note the use and the deadline.
        values[key] = value;
    }

    std::optional<int> get(const std::string& key) {
        // TODO: a dead key is a miss. Note the use of a live one.
        auto found = values.find(key);
        if (found == values.end()) return std::nullopt;
        return found->second;
    }

    // This is delete, which C++ keeps for itself.
    void erase(const std::string& key) {
        // TODO: forget all that you noted of the key.
        values.erase(key);
    }

private:
    std::size_t capacity;
    std::chrono::seconds ttl;
    std::unordered_map<std::string, int> values;
};
