"""The news dialogue as a POMDP: its states, evidence, rewards and policy."""
