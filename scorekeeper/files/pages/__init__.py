"""The printable pages, which need no network and run no script."""
