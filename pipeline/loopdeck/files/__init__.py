"""Bytes in and out of the file system."""
