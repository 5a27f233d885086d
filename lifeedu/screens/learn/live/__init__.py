"""The boards and circuits that a lesson's stages show."""
