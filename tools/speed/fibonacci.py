"""A function whose call tree is large. The benchmark also copies its source into notebooks."""


def fib(n):
    """The nth Fibonacci number, the slow way."""
    return n if n < 2 else fib(n - 1) + fib(n - 2)
