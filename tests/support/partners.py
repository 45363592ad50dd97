"""Sharing a board."""


def partner_at(game, owner, **session):
    """A new player, who has joined the owner's game."""
    partner = owner.server.player(**session)
    partner.post(f"/games/{game}/join", owner.post(f"/games/{game}/invitation"))
    return partner
