"""KS: say nothing, and leave any offer standing."""

from newsnav.modules.context import Context, Move


def respond(context: Context) -> Move:
    return Move("KS", [], context.state, offer=context.state.offer)
