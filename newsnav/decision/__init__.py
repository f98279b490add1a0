"""The news dialogue as a POMDP: its states, rewards, user model and policy."""
