# One dict and a heap of deadlines with stale entries. It reads all its input first.
# It refuses a ttl of 0 or less and a clock that goes backwards.
import heapq
import sys


class Store:
    def __init__(self) -> None:
        self.items: dict[str, tuple[str, int | None]] = {}
        self.heap: list[tuple[int, str]] = []
        self.now = 0

    def alive(self, key: str) -> bool:
        if key not in self.items:
            return False
        deadline = self.items[key][1]
        return deadline is None or self.now < deadline

    def sweep(self) -> int:
        removed = 0
        while self.heap and self.heap[0][0] <= self.now:
            deadline, key = heapq.heappop(self.heap)
            if key in self.items and self.items[key][1] == deadline:
                del self.items[key]
                removed += 1
        return removed

    def run(self, words: list[str]) -> list[str]:
        match words:
            case ["NOW", time] if int(time) >= self.now:
                self.now = int(time)
                return ["OK"]
            case ["PUT", key, value]:
                self.items[key] = (value, None)
                return ["OK"]
            case ["PUT", key, value, ttl] if int(ttl) > 0:
                deadline = self.now + int(ttl)
                self.items[key] = (value, deadline)
                heapq.heappush(self.heap, (deadline, key))
                return ["OK"]
            case ["GET", key]:
                if self.alive(key):
                    return [self.items[key][0]]
                self.items.pop(key, None)
                return ["<nil>"]
            case ["TTL", key]:
                if not self.alive(key):
                    return ["<nil>"]
                expiry = self.items[key][1]
                return ["-1" if expiry is None else str(expiry - self.now)]
            case ["LIST"]:
                self.sweep()
                return [f"{key}={item[0]}" for key, item in self.items.items()]
            case ["EXPIRE-COUNT"]:
                return [str(self.sweep())]
        return ["ERR bad command"]


store = Store()
replies = [reply for line in sys.stdin.read().splitlines() for reply in store.run(line.split())]
sys.stdout.write("\n".join(replies))
