import time

MAX_ENTRIES = 4
TTL_SECONDS = 300
_entries = {}


def set_cached(key, value):
    _entries.pop(key, None)
    _entries[key] = (value, time.time())
    if len(_entries) > MAX_ENTRIES:
        oldest = next(iter(_entries))
        print("DISCARD:", oldest)
        del _entries[oldest]


def get_cached(key):
    value, written = _entries.get(key, (None, 0))
    return value if time.time() - written < TTL_SECONDS else None
