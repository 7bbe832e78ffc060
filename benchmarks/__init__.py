"""The figures of docs/performance.md, each beside its peer in one run: python -m benchmarks."""
