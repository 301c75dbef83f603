"""Serving and copying the built site."""
