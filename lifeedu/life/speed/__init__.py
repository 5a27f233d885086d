"""Measuring the engines, and racing them."""
