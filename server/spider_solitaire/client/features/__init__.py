"""The client's methods, in a module for each feature.

Each is an `async def` under `@operation`, or `@stream` if it yields, and so is on both the blocking
and the asyncio class. A new module's classes go among the bases in `client.py` and `game.py`.
"""
