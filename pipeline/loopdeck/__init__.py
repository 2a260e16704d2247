"""Loopdeck."""
