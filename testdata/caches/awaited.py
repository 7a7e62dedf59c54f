import asyncio


class AsyncCache:
    def __init__(self):
        self.values = {}
        self.tasks = {}

    async def _expire(self, key, ttl_ms):
        await asyncio.sleep(ttl_ms / 1000)
        del self.values[key]

    async def put(self, key: str, value: str, ttl_ms: int):
        if key in self.tasks:
            self.tasks[key].cancel()
        self.values[key] = value
        self.tasks[key] = asyncio.create_task(self._expire(key, ttl_ms))

    async def get(self, key: str):
        return self.values.get(key)
