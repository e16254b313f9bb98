"""Readers and writers. Each turns one family of files into plain values, or back."""
