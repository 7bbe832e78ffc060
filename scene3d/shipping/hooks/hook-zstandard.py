"""It holds its library twice, and CPython uses the other one."""

excludedimports = ["zstandard.backend_cffi"]
