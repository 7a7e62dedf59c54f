#pragma once

#include <list>
#include <stdexcept>
#include <unordered_map>

namespace store {

template <typename Key, typename Value, typename Hash = std::hash<Key>>
class lru_cache {
public:
    using size_type = std::size_t;

    explicit lru_cache(size_type max_size = 128) : max_size_(max_size) {}
    lru_cache(const lru_cache&) = delete;

    void put(const Key& key, Value&& value) {
        erase(key);
        items_.emplace_front(key, std::move(value));
        places_[key] = items_.begin();
        if (items_.size() > max_size_) {
            places_.erase(items_.back().first);
            items_.pop_back();
        }
    }

    const Value& get(const Key& key) {
        if (!exists(key)) throw std::range_error("no such key");
        items_.splice(items_.begin(), items_, places_[key]);
        return items_.front().second;
    }

    void erase(const Key& key) {
        if (!exists(key)) return;
        items_.erase(places_[key]);
        places_.erase(key);
    }

    [[nodiscard]] bool exists(const Key& key) const { return places_.count(key) > 0; }
    size_type size() const noexcept { return items_.size(); }

private:
    std::list<std::pair<Key, Value>> items_;
    std::unordered_map<Key, typename decltype(items_)::iterator, Hash> places_;
    size_type max_size_;
};

}
