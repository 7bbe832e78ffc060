"""zstandard has two backends, each with a copy of zstd. CPython uses the C one, so the CFFI one is left out."""

excludedimports = ["zstandard.backend_cffi"]
