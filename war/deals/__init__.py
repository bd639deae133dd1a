"""From typed hands and files to a deal, and from a game to the files that reopen as it.

A file goes through `text`, `rows`, `sheet` and `layouts`, or else `json_deal`, under `dealfile`. Typed hands
need only `text`, under `notation`. Both take their cards from `grammar`, and drop their `counts`.
"""
