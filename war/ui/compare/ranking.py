from war.ui.ranking import Bar, Ranking, faded

__all__ = ["Bar", "Ranking", "faded"]
