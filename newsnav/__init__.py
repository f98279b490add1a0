"""A self-hosted news reader that you talk to."""
