"""A cache. Your job: when it is full, evict the key that has
gone unused for longest, and let each key die after its ttl."""

import time  # time.monotonic() counts seconds


class LRUCache:
    def __init__(self, capacity: int, ttl_seconds: int) -> None:
        self.capacity = capacity
        self.ttl_seconds = ttl_seconds
        self.values = {}

    def put(self, key: str, value: int) -> None:
        # TODO: make room for a new key, and note the use and the deadline.
        self.values[key] = value

    def get(self, key: str) -> "int | None":
        # TODO: a dead key is a miss. Note the use of a live one.
        return self.values.get(key)

    def delete(self, key: str) -> None:
        # TODO: forget all that you noted of the key.
        self.values.pop(key, None)
