#include <chrono>
#include <map>
#include <optional>
#include <string>

using Clock = std::chrono::steady_clock;

class TimedCache {
public:
    using Duration = Clock::duration;

    void set(const std::string& key, std::string value, Duration ttl = Duration::zero()) {
        entries[key] = {std::move(value), ttl == Duration::zero() ? Clock::time_point::max() : Clock::now() + ttl};
    }

    std::optional<std::string> get(const std::string& key) const {
        auto found = entries.find(key);
        if (found == entries.end() || found->second.time <= Clock::now()) return std::nullopt;
        return found->second.value;
    }

    bool remove(const std::string& key) { return entries.erase(key); }

private:
    struct Entry {
        std::string value;
        Clock::time_point time;
    };

    std::map<std::string, Entry> entries;
};
