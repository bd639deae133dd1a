"""From typed hands and files to a deal, and from a game to the files that reopen as it.

`notation` reads typed hands. `dealfile` opens a file: JSON by `json_deal`, and other text by `reading`, which
states the rules that choose among the `layouts`. All take their cards from `grammar`.
"""
