"""Experiments: vary something, repeat, measure, and chart."""
