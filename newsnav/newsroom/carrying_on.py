"""What "carry on" goes on with."""

from newsnav.conversation.reply import Handover, hand_over
from newsnav.conversation.state import Scope, State


def carry_on(state: State) -> Handover:
    """The story if it was being told, was cut off or was left for a detour. Otherwise the programme."""
    if state.left is not None:
        return hand_over("resume", state)
    was_cut_off = state.last_reply is not None and state.last_reply.played < 1
    is_being_told = state.read_from is not None or state.last_action in ("ST", "GR")
    has_a_programme = state.programme is not None or state.scope != Scope()
    return hand_over("more" if was_cut_off or is_being_told or not has_a_programme else "next", state)
