"""How much memory a piece of work takes."""

import tracemalloc


def memory_for(work):
    """The most bytes at one time, and those that are still held afterwards."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[::-1]
    finally:
        tracemalloc.stop()
