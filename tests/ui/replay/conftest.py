import pytest

from war.ui.replay import viewing


@pytest.fixture
def no_chances_but_the_deals(monkeypatch):
    """A whole game's chances take a second or more, which tests of other things need not wait for."""
    monkeypatch.setattr(viewing, "sampled_turns", lambda game, stop: [0])
