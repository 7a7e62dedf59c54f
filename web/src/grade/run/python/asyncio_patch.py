
# Added to the end of asyncio/__init__.py. An event loop opens a pair of sockets by which other threads
# can wake it. Here there are no sockets, and no other threads.
from asyncio.selector_events import BaseSelectorEventLoop as _Loop

_Loop._make_self_pipe = _Loop._close_self_pipe = _Loop._write_to_self = lambda _self: None
