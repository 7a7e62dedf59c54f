#include <condition_variable>
#include <ctime>
#include <mutex>
#include <thread>
#include <unordered_map>

template <class K, class V>
class ReapedCache {
    std::unordered_map<K, std::pair<V, std::time_t>> entries;
    std::mutex mutex;
    std::condition_variable stopping;
    bool stopped = false;
    int ttl;
    std::thread reaper;

    void reap() {
        std::unique_lock<std::mutex> lock(mutex);
        while (!stopping.wait_for(lock, std::chrono::seconds(1), [this] { return stopped; })) {
            std::erase_if(entries, [&](auto& entry) { return std::time(nullptr) - entry.second.second >= ttl; });
        }
    }

public:
    explicit ReapedCache(int ttl_seconds) : ttl(ttl_seconds), reaper(&ReapedCache::reap, this) {}

    ~ReapedCache() {
        {
            std::lock_guard<std::mutex> lock(mutex);
            stopped = true;
        }
        stopping.notify_all();
        reaper.join();
    }

    void put(const K& key, const V& value) {
        std::lock_guard<std::mutex> lock(mutex);
        entries[key] = {value, std::time(nullptr)};
    }

    bool get(const K& key, V& out) {
        std::lock_guard<std::mutex> lock(mutex);
        auto found = entries.find(key);
        if (found == entries.end()) return false;
        out = found->second.first;
        return true;
    }
};
