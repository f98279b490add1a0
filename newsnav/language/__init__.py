"""spaCy, frames and neural encoders."""
