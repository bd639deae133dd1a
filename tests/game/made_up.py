"""Turns whose cards do not all go to a winner. No rule gives these."""

from war.game.engine import CardTable


def losers_keep_what_was_face_down(monkeypatch):
    """In a war of one tie, with a card face down, the loser has that card back."""
    usual = CardTable._takes

    def takes(table, battles, winner):
        shares = list(map(list, usual(table, battles, winner)))
        for seat, laid in enumerate(battles[-1].lays):
            if seat != winner and len(laid) > 1:
                shares[winner].remove(laid[0])
                shares[seat].append(laid[0])
        return tuple(map(tuple, shares))

    monkeypatch.setattr(CardTable, "_takes", takes)
