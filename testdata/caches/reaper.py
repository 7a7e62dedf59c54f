import threading
from datetime import datetime, timedelta


class ExpiringDict:
    def __init__(self, max_age: timedelta):
        self.max_age = max_age
        self.items = {}
        self.lock = threading.Lock()
        self.stopped = threading.Event()
        threading.Thread(target=self._reap).start()

    def _reap(self):
        while not self.stopped.wait(self.max_age.total_seconds()):
            with self.lock:
                for key, (_, written) in list(self.items.items()):
                    if datetime.now() - written > self.max_age:
                        del self.items[key]

    def __setitem__(self, key, value):
        with self.lock:
            self.items[key] = (value, datetime.now())

    def __getitem__(self, key):
        with self.lock:
            return self.items[key][0]

    def __delitem__(self, key):
        with self.lock:
            del self.items[key]
