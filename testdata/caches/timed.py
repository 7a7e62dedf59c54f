import time
from collections import OrderedDict


class TimedCache:
    def __init__(self, max_size=128, ttl=60, clock=time.monotonic):
        self.max_size = max_size
        self.ttl = ttl
        self.clock = clock
        self.entries = OrderedDict()

    def set(self, key, value, ttl=None):
        if key in self.entries:
            del self.entries[key]
        elif len(self.entries) >= self.max_size:
            self.entries.popitem(last=False)
        self.entries[key] = (value, self.clock() + (ttl or self.ttl))

    def get(self, key, default=None):
        if key not in self:
            return default
        self.entries.move_to_end(key)
        return self.entries[key][0]

    def invalidate(self, key):
        self.entries.pop(key, None)

    def __contains__(self, key):
        if key in self.entries and self.entries[key][1] <= self.clock():
            del self.entries[key]
        return key in self.entries

    def __len__(self):
        return len(self.entries)
