"""Designing a folder of drawings."""
